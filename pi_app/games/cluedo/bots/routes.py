"""Values a place by the question to be asked there, and by the best one that it leads to.

A question loses a share of its worth for each turn that passes before it can be asked.
"""

from collections.abc import Mapping
from functools import cache

from pi_app.games.cluedo.rules.board import FAR, PASSAGES, Place, distances

DISCOUNT = 0.6
_ROLLS = tuple((total, (6 - abs(total - 7)) / 36) for total in range(2, 13))
_OUT_AND_BACK = 14
"""The steps that it is reckoned to cost, to come back into the room that one is in."""


@cache
def _pull(steps: int) -> float:
    """Returns the share of its worth that a room keeps when it is this many steps away."""
    if steps >= FAR:
        return 0.0
    share = 0.0
    for total, chance in _ROLLS:
        share += chance * (1.0 if total >= steps else DISCOUNT * _pull(steps - total))
    return share


class Routes:
    def __init__(self, bits: Mapping[Place, float], walls: frozenset[Place]) -> None:
        self._bits = bits
        self._steps = {room: distances(room, walls) for room in bits}

    def goal(self, place: Place) -> Place:
        """Returns the best room to head for from this place."""
        return max(self._bits, key=lambda room: self.prospect(place, room))

    def prospect(self, place: Place, room: Place) -> float:
        """Returns what a room is worth to a pawn that starts its turn at this place."""
        if PASSAGES.get(place) == room:
            return self._bits[room]
        share = _pull(self._way(place, room))
        if room in PASSAGES:
            share = max(share, DISCOUNT * _pull(self._way(place, PASSAGES[room])))
        return self._bits[room] * share

    def worth(self, place: Place) -> float:
        """Returns the worth of ending this turn's move at this place."""
        onward = max(self.prospect(place, room) for room in self._bits)
        return self._bits.get(place, 0.0) + DISCOUNT * onward

    def worth_of_rolling(self, place: Place) -> float:
        rooms = [(self._way(place, r), bits, self.worth(r)) for r, bits in self._bits.items()]
        mean = 0.0
        for total, chance in _ROLLS:
            ends = (
                worth if steps <= total else DISCOUNT * bits * _pull(steps - total)
                for steps, bits, worth in rooms
                if steps < FAR
            )
            mean += chance * max(ends, default=0.0)
        return mean

    def _way(self, place: Place, room: Place) -> int:
        return _OUT_AND_BACK if place == room else self._steps[room].get(place, FAR)
