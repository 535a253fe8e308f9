"""Builds the notebook's pages on a pod: a screen for each kind, a card, and its proof.

Going back never reopens a secret, so each page's "Back" asks for the page above it anew.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pi_app.games.cluedo.deduction import ENVELOPE, ROW, Evidence
from pi_app.games.cluedo.deduction.why import Fact, why
from pi_app.games.cluedo.rules.cards import KINDS, Card
from pi_app.games.cluedo.rules.state import Phase, View
from pi_app.games.cluedo.ui.notebook import is_dealt
from pi_app.games.cluedo.ui.notebook.book import (
    NO,
    REASONING,
    YES,
    Book,
    holder_name,
    holders,
    mark_key,
    read,
)
from pi_app.games.cluedo.ui.notebook.hint import hint
from pi_app.games.cluedo.ui.notebook.reasons import explanation, statement
from pi_app.games.cluedo.ui.phrases import name, text
from pi_app.games.notebook import MARKS, NotebookContext
from pi_app.model.frozen import frozen
from pi_app.prompts import Ask, Back, Choice, Prompt, Then, booklet
from pi_app.text import Phrase, Text, seat_name

_KINDS = dict(zip(("suspects", "weapons", "rooms"), KINDS, strict=True))


def notebook(view: View, context: NotebookContext) -> tuple[Choice, ...]:
    if context.level == "off" or not is_dealt(view):
        return ()
    warning = (text("menu.secret"),)
    items = [Choice("notebook", text("book.title"), Ask(partial(opened, view, context)), warning)]
    playing = view.public.phase is not Phase.OVER and view.seat not in view.public.out
    if context.level in REASONING and playing:
        items.append(Choice("hint", text("hint.title"), Ask(partial(hint, view, context)), warning))
    return tuple(items)


def opened(view: View, context: NotebookContext) -> Prompt:
    book = read(view, context)
    if book is None:
        return _thinking("notebook", text("book.title"))
    pages = _Pages(view, context, book)
    if book.trouble:
        onward = Choice("notes", text("book.notes_only"), Ask(pages.summary))
        return Prompt("notebook", text("book.title"), (book.trouble,), (onward,), secret=True)
    return pages.summary()


def glance(view: View, context: NotebookContext, kind: tuple[Card, ...]) -> Prompt:
    """Shows the three screens, starting at one kind's, with nothing to do but close them."""
    book = read(view, context)
    if book is None:
        return _thinking("glance", text("book.title"))
    screens = tuple(_Pages(view, context, book).screen(each, Back()) for each in _KINDS)
    start = KINDS.index(kind)
    return Prompt("glance", text("book.title"), (), screens, start, secret=True, booklet=True)


def _thinking(id: str, title: Phrase) -> Prompt:
    return Prompt(id, title, (text("book.thinking"),), secret=True)


def _up(prompt: Callable[[], Prompt]) -> Choice:
    return Choice("back", Text("common.back"), Ask(prompt))


