"""This extends luma.oled's two drivers so that they can write part of a page.

luma still sets each chip up and carries every byte. Left out are its exit hook, its slow first
clear, and lighting the glass before the RAM holds a picture. Its set-up is noted down, so that it
can be said again to a lit screen without the parts that would make it blink.

This sets fields that are private to luma, so pyproject.toml pins its version.
"""

from collections.abc import Callable, Sequence
from typing import Any

from luma.core.device import device
from luma.core.interface.serial import i2c, spi

from pi_app.config.settings import Controller
from pi_app.devices.drivers.buses import I2cBus, SpiDevice
from pi_app.system.lazy_import import lazy_import

with lazy_import("cbor2"):  # a megabyte, which luma needs only for the fonts of character displays
    from luma.oled.device import sh1106, ssd1306

_PAGE, _COLUMN_LOW, _COLUMN_HIGH = 0xB0, 0x00, 0x10
_PAGE_ADDRESSING = 0x02
_DISPLAY_OFF = 0xAE
_SPI_HZ = 4_000_000  # slow enough for jumper wires: a frame still takes only 2 ms


class _CommandRecorder(list[tuple[int, ...]]):
    """This stands in for the bus, and keeps the commands that luma's constructor sends."""

    def command(self, *commands: int) -> None:
        self.append(commands[1:] if commands[0] == _DISPLAY_OFF else commands)


class Panel(device):  # type: ignore[misc]
    """This sits between luma's chip classes and their base, whose constructor it replaces."""

    first_column = 0

    def __init__(self, const: Any, serial_interface: Any) -> None:
        self._const = const
        self._serial_interface = self._set_up_commands = serial_interface

    def connect(self, serial_interface: Any) -> None:
        """Replaces the recorder with the real bus."""
        self._serial_interface = serial_interface

    def configure(self) -> None:
        """Sends the recorded set-up commands."""
        for commands in self._set_up_commands:
            self.command(*commands)

    def contrast(self, level: int) -> None:
        """Does nothing, so that luma's set-up cannot choose the brightness."""

    def clear(self) -> None:
        """Does nothing in luma's set-up, since the first picture overwrites everything."""

    def show(self) -> None:
        """Does nothing in luma's set-up, when the RAM holds noise or an earlier game's secret."""

    def light(self, percent: int) -> None:
        """Sets the brightness and switches the screen on."""
        super().contrast(percent * 255 // 100)
        super().show()

    def write(self, page: int, column: int, pixels: bytes) -> None:
        """Writes pixels into one page, from this column on."""
        column += self.first_column
        self.command(_PAGE | page, _COLUMN_LOW | column & 0xF, _COLUMN_HIGH | column >> 4)
        self.data(pixels)


class _Sh1106(sh1106, Panel):  # type: ignore[misc]
    first_column = 2  # the glass is centred on 132 columns


class _Ssd1306(ssd1306, Panel):  # type: ignore[misc]
    def __init__(self, serial_interface: Any) -> None:
        ssd1306.__init__(self, serial_interface)
        # In page mode a span costs three command bytes; a window would cost six.
        self.command(self._const.MEMORYMODE, _PAGE_ADDRESSING)


class _DcPin:
    """This gives a gpiozero pin the face of RPi.GPIO, which luma's `spi` wants for DC."""

    LOW, HIGH, OUT = False, True, None

    def __init__(self, pin: Any) -> None:
        self._pin = pin

    def setup(self, number: int, mode: None) -> None:
        """Does nothing, since the pin is an output already."""

    def output(self, number: int, level: bool) -> None:
        self._pin.state = level


class _OpenSpi:
    """This gives luma's `spi` a device that is open already, where it expects to open one."""

    def __init__(self, opened: SpiDevice) -> None:
        self._opened = opened

    def open(self, port: int, chip_select: int) -> None:
        self._opened.mode, self._opened.max_speed_hz = 0, _SPI_HZ

    def writebytes(self, data: Sequence[int]) -> None:
        self._opened.writebytes2(bytes(data))


def spi_link(opened: SpiDevice, dc: Any) -> Any:
    """Returns luma's serial interface to an SPI screen, whose DC is this gpiozero pin."""
    # luma takes pin 0 for no pin, and `_DcPin` needs no number, so it is given 1.
    return spi(_OpenSpi(opened), _DcPin(dc), gpio_DC=1, gpio_RST=None)


def darken(bus: I2cBus, address: int) -> None:
    """Switches an I2C screen off."""
    darken_on(i2c(bus=bus, address=address))


def darken_on(link: Any) -> None:
    """Switches off the screen on a luma serial interface. Either chip obeys, set up or not."""
    link.command(_DISPLAY_OFF)


def set_up(controller: Controller, bus: I2cBus, address: int) -> Panel:
    """Configures an I2C screen and returns its panel."""
    return set_up_on(controller, i2c(bus=bus, address=address))


def set_up_on(controller: Controller, link: Any) -> Panel:
    """Configures the screen on a luma serial interface. Its panel stays dark until `light`."""
    # A write that broke off can leave the chip waiting for an argument. This byte absorbs that,
    # and finds an absent screen before luma has built its tables.
    darken_on(link)
    kind: Callable[..., Panel] = _Sh1106 if controller == "sh1106" else _Ssd1306
    panel = kind(_CommandRecorder())
    panel.connect(link)
    panel.configure()
    return panel
