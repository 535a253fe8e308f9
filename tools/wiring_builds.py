"""Lists the small builds of docs/build/, and works out each one's wires from its settings."""

import tomllib
from typing import NamedTuple

from pi_app.config.kits import from_tables, kit_defaults
from pi_app.config.settings import Settings
from pi_app.config.wiring import PinUse, wiring
from tools import wiring_pins as pins


class Build(NamedTuple):
    """This describes one build: a kit, and what is added to it."""

    title: str
    page: str
    """This page of docs/build/ shows it."""
    kit: str
    added: str = ""
    """These settings go with the added part."""

    @property
    def settings(self) -> Settings:
        tables = tomllib.loads(self.added)
        return from_tables(tables | {"table": {"kit": self.kit}})


class Wire(NamedTuple):
    """This joins a pin of the header to a terminal of a part."""

    place: int
    part: str
    terminal: str


_ROOMS = "lounge dining_room kitchen ballroom conservatory billiard_room library study hall"
_ROOM_PINS = zip(_ROOMS.split(), (5, 6, 12, 13, 19, 16, 26, 20, 21), strict=True)
_PLAIN = '[lights]\nchip = "gpio"\n\n[lights.pins]\n' + "".join(
    f'"cluedo.{room}" = {pin}\n' for room, pin in _ROOM_PINS
)
_STRIP = '[lights]\nchip = "ws2812b"\npitch_mm = 33\nsegments = ["cluedo"]\n'

BUILDS = {
    "phones": Build("A Pi with phones", "builds", "screen-and-phones", "[web]\nkiosk = false\n"),
    "screen-and-phones": Build("A screen and phones", "builds", "screen-and-phones"),
    "breadboard": Build("The breadboard pod", "breadboard", "breadboard"),
    "adafruit-oled-bonnet": Build("Adafruit OLED Bonnet", "builds", "adafruit-oled-bonnet"),
    "waveshare-oled-hat": Build("Waveshare OLED HAT", "builds", "waveshare-oled-hat"),
    "plain-leds": Build("Plain LEDs", "add-ons", "breadboard", _PLAIN),
    "strip": Build("A strip", "add-ons", "breadboard", _STRIP),
    "rc522": Build("An RC522", "add-ons", "breadboard", '[reader]\nkind = "rc522"\n'),
    "usb-reader": Build("A USB reader", "add-ons", "breadboard", '[reader]\nkind = "keyboard"\n'),
}

SCREEN, BUTTONS, LEDS, SHIFTER, RC522 = "Screen", "Buttons", "LEDs", "74AHCT125", "RC522"
_RAILS = {
    SCREEN: {"VCC": 1, "GND": 6},
    BUTTONS: {"GND": 39},
    LEDS: {"GND": 25},
    SHIFTER: {"GND": 20},
    RC522: {"3.3V": 17, "GND": 20},
}
"""The header's power and ground pins for each part. Parts that can be used together share none."""
_PRINTED = {(RC522, "CS"): "SDA", (RC522, "SCLK"): "SCK", (SHIFTER, "data"): "1A"}
"""These parts print other names on their pins than the signals have."""


def is_hat(build: Build) -> bool:
    """Returns whether the parts are on a board that plugs onto the whole header."""
    return build.kit.endswith(("-bonnet", "-hat"))


def wires(build: Build) -> list[Wire]:
    """Lists the wires to the Pi by part, and then by pin. An added part lists only its own."""
    settings = build.settings
    before = wiring(kit_defaults(build.kit)).pins if build.added else ()
    unused = "clock" if settings.lights.chip in ("ws2812b", "ws2811") else None
    found = [
        _wire(settings, use)
        for use in wiring(settings).pins
        if use not in before and use.signal != unused
    ]
    parts = list(dict.fromkeys(wire.part for wire in found))
    if not is_hat(build):
        found += [Wire(at, part, name) for part in parts for name, at in _RAILS[part].items()]
    return sorted(found, key=lambda wire: (parts.index(wire.part), wire.place))


def _wire(settings: Settings, use: PinUse) -> Wire:
    lights = SHIFTER if settings.lights.on_spi else LEDS
    part = {"screens": SCREEN, "buttons": BUTTONS, "lights": lights, "reader": RC522}[use.part]
    name = use.signal.removeprefix("cluedo.").replace("_", " ").replace("ok", "OK")
    return Wire(pins.position(use.pin), part, _PRINTED.get((part, name), name))


def pin_name(place: int) -> str:
    name = pins.HEADER[place]
    return f"GPIO {name}" if name.isdigit() else name


def section(name: str, build: Build) -> str:
    """Returns what a page says of a build's wiring: its picture, its wires and its settings."""
    lines = [f"![{build.title}: the wiring](../../hardware/builds/{name}.svg)"]
    if wires(build) and not is_hat(build):
        lines += ["", "| Pi's pin | Which is | Goes to |", "| ---: | --- | --- |"]
        lines += [
            f"| {w.place} | {pin_name(w.place)} | {w.part}: {w.terminal} |" for w in wires(build)
        ]
    if build.page == "add-ons":
        lines += ["", f"```toml\n{build.added}```"]
    return "\n".join(lines)
