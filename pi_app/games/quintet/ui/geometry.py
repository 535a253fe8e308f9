"""Defines the board's shapes in millimetres, for the browser, for paper and for the LEDs.

The origin is the middle of the pentagon, x runs right and y runs down, as in SVG. A corner points
up. Each side is a sector, with A at the upper right. Bearings are degrees clockwise from up.
"""

from math import cos, radians, sin, tan
from typing import TypeAlias

from pi_app.games.quintet.rules.board import ROOMS, ROOMS_IN_SECTOR, SECTORS
from pi_app.model.frozen import frozen

Point: TypeAlias = tuple[float, float]

ACROSS = 400.0
"""This is the board's width, from corner to corner."""
RADIUS = ACROSS / (2 * sin(radians(72)))
APOTHEM = RADIUS * cos(radians(36))

# From the middle outwards.
CENTRE_RADIUS = 52.0
CIRCLE_RADIUS = 82.0
LIMBO_APOTHEM = 87.0
ROOM_APOTHEM = 120.0
SPOT_RADIUS = 11.0
CIRCLE_LIGHT_TURN = -17.0
"""A death-circle light is this many degrees round from its pawn, which would otherwise hide it."""


@frozen
class Area:
    """Describes a place where a pawn can stand."""

    name: str
    polygon: tuple[Point, ...]
    centre: Point
    led: str
    """This LED shows who is here. `LED_POSITIONS` says where it is."""


def led_name(place: str) -> str:
    return f"quintet.{place}"


def bearing(sector: int) -> float:
    """Returns the bearing of a sector's central room, its limbo and its death-circle place."""
    return 36.0 + 72.0 * sector


def _turned(degrees: float, out: float, along: float = 0.0) -> Point:
    """Returns the point `out` from the middle on a bearing, then `along` at a right angle."""
    s, c = sin(radians(degrees)), cos(radians(degrees))
    return round(out * s + along * c, 2), round(along * s - out * c, 2)


def _slice(name: str, sector: int, inner: float, outer: float, start: float, end: float) -> Area:
    """Returns a band along a sector's side, from `start` to `end`, counted in rooms."""

    def point(out: float, rooms: float) -> Point:
        half_side = out * tan(radians(36))
        return _turned(bearing(sector), out, half_side * (2 * rooms / ROOMS_IN_SECTOR - 1))

    polygon = point(outer, start), point(outer, end), point(inner, end), point(inner, start)
    return Area(name, polygon, point((inner + outer) / 2, (start + end) / 2), led_name(name))


def _circle_place(index: int) -> Area:
    name = f"circle.{index + 1}"
    arc = [bearing(index) + degrees for degrees in range(-36, 37, 6)]
    polygon = (
        *(_turned(degrees, CIRCLE_RADIUS) for degrees in arc),
        *(_turned(degrees, CENTRE_RADIUS) for degrees in reversed(arc)),
    )
    middle = _turned(bearing(index), (CENTRE_RADIUS + CIRCLE_RADIUS) / 2)
    return Area(name, polygon, middle, led_name(name))


def _disc(centre: Point, radius: float, corners: int) -> tuple[Point, ...]:
    rim = (_turned(360 * corner / corners, radius) for corner in range(corners))
    return tuple((round(centre[0] + x, 2), round(centre[1] + y, 2)) for x, y in rim)


def _duel_spots(prefix: str, aside: float) -> tuple[Area, ...]:
    """Places the duel's spots clockwise from the upper left, the sixth player's two first."""
    centres = (-aside, -13.0), (aside, -13.0), (aside, 13.0), (-aside, 13.0)
    return tuple(
        Area(f"{prefix}.{n}", _disc(centre, SPOT_RADIUS, 24), centre, led_name(f"centre.{n}"))
        for n, centre in enumerate(centres, 1)
    )


OUTLINE = tuple(_turned(72 * corner, RADIUS) for corner in range(len(SECTORS)))

ROOM_AREAS = tuple(
    _slice(f"{letter}{room + 1}", sector, ROOM_APOTHEM, APOTHEM, room, room + 1)
    for sector, letter in enumerate(SECTORS)
    for room in range(ROOMS_IN_SECTOR)
)
LIMBO_AREAS = tuple(
    _slice(f"limbo.{letter}", sector, LIMBO_APOTHEM, ROOM_APOTHEM, 1.5, 3.5)
    for sector, letter in enumerate(SECTORS)
)
CIRCLE_AREAS = tuple(_circle_place(index) for index in range(len(SECTORS)))
DUEL_AREAS = _duel_spots("centre", 13.0)
DUEL_LIMBO_AREAS = _duel_spots("centre.limbo", 37.0)
"""Each lies beside the duel spot of the same number, and shares its LED."""

AREAS = {
    area.name: area
    for area in (*ROOM_AREAS, *LIMBO_AREAS, *CIRCLE_AREAS, *DUEL_AREAS, *DUEL_LIMBO_AREAS)
}


def _route() -> list[str]:
    """Orders the LEDs round the ring from E4, into each limbo, and then through the middle."""
    route = []
    for room in (*ROOMS[-2:], *ROOMS[:-2]):
        route.append(room)
        if room.endswith("3"):
            route.append(f"limbo.{room[0]}")
    route.append("circle.5")
    for n in range(1, len(DUEL_AREAS) + 1):
        route += [f"centre.{n}", f"circle.{n}"]
    return route


def _light(area: Area) -> Point:
    if area not in CIRCLE_AREAS:
        return area.centre
    degrees = bearing(CIRCLE_AREAS.index(area)) + CIRCLE_LIGHT_TURN
    return _turned(degrees, (CENTRE_RADIUS + CIRCLE_RADIUS) / 2)


LED_POSITIONS: dict[str, Point] = {AREAS[name].led: _light(AREAS[name]) for name in _route()}
LEDS = tuple(LED_POSITIONS)
"""The LEDs are listed in the order of the string."""
