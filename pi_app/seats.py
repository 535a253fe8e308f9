"""The six seats. Each has a number, a colour and a shape, so colour is never the only sign."""

from typing import TypeAlias

from pi_app.model.frozen import frozen

Seat: TypeAlias = int
Colour: TypeAlias = tuple[int, int, int]

SEATS: tuple[Seat, ...] = (1, 2, 3, 4, 5, 6)
PUBLIC = 0
"""The number of the screen that belongs to no seat."""


@frozen
class Style:
    id: str
    colour: str
    shape: str
    mark: str
    led: Colour
    ink: str


STYLES: dict[Seat, Style] = {
    1: Style("scarlett", "red", "circle", "●", (255, 0, 0), "#c8323c"),
    2: Style("mustard", "yellow", "triangle", "▲", (255, 180, 0), "#e0a81e"),
    3: Style("white", "white", "square", "■", (255, 255, 255), "#f4efe4"),
    4: Style("green", "green", "diamond", "◆", (0, 255, 0), "#2f8f52"),
    5: Style("peacock", "blue", "star", "★", (0, 60, 255), "#2f6fc0"),
    6: Style("plum", "purple", "cross", "✚", (170, 0, 255), "#8a4bb0"),
}


def clockwise_from(seat: Seat, among: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """The other seats of `among`, starting on this seat's left."""
    return tuple(sorted((s for s in among if s != seat), key=lambda s: (s - seat) % len(SEATS)))
