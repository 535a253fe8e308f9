"""Works out the pins, buses and device files that a table's settings need.

The checks, the doctor, the installer and the wiring pictures all start from `wiring`.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.model.frozen import frozen
from pi_app.seats import PUBLIC

# The pins of other buses depend on the overlay and the board, so they are not listed.
I2C_PINS = {0: (0, 1), 1: (2, 3)}
SPI_PINS = {0: (10, 11), 1: (20, 21)}
MISO_PINS = {0: 9, 1: 19}
CHIP_SELECT_PINS = {0: (8, 7), 1: (18, 17, 16)}
UART_PINS = (14, 15)
HEADER_UARTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")

Part = Literal["buttons", "screens", "lights", "reader", "buzzer"]


class PinUse(NamedTuple):
    """This says what one GPIO pin does for one part."""

    pin: int
    """This is the BCM number."""
    part: Part
    signal: str
    """This is the pin's label on the part, such as "SDA", or a button's or an LED's name."""
    key: str
    """This setting put it there."""
    description: str
    bus: str = ""
    """A pin that the kernel drives has its bus here, such as "spi0". Parts on it share the pin."""
    owner: int | None = None
    """This is the pod of a button, or the screen of a chip select."""


class SpiUse(NamedTuple):
    """This says how one part uses an SPI bus."""

    bus: int
    chip_select: int | None
    """An LED string has none, and so hears everything on its bus."""
    part: Part
    key: str
    description: str
    miso: bool = False
    screen: int | None = None

    @property
    def device(self) -> str:
        return f"/dev/spidev{self.bus}.{self.chip_select or 0}"


@frozen
class Wiring:
    """This is everything that a table needs of the Pi."""

    pins: tuple[PinUse, ...]
    i2c_bus: int | None
    spi: tuple[SpiUse, ...]
    uart: bool
    """The settings name the header's UART. With `reader.device = "auto"` this is false."""
    groups: tuple[str, ...]
    """The table's user must be in these groups."""

    @property
    def devices(self) -> tuple[str, ...]:
        """Lists the I2C and SPI device files."""
        i2c = () if self.i2c_bus is None else (f"/dev/i2c-{self.i2c_bus}",)
        return *i2c, *(use.device for use in self.spi)

    @property
    def header(self) -> bool:
        """Returns whether any part is on the Pi's header. If none is, any computer will do."""
        return bool(self.pins or self.devices)

    @property
    def gpio(self) -> bool:
        """Returns whether the table itself reads or drives any pin."""
        return any(not use.bus for use in self.pins)

    def chip_selects(self, bus: int) -> int:
        """Returns how many chip selects an SPI bus must have, as its overlay counts them."""
        used = (use.chip_select for use in self.spi if use.bus == bus)
        return max((number + 1 for number in used if number is not None), default=0)

    def miso(self, bus: int) -> bool:
        """Returns whether any part talks back on an SPI bus."""
        return any(use.miso for use in self.spi if use.bus == bus)


def wiring(settings: Settings) -> Wiring:
    """Returns what these settings need. It does not check that the parts fit together."""
    screens, reader = settings.screens, settings.reader
    i2c_bus = screens.bus if settings.wired_screens and screens.connection == "i2c" else None
    spi = tuple(_spi_uses(settings))
    uart = reader.serial and reader.device in HEADER_UARTS
    pins = (*_bus_pins(i2c_bus, spi, uart), *_plain_pins(settings))
    groups = {
        "gpio": any(not use.bus for use in pins),
        "i2c": i2c_bus is not None,
        "spi": bool(spi),
        "dialout": reader.serial or settings.uses_usb,
        "input": reader.kind == "keyboard",
    }
    return Wiring(pins, i2c_bus, spi, uart, tuple(name for name in groups if groups[name]))


def screen_name(number: int) -> str:
    """Returns what messages call a screen."""
    return "the public screen" if number == PUBLIC else f"pod {number}'s screen"


def _spi_uses(settings: Settings) -> Iterator[SpiUse]:
    screens, lights, reader = settings.screens, settings.lights, settings.reader
    if lights.on_header_spi:
        yield SpiUse(lights.bus, None, "lights", "lights.bus", "the lights")
    if screens.connection == "spi":
        for number in settings.wired_screens:
            select, name = settings.screen_chip_select(number), screen_name(number)
            yield SpiUse(screens.spi_bus, select, "screens", "screens.spi_bus", name, screen=number)
    if reader.kind == "rc522":
        yield SpiUse(reader.bus, reader.chip_select, "reader", "reader.bus", "the reader", True)


def _bus_pins(i2c_bus: int | None, spi: tuple[SpiUse, ...], uart: bool) -> Iterator[PinUse]:
    if i2c_bus in I2C_PINS:
        for pin, signal in zip(I2C_PINS[i2c_bus], ("SDA", "SCL"), strict=True):
            yield PinUse(pin, "screens", signal, "screens.bus", "the screens' I2C bus", "i2c")
    yield from dict.fromkeys(pin for use in spi if use.bus in SPI_PINS for pin in _spi_pins(use))
    if uart:
        for pin, signal in zip(UART_PINS, ("RX", "TX"), strict=True):
            yield PinUse(pin, "reader", signal, "reader.device", "the reader's UART", "uart")


def _spi_pins(use: SpiUse) -> Iterator[PinUse]:
    whose = "the reader's" if use.part == "reader" else f"the {use.part}'"

    def used(pin: int, signal: str, owner: int | None = None) -> PinUse:
        return PinUse(pin, use.part, signal, use.key, f"{whose} SPI bus", f"spi{use.bus}", owner)

    names = ("data", "clock") if use.part == "lights" else ("MOSI", "SCLK")
    yield from map(used, SPI_PINS[use.bus], names)
    if use.miso:
        yield used(MISO_PINS[use.bus], "MISO")
    if use.chip_select is not None:
        for pin in CHIP_SELECT_PINS[use.bus][use.chip_select : use.chip_select + 1]:
            yield used(pin, "CS", use.screen)


def _plain_pins(settings: Settings) -> Iterator[PinUse]:
    screens, reader = settings.screens, settings.reader
    on_spi = bool(settings.wired_screens) and screens.connection == "spi"
    if on_spi:
        yield PinUse(screens.spi_dc_pin, "screens", "DC", "screens.spi_dc_pin", "the screens' DC")
    if on_spi and (pin := screens.spi_reset_pin) is not None:
        yield PinUse(pin, "screens", "RES", "screens.spi_reset_pin", "the screens' reset")
    if settings.has_multiplexer and (pin := screens.reset_pin) is not None:
        yield PinUse(pin, "screens", "RESET", "screens.reset_pin", "the multiplexer's reset")
    if reader.kind == "rc522" and (pin := reader.reset_pin) is not None:
        yield PinUse(pin, "reader", "RST", "reader.reset_pin", "the reader's reset")
    if (pin := settings.sound.buzzer_pin) is not None:
        yield PinUse(pin, "buzzer", "drive", "sound.buzzer_pin", "the buzzer")
    for pod in settings.wired_pods:
        for button, pin in zip(Button, settings.buttons.pins[pod], strict=True):
            description = f"pod {pod}'s {button} button"
            yield PinUse(pin, "buttons", str(button), f"buttons.pins.{pod}", description, owner=pod)
    if settings.lights.chip == "gpio":
        for name, pin in settings.lights.pins.items():
            yield PinUse(pin, "lights", name, f"lights.pins.{name}", f"the LED {name}")
