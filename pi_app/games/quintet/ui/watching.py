"""Builds what a waiting seat and the public screen show, and the finale."""

from pi_app.games.protocol import PromptContext
from pi_app.games.quintet.rules.position import KILLING_FACE, NOBODY, Phase
from pi_app.games.quintet.rules.view import Event, View
from pi_app.games.quintet.ui.chores import with_chores
from pi_app.games.quintet.ui.circle import closed_up
from pi_app.games.quintet.ui.phrases import colour, hunt, listed, ring, say
from pi_app.games.quintet.ui.recap import before_roll, loss, recap
from pi_app.prompts import Prompt
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name


def watch(view: View, seat: Seat | None, context: PromptContext) -> Prompt:
    position = view.position
    if position.phase is Phase.OVER:
        return _finale(view, seat)
    phase, who = position.phase.value, seat_name(position.actor)
    id, faces = f"quintet.watch.{phase}", dict(zip("ab", position.dice, strict=False))
    title: Phrase = say(f"watch.{phase}", who=who, **faces)
    if context.awaits_ok and (event := view.history.latest):
        title = _title_of(event)
    if position.phase is Phase.DRAW:
        return draw_prompt(view, id, title)
    if position.phase is Phase.DUEL:
        prompt = duel_prompt(view, id, title, seat)
    elif position.circle:
        lines, news = _standing(view, seat)
        prompt = Prompt(id, title, lines, news=news, dice=position.dice)
    else:
        first = say("draw.starts", who=seat_name(position.next_up))
        own = (say("watch.colour", colour=colour(seat)),) if seat in position.living else ()
        prompt = Prompt(id, title, (say("draw.sixth_decides", who=who),), news=(first, *own))
    return with_chores(prompt, view, context)


def _title_of(event: Event) -> Phrase:
    """Heads an action that stays up with its own player's name, and not with the next one's."""
    who = seat_name(event.before.actor)
    if event.before.phase is Phase.DRAW:
        return say("watch.drawn")
    if event.before.phase is Phase.ORDER:
        return say("watch.ordered", who=who)
    a, b = event.before.dice if event.move else event.dice
    return say("watch.move", who=who, a=a, b=b)


def _standing(view: View, seat: Seat | None) -> tuple[tuple[Phrase, ...], tuple[Phrase, ...]]:
    """Returns what has just happened, and then where that leaves this seat."""
    position, event = view.position, before_roll(view).latest
    hit = event is not None and any(murder.victim == seat for murder in event.murders)
    lines = loss(view, seat) if hit else recap(view)
    circle = ring(closed_up(position.circle, position))
    if seat is None:
        return lines, () if position.phase is Phase.ORDER else (circle,)
    if seat == position.sixth:
        return lines, (circle if event and event.circle else say("watch.sixth"),)
    if seat not in position.living:
        return lines, () if hit else loss(view, seat)
    if position.phase is Phase.ORDER:
        return lines, (say("watch.may_change"),)
    return lines, hunt(position, seat)


def draw_prompt(view: View, id: str, title: Phrase) -> Prompt:
    """Says what this round of the draw is for, and how it stands."""
    position, latest = view.position, view.history.latest
    assert position.draw is not None
    rolling, faces, first_faces = position.draw
    purpose = say("draw.for_sixth")
    news = []
    if latest is not None:
        news.append(say("draw.rolled", who=seat_name(latest.before.actor), face=latest.dice[0]))
    if first_faces:
        key = "draw.tie_sixth" if position.sixth == NOBODY else "draw.tie_start"
        purpose = say(key, who=listed(map(seat_name, rolling)))
    if faces:
        news.append(say("draw.best", face=max(faces)))
    elif position.sixth != NOBODY:
        news.append(say("draw.sixth", who=seat_name(position.sixth)))
    # The names of a large tie need the die's room.
    dice = latest.dice if latest and not (first_faces and len(rolling) > 3) else ()
    return Prompt(id, title, (purpose,), news=tuple(news), dice=dice)


def duel_prompt(view: View, id: str, title: Phrase, seat: Seat | None = None) -> Prompt:
    position, latest = view.position, view.history.latest
    assert latest is not None
    sixth, survivor = position.sixth, position.opponent_of(position.sixth)
    a, b = (len(position.pawns[duellist]) for duellist in (sixth, survivor))
    score = say("duel.score", sixth=seat_name(sixth), a=a, survivor=seat_name(survivor), b=b)
    news = say("duel.rule"), score
    if latest.before.phase is Phase.DUEL:
        return Prompt(id, title, recap(view), news=news, dice=latest.dice)
    hit = any(murder.victim == seat for murder in latest.murders)
    return Prompt(id, title, loss(view, seat) if hit else recap(view), news=news)


def _finale(view: View, seat: Seat | None) -> Prompt:
    """Names the winner, and tells each seat why it won or lost."""
    last = view.history.latest
    assert last is not None
    winner, loser, _ = last.murders[0]
    kind = "double" if last.dice.count(KILLING_FACE) == 2 else "five"
    blow = say(f"finale.{kind}", who=seat_name(loser))
    title = say("finale.sixth" if winner == last.after.sixth else "finale.survivor")
    lines: tuple[Phrase, ...] = (blow,)
    news: tuple[Phrase, ...] = ()
    if seat == winner:
        title = say("finale.won")
    elif seat == loser:
        title, lines = say("finale.lost"), (say(f"finale.your_{kind}"),)
    elif fate := loss(view, seat):
        lines, news = fate, (blow,)
    headline = say("finale.wins", who=seat_name(winner))
    return Prompt("quintet.finale", title, lines, headline=headline, news=news)
