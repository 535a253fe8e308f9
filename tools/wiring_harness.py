"""The WireViz sources. Wires are joined by name, and the Pi's pins come from the settings."""

import json
from collections.abc import Iterable, Sequence

from pi_app.config.settings import Settings
from tools import wiring_pins as pins

COLOURS = {
    "3V3": "OG", "5V": "RD", "GND": "BK", "SDA": "BU", "SCL": "YE", "RESET": "VT", "data": "GN",
    "clock": "YE", "left": "BU", "OK": "GN", "right": "BN", "TX": "GN", "RX": "BU", "drive": "VT",
}  # fmt: skip
CAT5 = ("WHGN", "GN", "WHOG", "OG", "BU", "WHBU", "BN", "WHBN")
"""Each I2C line is twisted with a rail, never with the other line."""
PI = "Pi header"


class Harness:
    def __init__(self, settings: Settings) -> None:
        self.gap = 0.6
        """Inches between columns."""
        self._uses = pins.uses(settings)
        self._parts: dict[str, dict[str, object]] = {}
        self._numbers: dict[str, dict[str, int]] = {}
        self._cables: dict[str, dict[str, object]] = {}
        self._links: list[list[dict[str, Sequence[object]]]] = []

    def part(
        self, name: str, kind: str, labels: Iterable[str], numbers: Sequence[int] = (), **more: str
    ) -> None:
        names = list(labels)
        places = list(numbers or range(1, len(names) + 1))
        self._numbers[name] = dict(zip(names, places, strict=True))
        self._parts[name] = {
            "type": kind, "show_pincount": False, "pins": places, "pinlabels": names, **more,
        }  # fmt: skip

    def module(self, name: str, kind: str, labels: Iterable[str], **more: str) -> None:
        """A part whose pins have no numbers: makers order them differently."""
        self.part(name, kind, labels, (), **more)
        self._parts[name]["pins"] = self._parts[name].pop("pinlabels")

    def pi(self, rails: dict[str, int], *wanted: tuple[str, str], name: str = PI) -> list[str]:
        gpio = {tuple(use): pin for pin, use in self._uses.items()}
        labels = [*rails, *(f"GPIO {gpio[use]}" for use in wanted)]
        places = [*rails.values(), *(pins.position(gpio[use]) for use in wanted)]
        self.part(name, "by the ribbon", labels, places)
        return labels

    def wire(
        self,
        name: str,
        signals: Sequence[str],
        *runs: tuple[str, Sequence[str], str, Sequence[str]],
        **more: object,
    ) -> None:
        """Each run (part, its pins, other part, its pins) takes the cable's next wires."""
        self._cables[name] = {
            "colors": more.pop("colors", None) or [COLOURS[signal] for signal in signals],
            "show_wirecount": False, "show_wirenumbers": False,
            **more,
        }  # fmt: skip
        first = 1
        for start, outs, end, ins in runs:
            wires = list(range(first, first + len(outs)))
            first += len(outs)
            self._links.append([self._end(start, outs), {name: wires}, self._end(end, ins)])

    def _end(self, part: str, labels: Sequence[str]) -> dict[str, Sequence[object]]:
        numbered = "pinlabels" in self._parts[part]
        return {part: [self._numbers[part][x] if numbered else x for x in labels]}

    def text(self) -> str:
        lines = [
            "# Written by `python -m tools.wiring`. Change tools/wiring_harness.py, not this.",
            "options:",
            "  fontname: sans-serif",
            '  bgcolor_connector: "#F4EFE2"',
            "  color_mode: full",
            "tweak:",
            f"  override: {_flow({'graph': {'ranksep': str(self.gap)}})}",
        ]
        for section, items in (("connectors", self._parts), ("cables", self._cables)):
            lines.append(f"{section}:")
            for name, values in items.items():
                lines.append(f"  {name}:")
                lines += [f"    {key}: {_flow(value)}" for key, value in values.items()]
        lines += ["connections:", *(f"  - {_flow(link)}" for link in self._links)]
        return "\n".join(lines) + "\n"


