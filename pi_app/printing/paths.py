"""Outlines as lists of points, or as SVG path data."""

import re
from collections.abc import Iterator
from math import cos, radians, sin
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]

_TAKES = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4}
_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")


def polar(radius: float, bearing: float, x: float = 0, y: float = 0) -> Point:
    """Returns the point so far from (x, y), on a bearing in degrees clockwise from up."""
    return x + radius * sin(radians(bearing)), y - radius * cos(radians(bearing))


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> list[Point]:
    return [polar(inner if n % 2 else outer, 180 * n / points, x, y) for n in range(2 * points)]


def steps(data: str) -> Iterator[tuple[str, list[float]]]:
    """Converts SVG's M, L, H, V, C, S, Q and Z, in either case, to calls on a reportlab path."""
    here = start = handle = 0j
    for letter, written in _COMMAND.findall(data):
        kind, numbers = letter.upper(), [float(n) for n in _NUMBER.findall(written)]
        if kind == "Z":
            here = handle = start
            yield "close", []
            continue
        for at in range(0, len(numbers), _TAKES[kind]):
            given, origin = numbers[at : at + _TAKES[kind]], here if letter.islower() else 0j
            if kind == "H":
                to = [complex(origin.real + given[0], here.imag)]
            elif kind == "V":
                to = [complex(here.real, origin.imag + given[0])]
            else:
                to = [origin + complex(*given[n : n + 2]) for n in range(0, len(given), 2)]
            if kind == "S":
                to.insert(0, 2 * here - handle)
            elif kind == "Q":
                to = [(here + 2 * to[0]) / 3, (to[1] + 2 * to[0]) / 3, to[1]]
            here, handle = to[-1], to[-2 if len(to) == 3 else -1]
            call = "curveTo" if len(to) == 3 else "lineTo"
            if kind == "M" and at == 0:
                call, start = "moveTo", here
            yield call, [part for point in to for part in (point.real, point.imag)]
