"""Draws a USB pod: the Pico from above, with a jumper wire to each terminal."""

from tools.wiring_drawings import FILLS, INK, Sheet

_LEFT = "0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15"
_RIGHT = "16 17 GND 18 19 20 21 GND 22 RUN 26 27 GND 28 VREF 3V3 3V3_EN GND VSYS VBUS"
HEADER = {
    place: f"GP{name}" if name.isdigit() else name
    for place, name in enumerate(f"{_LEFT} {_RIGHT}".split(), 1)
}
WIRES = {
    "Screen": {"VCC": 36, "SDA": 6, "SCL": 7, "GND": 8},
    "Left button": {"one leg": 13, "other leg": 14},
    "OK button": {"one leg": 15, "other leg": 3},
    "Right button": {"one leg": 16, "other leg": 18},
}
"""Each button has a ground pin to itself, so that a pod needs no breadboard."""
_COLOURS = {"3V3": "#d0342c", "GND": INK, "GP4": "#1f6fc5", "GP5": "#c99700"}
_PITCH, _LEFT_X, _RIGHT_X = 26, 500, 700


def _spot(place: int) -> tuple[int, int]:
    row = place if place <= 20 else 41 - place
    return _LEFT_X if place <= 20 else _RIGHT_X, 70 + _PITCH * row


def picture() -> str:
    """Returns the pod's wiring as SVG."""
    s, middle = Sheet(800, 700), (_LEFT_X + _RIGHT_X) / 2
    s.box(middle, 343, 240, 540, "#d5ead0", 10)
    s.box(middle, 82, 64, 44, "#c4c4c4")
    s.text(middle, 82, "USB")
    s.text(middle, 343, "The Pico, chip side up", bold=True, turn=-90)
    y, used = 180, {place for wires in WIRES.values() for place in wires.values()}
    for part, wires in WIRES.items():
        height = 30 * len(wires) + 10
        fill = FILLS["Screens" if part == "Screen" else "Pod"]
        s.box(140, y + height / 2 - 20, 250, height, fill)
        s.text(28, y + height / 2 - 20, part, "start", bold=True)
        for terminal, place in wires.items():
            colour, (x, pin_y) = _COLOURS.get(HEADER[place], "#2e8b3d"), _spot(place)
            steps = f"M265 {y}C390 {y} 370 {pin_y} {x} {pin_y}"
            if place > 20:
                steps = f"M265 {y}H290V30H770V{pin_y}H{x}"
            s.path(steps, "white", width=8)
            s.path(steps, colour, width=4)
            s.box(265, y, 10, 10, colour, 5)
            s.text(254, y, f"{terminal}, pin {place}", "end")
            y += 30
        y += 30
    for place, name in HEADER.items():
        x, y = _spot(place)
        s.box(x, y, 24, 24, "#ffe45c" if place in used else "#d8d8d8", 12)
        s.text(x, y, str(place), bold=place in used, size=12)
        side, at = (18, "start") if place <= 20 else (-18, "end")
        s.text(x + side, y, name, at, bold=place in used, size=12)
    s.text(400, 644, "From below, where the names are printed, the two rows change sides.")
    s.text(400, 670, "Some screens swap GND and VCC: go by the names on yours.", bold=True)
    return s.svg()


def section() -> str:
    """Returns what the guide says of the pod's wiring: its picture and its wires."""
    rows = [
        f"| {place} | {HEADER[place]} | {part}: {terminal} |"
        for part, wires in WIRES.items()
        for terminal, place in wires.items()
    ]
    head = ["| Pico's pin | Which is | Goes to |", "| ---: | --- | --- |"]
    return "\n".join(
        ["![A USB pod: the wiring](../../hardware/builds/usb-pod.svg)", "", *head, *rows]
    )
