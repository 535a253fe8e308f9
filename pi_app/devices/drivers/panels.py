"""This extends luma.oled's two drivers so that they can write part of a page.

luma still sets each chip up and carries every byte. Left out are its exit hook, its slow first
clear, and lighting the glass before the RAM holds a picture. Its set-up is noted down, so that it
can be said again to a lit screen without the parts that would make it blink.
"""

from collections.abc import Callable
from typing import Any

from luma.core.device import device
from luma.core.interface.serial import i2c
from luma.oled.device import sh1106, ssd1306

from pi_app.config.settings import Controller
from pi_app.devices.drivers.wires import I2cBus

_PAGE, _COLUMN_LOW, _COLUMN_HIGH = 0xB0, 0x00, 0x10
_PAGE_ADDRESSING = 0x02
_DISPLAY_OFF = 0xAE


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
        self._mask = self._offsets = ()  # large tables that only `display` reads
        # In page mode a span costs three command bytes; a window would cost six.
        self.command(self._const.MEMORYMODE, _PAGE_ADDRESSING)


def darken(bus: I2cBus, address: int) -> None:
    """Switches a screen off. It works on either chip, set up or not."""
    i2c(bus=bus, address=address).command(_DISPLAY_OFF)


def set_up(controller: Controller, bus: I2cBus, address: int) -> Panel:
    """Configures a screen and returns its panel, which stays dark until `light`."""
    # A write that broke off can leave the chip waiting for an argument. This byte absorbs that,
    # and finds an absent screen before luma has built its tables.
    darken(bus, address)
    kind: Callable[..., Panel] = _Sh1106 if controller == "sh1106" else _Ssd1306
    panel = kind(_CommandRecorder())
    panel.connect(i2c(bus=bus, address=address))
    panel.configure()
    return panel
