"""This emulates an I2C bus with smbus2's methods, and the TCA9548A that splits it into eight."""

import errno
import os
import threading
from collections.abc import Callable, Sequence
from typing import Protocol

HERTZ = 400_000
_NO_ACKNOWLEDGE = 121  # Linux's EREMOTEIO, which other systems' `errno` lacks
_CHANNELS = [tuple(n for n in range(8) if register >> n & 1) for register in range(256)]
"""The channels that each value of the multiplexer's register connects."""


class Chip(Protocol):
    """This is anything that has an address on the emulated bus."""

    def receive(self, message: bytes) -> None:
        """Takes one write, which is every byte between the address and the stop."""

    def answer(self) -> int:
        """Returns the byte for a one-byte read."""


class Tca9548a:
    """This emulates the multiplexer. Its register has a bit for each channel, and any may be
    set."""

    def __init__(self) -> None:
        self.channels: list[dict[int, Chip]] = [{} for _ in range(8)]
        """This holds the chips on each channel, by address."""
        self.control = 0
        self.in_reset = False
        self.powered = True
        self.jams: set[int] = set()
        """On these channels, something holds SDA low."""

    @property
    def jammed(self) -> bool:
        return not self.jams.isdisjoint(_CHANNELS[self.control])

    def reset_line(self, high: bool) -> None:
        self.in_reset = not high
        if self.in_reset:
            self.control = 0

    def receive(self, message: bytes) -> None:
        if message:
            self.control = message[-1]

    def answer(self) -> int:
        return self.control

    def connected(self, address: int) -> list[Chip]:
        channels = self.channels
        return [channels[n][address] for n in _CHANNELS[self.control] if address in channels[n]]


class Bus:
    """This emulates the I2C bus, and counts its traffic in two ways.

    `payload_bytes` is commands, pixels and the multiplexer's register, without each message's
    address and control byte. So it does not depend on how a frame is cut into messages, and
    luma.oled's SSD1306 frame is 6 + 1,024 = 1,030. `seconds` leaves nothing out: nine clocks for
    every byte, those two included, and one each for the start and the stop.
    """

    def __init__(
        self,
        multiplexer: Tca9548a | None,
        address: int | None = 0x70,
        written: Callable[[], None] = lambda: None,
    ) -> None:
        self.multiplexer = multiplexer
        self.chips: dict[int, Chip] = {}
        """This holds the chips that are straight on the bus, by address."""
        self.jams: set[int] = set()
        """These screens, straight on the bus, hold SDA low."""
        self.payload_bytes = 0
        self.notices_jams = True
        """With SDA held low, some controllers report lost arbitration. Others take the low line for
        an acknowledgement, and read zeros."""
        self.lock = threading.RLock()
        """This is held for each message, so that a fault from another thread falls between two."""
        self._address = address
        self._written = written
        self._clocks = 0
        self._open = True

    @property
    def seconds(self) -> float:
        return self._clocks / HERTZ

    def write_byte(self, address: int, value: int) -> None:
        self._write(address, bytes((value,)), payload=1)

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        if len(data) > 32:
            raise ValueError("an SMBus block holds at most 32 bytes")
        self._write(address, bytes((register, *data)), payload=len(data))

    def read_byte(self, address: int) -> int:
        with self.lock:
            value = 0 if self._jammed else 0xFF
            for chip in self._call(address):
                value &= chip.answer()  # open drain: any chip can pull a bit low
        self._clocks += 9
        self.payload_bytes += 1
        return value

    def close(self) -> None:
        self._open = False

    def _write(self, address: int, message: bytes, payload: int) -> None:
        with self.lock:
            for chip in self._call(address):
                chip.receive(message)
        self._clocks += 9 * len(message)
        self.payload_bytes += payload
        if address != self._address:
            self._written()

    @property
    def _jammed(self) -> bool:
        return bool(self.jams or (self.multiplexer and self.multiplexer.jammed))

    def _call(self, address: int) -> list[Chip]:
        if not self._open:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        self._clocks += 1 + 9 + 1
        if self._jammed:
            if self.notices_jams:
                raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN))
            return []
        chips = [self.chips[address]] if address in self.chips else []
        if multiplexer := self.multiplexer:
            chips += multiplexer.connected(address)
            if address == self._address and multiplexer.powered and not multiplexer.in_reset:
                chips.append(multiplexer)
        if not chips:
            raise OSError(_NO_ACKNOWLEDGE, "Remote I/O error")
        return chips
