"""The frames between the table and a USB pod. docs/reference/pod-protocol.md explains them.

The table and the pod both run this file, so it keeps to what MicroPython has.
"""

from binascii import crc32

VERSION = 1

# From the pod.
HELLO, ACK, EDGE, TAG = b"haet"
# From the table.
OPEN, SPAN, COLOURS, LIGHTS, END, RENAME, CLOSE = b"OSKLENC"

HAS_SCREEN, HAS_READER = 1, 2
"""These are the bits of the flags in HELLO and ACK."""

HELLO_MS = 250
LEASE_MS = 1500
"""A pod goes dark once it has heard no END for this long."""
MOST_LEDS = 512
MOST_ID = 16
MOST_FROM_POD, MOST_FROM_TABLE = 40, 194
"""A payload has at most this many bytes."""

_START = b"\xa5"
_HEAD, _CRC = 4, 4
PADDING = bytes(MOST_FROM_TABLE + _HEAD + _CRC)
"""This completes any half frame for which a pod still waits."""


def frame(kind: int, payload: bytes = b"") -> bytes:
    """Returns a payload with its head and its checksum."""
    size = len(payload)
    body = _START + bytes((kind, size, kind ^ size ^ 0xFF)) + payload
    return body + crc32(body).to_bytes(_CRC, "little")


class Parser:
    """This finds the frames in a stream of bytes, and skips whatever else is there."""

    def __init__(self, most: int) -> None:
        """A head that announces more than `most` bytes of payload is noise."""
        self._most = most
        self.kept = b""
        self.wanted = 1
        """This many more bytes can be read without passing the end of a frame."""
        self.damaged = 0
        """This counts the frames that had a good head and a bad checksum."""

    def feed(self, data: bytes) -> "list[tuple[int, bytes]]":
        """Returns the kind and the payload of each frame that these bytes complete."""
        data, at = self.kept + data, 0
        found: list[tuple[int, bytes]] = []
        while True:
            at = data.find(_START, at)
            if at < 0:
                self.kept, self.wanted = b"", 1
                return found
            end = at + _HEAD
            if end <= len(data):
                kind, size = data[at + 1], data[at + 2]
                if size > self._most or data[at + 3] != kind ^ size ^ 0xFF:
                    at += 1
                    continue
                end += size + _CRC
            if end > len(data):
                self.kept, self.wanted = data[at:], end - len(data)
                return found
            if crc32(data[at : end - _CRC]).to_bytes(_CRC, "little") == data[end - _CRC : end]:
                found.append((kind, data[at + _HEAD : end - _CRC]))
                at = end
            else:
                self.damaged += 1
                at += 1
