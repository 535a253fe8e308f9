"""Checks what types cannot: ranges, and parts that would be wired to the same place."""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

from pi_app.buttons import Button
from pi_app.config.parse import WrongSetting, once_each
from pi_app.config.settings import Settings
from pi_app.seats import PUBLIC, SEATS

GPIO = (0, 27)
RANGES: Mapping[str, tuple[float, float]] = {
    "table.pods": (SEATS[0], SEATS[-1]),
    "table.dim_minutes": (0, 1440),
    "table.sleep_minutes": (0, 1440),
    "buttons.pins": GPIO,
    "buttons.hold_seconds": (0.2, 5),
    "screens.brightness": (1, 100),
    "screens.bus": (0, 255),
    "screens.address": (0x3C, 0x3D),
    "screens.multiplexer": (0x70, 0x77),
    "screens.reset_pin": GPIO,
    "screens.channels": (0, 7),
    "lights.bus": (0, 10),
    "lights.pitch_mm": (50, 1000),
    "lights.brightness": (0, 100),
    "lights.max_milliamps": (100, 20_000),
    "web.port": (0, 65_535),
    "sound.buzzer_pin": GPIO,
}
"""The lowest and highest value of a setting, or of each number inside it."""

ADDRESSES = ("screens.address", "screens.multiplexer")
NUMBERED = {
    "buttons.pins": SEATS,
    "screens.controllers": (PUBLIC, *SEATS),
    "screens.channels": (PUBLIC, *SEATS),
}
# The pins of other buses depend on the overlay and the board, so they are not checked.
I2C_PINS = {0: (0, 1), 1: (2, 3)}
SPI_PINS = {0: (10, 11), 1: (20, 21)}
UART_PINS = (14, 15)
HEADER_UARTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")


class Claim(NamedTuple):
    place: int
    key: str
    part: str


def check(settings: Settings) -> None:
    for key, numbers in NUMBERED.items():
        for number in attrgetter(key)(settings):
            if number not in numbers:
                raise WrongSetting(f"{key}.{number}", f"the keys are {numbers[0]} to {numbers[-1]}")
    for key, (low, high) in RANGES.items():
        show = "0x{:02X}".format if key in ADDRESSES else str
        for place, value in _numbers(key, attrgetter(key)(settings)):
            if not low <= value <= high:
                cause = f"must be {show(low)} to {show(high)}, not {show(value)[:20]}"
                raise WrongSetting(place, cause)
    if not (settings.table.pods or settings.web.lan):
        raise WrongSetting("table.pods", "the table needs at least one pod, or web.lan = true")
    once_each("table.pods", settings.table.pods, SEATS)
    for key in ("table.names", "reader.device"):
        if not attrgetter(key)(settings).isprintable():
            raise WrongSetting(key, "a path cannot hold a control character; write / for \\")
    if not settings.reader.device.strip():
        raise WrongSetting("reader.device", 'must be "auto" or a device, such as "/dev/ttyUSB0"')
    _unshared("GPIO", _pins(settings))
    _unshared("channel", _channels(settings))


def _numbers(key: str, value: object) -> Iterator[tuple[str, float]]:
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _numbers(f"{key}.{name}", item)
    elif isinstance(value, tuple):
        for item in value:
            yield from _numbers(key, item)
    elif isinstance(value, int | float):
        yield key, value


def _pins(settings: Settings) -> Iterator[Claim]:
    for pin in I2C_PINS.get(settings.screens.bus, ()):
        yield Claim(pin, "screens.bus", "the screens' I2C bus")
    if settings.lights.chip != "none":
        for pin in SPI_PINS.get(settings.lights.bus, ()):
            yield Claim(pin, "lights.bus", "the lights' SPI bus")
    if settings.reader.kind != "none" and settings.reader.device in HEADER_UARTS:
        for pin in UART_PINS:
            yield Claim(pin, "reader.device", "the reader's UART")
    if settings.screens.reset_pin is not None:
        yield Claim(settings.screens.reset_pin, "screens.reset_pin", "the multiplexer's reset")
    if settings.sound.buzzer_pin is not None:
        yield Claim(settings.sound.buzzer_pin, "sound.buzzer_pin", "the buzzer")
    for pod in settings.table.pods:
        for button, pin in zip(Button, settings.buttons.pins[pod], strict=True):
            yield Claim(pin, f"buttons.pins.{pod}", f"pod {pod}'s {button} button")


def _channels(settings: Settings) -> Iterator[Claim]:
    for screen in settings.screen_numbers:
        part = "the public screen" if screen == PUBLIC else f"pod {screen}'s screen"
        yield Claim(settings.screens.channels[screen], f"screens.channels.{screen}", part)


def _unshared(what: str, claims: Iterable[Claim]) -> None:
    taken: dict[int, Claim] = {}
    for claim in claims:
        if first := taken.get(claim.place):
            cause = f"{what} {claim.place} is both {claim.part} and {first.part} ({first.key})"
            raise WrongSetting(claim.key, cause, first.key)
        taken[claim.place] = claim
