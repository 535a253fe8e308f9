"""Builds what waiting seats and the public screen show, and says how long to show it."""

from dataclasses import replace

from pi_app.games.cluedo.rules.board import SQUARES
from pi_app.games.cluedo.rules.events import (
    Accused,
    Claimed,
    Dealt,
    Moved,
    Peeked,
    Rolled,
    Showed,
    Suggested,
)
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.games.cluedo.ui.chores import due, move_lines, with_earlier_chores
from pi_app.games.cluedo.ui.minimap import minimap
from pi_app.games.cluedo.ui.phrases import blanks, card_names, question, text, weapon_places
from pi_app.games.cluedo.ui.real_deck import watch_entry
from pi_app.games.cluedo.ui.recap import aftermath, answer, last_question, recap
from pi_app.games.cluedo.ui.verdict import claim_lines
from pi_app.games.protocol import PromptContext
from pi_app.prompts import Prompt
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name


def watch(view: View, seat: Seat | None, context: PromptContext) -> Prompt:
    public = view.public
    if view.solution:
        finale = _finale(public, text("finale.solution", **blanks(view.solution)))
        return replace(finale, cards=card_names(view.solution))
    if public.phase is Phase.OVER:
        return _finale(public, text("finale.unknown"))
    if public.phase is Phase.ENTRY:
        return watch_entry(public)
    if public.phase is Phase.DEAL:
        return Prompt("watch", text("title"), (text("watch.dealing"),))
    if isinstance(public.history[-1], Dealt):
        return _dealt(public, seat, context)
    return with_earlier_chores(_in_play(public, context), context)


def _dealt(public: Public, seat: Seat | None, context: PromptContext) -> Prompt:
    lines: tuple[Phrase, ...]
    if not context.chores:
        lines = (text("watch.dealt"), text("watch.starts", who=seat_name(public.player)))
        return Prompt("watch", text("title"), lines)
    # Run together, the six leave a player's pod a row on which to offer the hand.
    lines = (text("menu.list", cards=weapon_places(public)),) if seat else context.chores
    return Prompt("watch", text("setup.title"), lines)


def _in_play(public: Public, context: PromptContext) -> Prompt:
    who = seat_name(public.player)
    title = text("watch.turn", who=who)
    match event := public.history[-1]:
        case Rolled(dice=dice):
            rolled = text("watch.rolled", total=sum(dice))
            return Prompt("watch", title, headline=rolled, dice=dice)
        case Moved(origin=origin, to=to) if to in SQUARES:
            title, lines = text("watch.name", who=who), move_lines(event, context)
            return Prompt("watch", title, lines, picture=minimap(origin, to))
        case Moved(by_passage=True):
            return Prompt("watch", title, (*move_lines(event, context), text("watch.passage")))
        case Moved(by_hand=True) | Moved(towards=str()):
            return Prompt("watch", title, move_lines(event, context))
        case Moved():
            return Prompt("watch", title, move_lines(event, context), dice=public.dice)
        case Claimed(cards=cards):
            title = text("watch.accuses", who=who)
            return Prompt("watch", title, claim_lines(public), cards=card_names(cards))
        case Accused(seat=seat):
            lines, news, named = recap(public, context)
            title = text("watch.accused", who=seat_name(seat))
            return Prompt("watch", title, lines, news=news, cards=named)
    if not last_question(public):
        return Prompt("watch", title, recap(public, context).lines)
    return _suggestion(public, context)


def _suggestion(public: Public, context: PromptContext) -> Prompt:
    """Keeps a suggestion under its asker's name until the next player has done something."""
    asked, ended = public.suggestions[-1], public.phase is Phase.START
    key = "watch.suggests" if public.phase is Phase.SHOW else "watch.asked"
    lines = (question(asked.cards), *due(asked, context), answer(public))
    news = aftermath(public)
    if ended:
        news += (text("watch.next", who=seat_name(public.player)),)
    title, cards = text(key, who=seat_name(asked.seat)), card_names(asked.cards)
    return Prompt("watch", title, lines, news=news, cards=cards)


def _finale(public: Public, solution: Phrase) -> Prompt:
    if public.winner is None:
        title = text("finale.nobody")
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
        case Showed() | Peeked():
            return 2.5
        case Accused() | Claimed():
            return 6.0
    return 0.5
