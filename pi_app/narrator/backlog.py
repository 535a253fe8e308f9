"""Holds what has yet to be spoken, and drops what the game has left behind."""

from collections import deque
from dataclasses import dataclass

from pi_app.narrator.script import Passage

STALE_SECONDS = 6.0
"""A passage that has waited this long is dropped, unless it is the latest."""
LONGEST_PASSAGE = 25.0
"""A passage that is this old is broken off at the end of a sentence, unless it is the latest."""
MOST_PASSAGES = 16


@dataclass
class _Waiting:
    passage: Passage
    since: float
    spoken: int = 0


class Backlog:
    """Gives out sentences in order. It has no clock and no lock of its own."""

    def __init__(self) -> None:
        self._waiting: deque[_Waiting] = deque(maxlen=MOST_PASSAGES)
        self._call: tuple[str, str] | None = None

    def add(self, passage: Passage, now: float) -> None:
        """Queues a passage, in place of all others if it interrupts."""
        if passage.interrupts:
            self._waiting.clear()
        if passage.sentences:
            self._waiting.append(_Waiting(passage, now))
        self._call = (passage.call, passage.language) if passage.call else None

    def take(self, now: float) -> tuple[str, str] | None:
        """Returns the next sentence that is still worth speaking, and its language."""
        waiting = self._waiting
        while len(waiting) > 1 and _is_stale(waiting[0], now):
            waiting.popleft()
        if not waiting:
            call, self._call = self._call, None
            return call
        first = waiting[0]
        first.spoken += 1
        if first.spoken == len(first.passage.sentences):
            waiting.popleft()
        return first.passage.sentences[first.spoken - 1], first.passage.language


def _is_stale(waiting: _Waiting, now: float) -> bool:
    return now - waiting.since > (LONGEST_PASSAGE if waiting.spoken else STALE_SECONDS)
