"""What a phone may ask of the table, and all that it is told besides the public scene.

To the table a phone is one more pod, numbered `PHONE` plus its seat. It is known by a key: the
hash of a token that only the phone and the server ever see.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pi_app.games.notebook import NotebookSheet
from pi_app.prompts import Page
from pi_app.seats import Seat

PHONE = 10

Refusal: TypeAlias = Literal["taken", "not_playing", "busy", "name", "stranger", "stale", "choice"]
"""`taken`: a pod has the seat in the lobby. `not_playing`: it is not in this game. `busy`: another
claim or a self-test comes first. `name`: another seat or card is called that. `stranger`: no seat
has this key. `stale`: the question has changed. `choice`: no such thing can be picked."""

Reply: TypeAlias = Callable[[Refusal | None], None]
"""Called on the table's thread, once the outcome is stored and the handsets are published."""


@dataclass(frozen=True)
class Sit:
    """Take a seat: at once in the lobby, and by an announced takeover in a game."""

    key: str
    seat: Seat
    name: str
    """Checked by `config.naming`; empty for the seat's own."""
    language: str
    reply: Reply


@dataclass(frozen=True)
class Answer:
    key: str
    serial: int
    """That of the handset which was read. `menu` and `mark` ignore it."""
    do: Literal["pick", "point", "go", "back", "menu", "mark"]
    """`pick` and `point` take a choice's id. `go` takes one of `places`, and points at the next
    choice that leads there. `menu` opens or closes it. `mark` takes a cell's key, and steps its
    mark through `MARKS`."""
    value: str
    reply: Reply


@dataclass(frozen=True)
class Invitation:
    """How to join, for the table's screens."""

    address: str
    code: str


@dataclass(frozen=True)
class PhoneView:
    seat: Seat
    page: Page | None = None
    """None while the others are being asked to agree to a takeover."""
    serial: int = 0
    in_menu: bool = False
    can_go_back: bool = False
    places: tuple[str, ...] = ()
    marks: Mapping[str, str] = field(default_factory=dict)
    sheet: Callable[[], NotebookSheet | None] = lambda: None
    """The hand and the notebook. Pure, but maybe slow; the same object until they may change."""
