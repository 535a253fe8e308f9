"""Presses from whole games, timed as a Pi Zero 2 W would take them, beside plain luma.oled.

A time is CPU here, scaled up, plus wire time, plus a sync if the press was stored. Nothing is
taken to overlap. While the clock runs, the bus only notes each message: the emulated chips get
them afterwards, since a Pi does not pay for their decoding.
"""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from time import thread_time

from luma.core.interface.serial import i2c
from luma.oled.device import sh1106

from pi_app.devices.drivers.debounce import STEADY
from pi_app.devices.drivers.screen import PAGES
from pi_app.devices.virtual.i2c import Bus, Tca9548a
from pi_app.devices.virtual.oled import Sh1106
from pi_app.display import Frame
from pi_app.seats import SEATS
from tests.support.evening import Evening

SLOWER = 10
"""A Pi Zero 2 W against the machine that the figures come from."""
SYNC = 0.010
"""Seconds that an SD card takes to make a press durable. An assumption."""
RAM_DISK = "/dev/shm" if Path("/dev/shm").is_dir() else None
"""Holds the store, so that this machine's own syncs are not counted as well."""
GAMES = ("Cluedo", "Quintet")
PIXELS = 0x40
"""The control byte before a screen's data."""


@contextmanager
def held_back(bus: Bus) -> Iterator[list[tuple]]:
    """Notes each message's method and arguments, and the CPU time at which it was sent."""
    notes, control = [], bus.multiplexer.control
    select, read, write = bus.write_byte, bus.read_byte, bus.write_i2c_block_data

    def write_byte(address, value):
        nonlocal control
        control = value
        notes.append((select, (address, value), None))

    def read_byte(address):
        notes.append((read, (address,), None))
        return control

    def write_block(*message):
        notes.append((write, message, thread_time()))

    bus.write_byte, bus.read_byte, bus.write_i2c_block_data = write_byte, read_byte, write_block
    try:
        yield notes
    finally:
        del bus.write_byte, bus.read_byte, bus.write_i2c_block_data


def to_last_pixel(
    bus: Bus, work: Callable[[], object], channel: int | None = None
) -> tuple[float, float] | None:
    """Scaled CPU seconds and wire seconds up to the last pixel, on one channel or on any."""
    with held_back(bus) as notes:
        start = thread_time()
        work()
    found, wire = None, bus.seconds
    for send, message, at in notes:
        send(*message)
        mine = channel is None or bus.multiplexer.control == 1 << channel
        if at and message[1] == PIXELS and mine:
            found = (at - start) * SLOWER, bus.seconds - wire
    return found


@cache
def _plain_luma() -> tuple[Bus, sh1106]:
    multiplexer = Tca9548a()
    multiplexer.channels[0][0x3C], multiplexer.control = Sh1106(0), 1
    bus = Bus(multiplexer)
    return bus, sh1106(i2c(bus=bus))


def luma_seconds(pixels: bytes) -> float:
    (bus, device), image = _plain_luma(), Frame(pixels).image
    return sum(to_last_pixel(bus, lambda: device.display(image)))


def inverse(pixels: bytes) -> bytes:
    return (int.from_bytes(pixels) ^ (1 << 8 * len(pixels)) - 1).to_bytes(len(pixels))


@dataclass(frozen=True)
class Timed:
    """A press that changed its own screen. Times are in seconds, without the sync."""

    button: str
    stored: bool
    cpu: float
    wire: float
    waited: float
    luma: float
    picture: bytes
    sent: int
    screens_changed: int

    def ours(self, sync: float = SYNC) -> float:
        return self.waited + self.cpu + self.wire + sync * self.stored

    def theirs(self, sync: float = SYNC) -> float:
        return self.luma + sync * self.stored


class TimedEvening(Evening):
    SETTINGS = "table.lessons = false"

    def __init__(self, folder: Path, seed: int, redrawing: bool) -> None:
        super().__init__(folder, settings=self.SETTINGS, seed=seed)
        self.timed: list[Timed] = []
        self._arrivals = Random(seed) if redrawing else None
        self._channels = self.emulation.settings.screens.channels
        self._service.devices.screens.refreshing = self._service.devices.lights.refreshing = False
        self._stored = False
        write = self._service.journal.write

        def noting_write(entries):
            self._stored |= bool(entries)
            write(entries)

        self._service.journal.write = noting_write

    def press(self, seat, button, settle=True):
        before = self._pictures()
        waited, luma_waited = self._redraw_all(seat, before) if self._arrivals else (0.0, 0.0)
        waited += self._debounce(seat, button)
        self._stored, sent = False, self.i2c_bytes
        took = to_last_pixel(self.bench.bus, self._answer, self._channels[seat])
        after, sent = self._pictures(), self.i2c_bytes - sent
        if after[seat] != before[seat]:
            assert self.emulation.frame(seat), "the screen holds no finished picture"
            luma = luma_waited + luma_seconds(after[seat])
            changed = sum(after[n] != before[n] for n in after)
            self.timed.append(
                Timed(button, self._stored, *took, waited, luma, after[seat], sent, changed)
            )
        self._release(seat, button)

    def _release(self, seat: int, button: str) -> None:
        self.wait(0.04)
        self.edge(seat, button, down=False)
        self.wait(0.04)
        self.settle()

    def _debounce(self, seat: int, button: str) -> float:
        """The edge wakes the loop. Gives the time by which that work outlasts the debounce."""
        self.edge(seat, button, down=True)
        start = thread_time()
        self._service.step(self._send_urgent_screens)
        self._service.deadline()
        spent = (thread_time() - start) * SLOWER
        self._clock.now = self._service.devices.buttons.deadline()
        return max(0.0, spent - STEADY)

    def _answer(self) -> None:
        self._service.step(self._send_urgent_screens)
        while self._pump():
            pass

    def _pump(self) -> bool:
        return self._service.devices.screens.pump(self._clock.now)

    def _pictures(self) -> dict[int, bytes]:
        return {n: self.bench.screen(n).pixels() for n in self.emulation.settings.screen_numbers}

    def _redraw_all(self, seat: int, pictures: dict[int, bytes]) -> tuple[float, float]:
        """Starts to change every pixel of every screen, and stops at a random moment, at which
        the press comes. Gives how long each side then takes to be free for it."""
        screens, share = self._service.devices.screens, self._arrivals.random()
        for n, pixels in pictures.items():
            screens.show(n, inverse(pixels))
        while self._pump():
            pass
        for n, pixels in pictures.items():
            screens.show(n, pixels)
        pages, into_page = divmod(share * PAGES * len(pictures), 1)
        for _ in range(int(pages)):
            self._pump()
        page = sum(to_last_pixel(self.bench.bus, self._pump))
        return page * (1 - into_page), self._luma_waits(seat, pictures, share)

    def _luma_waits(self, seat: int, pictures: dict[int, bytes], share: float) -> float:
        """luma draws the new picture at the seat's turn, or after the round if that has begun."""
        frames = [luma_seconds(pixels) for pixels in pictures.values()]
        now, turn = share * sum(frames), sum(frames[: list(pictures).index(seat)])
        return (turn if turn >= now else sum(frames)) - now


def play(seed: int, redrawing: bool = False, evening: type = TimedEvening) -> list[Timed]:
    """A whole game of each kind, between six people who choose as novices would."""
    timed = []
    for game in GAMES:
        with (
            tempfile.TemporaryDirectory(dir=RAM_DISK) as folder,
            evening(Path(folder), seed, redrawing) as table,
        ):
            table.start(game, *SEATS)
            table.play_like_novices(Random(seed))
            timed += table.timed
    return timed
