"""Works out what a notebook says of each card and holder, for the pod's pages and the grid."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from pi_app.games.cluedo.deduction import ENVELOPE, ROW, Contradiction, Evidence, count, evidence
from pi_app.games.cluedo.rules.cards import CARDS, Card
from pi_app.games.cluedo.rules.events import Accused
from pi_app.games.cluedo.rules.state import View
from pi_app.games.cluedo.ui.phrases import text
from pi_app.games.notebook import NotebookContext
from pi_app.model.frozen import frozen
from pi_app.text import Name, Phrase, seat_name

REASONING = ("deduce", "odds")
YES, NO = "✓", "✗"

Signs: TypeAlias = Mapping[tuple[Card, int], str]


@frozen
class Book:
    signs: Signs
    """The signs are keyed by card and holder. Where there is nothing to say, there is no entry."""
    proved_from: Evidence | None = None
    """This is the evidence that the signs follow from, or None for plain notes."""
    favourites: tuple[Card, ...] = ()
    """With odds, this lists every card, the likeliest in the envelope first."""
    trouble: Phrase | None = None
    """This says why there are only plain notes, at a level that promises more."""

    def sign(self, card: Card, holder: int) -> str:
        return self.signs.get((card, holder), "")

    def holder(self, card: Card) -> int | None:
        return next((h for (c, h), sign in self.signs.items() if c == card and sign == YES), None)


def holders(view: View) -> tuple[int, ...]:
    return (ENVELOPE, *view.public.seats, *([ROW] if view.public.row_size else []))


def holder_name(holder: int) -> Phrase:
    """Names a seat, the envelope or the row, as the heading of its column."""
    if holder == ROW:
        return Name("cluedo.row")
    return text("book.envelope") if holder == ENVELOPE else seat_name(holder)


def mark_key(card: Card, holder: int) -> str:
    return f"{card}:{holder}"


def overruled_in(view: View) -> int | None:
    """Returns the turn, if any, in which the real envelope showed a hand to be entered wrongly."""
    history = view.public.history
    return next((e.turn for e in history if isinstance(e, Accused) and e.overruled), None)


def percent(deals: int, total: int) -> str:
    """Formats the odds of an open question, never rounding them to 0% or 100%."""
    return f"{min(99, max(1, (200 * deals + total) // (2 * total)))}%"


def read(view: View, context: NotebookContext) -> Book | None:
    """Returns the seat's book. During a count that is the last book, or None if there is none."""
    notes = _notes(view)
    if context.level not in REASONING:
        return notes
    if (turn := overruled_in(view)) is not None:
        return replace(notes, trouble=text("book.overruled", turn=turn))
    known = evidence(view)
    work = partial(_reason, known, notes, with_odds=context.level == "odds")
    slot = "book", context.level, view.seat, view.hand
    return context.later((slot, known), work, slot)


def _notes(view: View) -> Book:
    assert view.seat is not None
    seen = {shown.card: shown.by for shown in view.seen + view.peeked}
    where = dict.fromkeys(view.hand, view.seat) | seen
    signs = {(card, view.seat): NO for card in CARDS}
    for card, holder in where.items():
        signs |= {(card, other): YES if other == holder else NO for other in holders(view)}
    return Book(signs)


def _reason(known: Evidence, notes: Book, *, with_odds: bool) -> Book:
    try:
        tally = count(known)
    except Contradiction as slip:
        return replace(notes, trouble=text("book.misfit", turn=slip.turn))
    signs = {}
    for card in CARDS:
        for holder in (ENVELOPE, *dict(known.sizes)):
            deals = tally.deals[card][holder]
            if deals in (0, tally.total):
                signs[card, holder] = YES if deals else NO
            elif with_odds:
                signs[card, holder] = percent(deals, tally.total)
    favourites = sorted(CARDS, key=lambda card: -tally.deals[card][ENVELOPE])
    return Book(signs, known, tuple(favourites) if with_odds else ())
