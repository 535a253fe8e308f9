"""This reads a USB reader that types each tag's number, as if it were a keyboard.

Its input device is grabbed, so that no number reaches a console or the kiosk. Nothing here logs
what was typed, which would name a card.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pi_app.config.settings import Settings
from pi_app.devices.drivers.readers.input_devices import InputDevice, InputPort, why_no_grab
from pi_app.devices.drivers.readers.keystrokes import EVENT, TypedLines, typed_id
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.devices.drivers.readers.port_watcher import PortWatcher
from pi_app.devices.drivers.readers.status import LOOK_AGAIN, ReaderStatus
from pi_app.devices.drivers.readers.tap_filter import TapFilter
from pi_app.devices.drivers.wires import Wires
from pi_app.model.taps import Tap

log = logging.getLogger(__name__)

PIECE = 128 * EVENT.size
"""At most this many bytes are read from a device in one turn of the loop. A tag is 66 events."""


class _Grabbed(NamedTuple):
    port: InputPort
    watcher: PortWatcher
    lines: TypedLines


class KeyboardReader(ReaderStatus):
    """This driver fills the `Reader` role with a keyboard-style reader."""

    def __init__(
        self, wires: Wires, settings: Settings, clock: Callable[[], float], wake: Callable[[], None]
    ) -> None:
        self._inputs, self._wanted, self._wake = wires.inputs, settings.reader.device, wake
        self._tap_filter = TapFilter(KINDS["keyboard"].gone_after)
        self._grabbed: dict[InputDevice, _Grabbed] = {}
        self._warned = False
        self._look_at: float | None = None
        self._connect(clock())

    def read(self, now: float) -> list[Tap]:
        if self._look_at is not None and now >= self._look_at:
            self._connect(now)
        lines = []
        for device, grabbed in list(self._grabbed.items()):
            try:
                lines += grabbed.lines.feed(grabbed.port.read(PIECE))
                grabbed.watcher.arm()
            except OSError:
                self._release(device)
                self._look_at = now + LOOK_AGAIN
                if not self._grabbed:
                    self._report(f"{device.name} has gone.")
        return [tap for line in lines if (tap := self._take(line, now))]

    def deadline(self) -> float | None:
        return self._look_at

    def close(self) -> None:
        self._look_at = None
        for device in list(self._grabbed):
            self._release(device)

    def _take(self, line: str, now: float) -> Tap | None:
        if tag := typed_id(line):
            self.heard = True
            tap = self._tap_filter.read(tag, now)
            return tap and replace(tap, typed=True)
        if not self._warned:
            self._warned = True
            log.warning("The card reader typed something other than a tag's ten digits.")
        return None

    def _connect(self, now: float) -> None:
        """Grabs every device of the reader, since any one of them may be the one that types."""
        new = [device for device in self._inputs.find(self._wanted) if device not in self._grabbed]
        trouble = ""
        for device in new:
            try:
                port = self._inputs.grab(device)
            except OSError as error:
                trouble = why_no_grab(device, error)
            else:
                watcher = PortWatcher(port.fileno(), self._wake)
                self._grabbed[device], self.device = (
                    _Grabbed(port, watcher, TypedLines()),
                    device.name,
                )
        # Its devices appear one by one, so the search ends only when it finds no more.
        self._look_at = now + LOOK_AGAIN if new or not self._grabbed else None
        self._report("" if self._grabbed else trouble or self._missing())

    def _missing(self) -> str:
        if self._wanted == "auto":
            return "No input device has the name of a card reader."
        return f"There is no keyboard-style reader called {self._wanted}."

    def _release(self, device: InputDevice) -> None:
        grabbed = self._grabbed.pop(device)
        grabbed.watcher.close()
        with suppress(OSError):
            grabbed.port.close()
        if not self._grabbed:
            self.device, self.heard = "", False
