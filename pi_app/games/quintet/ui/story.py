"""Tells the game so far, in sentences that stand on their own in a log."""

from collections.abc import Iterator

from pi_app.games.quintet.rules.board import LIMBO, NAMES
from pi_app.games.quintet.rules.position import Phase
from pi_app.games.quintet.rules.view import Event, View
from pi_app.games.quintet.ui.phrases import listed, moved, ring, say
from pi_app.games.quintet.ui.recap import is_kept
from pi_app.text import Phrase, seat_name


def story(view: View) -> list[Phrase]:
    return [sentence for event in view.history for sentence in _told(event)]


def _told(event: Event) -> Iterator[Phrase]:
    who = seat_name(event.before.actor)
    match event.before.phase:
        case Phase.DRAW:
            yield from _draw(event)
        case Phase.ROLL:
            yield say("story.roll", who=who, a=event.dice[0], b=event.dice[1])
        case Phase.DUEL:
            yield from _duel(event)
        case Phase.MOVE:
            yield from _move(event)
            yield from _murders(event, "story.murder")
        case Phase.ORDER:
            yield _order(event)
            yield from _murders(event, "story.strike")


def _draw(event: Event) -> Iterator[Phrase]:
    before, after = event.before, event.after
    yield say("story.draw", who=seat_name(before.actor), face=event.dice[0])
    if after.sixth != before.sixth:
        yield say("story.sixth", who=seat_name(after.sixth))
    if after.draw is None:
        yield say("story.starts", who=seat_name(after.next_up))
    elif not after.draw.faces:
        yield say("story.tie", who=listed(map(seat_name, after.draw.rolling)))


def _move(event: Event) -> Iterator[Phrase]:
    before, after = event.before, event.after
    yield moved("story.move", event.move, who=seat_name(before.actor))
    victim = before.victim_of(before.actor)
    for room in dict.fromkeys(end for _, end in event.move):
        if room in after.pawns[victim] and (allies := before.allies(victim, room)):
            ally, who = seat_name(allies[0]), seat_name(victim)
            yield say("story.protects", ally=ally, who=who, room=NAMES[room])


def _order(event: Event) -> Phrase:
    who = seat_name(event.before.actor)
    if is_kept(event):
        return say("story.kept", who=who)
    first, *others = map(seat_name, event.circle)
    rest: Phrase = say("ring.last", who=first)
    for name in reversed(others):
        rest = say("story.who_hunts", who=name, rest=rest)
    return say("story.order", who=who, first=first, rest=rest, ring=ring(event.circle))


def _murders(event: Event, key: str) -> Iterator[Phrase]:
    before, after = event.before, event.after
    for killer, victim, room in event.murders:
        yield say(key, killer=seat_name(killer), victim=seat_name(victim), room=NAMES[room])
    for seat in before.living:
        if seat not in after.living:
            yield say("story.dead", who=seat_name(seat))
    if after.phase is Phase.DUEL:
        yield say("story.duel", sixth=seat_name(after.sixth), survivor=seat_name(after.living[0]))


def _duel(event: Event) -> Iterator[Phrase]:
    seat = event.before.actor
    who = seat_name(seat)
    yield say("story.roll", who=who, a=event.dice[0], b=event.dice[1])
    hidden = event.after.pawns[seat].count(LIMBO)
    if hidden:
        yield say("story.hides", who=who, count=hidden)
    elif LIMBO in event.before.pawns[seat]:
        yield say("story.returns", who=who)
    if event.murders:
        victim = seat_name(event.murders[0].victim)
        yield say("story.duel_kill", victim=victim, count=len(event.murders))
    if event.after.phase is Phase.OVER:
        yield say("story.wins", who=who)
