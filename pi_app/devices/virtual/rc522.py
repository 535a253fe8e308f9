"""This puts the emulated MFRC522 on the bench's SPI bus, on its clock, with tags to read."""

import errno
import os
import threading
from collections import deque
from collections.abc import Callable

from pi_app.config.settings import ReaderSettings
from pi_app.devices.drivers.readers.spi_link import DuplexSpi
from pi_app.devices.virtual.mfrc522_chip import Card, Chip, Mistake
from pi_app.devices.virtual.reader import id_bytes

READINGS = 2
"""A tapped tag stays in the field until it has been read this often, as the briefest touch does."""


class Rc522Module:
    """This emulates an RC522 module. It is also the `spidev.SpiDev` that leads to it."""

    kind = "rc522"
    unread = 0
    """It sends nothing unasked."""

    def __init__(self, wiring: ReaderSettings, clock: Callable[[], float]) -> None:
        self.chip = Chip()
        self.talking = True
        """Clear this to hang the chip."""
        self.device_present = True
        """Clear this to take the SPI device's file away."""
        self.connected = False
        self.max_speed_hz, self.mode = 125_000_000, 0  # as a Pi's spidev starts
        self._place, self._clock = (wiring.bus, wiring.chip_select), clock
        self._lock = threading.Lock()
        self._tapped: deque[bytes] = deque()
        self._touching: Card | None = None

    @property
    def tag_waiting(self) -> bool:
        """Returns whether a tapped tag has yet to be polled."""
        return bool(self._tapped or self._touching)

    def tap(self, tag: str) -> None:
        """Brings a tag into the field, after any that were tapped before it."""
        uid = id_bytes(self.kind, tag)
        with self._lock:
            if self.chip.floating is None and self.talking and self.device_present:
                self._tapped.append(uid)

    def hold(self, *tags: str) -> None:
        """Leaves these tags, and no others, lying on the reader."""
        with self._lock:
            self._lift()
            self.chip.cards = [Card(id_bytes(self.kind, tag), self._now()) for tag in tags]

    def send(self, data: bytes) -> None:
        raise ValueError("an RC522 sends no bytes of its own: tap a tag instead")

    def unplug(self) -> None:
        """Pulls the module's wires. The Pi's MISO then reads low."""
        with self._lock:
            self.chip.floating = 0
            self._lift()

    def plug(self) -> None:
        with self._lock:
            if self.chip.floating is not None:
                self.chip.floating, self.chip.now = None, self._now()
                self.chip.reset()

    def reset_line(self, high: bool) -> None:
        with self._lock:
            self.chip.now = self._now()
            self.chip.reset_pin(high)

    def open(self, bus: int, chip_select: int) -> DuplexSpi:
        if not self.device_present or (bus, chip_select) != self._place:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        self.connected = True
        return self

    def xfer2(self, data: list[int], /) -> list[int]:
        if not (self.connected and self.device_present):
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        if self.mode != 0 or self.max_speed_hz > 10_000_000:
            raise Mistake("the chip takes SPI mode 0, at 10 MHz or less")
        with self._lock:
            chip = self.chip
            chip.now = self._now()
            if not self.talking:
                chip.fault = "hung"
            if self._touching is None and self._tapped:
                self._touching = Card(self._tapped.popleft(), chip.now)
                chip.cards = [self._touching]
            answer, card = chip.transfer(bytes(data)), self._touching
            if card and card.selections >= READINGS and card.state == "halt" and not chip.pending:
                self._touching, chip.cards = None, []
            return answer

    def close(self) -> None:
        self.connected = False

    def _now(self) -> int:
        return round(self._clock() * 1e6)

    def _lift(self) -> None:
        self._tapped.clear()
        self._touching, self.chip.cards = None, []
