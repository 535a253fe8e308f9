"""Odds, proofs, hints, bots and the review for two players, against trying every deal."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from pi_app.cli import main
from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.bots import advice
from pi_app.games.cluedo.bots.regular import reasoned_notes
from pi_app.games.cluedo.deduction import ENVELOPE, ROW, evidence
from pi_app.games.cluedo.deduction.why import Fact, why
from pi_app.games.cluedo.rules.cards import CARDS, KINDS
from pi_app.games.cluedo.rules.events import Accused
from pi_app.games.cluedo.ui.notebook.reasons import explanation
from pi_app.prompts import booklet
from pi_app.text import seat_name
from tests.games.cluedo.deduction.test_why import proved, words
from tests.support.screens import assert_fits
from tests.support.two_players import HANDS, UNANSWERED, duel, for_two, suggest

RULES = GAME.rules


def every_deal(view, turns=None):
    """Yields each (envelope, row, rival's hand) that explains what a seat saw in these turns."""
    public = view.public
    (rival,) = set(public.seats) - {view.seat}

    def told(events):
        return [event for event in events if turns is None or event.turn in turns]

    wrong = [e.cards for e in told(public.history) if isinstance(e, Accused) and not e.right]
    answers = [(set(a.cards), a.shower) for a in told(public.suggestions) if a.seat != rival]
    seen, peeked = ({shown.card for shown in told(cards)} for cards in (view.seen, view.peeked))
    unknown = set(CARDS) - set(view.hand)
    for envelope in product(*(unknown.intersection(kind) - seen - peeked for kind in KINDS)):
        rest = unknown - set(envelope)
        for more in combinations(rest - seen - peeked, 4 - len(peeked)):
            hand = rest - peeked - set(more)
            if envelope not in wrong and all(bool(hand & c) == bool(by) for c, by in answers):
                yield envelope, peeked | set(more), hand


def envelopes(state, seat):
    return {envelope for envelope, _, _ in every_deal(RULES.view(state, seat))}


@pytest.mark.long
def test_the_odds_that_replay_prints_are_those_of_trying_every_deal(tmp_path, capsys):
    bots = ["--bots", "expert,novice", "--games", "1", "--seed", "3"]
    assert main(["simulate", "cluedo", *bots, "--records", str(tmp_path)]) == 0
    (path,) = tmp_path.glob("*.jsonl")
    header, *actions = map(json.loads, path.read_text().splitlines())
    assert len(actions[0]["row"]) == 4
    assert any(action["do"] == "peek" for action in actions)
    for seat, rival in ((1, 2), (2, 1)):
        capsys.readouterr()
        assert main(["replay", str(path), "--json", "--seat", str(seat)]) == 0
        _, *positions = map(json.loads, capsys.readouterr().out.splitlines())
        state = RULES.start(tuple(header["seats"]), {})
        for action, position in zip(actions[:-1], positions, strict=False):
            state = RULES.apply(state, action)
            if action["do"] not in ("deal", "suggest", "show", "peek"):
                continue
            view = RULES.view(state, seat)
            deals, holders = list(every_deal(view)), ("envelope", "row", str(rival))
            held = Counter(
                (card, holder)
                for deal in deals
                for holder, cards in zip(holders, deal, strict=True)
                for card in cards
            )
            for card in CARDS:
                odds = {holder: held[card, holder] / len(deals) for holder in holders}
                assert position["odds"][card] == odds | {str(seat): card in view.hand}


@pytest.mark.long
@pytest.mark.parametrize("seed", [0, 4, 8])
def test_the_turns_that_a_why_cites_prove_its_fact(seed):
    states = duel(seed).states
    view = RULES.view(states[len(states) * 3 // 4], 2)
    known, pages, deals = evidence(view), [], {}
    for fact in (fact for fact in proved(known) if fact.holder != view.seat):
        cited = frozenset(map(int, re.findall(r"[Tt]urn (\d+)", " ".join(words(view, fact)))))
        if cited not in deals:
            deals[cited] = list(every_deal(view, cited))
        place = (ENVELOPE, ROW, 5).index(fact.holder)
        assert {fact.card in deal[place] for deal in deals[cited]} == {fact.holds}
        pages += explanation(view, fact, why(known, fact))
    assert_fits(booklet("why", "", (page, page)) for page in set(pages))


def test_a_pass_proves_nothing_of_the_envelope_until_the_row_is_known():
    match = for_two()
    for card in match.state.row:
        assert Fact("plum", ENVELOPE, True) not in proved(evidence(match.view(1)))
        assert advice(match.view(1)).accuse is None
        assert len(reasoned_notes(match.view(1)).suspects) > 1
        suggest(match, *UNANSWERED)
        match.apply({"do": "peek", "seat": 1, "card": card})
        for seat in (1, 2):
            match.apply({"do": "end", "seat": seat})
    view = match.view(1)
    assert words(view, Fact("rope", ROW, True)) == [
        "Turn 1: you saw the Rope in the row.",
        "The row holds the Rope.",
    ]
    assert words(view, Fact("plum", ROW, False))[-1] == (
        "The row's 4 cards are all known. Professor Plum: not in the row."
    )
    assert words(view, Fact("plum", ENVELOPE, True))[-1] == (
        "The envelope holds Professor Plum. It can be nowhere else."
    )


def test_a_hint_never_asks_about_a_card_that_the_rival_has_shown():
    match = for_two()
    for card, cards in (("white", ("white", "rope", "hall")), ("revolver", ("plum", "revolver"))):
        suggest(match, *(*cards, "study")[:3])
        match.apply({"do": "show", "seat": 2, "card": card})
        for seat in (1, 2):
            match.apply({"do": "end", "seat": seat})
    hint = advice(match.view(1))
    assert not {hint.suspect, hint.weapon} & {"white", "revolver"}
    assert {hint.suspect, hint.weapon, hint.room} - set(HANDS[1])


@pytest.mark.parametrize("seed", range(9))
def test_every_pair_of_bots_finishes_and_no_note_or_hint_is_ever_wrong(seed):
    match = duel(seed)
    assert match.status.winner
    assert match.status.turn < 40
    for state, seat in product(match.states[1::4], (2, 5)):
        view = RULES.view(state, seat)
        known = reasoned_notes(view)
        assert set(state.envelope) <= {*known.suspects, *known.weapons, *known.rooms}
        assert advice(view).accuse in (None, state.envelope)


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 5])
def test_the_review_counts_a_look_at_the_row_as_part_of_the_answer(seed):
    match = duel(seed)
    findings = {f.key.rpartition(".")[2]: dict(f.values) for f in GAME.review(match.states)}
    winner, gains = match.status.winner, []
    ends = {state.public.history[-1].turn: state for state in match.states[1:-1]}
    since = next(turn for turn, state in ends.items() if len(envelopes(state, winner)) == 1)
    assert (findings["won"]["who"], findings["won"]["since"]) == (seat_name(winner), since)
    for asked in match.state.public.suggestions:
        before, after = (len(envelopes(ends[t], asked.seat)) for t in (asked.turn - 1, asked.turn))
        gains.append((Fraction(before, after), -asked.turn, before, after))
    _, turn, before, after = max(gains)
    assert findings["question"]["turn"] == -turn
    assert (findings["taught"]["before"], findings["taught"]["after"]) == (before, after)
