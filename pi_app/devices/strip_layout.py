"""Cuts an LED strip into straight pieces that put an LED under each place on a board.

A strip cannot bend sideways, so each piece is straight, and wires join one piece to the next.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Piece: TypeAlias = list[tuple[int | None, Point]]
"""For each LED, this has the index of its place (None for a spare one) and where it lies."""

FURTHEST = 5.0
"""An LED may be this many millimetres from its place, or less if another place is near."""
LONGEST_HOP = 4
"""A piece has at most this many gaps between lit LEDs, since spare ones lengthen every frame."""


@lru_cache(maxsize=32)
def pieces(places: tuple[Point, ...], pitch: float) -> tuple[Piece, ...]:
    """Returns the pieces for places in wiring order, making each as long as it can be."""
    allowed = [
        min([FURTHEST, *(dist(place, other) / 10 for other in places if other != place)])
        for place in places
    ]
    first, found = 0, []
    while first < len(places):
        best: Piece = [(first, places[first])]
        last = first
        while last + 1 < len(places) and (longer := _lay(places, first, last + 1, pitch, allowed)):
            best, last = longer, last + 1
        found.append(best)
        first = last + 1
    return tuple(found)


def _lay(
    places: Sequence[Point], first: int, last: int, pitch: float, allowed: Sequence[float]
) -> Piece | None:
    """Lays one piece, centred between two places, or returns None if it misses any place."""
    (x0, y0), (x1, y1) = places[first], places[last]
    length = dist(places[first], places[last])
    if not (gaps := round(length / pitch)):
        return None
    shares = (0.5 + (step - gaps / 2) * pitch / length for step in range(gaps + 1))
    leds = [(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in shares]
    steps = []
    for index in range(first, last + 1):
        miss, step = min((dist(places[index], led), step) for step, led in enumerate(leds))
        if miss > allowed[index]:
            return None
        steps.append(step)
    if not all(0 < after - before <= LONGEST_HOP for before, after in pairwise(steps)):
        return None
    lit = dict(zip(steps, range(first, last + 1), strict=True))
    return [(lit.get(step), led) for step, led in enumerate(leds)]
