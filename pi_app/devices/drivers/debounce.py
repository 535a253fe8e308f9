"""This turns one contact's levels and their times into presses and holds, with no I/O or clock.

There are two filters. A level counts once it has lasted `STEADY`, which removes spikes of either
polarity and most bounce. A contact that closes again within `REOPEN` of opening is still the same
press, which removes the slow bounce of a worn switch.
"""

from enum import Enum, auto
from math import inf
from typing import NamedTuple

STEADY = 0.003
REOPEN = 0.015
_ROUNDING = 1e-5
"""A caller who comes back at exactly `due()` must find it due, whatever the floats did."""


class Gesture(Enum):
    """A contact gives a press when it closes, and then a hold if it stays closed."""

    PRESS = auto()
    HOLD = auto()


class TimedGesture(NamedTuple):
    """This is a gesture, with the time at which it became certain."""

    time: float
    gesture: Gesture


class Debouncer:
    """This finds the gestures in the levels of one contact."""

    def __init__(self, hold_seconds: float, down: bool = False) -> None:
        """A contact that starts `down` gives nothing until it has been released."""
        self._hold_seconds = hold_seconds
        self.down = down
        """This is the latest level, steady or not."""
        self._since = -inf
        self._steady_down = down
        self._opened = -inf
        self._hold_at: float | None = None

    @property
    def settling(self) -> bool:
        """Returns whether the latest level is still too new to count."""
        return self.down != self._steady_down

    @property
    def closed(self) -> bool:
        """Returns the latest steady level."""
        return self._steady_down

    def due(self) -> float | None:
        """Returns when `advance` next has work, if the level stays as it is."""
        if self.settling:
            return self._since + STEADY
        if self.down and self._hold_at is not None:
            return max(self._hold_at, self._since)
        return None

    def edge(self, time: float, down: bool) -> list[TimedGesture]:
        """Takes a change of level at `time`, and returns the gestures up to then."""
        if time < self._since - REOPEN:
            self._shift(time - REOPEN - self._since)
        found = self.advance(time)
        if down != self.down:
            self.down, self._since = down, time
        return found

    def sample(self, time: float, down: bool) -> list[TimedGesture]:
        """Takes a level that was read at `time`, and returns the gestures up to then.

        A new level gives none, since nobody knows how long the one before it lasted.
        """
        if down == self.down:
            return self.advance(time)
        self.down, self._since = down, time
        return []

    def advance(self, time: float) -> list[TimedGesture]:
        """Returns the gestures up to `time`, given that the level has not changed."""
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
        """Moves the remembered times. Old kernels stamp edges with a clock that can go back."""
        self._since += seconds
        self._opened = -inf
        if self._hold_at is not None:
            self._hold_at += seconds
