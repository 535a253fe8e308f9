"""Reviews a finished game: when each seat could have known, and which question taught most."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from pi_app.games.cluedo.deduction import Contradiction, Evidence, count, evidence
from pi_app.games.cluedo.rules.state import Public, State, view
from pi_app.games.cluedo.ui.notebook.book import overruled_in
from pi_app.games.cluedo.ui.phrases import blanks, text
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name


def review(states: Sequence[State]) -> tuple[Phrase, ...]:
    state = states[-1]
    public = state.public
    if not public.turn:
        return ()
    if (turn := overruled_in(view(state, None))) is not None:
        return (text("book.overruled", turn=turn), text("review.unsound"))
    known = {seat: evidence(view(state, seat)) for seat in public.seats}

    @cache
    def answers(seat: Seat, clues: int) -> int:
        """Counts the envelopes that were possible after this many of the seat's clues."""
        return len(count(replace(known[seat], clues=known[seat].clues[:clues])).envelopes)

    try:
        return (*_who_knew(public, known, answers), *_best_question(public, known, answers))
    except Contradiction as slip:
        return (text("book.misfit", turn=slip.turn), text("review.unsound"))


def _who_knew(
    public: Public, known: dict[Seat, Evidence], answers: Callable[[Seat, int], int]
) -> Iterator[Phrase]:
    def first_sure(seat: Seat) -> int:
        clues = known[seat].clues
        needed = bisect_left(range(len(clues)), True, key=lambda n: answers(seat, n + 1) == 1)
        return clues[needed].turn

    left = {seat: answers(seat, len(known[seat].clues)) for seat in known}
    sure = {seat: first_sure(seat) for seat in known if left[seat] == 1}
    if (winner := public.winner) is None:
        yield text("review.nobody", turn=public.turn)
    elif winner in sure:
        yield text("review.won", who=seat_name(winner), turn=public.turn, since=sure[winner])
    else:
        yield text("review.guessed", who=seat_name(winner), turn=public.turn, n=left[winner])
    for seat in sorted(known, key=lambda seat: (left[seat], sure.get(seat, 0))):
        if seat != winner and seat in sure:
            yield text("review.knew", who=seat_name(seat), turn=sure[seat])
        elif seat != winner:
            yield text("review.never", who=seat_name(seat), n=left[seat])


def _best_question(
    public: Public, known: dict[Seat, Evidence], answers: Callable[[Seat, int], int]
) -> Iterator[Phrase]:
    """Tells of the first suggestion that ruled out the largest share of its asker's answers."""
    best, found = Fraction(1), None
    spent: set[Seat] = set()
    for asked in public.suggestions:
        if (seat := asked.seat) in spent:
            continue
        clues = known[seat].clues
        earlier = sum(clue.turn < asked.turn for clue in clues)
        replies = sum(clue.turn == asked.turn and clue.kind != "wrong" for clue in clues)
        before = answers(seat, earlier)
        if before <= best:
            # Even going down to one answer would not beat the best.
            spent.add(seat)
            continue
        after = answers(seat, earlier + replies)
        if Fraction(before, after) > best:
            best, found = Fraction(before, after), (asked, before, after)
    if found:
        asked, before, after = found
        who = seat_name(asked.seat)
        yield text("review.question", who=who, turn=asked.turn, **blanks(asked.cards))
        yield text("review.taught", who=who, before=before, after=after)
