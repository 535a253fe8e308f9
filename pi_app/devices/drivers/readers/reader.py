"""This finds a serial card reader, keeps it talking, and turns what it says into taps.

Each turn of the loop reads one small piece, so no amount of input keeps a button waiting. Nothing
here logs a tag's id, which would name a card.
"""

import codecs
import logging
import re
import select
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pi_app.config.settings import Settings
from pi_app.devices.drivers.ports import Port, why_not
from pi_app.devices.drivers.readers.frames import BRIDGE_VERSION, PARSERS, Reading
from pi_app.devices.drivers.readers.kinds import KINDS, PN532_POLL, PN532_WAKE
from pi_app.devices.drivers.readers.port_watcher import PortWatcher
from pi_app.devices.drivers.readers.status import LOOK_AGAIN, ReaderStatus
from pi_app.devices.drivers.readers.tap_filter import TapFilter
from pi_app.devices.drivers.wires import Wires
from pi_app.model.deadlines import soonest
from pi_app.model.taps import Tap

log = logging.getLogger(__name__)

PIECE = 256
"""At most this many bytes are read in one turn of the loop."""
SILENCE = 5.0
POLL_HELD, POLL_IDLE = 0.1, 1.5
GARBLE = 8
"""After this many bytes that are not text, a sketch is tried at its other speed."""
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffd]")


class SerialReader(ReaderStatus):
    """This driver fills the `Reader` role with any kind of reader on a serial port."""

    def __init__(
        self,
        wires: Wires,
        settings: Settings,
        clock: Callable[[], float],
        wake: Callable[[], None],
    ) -> None:
        self._name, self._wanted = settings.reader.kind, settings.reader.device
        self._port: Port | None = None
        self._on = self._name != "none"
        if not self._on:
            return
        self._kind, self._ports, self._wake = KINDS[self._name], wires.serial, wake
        self._clock = clock
        self._tap_filter = TapFilter(self._kind.gone_after)
        self._tried = ""
        self._other_version = self._awake = False
        self._garble = 0
        self._look_at: float | None = None
        self._silent_at: float | None = None
        self._poll_at: float | None = None
        self._fresh_at: float | None = None
        self._connect(clock())

    def read(self, now: float) -> list[Tap]:
        if not self._on:
            return []
        if self._look_at is not None and now >= self._look_at:
            self._connect(now)
        if self._port is None:
            return []
        try:
            data = self._port.read(PIECE)
            readings = self._parser.feed(data) if data else []
            if self._fresh_at is not None:
                # However late the loop is, the backlog ends only when the port has been emptied.
                readings = []
                if now >= self._fresh_at and len(data) < PIECE:
                    self._fresh_at = None
            self._match_speed(self._port, data, readings)
            self._poll(self._port, now)
        except Exception:  # an unplugged port raises several kinds, termios.error among them
            self._report(f"{self.device} has gone.")
            self._disconnect()
            self._look_at = now + LOOK_AGAIN
            return []
        self._watcher.arm()
        taps = [tap for reading in readings if (tap := self._take(reading, now))]
        if self._silent_at is not None and now >= self._silent_at:
            self._silent_at, self._awake = None, False
            self._report(f"No {self._name} reader answers on {self.device}.")
            self._look_at = now + LOOK_AGAIN
        return taps

    def deadline(self) -> float | None:
        if not self._on:
            return None
        while_open = (self._silent_at, self._poll_at, self._fresh_at) if self._port else ()
        return soonest(self._look_at, *while_open)

    def close(self) -> None:
        self._on = False
        self._disconnect()

    def _take(self, reading: Reading, now: float) -> Tap | None:
        what, value = reading
        if what == "version":
            if not self._other_version:
                self._other_version = True
                log.warning("The bridge speaks version %s, not %d.", value, BRIDGE_VERSION)
            return None
        self.heard, self._look_at = True, None
        self._report("The bridge cannot reach its MFRC522." if what == "nochip" else "")
        if self._kind.speaks_when_idle:
            self._silent_at = now + SILENCE
        if self._poll_at is not None and what != "alive":
            self._awake, self._poll_at = True, min(self._poll_at, now + POLL_HELD)
        if what == "empty":
            self._tap_filter.clear()
        if what == "once":
            return Tap(value)
        tap = self._tap_filter.read(value, now) if what == "tag" else None
        return tap and replace(tap, doubtful=self._kind.phantoms)

    def _poll(self, port: Port, now: float) -> None:
        if self._poll_at is None or now < self._poll_at:
            return
        # A chip that has lost power sleeps again, and only its silence says so.
        if self._silent_at is None or now > self._silent_at - SILENCE + 1.5 * POLL_IDLE:
            self._awake = False
        self._poll_at = now + POLL_IDLE
        if select.select([], [port.fileno()], [], 0)[1]:
            port.write(PN532_POLL if self._awake else PN532_WAKE)

    def _match_speed(self, port: Port, data: bytes, readings: list[Reading]) -> None:
        bauds = self._kind.bauds
        if len(bauds) > 1 and not (self.heard or readings):
            self._garble += len(_NOT_TEXT.findall(self._utf8.decode(data)))
            if self._garble >= GARBLE:
                self._garble = 0
                port.baudrate = bauds[bauds.index(port.baudrate) - 1]

    def _connect(self, now: float) -> None:
        """Opens the best device, or moves on from one that has not proved to be the reader."""
        self._look_at = now + LOOK_AGAIN
        devices = self._ports.find(self._wanted, self._kind.on_header)
        if self._kind.speaks_when_idle and self._tried in devices:
            after = devices.index(self._tried) + 1
            devices = devices[after:] + devices[:after]
        missing = "There is no serial device." if self._wanted == "auto" else ""
        trouble = ""
        for device in devices:
            if device == self.device:
                return
            try:
                port = self._ports.open(device, self._kind.bauds[0])
            except Exception as error:  # as many kinds as in `read`
                trouble = trouble or why_not(device, error)
            else:
                self._begin(device, port, now)
                return
        if self._port is None:
            self._report(trouble or missing or f"There is no {self._wanted}.")

    def _begin(self, device: str, port: Port, now: float) -> None:
        self._disconnect()
        self._port, self.device, self._tried = port, device, device
        self._watcher = PortWatcher(port.fileno(), self._wake)
        self._parser = PARSERS[self._name]()
        self._utf8 = codecs.getincrementaldecoder("utf-8")("replace")
        self._garble, self._awake = 0, False
        backlog = self._ports.backlog_seconds if self._kind.keeps_lines else 0
        self._fresh_at = max(now, self._clock()) + backlog if backlog else None  # opening is slow
        self._poll_at = now if self._name == "pn532" else None
        self._silent_at = now + SILENCE if self._kind.speaks_when_idle else None
        # The header's UART opens whether or not anything is on it, so USB is still looked for.
        if self._kind.speaks_when_idle or not self._ports.is_a_guess(device):
            self._look_at = None
        if not self._kind.speaks_when_idle:
            self._report("")

    def _disconnect(self) -> None:
        if port := self._port:
            self._port, self.device, self.heard = None, "", False
            self._watcher.close()
            with suppress(Exception):  # or closing would wait for unsent bytes
                port.reset_output_buffer()
            with suppress(Exception):
                port.close()
