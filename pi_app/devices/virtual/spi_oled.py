"""This emulates the four-wire SPI side of an OLED module, behind spidev's methods."""

import errno
import os
import threading
from collections.abc import Callable

from pi_app.devices.virtual.oled import Oled
from pi_app.devices.virtual.pins import WiredPin

FASTEST_HZ = 10_000_000


class SpiOled:
    """The DC pin says whether bytes are commands or pixels. Nothing is ever acknowledged."""

    def __init__(
        self,
        chip: Oled,
        dc: WiredPin,
        reset: WiredPin | None,
        lock: threading.RLock,
        written: Callable[[], None],
    ) -> None:
        self.max_speed_hz = 125_000_000  # what a Pi's spidev starts at
        self.mode = 0
        self.plugged = True
        """While this is false, writes succeed and reach no chip."""
        self.broken = False
        """While this is true, the SPI device gives errors."""
        self._chip, self._dc, self._reset = chip, dc, reset
        self._lock, self._written = lock, written
        self._open = True

    def writebytes2(self, data: bytes) -> None:
        if self.broken or not self._open:
            code = errno.EIO if self._open else errno.EBADF
            raise OSError(code, os.strerror(code))
        # Modules need not pull RES up, so a chip runs only while that pin is driven high.
        running = self.plugged and (self._reset is None or self._reset.driven_high)
        with self._lock:
            if running and self.max_speed_hz <= FASTEST_HZ and self.mode in (0, 3):
                self._chip.take(bytes(data), pixels=self._dc.driven_high)
        self._written()

    def close(self) -> None:
        self._open = False
