"""Frames to and from the table, over USB serial. A frame that nobody is reading is dropped."""

import select
import sys
from time import ticks_diff, ticks_ms

from pod_protocol import MOST_FROM_TABLE, Parser, frame

MPREMOTE = b"\r\x03"
"""mpremote opens with these bytes. They count only if they are the first after a silence."""
SILENCE_MS = 200


class Usb:
    def __init__(self) -> None:
        self.parser = Parser(MOST_FROM_TABLE)
        self.reading = False
        """This is true during a read, which waits for as long as a frame stays unfinished."""
        self._news, self._room = select.poll(), select.poll()
        self._news.register(sys.stdin, select.POLLIN)
        self._room.register(sys.stdout, select.POLLOUT)
        self._first_bytes, self._heard_at = b"", ticks_ms()

    def receive(self, wait_ms: int) -> "list[tuple[int, bytes]]":
        """Reads one frame at most. Raises `KeyboardInterrupt` when mpremote asks to come in."""
        if not self._news.poll(wait_ms):
            if ticks_diff(ticks_ms(), self._heard_at) >= SILENCE_MS:
                self._first_bytes = b""
            return []
        frames = []
        for _ in range(3):  # a frame's first byte, the rest of its head, and the rest of it
            self.reading = True
            data = sys.stdin.buffer.read(self.parser.wanted)
            self.reading = False
            if not data:
                raise EOFError
            if len(self._first_bytes) <= len(MPREMOTE):
                self._first_bytes += data
            frames = self.parser.feed(data)
            if frames or not self.parser.kept:
                break
        self._heard_at = ticks_ms()
        if self._first_bytes == MPREMOTE:
            raise KeyboardInterrupt
        return frames

    def send(self, kind: int, payload: bytes) -> None:
        if any(ready[1] & select.POLLOUT for ready in self._room.poll(0)):
            sys.stdout.buffer.write(frame(kind, payload))
