"""This emulates a passive buzzer, which sounds only while a wave is on its pin."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

REMEMBERED = 2000


class PitchChange(NamedTuple):
    """This records when the buzzer's pitch changed, and to what."""

    time: float
    hertz: float
    """This is 0 when the buzzer falls silent."""


class PassiveBuzzer:
    """This records what is played on the buzzer's pin."""

    plugged = True

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.notes: deque[PitchChange] = deque(maxlen=REMEMBERED)
        """These are the latest changes of pitch."""
        self.hertz = 0.0
        self.energised = False
        """This is true while current flows, from a wave or from a pin left high."""

    def drive(self, frequency: float | None, duty: float) -> None:
        self.energised = self.plugged and duty > 0
        hertz = frequency if frequency and self.energised and duty < 1 else 0
        if hertz != self.hertz:
            self.hertz = hertz
            self.notes.append(PitchChange(self._clock(), hertz))
