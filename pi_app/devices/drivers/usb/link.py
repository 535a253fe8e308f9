"""This is the table's end of the line to one serial device, which may turn out to be a pod.

Nothing is written until the device has greeted as a pod. From then on one batch of frames is on its
way at a time, and the next is worked out only when the pod has answered. So a slow pod skips
pictures, and never has a backlog.
"""

import select
import sys
from collections.abc import Iterator
from math import floor, inf
from typing import NamedTuple

from pi_app.devices.drivers.ports import Port
from pi_app.devices.drivers.readers.frames import Bridge
from pi_app.devices.drivers.screen import PAGES, WIDTH
from pi_app.devices.drivers.usb import pod_protocol as wire
from pi_app.devices.drivers.usb.greeting import LISTEN, Found, read_hello, something_else
from pi_app.devices.drivers.usb.pod_protocol import frame

PING = 0.5
"""An idle pod gets an empty batch this often, which keeps it lit."""
NUDGE, GIVE_UP = 0.4, 1.2
"""After this long with no answer a pod is sent padding, and then is taken to have hung."""
PIECE = 512
ALLOWANCE, ALLOWANCE_SECONDS = 4096, 0.5
"""A device that sends more bytes than this in that time is flooding."""
_COLOURS_A_FRAME = wire.MOST_FROM_TABLE - 2


class Flood(Exception):
    """A device sends far more than any pod does."""


class Picture(NamedTuple):
    """This is all that a pod's screen should show."""

    pixels: bytes = bytes(WIDTH * PAGES)
    first_column: int = 0
    """This is where the glass starts in the chip's RAM."""
    brightness: int = 0
    """Percent. At 0 the screen is off."""


class Chain(NamedTuple):
    """This is all that a pod's LED chain should show."""

    chip: str
    values: bytes


