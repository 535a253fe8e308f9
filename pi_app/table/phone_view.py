"""What a page is told of one seat, besides the public scene."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from pi_app.games.notebook import NotebookSheet
from pi_app.model.frozen import frozen
from pi_app.prompts import Page
from pi_app.seats import Seat
from pi_app.table.presence import Exit


@frozen
class PhoneView:
    """One seat's prompt and notebook."""

    seat: Seat | None
    """For a phone with an `exit`, the seat that it could return to, if any."""
    page: Page | None = None
    """None while the others are being asked to agree to a takeover."""
    serial: int = 0
    """Another number is another question, so that a late answer can be told from a fresh one."""
    in_menu: bool = False
    can_go_back: bool = False
    places: tuple[str, ...] = ()
    """The places on the board that the prompt can lead to."""
    marks: Mapping[str, str] = field(default_factory=dict)
    sheet: NotebookSheet | None = None
    """The hand and the notebook. The odds can be slow, so it may follow the prompt late."""
    urgent: bool = False
    """Whether the prompt needs an answer, and so must show over anything else."""
    name: str = ""
    language: str = ""
    """The name and language are the player's. They are empty for a phone that is nobody's."""
    exit: Exit | None = None
    """Why the phone has no seat. It is None while it has one, or is asking for one."""


@frozen
class PodNotebook:
    """The whole notebook of whoever holds a pod, for the page of `parlour play`."""

    seat: Seat
    marks: Mapping[str, str]
    sheet: NotebookSheet | None


@frozen
class TouchView:
    """What the table's own screen is told, when it takes touches."""

    main: PhoneView
    """The prompt, for whichever seat has the screen. The notebook is that of `peeking`."""
    cover: Literal["hold", "pod", "phone"] | None
    """Set in place of a secret: it shows while held, or is on its owner's pod or phone."""
    seats: tuple[Seat, ...]
    """The seats that are played on this screen."""
    private: tuple[Seat, ...]
    """The seats whose hand and notebook can be held open."""
    peeking: Seat | None
    buttons: int | None
    """The pod with no screen whose cursor this is, if any."""
    things: tuple[str, ...] = ()
    """The things that a `tap` may start with."""
