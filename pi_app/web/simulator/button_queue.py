"""Turns clicks into edges that a real finger could have made.

A tap on glass can last no time at all, and the debouncer would take it for a spike. So each
pod's edges wait in line, and every level lasts long enough to count.
"""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Hashable

from pi_app.buttons import Button
from pi_app.web.channel import Refusal

SHORTEST_LEVEL = 0.025
HOLD_MARGIN = 0.15
MOST_WAITING = 32


class ButtonQueue:
    """Queues the presses and releases of one pod's buttons, from every open page."""

    def __init__(self, drive: Callable[[Button, bool], None], hold_seconds: float) -> None:
        self._drive = drive
        self._hold_seconds = hold_seconds + HOLD_MARGIN
        self._holders: defaultdict[Button, set[Hashable]] = defaultdict(set)
        self._edges: deque[tuple[Button, bool, float]] = deque()
        self._busy = False

    def press(self, page: Hashable, button: Button, seconds: float = SHORTEST_LEVEL) -> None:
        # Only presses are refused: a release always finds room, so no button sticks.
        if len(self._edges) >= MOST_WAITING:
            raise Refusal("too many presses are waiting")
        if not self._holders[button]:
            self._queue(button, True, seconds)
        self._holders[button].add(page)

    def release(self, page: Hashable, button: Button) -> None:
        if self._holders[button] == {page}:
            self._queue(button, False, SHORTEST_LEVEL)
        self._holders[button].discard(page)

    def hold(self, page: Hashable, button: Button) -> None:
        self.press(page, button, self._hold_seconds)
        self.release(page, button)

    def release_all(self, page: Hashable) -> None:
        for button in Button:
            self.release(page, button)

    def _queue(self, button: Button, down: bool, seconds: float) -> None:
        self._edges.append((button, down, seconds))
        if not self._busy:
            self._next()

    def _next(self) -> None:
        self._busy = bool(self._edges)
        if self._edges:
            button, down, seconds = self._edges.popleft()
            self._drive(button, down)
            asyncio.get_running_loop().call_later(seconds, self._next)
