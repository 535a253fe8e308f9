"""The 40-pin header, and what the reference build's settings put on each pin."""

from typing import NamedTuple

from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.config.wiring import I2C_PINS, SPI_PINS, UART_PINS

POD_METRES, PUBLIC_METRES, LIGHTS_METRES, READER_METRES = 1.0, 0.5, 0.5, 0.5
FUSE, LED_SUPPLY, LED_RESISTOR = "1 A", "4 A", "330 Ω"
"""hardware/electrics.md works these out."""
POD_PLUG = ("3V3", "SCL", "GND", "SDA", "left", "OK", "right", "GND buttons")
BUTTONS = dict(zip(Button, POD_PLUG[4:7], strict=True))

_ODD = "3V3 2 3 4 GND 17 27 22 3V3 10 9 11 GND 0 5 6 13 19 26 GND"
_EVEN = "5V 5V GND 14 15 18 GND 23 24 GND 25 8 7 1 GND 12 GND 16 20 21"
HEADER = dict(
    enumerate((name for row in zip(_ODD.split(), _EVEN.split(), strict=True) for name in row), 1)
)
"""By position: a BCM number, or a rail."""


class Use(NamedTuple):
    part: str
    signal: str


def uses(settings: Settings) -> dict[int, Use]:
    """By BCM number."""
    buzzer = settings.sound.buzzer_pin
    claims = [] if buzzer is None else [(buzzer, Use("Buzzer", "drive"))]
    for part, pins, signals in (
        ("Screens", I2C_PINS[settings.screens.bus], ("SDA", "SCL")),
        ("Lights", SPI_PINS[settings.lights.bus], ("data", "clock")),
        ("Reader", UART_PINS, ("RX", "TX")),  # the reader's own names: the Pi's, crossed
        *((f"Pod {n}", settings.buttons.pins[n], BUTTONS.values()) for n in settings.table.pods),
    ):
        claims += [(pin, Use(part, signal)) for pin, signal in zip(pins, signals, strict=True)]
    if settings.screens.reset_pin is not None:
        claims.append((settings.screens.reset_pin, Use("Screens", "RESET")))
    found: dict[int, Use] = {}
    for pin, use in claims:
        if pin in found:
            raise ValueError(f"GPIO {pin} is both {' '.join(found[pin])} and {' '.join(use)}")
        found[pin] = use
    return found


def position(gpio: int) -> int:
    return next(place for place, name in HEADER.items() if name == str(gpio))


def describe(settings: Settings, place: int) -> tuple[str, Use | None]:
    name = HEADER[place]
    return (f"GPIO {name}", uses(settings).get(int(name))) if name.isdigit() else (name, None)


def pinout(settings: Settings) -> str:
    lines = [
        "# Pinout",
        "",
        "<!-- tools.wiring writes this page. -->",
        "*Pin* is the place on the header. *GPIO* is the number that the settings use.",
        "",
        "![The 40-pin header](wiring/header.svg)",
        "",
        "| Goes to | Name | Pin | Pin | Name | Goes to |",
        "| ---: | ---: | ---: | --- | --- | --- |",
    ]
    for odd in range(1, 41, 2):
        (left, to_left), (right, to_right) = describe(settings, odd), describe(settings, odd + 1)
        lines.append(
            f"| {' '.join(to_left or ())} | {left} | {odd} | {odd + 1} | {right} "
            f"| {' '.join(to_right or ())} |"
        )
    lines += [
        "",
        "RX and TX are the reader's own pins. GPIO 0 and 1 are kept for a HAT's memory chip.",
        "",
        "## By seat",
        "",
        f"Every screen is at 0x{settings.screens.address:02X}, behind the multiplexer at "
        f"0x{settings.screens.multiplexer:02X}.",
        "",
        "| Socket | Channel | Left | OK | Right |",
        "| --- | --- | --- | --- | --- |",
    ]
    for n in settings.screen_numbers:
        cells = [f"GPIO {p}, pin {position(p)}" for p in settings.buttons.pins.get(n, ())]
        channel = settings.screens.channels[n]
        lines.append(f"| {socket(n)} | {channel} | {' | '.join(cells or ['none'] * 3)} |")
    return "\n".join(lines) + "\n"


def socket(screen: int) -> str:
    return f"Pod {screen}" if screen else "Public"