@frozen
class _Pages:
    view: View
    context: NotebookContext
    book: Book

    def summary(self, start: int = 0) -> Prompt:
        kinds = (self.screen(kind, Ask(partial(self.kind, kind))) for kind in _KINDS)
        lines = tuple(text(f"book.left_{kind}", left=self._left(kind)) for kind in _KINDS)
        choices = (*kinds, Choice("close", Text("common.close"), Back(), lines))
        return Prompt("notebook", text("book.title"), (), choices, start, secret=True)

    def screen(self, kind: str, then: Then) -> Choice:
        """Shows all the cards of a kind at once, each always in the same place, as on paper."""
        entries = tuple(map(self._entry, _KINDS[kind]))
        return Choice(kind, text(f"book.{kind}"), then, entries, columns=True)

    def _entry(self, card: Card) -> Phrase:
        what, holder = name(card), self.book.holder(card)
        if holder == ROW:
            return text("book.entry_row", what=what)
        if holder is not None and holder != ENVELOPE:
            key = "book.entry_mine" if holder == self.view.seat else "book.entry_held"
            return text(key, what=what, who=seat_name(holder))
        sign, mark = self.book.sign(card, ENVELOPE), self._mark(card, ENVELOPE)
        if mark and sign not in (YES, NO):
            key = "book.entry_both" if sign else "book.entry_marked"
            return text(key, what=what, sign=sign, mark=mark)
        return text("book.entry" if sign else "book.entry_open", what=what, sign=sign)

    def _left(self, kind: str) -> Phrase:
        book, cards = self.book, _KINDS[kind]
        if not book.proved_from:
            crossed = sum(self._shown(card, ENVELOPE) == NO for card in cards)
            return text("book.crossed", count=crossed, of=len(cards))
        left = [card for card in cards if book.sign(card, ENVELOPE) != NO]
        if len(left) > 1 and not book.favourites:
            return text("book.left", count=len(left))
        best = next((card for card in book.favourites if card in cards), left[0])
        return text("book.signed", what=name(best), sign=book.sign(best, ENVELOPE))

    def kind(self, kind: str, at: Card | None = None) -> Prompt:
        """Lists one kind's cards, first those that may be in the envelope. Marks move nothing."""
        book = self.book
        cards = [card for card in book.favourites or _KINDS[kind] if card in _KINDS[kind]]
        cards.sort(key=lambda card: book.sign(card, ENVELOPE) == NO)
        choices = (
            *(
                Choice(
                    card,
                    self._label(card),
                    Ask(partial(self.card, kind, card)),
                    self._whereabouts(card),
                )
                for card in cards
            ),
            _up(partial(self.summary, list(_KINDS).index(kind))),
        )
        start = cards.index(at) if at else 0
        return Prompt(kind, text(f"book.{kind}"), (), choices, start, secret=True)

    def _whereabouts(self, card: Card) -> tuple[Phrase, ...]:
        view, book = self.view, self.book
        if (holder := book.holder(card)) is not None:
            return (statement(view, Fact(card, holder, True)),)
        if not book.proved_from:
            marked = tuple(
                text("book.cell", who=seat_name(seat), sign=mark)
                if seat in view.public.seats
                else text("book.signed", what=holder_name(seat), sign=mark)
                for seat in holders(view)
                if (mark := self._mark(card, seat))
            )
            return (text("book.marks", marks=marked) if marked else text("book.unseen"),)
        others = [holder for holder in holders(view) if holder not in (ENVELOPE, view.seat)]
        cannot = tuple(holder_name(holder) for holder in others if book.sign(card, holder) == NO)
        may = tuple(holder_name(holder) for holder in others if book.sign(card, holder) != NO)
        out = book.sign(card, ENVELOPE) == NO
        return (
            *([text("book.not_sealed")] if out else []),
            text("book.may", who=may),
            *([text("book.cannot", who=cannot)] if cannot else []),
        )

    def card(self, kind: str, card: Card, at: int | None = None) -> Prompt:
        """Lists a card's possible holders. OK explains what is proved, and marks what is open."""
        known = self.book.holder(card)
        cells = [h for h in holders(self.view) if h != self.view.seat] if known is None else [known]
        choices = (
            *(self._cell(kind, card, holder) for holder in cells),
            _up(partial(self.kind, kind, card)),
        )
        start = cells.index(at) if at in cells else 0
        return Prompt(f"card.{card}", name(card), (), choices, start, secret=True)

    def _cell(self, kind: str, card: Card, holder: int) -> Choice:
        id, sign = str(holder), self.book.sign(card, holder)
        if sign in (YES, NO):
            fact = Fact(card, holder, sign == YES)
            lines = (statement(self.view, fact),)
            if known := self.book.proved_from:
                label = text("why.title")
                if sign == NO and holder in self.view.public.seats:  # a list may hold several
                    label = text("why.not_with", who=seat_name(holder))
                return Choice(id, label, Ask(partial(self.why, kind, known, fact)), lines)
            return Choice(id, text("book.noted"), Ask(partial(self.kind, kind, card)), lines)
        mark = self._mark(card, holder)
        following = MARKS[(MARKS.index(mark) + 1) % len(MARKS)]
        who = holder_name(holder)
        key = {ENVELOPE: "book.sealed", ROW: "book.in_row"}.get(holder, "book.held")
        asked = text(key, who=who)
        asked = text("book.signed", what=asked, sign=sign) if sign else asked
        return Choice(
            id,
            text("book.marked", what=who, mark=mark) if mark else who,
            self.context.mark(mark_key(card, holder), following),
            (asked, text("book.mark", mark=following) if following else text("book.rub_out")),
        )

    def why(self, kind: str, known: Evidence, fact: Fact) -> Prompt:
        # An older proof still holds, so the page stays open while others play on.
        slot = "why", known.hand, fact
        proof = self.context.later((slot, known), partial(why, known, fact), slot)
        if proof is None:
            return _thinking("why", text("why.title"))
        pages = booklet("why", text("why.title"), explanation(self.view, fact, proof), secret=True)
        done = Ask(partial(self.card, kind, fact.card, fact.holder))
        return replace(pages, choices=tuple(replace(page, then=done) for page in pages.choices))

    def _mark(self, card: Card, holder: int) -> str:
        mark = self.context.marks.get(mark_key(card, holder), "")
        return mark if mark in MARKS else ""

    def _shown(self, card: Card, holder: int) -> str:
        return self.book.sign(card, holder) or self._mark(card, holder)

    def _label(self, card: Card) -> Phrase:
        """Labels a card, with the player's own mark in brackets so that it never looks proved."""
        what, mark = name(card), self._mark(card, ENVELOPE)
        if sign := self.book.sign(card, ENVELOPE):
            what = text("book.signed", what=what, sign=sign)
            if sign in (YES, NO):
                return what
        return text("book.marked", what=what, mark=mark) if mark else what
