"""The pentagon on paper: a compass star in a night sky, inside an arcade of 25 rooms.

Each sector is drawn as if it were the bottom one, so that it reads upright from its own side.
"""

from collections.abc import Iterator, Sequence
from math import degrees, hypot, radians, tan
from random import Random

from pi_app.games.quintet.rules.board import SECTORS
from pi_app.games.quintet.ui import geometry as plan
from pi_app.printing.backing import Underside, backing, light_mark
from pi_app.printing.kit import Document, Kit
from pi_app.printing.palette import CREAM, GOLD, HAIR, INK, NAVY, WHITE, WINE, tint
from pi_app.printing.paths import Point, polar, star
from pi_app.printing.pen import Pen
from pi_app.printing.sheets import Sheet, document

_SIZE = plan.ACROSS, plan.RADIUS + plan.APOTHEM
_MIDDLE = plan.ACROSS / 2, plan.RADIUS
_BOTTOM = 2
"""The sector whose side lies level."""
_SLOPE = tan(radians(36))
_RIM = plan.APOTHEM - 5
_RING = (plan.CENTRE_RADIUS + plan.CIRCLE_RADIUS) / 2


def documents(kit: Kit) -> Iterator[Document]:
    title, note = kit.say("quintet.title"), kit.say("print.board")
    yield document(kit, Sheet("quintet-board", title, note, *_SIZE, lambda pen: _board(pen, kit)))
    places = {area.led: area.name for area in plan.ROOM_AREAS}
    for areas, key in (
        (plan.LIMBO_AREAS, "limbo"),
        (plan.CIRCLE_AREAS, "circle_place"),
        (plan.DUEL_AREAS, "duel"),
    ):
        places |= {a.led: f"{kit.say(f'quintet.print.{key}')} {a.name[-1]}" for a in areas}
    caption = _MIDDLE[0], _SIZE[1] - 5
    yield from backing(kit, Underside("quintet", title, *_SIZE, _MIDDLE, _lines, places, caption))


def _lines(pen: Pen) -> None:
    for area in (*plan.ROOM_AREAS, *plan.LIMBO_AREAS, *plan.CIRCLE_AREAS):
        pen.polygon(area.polygon, stroke=tint(HAIR, 0.6), width=0.2)
    pen.polygon(plan.OUTLINE, width=0.6)


def _board(pen: Pen, kit: Kit) -> None:
    with pen.at(*_MIDDLE):
        pen.polygon(_pentagon(plan.ROOM_APOTHEM), fill=tint(NAVY, 0.07))
        for part in (_sky, _rooms, _rim, _limbo, _ray):
            for sector in range(len(SECTORS)):
                with pen.at(turn=72 * (sector - _BOTTOM)):
                    part(pen, kit, sector)
        pen.polygon(_pentagon(plan.ROOM_APOTHEM), width=0.9)
        pen.polygon(_pentagon(_RIM), width=0.6)
        pen.polygon(plan.OUTLINE, width=0.8)
        for corner in range(len(SECTORS)):
            with pen.at(turn=72 * corner):
                pen.line(0, -plan.RADIUS, 0, _pentagon(plan.ROOM_APOTHEM)[0][1], width=1.3)
                pen.circle(0, 7.5 - plan.RADIUS, 4.6, fill=WHITE, stroke=INK, width=0.5)
                pen.polygon(star(0, 7.5 - plan.RADIUS, 3.9, 1.6), fill=WINE)
        _death_circle(pen, kit)
        _duel(pen, kit)
        for x, y in plan.LED_POSITIONS.values():
            light_mark(pen, x, y, GOLD)


def _pentagon(apothem: float) -> list[Point]:
    return [polar(plan.RADIUS * apothem / plan.APOTHEM, 72 * n) for n in range(5)]


def _shrunk(polygon: Sequence[Point], centre: Point, share: float) -> list[Point]:
    x, y = centre
    return [(x + (px - x) * share, y + (py - y) * share) for px, py in polygon]


