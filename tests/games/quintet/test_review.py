from dataclasses import replace
from itertools import pairwise

import pytest

from pi_app.games.quintet import GAME
from pi_app.games.quintet.bots.duel import duel_chance
from pi_app.games.simulation import simulate
from pi_app.prompts import Prompt, back_choice
from pi_app.text import Text
from tests.games.quintet.play import (
    BLUE,
    GREEN,
    PURPLE,
    RED,
    WHITE,
    YELLOW,
    board,
    bot_game,
    duel,
    said,
)
from tests.support.screens import assert_fits


class Diary:
    """Plays on from a position, and keeps every state."""

    def __init__(self, play):
        play.state = replace(play.state, turn=7)
        self.play, self.states = play, [play.state]

    def do(self, kind, *details):
        self.states.append(getattr(self.play, kind)(*details).state)
        return self

    def turn(self, a, b, steps):
        return self.do("roll", a, b).do("move", steps)

    @property
    def review(self):
        return said(GAME.review(self.states))


def test_a_kill_against_the_odds_is_told_and_a_likely_one_is_not():
    diary = Diary(board(red="A1", yellow="C3 C3"))
    diary.turn(6, 6, "A1-C3")
    assert diary.review == ["Turn 7: Scarlett killed Mustard. The chance was only 3%."]
    assert Diary(board(yellow="A4 A5")).turn(1, 2, "A3-A4 A3-A1").review == []


def test_a_kill_passed_up_is_told_but_a_protected_pawn_was_no_kill():
    diary = Diary(board(yellow="B1 C1")).turn(1, 2, "A3-E5")
    assert diary.review == ["Turn 7: Scarlett could have killed Mustard, but did not."]
    assert Diary(board(yellow="B1 C1", green="B1")).turn(1, 2, "A3-E5").review == []


def test_an_order_that_strikes_is_told():
    diary = Diary(board(yellow="A4 A5", white="C3 C3", blue="C3 C3")).turn(1, 2, "A3-A4 A3-A1")
    diary.do("order", RED, YELLOW, WHITE, BLUE, GREEN)
    assert diary.review == ["Turn 7: the new order killed 2 pawns."]


@pytest.mark.parametrize(("pawns", "chance"), [(2, 0.538870), (1, 0.779864)])
def test_the_duels_chances_are_exact(pawns, chance):
    assert duel_chance(duel(pawns).state.position, PURPLE) == pytest.approx(chance, abs=1e-6)


def test_the_duel_is_told_from_its_start_to_its_largest_swing():
    diary = Diary(board(red="A1 C1", yellow="A5", white="", green="", blue=""))
    diary.turn(1, 3, "A1-A5").do("roll", 5, 1).do("roll", 1, 1).do("roll", 5, 1)
    start, swing = diary.review
    assert start == "Turn 8: Scarlett began the duel. Chance to win: 46%."
    assert swing == "Turn 8: Plum's chance went from 54% to 68%."


def test_whole_games_have_a_few_findings_in_order_that_each_fit_a_page():
    games = [bot_game(seed) for seed in range(20)]
    games += [simulate(GAME, dict.fromkeys(range(1, 7), "expert"), 3, n) for n in range(5)]
    findings = []
    for match in games:
        found = GAME.review(match.states)
        turns = [dict(text.values)["turn"] for text in found]
        assert 1 <= len(found) <= 5 and all(a <= b for a, b in pairwise(turns))
        assert turns[0] >= 1 and turns[-1] <= match.status.turn
        findings += found
    findings += GAME.review(Diary(board(yellow="B1 C1")).turn(1, 2, "A3-E5").states)
    assert len({text.key for text in findings}) == 5
    late = [Text(text.key, **dict(text.values) | {"turn": 488}) for text in findings]
    assert_fits([Prompt("review", "1/5", (text,), (back_choice(),)) for text in late])
