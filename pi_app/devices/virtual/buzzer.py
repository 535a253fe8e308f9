"""A passive buzzer: it sounds while a wave is on its pin, and a steady level is silence."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

REMEMBERED = 2000


class PitchChange(NamedTuple):
    time: float
    hertz: float
    """0 when it falls silent."""


class PassiveBuzzer:
    plugged = True

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.notes: deque[PitchChange] = deque(maxlen=REMEMBERED)
        """The latest changes of pitch."""
        self.hertz = 0.0
        self.energised = False
        """Current flows, be it a wave or a pin left high."""

    def drive(self, frequency: float | None, duty: float) -> None:
        self.energised = self.plugged and duty > 0
        hertz = frequency if frequency and self.energised and duty < 1 else 0
        if hertz != self.hertz:
            self.hertz = hertz
            self.notes.append(PitchChange(self._clock(), hertz))
