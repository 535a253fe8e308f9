"""Draws the sheet that goes under a board: where to drill, and which LED goes there.

LEDs are pushed in from below, so it is the board's mirror image.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import atan2, degrees, dist
from typing import TypeAlias

from pi_app.devices.led_layout import DICE_POSITIONS, Led, route, strip_pieces
from pi_app.games.registry import load_game
from pi_app.model.frozen import frozen
from pi_app.printing.kit import Document, Kit
from pi_app.printing.lettering import Face
from pi_app.printing.palette import GOLD, GREY, HAIR, INK, NAVY, WHITE, WINE, tint
from pi_app.printing.paths import Point, polar
from pi_app.printing.pen import Align, Pen
from pi_app.printing.sheets import Sheet, document
from pi_app.printing.strips import covers, strip_ends, strip_outline

HOLE = 4.0
"""The radius of the ring round a hole's centre."""
Layout: TypeAlias = tuple[str, Callable[[Pen], None]]
"""This is a sheet's note, and what draws its LEDs."""


@frozen
class Underside:
    segment: str
    title: str
    width: float
    height: float
    origin: Point
    """Where the LEDs' (0, 0) is on the sheet, seen from above."""
    plan: Callable[[Pen], None]
    """The edge and the main lines, seen from above, in the LEDs' coordinates. No words."""
    places: Mapping[str, str]
    """What to write beside an LED's number."""
    caption: Point
    """A clear spot, seen from below, to say which side this is."""

    def mirrored(self, xy: Point) -> Point:
        return self.width - self.origin[0] - xy[0], self.origin[1] + xy[1]

    @property
    def holes(self) -> dict[str, Point]:
        """Returns where each LED's hole is on the sheet, by the LED's name."""
        above = DICE_POSITIONS if self.segment == "dice" else load_game(self.segment).led_positions
        return {name: self.mirrored(xy) for name, xy in above.items()}


def backing(kit: Kit, under: Underside) -> Iterator[Document]:
    """Yields a board's backing sheet, unless the settings put no LED under it."""
    lights = kit.settings.lights
    if lights.chip == "none":
        return
    lay_out = _plain if lights.chip == "gpio" else _strip if lights.strip_pitch else _string
    if not (layout := lay_out(kit, under)):
        return
    note, draw_leds = layout

    def draw(pen: Pen) -> None:
        with pen.at(*under.mirrored((0, 0))):
            pen.canvas.scale(-1, 1)
            under.plan(pen)
        side = kit.say("print.backing.side")
        pen.text(*under.caption, side, 5, face="italic", colour=WINE, align="centre", fit=70)
        draw_leds(pen)

    title, size = kit.say("print.backing.title", title=under.title), (under.width, under.height)
    yield document(kit, Sheet(f"{under.segment}-backing", title, note, *size, draw))


def light_mark(pen: Pen, x: float, y: float, colour: str) -> None:
    """Marks an LED on a board's face, with bare paper in a ring of rays."""
    pen.circle(x, y, 5.4, fill=WHITE)
    pen.circle(x, y, 3.4, stroke=colour, width=0.3)
    for n in range(16):
        ends = *polar(4.1, 22.5 * n, x, y), *polar(4.8 if n % 2 else 5.4, 22.5 * n, x, y)
        pen.line(*ends, stroke=colour, width=0.22)


def _string(kit: Kit, under: Underside) -> Layout | None:
    lights = kit.settings.lights
    leds = [led for led in route(lights) if led.segment == under.segment]
    stops = [(led, under.mirrored(led.xy)) for led in leds if led.xy]
    if not stops:
        return None
    note = kit.say("print.backing.note", pitch=lights.pitch_mm)
    if spare := tuple(str(led.number) for led in leds if led.name is None):
        note += " " + kit.say("print.backing.spares", numbers=spare)

    def draw(pen: Pen) -> None:
        taken = [point for _, point in stops]
        for (_, start), (_, end) in pairwise(stops):
            _hop(pen, start, end, taken)
        for led, point in stops:
            (_ring if led.name else _spare)(pen, point)
        _label_all(pen, kit, under, stops, taken)

    return note, draw