def _panel(room: Sequence[Point]) -> list[Point]:
    """Returns a frame inside a room of the bottom sector, whose side walls point at the middle."""
    right, left = (x / y for x, y in room[:2])
    top, bottom = plan.ROOM_APOTHEM + 2.4, _RIM - 2.4
    corners = (right, bottom, -1), (left, bottom, 1), (left, top, 1), (right, top, -1)
    return [(slope * y + side * 2.2 * hypot(1, slope), y) for slope, y, side in corners]


def _sky(pen: Pen, kit: Kit, sector: int) -> None:
    chance = Random(sector)
    for row in range(76, int(plan.ROOM_APOTHEM), 8):
        for column in range(-80, 81, 8):
            x, y = column + chance.uniform(-3, 3), row + chance.uniform(-3, 2)
            size = chance.choice((0.7, 0.7, 1, 1.2, 2))
            if abs(x) < y * _SLOPE:
                pen.polygon(star(x, y, size, size * 0.3, 4), fill=tint(NAVY, 0.55))


def _rooms(pen: Pen, kit: Kit, sector: int) -> None:
    """Sectors go to seats by the draw, so none has a seat's colour."""
    for n, room in enumerate(plan.ROOM_AREAS[5 * _BOTTOM : 5 * _BOTTOM + 5]):
        x, y = room.centre
        home = n == 2
        colour = WINE if home else GOLD
        pen.polygon(room.polygon, fill=tint(colour, 0.13) if home else CREAM if n % 2 else WHITE)
        # A fanlight of rays behind each lamp.
        inside = _panel(room.polygon)
        with pen.clip(inside):
            for ray in range(-90, 91, 10):
                ends = *polar(9, ray, x, y), *polar(45, ray, x, y)
                pen.line(*ends, stroke=tint(colour, 0.4), width=0.18)
            pen.line(x - 40, y, x + 40, y, stroke=tint(colour, 0.6), width=0.25)
        pen.circle(x, y, 9, fill=WHITE, stroke=colour, width=0.35)
        pen.circle(x, y, 8.1, stroke=colour, width=0.15)
        pen.polygon(inside, stroke=colour, width=0.5 if home else 0.3)
        pen.polygon(room.polygon, width=0.5)
        label = x * 1.06, y + 13.1
        name, ink = f"{SECTORS[sector]}{n + 1}", WINE if home else INK
        pen.text(*label, name, 7, face="bold", colour=ink, align="centre", middle=True)
        for side in (-1, 1) if home else ():
            pen.polygon(star(x + 11 * side, label[1], 2.6, 1.05), fill=WINE)


def _rim(pen: Pen, kit: Kit, sector: int) -> None:
    outer, inner, y = plan.APOTHEM * _SLOPE, _RIM * _SLOPE, _RIM + 2.4
    band = [(-outer, plan.APOTHEM), (outer, plan.APOTHEM), (inner, _RIM), (-inner, _RIM)]
    pen.polygon(band, fill=tint(GOLD, 0.25))
    for n in range(-16, 17):
        pen.path(f"M{7 * n - 2.3} {y}l2.3-1.4 2.3 1.4-2.3 1.4z", fill=WINE if n % 2 else GOLD)


def _limbo(pen: Pen, kit: Kit, sector: int) -> None:
    area = plan.LIMBO_AREAS[_BOTTOM]
    x, y = area.centre
    pen.polygon(area.polygon, fill=WHITE, stroke=NAVY, width=0.6)
    pen.polygon(_shrunk(area.polygon, area.centre, 0.9), stroke=NAVY, width=0.25, dash=(1.2, 0.9))
    for turn in (0, 180):
        with pen.at(x, y - 1, turn=turn):
            moon = "M13-6C23-7 23 7 13 6C19 4 19-4 13-6Z"
            pen.path(moon, fill=tint(NAVY, 0.2), stroke=NAVY, width=0.2)
    word = f"{kit.say('quintet.print.limbo')} {SECTORS[sector]}"
    pen.text(x, y + 12, word, 5.4, face="italic", colour=NAVY, align="centre")