def _flow(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def pod(h: Harness, settings: Settings) -> None:
    plug = pins.POD_PLUG
    h.part("Plug", "JST XH, 8 ways", plug, notes="Public screen: pins 1 to 4 only")
    screen = ("VCC", "SCL", "GND", "SDA")
    note = "Go by the printed names:\nVCC and GND swap between makers.\n10 µF from VCC to GND"
    h.module("Screen", "1.3-inch SH1106, I2C", screen, notes=note)
    legs = (*plug[4:7], "common")
    h.module("Buttons", "three, normally open", legs, notes="Common joins one leg of each")
    runs = ("Plug", plug[:4], "Screen", screen), ("Plug", plug[4:], "Buttons", legs)
    h.wire("Pod cable", plug, *runs, colors=CAT5, type="stranded Cat 5e", length=pins.POD_METRES)


def hub(h: Harness, settings: Settings) -> None:
    lines = ("SDA", "SCL") + (("RESET",) if settings.screens.reset_pin is not None else ())
    outs = h.pi({"3V3": 1, "GND": 9}, *(("Screens", line) for line in lines))
    ins = ("VIN", "GND", "SDA", "SCL", "RST")[: len(outs)]
    channels = {n: settings.screens.channels[n] for n in settings.screen_numbers}
    address = settings.screens.multiplexer
    straps = ", ".join(f"A{bit} to {'3V3' if address >> bit & 1 else 'GND'}" for bit in range(3))
    h.gap = 2.6  # room for seven channels to fan out
    branches = [f"{line}{c}" for c in channels.values() for line in ("SC", "SD")]
    note = f"{straps}\nEach socket: pin 1 to 3V3, pin 3 to GND,\na pull-up on pins 2 and 4"
    h.module("Multiplexer", f"TCA9548A at 0x{address:02X}", [*ins, *branches], notes=note)
    h.wire("I2C", ("3V3", "GND", *lines), (PI, outs, "Multiplexer", ins))
    for n, c in channels.items():
        h.part(pins.socket(n), "JST XH, 8 ways", ("SCL", "SDA"), (2, 4))
        run = ("Multiplexer", (f"SC{c}", f"SD{c}"), pins.socket(n), ("SCL", "SDA"))
        h.wire(f"Channel {c}", ("SCL", "SDA"), run, show_name=False)


def hub_buttons(h: Harness, settings: Settings) -> None:
    names = list(pins.BUTTONS.values())
    for socket in map(pins.socket, reversed(settings.table.pods)):  # graphviz stacks upwards
        start = f"{PI}, {socket}"
        outs = h.pi({}, *((socket, name) for name in names), name=start)
        h.part(socket, "JST XH; pin 8 to GND", names, (5, 6, 7))
        h.wire(f"Three filters, {socket}", names, (start, outs, socket, names))


def lights(h: Harness, settings: Settings) -> None:
    outs = h.pi({"GND": 25}, ("Lights", "data"), ("Lights", "clock"))
    chip = ("VCC", "GND", "1A", "2A", "1Y", "2Y")
    note = "Pins 1, 4, 9, 10, 12, 13 to GND\n100 nF from pin 14 to pin 7"
    h.part("Level shifter", "74AHCT125", chip, (14, 7, 2, 5, 3, 6), notes=note)
    power = ("5V", "GND")
    note = f"{pins.FUSE} fuse in its 5V lead, then\n1000 µF across the pair.\n"
    note += "Never to the Pi's 5V pins"
    h.module("LED supply", f"5 V, {pins.LED_SUPPLY}", power, notes=note)
    h.part("Lights plug", "JST SM, 4 ways", (*power, "data", "clock"))
    note = "Feed 5V and GND at both ends of each string.\nA three-wire string has no clock"
    h.module("First LED", "input end of the string", (*power, "DI", "CI"), notes=note)
    h.wire("Signals", ("GND", "data", "clock"), (PI, outs, "Level shifter", chip[1:4]))
    h.wire("Chip power", power, ("LED supply", power, "Level shifter", chip[:2]))
    h.wire("Power", power, ("LED supply", power, "Lights plug", power), gauge="20 AWG")
    both = ("data", "clock")
    h.wire("100 Ω in each", both, ("Level shifter", chip[4:], "Lights plug", both))
    run = ("Lights plug", (*power, *both), "First LED", (*power, "DI", "CI"))
    h.wire("Lead", (*power, *both), run, gauge="20 AWG", length=pins.LIGHTS_METRES)


def reader_rdm6300(h: Harness, settings: Settings) -> None:
    outs = h.pi({"5V": 4, "GND": 6}, ("Reader", "TX"))
    lines = ("5V", "GND", "TX")
    h.part("Reader plug", "JST XH, 3 ways", lines)
    h.module("RDM6300", "125 kHz", lines, notes="Leave its RX open")
    h.module("Divider", "1 kΩ and 2 kΩ", ("out", "in"), notes="5 V would damage the Pi")
    h.wire("Power", lines[:2], (PI, outs[:2], "Reader plug", lines[:2]))
    h.wire("Divided", ["TX"], (PI, outs[2:], "Divider", ["out"]))
    h.wire("At 5 V", ["TX"], ("Divider", ["in"], "Reader plug", ["TX"]))
    h.wire("Lead", lines, ("Reader plug", lines, "RDM6300", lines), length=pins.READER_METRES)


def reader_pn532(h: Harness, settings: Settings) -> None:
    outs = h.pi({"3V3": 17, "GND": 6}, ("Reader", "RX"), ("Reader", "TX"))
    lines, ins = ("3V3", "GND", "RX", "TX"), ("VCC", "GND", "RXD", "TXD")
    h.part("Reader plug", "JST XH, 4 ways", lines)
    h.module("PN532", "13.56 MHz", ins, notes="Switches set to HSU\nNo divider")
    h.wire("On the hub", lines, (PI, outs, "Reader plug", lines))
    h.wire("Lead", lines, ("Reader plug", lines, "PN532", ins), length=pins.READER_METRES)


def buzzer(h: Harness, settings: Settings) -> None:
    outs = h.pi({"5V": 2, "GND": 14}, ("Buzzer", "drive"))
    ins = ("5V", "GND", "in")
    h.module("Driver", "BC337 circuit", (*ins, "plus", "minus"))
    h.module("Buzzer", "passive", ("plus", "minus"))
    h.wire("On the hub", ("5V", "GND", "drive"), (PI, outs, "Driver", ins))
    ends = ("plus", "minus")
    h.wire("Legs", ends, ("Driver", ends, "Buzzer", ends), colors=["RD", "GY"])


def sources(settings: Settings) -> dict[str, str]:
    found = {}
    for draw in (pod, hub, hub_buttons, lights, reader_rdm6300, reader_pn532, buzzer):
        harness = Harness(settings)
        draw(harness, settings)
        found[draw.__name__.replace("_", "-")] = harness.text()
    return found
