"""This emulates LED chains behind spidev's methods, as strictly as the chips frame and time
bits."""

import errno
import os
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from math import ceil
from typing import ClassVar

from pi_app.seats import Colour


class Strip(ABC):
    """This emulates what every kind of chain has in common."""

    ORDER: ClassVar[str]
    """The datasheet gives this order of colours on the wire. Some strings are made otherwise."""

    def __init__(
        self, count: int, written: Callable[[], None] = lambda: None, order: str | None = None
    ) -> None:
        self.broken = False
        """While this is true, the SPI device gives errors."""
        self.plugged = True
        """While this is false, writes succeed and reach no LED."""
        self.order = order or self.ORDER
        """This string was made with this order of colours, whatever the settings say."""
        self.max_speed_hz = 125_000_000  # what a Pi's spidev starts at: too fast for any LED
        self.mode = 0
        self.colours: list[Colour] = [(0, 0, 0)] * count
        """Each write replaces this whole, so another thread never reads half a frame."""
        self.writes = 0
        self._written = written
        self._open = True

    def writebytes2(self, data: bytes) -> None:
        if not self._open:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        if self.broken:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        red, green, blue = map(self.order.index, "rgb")
        heard = self._decode(bytes(data))[: len(self.colours)] if self.plugged else []
        taken = [(values[red], values[green], values[blue]) for values in heard]
        self.colours = taken + self.colours[len(taken) :]
        self.writes += 1
        self._written()

    def set_condition(self, *, plugged: bool, broken: bool) -> None:
        """Connects the chain or not, and makes its SPI device fail or not."""
        self.plugged, self.broken = plugged, broken
        if not plugged:
            self.colours = [(0, 0, 0)] * len(self.colours)

    def close(self) -> None:
        self._open = False

    @abstractmethod
    def _decode(self, data: bytes) -> list[Colour]:
        """Returns the values, in wire order, of the LEDs that this transfer changes."""


class Apa102(Strip):
    """An APA102 chain takes 32 zero bits, then 32 bits an LED. Each delays the rest by half a
    clock."""

    ORDER = "bgr"
    LATCH_BITS = 0
    _FRAME = re.compile(rb"\0{4}((?:[\xe0-\xff]...)+)", re.DOTALL)

    def _decode(self, data: bytes) -> list[Colour]:
        frame = self._FRAME.search(data)
        if frame is None or self.max_speed_hz > 30_000_000 or self.mode not in (0, 3):
            return []
        colours = []
        for index, at in enumerate(range(frame.start(1), frame.end(1), 4)):
            last_needed = frame.end(1) if self.LATCH_BITS else at + 4
            if 8 * (len(data) - last_needed) < self.LATCH_BITS + index / 2:
                break
            header, first, second, third = data[at : at + 4]
            level = (header & 0x1F) / 0x1F
            colours.append((round(first * level), round(second * level), round(third * level)))
        return colours


class Sk9822(Apa102):
    """An SK9822 is like an APA102, but shows a colour only after 32 more zero bits."""

    LATCH_BITS = 32


class Ws2812b(Strip):
    """A WS2812B has no clock: each high pulse's length is a bit, and 280 µs of low shows the frame.

    The line idles high, as it does on some Pis, and that spoils a frame with no pause before it.
    """

    ORDER = "grb"
    _ZERO_NS, _ONE_NS, _LATCH_NS = (250, 550), (650, 950), 280_000

    def _decode(self, data: bytes) -> list[Colour]:
        tick = 1e9 / self.max_speed_hz
        line = "1" * ceil(self._LATCH_NS / tick) + f"{int.from_bytes(data):0{8 * len(data)}b}"
        *latched, _ = line.split("0" * ceil(self._LATCH_NS / tick))
        colours: list[Colour] = []
        for frame in latched:
            taken = self._read_pulses(frame.replace("0", " ").split(), tick)
            colours = taken + colours[len(taken) :]
        return colours

    def _read_pulses(self, pulses: list[str], tick: float) -> list[Colour]:
        meaning = {
            pulse: str(bit)
            for pulse in set(pulses)
            for bit, (shortest, longest) in enumerate((self._ZERO_NS, self._ONE_NS))
            if shortest <= len(pulse) * tick <= longest
        }
        bits = "".join([meaning.get(pulse, "?") for pulse in pulses]).partition("?")[0]
        words = (int(bits[at : at + 24], 2).to_bytes(3) for at in range(0, len(bits) - 23, 24))
        return [(first, second, third) for first, second, third in words]


class Ws2811(Ws2812b):
    """A WS2811 is like a WS2812B, but its pulses are shorter."""

    ORDER = "rgb"
    _ZERO_NS, _ONE_NS = (100, 400), (450, 750)


class Ws2801(Strip):
    """A WS2801 keeps the first three bytes that it hears, until the clock rests for 500 µs.

    That rest is measured in real time, as the driver cannot wait for it on the table's clock.
    """

    ORDER = "rgb"
    _last_clock = float("-inf")
    _heard = b""

    def _decode(self, data: bytes) -> list[Colour]:
        if self.max_speed_hz > 25_000_000 or self.mode != 0:
            return []
        now = time.perf_counter()
        earlier = self._heard if now - self._last_clock < 0.0005 else b""
        heard = self._heard = (earlier + data)[: 3 * len(self.colours)]
        self._last_clock = now
        return list(zip(heard[::3], heard[1::3], heard[2::3], strict=False))
