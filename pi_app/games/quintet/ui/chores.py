"""Says how hands must move the pawns after an action, and how long that takes.

The orders are in whole words, since the narrator speaks them. They name pawns by colour.
"""

from dataclasses import replace
from functools import partial

from pi_app.games.protocol import PromptContext
from pi_app.games.quintet.rules.board import LIMBO, NAMES
from pi_app.games.quintet.rules.position import Murder, Phase
from pi_app.games.quintet.rules.view import Event, History, View
from pi_app.games.quintet.ui.circle import closed_up, laid_out
from pi_app.games.quintet.ui.phrases import colour, listed, moved, say
from pi_app.games.quintet.ui.recap import before_roll, recap
from pi_app.prompts import Ask, Choice, Prompt, booklet
from pi_app.seats import STYLES, Seat
from pi_app.text import Phrase


def chores(view: View) -> tuple[Phrase, ...]:
    """Returns the orders that make a paper board follow the last action."""
    return _orders(view.history)


def on_paper(view: View) -> PromptContext:
    """Returns the context of a paper board on which only the last action is still to be made."""
    return PromptContext(paper=True, chores=chores(view))


def with_chores(prompt: Prompt, view: View, context: PromptContext) -> Prompt:
    """Puts the orders that are due in place of a prompt's lines, which become news.

    One action's orders always fit. Those of several may not, so a decision also lists them.
    """
    if not context.chores:
        return prompt
    history = before_roll(view)
    latest = tuple(order for order in _orders(history) if order in context.chores)
    earlier = tuple(order for order in context.chores if order not in latest)
    # An order says all that there is to tell of a move in the hunt that killed nobody.
    event = history.latest
    plain = event and not event.murders and event.before.phase is not Phase.DUEL
    told = () if latest and plain and prompt.lines == recap(view) else prompt.lines
    # Only the duel's orders are short enough to share the width with the dice.
    dice = prompt.dice if view.position.phase is Phase.DUEL else ()
    if not earlier:
        return replace(prompt, lines=latest, news=(*told, *prompt.news), dice=dice)
    prompt = replace(prompt, lines=(), news=(*prompt.news, *earlier, *told, *latest), dice=dice)
    return with_list_of_chores(prompt, context)


def with_list_of_chores(prompt: Prompt, context: PromptContext) -> Prompt:
    """Adds a last choice to a decision, which lists the orders that are due."""
    if not (context.chores and prompt.choices):
        return prompt
    title, pages = say("chore.title"), tuple((chore,) for chore in context.chores)
    item = Choice("chores", title, Ask(partial(booklet, "quintet.chores", title, pages)))
    return replace(prompt, choices=(*prompt.choices, item))


def _orders(history: History) -> tuple[Phrase, ...]:
    event = history.latest
    if event is None:
        return ()
    before, after = event.before, event.after
    if before.phase is Phase.DUEL:
        return _duel(event)
    if before.phase is Phase.DRAW and after.phase is Phase.ORDER:
        homes = (
            say("chore.on", colour=colour(s), room=NAMES[after.home_of(s)]) for s in after.five
        )
        return (say("chore.set_up", homes=tuple(homes)),)
    if after.phase is Phase.DUEL:
        # The survivor's pawns go straight to the centre, so their last move needs no hands.
        (survivor,) = after.living
        count = len(after.pawns[survivor])
        both = {"sixth": _adjective(after.sixth, 2), "survivor": _adjective(survivor, count)}
        return say("chore.clear"), say("chore.duel", count=count, **both)

    orders: list[Phrase] = []
    if event.move:
        seat, together = before.actor, len(set(event.move)) < len(event.move)
        pawns = _adjective(seat, 2) if together else colour(seat)
        orders.append(moved("chore.move", event.move, colour=pawns))
    if _lays_out(history):
        orders.append(say("chore.circle", colours=tuple(map(colour, event.circle))))
    # All of a dead player's pawns go, so their rooms need no naming.
    if wounded := [murder for murder in event.murders if murder.victim in after.living]:
        orders.append(say("chore.remove", pawns=tuple(map(_fallen, wounded))))
    if dead := [seat for seat in before.living if seat not in after.living]:
        orders.append(say("chore.dead", colours=listed(_adjective(seat, 2) for seat in dead)))
    return tuple(orders)


def _lays_out(history: History) -> bool:
    """Returns whether the last action set an order that is not yet on the board."""
    event, earlier = history.latest, history.earlier
    if not (event and earlier and event.circle) or event.murders:
        return False
    laid = laid_out(earlier) if earlier.latest else event.before.circle
    return event.circle != closed_up(laid, event.before)


def _adjective(seat: Seat, count: int) -> Phrase:
    return say(f"adjective.{STYLES[seat].colour}", count=count)


def _fallen(murder: Murder) -> Phrase:
    return say("chore.from", colour=colour(murder.victim), room=NAMES[murder.place])


def _duel(event: Event) -> tuple[Phrase, ...]:
    """Says where all the roller's pawns stand, so that an order missed earlier does not matter."""
    if event.after.phase is Phase.OVER:
        return ()
    orders = [say("chore.duel_remove", colour=_adjective(m.victim, 1)) for m in event.murders]
    seat = event.before.actor
    pawns = event.after.pawns[seat]
    if pawns != event.before.pawns[seat]:
        hidden = pawns.count(LIMBO)
        key = "hide" if hidden == len(pawns) else "split" if hidden else "return"
        count = hidden or len(pawns)
        orders.append(say(f"chore.{key}", colour=_adjective(seat, count), count=count))
    return tuple(orders)


def linger(view: View) -> float:
    event = view.history.latest
    if event is None:
        return 2.0
    if event.before.phase is Phase.DRAW:
        return 10.0 if event.after.phase is Phase.ORDER else 1.0
    if event.before.phase is Phase.DUEL:
        return 1.5 + len(chores(view))
    if event.before.phase is Phase.ROLL:
        return 1.0
    pieces = len(event.move) + 2 * len(event.murders)
    if event.after.phase is Phase.DUEL:
        pieces += 3
    elif event.circle and not event.murders:
        pieces += len(event.circle) if _lays_out(view.history) else 1
    return 1.0 + pieces
