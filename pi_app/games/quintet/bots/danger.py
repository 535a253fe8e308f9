"""Looks up which rolls reach which rooms, which is far quicker than trying each move.

A set of rolls is a number with a bit for each of the 36, so `|` joins sets and `bit_count` sizes
them.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from pi_app.games.quintet.rules.board import LIMBO, RING, Place, distance
from pi_app.games.quintet.rules.position import Position
from pi_app.seats import Seat

ROLLS = tuple(product(range(1, 7), repeat=2))
_GAPS = range(RING // 2 + 1)
_BY_SUM = [sum(1 << n for n, roll in enumerate(ROLLS) if sum(roll) == gap) for gap in _GAPS]
_BY_DIE = [sum(1 << n for n, roll in enumerate(ROLLS) if gap in roll) for gap in _GAPS]


def reach(position: Position, seat: Seat) -> tuple[int, ...]:
    """Returns, for each place, the rolls with which this seat could strike there."""
    pawns = position.pawns[seat]
    return _reach(pawns, position.home_of(seat) if LIMBO in pawns else LIMBO)


@lru_cache(maxsize=512)
def _reach(pawns: tuple[Place, ...], home: Place) -> tuple[int, ...]:
    rolls = [0] * (LIMBO + 1)
    for pawn, room in product(pawns, range(RING)):
        gap = distance(home if pawn == LIMBO else pawn, room)
        if pawn == LIMBO or LIMBO not in pawns:
            rolls[room] |= _BY_SUM[gap]
        if len(pawns) == 2:
            rolls[room] |= _BY_DIE[gap]
    return tuple(rolls)


def chance_to_reach(position: Position, seat: Seat, places: Iterable[Place]) -> float:
    """Returns the chance that this seat's next roll can land a pawn in any of these rooms."""
    table, rolls = reach(position, seat), 0
    for place in places:
        rolls |= table[place]
    return rolls.bit_count() / len(ROLLS)


def danger(position: Position, seat: Seat) -> float:
    """Returns the chance that this seat's killer could kill next roll, if nobody else moved."""
    exposed = (room for room in position.pawns[seat] if not position.allies(seat, room))
    return chance_to_reach(position, position.killer_of(seat), exposed)
