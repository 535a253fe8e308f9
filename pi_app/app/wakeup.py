"""A wait that another thread, or a signal handler, can cut short."""

from queue import Empty, SimpleQueue


class Wakeup:
    """Works like `threading.Event`, but has no lock that a signal handler could deadlock on."""

    def __init__(self) -> None:
        self._signals: SimpleQueue[None] = SimpleQueue()

    def set(self) -> None:
        """Ends the current or the next wait."""
        if self._signals.empty():
            self._signals.put(None)

    def is_set(self) -> bool:
        """Returns whether the next wait would end at once."""
        return not self._signals.empty()

    def wait(self, seconds: float | None) -> None:
        """Waits until `set` is called or the time is up. None waits with no limit."""
        try:
            self._signals.get(timeout=seconds)
        except Empty:
            return
