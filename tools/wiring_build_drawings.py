"""Draws each small build: the Pi's header along the top, and a wire from it to each terminal."""

from collections.abc import Sequence
from itertools import groupby

from tools import wiring_builds as builds
from tools import wiring_pins as pins
from tools.wiring_builds import Build, Wire
from tools.wiring_drawings import FILLS, INK, PAPER, Sheet

WIDTH, PITCH, HOLES = 980, 44, 22
RED, BOARD = "#d0342c", "#d5ead0"
_COLOURS = ("#1f6fc5", "#c99700", "#2e8b3d", "#8648b5", "#d9650f", "#0f9494")
_PART_FILLS = {builds.SCREEN: "Screens", builds.BUTTONS: "Pod", builds.RC522: "Reader"}


def picture(build: Build) -> str:
    """Returns a build's wiring as SVG."""
    wires = builds.wires(build)
    if not wires:
        return _cables(build)
    parts = {wire.part for wire in wires}
    if builds.is_hat(build):
        return _terminals(wires, "The board plugs onto all 40 pins, and makes these connections.")
    if builds.SCREEN in parts:
        return _breadboard(wires)
    if builds.SHIFTER in parts:
        return _strip(wires)
    if builds.LEDS in parts:
        return _plain_leds(wires)
    return _terminals(wires, "Go by the names printed on the part: their order varies. Never 5 V.")


def laptop() -> str:
    """Returns the picture of the build that has no Pi."""
    return _blocks("Laptop", [("Phones, if you like", "Wi-Fi", True)])


def _spot(place: int) -> tuple[int, int]:
    return 72 + (place - 1) // 2 * PITCH, 114 if place % 2 else 70


def _header(height: int) -> Sheet:
    s = Sheet(WIDTH, height)
    s.box(WIDTH / 2, 78, WIDTH - 30, 136, BOARD, 14)
    s.text(30, 28, "← SD card end", "start")
    s.text(WIDTH / 2, 28, "The Pi from above, with its header along the far edge", bold=True)
    s.box(WIDTH / 2, 92, 20 * PITCH + 4, 88, "#8c8c8c")
    return s


def _join(s: Sheet, wires: Sequence[Wire], ends: Sequence[tuple[float, float]], level: int) -> None:
    """Draws each wire to its end, coming straight down from `level`, and then the header's pins."""
    signals = 0
    for wire, (end_x, end_y) in zip(wires, ends, strict=True):
        name = pins.HEADER[wire.place]
        colour = {"GND": INK, "3V3": RED}.get(name) or _COLOURS[signals % len(_COLOURS)]
        signals += name.isdigit()
        x, y = _spot(wire.place)
        aside = 0 if wire.place % 2 else PITCH // 2
        middle = (150 + level) // 2
        steps = f"M{x} {y}l{aside} {aside}V150"
        steps += f"C{x + aside} {middle} {end_x:.0f} {middle} {end_x:.0f} {level}V{end_y:.0f}"
        s.path(steps, "white", width=7)
        s.path(steps, colour, width=4)
        s.box(end_x, end_y, 10, 10, colour, 5)
    used = {wire.place for wire in wires}
    for place in pins.HEADER:
        x, y = _spot(place)
        s.box(x, y, 28, 28, "#ffe45c" if place in used else "#d8d8d8", 0 if place == 1 else 14)
        s.text(x, y, str(place), bold=place in used)


def _terminals(wires: Sequence[Wire], note: str) -> str:
    s, step = _header(450), 84
    groups = [list(group) for _, group in groupby(wires, lambda wire: wire.part)]
    groups.sort(key=lambda group: sum(wire.place for wire in group) / len(group))
    x = (WIDTH - step * (len(wires) + len(groups) / 2 - 1.5)) / 2
    ends = {}
    for group in groups:
        middle, fill = x + step * (len(group) - 1) / 2, FILLS[_PART_FILLS[group[0].part]]
        s.box(middle, 350, step * len(group), 100, fill)
        s.text(middle, 382, group[0].part, bold=True)
        for wire in group:
            ends[wire] = x, 300
            s.text(x, 324, wire.terminal, bold=True)
            s.text(x, 344, f"pin {wire.place}")
            x += step
        x += step / 2
    _join(s, list(ends), list(ends.values()), 290)
    s.text(WIDTH / 2, 428, note)
    return s.svg()


