"""This emulates a keyboard-style reader, as the events of its input device."""

import errno
import os
import socket
import threading
from collections.abc import Callable

from pi_app.devices.drivers.readers.input_devices import InputDevice, InputPort
from pi_app.devices.drivers.readers.keystrokes import EVENT, typed_id
from pi_app.devices.virtual.reader import id_bytes

NAME = "Sycreader RFID Technology Co., Ltd SYC ID&IC USB Reader"
_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 28: "\n", 30: "ASDFGHJKL", 44: "ZXCVBNM", 57: " "}
_CODES = {key: first + n for first, row in _ROWS.items() for n, key in enumerate(row)}
_CODES["\r"] = _CODES["\n"]
_FULL_STOP = 52


def key_events(text: str, now: float = 0.0) -> bytes:
    """Returns the events of typing a text: a scan code, the key and a report, down and then up."""
    seconds, microseconds = divmod(round(now * 1e6), 1_000_000)
    return b"".join(
        EVENT.pack(seconds, microseconds, *event)
        for key in text.upper()
        for value in (1, 0)
        for event in ((4, 4, 0x70000), (1, _CODES.get(key, _FULL_STOP), value), (0, 0, 0))
    )


class TypingReader:
    """This emulates the reader. It is also the bench's `Inputs`, with itself as the only device."""

    kind = "keyboard"
    tag_waiting = False

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.RLock()
        self._plugs = 0
        self._device: InputDevice | None = None
        self._port: _Port | None = None
        self._events = bytearray()
        """What is typed before the device is grabbed is held here until it is."""
        self.plug()

    @property
    def connected(self) -> bool:
        return self._port is not None

    @property
    def unread(self) -> int:
        return len(self._events)

    def tap(self, tag: str) -> None:
        """Types a tag's number. It takes that number, the id, or a 125 kHz tag's five bytes."""
        uid = id_bytes(self.kind, typed_id(tag) or (tag[2:] if len(tag) == 10 else tag))
        self.send(b"%010d\n" % int.from_bytes(uid))

    def send(self, data: bytes) -> None:
        """Types any text."""
        with self._lock:
            if self._device and data:
                if self._port and not self._events:
                    self._port.signal()
                self._events += key_events(data.decode("latin-1"), self._clock())

    def unplug(self) -> None:
        with self._lock:
            if self._port:
                self._port.signal()
            self._device = self._port = None
            self._events.clear()

    def plug(self) -> None:
        with self._lock:
            if self._device is None:
                self._device = InputDevice(f"/dev/input/event{self._plugs}", NAME, "ffff:0035")
                self._plugs += 1

    def keyboards(self) -> list[InputDevice]:
        return [device] if (device := self._device) else []

    def find(self, wanted: str) -> list[InputDevice]:
        return self.keyboards()

    def grab(self, device: InputDevice) -> InputPort:
        with self._lock:
            if device != self._device or self._port:
                number = errno.EBUSY if device == self._device else errno.ENOENT
                raise OSError(number, os.strerror(number))
            self._port = _Port(self)
            if self._events:
                self._port.signal()
            return self._port


class _Port:
    """This is the grabbed device. Its socket holds one byte while there are events to read."""

    def __init__(self, reader: TypingReader) -> None:
        self._reader = reader
        self._near, self._far = socket.socketpair()  # Windows can select on nothing else

    def signal(self) -> None:
        self._far.send(b".")

    def read(self, size: int, /) -> bytes:
        with self._reader._lock:
            if self._reader._port is not self:
                raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
            events = self._reader._events
            data = bytes(events[: size - size % EVENT.size])
            del events[: len(data)]
            if data and not events:
                self._near.recv(1)
            return data

    def fileno(self) -> int:
        return self._near.fileno()

    def close(self) -> None:
        with self._reader._lock:
            if self._reader._port is self:
                self._reader._port = None
            self._near.close()
            self._far.close()
