"""Explains a certain fact by the few clues that prove it, and the inferences from them.

The exact engine picks the clues, so the proof is always whole. The steps come from pencil-and-paper
rules run over those clues alone; where such rules fall short, there are none.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from pi_app.games.cluedo.deduction import ENVELOPE, Clue, Evidence, fits
from pi_app.games.cluedo.rules.cards import CARDS, KINDS, Card
from pi_app.model.frozen import frozen

Clues: TypeAlias = tuple[Clue, ...]
Rule: TypeAlias = Literal[
    "given", "elsewhere", "nobody_else", "last_of_kind", "one_of_kind", "full", "short", "only",
    "wrong",
]  # fmt: skip


class Fact(NamedTuple):
    card: Card
    holder: int
    holds: bool


class Inference(NamedTuple):
    fact: Fact
    rule: Rule
    needs: tuple[Fact, ...] = ()
    turn: int = 0
    """That of the clue which the rule reads, if any."""


@frozen
class Proof:
    clues: Clues
    """In order. With the hand and the hand sizes they prove the fact, and none can be spared."""
    steps: tuple[Inference, ...]
    """Each after those that it needs, and the fact last. Empty if it takes trying cases."""


def why(evidence: Evidence, fact: Fact) -> Proof:
    """Raises `ValueError` for a fact that the evidence leaves open."""

    def prove(clues: Clues) -> bool:
        some = replace(evidence, clues=tuple(sorted(clues, key=evidence.clues.index)))
        cell = fact.card, fact.holder
        return not (fits(some, also_not=cell) if fact.holds else fits(some, also=cell))

    if not prove(evidence.clues):
        raise ValueError(f"the evidence does not prove {fact}")
    clues: Clues = ()
    if not prove(()):
        found = (_needed(prove, (), order) for order in _orders(evidence, fact))
        clues = tuple(sorted(min(found, key=_effort), key=evidence.clues.index))
    return Proof(clues, _steps(replace(evidence, clues=clues), fact))


def _orders(evidence: Evidence, fact: Fact) -> list[Clues]:
    """Lists a few orders to try the clues in, since the smallest proof is costly to find."""
    clues = evidence.clues
    plain = sorted(clues, key=lambda clue: clue.kind != "seen")
    near = sorted(plain, key=lambda clue: fact.card not in clue.cards)
    nearest = sorted(near, key=lambda clue: (fact.card not in clue.cards, clue.seat != fact.holder))
    return list(dict.fromkeys(map(tuple, (nearest, near, plain, clues))))


def _effort(clues: Clues) -> tuple[int, int, int]:
    turns = {clue.turn for clue in clues}
    return len(turns), len(clues), max(turns)


def _needed(prove: Callable[[Clues], bool], kept: Clues, rest: Clues) -> Clues:
    """Finds by QuickXplain a minimal part of `rest` that completes the proof from `kept`.

    It prefers the front of `rest`. `kept` alone is known to be too little.
    """
    if len(rest) == 1:
        return rest
    front, back = rest[: len(rest) // 2], rest[len(rest) // 2 :]
    if prove(kept + front):
        return _needed(prove, kept, front)
    late = _needed(prove, kept + front, back)
    return late if prove(kept + late) else _needed(prove, kept + late, front) + late


def _steps(evidence: Evidence, goal: Fact) -> tuple[Inference, ...]:
    known = {step.fact: step for step in _given(evidence)}
    while goal not in known:
        new = [step for step in _follow(evidence, known) if step.fact not in known]
        if not new:
            return ()
        for step in new:
            known.setdefault(step.fact, step)
    used, waiting = set(), [goal]
    while waiting:
        if (fact := waiting.pop()) not in used:
            used.add(fact)
            waiting += known[fact].needs
    return tuple(step for fact, step in known.items() if fact in used)


def _given(evidence: Evidence) -> Iterator[Inference]:
    if evidence.seat is not None:
        for card in CARDS:
            yield Inference(Fact(card, evidence.seat, card in evidence.hand), "given")
    for clue in evidence.clues:
        if clue.kind in ("passed", "seen"):
            for card in clue.cards:
                yield Inference(Fact(card, clue.seat, clue.kind == "seen"), "given", turn=clue.turn)


def _follow(evidence: Evidence, known: dict[Fact, Inference]) -> Iterator[Inference]:
    """Yields what follows from the known facts by each rule.

    A rule says that at least, at most or exactly so many of some cells hold.
    """

    def settle(
        cells: list[tuple[Card, int]], holds: bool, left: int, rule: Rule, turn: int = 0
    ) -> Iterator[Inference]:
        """Infers that `left` cells are `holds`, once all the others are known not to be."""
        needs = tuple(fact for cell in cells if (fact := Fact(*cell, not holds)) in known)
        if len(cells) - len(needs) == left:
            for cell in cells:
                if Fact(*cell, not holds) not in known:
                    yield Inference(Fact(*cell, holds), rule, needs, turn)

    sizes = dict(evidence.sizes)
    for card in CARDS:
        places = [(card, holder) for holder in (ENVELOPE, *sizes)]
        yield from settle(places, False, len(sizes), "elsewhere")
        yield from settle(places, True, 1, "nobody_else")
    for kind in KINDS:
        sealed = [(card, ENVELOPE) for card in kind]
        yield from settle(sealed, True, 1, "last_of_kind")
        yield from settle(sealed, False, len(kind) - 1, "one_of_kind")
    for clue in evidence.clues:
        if clue.kind == "showed":
            yield from settle([(c, clue.seat) for c in clue.cards], True, 1, "only", clue.turn)
        elif clue.kind == "wrong":
            yield from settle([(c, ENVELOPE) for c in clue.cards], False, 1, "wrong", clue.turn)
    for seat, size in sizes.items():
        hand = [(card, seat) for card in CARDS]
        yield from settle(hand, False, len(CARDS) - size, "full")
        yield from settle(hand, True, size, "short")
