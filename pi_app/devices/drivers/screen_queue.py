"""The queue decides which screen, and which of its pages, is sent next. It does no I/O."""

from collections.abc import Iterable
from math import inf

from pi_app.devices.drivers.screen import PAGES, ScreenState

_SWEEPS = [(*range(first, PAGES), *range(first)) for first in range(PAGES)]


class ScreenQueue:
    """This holds the screens that have work, in order. Its caller must hold a lock."""

    def __init__(self, screens: Iterable[ScreenState], brightness: int) -> None:
        self._screens = tuple(screens)
        # All start in the queue: a process that was killed has left its last pictures lit.
        self._waiting = list(self._screens)
        self.set_brightness(brightness)

    @property
    def urgent(self) -> bool:
        """Returns whether a screen that answers has an urgent picture still to come."""
        return any(screen.urgent and not screen.failures for screen in self._waiting)

    def set_brightness(self, percent: int) -> None:
        """Sets the brightness that every screen should have, and queues those that lack it."""
        self.brightness = min(max(percent, 0), 100)
        for screen in self._screens:
            self.add(screen)

    def add(self, screen: ScreenState, urgent: bool = False) -> None:
        """Queues a screen, unless it is up to date."""
        if screen not in self._waiting:
            if not screen.has_work(self.brightness):
                return
            screen.next_page = 0
            self._waiting.append(screen)
        if urgent and not screen.urgent:
            screen.urgent, screen.next_page = True, 0
            self._to_back(screen)  # among the urgent, whoever pressed first is first

    def put_first(self, screen: ScreenState) -> None:
        """Moves a queued screen ahead of all others, the urgent ones too."""
        screen.urgent = True
        self._waiting.remove(screen)
        self._waiting.insert(0, screen)

    def due(self) -> float:
        """Returns the earliest time at which a screen can be served, or infinity."""
        due = inf
        for screen in self._waiting:
            if screen.retry_at < due and screen.has_work(self.brightness):
                due = screen.retry_at
        return due

    def next_screen(self, now: float) -> ScreenState | None:
        """Returns the screen to serve now, and drops those that are up to date."""
        first = None
        for screen in tuple(self._waiting):
            if not screen.has_work(self.brightness):
                screen.urgent = False
                self._waiting.remove(screen)
            elif screen.retry_at <= now and (first is None or screen.rank > first.rank):
                first = screen
        return first

    def take_page(self, screen: ScreenState) -> tuple[int, bytes] | None:
        """Returns the number and the pixels of a screen's next outdated page.

        After one sweep from top to bottom, the screen goes to the back. So a picture that keeps
        changing starves no page and no other screen.
        """
        ram, wanted = screen.ram, screen.wanted
        for page in _SWEEPS[screen.next_page]:
            if ram[page] != wanted[page]:
                break
        else:
            return None
        screen.next_page = below = page + 1
        if ram[below:] == wanted[below:]:
            screen.next_page = 0
            self._to_back(screen)
        return page, wanted[page]

    def _to_back(self, screen: ScreenState) -> None:
        self._waiting.remove(screen)
        self._waiting.append(screen)
