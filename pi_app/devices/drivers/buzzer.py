"""This plays tunes on a passive buzzer. The GPIO library makes the wave, and the loop sets its
pitch.

Sound is a nicety, so nothing here raises: a pin that fails is logged, and left alone.
"""

import logging
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from pi_app.config.settings import Settings
from pi_app.config.wiring import wiring
from pi_app.devices.drivers.wires import Wires

log = logging.getLogger(__name__)

Note = tuple[int, float]
"""A note is its pitch in hertz, or 0 for a rest, and its length in seconds."""

# A 12 mm buzzer is faint below 500 Hz, and a wave timed in software is rough above 2 kHz.
C5, D5, EB5, E5, GB5, G5, A5 = 523, 587, 622, 659, 740, 784, 880
C6, D6, E6, G6 = 1047, 1175, 1319, 1568
TUNES: Mapping[str, tuple[Note, ...]] = {
    "turn": ((G5, 0.08), (C6, 0.14)),
    "dice": ((E6, 0.02), (0, 0.03), (C6, 0.02), (0, 0.05), (G6, 0.02), (0, 0.08), (D6, 0.02)),
    "murder": ((A5, 0.1), (GB5, 0.1), (EB5, 0.1), (C5, 0.35)),
    "wrong": ((E5, 0.18), (0, 0.04), (EB5, 0.18), (0, 0.04), (D5, 0.4)),
    "win": ((G5, 0.11), (C6, 0.11), (E6, 0.11), (G6, 0.2), (0, 0.04), (E6, 0.11), (G6, 0.45)),
}
BETWEEN = 0.15
"""Two tunes of one cue have this many seconds of silence between them."""
STALE = 0.5
"""A loop that comes back this late drops the rest of the tune."""


def free_pin(settings: Settings) -> int | None:
    """Returns the buzzer's pin, or None if it has another use: a button would short an output."""
    taken = {use.pin for use in wiring(settings).pins if use.part != "buzzer"}
    return None if settings.sound.buzzer_pin in taken else settings.sound.buzzer_pin


class Buzzer:
    """This driver fills the `Sound` role with a passive buzzer on one GPIO pin."""

    def __init__(self, wires: Wires, settings: Settings) -> None:
        self.trouble: str | None = None
        """This says why the pin was given up, if it was."""
        self._number = settings.sound.buzzer_pin
        self._pin: Any = None
        self._notes: deque[Note] = deque()
        self._due: float | None = None
        if self._number is None:
            return
        with self._guarded():
            if free_pin(settings) is None:
                raise ValueError("a button or the multiplexer has it")
            self._pin = wires.pins.pin(self._number)
            self._pin.output_with_state(False)

    def play(self, sounds: Sequence[str], now: float) -> None:
        """Replaces whatever is playing, so that sound never lags. An empty list stops it."""
        self._notes.clear()
        for tune in (TUNES[sound] for sound in sounds if sound in TUNES):
            self._notes += ((0, BETWEEN), *tune) if self._notes else tune
        self._next(now)

    def tick(self, now: float) -> None:
        if self._due is not None and now >= self._due:
            if now - self._due > STALE:
                self._notes.clear()
            self._next(now)

    def deadline(self) -> float | None:
        return self._due

    def close(self) -> None:
        self._hush()
        self._pin = None

    def _next(self, now: float) -> None:
        if self._pin is None or not self._notes:
            self._hush()
            return
        hertz, seconds = self._notes.popleft()
        self._due = now + seconds
        with self._guarded():
            if hertz:
                self._pin.frequency = hertz
            self._pin.state = 0.5 if hertz else 0

    def _hush(self) -> None:
        """Stops the wave, and tries each step even if the one before it failed.

        The pin is then written low, since lgpio stops a wave at either level.
        """
        self._notes.clear()
        self._due = None
        if self._pin is not None:
            for name, value in (("state", 0), ("frequency", None), ("state", 0)):
                with suppress(Exception):
                    setattr(self._pin, name, value)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # each library has exceptions of its own
            self.trouble = str(error).strip("'") or type(error).__name__
            log.warning("No buzzer: GPIO %s cannot be used (%s).", self._number, self.trouble)
            self.close()
