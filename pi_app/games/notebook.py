"""Defines what the table gives a seat's notebook: its level, its marks and background work."""

from collections.abc import Callable, Hashable, Mapping
from typing import Protocol, TypeVar

from pi_app.model.frozen import frozen
from pi_app.prompts import Then
from pi_app.text import Phrase

Result = TypeVar("Result")


class NotebookContext(Protocol):
    @property
    def level(self) -> str:
        """Returns one of the game's `notebook_levels`."""

    @property
    def marks(self) -> Mapping[str, str]:
        """Returns the player's own marks, which are stored with the game."""

    def mark(self, key: str, value: str, back: int = 0) -> Then:
        """Returns a choice's effect: write a mark ("" erases it), then go `back` prompts."""

    def later(
        self, key: Hashable, work: Callable[[], Result], slot: Hashable = None
    ) -> Result | None:
        """Returns the result of slow, pure work, which runs beside the loop and is cached by `key`.

        Until it is done this gives None, or the last result in the same `slot` if one is named.
        The prompts are then built again, so a page that waits needs the id of the one to come.
        """


@frozen
class Cell:
    sign: str = ""
    """What the notebook says: "✓" holds it, "✗" does not, a percentage, or nothing."""
    mark_key: str = ""
    """Where `NotebookContext.marks` keeps the player's own mark for this cell."""


@frozen
class Row:
    name: Phrase
    cells: tuple[Cell, ...]


@frozen
class NotebookSheet:
    """Holds the whole notebook at once, for a screen with room for it."""

    columns: tuple[Phrase, ...]
    groups: tuple[tuple[Row, ...], ...]
    hand: tuple[Phrase, ...] = ()
    remark: Phrase | None = None


MARKS = ("", "✗", "✓", "?")
