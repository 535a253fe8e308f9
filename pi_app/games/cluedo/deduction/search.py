"""Decides whether any deal fits, which is far quicker than counting them and needs no numpy.

The search branches only on clues of the form "one of these" and "not all of these". Once they
are met, what is left is a matching of cards to hands, which Hall's theorem decides.
"""

from pi_app.games.cluedo.deduction.clues import Evidence, Holder
from pi_app.games.cluedo.deduction.puzzle import BIT, DECK, Puzzle
from pi_app.games.cluedo.rules.cards import Card


def fits(
    evidence: Evidence,
    also_not: tuple[Card, Holder] | None = None,
    also: tuple[Card, Holder] | None = None,
) -> bool:
    """Returns whether some deal fits, in which one holder also lacks a card, or also has one."""
    puzzle = Puzzle.of(evidence)
    for slot, holder in enumerate(puzzle.holders):
        if also_not and holder == also_not[1]:
            puzzle.may[slot] &= ~BIT[also_not[0]]
        if also and holder != also[1]:
            puzzle.may[slot] &= ~BIT[also[0]]
    return sum(puzzle.sizes) == DECK.bit_count() and _solvable(puzzle)


def _solvable(puzzle: Puzzle) -> bool:
    while puzzle.settle() and _hands_can_be_filled(puzzle):
        if puzzle.needs:
            slot, cards = min(puzzle.needs, key=lambda need: need[1].bit_count())
        elif puzzle.wrong:
            slot = next(s for s in (-3, -2, -1) if not puzzle.has[s])
            cards = puzzle.may[slot]
        else:
            return True
        card = cards & -cards
        guess = puzzle.copy()
        guess.has[slot] |= card
        if _solvable(guess):
            return True
        puzzle.may[slot] &= ~card
    return False


def _hands_can_be_filled(puzzle: Puzzle) -> bool:
    """Returns whether every group of slots has as many possible cards as it has gaps."""
    groups = [(0, 0)]
    for size, may, has in zip(puzzle.sizes, puzzle.may, puzzle.has, strict=True):
        if gaps := size - has.bit_count():
            free = may & ~has
            groups += [(cards | free, wanted + gaps) for cards, wanted in groups]
    return all(cards.bit_count() >= wanted for cards, wanted in groups)
