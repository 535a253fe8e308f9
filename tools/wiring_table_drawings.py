"""Draws the full table: its plan from above, and how an LED sits in a board."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import cos, radians, sin

from pi_app.config.settings import Settings
from pi_app.devices.led_layout import DIE_FACE, Point, route
from pi_app.games.cluedo.printing.board import FRAME
from pi_app.games.cluedo.rules import board as floor
from pi_app.games.cluedo.ui.geometry import SQUARE
from pi_app.games.quintet.ui import geometry as quintet
from tools import wiring_pins as pins
from tools.wiring_drawings import FILLS, INK, PAPER, Sheet

SCALE = 0.6
"""Pixels to a millimetre, in the plan."""
TABLE_RADIUS, POD_RADIUS = 750, 630
CHAIN = "#c98a00"


def _rectangle(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


_FLOOR = floor.WIDTH * SQUARE, floor.HEIGHT * SQUARE
EDGES: Mapping[str, Sequence[Point]] = {
    "quintet": quintet.OUTLINE,
    "cluedo": _rectangle(-FRAME, -FRAME, _FLOOR[0] + FRAME, _FLOOR[1] + FRAME),
    "dice": _rectangle(0, 0, 2 * DIE_FACE, DIE_FACE),
}
ORIGINS = {"quintet": (-290, 10), "cluedo": (85, -_FLOOR[1] / 2), "dice": (-DIE_FACE, 260)}
"""Where each part's (0, 0) lies, in millimetres from the middle of the table."""


def _pixel(x: float, y: float, origin: Point = (0, 0)) -> tuple[int, int]:
    return round(470 + (origin[0] + x) * SCALE), round(490 + (origin[1] + y) * SCALE)


def _line(points: Sequence[tuple[int, int]]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in points)


def plan(settings: Settings) -> str:
    s, hub = Sheet(1270, 960), _pixel(0, 0)
    s.text(hub[0], 20, "A round table of 1.5 m, from above and to scale", bold=True)
    across = 2 * TABLE_RADIUS * SCALE
    s.box(*hub, across, across, PAPER, across / 2)
    plugs = [("Public", "Screens", pins.PUBLIC_METRES, _pixel(0, -330))]
    plugs += [("Reader", "Reader", pins.READER_METRES, _pixel(0, 400))]
    for n in settings.table.pods:
        turn = radians(60 * n - 30)
        spot = _pixel(-POD_RADIUS * sin(turn), POD_RADIUS * cos(turn))
        plugs.append((pins.socket(n), "Pod", pins.POD_METRES, spot))
    for *_, spot in plugs:
        s.path(_line([hub, spot]), "#3c7a2a")
    for name, edge in EDGES.items():
        s.path(_line([_pixel(*point, ORIGINS[name]) for point in edge]) + "z", fill="white")
    leds = [
        (led, _pixel(*led.xy, ORIGINS[led.segment])) for led in route(settings.lights) if led.xy
    ]
    s.path(_line([hub, leds[0][1]]), CHAIN, dashed=True)
    for (first, start), (last, end) in pairwise(leds):
        s.path(_line([start, end]), CHAIN, dashed=first.segment != last.segment)
    s.dots(*(spot for _, spot in leds))
    for name, spot in (("quintet", (-290, 205)), ("cluedo", (330, -258)), ("dice", (0, 335))):
        own = [led.number for led, _ in leds if led.segment == name]
        x, y = _pixel(*spot)
        s.box(x, y, 170, 22, FILLS["Lights"])
        s.text(x, y, f"{name.title()}: LEDs {own[0]}–{own[-1]}")
    for name, part, metres, (x, y) in plugs:
        s.box(x, y, 70, 42, FILLS[part])
        s.text(x, y - 9, name, bold=True)
        s.text(x, y + 9, f"{metres:g} m")
    s.box(*hub, 66, 90, FILLS["GND"])
    s.text(hub[0], hub[1] - 10, "Pi and", bold=True)
    s.text(hub[0], hub[1] + 10, "hub", bold=True)
    y = 150
    for title, *lines in (
        ("Green: a cable to the hub", "Each length is the cable to cut.",
         "They pass under the boards.", "Seats count clockwise."),
        ("Yellow: the one LED chain", "Dots are LEDs. Dashes are leads with",
         f"a plug: {pins.LIGHTS_METRES:g} m from the hub, and",
"between boards as long as needed."),
        ("Keyed plugs", "Pods and public screen: JST XH, 8 ways", "Lights: JST SM, 4 ways",
         "RDM6300: JST XH, 3 ways", "PN532: JST XH, 4 ways"),
        ("Two supplies go to the hub", "The Pi's own, by USB, and the LEDs',",
         f"with its {pins.FUSE} fuse. Their grounds meet", "on the hub. Their 5 V lines never do."),
        ("On a table of 1 m", "Put one board at a time in the middle,", "over the hub."),
    ):  # fmt: skip
        for line in (title, *lines):
            s.text(950, y, line, "start", bold=line == title)
            y += 24
        y += 24
    return s.svg()


