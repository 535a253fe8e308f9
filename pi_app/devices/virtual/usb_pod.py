"""This emulates one USB pod at the far end of a real serial line, as its firmware behaves.

It has no thread. It catches up with the clock whenever it is read or looked at, and each side
waits for bytes that are still inside the kernel, so a test on the virtual clock always goes the
same way. tests/firmware puts the firmware itself on such a line.
"""

import select
import threading
from collections.abc import Callable
from math import inf

from pi_app.buttons import Button
from pi_app.devices.drivers.led_frames import CHIPS
from pi_app.devices.drivers.ports import Port, open_port
from pi_app.devices.drivers.usb import pod_protocol as wire
from pi_app.devices.drivers.usb.ports import BAUD
from pi_app.devices.virtual.cable import Cable, new_cable
from pi_app.devices.virtual.oled import Oled
from pi_app.devices.virtual.reader import IN_FLIGHT, KERNEL_TIMEOUT
from pi_app.devices.virtual.strip import Strip

_OFF, _SET_UP = b"\xae", b"\xa1\xc8\x8d\x14\x20\x02"


class VirtualPod:
    """This is a Pico with the pod's firmware. Any thread may use it."""

    def __init__(
        self, id: bytes, oled: Oled, clock: Callable[[], float], written: Callable[[], None]
    ) -> None:
        self.id, self._oled, self._clock, self._written = id, oled, clock, written
        self.version = wire.VERSION
        self.has_screen, self.has_reader = True, False
        self.strip: Strip | None = None
        self.talking = True
        """Clear this to hang the pod. Its screen still goes dark, as by its timer."""
        self.received = 0
        """This counts the bytes that the table has written to it."""
        self.cable: Cable | None = None
        self.plugs = 0
        self.lock = threading.RLock()
        self._port: _Port | None = None
        self._down = 0
        self._open = False
        self._waiting = bytearray()

    @property
    def screen(self) -> Oled:
        """Returns the screen as it is now."""
        self.catch_up()
        return self._oled

    def plug(self) -> None:
        """Plugs the pod in, as a new device."""
        with self.lock:
            if self.cable is None:
                self.plugs += 1
                self.cable, self._parser = new_cable(), wire.Parser(wire.MOST_FROM_TABLE)
                self._hello_at, self._heard_at, self._frames = -inf, -inf, 0
                self._values, self._chip = bytearray(), ""
                self.set_up_screen()

    def unplug(self) -> None:
        """Pulls the pod's cable, which is also its power."""
        with self.lock:
            if self.cable:
                self._close()
                self.cable.close()
            self.cable = self._port = None
            self._oled.power_up()

    def set_up_screen(self) -> None:
        """Sets up a screen that has just got its power, and asks for the whole picture."""
        with self.lock:
            self._oled.power_up()
            self._oled.take(_OFF + _SET_UP, pixels=False)
            self._oled.ram = [bytearray(len(page)) for page in self._oled.ram]
            self._close()

    def drive(self, button: Button, down: bool) -> None:
        """Closes or opens a button's contact."""
        with self.lock:
            bit = 1 << list(Button).index(button)
            self._down = self._down | bit if down else self._down & ~bit
            self._say(wire.EDGE, self._levels())

    def tap(self, uid: bytes) -> None:
        """Sends two readings of a tag, as the briefest touch does."""
        with self.lock:
            for _ in range(2 * self.has_reader):
                self._say(wire.TAG, uid)

    def send(self, data: bytes) -> None:
        """Sends raw bytes, if the table has the port open."""
        with self.lock:
            if self.cable and self._port:
                self._waiting += data
                if piece := self._waiting[: IN_FLIGHT - self._port.in_flight]:
                    sent = self.cable.send(bytes(piece))
                    self._port.in_flight += sent
                    del self._waiting[:sent]

    def open(self) -> Port:
        """Opens the table's end of the cable."""
        with self.lock:
            assert self.cable
            self._port = _Port(open_port(self.cable.device, BAUD), self)
            self.cable.opened()
            self._waiting.clear()
            self._hello_at = -inf
            self.catch_up()
            return self._port

    def catch_up(self) -> None:
        """Goes dark if the table has fallen silent, and greets if it is time."""
        with self.lock:
            now = self._clock()
            if self._open and now >= self._heard_at + wire.LEASE_MS / 1000:
                self._close()
            if self.cable and self.talking and not self._open and now >= self._hello_at:
                self._hello_at = now + wire.HELLO_MS / 1000
                self.send(wire.frame(wire.HELLO, bytes((self.version, self._flags())) + self.id))

    def hear(self, data: bytes) -> None:
        """Takes bytes from the table."""
        self.received += len(data)
        self.catch_up()
        for kind, payload in self._parser.feed(data) if self.talking else ():
            self._obey(kind, payload)
        self.catch_up()

    def _obey(self, kind: int, payload: bytes) -> None:
        if kind == wire.OPEN:
            self._close()
            self._open, self._frames, self._heard_at = payload == self.id, 1, self._clock()
        elif not self._open:
            self.id = payload if kind == wire.RENAME else self.id
        elif kind == wire.END and payload[1] == self._frames:
            self._heard_at, level = self._clock(), payload[2] * 255 // 100
            changed = self._frames or (self._oled.on, self._oled.contrast) != (level > 0, level)
            self._frames = 0
            self._draw(bytes((0x81, level, 0xAF if level else 0xAE)))
            if changed:
                self._written()
            self._say(wire.ACK, bytes((payload[0], self._flags())) + self._levels())
        elif kind in (wire.END, wire.CLOSE):
            self._close()
        else:
            self._frames += 1
            if kind == wire.SPAN:
                page, column = payload[:2]
                self._draw(bytes((0xB0 | page, column & 0xF, 0x10 | column >> 4)), payload[2:])
            elif kind == wire.COLOURS:
                self._values[int.from_bytes(payload[:2]) :] = payload[2:]
            elif kind == wire.LIGHTS:
                self._chip = payload[2:].decode()
                self._light(bytes(self._values))

    def _draw(self, commands: bytes, pixels: bytes = b"") -> None:
        if self.has_screen:
            self._oled.take(commands, pixels=False)
            self._oled.take(pixels, pixels=True)

    def _light(self, values: bytes) -> None:
        if self.strip and self._chip and not self.strip.broken:
            encode, self.strip.max_speed_hz = CHIPS[self._chip]
            self.strip.writebytes2(encode(values))

    def _close(self) -> None:
        if self._open:
            self._open, self._hello_at = False, -inf
            self._draw(_OFF)
            self._light(bytes(len(self._values)))
            self._written()

    def _say(self, kind: int, payload: bytes) -> None:
        if self._open and self.talking:
            self.send(wire.frame(kind, payload))

    def _flags(self) -> int:
        return wire.HAS_SCREEN * self.has_screen | wire.HAS_READER * self.has_reader

    def _levels(self) -> bytes:
        return bytes((self._down,)) + (round(self._clock() * 1000) % (1 << 30)).to_bytes(4)


