"""This puts gpiozero's mock pins on the bench's clock, and wires emulated parts to them."""

import errno
import os
from collections.abc import Callable
from typing import Any

from pi_app.devices.drivers.gpio import importing_gpiozero

with importing_gpiozero():
    from gpiozero.pins.mock import MockFactory, MockPin, MockPWMPin


class WiredPin(MockPin):  # type: ignore[misc]
    """This mock pin keeps no history, which would grow for as long as the table runs."""

    _state: bool
    grounded = False
    """This is true while a closed button holds the pin low against its pull-up."""
    load: Callable[[bool], None] | None = None
    """This is called with each new level, for the chip that the pin drives."""
    broken = False
    """While this is true, writing to the pin fails."""

    @property
    def driven_high(self) -> bool:
        return bool(self.function == "output" and self._state)

    def _set_state(self, value: bool) -> None:
        if self.broken:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        super()._set_state(value)

    def ground(self, closed: bool) -> None:
        self.grounded = closed
        if closed:
            self.drive_low()
        else:
            self.drive_high()

    def drive_high(self) -> None:
        if not self.grounded:
            super().drive_high()

    def _change_state(self, value: bool) -> bool:
        if value == self._state:
            return False
        self._state, self._last_change = value, self.factory.ticks()
        if self.load is not None:
            self.load(value)
        return True


class WavePin(MockPWMPin):  # type: ignore[misc]
    """This mock pin has PWM, and keeps no history either."""

    load: Callable[[float | None, float], None] | None = None
    """This is called with each new frequency and duty cycle."""

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self._change_state(self._state)

    def _change_state(self, value: float) -> bool:
        self._state: float = value
        if self.load is not None:
            self.load(self._frequency, value)
        return True


class PinHeader(MockFactory):  # type: ignore[misc]
    """This pin factory emulates the 40 pins of a Pi 3."""

    def __init__(self, clock: Callable[[], float], wave_pin: int | None = None) -> None:
        super().__init__(revision="a02082", pin_class=WiredPin)
        self._clock = clock
        self._wave_pin = wave_pin

    def pin(self, name: int | str, pin_class: type | None = None, **options: object) -> Any:
        return super().pin(name, WavePin if name == self._wave_pin else pin_class, **options)

    def ticks(self) -> float:
        return self._clock()

    def wired(self, number: int) -> WiredPin:
        """Returns a pin that has a resistor to 3.3 V."""
        pin: WiredPin = self.pin(number)
        pin.drive_high()
        return pin
