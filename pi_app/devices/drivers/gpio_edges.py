"""This takes the buttons' edges straight from the kernel, on one thread that sleeps between them.

lgpio's own thread wakes every 0.5 ms for as long as it watches any pin, which would be most of an
idle table's CPU. The numbers and layouts are those of linux/gpio.h.
"""

import fcntl
import os
import select
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread
from typing import Any

GET_LINE, GET_VALUES = 0xC250B407, 0xC010B40E
INPUT, RISING, FALLING, PULL_UP = 1 << 2, 1 << 4, 1 << 5, 1 << 8
REQUEST = struct.Struct("=I252x32sQ264xI24xi")
"""A request has an offset, a consumer, flags, a count of lines, and the kernel's descriptor."""
VALUES = struct.Struct("=QQ")
"""These are the lines' levels, and a mask of the lines to read."""
EVENT = struct.Struct("=QI36x")
"""An event has a stamp in nanoseconds, and which edge it was."""
ROSE = 1


class EdgeWatcher:
    """This owns some pulled-up input lines of a chip, and reports each edge's stamp and level."""

    def __init__(self, chip: Path) -> None:
        self._chip = chip
        self._lock = Lock()
        self._listeners: dict[int, Callable[[float, int], None]] = {}
        self._running: tuple[Thread, select.epoll, int] | None = None

    def watch(self, number: int, changed: Callable[[float, int], None]) -> int:
        """Claims a free line and returns its descriptor, or raises `OSError`."""
        flags = INPUT | PULL_UP | RISING | FALLING
        request = bytearray(REQUEST.pack(number, b"parlour", flags, 1, 0))
        chip = os.open(self._chip, os.O_RDWR)
        try:
            fcntl.ioctl(chip, GET_LINE, request)
        finally:
            os.close(chip)
        line: int = REQUEST.unpack(request)[-1]
        os.set_blocking(line, False)
        if self._running is None:
            poll, stop = select.epoll(), os.eventfd(0)
            poll.register(stop, select.EPOLLIN)
            thread = Thread(target=self._report, args=(poll, stop), name="edges", daemon=True)
            self._running = thread, poll, stop
            thread.start()
        with self._lock:
            self._listeners[line] = changed
            self._running[1].register(line, select.EPOLLIN)
        return line

    def release(self, line: int) -> None:
        """Frees a line. The thread ends with the last."""
        with self._lock:
            del self._listeners[line]
            os.close(line)
        if self._running and not self._listeners:
            (thread, poll, stop), self._running = self._running, None
            os.eventfd_write(stop, 1)
            thread.join()
            poll.close()
            os.close(stop)

    def _report(self, poll: "select.epoll", stop: int) -> None:
        while stop not in (ready := dict(poll.poll())):
            with self._lock:
                for line in ready.keys() & self._listeners.keys():
                    for stamp, edge in EVENT.iter_unpack(_events(poll, line)):
                        self._listeners[line](stamp / 1e9, int(edge == ROSE))


def _events(poll: "select.epoll", line: int) -> bytes:
    try:
        if events := os.read(line, 64 * EVENT.size):
            return events
    except BlockingIOError:
        return b""
    except OSError:
        pass
    poll.unregister(line)  # its chip has gone, so it would be ready for ever
    return b""


def watched_pin_class(base: Any, lgpio: Any, watcher: EdgeWatcher) -> type:
    """Returns gpiozero's class of lgpio pins, changed to leave a button's edges to the watcher."""

    class WatchedPin(base):  # type: ignore[misc]
        _line: int | None = None

        def _enable_event_detect(self) -> None:
            if (self.pull, self.edges) == ("up", "both"):
                lgpio.gpio_free(self.factory._handle, self._number)
                with suppress(OSError):
                    self._line = watcher.watch(self._number, self._changed)
                    return
                lgpio.gpio_claim_input(self.factory._handle, self._number, lgpio.SET_PULL_UP)
            super()._enable_event_detect()

        def _disable_event_detect(self) -> None:
            if self._line is None:
                super()._disable_event_detect()
                return
            line, self._line = self._line, None
            watcher.release(line)
            lgpio.gpio_claim_input(self.factory._handle, self._number, lgpio.SET_PULL_UP)

        def _changed(self, stamp: float, level: int) -> None:
            if listener := self.when_changed:
                listener(stamp, level)

        def _get_state(self) -> Any:
            if self._line is None:
                return super()._get_state()
            values = fcntl.ioctl(self._line, GET_VALUES, VALUES.pack(0, 1))
            return bool(VALUES.unpack(values)[0] & 1)

        def close(self) -> None:
            if self._line is not None:
                self.when_changed = None
            super().close()

    return WatchedPin
