"""Small one-bit pictures that a prompt can carry: a map, the dice."""

from collections.abc import Iterable
from functools import cache

from pi_app.model.frozen import frozen

PIP_SPOTS = ((0, 0), (0, 1), (0, 2), (1, 1), (2, 2), (2, 1), (2, 0))
"""Column and row of a die's seven pips, in the order that an LED string visits them."""

PIPS = {
    1: (3,),
    2: (2, 6),
    3: (2, 3, 6),
    4: (0, 2, 4, 6),
    5: (0, 2, 3, 4, 6),
    6: (0, 1, 2, 4, 5, 6),
}

DICE_LEDS = tuple(f"dice.{die}.{pip}" for die in (1, 2) for pip in range(len(PIP_SPOTS)))

_DIE = 17
_GAP = 2


@frozen
class Picture:
    """At most 48 by 48 pixels. Bit `y` of `columns[x]` is the pixel at (x, y)."""

    columns: tuple[int, ...]
    height: int

    @classmethod
    def of(cls, width: int, height: int, lit: Iterable[tuple[int, int]]) -> "Picture":
        columns = [0] * width
        for x, y in lit:
            if 0 <= x < width and 0 <= y < height:
                columns[x] |= 1 << y
        return cls(tuple(columns), height)


@cache
def dice_picture(faces: tuple[int, ...]) -> Picture:
    """White dice with dark pips, one above the other to leave the width to the text."""
    edge = (0, _DIE - 1)
    body = {(x, y) for x in range(_DIE) for y in range(_DIE) if not (x in edge and y in edge)}
    lit: list[tuple[int, int]] = []
    for index, face in enumerate(faces):
        pips = {
            (2 + 5 * PIP_SPOTS[pip][0] + dx, 2 + 5 * PIP_SPOTS[pip][1] + dy)
            for pip in PIPS[face]
            for dx in range(3)
            for dy in range(3)
        }
        lit += [(x, y + index * (_DIE + _GAP)) for x, y in body - pips]
    return Picture.of(_DIE, len(faces) * (_DIE + _GAP) - _GAP, lit)
