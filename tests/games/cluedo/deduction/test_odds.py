"""The odds against the example game, and against dealing the cards out one deal at a time."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from math import factorial
from pathlib import Path
from random import Random

import pytest

from pi_app.games.cluedo.deduction import (
    ENVELOPE,
    Clue,
    Contradiction,
    Evidence,
    analysis,
    count,
    evidence,
    fits,
    meet,
    sieve,
    tally,
)
from pi_app.games.cluedo.rules.cards import CARDS, KINDS
from pi_app.games.cluedo.rules.events import Accused, Suggested
from pi_app.games.cluedo.rules.referee import RULES
from pi_app.games.cluedo.rules.state import Phase

FIXTURES = Path(__file__).parents[3] / "fixtures"
EXAMPLE_SEAT = 1


def lines(name):
    return [json.loads(line) for line in (FIXTURES / name).read_text().splitlines()]


def example():
    header, *actions = lines("cluedo.jsonl")
    states = [RULES.start(tuple(header["seats"]), {})]
    for action in actions:
        states.append(RULES.apply(states[-1], RULES.read(action)))
    return states


def an_evening(rng, seats, turns):
    """Random questions, truthfully answered, as the first seat saw them; and the true deal."""
    seats = rng.sample(range(1, 7), seats)
    envelope = tuple(rng.choice(kind) for kind in KINDS)
    rest = rng.sample([card for card in CARDS if card not in envelope], 18)
    hands = {seat: tuple(rest[place :: len(seats)]) for place, seat in enumerate(seats)}
    me, clues = rng.choice(seats), []
    for turn in range(1, turns + 1):
        at = turn % len(seats)
        trio = tuple(rng.choice(kind) for kind in KINDS)
        near = tuple(rng.choice(pair) for pair in zip(trio, envelope, strict=True))
        if rng.random() < 0.15 and near != envelope:
            clues.append(Clue(turn, "wrong", seats[at], near))
            continue
        for seat in seats[at + 1 :] + seats[:at]:
            held = [card for card in trio if card in hands[seat]]
            clues.append(Clue(turn, "showed" if held else "passed", seat, trio))
            if held:
                if seats[at] == me:
                    clues.append(Clue(turn, "seen", seat, (rng.choice(held),)))
                break
    sizes = tuple(sorted((seat, len(hand)) for seat, hand in hands.items()))
    return Evidence(me, hands[me], sizes, tuple(clues)), {**hands, ENVELOPE: envelope}


def every_deal(known):
    def deal(sizes, cards):
        if not sizes:
            yield {}
            return
        (seat, size), *others = sizes
        said = [clue for clue in known.clues if clue.seat == seat and clue.kind != "wrong"]
        lacks = {card for clue in said if clue.kind == "passed" for card in clue.cards}
        for hand in map(set, combinations(cards - lacks, size)):
            if seat == known.seat and hand != set(known.hand):
                continue
            if all(hand.intersection(clue.cards) for clue in said if clue.kind != "passed"):
                yield from ({seat: hand, **rest} for rest in deal(others, cards - hand))

    passes = Counter(clue.seat for clue in known.clues if clue.kind == "passed")
    order = sorted(known.sizes, key=lambda s: (s[0] != known.seat, -passes[s[0]]))
    wrong = {clue.cards for clue in known.clues if clue.kind == "wrong"}
    for hands in deal(order, set(CARDS)):
        left = set(CARDS).difference(*hands.values())
        for trio in product(*(left.intersection(kind) for kind in KINDS)):
            if trio not in wrong:
                yield {**hands, ENVELOPE: trio}


@pytest.fixture(params=["meet", "sieve"])
def each_method(request, monkeypatch):
    if request.param == "sieve":
        monkeypatch.setattr(meet, "weigh", lambda *_: None)
    else:
        monkeypatch.setattr(tally, "SMALL", 10**12)
    return count.__wrapped__


def test_the_example_game_has_the_published_odds():
    checked = 0
    for state, position in zip(example(), lines("cluedo.positions.jsonl"), strict=True):
        found = analysis(RULES.view(state, EXAMPLE_SEAT))
        assert found.keys() == position.keys() & {"odds"}
        for card, odds in position.get("odds", {}).items():
            assert found["odds"][card] == pytest.approx(odds, abs=1e-9)
            checked += 1
    assert checked > 100


@pytest.mark.long
@pytest.mark.parametrize(("seats", "turns"), [(3, 9), (4, 20), (5, 28), (6, 36)])
@pytest.mark.parametrize("seed", range(5))
def test_the_count_is_that_of_dealing_every_deal(seats, turns, seed, each_method):
    known, _ = an_evening(Random(seed), seats, turns)
    deals = list(every_deal(known))
    held = Counter((card, h) for deal in deals for h, hand in deal.items() for card in hand)
    counted = each_method(known)
    assert counted.total == len(deals)
    assert counted.envelopes == Counter(deal[ENVELOPE] for deal in deals)
    for card, holder in product(CARDS, deals[0]):
        assert counted.deals[card][holder] == held[card, holder]
        assert fits(known, also=(card, holder)) == (held[card, holder] > 0)
        assert fits(known, also_not=(card, holder)) == (held[card, holder] < len(deals))


@pytest.mark.parametrize("seats", range(3, 7))
def test_the_truth_is_never_ruled_out_and_the_odds_add_up(seats):
    for turns in range(50):
        known, truth = an_evening(Random(turns), seats, turns)
        counted = count(known)
        assert counted.envelopes[truth[ENVELOPE]] > 0
        assert {sum(row.values()) for row in counted.deals.values()} == {counted.total}
        for holder, hand in truth.items():
            assert all(counted.deals[card][holder] for card in hand)
            assert sum(row[holder] for row in counted.deals.values()) == len(hand) * counted.total


@pytest.mark.parametrize("seats", range(3, 7))
def test_both_methods_agree_where_deals_are_too_many_to_list(seats, monkeypatch):
    for turns in (5, 8, 12):
        known, _ = an_evening(Random(turns), seats, turns)
        monkeypatch.setattr(tally, "SMALL", 0)
        monkeypatch.setattr(sieve, "work", lambda *_: 0)
        sieved = count.__wrapped__(known)
        monkeypatch.setattr(tally, "SMALL", 10**12)
        met = count.__wrapped__(known)
        assert (met, met.envelopes) == (sieved, sieved.envelopes)


def test_the_largest_count_of_all_does_not_overflow():
    onlooker = Evidence(None, (), tuple((seat, 3) for seat in range(1, 7)))
    assert count(onlooker).total == 6 * 6 * 9 * factorial(18) // 6**6


@pytest.mark.parametrize("seats", range(3, 7))
def test_a_slip_is_reported_at_the_first_turn_that_no_deal_fits(seats):
    caught = 0
    for seed in range(25):
        rng = Random(seed)
        known, _ = an_evening(rng, seats, 60)
        clues = list(known.clues)
        at = rng.choice([n for n, c in enumerate(clues) if c.kind == "showed" and c.turn > 45])
        clues[at] = replace(clues[at], kind="passed")
        try:
            assert count(replace(known, clues=tuple(clues))).total > 0
        except Contradiction as error:
            caught += 1
            assert f"turn {error.turn}:" in str(error)
            for turn, possible in ((error.turn - 1, True), (error.turn, False)):
                until = replace(known, clues=tuple(c for c in clues if c.turn <= turn))
                assert any(every_deal(until)) == possible
    assert caught > 10


def test_four_separate_answers_do_not_fit_a_hand_of_three(each_method):
    known = Evidence(1, KINDS[2][-3:], tuple((seat, 3) for seat in range(1, 7)))
    clues = [Clue(n + 1, "showed", 2, tuple(kind[n] for kind in KINDS)) for n in range(5)]
    with pytest.raises(Contradiction, match="turn 4:"):
        each_method(replace(known, clues=tuple(clues)))


def test_a_replay_gives_the_contradiction_in_place_of_odds():
    view = RULES.view(example()[-2], EXAMPLE_SEAT)
    slipped = replace(view, hand=view.hand[1:])
    assert analysis(slipped) == {"contradiction": str(Contradiction(0))}


def test_a_refuter_counts_before_the_card_is_shown():
    asking = next(state for state in example() if state.public.phase is Phase.SHOW)
    asked = asking.public.suggestions[-1]
    last = evidence(RULES.view(asking, asked.seat)).clues[-1]
    assert last == Clue(asked.turn, "showed", asked.shower, asked.cards)


def test_an_overruled_accusation_of_a_proved_envelope_fits_no_deal():
    view = RULES.view(example()[1], EXAMPLE_SEAT)
    trio = next(iter(count(evidence(view)).envelopes))
    others = tuple(seat for seat in view.public.seats if seat != EXAMPLE_SEAT)
    history = (
        Suggested(1, EXAMPLE_SEAT, trio, trio[2], trio[2], others, None),
        Accused(2, others[0], trio, right=False, overruled=True),
    )
    slipped = replace(view, public=replace(view.public, history=history))
    assert "turn 2:" in analysis(slipped)["contradiction"]