def _strip(kit: Kit, under: Underside) -> Layout | None:
    """Lays out a strip. Its holes are where a string's are, so one face suits both."""
    lights, holes = kit.settings.lights, under.holes
    pitch = lights.strip_pitch or lights.pitch_mm
    pieces = [
        [(led, under.mirrored(led.xy)) for led in piece if led.xy]
        for piece in strip_pieces(lights)
        if piece[0].segment == under.segment and piece[0].xy
    ]
    if not pieces:
        return None
    note = kit.say("print.backing.strip", per_metre=round(1000 / pitch))
    lengths = ", ".join(str(len(piece)) for piece in pieces)
    note += " " + kit.say("print.backing.pieces", lengths=lengths)
    ends = strip_ends([[point for _, point in piece] for piece in pieces], pitch)
    lit = [(n, point) for n, piece in enumerate(pieces) for led, point in piece if led.name]
    if any(covers(*line, point) for m, line in enumerate(ends) for n, point in lit if n != m):
        note = kit.say("print.backing.crowded")

    def draw(pen: Pen) -> None:
        stops = [(led, holes[led.name]) for piece in pieces for led, _ in piece if led.name]
        taken = [point for _, point in stops]
        for start, end in ends:
            pen.polygon(strip_outline(start, end), fill=tint(GOLD, 0.18), stroke=GOLD)
            if pitch > 3 * HOLE:  # otherwise the ring would hide it
                _arrow(pen, start, end, 1 - 1.8 / dist(start, end))
            taken += [_between(start, end, n / 24) for n in range(25)]
        for (_, start), (end, _) in pairwise(ends):
            pen.line(*start, *end, stroke=NAVY, width=0.5, dash=(1.5, 1))
            _arrow(pen, start, end, 0.5)
            taken += [_between(start, end, n / 6) for n in range(6)]
        for piece in pieces:
            for led, point in piece:
                if not led.name:
                    _spare(pen, point)
        for _, point in stops:
            _ring(pen, point)
        _label_all(pen, kit, under, stops, taken)

    return note, draw


def _plain(kit: Kit, under: Underside) -> Layout | None:
    pins = kit.settings.lights.pins
    holes = {name: point for name, point in under.holes.items() if name in pins}
    if not holes or under.segment in kit.settings.lights.own_boxes:
        return None

    def draw(pen: Pen) -> None:
        for name, (x, y) in holes.items():
            _ring(pen, (x, y))
            size, drop = (3.6, 10) if under.places else (2.6, 6.6)
            pen.text(x, y + drop, f"GPIO {pins[name]}", size, face="bold", align="centre")
            pen.text(x, y - 7.5, under.places.get(name, ""), 3.2, align="centre", fit=24)

    return kit.say("print.backing.plain"), draw


def _ring(pen: Pen, point: Point) -> None:
    x, y = point
    pen.circle(x, y, HOLE, fill=WHITE, stroke=INK, width=0.35)
    pen.path(f"M{x - 2} {y}h4M{x} {y - 2}v4", width=0.15)


def _spare(pen: Pen, point: Point) -> None:
    pen.rect(point[0] - 2, point[1] - 2, 4, 4, fill=HAIR, stroke=GREY)


def _label_all(
    pen: Pen, kit: Kit, under: Underside, stops: Sequence[tuple[Led, Point]], taken: list[Point]
) -> None:
    """Writes each LED's number and place where there is most room, and flags the two ends."""
    for led, point in stops:
        place = under.places.get(led.name, "") if led.name else kit.say("print.backing.spare")
        if not under.places:
            _number(pen, led, _clearest(point, 6.9 if led.name else 4.8, taken), 3.2)
            continue
        x, y = _clearest(point, 9.5, taken, beyond=6)
        _number(pen, led, (x, y), 5.4)
        align: Align = "centre" if abs(x - point[0]) < 4 else "left" if x > point[0] else "right"
        x += {"centre": 0, "left": -3, "right": 3}[align]
        y += 5 if y >= point[1] - 1 else -5
        pen.text(x, y, place, 3.2, align=align, fit=30, middle=True)
        taken += [(x, y), (x + {"centre": 0, "left": 10, "right": -10}[align], y)]
    for (_, point), key in ((stops[0], "print.backing.first"), (stops[-1], "print.backing.last")):
        _flag(pen, kit.say(key), point, taken)


def _hop(pen: Pen, start: Point, end: Point, taken: list[Point]) -> None:
    pen.line(*start, *end, stroke=NAVY, width=0.5)
    _arrow(pen, start, end, 0.5)
    taken += [_between(start, end, n / 12) for n in range(12)]


def _arrow(pen: Pen, start: Point, end: Point, share: float) -> None:
    heading = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    with pen.at(*_between(start, end, share), turn=heading):
        pen.path("M1.7 0L-1.5 1.3V-1.3Z", fill=NAVY)


def _number(pen: Pen, led: Led, at: Point, size: float) -> None:
    face: Face = "bold" if led.name else "italic"
    pen.text(*at, str(led.number), size, face=face, align="centre", middle=True)


def _flag(pen: Pen, text: str, point: Point, taken: list[Point]) -> None:
    """Marks an end of the route."""
    x, y = _clearest(point, 15, taken)
    pen.line(*_between(point, (x, y), HOLE / 15), x, y, stroke=WINE, width=0.5)
    wide = pen.text_width(text, 3, "bold") + 3
    pen.rect(x - wide / 2, y - 2.3, wide, 4.6, 2.3, fill=WHITE, stroke=WINE)
    pen.text(x, y, text, 3, face="bold", colour=WINE, align="centre", middle=True)


def _clearest(centre: Point, radius: float, taken: list[Point], beyond: float = 0) -> Point:
    """Claims the spot, so far from the centre, that is furthest from all else."""
    others = [point for point in taken if dist(point, centre) > 0.1] or [centre]

    def room(bearing: int) -> float:
        spot = polar(radius + beyond, bearing, *centre)
        return min(dist(spot, point) for point in others)

    taken.append(polar(radius, max(range(15, 360, 30), key=room), *centre))
    return taken[-1]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
