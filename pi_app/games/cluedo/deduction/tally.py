"""Counts the ways to place the cards that are still loose.

Every clue is about one holder, so it can be spent on that holder's list of possible hands. A deal
is then one hand from each list with no card twice, however many clues there were. `meet` and
`sieve` both give the number of deals for each hand; the one with less work to do is used.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from pi_app.games.cluedo.deduction import meet, sieve
from pi_app.games.cluedo.deduction.clues import ENVELOPE, Holder
from pi_app.games.cluedo.deduction.meet import Hands
from pi_app.games.cluedo.deduction.puzzle import DECK, Puzzle, bits

SMALL = 30_000
"""Work below which it is not worth asking what the sieve would cost."""
FEW = 7
"""Up to this many cards to choose from, plain Python lists the hands sooner than numpy."""


class Tally(NamedTuple):
    total: int
    cards: list[int]
    """The loose cards."""
    deals: dict[Holder, list[int]]
    """For each holder with a gap, the deals that give it each loose card."""
    envelopes: Callable[[], dict[int, int]]


def tally(puzzle: Puzzle) -> Tally | None:
    """Counts the deals that fit a settled puzzle, or returns None if there are none."""
    loose, sure = DECK - sum(puzzle.has), sum(puzzle.has[-3:])
    if not loose:
        return Tally(1, [], {}, lambda: {sure: 1})
    cards = list(bits(loose))
    lists = _possible_hands(puzzle)
    hands = list(lists.values())
    if not all(map(len, hands)):
        return None
    weights = meet.weigh(hands, loose, SMALL)
    if weights is None:
        groups = _alike(puzzle, cards)
        weights = meet.weigh(hands, loose, sieve.work(groups, len(hands)))
        weights = weights or sieve.weigh(hands, groups)
    total = int(weights[0].sum())
    if not total:
        return None
    column = np.array(cards, np.int32)[:, None]
    deals = {
        holder: (((own & column) != 0) @ weight).tolist()
        for holder, own, weight in zip(lists, hands, weights, strict=True)
    }
    if ENVELOPE not in lists:
        return Tally(total, cards, deals, lambda: {sure: total})
    trios, numbers = hands[-1], weights[-1]
    return Tally(
        total,
        cards,
        deals,
        lambda: {t | sure: n for t, n in zip(trios.tolist(), numbers.tolist(), strict=True) if n},
    )


def _possible_hands(puzzle: Puzzle) -> dict[Holder, Hands]:
    """Lists the ways to fill each holder's gaps, with the envelope last."""
    lists = {}
    for slot, holder in enumerate(puzzle.holders[:-3]):
        if gaps := puzzle.sizes[slot] - puzzle.has[slot].bit_count():
            free = list(bits(puzzle.may[slot] & ~puzzle.has[slot]))
            needs = {cards for needy, cards in puzzle.needs if needy == slot}
            if len(free) <= FEW:
                few = list(map(sum, combinations(free, gaps)))
                for cards in needs:
                    few = [hand for hand in few if hand & cards]
                hands = np.array(few, np.int32)
            else:
                hands = _choices(len(free), gaps) @ np.array(free, np.int32)
                for cards in needs:
                    hands = hands[hands & cards != 0]
            lists[holder] = hands
    if kinds := [bits(puzzle.may[slot]) for slot in (-3, -2, -1) if not puzzle.has[slot]]:
        wrong = {trio & ~sum(puzzle.has[-3:]) for trio in puzzle.wrong}
        trios = [trio for trio in map(sum, product(*kinds)) if trio not in wrong]
        lists[ENVELOPE] = np.array(trios, np.int32)
    return lists


@cache
def _choices(among: int, chosen: int) -> Hands:
    """Returns a row of noughts and ones for each way to choose `chosen` of `among` items."""
    picks = np.array(list(combinations(range(among), chosen)))
    rows = np.zeros((len(picks), among), np.int32)
    np.put_along_axis(rows, picks, 1, axis=1)
    return rows


def _alike(puzzle: Puzzle, cards: list[int]) -> list[int]:
    """Sorts the loose cards into groups that no clue tells apart."""
    groups = [sum(cards)]
    for told in {*puzzle.may, *(need for _, need in puzzle.needs), *puzzle.wrong}:
        groups = [part for group in groups for part in (group & told, group & ~told) if part]
    return groups
