"""Something that borrows every pod and light for a while, such as the self-test."""

from collections.abc import Mapping
from typing import Protocol

from pi_app.buttons import Hold, Press
from pi_app.model.glow import Glows
from pi_app.model.taps import Tap
from pi_app.prompts import Page


class Mode(Protocol):
    """Takes the presses and draws the screens in the table's place, until it is done."""

    @property
    def done(self) -> bool: ...

    def handle(self, event: Press | Hold | Tap, now: float) -> None: ...

    def tick(self, now: float) -> None: ...

    def deadline(self) -> float | None: ...

    def pages(self) -> Mapping[int, Page | bytes]:
        """Returns, for every screen, a page or the 1,024 bytes of a picture."""

    def glows(self) -> Glows: ...