class _Port:
    """This wraps pyserial's own port, and counts the bytes that are on their way."""

    def __init__(self, port: Port, pod: VirtualPod) -> None:
        self._port, self._pod = port, pod
        self.in_flight = 0
        self.baudrate = port.baudrate
        self.fileno = port.fileno
        self.reset_output_buffer = port.reset_output_buffer

    def read(self, size: int, /) -> bytes:
        pod = self._pod
        with pod.lock:
            if pod._port is not self:
                select.select([self._port], [], [], KERNEL_TIMEOUT)  # for the hang-up
                return self._port.read(size)
            pod.catch_up()
            data, expected = b"", min(size, self.in_flight)
            while len(data) < expected and select.select([self._port], [], [], KERNEL_TIMEOUT)[0]:
                data += self._port.read(size - len(data))
            self.in_flight -= len(data)
            pod.send(b"")
            return data

    def write(self, data: bytes, /) -> None:
        pod = self._pod
        with pod.lock:
            self._port.write(data)
            heard, cable = b"", pod.cable if pod._port is self else None
            while cable and len(heard) < len(data):
                if not select.select([cable], [], [], KERNEL_TIMEOUT)[0]:
                    break
                heard += cable.receive(len(data) - len(heard))
            if heard:
                pod.hear(heard)

    def close(self) -> None:
        with self._pod.lock:
            if self._pod._port is self:
                self._pod._port = None
        self._port.close()
