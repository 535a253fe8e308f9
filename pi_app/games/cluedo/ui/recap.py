"""Sums up the turn before this one, for whoever looks up late.

Who asked, the three cards and the answer are lines, which a screen never leaves out.
"""

from typing import NamedTuple

from pi_app.games.cluedo.rules.events import Accused, Ended, Moved, Peeked, Suggested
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


def aftermath(public: Public) -> tuple[Phrase, ...]:
    """Returns the lesser news of the latest suggestion: who passed, a look at the row, a mend."""
    asked, mends = public.suggestions[-1], mend_news(public)
    if asked.shower:
        return passes(asked, in_words=2) + mends
    looks = (e for e in public.history[-3:] if isinstance(e, Peeked) and e.turn == asked.turn)
    return tuple(text("row.peeked", who=seat_name(e.seat), number=e.number) for e in looks) + mends


def mend_news(public: Public) -> tuple[Phrase, ...]:
    """Tells everyone who mended a card while the latest suggestion was open, but not which."""
    turn = public.suggestions[-1].turn
    seats = (seat for seat, when in public.mended.items() if when == turn)
    return tuple(text("mend.brief", who=seat_name(seat)) for seat in seats)


def recap(public: Public, context: PromptContext) -> Recap:
    last, asked = public.history[-1], last_question(public)
    if isinstance(last, Accused):
        who, cards = seat_name(last.seat), card_names(last.cards)
        if asked:
            news = (answer(public), text("brief.guess", **blanks(last.cards)))
            return Recap((_who_asked(asked), text("brief.out", who=who)), news)
        wrong = text("brief.wrong", who=who, **blanks(last.cards))
        return Recap((wrong, *due(last, context)), (), cards)
    if asked:
        return Recap((_who_asked(asked), answer(public)), aftermath(public))
    if isinstance(last, Ended) and last.stuck:
        return Recap((text("brief.stuck", who=seat_name(last.seat)),))
    moves = (e for e in public.history[-2:] if isinstance(e, Moved))
    return Recap(tuple(line for move in moves for line in move_lines(move, context)))


def recap_of_round(public: Public, context: PromptContext) -> Recap:
    """Prefers a question put since the player's last turn to a mere move that came after it."""
    told, asked = recap(public, context), public.suggestions[-1:]
    accused = isinstance(public.history[-1], Accused)
    if not asked or last_question(public) or accused or context.chores:
        return told
    if asked[0].turn <= public.turn - len(public.seats) + len(public.out):
        return told
    return Recap((_who_asked(asked[0]), answer(public)), told.lines)


def _who_asked(asked: Suggested) -> Phrase:
    return text("brief.asked", who=seat_name(asked.seat), **blanks(asked.cards))
