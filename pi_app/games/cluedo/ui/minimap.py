"""Draws the floor plan at two pixels a square, with a cross where a pawn goes."""

from collections.abc import Iterable
from functools import cache, lru_cache

from pi_app.games.cluedo.rules.board import (
    CELLAR,
    DIRECTIONS,
    DOORS,
    ROOM_CELLS,
    SQUARES,
    Cell,
    Place,
    centre,
)
from pi_app.model.pictures import Picture

_SIZE = 48
_BLOCK = ((0, 0), (0, 1), (1, 0), (1, 1))
_DASH = tuple((x, y) for x in range(-2, 4) for y in (0, 1))
_CROSS = {*_DASH, *((y, x) for x, y in _DASH)}
_HALO = {(x + dx, y + dy) for x, y in _CROSS for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


def _pixels(cell: Cell, shape: Iterable[Cell] = _BLOCK) -> set[Cell]:
    """Returns a cell's pixels. The top and bottom rows are one pixel high, so that 25 rows fit."""
    return {(2 * cell[0] + dx, max(0, min(2 * cell[1] - 1 + dy, _SIZE - 1))) for dx, dy in shape}


@cache
def _walls() -> Picture:
    lit: set[Cell] = set()
    for cells in (*ROOM_CELLS.values(), CELLAR):
        floor = {pixel for cell in cells for pixel in _pixels(cell)}
        around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        lit |= {(x, y) for x, y in floor if any((x + a, y + b) not in floor for a, b in around)}
    for door in DOORS:
        (x, y), (dx, dy) = SQUARES[door.square], DIRECTIONS[door.direction]
        lit -= _pixels((x + dx, y + dy))
    return Picture.of(_SIZE, _SIZE, lit)


@lru_cache(maxsize=64)
def minimap(origin: Place, to: Place | None = None, options: tuple[Place, ...] = ()) -> Picture:
    """Draws a cross on `to` and a dot on `origin` or, with `options`, a dot on each of those.

    The few options of one column get dashes, which stand out better among the walls.
    """
    in_line = len({centre(place)[0] for place in options}) == 1
    shape = _DASH if in_line else _BLOCK
    lit = {pixel for place in options or (origin,) for pixel in _pixels(centre(place), shape)}
    cleared: set[Cell] = set()
    if to:
        lit |= _pixels(centre(to), _CROSS)
        cleared = _pixels(centre(to), _HALO)
    marks, gaps = Picture.of(_SIZE, _SIZE, lit), Picture.of(_SIZE, _SIZE, cleared)
    layers = zip(_walls().columns, gaps.columns, marks.columns, strict=True)
    return Picture(tuple(wall & ~gap | mark for wall, gap, mark in layers), _SIZE)