class Link:
    """This listens to one open port, and keeps a pod on it up to date once `open` is called."""

    def __init__(self, device: str, port: Port, now: float) -> None:
        self.device, self.port = device, port
        self.found: Found | None = None
        """This is None until the device has shown what it is."""
        self.greeted = False
        """This is true while a pod waits for `open`."""
        self.answering = False
        """This is true from a pod's first answer until it is lost."""
        self.answered_at = -inf
        self._listen_until = now + LISTEN
        self._parser, self._bridge = wire.Parser(wire.MOST_FROM_POD), Bridge()
        self._allowance, self._allowed_until = ALLOWANCE, now + ALLOWANCE_SECONDS
        self._serial = 0
        self._sent_at: float | None = None
        """This is when the batch that has not been answered was sent."""
        self._nudged = False
        self._ping_at = inf
        self._picture: Picture | None = None
        self._chain: Chain | None = None

    @property
    def id(self) -> str:
        """Returns the pod's id, or "" unless this is a pod that speaks our version."""
        return self.found.id if self.found and self.found.kind == "pod" else ""

    @property
    def opening(self) -> bool:
        """Returns whether the pod has been opened, and has yet to answer."""
        return self._sent_at is not None and not self.answering

    @property
    def ready(self) -> bool:
        """Returns whether the pod has answered all that it was sent."""
        return self.answering and self._sent_at is None

    def deadline(self) -> float:
        """Returns when `read` or `update` next has work, even if no byte comes."""
        if self.found is None:
            return self._listen_until
        if self._sent_at is not None:
            return self._sent_at + (GIVE_UP if self._nudged else NUDGE)
        return self._ping_at if self.answering else inf

    def read(self, now: float) -> list[tuple[int, bytes]]:
        """Reads one piece, and returns the pod's ACK, EDGE and TAG frames. Raises `Flood`."""
        data = self.port.read(PIECE)
        if now >= self._allowed_until:
            self._allowance, self._allowed_until = ALLOWANCE, now + ALLOWANCE_SECONDS
        self._allowance -= len(data)
        if self._allowance < 0:
            raise Flood
        frames = [each for each in self._parser.feed(data) if self._take(*each, now)]
        if self.found is None and self._bridge.feed(data):
            self.found = Found(self.device, "bridge")
        elif self.found is None and now >= self._listen_until:
            self.found = something_else(self.device)
        if self._sent_at is not None and now >= self.deadline():
            if self._nudged:
                self.drop()
            else:
                self._nudged = True
                self._write(wire.PADDING)
        return frames

    def open(self, now: float) -> None:
        """Starts afresh with a pod that has greeted. Another pod would ignore this."""
        self.greeted, self._picture, self._chain = False, None, None
        self._send([wire.PADDING + frame(wire.OPEN, bytes.fromhex(self.id))], 0, now)

    def rename(self, id: bytes) -> None:
        """Asks a pod that has greeted to go by another id from now on."""
        self.greeted = False
        self._write(wire.PADDING + frame(wire.RENAME, id))

    def update(self, picture: Picture, chain: Chain | None, now: float) -> bool:
        """Sends a ready pod what has changed, or a ping that is due. Returns whether it did."""
        frames: list[bytes] = []
        if changed := picture != self._picture:
            frames += _spans(self._picture, picture)
        elif chain and chain != self._chain:  # in a batch of its own, so the picture is lit first
            frames += _lights(chain)
            self._chain, changed = chain, True
        if sending := changed or now >= self._ping_at:
            self._picture = picture
            self._send(frames, picture.brightness, now)
        return sending

    def drop(self) -> None:
        """Sends the pod nothing more until it has greeted again."""
        self.answering, self._sent_at = False, None

    def say_goodbye(self) -> None:
        """Tells a pod to go dark at once."""
        if self.answering or self.opening:
            self._write(frame(wire.CLOSE))

    def _take(self, kind: int, payload: bytes, now: float) -> bool:
        if kind == wire.HELLO and (found := read_hello(self.device, payload)):
            # A greeting may have crossed our OPEN on the way.
            if not self.opening or found.id != self.id:
                self.drop()
                self.found, self.greeted = found, found.kind == "pod"
        elif kind == wire.ACK and len(payload) == 7:
            if self._sent_at is None or payload[0] != self._serial or not self.found:
                return False
            self._sent_at, self.answering, self.answered_at = None, True, now
            screen, reader = (bool(payload[1] & bit) for bit in (wire.HAS_SCREEN, wire.HAS_READER))
            self.found = self.found._replace(screen=screen, reader=reader)
            return True
        elif kind == wire.EDGE:
            return self.answering and len(payload) == 5
        return kind == wire.TAG and self.answering and len(payload) in (4, 7, 10)

    def _send(self, frames: list[bytes], brightness: int, now: float) -> None:
        self._serial = (self._serial + 1) % 256
        self._sent_at, self._nudged = now, False
        self._ping_at = (floor(now / PING) + 1) * PING  # every pod's at once, so as to wake less
        end = frame(wire.END, bytes((self._serial, len(frames), brightness)))
        self._write(b"".join(frames) + end)

    def _write(self, data: bytes) -> None:
        """Drops what the port cannot take. The pod then misses a frame, and starts afresh."""
        if sys.platform == "win32" or select.select([], [self.port.fileno()], [], 0)[1]:
            self.port.write(data)


def _spans(old: Picture | None, new: Picture) -> Iterator[bytes]:
    """Yields a frame for each page that has changed, from its first change to its last.

    A Pico takes longer over another frame than over the bytes between two changes.
    """
    before = old.pixels if old and old.first_column == new.first_column else None
    change = int.from_bytes(before) ^ int.from_bytes(new.pixels) if before else 0
    changes = change.to_bytes(len(new.pixels)) if before else b"\xff" * len(new.pixels)
    for page in range(PAGES):
        start = page * WIDTH
        if end := len(row := changes[start : start + WIDTH].rstrip(b"\0")):
            column = end - len(row.lstrip(b"\0"))
            place = bytes((page, new.first_column + column))
            yield frame(wire.SPAN, place + new.pixels[start + column : start + end])


def _lights(chain: Chain) -> Iterator[bytes]:
    for at in range(0, len(chain.values), _COLOURS_A_FRAME):
        yield frame(wire.COLOURS, at.to_bytes(2) + chain.values[at : at + _COLOURS_A_FRAME])
    yield frame(wire.LIGHTS, (len(chain.values) // 3).to_bytes(2) + chain.chip.encode())
