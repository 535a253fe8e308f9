"""Finds a finished game's turning points: the largest of each kind, in the order of play.

- A kill against the odds: the one that the fewest rolls allowed, if a quarter of them at most.
- A kill passed up: the last, when the fewest pawns were left.
- A striking order: the one that killed most.
- The survivor's exact chance at the start of the duel.
- The duel's swing: the roll, short of the last, that raised the winner's exact chance most.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pi_app.games.quintet.bots.danger import danger
from pi_app.games.quintet.bots.duel import duel_chance
from pi_app.games.quintet.rules.position import Phase, after_move, moves
from pi_app.games.quintet.rules.referee import State
from pi_app.games.quintet.rules.view import Event
from pi_app.games.quintet.ui.phrases import say
from pi_app.seats import Seat
from pi_app.text import Phrase, Value, seat_name

_LONG_ODDS = 0.25
_LEAST_SWING = 0.1


class _Moment(NamedTuple):
    kind: str
    size: float
    """This ranks a finding among those of its kind."""
    turn: int
    values: dict[str, Value]


def review(states: Sequence[State]) -> list[Phrase]:
    moments = [
        moment
        for before, after in pairwise(states)
        if (event := after.history.latest)
        for moment in _moments(event, before.turn, states[-1].position.actor)
    ]
    largest = {moment.kind: moment for moment in sorted(moments, key=lambda m: m.size)}
    return [
        say(f"review.{moment.kind}", turn=moment.turn, **moment.values)
        for moment in moments
        if moment is largest[moment.kind]
    ]


def _moments(event: Event, turn: int, winner: Seat) -> Iterator[_Moment]:
    before, after = event.before, event.after
    if before.phase is Phase.MOVE:
        victim = before.victim_of(before.actor)
        pair: dict[str, Value] = {"who": seat_name(before.actor), "victim": seat_name(victim)}
        chance = danger(before, victim)
        if event.murders and chance <= _LONG_ODDS:
            yield _Moment("long_shot", -chance, turn, {**pair, "percent": _percent(chance)})
        if chance and not event.murders and any(after_move(before, m)[1] for m in moves(before)):
            yield _Moment("spared", turn, turn, pair)
    if before.phase is Phase.ORDER and event.murders:
        yield _Moment("strike", len(event.murders), turn, {"count": len(event.murders)})
    if after.phase is not Phase.DUEL:
        return
    if before.phase is Phase.DUEL:
        old, new = duel_chance(before, winner), duel_chance(after, winner)
        if new - old >= _LEAST_SWING:
            swing = {"before": _percent(old), "after": _percent(new)}
            yield _Moment("swing", new - old, turn, {"who": seat_name(winner), **swing})
    else:
        (survivor,) = after.living
        percent = _percent(duel_chance(after, survivor))
        yield _Moment("duel", 0, turn + 1, {"who": seat_name(survivor), "percent": percent})


def _percent(chance: float) -> int:
    return round(100 * chance)
