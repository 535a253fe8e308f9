"""This drives plain LEDs, each on a GPIO pin of its own. They are either on or off."""

import logging
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from pi_app.config.settings import LightSettings
from pi_app.devices.drivers.gpio import claim_output
from pi_app.model.faults import Fault
from pi_app.seats import Colour

log = logging.getLogger(__name__)

THRESHOLD = 48
"""An LED is on if any part of its colour reaches this, so the faintest hints stay dark."""
RETRY = 1.0


class PlainLeds:
    """This driver fills the `Lights` role with the LEDs in `lights.pins`, in that order."""

    def __init__(self, pins: Any, settings: LightSettings) -> None:
        self._factory, self._leds = pins, tuple(settings.pins.items())
        self._enabled = settings.brightness > 0
        self._pins: dict[int, Any] = {}
        self._shown: dict[int, bool] = {}
        self._wanted: Sequence[bool] = ()
        self._failing = False
        self._now = self._tried_at = 0.0

    @property
    def faults(self) -> frozenset[Fault]:
        return frozenset((Fault("lights"),) if self._failing else ())

    def set_brightness(self, percent: int) -> None:
        """Lets the next `show` light LEDs, unless this is 0."""
        self._enabled = percent > 0

    def set_order(self, order: str) -> None:
        """Does nothing, since a plain LED has one colour."""

    def show(self, colours: Sequence[Colour]) -> None:
        wanted = [self._enabled and max(colour) >= THRESHOLD for colour in colours]
        if wanted != self._wanted:
            self._wanted = wanted
            self._write()

    def tick(self, now: float) -> None:
        self._now = now
        if (due := self.deadline()) is not None and due <= now:
            self._write()

    def deadline(self) -> float | None:
        return self._tried_at + RETRY if self._failing else None

    def close(self) -> None:
        self._wanted = ()
        self._write()
        self._leds, self._failing = (), False

    def _write(self) -> None:
        """Sets every pin that differs. One that fails does not hold up the others."""
        self._tried_at, errors = self._now, []
        wanted = self._wanted[: len(self._leds)]
        for (name, number), on in zip_longest(self._leds, wanted):
            try:
                if number not in self._pins:
                    self._pins[number] = claim_output(self._factory, number, f"the LED {name}")
                if self._shown.get(number) != bool(on):
                    self._pins[number].state = self._shown[number] = bool(on)
            except Exception as error:  # each library has exceptions of its own
                self._pins.pop(number, None)
                self._shown.pop(number, None)
                errors.append(error)
        if errors and not self._failing:
            log.warning("The lights do not answer: %s", errors[0])
        elif self._failing and not errors:
            log.info("The lights are back")
        self._failing = bool(errors)
