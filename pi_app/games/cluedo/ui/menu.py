"""Builds Cluedo's items in a seat's menu, and the short cuts to the hand and the notebook."""

from dataclasses import replace
from functools import partial

from pi_app.games.cluedo.rules.board import is_room
from pi_app.games.cluedo.rules.cards import ROW, Card
from pi_app.games.cluedo.rules.events import Moved
from pi_app.games.cluedo.rules.state import Phase, Public, Shown, View
from pi_app.games.cluedo.ui.card_choices import Glance
from pi_app.games.cluedo.ui.lessons import help_pages
from pi_app.games.cluedo.ui.notebook import glance_choice, is_dealt, notebook_choice
from pi_app.games.cluedo.ui.phrases import hand_lines, name, text, weapon_places
from pi_app.games.notebook import NotebookContext
from pi_app.prompts import Ask, Choice, Pages, Prompt, booklet
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name

_LINES_A_PAGE = 3


def menu(view: View) -> tuple[Choice, ...]:
    everyone = (
        Choice("where", text("menu.where"), Ask(partial(_where, view))),
        Choice("help", text("menu.help"), Ask(partial(_help, view.public))),
    )
    if view.seat is None:
        return everyone
    warning = (text("menu.secret"),)
    return (
        replace(hand_choice(view), lines=warning),
        Choice("seen", text("menu.seen"), Ask(partial(_seen, view)), warning),
        *everyone,
    )


def hand_choice(view: View) -> Choice:
    return Choice("cards", text("menu.cards"), Ask(partial(hand_page, view)))


def in_first_round(view: View) -> bool:
    """Returns whether the table dealt this seat's hand, and its first turn is not yet over."""
    public = view.public
    return not public.real_cards and view.seat in public.seats[max(0, public.turn - 1) :]


def while_waiting(view: View, context: NotebookContext) -> Choice | None:
    """Offers the hand until a seat has played, and from then on its notebook, if it has one."""
    if not is_dealt(view) or view.public.phase is Phase.OVER:
        return None
    if in_first_round(view) or context.level == "off":
        return hand_choice(view)
    return notebook_choice(view, context)


def glance(view: View, context: NotebookContext | None) -> Glance:
    """Lets a list end with a look at the notebook, or at the hand for one who keeps it on paper."""

    def choices(kind: tuple[Card, ...]) -> tuple[Choice, ...]:
        if context is None:
            return ()
        return (
            hand_choice(view) if context.level == "off" else glance_choice(view, context, kind),
        )

    return choices


def _pages(lines: tuple[Phrase, ...]) -> Pages:
    return tuple(lines[at : at + _LINES_A_PAGE] for at in range(0, len(lines), _LINES_A_PAGE))


def hand_page(view: View) -> Prompt:
    page = hand_lines(view.hand) or (text("entry.none"),)
    return booklet("cards", text("menu.cards"), (page,), secret=True)


def _seen(view: View) -> Prompt:
    latest_first = sorted(view.seen + view.peeked, key=lambda shown: -shown.turn)
    lines = tuple(dict.fromkeys(map(_seen_line, latest_first)))
    pages = _pages(lines or (text("menu.nothing"),))
    return booklet("shown", text("menu.seen"), pages, secret=True)


def _seen_line(shown: Shown) -> Phrase:
    if shown.by == ROW:
        return text("menu.peeked", card=name(shown.card))
    return text("menu.shown", who=seat_name(shown.by), card=name(shown.card))


def where(view: View) -> Pages:
    pawns = tuple(_pawn(view.public, seat) for seat in view.public.pawns)
    return _pages(pawns + weapon_places(view.public))


def _pawn(public: Public, seat: Seat) -> Phrase:
    place = public.pawns[seat]
    moves = [event for event in public.history if isinstance(event, Moved) and event.seat == seat]
    if moves and moves[-1].towards and not is_room(place):
        return text("own.heading", who=seat_name(seat), room=name(moves[-1].towards))
    return text("menu.pawn", who=seat_name(seat), place=name(place))


def _where(view: View) -> Prompt:
    return booklet("where", text("menu.where"), where(view))


def _help(public: Public) -> Prompt:
    return booklet("help", text("menu.help"), help_pages(public))
