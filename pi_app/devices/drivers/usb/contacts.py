"""This debounces a USB pod's buttons just as those on the Pi's own pins are debounced."""

from collections.abc import Callable

from pi_app.buttons import Button, Hold, Press
from pi_app.devices.drivers.buttons import ButtonInput, presses


class _RemotePin:
    """This looks like a gpiozero pin, and has the level that the pod last reported."""

    when_changed: Callable[[float, int], None]

    def __init__(self, state: int) -> None:
        self.state = state


class Contacts:
    """This holds one pod's three buttons. One that is down at the start gives no press."""

    def __init__(
        self, down: int, hold_seconds: float, clock: Callable[[], float], wake: Callable[[], None]
    ) -> None:
        self.inputs = [
            ButtonInput(0, button, _RemotePin(~down >> bit & 1), hold_seconds)
            for bit, button in enumerate(Button)
        ]
        for line in self.inputs:
            line.listen(clock, wake)
            line.drop_if_stuck([], clock())

    def report(self, levels: bytes) -> None:
        """Takes a bit for each button that is down, and the pod's time in milliseconds."""
        for bit, line in enumerate(self.inputs):
            if (level := ~levels[0] >> bit & 1) != line.pin.state:
                line.pin.when_changed(int.from_bytes(levels[1:]) / 1000, level)
                line.pin.state = level

    def read(self, pod: int, now: float) -> list[Press | Hold]:
        """Returns the presses and holds since the last call, as those of this pod."""
        for line in self.inputs:
            line.pod = pod
        return presses([(line.debounce(now), line) for line in self.inputs], now)
