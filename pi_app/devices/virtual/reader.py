"""This emulates a card reader of any kind, at the far end of a real serial line.

It has no thread. It catches up with the clock whenever the host reads, and a read waits for bytes
that are still inside the kernel, so a test on the virtual clock always goes the same way.
"""

import re
import select
import threading
from collections.abc import Callable
from functools import reduce
from operator import xor

from pi_app.devices.drivers.ports import Port, open_port
from pi_app.devices.drivers.readers.frames import Pn532, bridge_line, pn532_frame
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.devices.virtual.cable import Cable, new_cable

IN_FLIGHT = 512
"""The kernel gets at most this many bytes at once. Any pty holds more, so sending never blocks."""
KERNEL_TIMEOUT = 5.0
"""The kernel may take this many real seconds to deliver a byte."""
_WAKE_UP = b"\x55\x55\0"
_NORMAL_MODE, _LIST = b"\x14\x01", b"\x4a\x01\x00"


def id_bytes(kind: str, tag: str) -> bytes:
    """Returns a tag's id as bytes, or raises `ValueError` if this kind cannot read such a tag."""
    sizes = KINDS[kind].id_bytes
    if not re.fullmatch(r"([0-9A-Fa-f]{2})+", tag) or len(tag) // 2 not in sizes:
        digits = " or ".join(str(2 * size) for size in sizes)
        raise ValueError(f"a {kind} reader's tags have {digits} hex digits, unlike {tag!r}")
    return bytes.fromhex(tag)


def frame(kind: str, tag: str) -> bytes:
    """Returns one reading of a tag, as a reader of this kind sends it."""
    uid, tag = id_bytes(kind, tag), tag.upper()
    if kind == "rdm6300":
        return b"\x02%s%02X\x03" % (tag.encode(), reduce(xor, uid))
    if kind == "pn532":
        # ATQA and SAK: a MIFARE Classic has the short UID, and an NTAG the longer.
        family = {4: b"\x00\x04\x08", 7: b"\x00\x44\x00", 10: b"\x00\x84\x00"}[len(uid)]
        return pn532_frame(b"\xd5\x4b\x01\x01" + family + bytes((len(uid),)) + uid)
    if kind == "lines":
        return f"Card UID: {uid.hex(' ').upper()}\r\nCard SAK: 08\r\n".encode()
    return bridge_line(f"TAG,{tag}")


def _pn532_command(heard: bytes) -> bytes:
    """Returns the command in a frame from the host, or nothing unless both its sums are right."""
    head = re.search(rb"\x00\xff(.)(.)(?=\xd4)", heard, re.DOTALL)
    if head is None or (head[1][0] + head[2][0]) & 255:
        return b""
    body = heard[head.end() :][: head[1][0] + 1]
    return body[1:-1] if len(body) > head[1][0] and not sum(body) & 255 else b""


