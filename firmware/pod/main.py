"""The USB pod: it shows what the table sends, and reports its buttons and any tag.

MicroPython runs it at boot. It greets until a table opens it, and goes dark and greets again as
soon as that table falls silent or a frame is lost.
"""

from time import ticks_add, ticks_diff, ticks_ms

import micropython
import pod_protocol as wire
from lights import Lights
from machine import Pin, Timer, unique_id
from reader import POLL_MS, open_chip
from screen import Screen
from usb_serial import Usb
from watchdog import Watchdog, supervise

BUTTONS = (10, 11, 12)
ID_FILE = "pod.id"
TIMER_MS = 100
LOOK_MS = 500


class Pod:
    def __init__(self) -> None:
        self._screen, self._lights, self._usb = Screen(), Lights(), Usb()
        self._screen.look()  # first, since a screen keeps its picture through the Pico's reset
        self._buttons = [Pin(number, Pin.IN, Pin.PULL_UP) for number in BUTTONS]
        self._chip, self._led = open_chip(), Pin("LED", Pin.OUT)
        self._polling = None
        self._id = _stored_id() or unique_id()
        self._open = False
        self._frames = self._damaged = self._down = 0
        self._heard_at = self._hello_at = self._look_at = self._poll_at = ticks_ms()

    def step(self) -> None:
        for kind, payload in self._usb.receive(1):
            self._obey(kind, payload)
        if self._usb.parser.damaged != self._damaged:
            self._damaged = self._usb.parser.damaged
            self.close()
        self._keep_time()
        self._read_buttons()
        now = ticks_ms()
        # Slow chores wait for the end of a batch, so that they delay no picture.
        if not self._frames and ticks_diff(now, self._look_at) >= 0:
            self._look_at = ticks_add(now, LOOK_MS)
            if self._screen.look():
                self.close()  # so that the table sends the whole picture
        if not self._frames and ticks_diff(now, self._poll_at) >= 0:
            self._poll_reader(now)

    def on_timer(self, _: Timer) -> None:
        """Goes dark on time even while a read waits for the rest of a frame."""
        if self._usb.reading:
            self._keep_time()

    def close(self) -> None:
        if self._open:
            self._open, self._frames, self._hello_at = False, 0, ticks_ms()
            self._screen.light(0)
            self._lights.darken()
            self._led.value(0)

    def _keep_time(self) -> None:
        if ticks_diff(ticks_ms(), self._heard_at) >= wire.LEASE_MS:
            self.close()
        if not self._open and ticks_diff(ticks_ms(), self._hello_at) >= 0:
            self._hello_at = ticks_add(ticks_ms(), wire.HELLO_MS)
            self._usb.send(wire.HELLO, bytes((wire.VERSION, self._flags())) + self._id)

    def _obey(self, kind: int, payload: bytes) -> None:
        size = len(payload)
        if kind == wire.OPEN:
            self.close()
            self._open = payload == self._id
            self._frames, self._heard_at = int(self._open), ticks_ms()
            self._damaged = self._usb.parser.damaged
            self._led.value(self._open)
        elif not self._open:
            if kind == wire.RENAME and 0 < size <= wire.MOST_ID:
                self._rename(payload)
        elif kind == wire.END and size == 3 and payload[1] == self._frames:
            self._frames, self._heard_at = 0, ticks_ms()
            self._screen.light(payload[2])
            self._read_buttons()
            self._usb.send(wire.ACK, bytes((payload[0], self._flags())) + self._levels())
        elif kind in (wire.END, wire.CLOSE):
            self.close()
        elif kind in (wire.SPAN, wire.COLOURS, wire.LIGHTS) and size > 2:
            self._frames += 1
            if kind == wire.SPAN:
                self._screen.write(payload[0], payload[1], payload[2:])
            elif kind == wire.COLOURS:
                self._lights.store(payload[0] << 8 | payload[1], payload[2:])
            else:
                self._lights.show(payload[2:], payload[0] << 8 | payload[1])

    def _flags(self) -> int:
        return wire.HAS_SCREEN * self._screen.present | wire.HAS_READER * self._chip.working

    def _levels(self) -> bytes:
        return bytes((self._down,)) + ticks_ms().to_bytes(4, "big")

    def _read_buttons(self) -> None:
        left, ok, right = self._buttons
        down = (left.value() | ok.value() << 1 | right.value() << 2) ^ 0b111
        if down != self._down:
            self._down = down
            if self._open:
                self._usb.send(wire.EDGE, self._levels())

    def _poll_reader(self, now: int) -> None:
        """Takes one step of a poll, which never sleeps."""
        self._polling = self._polling or self._chip.poll()
        try:
            self._poll_at = ticks_add(now, next(self._polling) // 1000 + 1)
        except StopIteration as finished:
            self._polling, self._poll_at = None, ticks_add(now, POLL_MS)
            if finished.value and self._open:
                self._usb.send(wire.TAG, finished.value)

    def _rename(self, id: bytes) -> None:
        try:
            with open(ID_FILE, "wb") as file:  # noqa: PTH123
                file.write(id)
        except OSError:
            return  # an id that a reboot would lose is worse than none
        self._id = id


def _stored_id() -> bytes:
    try:
        with open(ID_FILE, "rb") as file:  # noqa: PTH123
            return file.read(wire.MOST_ID)
    except OSError:
        return b""


def serve(watchdog: Watchdog) -> None:
    pod = Pod()
    timer = Timer(period=TIMER_MS, callback=pod.on_timer)
    micropython.kbd_intr(-1)  # a picture may hold the byte 03, which is Ctrl-C
    try:
        while True:
            watchdog.feed()
            pod.step()
    finally:
        timer.deinit()
        micropython.kbd_intr(3)
        pod.close()


if __name__ == "__main__":
    supervise(serve)
