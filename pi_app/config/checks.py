"""Checks what types cannot: ranges, and parts that would be wired to the same place."""

from collections.abc import Iterator, Mapping
from operator import attrgetter

from pi_app.config.clashes import check_clashes
from pi_app.config.parse import WrongSetting, once_each
from pi_app.config.settings import Settings
from pi_app.seats import PUBLIC, SEATS

GPIO = (0, 27)
RANGES: Mapping[str, tuple[float, float]] = {
    "table.pods": (SEATS[0], SEATS[-1]),
    "usb.pods": (SEATS[0], SEATS[-1]),
    "table.dim_minutes": (0, 1440),
    "table.sleep_minutes": (0, 1440),
    "buttons.pins": GPIO,
    "buttons.hold_seconds": (0.2, 5),
    "screens.brightness": (1, 100),
    "screens.bus": (0, 255),
    "screens.address": (0x3C, 0x3D),
    "screens.addresses": (0x3C, 0x3D),
    "screens.multiplexer": (0x70, 0x77),
    "screens.reset_pin": GPIO,
    "screens.channels": (0, 7),
    "screens.spi_bus": (0, 10),
    "screens.spi_chip_selects": (0, 2),
    "screens.spi_dc_pin": GPIO,
    "screens.spi_reset_pin": GPIO,
    "lights.bus": (0, 10),
    "lights.pins": GPIO,
    "lights.pitch_mm": (5, 1000),
    "lights.brightness": (0, 100),
    "lights.max_milliamps": (100, 20_000),
    "reader.bus": (0, 10),
    "reader.chip_select": (0, 2),
    "reader.reset_pin": GPIO,
    "web.port": (0, 65_535),
    "sound.buzzer_pin": GPIO,
}
"""The lowest and highest value of a setting, or of each number inside it."""

ADDRESSES = ("screens.address", "screens.addresses", "screens.multiplexer")
NUMBERED = {
    "buttons.pins": SEATS,
    "screens.controllers": (PUBLIC, *SEATS),
    "screens.addresses": (PUBLIC, *SEATS),
    "screens.channels": (PUBLIC, *SEATS),
    "screens.spi_chip_selects": (PUBLIC, *SEATS),
}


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
    if not (settings.table.pods or settings.web.lan or settings.web.touch):
        raise WrongSetting("table.pods", "the table needs at least one pod, or web.lan = true")
    once_each("table.pods", settings.table.pods, SEATS)
    once_each("table.screenless_pods", settings.table.screenless_pods, settings.table.pods)
    _check_usb(settings)
    if settings.table.screenless_pods and not settings.web.touch:
        cause = "need the table's own screen to show their prompts: set web.touch = true"
        raise WrongSetting("table.screenless_pods", cause)
    for key in ("table.names", "reader.device", "usb.devices"):
        if not attrgetter(key)(settings).isprintable():
            raise WrongSetting(key, "a path cannot hold a control character; write / for \\")
    if not settings.reader.device.strip():
        raise WrongSetting("reader.device", 'must be "auto" or a device, such as "/dev/ttyUSB0"')
    if isinstance(turned := settings.screens.upside_down, tuple):
        once_each("screens.upside_down", turned, (PUBLIC, *SEATS))
    if settings.lights.chip == "gpio" and not settings.lights.pins:
        cause = (
            '"gpio" needs a pin for each LED: under [lights.pins], write for example turn.1 = 12'
        )
        raise WrongSetting("lights.chip", cause)
    check_clashes(settings)


def _check_usb(settings: Settings) -> None:
    once_each("usb.pods", settings.usb.pods, SEATS)
    for pod in settings.usb.pods:
        if pod not in settings.table.pods:
            raise WrongSetting(
                "usb.pods", f"{pod} must be in table.pods too, which lists every pod"
            )
        if pod in settings.table.screenless_pods:
            cause = f"pod {pod} is on USB (usb.pods), and needs a screen to ask for its seat"
            raise WrongSetting("table.screenless_pods", cause)
    if not settings.usb.devices.strip():
        raise WrongSetting("usb.devices", 'must be "auto" or a pattern, such as "/dev/ttyACM*"')


def _numbers(key: str, value: object) -> Iterator[tuple[str, float]]:
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _numbers(f"{key}.{name}", item)
    elif isinstance(value, tuple):
        for item in value:
            yield from _numbers(key, item)
    elif isinstance(value, int | float):
        yield key, value
