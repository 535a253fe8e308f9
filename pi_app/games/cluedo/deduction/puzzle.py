"""Turns evidence into bit masks, and derives the facts that follow from it with no search.

Cards go into slots: one for each seat, then three of size one for the envelope's suspect, weapon
and room. That makes "one of each kind" a hand size like any other.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pi_app.games.cluedo.deduction.clues import ENVELOPE, Evidence, Holder
from pi_app.games.cluedo.rules.cards import CARDS, KINDS, Card

BIT = {card: 1 << place for place, card in enumerate(CARDS)}
DECK = (1 << len(CARDS)) - 1


@lru_cache(maxsize=1024)
def mask(cards: tuple[Card, ...]) -> int:
    return sum({BIT[card] for card in cards})


def bits(cards: int) -> Iterator[int]:
    while cards:
        yield (lowest := cards & -cards)
        cards ^= lowest


@dataclass(slots=True)
class Puzzle:
    holders: list[Holder]
    sizes: list[int]
    may: list[int]
    """For each slot, the cards not ruled out. It includes `has`."""
    has: list[int]
    needs: list[tuple[int, int]]
    """A slot, and cards of which it has at least one."""
    wrong: list[int]
    """Trios that are not the envelope."""

    @classmethod
    def of(cls, evidence: Evidence) -> "Puzzle":
        slot = {seat: place for place, (seat, _) in enumerate(evidence.sizes)}
        may = [DECK] * len(slot) + [mask(kind) for kind in KINDS]
        has = [0] * len(may)
        if evidence.seat in slot:
            may[slot[evidence.seat]] = has[slot[evidence.seat]] = mask(evidence.hand)
        needs, wrong = set(), set()
        for clue in evidence.clues:
            if clue.kind == "passed":
                may[slot[clue.seat]] &= ~mask(clue.cards)
            elif clue.kind == "wrong":
                wrong.add(mask(clue.cards))
            else:
                needs.add((slot[clue.seat], mask(clue.cards)))
        sizes = [size for _, size in evidence.sizes] + [1, 1, 1]
        return cls([*slot, *[ENVELOPE] * 3], sizes, may, has, list(needs), list(wrong))

    def copy(self) -> "Puzzle":
        return Puzzle(self.holders, self.sizes, self.may[:], self.has[:], self.needs, self.wrong)

    def settle(self) -> bool:
        """Draws the easy conclusions and drops the clues that they use up. False if these clash;
        true does not yet mean that a deal fits."""
        may, has = self.may, self.has
        while True:
            before = may + has
            needs = []
            for slot, cards in self.needs:
                if not cards & has[slot]:
                    cards &= may[slot]
                    if not cards:
                        return False
                    if not cards & (cards - 1):
                        has[slot] |= cards
                        continue
                    needs.append((slot, cards))
                    if has[slot].bit_count() + 1 == self.sizes[slot]:
                        may[slot] &= has[slot] | cards
            self.needs = needs
            if not (self._spare_the_innocent() and self._fill_hands()):
                return False
            if may + has == before:
                return True

    def _spare_the_innocent(self) -> bool:
        if self.wrong:
            may, has = self.may, self.has
            possible, sure = may[-3] | may[-2] | may[-1], has[-3] | has[-2] | has[-1]
            self.wrong = [trio for trio in self.wrong if not trio & ~possible]
            for trio in self.wrong:
                rest = trio & ~sure
                if not rest:
                    return False
                if not rest & (rest - 1):
                    for slot in (-3, -2, -1):
                        may[slot] &= ~rest
        return True

    def _fill_hands(self) -> bool:
        may, has = self.may, self.has
        placed = once = twice = 0
        for held, possible in zip(has, may, strict=True):
            if held & placed or held & ~possible:
                return False
            placed |= held
            twice |= once & possible
            once |= possible
        for slot, size in enumerate(self.sizes):
            if may[slot] == has[slot] and has[slot].bit_count() == size:
                continue
            possible = may[slot] & ~placed | has[slot]
            held = has[slot] | possible & ~twice
            least, most = held.bit_count(), possible.bit_count()
            if not least <= size <= most:
                return False
            may[slot] = held if least == size else possible
            has[slot] = possible if most == size else held
        return once == DECK
