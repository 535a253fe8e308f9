"""Builds what waiting seats and the public screen show, and says how long to show it."""

from dataclasses import replace

from pi_app.games.cluedo.rules.board import SQUARES
from pi_app.games.cluedo.rules.events import (
    Accused,
    Claimed,
    Dealt,
    Moved,
    Rolled,
    Showed,
    Suggested,
)
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.games.cluedo.ui.minimap import minimap
from pi_app.games.cluedo.ui.phrases import (
    blanks,
    card_names,
    just_accused,
    last_turn,
    passes,
    piece_moves,
    question,
    text,
    weapon_places,
)
from pi_app.games.cluedo.ui.real_deck import claim_lines, watch_entry
from pi_app.prompts import Prompt
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name


def watch(view: View, seat: Seat | None) -> Prompt:
    public = view.public
    if view.solution:
        finale = _finale(public, text("finale.solution", **blanks(view.solution)), seat)
        return replace(finale, cards=card_names(view.solution))
    if public.phase is Phase.OVER:
        return _finale(public, text("finale.unknown"), seat)
    if public.phase is Phase.ENTRY:
        return watch_entry(public)
    if public.phase is Phase.DEAL:
        return Prompt("watch", text("title"), (text("watch.dealing"),))
    who = seat_name(public.player)
    title = text("watch.turn", who=who)
    match event := public.history[-1]:
        case Dealt():
            return Prompt("watch", text("setup.title"), weapon_places(public))
        case Rolled(dice=dice):
            rolled = text("watch.rolled", total=sum(dice))
            return Prompt("watch", title, headline=rolled, dice=dice)
        case Moved(origin=origin, to=to) if to in SQUARES:
            return Prompt(
                "watch",
                text("watch.name", who=who),
                piece_moves(event),
                picture=minimap(origin, to),
            )
        case Moved(by_passage=True):
            return Prompt("watch", title, (text("watch.passage"), *piece_moves(event)))
        case Moved(by_hand=True) | Moved(towards=str()):
            return Prompt("watch", title, piece_moves(event))
        case Claimed(cards=cards):
            title = text("watch.accuses", who=who)
            return Prompt("watch", title, claim_lines(public), cards=card_names(cards))
        case Moved():
            return Prompt("watch", title, piece_moves(event), dice=public.dice)
        case Suggested() | Showed():
            return _suggestion(public)
    lines, news = last_turn(public)
    return Prompt("watch", title, lines, news=news, cards=just_accused(public))


def _suggestion(public: Public) -> Prompt:
    asked = public.suggestions[-1]
    if asked.shower is None:
        answer = text("brief.unrefuted")
    else:
        key = "brief.must_show" if public.phase is Phase.SHOW else "brief.showed"
        answer = text(key, who=seat_name(asked.shower))
    lines = (question(asked.cards), *piece_moves(asked), *passes(asked), answer)
    title = text("watch.suggests", who=seat_name(asked.seat))
    return Prompt("watch", title, lines, cards=card_names(asked.cards))


def _finale(public: Public, solution: Phrase, seat: Seat | None) -> Prompt:
    if public.winner is None:
        title = text("finale.nobody")
    elif public.winner == seat:
        title = text("finale.you")
    else:
        title = text("finale.winner", who=seat_name(public.winner))
    return Prompt("finale", title, (solution,))


def linger(view: View) -> float:
    """Returns the beats that a bot waits after the last action. It never depends on a hand."""
    match event := view.public.history[-1] if view.public.history else None:
        case Dealt():
            return 15.0
        case Rolled():
            return 1.5
        case Moved():
            return 3.0
        case Suggested(cards=(_, _, room)):
            return 3.5 + 1.5 * ((event.pawn_from != room) + (event.weapon_from != room))
        case Showed():
            return 2.5
        case Accused() | Claimed():
            return 6.0
    return 0.5