def _ray(pen: Pen, kit: Kit, sector: int) -> None:
    """Draws a point of the star, between two limbos."""
    tip = -_pentagon(plan.ROOM_APOTHEM)[0][1] - 1
    with pen.at(turn=36):
        for side, strength in ((-1, 0.15), (1, 0.55)):
            facet = [(0, 70), (19 * side, 76), (0, tip)]
            pen.polygon(facet, fill=tint(GOLD, strength), stroke=INK, width=0.3)
        pen.circle(0, 95, 7.5, fill=WHITE, stroke=INK, width=0.3)
        with pen.at(0, 95):
            skull = "M-2.5 4.8V2.8C-6.6 1-5-5 0-5S6.6 1 2.5 2.8V4.8Z"
            pen.path(skull, fill=CREAM, stroke=INK, width=0.35)
            for side in (-1, 1):
                pen.circle(1.9 * side, -0.4, 1.25, fill=INK)
            pen.path("M0 1l.7 1.4h-1.4z", fill=INK)
            pen.path("M-1.2 3.3v1.5M0 3.3v1.5M1.2 3.3v1.5")


def _death_circle(pen: Pen, kit: Kit) -> None:
    pen.circle(0, 0, plan.CIRCLE_RADIUS, fill=tint(WINE, 0.12), stroke=INK, width=0.8)
    for radius in (plan.CIRCLE_RADIUS - 2.6, plan.CENTRE_RADIUS + 1.4):
        pen.circle(0, 0, radius, stroke=WINE, width=0.2)
    for n in range(120):
        ends = *polar(plan.CIRCLE_RADIUS - 2.6, 3 * n), *polar(plan.CIRCLE_RADIUS, 3 * n)
        pen.line(*ends, stroke=WINE, width=0.25)
    for n, area in enumerate(plan.CIRCLE_AREAS):
        pen.circle(*area.centre, 11.5, fill=WHITE, stroke=WINE, width=0.6)
        pen.circle(*area.centre, 10.3, stroke=WINE, width=0.15)
        with pen.at(turn=plan.bearing(n)):
            pen.polyline([polar(_RING, step) for step in range(12, 44)], stroke=WINE, width=1)
            with pen.at(*polar(_RING, 44), turn=44):
                pen.path("M5 0L-3-3.2L-1.4 0L-3 3.2Z", fill=WINE)
        key = "quintet.print.hunts" if n % 2 else "quintet.print.circle"
        _round_text(pen, kit.say(key), plan.CIRCLE_RADIUS - 6.4, plan.bearing(n) + 29)


def _round_text(pen: Pen, text: str, radius: float, bearing: float) -> None:
    size = min(4.4, 4.4 * 48 / pen.text_width(text, 4.4, "italic"))
    along = -pen.text_width(text, size, "italic") / 2
    for letter in text:
        wide = pen.text_width(letter, size, "italic")
        with pen.at(turn=bearing - 180 - degrees((along + wide / 2) / radius)):
            pen.text(0, radius, letter, size, face="italic", colour=WINE, align="centre")
        along += wide


def _duel(pen: Pen, kit: Kit) -> None:
    pen.circle(0, 0, plan.CENTRE_RADIUS, fill=CREAM, stroke=INK, width=0.7)
    pen.line(-50, 0, 50, 0, stroke=GOLD, width=0.3)
    pen.polygon(star(0, 0, 4.5, 1.4, 4), fill=GOLD)
    for area in plan.DUEL_AREAS:
        pen.circle(*area.centre, plan.SPOT_RADIUS, fill=WHITE, stroke=INK, width=0.5)
    limbo = kit.say("quintet.print.limbo")
    for area in plan.DUEL_LIMBO_AREAS:
        pen.circle(*area.centre, plan.SPOT_RADIUS, fill=WHITE, stroke=NAVY, dash=(1.2, 0.9))
        pen.text(*area.centre, limbo, 4.4, face="italic", colour=NAVY, align="centre", middle=True)
    duel = kit.say("quintet.print.duel")
    for turn, who, word in ((180, "sixth", duel), (0, "survivor", kit.say("quintet.title"))):
        with pen.at(turn=turn):
            pen.text(0, 31, kit.say(f"quintet.print.{who}"), 4.6, face="italic", align="centre")
            pen.text(0, 42, word.upper(), 7, face="bold", colour=WINE, align="centre", spacing=1)
