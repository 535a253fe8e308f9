"""These parsers turn each kind of reader's bytes into tag ids, with no I/O and no clock.

A parser gives the same readings however its input is cut up, keeps at most `KEPT` bytes between
calls, and finds the next good frame after any damage.
"""

import re
from binascii import crc_hqx
from collections.abc import Callable, Mapping
from functools import reduce
from operator import xor
from typing import Literal, NamedTuple, Protocol

from pi_app.devices.drivers.readers.sketch_lines import UID_BYTES, find_uid

KEPT = 160
BRIDGE_VERSION = 1


class Reading(NamedTuple):
    """This is one thing that a reader has said."""

    what: Literal["tag", "once", "empty", "alive", "ready", "nochip", "version"]
    """`once` is a tag from a reader that never repeats itself; `empty` is no tag in the field."""
    value: str = ""


class Parser(Protocol):
    """A parser is fed bytes in pieces of any size, and returns the readings that they complete."""

    kept: bytes

    def feed(self, data: bytes) -> list[Reading]: ...


class Rdm6300:
    """This parses an RDM6300's frames, and those of the ID-12 and ID-20, which add CR LF."""

    _FRAME = re.compile(rb"\x02([0-9A-Fa-f]{12})(\r\n)?\x03")
    kept = b""

    def feed(self, data: bytes) -> list[Reading]:
        data, readings = self.kept + data, []
        for frame in self._FRAME.finditer(data):
            digits = frame[1].decode().upper()
            if reduce(xor, bytes.fromhex(digits)) == 0:
                readings.append(Reading("once" if frame[2] else "tag", digits[:10]))
        self.kept = data.rpartition(b"\x03")[2][-15:]
        return readings


def pn532_frame(body: bytes) -> bytes:
    """Wraps a body in a PN532's frame, with its length and checksums."""
    return b"\0\0\xff" + bytes((len(body), -len(body) & 255, *body, -sum(body) & 255, 0))


class Pn532:
    """This parses a PN532's acknowledgements and answers."""

    ACK = b"\0\0\xff\0\xff\0"
    _START = re.compile(rb"\x00\xff(?:\x00\xff|(?=..\xd5))", re.DOTALL)
    _LONGEST = 100
    kept = b""

    def feed(self, data: bytes) -> list[Reading]:
        data, at = self.kept + data, 0
        waiting: list[int] = []
        # A frame is taken when it ends, so one that was cut short cannot hold up the next.
        found: list[tuple[int, int, Reading]] = []
        while start := self._START.search(data, at):
            begin = start.start()
            at = begin + 2
            if start.end() > at:
                found.append((start.end(), begin, Reading("alive")))
                continue
            length = data[at]
            end = at + 2 + length + 2
            if not 2 <= length <= self._LONGEST or (length + data[at + 1]) & 255:
                continue
            if end > len(data):
                waiting.append(begin)
            elif self._is_whole(data[at + 2 : end]):
                found.append((end, begin, self._answer(data[at + 3 : end - 2])))
        readings = [reading for end, _, reading in sorted(found) if end > len(self.kept)]
        self.kept = data[min([*waiting, max(0, len(data) - 4)]) :]
        return readings

    @staticmethod
    def _is_whole(rest: bytes) -> bool:
        """Checks the sum, and that no other frame starts inside: one sum in 256 fits by chance."""
        return sum(rest) & 255 == 0 and rest[-1] == 0 and b"\0\0\xff" not in rest

    @staticmethod
    def _answer(body: bytes) -> Reading:
        if body == b"\x15":
            return Reading("ready")
        if body == b"\x4b\x00":
            return Reading("empty")
        if body[:3] == b"\x4b\x01\x01" and len(body) > 6 and body[6] in UID_BYTES:
            uid, rest = body[7 : 7 + body[6]], body[7 + body[6] :]
            # A smart card adds its answer to select, which begins with its own length.
            if len(uid) == body[6] and (not rest or rest[0] == len(rest)):
                return Reading("tag", uid.hex().upper())
        return Reading("alive")


class Lines:
    """This parses a sketch's text, a line at a time."""

    kept = b""
    _last = ""

    def feed(self, data: bytes) -> list[Reading]:
        *lines, rest = (self.kept + data).replace(b"\r", b"\n").split(b"\n")
        self.kept = rest[-KEPT:]
        tags = (self._tag(line[-KEPT:]) for line in lines if len(line) > 10)
        return [Reading("tag", tag) for tag in tags if tag]

    def _tag(self, line: bytes) -> str:
        # The MFRC522 library's ReadNUID example prints a UID only when it differs from the last.
        if b"Card read previously" in line:
            return self._last
        tag = find_uid(line.decode(errors="replace"))
        if tag or b"A new card" in line:  # if its UID is then lost, the last one is not it
            self._last = tag
        return tag


def bridge_line(body: str, version: int = BRIDGE_VERSION) -> bytes:
    """Wraps a body in a line of the bridge's protocol, with its checksum."""
    inside = f"PARLOUR,{version},{body}".encode()
    return b"$%s*%04X\n" % (inside, crc_hqx(inside, 0xFFFF))


class Bridge:
    """This parses the lines of the Pico bridge."""

    _LINE = re.compile(rb"\$(PARLOUR,([0-9]{1,4}),([^$*]*))\*([0-9A-F]{4})\r?\Z")
    _TAG = re.compile(rb"TAG,([0-9A-F]{8}|[0-9A-F]{14}|[0-9A-F]{20})")
    kept = b""

    def feed(self, data: bytes) -> list[Reading]:
        *lines, rest = (self.kept + data).split(b"\n")
        self.kept = rest[-KEPT:]
        readings = []
        for line in lines:
            found = self._LINE.search(line[-KEPT:])
            if not found or crc_hqx(found[1], 0xFFFF) != int(found[4], 16):
                continue
            if int(found[2]) != BRIDGE_VERSION:
                readings.append(Reading("version", found[2].decode()))
            elif tag := self._TAG.fullmatch(found[3]):
                readings.append(Reading("tag", tag[1].decode()))
            elif found[3] in (b"BEAT,OK", b"BEAT,NOCHIP"):
                readings.append(Reading("alive" if found[3] == b"BEAT,OK" else "nochip"))
        return readings


PARSERS: Mapping[str, Callable[[], Parser]] = {
    "rdm6300": Rdm6300,
    "pn532": Pn532,
    "lines": Lines,
    "bridge": Bridge,
}
