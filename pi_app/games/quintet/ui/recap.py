"""Tells what has just happened, in the past tense, and why a player lost a pawn."""

from pi_app.games.quintet.rules.board import LIMBO, NAMES
from pi_app.games.quintet.rules.position import KILLING_FACE, Phase
from pi_app.games.quintet.rules.view import Event, History, View
from pi_app.games.quintet.ui.circle import closed_up
from pi_app.games.quintet.ui.phrases import listed, moved, say
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name


def recap(view: View) -> tuple[Phrase, ...]:
    """Tells the last move, order or roll in the duel."""
    history = before_roll(view)
    if (event := history.latest) is None:
        return ()
    who = seat_name(event.before.actor)
    if event.before.phase is Phase.DUEL:
        return _duel(event)
    if event.murders:
        return _murders(event)
    if event.move:
        return (moved("past.moved", event.move, who=who),)
    if not event.circle:
        return ()
    ordered = say("past.kept" if is_kept(event) else "past.ordered", who=who)
    # A bot sets an order at once, and the kill before it is the real news. Dice need its room.
    kill = history.earlier.latest if history.earlier and not view.position.dice else None
    return (_murders(kill)[0], ordered) if kill and kill.murders else (ordered,)


def before_roll(view: View) -> History:
    """Returns the history without a roll that is still waiting for its move."""
    earlier = view.history.earlier
    return earlier if earlier and view.position.phase is Phase.MOVE else view.history


def is_kept(event: Event) -> bool:
    """Returns whether an order is the one before it, less the dead."""
    return event.circle == closed_up(event.before.circle, event.before)


def _murders(event: Event) -> tuple[Phrase, ...]:
    killer, victim, room = event.murders[0]
    pair, count = {"killer": seat_name(killer), "victim": seat_name(victim)}, len(event.murders)
    if event.move:
        blow = say("past.killed", count=count, room=NAMES[room], **pair)
    else:
        blow = say("past.struck", count=count, room=NAMES[room], victim=pair["victim"])
    dead = [seat_name(seat) for seat in event.before.living if seat not in event.after.living]
    return (blow, say("past.dead", who=listed(dead), count=len(dead))) if dead else (blow,)


def _duel(event: Event) -> tuple[Phrase, ...]:
    seat = event.before.actor
    who, lines = seat_name(seat), []
    hidden = event.after.pawns[seat].count(LIMBO)
    if event.murders and hidden:
        return (say("past.kill_and_hide", who=who),)
    if event.murders:
        lines.append(say("past.duel_kill", who=who))
    elif KILLING_FACE in event.dice:
        lines.append(say("past.out_of_reach"))
    if hidden:
        lines.append(say("past.hid", who=who, count=hidden))
    return tuple(lines) or (say("past.missed", who=who),)


def loss(view: View, seat: Seat | None) -> tuple[Phrase, ...]:
    """Says why a seat is out or, if it has lost a pawn since it last moved, why that died."""
    for event in reversed(view.history):
        if event.move and event.before.actor == seat:
            break
        if event.before.phase is Phase.DUEL:
            continue
        for killer, victim, room in reversed(event.murders):
            if victim == seat:
                how = "caught" if event.move else "struck"
                key = f"loss.{how}" if event.after.pawns[victim] else f"out.{how}"
                if view.position.phase is Phase.OVER:
                    key = f"finale.{how}"
                return (say(key, who=seat_name(killer), room=NAMES[room]),)
    return ()
