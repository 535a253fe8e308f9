"""Counts deals by inclusion and exclusion, at a bounded cost however many hands there are.

Hands that cover all the loose cards cannot overlap, since their sizes add up to the number of
cards. So the deals are the sum over sets S of (-1) ** (cards outside S) times the product, over
holders, of the hands inside S. Of cards that are alike, only the number in S matters.

No count reaches 21! / (3!) ** 6, which is under 2 ** 51. The sums on the way may pass 2 ** 64, but
they are unsigned, so they wrap round and still end on the exact answer.
"""

from math import comb, prod

import numpy as np

from pi_app.games.cluedo.deduction.meet import Hands, Numbers
from pi_app.games.cluedo.deduction.puzzle import bits


def work(groups: list[int], holders: int) -> int:
    """Estimates the cost of `weigh`, in the units of the limit of `meet.weigh`."""
    return 60_000 + 10 * holders * prod(group.bit_count() + 1 for group in groups)


def weigh(hands: list[Hands], groups: list[int]) -> list[Numbers]:
    """Counts the deals for each hand."""
    groups = sorted(groups, key=int.bit_count, reverse=True)
    sizes = [group.bit_count() for group in groups]
    strides = [prod(size + 1 for size in sizes[axis + 1 :]) for axis in range(len(sizes))]
    signs = np.ones(1, np.int64)
    for size in reversed(sizes):
        row = [(-1) ** (size - taken) * comb(size, taken) for taken in range(size + 1)]
        signs = np.multiply.outer(row, signs).ravel()
    cards = np.array([bit for group in groups for bit in bits(group)], np.int32)
    steps = np.repeat(strides, sizes)
    cells = [((own[:, None] & cards) != 0) @ steps for own in hands]

    inside = np.zeros((len(signs), len(hands)), np.uint16 if _short(hands) else np.uint32)
    for holder, own in enumerate(cells):
        inside[own, holder] = 1
    for size, stride in zip(sizes, strides, strict=True):
        axis = inside.reshape(-1, size + 1, stride * len(hands))
        for start in range(size):
            for taken in range(size, start, -1):
                axis[:, taken] += axis[:, taken - 1]

    # For each holder, the signed product over all the others.
    others = np.empty(inside.shape, np.uint64)
    others[:, 0] = signs.view(np.uint64)
    for holder in range(1, len(hands)):
        np.multiply(others[:, holder - 1], inside[:, holder - 1], out=others[:, holder])
    later = np.ones(len(signs), np.uint64)
    for holder in range(len(hands) - 1, 0, -1):
        later *= inside[:, holder]
        others[:, holder - 1] *= later

    for size, stride in zip(sizes, strides, strict=True):
        back = others.reshape(-1, size + 1, stride * len(hands))
        for start in reversed(range(size)):
            for taken in range(start, size):
                back[:, taken] += back[:, taken + 1]
    # A cell's deals are shared evenly by the hands that differ only in cards that are alike.
    return [others[own, h].view(np.int64) // abs(signs[own]) for h, own in enumerate(cells)]


def _short(hands: list[Hands]) -> bool:
    return max(map(len, hands)) < 1 << 16
