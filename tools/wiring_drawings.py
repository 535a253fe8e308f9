"""What WireViz cannot draw: the header and the small circuits."""

from html import escape

from pi_app.config.settings import Settings
from tools import wiring_pins as pins

INK, PAPER = "#222", "#f4efe2"
FILLS = {
    "3V3": "#ffc98a", "5V": "#ff9d94", "GND": "#c4c4c4", "Pod": "#cfe8c4", "Screens": "#bcdcf7",
    "Lights": "#fbee9d", "Reader": "#dfcdf3", "Buzzer": "#f8cfe2",
}  # fmt: skip


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self._items = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14">',
            f'<rect width="{width}" height="{height}" fill="white"/>',
        ]

    def text(
        self,
        x: float,
        y: float,
        words: str,
        at: str = "middle",
        bold: bool = False,
        *,
        colour: str = "",
        size: int = 0,
        turn: int = 0,
    ) -> None:
        more = ' font-weight="bold"' if bold else ""
        more += f' fill="{colour}"' if colour else ""
        more += f' font-size="{size}"' if size else ""
        more += f' transform="rotate({turn} {x:.0f} {y:.0f})"' if turn else ""
        self._items.append(
            f'<text x="{x:.0f}" y="{y + 5:.0f}" text-anchor="{at}"{more}>{escape(words)}</text>'
        )

    def box(self, x: float, y: float, w: float, h: float, fill: str, radius: float = 4) -> None:
        self._items.append(
            f'<rect x="{x - w / 2:.0f}" y="{y - h / 2:.0f}" width="{w}" height="{h}" '
            f'rx="{radius}" fill="{fill}" stroke="{INK}"/>'
        )

    def path(
        self,
        steps: str,
        colour: str = INK,
        dashed: bool = False,
        *,
        width: int = 2,
        fill: str = "none",
    ) -> None:
        dash = ' stroke-dasharray="7 5"' if dashed else ""
        self._items.append(
            f'<path d="{steps}" fill="{fill}" stroke="{colour}" stroke-width="{width}"{dash}/>'
        )

    def resistor(self, x: int, y: int, value: str, upright: bool = True) -> None:
        if upright:
            self.box(x, y, 14, 36, "white", 0)
            self.text(x + 13, y, value, "start")
        else:
            self.box(x, y, 36, 14, "white", 0)
            self.text(x, y - 20, value)

    def capacitor(self, x: int, top: int, bottom: int, value: str) -> None:
        y = (top + bottom) // 2
        self.path(f"M{x} {top}V{y - 4}m-12 0h24m-24 8h24m-12 0V{bottom}")
        self.text(x + 18, y, value, "start")

    def ground(self, x: int, y: int) -> None:
        self.path(f"M{x - 12} {y}h24m-20 5h16m-11 5h6")

    def dots(self, *points: tuple[int, int]) -> None:
        for x, y in points:
            self.box(x, y, 6, 6, INK, 3)

    def svg(self) -> str:
        return "\n".join([*self._items, "</svg>\n"])


def header(settings: Settings) -> str:
    s = Sheet(560, 700)
    s.text(280, 20, "The header from above, SD card end at the top", bold=True)
    s.text(280, 42, "Even pins run along the board's edge. Pin 1 has the square pad.")
    s.box(280, 375, 76, 612, "#444")
    for place in pins.HEADER:
        side, y = (-1 if place % 2 else 1), 90 + (place - 1) // 2 * 30
        name, use = pins.describe(settings, place)
        fill = FILLS.get(use.part.split()[0] if use else name, "white")
        s.box(280 + 17 * side, y, 26, 26, fill, 0 if place == 1 else 13)
        s.text(280 + 17 * side, y, str(place))
        s.box(280 + 88 * side, y, 84, 24, fill)
        s.text(280 + 88 * side, y, name)
        if use:
            s.text(280 + 140 * side, y, " ".join(use), "end" if side < 0 else "start")
    return s.svg()


def circuits(settings: Settings) -> str:
    s = Sheet(920, 600)
    gpio = {use: f"GPIO {pin}" for pin, use in pins.uses(settings).items()}
    s.path("M460 15V585M15 270H905", "#ccc")
    for x, y, title in (
        (230, 22, "Button filter, one for each button"), (690, 22, "RDM6300 divider"),
        (230, 295, "LED power"), (690, 295, "Buzzer driver"),
    ):  # fmt: skip
        s.text(x, y, title, bold=True)

    s.path("M75 150H300M130 70V150M370 150V170l14 28M370 200V230")
    s.path("M300 150H370", dashed=True)
    s.resistor(130, 108, "10 kΩ")
    s.resistor(245, 150, "1 kΩ", upright=False)
    s.capacitor(130, 150, 230, "100 nF")

    s.path("M565 130H800M650 130V230")
    s.resistor(730, 130, "1 kΩ", upright=False)
    s.resistor(650, 180, "2 kΩ")

    s.path("M95 380H350M95 500H350M230 500V540")
    s.resistor(160, 380, f"{pins.FUSE} fuse", upright=False)
    s.path("M142 380h36")
    s.capacitor(230, 380, 500, "1000 µF")

    s.path("M565 500H710m0 -16v32m0 -22l25 -16V445M710 506l25 16V570m0 -48l-10 -1m10 1l-5 -9")
    s.path("M645 500V570M735 335V395M670 395H835V445H670zM735 395V445")
    s.resistor(605, 500, "1 kΩ", upright=False)
    s.resistor(645, 538, "10 kΩ")
    s.resistor(735, 365, "100 Ω")
    s.resistor(735, 420, "1 kΩ")
    s.path("M660 412h20m-10 0l-10 16h20z")
    s.box(835, 420, 64, 26, FILLS["Buzzer"], 13)

    for x, y in ((130, 230), (370, 230), (650, 230), (230, 540), (645, 570), (735, 570)):
        s.ground(x, y)
    s.dots((130, 150), (650, 130), (230, 380), (230, 500), (645, 500), (735, 395), (735, 445))
    for x, y, words, at in (
        (130, 58, "3V3", "middle"), (68, 150, "GPIO", "end"), (335, 132, "pod cable", "middle"),
        (392, 185, "button", "start"), (558, 130, gpio[pins.Use("Reader", "TX")], "end"),
        (808, 130, "reader's TX", "start"), (88, 380, "supply +", "end"),
        (88, 500, "supply −", "end"), (358, 370, "LEDs and", "start"),
        (358, 390, "shifter, 5V", "start"), (358, 500, "LEDs, GND", "start"),
        (212, 424, "+", "middle"), (250, 545, "the hub's ground rail", "start"),
        (558, 500, gpio[pins.Use("Buzzer", "drive")], "end"), (735, 324, "Pi's 5V", "middle"),
        (652, 410, "1N4148,", "end"), (652, 430, "band up", "end"), (835, 420, "buzzer", "middle"),
        (848, 392, "+", "middle"), (765, 500, "BC337", "start"), (745, 472, "C", "start"),
        (745, 530, "E", "start"), (695, 486, "B", "middle"),
    ):  # fmt: skip
        s.text(x, y, words, at)
    return s.svg()
