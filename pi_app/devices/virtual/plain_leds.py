"""This emulates plain LEDs, each wired from a GPIO pin through a resistor to ground."""

from collections.abc import Callable, Sequence

from pi_app.devices.virtual.pins import WiredPin
from pi_app.seats import Colour


class PinLeds:
    """An LED shows white while its pin is driven high."""

    def __init__(self, pins: Sequence[WiredPin], written: Callable[[], None]) -> None:
        self._pins = pins
        self._plugged = True
        for pin in pins:
            pin.load = lambda _: written()

    @property
    def colours(self) -> list[Colour]:
        levels = (255 * (self._plugged and pin.driven_high) for pin in self._pins)
        return [(level, level, level) for level in levels]

    def set_condition(self, *, plugged: bool, broken: bool) -> None:
        """Connects the LEDs or not, and makes writes to their pins fail or not."""
        self._plugged = plugged
        for pin in self._pins:
            pin.broken = broken
