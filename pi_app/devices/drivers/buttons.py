"""This reads the pods' buttons. The library's thread queues edges, and the loop debounces them.

Edges carry the kernel's timestamps, which count from boot or from 1970 depending on the kernel. So
stamps are only ever compared with stamps, and the loop's clock only measures how long ago a pin's
latest edge arrived.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pi_app.buttons import Button, Hold, Press
from pi_app.config.settings import Settings
from pi_app.devices.drivers.debounce import Debouncer, Gesture, TimedGesture
from pi_app.devices.drivers.gpio import claim_input
from pi_app.devices.drivers.wires import Wires, button_pins
from pi_app.model.deadlines import soonest
from pi_app.model.faults import Fault

POLL = 0.005
"""Pins that report no edges are read this many seconds apart."""
RECHECK = 0.001
"""A pin whose level is in doubt is read again after this many seconds."""
LOST = 0.25
"""An edge that has not arrived after this long never will."""
STUCK = 10.0
"""A button that is down for this long is stuck."""
FREED = 0.03
"""A stuck button counts again once it has been open this long, which a crackling one is not."""


class ButtonInput:
    """This holds one button's pin, its queue of edges and its debouncer."""

    def __init__(self, pod: int, button: Button, pin: Any, hold_seconds: float) -> None:
        self.pod, self.button, self.pin = pod, button, pin
        self.contact = Debouncer(hold_seconds, down=not pin.state)
        self._edges: deque[tuple[float, float, bool]] = deque()
        self._offset = 0.0  # a stamp, less the loop's time
        self._doubted_since: float | None = None
        self._recheck_at = 0.0
        self.stuck = False
        self._stuck_at: float | None = None
        self._freed_at: float | None = None

    def listen(self, clock: Callable[[], float], wake: Callable[[], None]) -> None:
        def changed(stamp: float, level: int) -> None:
            with suppress(Exception):  # one exception would end lgpio's only thread
                if level in (0, 1):  # 2 is lgpio's watchdog
                    self._edges.append((stamp, clock(), not level))
                    wake()

        self._changed = changed  # gpiozero keeps only a weak reference
        self.pin.when_changed = changed

    @property
    def at_rest(self) -> bool:
        """Returns whether the button is up, with no edge to look at and no timer running."""
        return not (self._edges or self.contact.down or self.contact.closed) and (
            self._stuck_at is None and self._doubted_since is None
        )

    def is_down(self) -> bool:
        try:
            return not self.pin.state
        except Exception:  # each library has exceptions of its own
            return self.contact.down

    def debounce(self, now: float) -> list[TimedGesture]:
        due = self._contact_due()
        if not self._edges and (due is None or due > now + RECHECK):
            return []
        found = []
        while self._edges:
            stamp, arrived, down = self._edges.popleft()
            found += self.contact.edge(stamp, down)
            self._offset, self._doubted_since = stamp - arrived, None

        # Silence proves nothing while the library's thread is behind: the end of a spike may
        # still be on its way. So the pin itself must agree before time is allowed to count.
        down = self.is_down()
        if down == self.contact.down and not self._edges:
            self._doubted_since = None
            return found + self.contact.advance(now + self._offset)
        if self._doubted_since is None:
            self._doubted_since = now
        elif now - self._doubted_since >= LOST and not self._edges:
            self._doubted_since = None
            found += self.contact.sample(now + self._offset, down)
        self._recheck_at = now + RECHECK
        return found

    def drop_if_stuck(self, found: list[TimedGesture], now: float) -> list[TimedGesture]:
        """Keeps `stuck` up to date, and returns the gestures unless the button is stuck."""
        if self._freed_at is not None and now >= self._freed_at:
            self.stuck, self._stuck_at, self._freed_at = False, None, None
        if not self.contact.closed:
            if self._stuck_at is not None and self._freed_at is None:
                self._freed_at = now + FREED
        else:
            self._freed_at = None
            if self._stuck_at is None or any(f.gesture is Gesture.PRESS for f in found):
                self._stuck_at = now + STUCK
            elif now >= self._stuck_at and not self.stuck:
                self.stuck = self.is_down()
                if not self.stuck:  # its release was lost
                    self._stuck_at = now + STUCK
                    self.contact.sample(now + self._offset, False)
        return [] if self.stuck else found

    def deadline(self) -> float | None:
        change = self._freed_at
        if change is None and not self.stuck:
            change = self._stuck_at
        return soonest(change, self._contact_due())

    def _contact_due(self) -> float | None:
        if self._doubted_since is not None:
            return self._recheck_at
        due = self.contact.due()
        return None if due is None else due - self._offset


def presses(seen: list[tuple[list[TimedGesture], ButtonInput]], now: float) -> list[Press | Hold]:
    """Returns the gestures of these buttons in the order that they were made, less stuck ones'."""
    found = [(f, line) for gestures, line in seen for f in line.drop_if_stuck(gestures, now)]
    found.sort(key=lambda pair: pair[0].time)
    return [
        (Press if gesture is Gesture.PRESS else Hold)(line.pod, line.button)
        for (_, gesture), line in found
    ]


class GpioButtons:
    """This driver fills the `Buttons` role with switches between GPIO pins and ground."""

    def __init__(
        self, wires: Wires, settings: Settings, clock: Callable[[], float], wake: Callable[[], None]
    ) -> None:
        """`wake` is called from any thread when `read` has something new to look at."""
        self._polled = wires.polled
        self._next_poll = clock()
        self._inputs: list[ButtonInput] = []
        for pod, button, number in button_pins(settings):
            pin = claim_input(wires.pins, number, f"the {button} button of pod {pod}")
            line = ButtonInput(pod, button, pin, settings.buttons.hold_seconds)
            if not self._polled:
                line.listen(clock, wake)
            line.drop_if_stuck([], clock())
            self._inputs.append(line)

    @property
    def faults(self) -> frozenset[Fault]:
        return frozenset(
            Fault("button", line.pod, line.button) for line in self._inputs if line.stuck
        )

    def read(self, now: float) -> list[Press | Hold]:
        """Returns what players have done since the last call, in the order that they did it."""
        if self._polled:
            seen = [(line.contact.sample(now, line.is_down()), line) for line in self._inputs]
            settling = any(line.contact.settling for line in self._inputs)
            self._next_poll = now + (RECHECK if settling else POLL)
        else:
            seen = [(line.debounce(now), line) for line in self._inputs if not line.at_rest]
        return presses(seen, now)

    def deadline(self) -> float | None:
        """Returns when to `read` again even if `wake` is not called, or None for never."""
        if self._polled and self._inputs:
            return self._next_poll
        return soonest(*(line.deadline() for line in self._inputs if not line.at_rest))

    def close(self) -> None:
        inputs, self._inputs = self._inputs, []
        for line in inputs:
            with suppress(Exception):  # the chip may have gone already
                line.pin.when_changed = None