def _breadboard(wires: Sequence[Wire]) -> str:
    s, rail, top = _header(690), 290, 334
    rows = [top + HOLES * row for row in (0, 1, 2, 3, 4, 7, 8, 9, 10, 11)]
    s.box(WIDTH / 2, 438, WIDTH - 60, 344, PAPER, 8)
    s.box(WIDTH / 2, top + 5.5 * HOLES, WIDTH - 60, 16, "#ddd5c0", 0)
    s.path(f"M50 {rail + 14}H{WIDTH - 50}", "#1f6fc5")
    s.text(42, rail, "−", bold=True)
    for y in (rail, *rows):
        s.path(f"M59 {y}" + f"h4m{HOLES - 4} 0" * 40, "#a59d8a", width=4)

    def column(number: int) -> int:
        return 61 + HOLES * number

    screen = {name: column(n) for name, n in (("GND", 3), ("VCC", 4), ("SCL", 5), ("SDA", 6))}
    buttons = {"left": column(14), "OK": column(21), "right": column(28)}
    place = {(wire.part, wire.terminal): wire.place for wire in wires}
    middle = column(4) + HOLES // 2
    s.box(middle, 500, 216, 190, FILLS["Screens"])
    s.box(middle, 548, 190, 76, "#10151c")
    s.text(middle, 548, "Screen", colour="white")
    for name, x in screen.items():
        s.box(x, rows[4], 10, 10, "#999", 5)
        s.text(
            x, rows[4] + 10, f"{name}, pin {place[builds.SCREEN, name]}", "end", turn=-90, size=12
        )
    for name, x in buttons.items():
        for leg in (x, x + 2 * HOLES):
            s.path(f"M{leg} {rows[4]}V{rows[5]}", "#777", width=6)
        s.box(x + HOLES, top + 5.5 * HOLES, 56, 50, "#c4c4c4")
        s.box(x + HOLES, top + 5.5 * HOLES, 30, 30, INK, 15)
        s.path(f"M{x + 2 * HOLES} {rail}V{top}", width=4)
        s.dots((x + 2 * HOLES, rail), (x + 2 * HOLES, top))
        s.box(x + HOLES, 532, 112, 28, "white")
        s.text(x + HOLES, 532, f"{name}, pin {place[builds.BUTTONS, name]}", bold=True)
    ground = column(38), rail
    s.box(ground[0] - 34, rail + 40, 132, 28, "white")
    s.text(ground[0] - 34, rail + 40, f"ground, pin {place[builds.BUTTONS, 'GND']}", bold=True)
    columns = {builds.SCREEN: screen, builds.BUTTONS: buttons}
    ends = [
        (columns[w.part][w.terminal], top) if w.terminal in columns[w.part] else ground
        for w in wires
    ]
    _join(s, wires, ends, 262)
    s.text(WIDTH / 2, 636, "The five holes of a column are joined, and so is the − rail.")
    s.text(WIDTH / 2, 662, "Some screens swap GND and VCC: go by the names on yours.", bold=True)
    return s.svg()


