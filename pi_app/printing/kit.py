"""Holds what a document is drawn for: a paper, a language and settings. Sizes are in mm."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pi_app.config.settings import Settings
from pi_app.model.frozen import frozen
from pi_app.text import Text, Value
from pi_app.words import Words

if TYPE_CHECKING:
    from pi_app.printing.pen import Pen

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "poster": (210.0, 297.0)}
"""With `poster` the boards are whole, each on a page of its own size, and the rest is on A4."""
MARGIN = 10.0
"""What a home printer may leave blank at each edge."""
FOOTER = 12.0


@frozen
class Kit:
    words: Words
    paper: str
    settings: Settings
    margin: float = MARGIN
    plug_in: str | None = None
    """The plug-in whose pages are being drawn. They carry its credit in place of the usual."""

    @property
    def width(self) -> float:
        return PAPERS[self.paper][0]

    @property
    def height(self) -> float:
        return PAPERS[self.paper][1]

    @property
    def area(self) -> tuple[float, float, float, float]:
        """Returns the left, top, width and height inside the margins and above the footer."""
        edges = 2 * self.margin
        return self.margin, self.margin, self.width - edges, self.height - edges - FOOTER

    def say(self, key: str, /, **values: Value) -> str:
        return self.words.say(Text(key, **values))


@frozen
class Document:
    name: str
    """Of the file, without `.pdf`."""
    draw: Callable[["Pen"], None]
    """Starts each page with `pen.page()`."""
