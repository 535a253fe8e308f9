"""What one phone is told, besides the public scene."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pi_app.games.notebook import NotebookSheet
from pi_app.prompts import Page
from pi_app.seats import Seat


@dataclass(frozen=True)
class PhoneView:
    """One seat's prompt and notebook."""

    seat: Seat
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