def _plain_leds(wires: Sequence[Wire]) -> str:
    s, rail = _header(540), 450
    ends = [(66 + 94 * n, 290) for n in range(len(wires))]
    s.path(f"M{ends[0][0]} {rail}H{ends[-1][0]}")
    for wire, (x, y) in zip(wires, ends, strict=True):
        s.path(f"M{x} {y}V{rail}")
        s.dots((x, rail))
        s.text(x + 8, y + 10, f"pin {wire.place}", "start", size=13)
        s.text(x, rail + 22, wire.terminal, size=13)
        if wire.terminal != "GND":
            s.resistor(x, 342, pins.LED_RESISTOR)
            s.box(x, 406, 24, 24, FILLS["5V"], 12)
            s.text(x + 12, 386, "+")
    _join(s, wires, ends, 280)
    s.text(WIDTH / 2, 514, "Each LED's long leg (+) goes to its resistor, the short one to ground.")
    return s.svg()


def _strip(wires: Sequence[Wire]) -> str:
    s, plus, minus = _header(590), 450, 520
    s.path(f"M170 {plus}H760M540 380V{plus}", RED, width=4)
    s.path(f"M170 {minus}H760", width=4)
    s.path("M700 430V470", "white", width=10)
    s.path("M620 335H700V485H760", _COLOURS[2], width=4)
    s.path(f"M450 380V{minus}", "white", width=10)
    s.path(f"M450 380V{minus}", width=4)
    s.box(100, 485, 150, 110, FILLS["5V"])
    s.resistor(240, plus, f"{pins.FUSE} fuse", upright=False)
    s.capacitor(320, plus, minus, "1000 µF")
    s.box(490, 325, 260, 110, FILLS["Lights"])
    s.resistor(660, 335, "100 Ω", upright=False)
    s.box(860, 485, 200, 110, FILLS["Lights"])
    s.dots((320, plus), (320, minus), (450, minus), (540, plus))
    for x, y, words, at in (
        (90, 475, "Its own supply", "middle"), (90, 497, f"5 V, {pins.LED_SUPPLY}", "middle"),
        (164, plus, "+", "middle"), (164, minus, "−", "middle"), (302, 470, "+", "middle"),
        (430, 290, "1A (2)", "middle"), (540, 290, "GND (7)", "middle"),
        (450, 364, "GND (7)", "middle"), (540, 364, "VCC (14)", "middle"),
        (614, 335, "1Y (3)", "end"), (768, plus, "5V", "start"), (768, 485, "DIN", "start"),
        (768, minus, "GND", "start"), (885, 475, "The strip's", "middle"),
        (885, 497, "input end", "middle"),
        (40, 290, "Numbers in brackets are the chip's legs.", "start"),
        (40, 314, "Also ground legs 1, 4, 5, 9, 10, 12, 13,", "start"),
        (40, 338, "and put 100 nF from leg 14 to leg 7.", "start"),
    ):  # fmt: skip
        s.text(x, y, words, at)
    s.text(470, 327, builds.SHIFTER, bold=True)
    _join(s, wires, [({"1A": 430, "GND": 540}[wire.terminal], 270) for wire in wires], 260)
    s.text(WIDTH / 2, 568, "The supply's plus never goes to the Pi.", bold=True)
    return s.svg()


def _cables(build: Build) -> str:
    settings = build.settings
    links = (
        (True, "The Pi's own supply", "USB power", False),
        (settings.web.kiosk, "TV or monitor", "HDMI", False),
        (settings.web.lan, "A phone for each player", "the same Wi-Fi", True),
        (settings.reader.kind == "keyboard", "Card reader", "USB", False),
    )
    return _blocks("Raspberry Pi", [link[1:] for link in links if link[0]])


def _blocks(name: str, links: Sequence[tuple[str, str, bool]]) -> str:
    height = 20 + 60 * len(links)
    s = Sheet(580, height)
    for n, (other, cable, wireless) in enumerate(links):
        y = 40 + 60 * n
        s.path(f"M170 {y}H350", dashed=wireless)
        s.text(260, y - 14, cable)
        s.box(455, y, 210, 44, PAPER)
        s.text(455, y, other)
    s.box(95, height / 2, 150, height - 36, BOARD, 10)
    s.text(95, height / 2, name, bold=True)
    return s.svg()
