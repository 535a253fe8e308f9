"""Sums up the turn before this one, for whoever looks up late.

Who asked, the three cards and the answer are lines, which a screen never leaves out.
"""

from typing import NamedTuple

from pi_app.games.cluedo.rules.events import Accused, Ended, Moved, Suggested
from pi_app.games.cluedo.rules.state import Phase, Public
from pi_app.games.cluedo.ui.chores import due, move_lines
from pi_app.games.cluedo.ui.phrases import blanks, card_names, passes, text
from pi_app.games.protocol import PromptContext
from pi_app.text import Name, Phrase, seat_name


class Recap(NamedTuple):
    lines: tuple[Phrase, ...] = ()
    news: tuple[Phrase, ...] = ()
    cards: tuple[Name, ...] = ()


def last_question(public: Public) -> Suggested | None:
    """Returns the suggestion of the turn that has just ended, if it had one."""
    asked = public.suggestions[-1] if public.suggestions else None
    return asked if asked and asked.turn == public.history[-1].turn else None


def answer(public: Public) -> Phrase:
    """Says how the latest suggestion was answered, or who has yet to answer it."""
    shower = public.suggestions[-1].shower
    if shower is None:
        return text("brief.unrefuted")
    key = "brief.must_show" if public.phase is Phase.SHOW else "brief.showed"
    return text(key, who=seat_name(shower))


def recap(public: Public, context: PromptContext) -> Recap:
    last, asked = public.history[-1], last_question(public)
    question = (
        (text("brief.asked", who=seat_name(asked.seat), **blanks(asked.cards)),) if asked else ()
    )
    if isinstance(last, Accused):
        wrong = text("brief.wrong", who=seat_name(last.seat), **blanks(last.cards))
        return Recap((wrong, *due(last, context)), question, card_names(last.cards))
    if asked:
        return Recap((*question, answer(public)), passes(asked) if asked.shower else ())
    if isinstance(last, Ended) and last.stuck:
        return Recap((text("brief.stuck", who=seat_name(last.seat)),))
    moves = (e for e in public.history[-2:] if isinstance(e, Moved))
    return Recap(tuple(line for move in moves for line in move_lines(move, context)))
