"""A reader who trusts only the turns that a "why?" cites must reach the same fact."""

import re
from itertools import product

import pytest
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Minisat22

from pi_app.games.cluedo.deduction import ENVELOPE, Clue, Evidence, count, evidence
from pi_app.games.cluedo.deduction.why import Fact, why
from pi_app.games.cluedo.rules.cards import CARDS, KINDS
from pi_app.games.cluedo.rules.events import Accused
from pi_app.games.cluedo.ui.notebook.reasons import explanation
from pi_app.words import Words
from tests.games.cluedo.evening import RED, Evening
from tests.games.cluedo.notebook.desk import position

TURN = {"en": r"[Tt]urn (\d+)", "fr": r"[Tt]our (\d+)", "nl": r"[Bb]eurt (\d+)"}


class Reader:
    """A SAT solver that knows the hand and the hand sizes, and can be told of turns."""

    def __init__(self, view):
        self.ids, self.solver = IDPool(), Minisat22()
        sizes, add = view.public.hand_sizes, self.solver.add_clause
        for card in CARDS:
            self.exactly(1, [card], [ENVELOPE, *sizes])
        for kind in KINDS:
            self.exactly(1, kind, [ENVELOPE])
        for seat, size in sizes.items():
            self.exactly(size, CARDS, [seat])
        for card in view.hand:
            add([self.has(card, view.seat)])
        for asked in view.public.suggestions:
            untold = -self.ids.id(asked.turn)
            for card, seat in product(asked.cards, asked.passes):
                add([untold, -self.has(card, seat)])
            if asked.shower:
                add([untold, *(self.has(card, asked.shower) for card in asked.cards)])
        for shown in view.seen:
            add([-self.ids.id(shown.turn), self.has(shown.card, shown.by)])
        for event in view.public.history:
            if isinstance(event, Accused) and not event.right:
                add([-self.ids.id(event.turn), *(-self.has(c, ENVELOPE) for c in event.cards)])

    def has(self, card, holder):
        return self.ids.id((card, holder))

    def exactly(self, number, cards, holders):
        cells = [self.has(*cell) for cell in product(cards, holders)]
        self.solver.append_formula(CardEnc.equals(cells, number, vpool=self.ids).clauses)

    def is_sure(self, fact, turns):
        cell = self.has(fact.card, fact.holder)
        return not self.solver.solve([-cell if fact.holds else cell, *map(self.ids.id, turns)])


def proved(known):
    tally = count(known)
    return [
        Fact(card, holder, deals > 0)
        for card, row in tally.deals.items()
        for holder, deals in row.items()
        if deals in (0, tally.total)
    ]


def words(view, fact, language="en"):
    pages = explanation(view, fact, why(evidence(view), fact))
    return [" ".join(map(Words(language).say, page)) for page in pages]


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
def test_the_turns_that_are_cited_prove_the_fact_and_every_step(seed):
    view, _ = position(seed, share=(0.35, 0.6, 0.9)[seed % 3])
    known, reader = evidence(view), Reader(view)
    needed = 0
    for fact in proved(known):
        proof = why(known, fact)
        pages = explanation(view, fact, proof)
        for language, turn in TURN.items():
            said = " ".join(Words(language).say(line) for page in pages for line in page)
            cited = set(map(int, re.findall(turn, said)))
            assert reader.is_sure(fact, cited), said
        assert all(reader.is_sure(step.fact, cited) for step in proof.steps), said
        assert bool(cited) != reader.is_sure(fact, ())
        needed += bool(cited)
    assert needed


def test_a_pass_a_card_of_ones_own_and_the_only_card_left():
    evening = Evening({RED: "kitchen"})
    evening.arrange(summoned=frozenset({RED}))
    evening.suggest("scarlett", "dagger")

    turn, closing = words(evening.view(RED), Fact("dagger", 2, False))
    assert re.fullmatch(r"Turn 1, Scarlett asked: .*Dagger.* Mustard passed", turn)
    assert closing == "Mustard does not have the Dagger."
    yours, turn, closing = words(evening.view(RED), Fact("dagger", 3, True))
    assert yours == "You hold: Miss Scarlett, Kitchen."
    assert turn == "Turn 1, Scarlett asked: Scarlett, Dagger, Kitchen? White showed a card"
    assert closing == "White has the Dagger. It is the only card that fits turn 1."


HAND = ("scarlett", "green", "candlestick", "spanner", "kitchen", "billiard_room")
SIZES = ((1, 6), (2, 6), (3, 6))


def test_of_two_proofs_the_earlier_is_given():
    early, late = (Clue(turn, "passed", 2, ("plum", "rope", "hall")) for turn in (3, 9))

    assert why(Evidence(1, HAND, SIZES, (early, late)), Fact("rope", 2, False)).clues == (early,)


def test_what_is_still_open_has_no_why():
    with pytest.raises(ValueError, match="does not prove"):
        why(Evidence(1, HAND, SIZES), Fact("rope", ENVELOPE, True))
