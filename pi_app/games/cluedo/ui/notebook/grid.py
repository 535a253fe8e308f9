"""Lays the whole notebook out as one grid, for a screen with room for it."""

from pi_app.games.cluedo.rules.cards import KINDS, Card
from pi_app.games.cluedo.rules.state import View
from pi_app.games.cluedo.ui.notebook import is_dealt
from pi_app.games.cluedo.ui.notebook.book import holder_name, holders, mark_key, read
from pi_app.games.cluedo.ui.phrases import name, text
from pi_app.games.notebook import Cell, NotebookContext, NotebookSheet, Row


def sheet(view: View, context: NotebookContext) -> NotebookSheet | None:
    if not is_dealt(view):
        return None
    hand = tuple(map(name, view.hand))
    if context.level == "off":
        return NotebookSheet((), (), hand)
    book = read(view, context)

    def row(card: Card) -> Row:
        cells = (Cell(book.sign(card, h) if book else "", mark_key(card, h)) for h in holders(view))
        return Row(name(card), tuple(cells))

    return NotebookSheet(
        tuple(map(holder_name, holders(view))),
        tuple(tuple(map(row, kind)) for kind in KINDS),
        hand,
        book.trouble if book else text("book.thinking"),
    )
