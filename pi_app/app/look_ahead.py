"""Draws the pages that a pod's next press may lead to, while its player is still reading."""

from collections.abc import Iterator

from pi_app.display import Frame, render_parts
from pi_app.prompts import Page
from pi_app.table.table import Table


class LookAhead:
    """Keeps each pod's likely next pages with their frames. None is sent until it is asked for."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._drawn: dict[int, list[tuple[Page, tuple[Frame, ...]]]] = {}
        self._to_draw: dict[int, Iterator[Page]] = {}

    def frames(self, screen: int, page: Page) -> tuple[Frame, ...]:
        """Returns the parts of the page that a screen is to show now, and looks on from there."""
        drawn = self._drawn.get(screen, ())
        self.forget(screen)
        # A pod that only watches has a footnote, which is seldom pressed.
        if page.prompt.choices and not page.prompt.footnote and page.seat is not None:
            self._to_draw[screen] = self._table.next_pages(screen)
        return next((frames for each, frames in drawn if each == page), None) or render_parts(page)

    def forget(self, screen: int) -> None:
        """Drops all that was drawn ahead for a screen."""
        self._drawn.pop(screen, None)
        self._to_draw.pop(screen, None)

    def draw_one(self) -> bool:
        """Draws one page, for the pod that changed last, and returns whether there may be more."""
        if not self._to_draw:
            return False
        screen = next(reversed(self._to_draw))
        try:
            page = next(self._to_draw[screen])
            self._drawn.setdefault(screen, []).append((page, render_parts(page)))
        except Exception:  # there are no more, or a game's error that the press itself will meet
            del self._to_draw[screen]
        return bool(self._to_draw)
