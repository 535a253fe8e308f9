"""Computes exact odds from the number of deals that fit, for each card and holder."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import field, replace
from functools import cached_property, lru_cache
from typing import Any

from pi_app.errors import ParlourError
from pi_app.games.cluedo.deduction.clues import ENVELOPE, Evidence, Holder, evidence
from pi_app.games.cluedo.deduction.puzzle import BIT, DECK, Puzzle, bits
from pi_app.games.cluedo.deduction.search import fits
from pi_app.games.cluedo.rules.cards import CARDS, ROW, Card, Trio
from pi_app.games.cluedo.rules.state import Phase, View
from pi_app.model.frozen import frozen

_CARD = {bit: card for card, bit in BIT.items()}


class Contradiction(ParlourError):
    """No deal fits the evidence, as after a slip with real cards."""

    def __init__(self, turn: int) -> None:
        super().__init__(turn)
        self.turn = turn
        """The first turn at which no deal fits; 0 if the hand and the hand sizes clash."""

    def __str__(self) -> str:
        return f"no deal fits what was seen up to turn {self.turn}: a card or an answer was wrong"


@frozen
class Count:
    """Callers share one through the cache, and must not change it."""

    total: int
    deals: Mapping[Card, Mapping[Holder, int]]
    """For every card and every holder, in how many of the deals it has that card."""
    _envelopes: Callable[[], Mapping[int, int]] = field(repr=False, compare=False)

    @cached_property
    def envelopes(self) -> Mapping[Trio, int]:
        """Counts the deals for each envelope that is still possible, in the order of the cards."""
        found = sorted((tuple(bits(trio)), deals) for trio, deals in self._envelopes().items())
        return {(_CARD[s], _CARD[w], _CARD[r]): deals for (s, w, r), deals in found}

    def chance(self, card: Card, holder: Holder) -> float:
        return self.deals[card][holder] / self.total


@lru_cache(maxsize=64)
def count(evidence: Evidence) -> Count:
    """Raises `Contradiction` if no deal fits."""
    from pi_app.games.cluedo.deduction.tally import tally  # numpy is slow to load on a Pi

    puzzle = Puzzle.of(evidence)
    found = sum(puzzle.sizes) == DECK.bit_count() and puzzle.settle() and tally(puzzle)
    if not found:
        raise Contradiction(_first_misfit(evidence))
    nobody = dict.fromkeys(puzzle.holders, 0)
    deals = {card: nobody.copy() for card in CARDS}
    for holder, held in zip(puzzle.holders, puzzle.has, strict=True):
        for bit in bits(held):
            deals[_CARD[bit]][holder] = found.total
    for holder, row in found.deals.items():
        for bit, number in zip(found.cards, row, strict=True):
            deals[_CARD[bit]][holder] = number
    return Count(found.total, deals, found.envelopes)


def _first_misfit(evidence: Evidence) -> int:
    def broken(turn: int) -> bool:
        return not fits(replace(evidence, clues=tuple(c for c in evidence.clues if c.turn <= turn)))

    turns = sorted({0, *(clue.turn for clue in evidence.clues)})
    return turns[bisect_left(turns, True, key=broken)]


def analysis(view: View) -> dict[str, Any]:
    """Returns a seat's `odds` while the game is being played, or else its `contradiction`."""
    if view.seat is None or view.public.phase in (Phase.DEAL, Phase.ENTRY, Phase.OVER):
        return {}
    try:
        counted = count(evidence(view))
    except Contradiction as error:
        return {"contradiction": str(error)}
    names = {seat: str(seat) for seat in view.public.seats} | {ENVELOPE: "envelope"}
    if view.public.row_size:
        names[ROW] = "row"
    return {"odds": {c: {name: counted.chance(c, h) for h, name in names.items()} for c in CARDS}}
