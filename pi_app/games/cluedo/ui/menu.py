"""Builds Cluedo's items in a seat's menu."""

from functools import partial

from pi_app.games.cluedo.rules.board import is_room
from pi_app.games.cluedo.rules.events import Moved
from pi_app.games.cluedo.rules.state import Public, View
from pi_app.games.cluedo.ui.phrases import hand_lines, name, text, weapon_places
from pi_app.prompts import Ask, Choice, Pages, Prompt, booklet
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name

_HELP = ("goal", "cards", "move", "passage", "suggest", "show", "summoned", "accuse", "buttons")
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
        Choice("cards", text("menu.cards"), Ask(partial(_cards, view)), warning),
        Choice("seen", text("menu.seen"), Ask(partial(_seen, view)), warning),
        *everyone,
    )


def _pages(lines: tuple[Phrase, ...]) -> Pages:
    return tuple(lines[at : at + _LINES_A_PAGE] for at in range(0, len(lines), _LINES_A_PAGE))


def _cards(view: View) -> Prompt:
    page = hand_lines(view.hand) or (text("entry.none"),)
    return booklet("cards", text("menu.cards"), (page,), secret=True)


def _seen(view: View) -> Prompt:
    latest_first = dict.fromkeys((shown.by, shown.card) for shown in reversed(view.seen))
    lines = tuple(text("menu.shown", who=seat_name(by), card=name(c)) for by, c in latest_first)
    pages = _pages(lines or (text("menu.nothing"),))
    return booklet("shown", text("menu.seen"), pages, secret=True)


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
    pages = ("walk" if page == "move" and public.own_board else page for page in _HELP)
    return booklet("help", text("menu.help"), tuple((text(f"help.{page}"),) for page in pages))
