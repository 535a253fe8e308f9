"""This drives the TCA9548A. All screens share an address, so it alone decides who sees a secret.

Its register is read back before every page, and again after it. No test expects to read zero: while
SDA is held low, some controllers see every write acknowledged and every bit clear.
"""

import errno
import logging
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from pi_app.config.settings import Controller, ScreenSettings
from pi_app.devices.drivers.buses import I2cBus
from pi_app.devices.drivers.screen_bus import BusState

if TYPE_CHECKING:
    from pi_app.devices.drivers.panels import Panel

log = logging.getLogger(__name__)

_NO_ACKNOWLEDGE = (121, errno.ENXIO)  # 121 is Linux's EREMOTEIO, which other systems lack


class Multiplexer:
    """This is the `ScreenBus` for screens behind a TCA9548A, one on each channel."""

    def __init__(
        self,
        bus: I2cBus,
        settings: ScreenSettings,
        pins: Any,
        in_use: Collection[int],
        addresses: Mapping[int, int] | None = None,
    ) -> None:
        """`addresses` gives, by channel, any screen that is not at the usual address."""
        assert settings.multiplexer is not None
        self._bus, self._address = bus, settings.multiplexer
        self._usual_address, self._addresses = settings.address, addresses or {}
        self._spare = max(set(range(8)) - set(in_use))  # there are at most seven screens
        self._selected = False
        self.last: int | None = None
        """This is the channel that the chip was last told to connect."""
        self._reset: Any = None
        if (number := settings.reset_pin) is not None:
            try:
                pin = pins.pin(number)
                pin.output_with_state(True)
                self._reset = pin
            except Exception as error:  # each library has exceptions of its own
                log.warning(
                    "Going without the multiplexer's reset line, GPIO %d: %s", number, error
                )

    def select(self, channel: int) -> None:
        """Connects this channel and no other, or raises `OSError`."""
        was_selected, self._selected = self._selected and channel == self.last, False
        if not (was_selected and self.connected() == {channel}):
            self._bus.write_byte(self._address, 1 << channel)
            self.last = channel
            if self.connected() != {channel}:
                raise OSError(errno.EIO, f"the multiplexer did not select channel {channel}")
        self._selected = True

    def connected(self) -> frozenset[int]:
        return _channels(self._bus.read_byte(self._address))

    def set_up(self, controller: Controller) -> "Panel":
        from pi_app.devices.drivers import panels  # luma is slow to import

        return panels.set_up(controller, self._bus, self._screen_address)

    def darken(self) -> None:
        from pi_app.devices.drivers import panels

        panels.darken(self._bus, self._screen_address)

    def rest(self) -> None:
        """Drops an idle channel while it still can, if there is no reset line to do it later."""
        if self._reset is None and self._selected:
            with suppress(OSError):
                self._bus.write_byte(self._address, 0)
                self.last = None
        self._selected = False

    def recover(self) -> BusState:
        """Leaves every screen's channel after a failure, by the reset line if need be."""
        suspect = self.last
        error = self._park()
        if error is None:
            return BusState.FINE
        if self._reset is not None:
            with suppress(Exception):  # the chip needs only 6 ns
                self._reset.state = False
                self._reset.state = True
            return BusState.DEAD if self._park() else BusState.FREED
        self.last = suspect
        return BusState.DEAD if error.errno in _NO_ACKNOWLEDGE else BusState.JAMMED

    def close(self) -> None:
        self._selected = False
        with suppress(OSError):
            self._bus.write_byte(self._address, 0)

    @property
    def _screen_address(self) -> int:
        assert self.last is not None
        return self._addresses.get(self.last, self._usual_address)

    def _park(self) -> OSError | None:
        self._selected = False
        try:
            self.select(self._spare)
        except OSError as error:
            return error
        return None


@cache
def _channels(register: int) -> frozenset[int]:
    return frozenset(channel for channel in range(8) if register >> channel & 1)