class CardReader:
    """This emulates the reader. It is also the bench's `Ports`, with itself as the only device."""

    backlog_seconds = 0.0
    """A tag that comes before the port is open is held there until it is, so none is stale."""
    tag_waiting = False
    """No tag waits for time to pass: its frames are sent at once."""

    def __init__(self, kind: str, clock: Callable[[], float]) -> None:
        self.kind = kind
        self.talking = True
        """While this is true, a bridge beats and a PN532 answers. Clear it to hang them."""
        self._clock = clock
        self._lock = threading.RLock()
        self._cable: Cable | None = None
        self._next_cable: Cable | None = None
        self._port: _Port | None = None
        self._waiting = bytearray()
        self._raw = Pn532()
        self._scripted = self._awake = self._configured = False
        self._beat_at = 0.0
        self.plug()

    @property
    def connected(self) -> bool:
        return self._port is not None

    @property
    def unread(self) -> int:
        with self._lock:
            return len(self._waiting) + (self._port.in_flight if self._port else 0)

    def tap(self, tag: str) -> None:
        """Sends two readings of a tag, as the briefest touch does."""
        self._need_a_kind()
        with self._lock:
            self.resume_beats()
            self._send(frame(self.kind, tag) * 2)

    def send(self, data: bytes) -> None:
        """Sends raw bytes. A bridge then sends no beats of its own until the next tap."""
        self._need_a_kind()
        with self._lock:
            self._scripted = True
            if self.kind == "pn532":
                self._raw.feed(data)
            self._send(data)

    def resume_beats(self) -> None:
        self._scripted = False

    def unplug(self) -> None:
        with self._lock:
            if self._cable:
                self._next_cable = new_cable()  # now, while the old name is still taken
                self._cable.close()
            self._cable = self._port = None
            self._waiting.clear()

    def plug(self) -> None:
        with self._lock:
            if self._cable is None and self.kind != "none":
                self._cable, self._next_cable = self._next_cable or new_cable(), None
                self._raw = Pn532()
                self._awake = self._configured = False

    def find(self, wanted: str, header: bool) -> list[str]:
        return [cable.device] if (cable := self._cable) else []

    def is_a_guess(self, device: str) -> bool:
        return False

    def same(self, one: str, other: str) -> bool:
        return one == other

    def open(self, device: str, baud: int) -> Port:
        with self._lock:
            if self._cable is None or self._cable.device != device:
                raise FileNotFoundError(device)
            self._port = _Port(open_port(device, baud), self)
            self._cable.opened()
            self._beat_at = self._clock()
            self._send(b"")
            return self._port

    def close(self) -> None:
        with self._lock:
            for cable in (self._cable, self._next_cable):
                if cable:
                    cable.close()
            self._cable = self._next_cable = self._port = None

    def _need_a_kind(self) -> None:
        if self.kind == "none":
            raise ValueError("this table has no card reader: set [reader] kind in its settings")

    def _send(self, data: bytes) -> None:
        if self._cable is None:
            return
        self._waiting += data
        if self._port and (piece := self._waiting[: IN_FLIGHT - self._port.in_flight]):
            sent = self._cable.send(bytes(piece))
            self._port.in_flight += sent
            del self._waiting[:sent]

    def _beat(self) -> None:
        due = self.kind == "bridge" and self._clock() >= self._beat_at
        if due and self.talking and not self._scripted:
            self._beat_at = self._clock() + 1.0
            self._send(bridge_line("BEAT,OK"))

    def _hear(self, count: int) -> None:
        heard = b""
        while self._cable and len(heard) < count:
            if not select.select([self._cable], [], [], KERNEL_TIMEOUT)[0]:
                break
            heard += self._cable.receive(count - len(heard))
        self._awake |= heard.startswith(_WAKE_UP)
        if self.kind != "pn532" or not self._awake or not self.talking:
            return
        command = _pn532_command(heard)
        self._configured |= command.startswith(_NORMAL_MODE)
        if b"\0\xff" in self._raw.kept and not self._raw.kept.endswith(Pn532.ACK[2:]):
            return  # it would interrupt a frame that a test has half sent
        if command.startswith(_NORMAL_MODE):
            self._send(Pn532.ACK + pn532_frame(b"\xd5\x15"))
        elif command == _LIST and self._configured:
            self._send(Pn532.ACK)


class _Port:
    """This wraps pyserial's own port, and counts the bytes that are on their way."""

    def __init__(self, port: Port, reader: CardReader) -> None:
        self._port, self._reader = port, reader
        self.in_flight = 0
        self.baudrate = port.baudrate  # a pty has no speed
        self.fileno = port.fileno
        self.reset_output_buffer = port.reset_output_buffer

    def read(self, size: int, /) -> bytes:
        reader = self._reader
        with reader._lock:
            if reader._port is not self:
                select.select([self._port], [], [], KERNEL_TIMEOUT)  # for the hang-up
                return self._port.read(size)
            reader._beat()
            data, expected = self._port.read(size), min(size, self.in_flight)
            while len(data) < expected and select.select([self._port], [], [], KERNEL_TIMEOUT)[0]:
                data += self._port.read(size - len(data))
            self.in_flight -= len(data)
            reader._send(b"")
            return data

    def write(self, data: bytes, /) -> None:
        with self._reader._lock:
            self._port.write(data)
            self._reader._hear(len(data))

    def close(self) -> None:
        with self._reader._lock:
            if self._reader._port is self:
                self._reader._port = None
        self._port.close()
