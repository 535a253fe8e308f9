"""What the table has seen. Quintet has no secrets, so views differ only in whose they are."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pi_app.games.quintet.rules.board import NAMES
from pi_app.games.quintet.rules.position import Circle, Move, Murder, Position
from pi_app.seats import SEATS, Seat


class Event(NamedTuple):
    """Records one action. `before.phase` says which kind, and `before.actor` whose."""

    before: Position
    after: Position
    dice: tuple[int, ...] = ()
    """Those rolled or, for a move, those used."""
    move: Move = ()
    murders: tuple[Murder, ...] = ()
    circle: Circle = ()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class History:
    """Events as a chain, so that all the states of a long game share one past."""

    latest: Event | None = None
    earlier: "History | None" = None

    def then(self, event: Event) -> "History":
        return History(event, self)

    def __reversed__(self) -> Iterator[Event]:
        link: History | None = self
        while link is not None and link.latest is not None:
            yield link.latest
            link = link.earlier

    def __iter__(self) -> Iterator[Event]:
        return reversed(list(reversed(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(self.latest)

    def __repr__(self) -> str:
        return f"History({list(self)})"


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat | None
    position: Position
    history: History


def pawns(view: View) -> dict[Seat, list[str]]:
    return {seat: [NAMES[place] for place in view.position.pawns[seat]] for seat in SEATS}
