"""Everything that the table can be told. `Table.handle` takes one of these at a time."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pi_app.buttons import Hold, Press
from pi_app.games.entries import SavedGame
from pi_app.games.match import Match
from pi_app.model.faults import Fault
from pi_app.seats import Seat
from pi_app.table.jobs import JobResult
from pi_app.text import Phrase


@dataclass(frozen=True)
class Tick:
    """Time has passed. The app sends one before it draws, and one at each `Table.deadline`."""


@dataclass(frozen=True)
class TagTapped:
    """A tag has touched the card reader."""

    thing: str | None
    """The id of what the tag is stuck on, or None if it is not enrolled."""


@dataclass(frozen=True)
class Sit:
    """A new phone asks for a seat: at once in the lobby, and by a takeover in a game."""

    key: str
    seat: Seat
    name: str
    """A name that `config.naming` has checked, or empty for the seat's own."""
    language: str


@dataclass(frozen=True)
class Answer:
    """A seated phone answers its prompt."""

    key: str
    serial: int
    """The serial of the `PhoneView` that is being answered. `menu` and `mark` ignore it."""
    do: Literal["pick", "point", "go", "back", "menu", "mark"]
    """`pick` and `point` take a choice's id. `go` takes one of `places`, and points at the next
    choice that leads there. `menu` opens or closes it. `mark` takes a cell's key, and steps its
    mark through `MARKS`."""
    value: str


@dataclass(frozen=True)
class Invitation:
    """The address and code by which phones join, for the table's screens to show."""

    address: str
    code: str


@dataclass(frozen=True)
class FaultsChanged:
    """These are all the faults that the devices and the store now have."""

    faults: frozenset[Fault]


@dataclass(frozen=True)
class GameLoaded:
    """The store has answered a `LoadGame`."""

    saved: SavedGame


@dataclass(frozen=True)
class OpenMatch:
    """Play goes on from a match that is not in the store, such as a record from a file."""

    match: Match


@dataclass(frozen=True)
class Announce:
    """The app has something to tell everyone."""

    title: Phrase
    text: Phrase


@dataclass(frozen=True)
class Prefer:
    """A setting has been chosen outside the menus, as the colour order is."""

    key: str
    value: Any


@dataclass(frozen=True)
class Suspend:
    """The app needs the screens for a while, so the game pauses and every secret closes."""


@dataclass(frozen=True)
class KeepAwake:
    """People are using the table in a way that it cannot see, such as the self-test."""


Event: TypeAlias = (
    Tick
    | Press
    | Hold
    | TagTapped
    | Sit
    | Answer
    | JobResult
    | Invitation
    | FaultsChanged
    | GameLoaded
    | OpenMatch
    | Announce
    | Prefer
    | Suspend
    | KeepAwake
)