def section(settings: Settings) -> str:
    """Draws a board cut through three holes, at 7 pixels to the millimetre."""
    s, top, bottom = Sheet(1000, 500), 110, 180
    holes = {"A 12 mm pixel": 310, "A strip": 590, "A plain LED": 850}
    edges = [190, *(x + side * 42 for x in holes.values() for side in (-1, 1)), 980]
    for left, right in zip(edges[::2], edges[1::2], strict=True):
        for y in (top + 17.5, top + 52.5):
            s.box((left + right) / 2, y, right - left, 35, PAPER, 0)
        s.path(f"M{left} {bottom + 2}H{right}", "#2c4470", width=3)
    s.box(585, top - 4, 790, 8, "#bfe6f5", 0)
    s.path(f"M190 {top - 10}H980", "#7d2130", width=3)
    for y, at, words in (
        (66, top - 10, "The face, plain paper"), (96, top - 4, "Clear sheet, 1 mm"),
        (145, 145, "Foam board, 2 × 5 mm"), (196, bottom + 2, "Backing sheet"),
    ):  # fmt: skip
        s.text(168, y, words, "end")
        s.path(f"M172 {y}L190 {at}", "#888", width=1)
    glow, glue, wire = FILLS["Lights"], "#f3b562", "#c0392b"

    x = holes["A 12 mm pixel"]
    s.path(f"M{x - 26} 165v-15a26 26 0 0 1 52 0v15z", fill=glow)
    s.box(x, 262, 82, 210, "#e4e4e4", 6)
    for side in (-1, 1):
        s.path(
            f"M{x + 41 * side} {bottom + 4}h{30 * side}q{-6 * side} 24 {-30 * side} 30z", fill=glue
        )
        s.path(f"M{x + 14 * side} 367q0 24 {70 * side} 24", wire, width=4)
    s.text(x + 74, 208, "hot glue", "start")
    s.path(f"M{x} {top}v14M{x} {top + 7}l34 -42", "#555", width=1)
    s.text(x + 38, 68, "2 mm gap", "start")

    x = holes["A strip"]
    s.box(x, 201, 270, 5, "white", 0)
    for led in (-1, 0, 1):
        s.box(x + 117 * led, 191, 35, 13, FILLS["GND"] if led else glow, 0)
    s.path(f"M{x - 70} 206h140", glue, width=5)
    s.text(x, 228, "tape, across its back")
    s.text(x + 112, 228, "spare", "start")

    x = holes["A plain LED"]
    s.path(f"M{x - 17} 183v-42a17 17 0 0 1 34 0v42z", fill=glow)
    s.box(x, 188, 140, 7, "#c9a877", 0)
    s.path(f"M{x - 9} 183v70M{x + 9} 183v56", "#777", width=3)
    s.text(x + 22, 210, "card, taped", "start")

    for title, x in holes.items():
        s.text(x, 26, title, bold=True)
    s.path("M190 184h22V440h-22z", INK, fill=PAPER)
    s.text(182, 320, "Rim, 60 mm high", "end")
    s.text(182, 340, "(shortened here)", "end")
    s.path("M150 441H980", width=3)
    s.text(
        585,
        470,
        "Every hole is 12 mm. No LED touches the paper, and pawns stand on the clear sheet.",
    )
    return s.svg()
