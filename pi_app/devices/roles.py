"""A device has one of five roles, and the rest of the program knows it only by that role.

`pi_app.devices.builder` picks a driver for each. Once it is built, a driver does not raise for a
part that is missing or broken: it reports a fault, and keeps trying. Times are seconds on the
table's clock. Only the table's loop calls a method, unless its docstring says otherwise.
"""

from collections.abc import Sequence
from typing import Protocol

from pi_app.buttons import Hold, Press
from pi_app.model.faults import Fault
from pi_app.model.taps import Tap
from pi_app.seats import Colour


class Device(Protocol):
    """Every role has these methods."""

    def deadline(self) -> float | None:
        """Returns when `read`, `tick` or `pump` next has work, or None if none is planned."""

    def close(self) -> None:
        """Leaves the part dark and silent, and stops using it. The wires stay open."""


class MonitoredDevice(Device, Protocol):
    """A device of this kind can tell when its part has failed."""

    @property
    def faults(self) -> frozenset[Fault]:
        """Returns what is wrong with the part now."""


class Buttons(MonitoredDevice, Protocol):
    """This role reports the presses of every pod's buttons."""

    def read(self, now: float) -> list[Press | Hold]:
        """Returns the presses and holds since the last call, oldest first, without waiting."""


class Screens(MonitoredDevice, Protocol):
    """This role drives every screen. Any thread may call it, and only `pump` waits for a wire."""

    @property
    def urgent(self) -> bool:
        """Returns whether a working screen still waits for an urgent picture."""

    def show(self, screen: int, pixels: bytes, urgent: bool = False) -> None:
        """Queues the 1,024 bytes of a picture for a seat's screen, or for the public one (0)."""

    def set_brightness(self, percent: int) -> None:
        """Queues a new brightness for every screen. At 0 they are switched off."""

    def pump(self, now: float) -> bool:
        """Sends a small piece of what is queued, and returns whether more can be sent at once."""


class Lights(MonitoredDevice, Protocol):
    """This role drives the LEDs, which are numbered as in `led_layout.led_names`."""

    def show(self, colours: Sequence[Colour]) -> None:
        """Gives each LED its colour. Any that are left out at the end go dark."""

    def set_brightness(self, percent: int) -> None:
        """Sets the brightness that the next `show` uses."""

    def set_order(self, order: str) -> None:
        """Sets the order of the colours on the wire, such as "grb", for the next `show`."""

    def tick(self, now: float) -> None:
        """Does any timed work, such as trying a failed write again."""


class Reader(MonitoredDevice, Protocol):
    """This role reports the tags that are held to the card reader."""

    @property
    def device(self) -> str:
        """Returns the name of the device that is open, or "" if none is."""

    @property
    def heard(self) -> bool:
        """Returns whether that device has shown itself to be a reader."""

    @property
    def trouble(self) -> str:
        """Returns a sentence that says why the reader does not work, or "" if it does."""

    def read(self, now: float) -> list[Tap]:
        """Returns the taps since the last call, without waiting."""


class Sound(Device, Protocol):
    """This role plays the table's sounds. Play does not need them, so it reports no faults."""

    @property
    def trouble(self) -> str | None:
        """Returns why no sound can be made, or None if nothing has failed."""

    def play(self, sounds: Sequence[str], now: float) -> None:
        """Plays the named sounds in turn, in place of whatever is playing."""

    def tick(self, now: float) -> None:
        """Moves on to the next note, if it is time."""
