"""`VirtualTable`: the real service on emulated hardware and a virtual clock, for tests.

Presses go in as edges on gpiozero's mock pins. Screens and lights are read back from chips
that decoded the drivers' bytes. Time passes only when a test lets it.
"""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

from pi_app.app.emulation import Emulation
from pi_app.app.runner import Clock
from pi_app.app.settings import load_settings
from pi_app.buttons import Button
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.devices.drivers.readers.reader import LOOK_AGAIN
from pi_app.display import Frame
from pi_app.seats import PUBLIC, Colour
from pi_app.table.jobs import JobResult

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["PUBLIC", "Screen", "VirtualTable"]

PRESS_SECONDS = 0.04
LONGEST_SETTLE = 100_000.0
"""Virtual seconds. A table that is still busy by then is wedged, and the test should say so."""


@dataclass(frozen=True)
class Screen:
    """What a screen showed at the moment it was read."""

    pixels: bytes
    text: list[str]

    @property
    def image(self) -> "Image":
        return Frame(self.pixels, ()).image


class _VirtualClock(Clock):
    now = 0.0

    def __call__(self) -> float:
        return self.now


class VirtualTable:
    def __init__(
        self,
        state_dir: str | PathLike[str],
        seed: int | None = 1,
        config: str | PathLike[str] | None = None,
        record: str | PathLike[str] | None = None,
    ) -> None:
        self._clock = _VirtualClock()
        self._closed = False
        self._tapped: dict[str, float] = {}
        self.switched_off = False
        """Whether the menu has asked for the Pi to be switched off."""
        self.emulation = Emulation(
            load_settings(Path(config) if config else None),
            seed=seed,
            state_dir=Path(state_dir),
            record=Path(record) if record else None,
            clock=self._clock,
            power_off=self._power_off,
        )
        self.bench = self.emulation.bench
        self.disk = self.emulation.disk
        self._service = self.emulation.service
        self._service.yield_to_bus = self._send_urgent_screens
        self.settle()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._service.close()
            self.bench.wires.close()

    def press(self, seat: int, button: str, settle: bool = True) -> None:
        """A short press of "left", "ok" or "right"."""
        self._push(seat, button, PRESS_SECONDS, settle)

    def hold(self, seat: int, button: str, settle: bool = True) -> None:
        seconds = self.emulation.settings.buttons.hold_seconds + PRESS_SECONDS
        self._push(seat, button, seconds, settle)

    def edge(self, seat: int, button: str, down: bool) -> None:
        """One edge and no time, for bounce, spikes and presses on several pods at once."""
        pods = self.emulation.settings.table.pods
        if seat not in pods:
            raise ValueError(f"seat {seat!r} has no pod; the pods are {list(pods)}")
        if button not in tuple(Button):
            raise ValueError(f"no button {button!r}; the buttons are {', '.join(Button)}")
        self.bench.drive(seat, Button(button), down)

    def serial(self, data: bytes, settle: bool = True) -> None:
        """Bytes from the card reader. They are all read before any time passes."""
        self.bench.reader.send(bytes(data))
        self._read_the_reader()
        if settle:
            self.settle()

    def tap(self, tag_id: str, settle: bool = True) -> None:
        """Touches the reader with a tag. If it was there a moment ago, it is first lifted."""
        tag = tag_id.upper()
        if tag in self._tapped:
            gone = self._tapped[tag] + KINDS[self.bench.reader.kind].gone_after + 0.001
            self.wait(max(0.0, gone - self._clock.now))
        self.bench.tap(tag)
        self._read_the_reader()
        self._tapped[tag] = self._clock.now
        if settle:
            self.settle()

    def wait(self, seconds: float) -> None:
        """Lets virtual time pass."""
        if not seconds >= 0:
            raise ValueError(f"cannot wait {seconds} seconds")
        end = self._clock.now + seconds
        self._step()
        while (due := self._deadline()) is not None and due <= end:
            self._clock.now = max(self._clock.now, due)
            self._step()
        self._clock.now = end

    def settle(self) -> None:
        """Waits until animations are over, bots are done, and the next press will count."""
        table, give_up = self._service.table, self._clock.now + LONGEST_SETTLE
        self._step()
        while table.busy:
            due = self._deadline()
            if due is None or due > give_up:
                raise RuntimeError("the table does not settle")
            self.wait(max(0.0, due - self._clock.now))
        self.wait(max(0.0, self._service.ready_at - self._clock.now) + 0.001)

    def screen(self, seat: int) -> Screen:
        """A seat's screen, or with 0 the public one."""
        screens = self.emulation.settings.screen_numbers
        if seat not in screens:
            raise ValueError(f"there is no screen {seat!r}; the screens are {sorted(screens)}")
        return Screen(self.bench.screen(seat).pixels(), self.emulation.text(seat))

    def lights(self) -> dict[str, Colour]:
        return self.emulation.lights()

    def record(self) -> list[dict[str, Any]]:
        """The current or latest game; empty before the first."""
        return self._service.record()

    @property
    def i2c_bytes(self) -> int:
        return self.bench.i2c_bytes

    @property
    def tags_read(self) -> list[str]:
        """One id for each presentation of a tag so far, enrolled or not."""
        return list(self._service.tags_read)

    def _read_the_reader(self) -> None:
        reader = self.bench.reader
        self._step()
        if reader.unread and not reader.connected:  # just plugged in, and not yet found
            self.wait(LOOK_AGAIN)
        if reader.unread and not reader.connected:
            raise RuntimeError("the table does not open its card reader")

    def _power_off(self) -> None:
        self.switched_off = True

    def _push(self, seat: int, button: str, seconds: float, settle: bool) -> None:
        self.edge(seat, button, True)
        self.wait(seconds)
        self.edge(seat, button, False)
        self.wait(PRESS_SECONDS)
        if settle:
            self.settle()

    def _step(self) -> None:
        self._service.step()
        # Bytes on the line wake the real loop. Here nothing sleeps, so they are looked for.
        while self.bench.reader.connected and self.bench.reader.unread:
            self._service.step()
        for thought in self._service.table.take_thoughts():
            self._service.post(JobResult(thought, thought.think()))
        while self._service.screens.pump(self._clock.now):
            pass

    def _send_urgent_screens(self) -> None:
        screens = self._service.screens
        while screens.urgent and screens.pump(self._clock.now):
            pass

    def _deadline(self) -> float | None:
        times = (self._service.deadline(), self._service.screens.deadline())
        return min((time for time in times if time is not None), default=None)
