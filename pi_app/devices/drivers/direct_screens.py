"""These reach one or two screens with no multiplexer: by I2C address, or by SPI chip select.

A screen's channel is its number. Each transfer names its own screen, so none can go astray.
"""

import errno
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pi_app.config.settings import Controller, ScreenSettings
from pi_app.devices.drivers.buses import I2cBus, SpiDevice
from pi_app.devices.drivers.gpio import claim_output
from pi_app.devices.drivers.screen_bus import BusState
from pi_app.errors import ParlourError

if TYPE_CHECKING:
    from pi_app.devices.drivers.panels import Panel

RESET_SECONDS = 0.001
"""RES is held low for this long, and the chips are then left alone for as long again."""


class _DirectBus:
    """This is what the two buses have in common: nothing to switch, and nothing to recover."""

    last: int | None = None

    def select(self, channel: int) -> None:
        self.last = channel

    def connected(self) -> frozenset[int]:
        return frozenset(() if self.last is None else (self.last,))

    def rest(self) -> None:
        """Does nothing, since no screen can be cut off."""

    def recover(self) -> BusState:
        return BusState.FINE

    def close(self) -> None:
        self.last = None

    @property
    def _selected(self) -> int:
        assert self.last is not None
        return self.last


class DirectI2c(_DirectBus):
    """This is the `ScreenBus` for screens that are straight on an I2C bus."""

    def __init__(self, bus: I2cBus, addresses: Mapping[int, int]) -> None:
        self._bus, self._addresses = bus, addresses

    def set_up(self, controller: Controller) -> "Panel":
        from pi_app.devices.drivers import panels  # luma is slow to import

        return panels.set_up(controller, self._bus, self._addresses[self._selected])

    def darken(self) -> None:
        from pi_app.devices.drivers import panels

        panels.darken(self._bus, self._addresses[self._selected])


class DirectSpi(_DirectBus):
    """This is the `ScreenBus` for SPI screens. They share DC and RES, and cannot answer."""

    def __init__(
        self, devices: Mapping[int, SpiDevice], settings: ScreenSettings, pins: Any
    ) -> None:
        self._devices, self._settings, self._pins = devices, settings, pins
        self._dc: Any = None

    def select(self, channel: int) -> None:
        """Picks a screen. The first call that gets the pins also resets every screen."""
        super().select(channel)
        if self._dc is None:
            try:
                dc = claim_output(self._pins, self._settings.spi_dc_pin, "the screens' DC")
                self._reset()
            except ParlourError as error:
                raise OSError(errno.EBUSY, str(error)) from None
            self._dc = dc

    def set_up(self, controller: Controller) -> "Panel":
        from pi_app.devices.drivers import panels

        return panels.set_up_on(controller, self._link())

    def darken(self) -> None:
        from pi_app.devices.drivers import panels

        panels.darken_on(self._link())

    def _link(self) -> Any:
        from pi_app.devices.drivers import panels

        return panels.spi_link(self._devices[self._selected], self._dc)

    def _reset(self) -> None:
        if (number := self._settings.spi_reset_pin) is not None:
            pin = claim_output(self._pins, number, "the screens' reset")
            time.sleep(RESET_SECONDS)
            pin.state = True
            time.sleep(RESET_SECONDS)
