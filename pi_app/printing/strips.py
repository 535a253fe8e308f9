"""Works out where the pieces of an LED strip lie on a backing sheet, pads included."""

from cmath import phase, rect
from collections.abc import Sequence
from math import radians

from pi_app.printing.paths import Point

WIDTH = 10.0
"""This is the usual strip's width, in millimetres."""


def strip_ends(pieces: Sequence[Sequence[Point]], pitch: float) -> list[tuple[Point, Point]]:
    """Returns where each piece starts and ends, given its LEDs: half a pitch beyond them.

    A piece of one LED may point any way, so it turns from the route as far as it must to lie
    clear of the others.
    """
    leds = [[complex(*point) for point in piece] for piece in pieces]
    headings = []
    for n, piece in enumerate(leds):
        before, after = leds[max(n - 1, 0)][-1], leds[min(n + 1, len(leds) - 1)][0]
        headings.append(phase(piece[-1] - piece[0] if len(piece) > 1 else after - before))

    def ends(n: int, heading: float) -> tuple[complex, complex]:
        return leds[n][0] - rect(pitch / 2, heading), leds[n][-1] + rect(pitch / 2, heading)

    def clearance(n: int, heading: float) -> float:
        own = ends(n, heading)
        others = (ends(m, headings[m]) for m in range(len(leds)) if m != n)
        return min([WIDTH + 2, *(_apart(own, other) for other in others)])

    turns = [radians(degrees) for degrees in sorted(range(-90, 91, 15), key=abs)]
    # The first to turn do not know where the later ones will lie, so all get a second go.
    for n in 2 * [n for n, piece in enumerate(leds) if len(piece) == 1]:
        headings[n] = max((clearance(n, headings[n] + t), -abs(t), headings[n] + t) for t in turns)[
            2
        ]
    lines = (ends(n, heading) for n, heading in enumerate(headings))
    return [((start.real, start.imag), (end.real, end.imag)) for start, end in lines]


def strip_outline(start: Point, end: Point) -> list[Point]:
    """Returns the four corners of a piece."""
    a, b = complex(*start), complex(*end)
    side = rect(WIDTH / 2, phase(b - a)) * 1j
    return [(z.real, z.imag) for z in (a + side, b + side, b - side, a - side)]


def covers(start: Point, end: Point, led: Point) -> bool:
    """Returns whether a piece lies over the middle of an LED of another piece."""
    along = complex(*end) - complex(*start)
    at = (complex(*led) - complex(*start)) / along
    return 0 < at.real < 1 and abs(at.imag * along) < WIDTH / 2


def _apart(one: tuple[complex, complex], other: tuple[complex, complex]) -> float:
    """Returns roughly the least distance between two pieces' middle lines."""
    start, along = other[0], other[1] - other[0]
    points = (one[0] + (one[1] - one[0]) * step / 4 for step in range(5))
    return min(abs(z - start - along * min(max(((z - start) / along).real, 0), 1)) for z in points)
