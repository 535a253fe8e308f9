"""A thread sleeps on the reader's port, and wakes the loop when there are bytes to read."""

import select
import socket
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread


class PortWatcher:
    """This calls `wake` once when a port can be read, then waits for `arm`. It reads nothing."""

    def __init__(self, descriptor: int, wake: Callable[[], None]) -> None:
        # Sockets, because Windows can select on nothing else.
        self._stop, self._stopped = socket.socketpair()
        self._armed = Event()
        self._armed.set()
        self._thread = Thread(
            target=self._watch, args=(descriptor, wake), name="reader", daemon=True
        )
        self._thread.start()

    def arm(self) -> None:
        """Asks for another call of `wake`, now that the loop has read the port."""
        if not self._armed.is_set():
            self._armed.set()

    def close(self) -> None:
        self._stop.close()
        self._armed.set()
        self._thread.join()
        self._stopped.close()

    def _watch(self, descriptor: int, wake: Callable[[], None]) -> None:
        while self._armed.wait():
            with suppress(OSError):
                select.select([descriptor, self._stopped.fileno()], [], [])
            self._armed.clear()  # before the check, so that a `close` at any moment is seen
            if self._stop.fileno() < 0:
                return
            wake()
