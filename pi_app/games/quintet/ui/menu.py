"""Builds Quintet's items in a seat's menu: where everything is, and how to play."""

from functools import partial

from pi_app.games.quintet.rules.position import Phase, Position
from pi_app.games.quintet.rules.view import View
from pi_app.games.quintet.ui.circle import closed_up
from pi_app.games.quintet.ui.phrases import places, ring, say
from pi_app.games.quintet.ui.teaching import help_pages
from pi_app.prompts import Ask, Choice, Pages, Prompt, booklet
from pi_app.seats import SEATS, Seat
from pi_app.text import Phrase, seat_name

SEATS_A_PAGE = 3


def menu(view: View) -> tuple[Choice, ...]:
    return (
        Choice("where", say("where.title"), Ask(partial(_where, view))),
        Choice("help", say("help.title"), Ask(partial(_help, view))),
    )


def _help(view: View) -> Prompt:
    return booklet("quintet.help", say("help.title"), help_pages(view))


def _where(view: View) -> Prompt:
    return booklet("quintet.where", say("where.title"), where(view))


def where(view: View) -> Pages:
    position = view.position
    pages: list[tuple[Phrase, ...]] = [(say("where.nowhere"),)]
    if position.phase is not Phase.DRAW:
        lines = tuple(_whereabouts(position, seat) for seat in SEATS)
        pages = [lines[:SEATS_A_PAGE], lines[SEATS_A_PAGE:]]
    if position.circle:
        pages.append((say("watch.circle"), ring(closed_up(position.circle, position))))
    return tuple(pages)


def _whereabouts(position: Position, seat: Seat) -> Phrase:
    who = seat_name(seat)
    if position.pawns[seat]:
        return say("where.pawns", who=who, places=places(position, seat))
    waiting = seat == position.sixth and position.phase is not Phase.OVER
    return say("where.sixth" if waiting else "where.dead", who=who)
