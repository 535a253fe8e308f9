"""Counts deals by meeting in the middle, which is quick when the lists of hands are short.

The holders are split into two sides. Each side takes its hands one holder at a time, and keeps
only the number of ways to have used each set of cards. A deal is a set from one side and the
other cards from the other. Going back over the same steps gives the deals for each hand.
"""

from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Hands: TypeAlias = NDArray[np.int32]
"""Sets of cards, as masks."""
Numbers: TypeAlias = NDArray[np.int64]
Places: TypeAlias = NDArray[np.intp]


class _Extensions(NamedTuple):
    """Records each way to add one of a holder's hands to a set: which set, hand and new set."""

    holder: int
    ways: Numbers
    source: Places
    hand: Places
    target: Places


def weigh(hands: list[Hands], loose: int, limit: int) -> list[Numbers] | None:
    """Counts the deals for each hand, or returns None if that needs over `limit` pairs."""
    if len(hands) == 1:
        return [(hands[0] == loose).astype(np.int64)]
    sides, work = _plan(hands, loose.bit_count())
    if work > limit:
        return None
    reach = [int(np.bitwise_or.reduce(own)) for own in hands]
    (left, left_ways, left_steps), (right, right_ways, right_steps) = (
        _forwards(hands, side, reach, loose) for side in sides
    )
    weights = [np.zeros(len(own), np.int64) for own in hands]
    if len(left) and len(right):
        right = right ^ loose
        order = left.argsort()
        partner = order.take(left.searchsorted(right, sorter=order), mode="clip")
        met = left[partner] == right
        onward = _totals(partner, right_ways * met, len(left))
        _backwards(onward, left_steps, sides[0][0], weights)
        _backwards(left_ways[partner] * met, right_steps, sides[1][0], weights)
    return weights


def _plan(hands: list[Hands], cards: int) -> tuple[list[list[int]], int]:
    """Splits the holders into two balanced sides, longest lists first, and estimates the work."""
    sides: list[list[int]] = [[], []]
    sets, used, work = [1, 1], [0, 0], 0
    for holder in sorted(range(len(hands)), key=lambda h: -len(hands[h])):
        side = int((sets[1], used[1]) < (sets[0], used[0]))
        size = int(hands[holder][0]).bit_count()
        pairs = sets[side] * len(hands[holder])
        apart = pairs * comb(cards - used[side], size) // comb(cards, size)
        work += pairs + 8 * apart
        used[side] += size
        sets[side] = min(apart + 1, comb(cards, used[side]))
        sides[side].append(holder)
    return sides, work


def _forwards(
    hands: list[Hands], side: list[int], reach: list[int], loose: int
) -> tuple[Hands, Numbers, list[_Extensions]]:
    sets = hands[side[0]]
    ways = np.ones(len(sets), np.int64)
    steps = []
    for done, holder in enumerate(side[1:], 2):
        own = hands[holder]
        due = loose  # The cards that no later holder could take.
        for other, cards in enumerate(reach):
            if other not in side[:done]:
                due &= ~cards
        # A hand must have none of the set's cards, and all that are due and not in the set.
        fit = (sets | due)[:, None] & own == (~sets & due)[:, None]
        pairs = fit.ravel().nonzero()[0]
        source = pairs // len(own)
        hand = pairs - source * len(own)
        sets, target = _distinct(sets[source] | own[hand])
        before = ways
        ways = _totals(target, before[source], len(sets))
        steps.append(_Extensions(holder, before, source, hand, target))
    return sets, ways, steps


def _distinct(sets: Hands) -> tuple[Hands, Places]:
    """Returns the sets without duplicates, and the new index of each original set."""
    table = np.empty(1 << 21, np.int32)  # Only the cells written to are read, or take up memory.
    cells, each = sets.astype(np.intp), np.arange(len(sets), dtype=np.int32)
    table[cells] = each
    kept = cells[table[cells] == each]
    table[kept] = each[: len(kept)]
    return kept.astype(np.int32), table[cells].astype(np.intp)


def _backwards(
    onward: Numbers, steps: list[_Extensions], first: int, weights: list[Numbers]
) -> None:
    for step in reversed(steps):
        after = onward[step.target]
        np.add.at(weights[step.holder], step.hand, after * step.ways[step.source])
        onward = _totals(step.source, after, len(step.ways))
    weights[first] = onward


def _totals(places: Places, numbers: Numbers, size: int) -> Numbers:
    totals = np.zeros(size, np.int64)
    np.add.at(totals, places, numbers)
    return totals
