"""This drives one chain of LEDs on the SPI bus, within what its power supply can give."""

import logging
import time
from collections.abc import Sequence
from operator import itemgetter

from pi_app.config.settings import Settings
from pi_app.devices.drivers.buses import PATIENCE, DeviceAbsent
from pi_app.devices.drivers.led_frames import CHIPS, RESET
from pi_app.devices.drivers.wires import Wires
from pi_app.errors import ParlourError
from pi_app.model.faults import Fault
from pi_app.model.glow import DARK
from pi_app.seats import Colour

log = logging.getLogger(__name__)

CHANNEL_MILLIAMPS = 20
"""Red, green or blue draws this much at 255."""
IDLE_MILLIAMPS = 1
"""An LED's chip draws this even when dark."""

RETRY = 1.0
"""A frame that failed is sent again after this many seconds."""
RESEND = 5.0
"""So is any lit frame, after this many: an unplugged string gives no error, and comes back dark."""

WS2812_MOST = (4096 - 2 * len(RESET)) // 24
"""spidev pauses after 4,096 bytes, and a WS2812B takes a pause for the end of the frame."""
WS2801_QUIET = 0.001
"""A WS2801 shows a frame only after this many seconds with no clock."""


def limited(colours: Sequence[Colour], brightness: int, max_milliamps: int) -> list[Colour]:
    """Dims to `brightness` percent, then further, all alike, if the chain would draw too much."""
    values = [
        (min(max(value, 0), 255) * brightness + 50) // 100 for colour in colours for value in colour
    ]
    allowed = max(max_milliamps - IDLE_MILLIAMPS * len(colours), 0) * 255 // CHANNEL_MILLIAMPS
    if (total := sum(values)) > allowed:
        values = [value * allowed // total for value in values]
    return list(zip(values[::3], values[1::3], values[2::3], strict=True))


def in_wire_order(colours: Sequence[Colour], order: str) -> bytes:
    """Returns three bytes for each LED, in an order such as "grb"."""
    ordered = itemgetter(*map("rgb".index, order))
    return bytes(value for colour in colours for value in ordered(colour))


def check_length(chip: str, count: int, most: int) -> None:
    """Raises `ParlourError` if a chain has more LEDs than can be driven."""
    if count > most:
        raise ParlourError(
            f"A {chip.upper()} chain can have at most {most} LEDs, and this has {count}."
        )


class LedChain:
    """This driver fills the `Lights` role with a chain of addressable LEDs on the SPI bus."""

    def __init__(self, wires: Wires, settings: Settings, count: int) -> None:
        self.refreshing = True
        """Benchmarks switch the slow resend off."""
        chosen = settings.lights
        self._spi = None if chosen.chip == "none" else wires.spi
        self._count = count
        self._brightness, self._max_milliamps = chosen.brightness, chosen.max_milliamps
        self._shown: tuple[tuple[Colour, ...], int, str] | None = None
        self._bytes = b""
        self._lit = self._failing = self._configured = False
        self._now = self._sent_at = 0.0
        self._started_at: float | None = None
        self._absent = False
        self._quiet_until = 0.0
        self._frame, self._hertz = CHIPS.get(chosen.chip, CHIPS["sk9822"])
        self._quiet = WS2801_QUIET if chosen.chip == "ws2801" else 0.0
        if chosen.chip in ("ws2812b", "ws2811"):
            check_length(chosen.chip, count, WS2812_MOST)
        self._order = chosen.wire_order

    @property
    def faults(self) -> frozenset[Fault]:
        early = self._started_at is None or self._now < self._started_at + PATIENCE
        return frozenset(
            (Fault("lights"),) if self._failing and not (self._absent and early) else ()
        )

    def set_brightness(self, percent: int) -> None:
        """Sets the brightness that the next `show` uses."""
        self._brightness = min(max(percent, 0), 100)

    def set_order(self, order: str) -> None:
        """Sets the order of the colours on the wire, such as "grb", for the next `show`."""
        self._order = order

    def show(self, colours: Sequence[Colour]) -> None:
        """Sends the colours, in the chain's order. LEDs left out at the end go dark."""
        wanted = (*colours, *[DARK] * (self._count - len(colours)))[: self._count]
        if self._spi is None or (wanted, self._brightness, self._order) == self._shown:
            return
        self._shown = wanted, self._brightness, self._order
        dimmed = limited(wanted, self._brightness, self._max_milliamps)
        self._lit = any(map(any, dimmed))
        self._bytes = self._frame(in_wire_order(dimmed, self._order))
        self._send()

    def tick(self, now: float) -> None:
        self._now = now
        if self._started_at is None:
            self._started_at = now
        if (due := self.deadline()) is not None and due <= now:
            self._send()

    def deadline(self) -> float | None:
        """Returns when `tick` next has work. A dark chain that answers has none."""
        if self._spi is None:
            return None
        if self._failing:
            return self._sent_at + RETRY
        return self._sent_at + RESEND if self._lit and self.refreshing else None

    def close(self) -> None:
        self._shown = None
        self.show(())
        self._spi = None

    def _send(self) -> None:
        self._sent_at = self._now
        error = self._write() and self._write()  # one glitch is no fault
        self._absent = isinstance(error, DeviceAbsent)
        if error and not (self._failing or self._absent):
            log.warning("The lights do not answer: %s", error)
        elif self._failing and not error:
            log.info("The lights are back")
        self._failing = error is not None

    def _write(self) -> OSError | None:
        assert self._spi is not None
        if (wait := self._quiet_until - time.perf_counter()) > 0:
            time.sleep(wait)  # or the last frame and this would be taken for one long one
        try:
            if not self._configured:
                self._spi.mode, self._spi.max_speed_hz = 0, self._hertz
            self._spi.writebytes2(self._bytes)
        except OSError as error:
            self._configured = False
            return error
        self._configured, self._quiet_until = True, time.perf_counter() + self._quiet
        return None
