"""One contact's levels and their times go in; presses and holds come out. No I/O, no clock.

There are two filters. A level counts once it has lasted `STEADY`, which removes spikes of either
polarity and most bounce. A contact that closes again within `REOPEN` of opening is still the
same press, which removes the slow bounce of a worn switch.
"""

from enum import Enum, auto
from math import inf
from typing import NamedTuple

STEADY = 0.003
REOPEN = 0.015
_ROUNDING = 1e-5
"""A caller who comes back at exactly `due()` must find it due, whatever the floats did."""


class Gesture(Enum):
    PRESS = auto()
    HOLD = auto()


class TimedGesture(NamedTuple):
    time: float
    gesture: Gesture


class Debouncer:
    def __init__(self, hold_seconds: float, down: bool = False) -> None:
        """A contact that starts `down` gives nothing until it has been released."""
        self._hold_seconds = hold_seconds
        self.down = down
        """The latest level, steady or not."""
        self._since = -inf
        self._steady_down = down
        self._opened = -inf
        self._hold_at: float | None = None

    @property
    def settling(self) -> bool:
        return self.down != self._steady_down

    @property
    def closed(self) -> bool:
        """The latest steady level."""
        return self._steady_down

    def due(self) -> float | None:
        """When something will have happened, if the level stays as it is."""
        if self.settling:
            return self._since + STEADY
        if self.down and self._hold_at is not None:
            return max(self._hold_at, self._since)
        return None

    def edge(self, time: float, down: bool) -> list[TimedGesture]:
        """The level changed at `time`, so the one before lasted until then."""
        if time < self._since - REOPEN:
            self._shift(time - REOPEN - self._since)
        found = self.advance(time)
        if down != self.down:
            self.down, self._since = down, time
        return found

    def sample(self, time: float, down: bool) -> list[TimedGesture]:
        """The level was read at `time`. If it is new, nobody knows how long the last one lasted."""
        if down == self.down:
            return self.advance(time)
        self.down, self._since = down, time
        return []

    def advance(self, time: float) -> list[TimedGesture]:
        """The level has not changed up to `time`."""
        found = []
        while (due := self.due()) is not None and due <= time + _ROUNDING:
            if not self.settling:
                self._hold_at = None
                found.append(TimedGesture(due, Gesture.HOLD))
                continue
            self._steady_down = self.down
            if not self.down:
                self._opened = self._since
            elif self._since - self._opened >= REOPEN - _ROUNDING:
                self._hold_at = self._since + self._hold_seconds
                found.append(TimedGesture(due, Gesture.PRESS))
        return found

    def _shift(self, seconds: float) -> None:
        """Old kernels stamp edges with the wall clock. If it is set back, the past moves too."""
        self._since += seconds
        self._opened = -inf
        if self._hold_at is not None:
            self._hold_at += seconds
