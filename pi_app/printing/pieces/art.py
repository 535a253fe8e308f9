"""A picture as a list of strokes, back to front, so that pictures add up, move and mirror."""

from collections.abc import Callable
from typing import TypeAlias

from pi_app.printing.paths import polar
from pi_app.printing.pen import Outline, Pen
from pi_app.printing.pen import box as corners
from pi_app.printing.pieces.paints import BLACK

Art: TypeAlias = list[Callable[[Pen], None]]


def paint(pen: Pen, art: Art) -> None:
    for part in art:
        part(pen)


def shape(outline: Outline, fill: str, line: float = 0.5) -> Art:
    return [lambda pen: pen.path(outline, fill=fill, stroke=BLACK if line else None, width=line)]


def flat(outline: Outline, fill: str) -> Art:
    return shape(outline, fill, 0)


def stroke(outline: str, colour: str = BLACK, width: float = 0.5) -> Art:
    return [lambda pen: pen.path(outline, stroke=colour, width=width)]


def box(x: float, y: float, w: float, h: float, fill: str, line: float = 0.5) -> Art:
    return shape(corners(x, y, w, h), fill, line)


def oval(x: float, y: float, rx: float, fill: str | None, ry: float = 0, line: float = 0.5) -> Art:
    edge = BLACK if line else None
    return [lambda pen: pen.ellipse(x, y, rx, ry or rx, fill=fill, stroke=edge, width=line)]


def at(x: float, y: float, art: Art, scale: float = 1, turn: float = 0) -> Art:
    def moved(pen: Pen) -> None:
        with pen.at(x, y, turn, scale):
            paint(pen, art)

    return [moved]


def both(art: Art) -> Art:
    """Returns the picture and its mirror image about x = 0."""

    def mirrored(pen: Pen) -> None:
        with pen.at():
            pen.canvas.scale(-1, 1)
            paint(pen, art)

    return [*art, mirrored]


def rays(radius: float, colour: str, count: int = 20) -> Art:
    """Returns a sunburst round the origin."""
    step = 360 / count
    edges = [(step * (n - 0.25), step * (n + 0.25)) for n in range(count)]
    return [s for a, b in edges for s in flat([(0, 0), polar(radius, a), polar(radius, b)], colour)]
