"""Holds the positions of a match in memory that stays small however long the match is."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pi_app.prompts import Action

WHOLE = 500
"""This many of the first positions are all kept, which is all of an ordinary game."""
STRIDE = 100
"""After those, one in this many is kept, and the latest this many."""


class Positions(Sequence[Any]):
    """Lists the position before the first action and after each.

    A position holds its own history, so keeping them all would take memory that grows with the
    square of their number. One that was not kept is played again from an earlier one.
    """

    def __init__(
        self, start: Any, actions: Sequence[Action], apply: Callable[[Any, Action], Any]
    ) -> None:
        self._kept: list[Any] = [start]
        self._actions, self._apply = actions, apply

    def __len__(self) -> int:
        return len(self._kept)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        if (state := self._kept[index]) is None:
            index %= len(self)
            state = self._kept[start := index - index % STRIDE]
            for action in self._actions[start:index]:
                state = self._apply(state, action)
        return state

    def __setitem__(self, index: int, state: Any) -> None:
        self._kept[index] = state

    def __iter__(self) -> Iterator[Any]:
        state = None
        for at, kept in enumerate(self._kept):
            state = self._apply(state, self._actions[at - 1]) if kept is None else kept
            yield state

    def append(self, state: Any) -> None:
        """Adds the position after the next action."""
        self._kept.append(state)
        if (old := len(self) - 1 - STRIDE) > WHOLE and old % STRIDE:
            self._kept[old] = None

    def cut(self, length: int) -> None:
        """Keeps only this many of the first positions."""
        del self._kept[length:]
        self._kept[-1] = self[-1]
