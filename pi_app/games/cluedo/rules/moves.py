"""Finds where a roll can take a pawn.

A room needs only a shortest path. A square needs a path of the exact length that never crosses
itself, and a roll of 12 has tens of thousands of those. So sets of squares are held as the bits
of one integer, and the search leaves a path as soon as it can lead to no square still in doubt.
"""

from functools import cache, lru_cache

from pi_app.games.cluedo.rules.board import ROOM_BEHIND, SQUARES, STEPS, WIDTH, Place
from pi_app.games.cluedo.rules.cards import ROOMS
from pi_app.model.frozen import frozen

_ROW = WIDTH + 1  # The spare bit keeps a step east from wrapping into the next row.
_BIT = {square: 1 << (y * _ROW + x) for square, (x, y) in SQUARES.items()}
_CORRIDOR = sum(_BIT.values())
_EXITS = {place: sum(_BIT[square] for square in squares) for place, squares in STEPS.items()}


@frozen
class Reach:
    rooms: tuple[Place, ...]
    squares: tuple[Place, ...]
    """By column and then row."""

    @property
    def places(self) -> tuple[Place, ...]:
        return self.rooms + self.squares


def can_step(origin: Place, blocked: frozenset[Place]) -> bool:
    return origin in ROOM_BEHIND or any(square not in blocked for square in STEPS[origin])


@lru_cache(maxsize=256)
def reach(origin: Place, roll: int, blocked: frozenset[Place]) -> Reach:
    """Finds every legal end of a move. `blocked` holds the squares that other pawns stand on."""
    rooms = rooms_in_reach(origin, roll, blocked)
    free = _free(origin, blocked)
    ends = _path_ends(origin, roll, free)
    while not rooms and not ends and roll > 1:
        roll -= 1
        ends = _path_ends(origin, roll, free)
    return Reach(rooms, tuple(square for square, bit in _BIT.items() if bit & ends))


def rooms_in_reach(origin: Place, roll: int, blocked: frozenset[Place]) -> tuple[Place, ...]:
    free = _free(origin, blocked)
    within = _BIT.get(origin, 0)
    for _ in range(roll - 1):  # The last step is the one through the door.
        within |= (_spread(within) | _EXITS[origin]) & free
    return tuple(room for room in ROOMS if room != origin and _EXITS[room] & within)


def _free(origin: Place, blocked: frozenset[Place]) -> int:
    return _CORRIDOR & ~sum(_BIT.get(place, 0) for place in blocked | {origin})


def _spread(squares: int) -> int:
    return squares << 1 | squares >> 1 | squares << _ROW | squares >> _ROW


@cache
def _walk_ends(square: Place, steps: int) -> int:
    """Returns where that many steps could end on an empty board, if doubling back were allowed."""
    return _spread(_walk_ends(square, steps - 1)) & _CORRIDOR if steps else _BIT[square]


def _path_ends(origin: Place, steps: int, free: int) -> int:
    hoped = _EXITS[origin] & free
    for _ in range(steps - 1):
        hoped = _spread(hoped) & free
    in_doubt = hoped

    def explore(place: Place, left: int, untrodden: int) -> None:
        nonlocal in_doubt
        if left == 1:
            in_doubt &= ~(_EXITS[place] & untrodden)
            return
        for square in STEPS[place]:
            bit = _BIT[square]
            if bit & untrodden and _walk_ends(square, left - 1) & in_doubt & (untrodden ^ bit):
                explore(square, left - 1, untrodden ^ bit)

    explore(origin, steps, free)
    return hoped & ~in_doubt
