"""The regular and the expert, in positions that each turn on one idea."""

import subprocess
import sys
from random import Random

import pytest

from pi_app.games.quintet import GAME
from pi_app.games.quintet.bots.danger import ROLLS, danger
from pi_app.games.quintet.bots.evaluation import outlook
from pi_app.games.quintet.rules.position import after_move, after_roll, moves
from pi_app.games.quintet.rules.referee import State
from pi_app.games.simulation import simulate
from tests.games.quintet.play import (
    BLUE,
    GREEN,
    RED,
    RULES,
    WHITE,
    YELLOW,
    Play,
    board,
    new_order,
    positions,
)

both = pytest.mark.parametrize("level", ["regular", "expert"])
MIXED = dict(enumerate(["expert", "regular", "novice"] * 2, 1))


def outcomes(level, play):
    """The table after the bot's choice, however it breaks ties."""
    actions = (GAME.bots[level](play.view, Random(seed)) for seed in range(12))
    return [Play(RULES.apply(play.state, RULES.read(action))) for action in actions]


def reds(level, play):
    return {after.pawns(RED) for after in outcomes(level, play)}


def test_the_tables_agree_with_trying_every_move():
    for play in positions(3, "move")[::4]:
        position = play.state.position
        rolled = [after_roll(position, dice) for dice in ROLLS]
        kills = sum(any(after_move(p, move)[1] for move in moves(p)) for p in rolled)
        assert danger(position, position.victim_of(position.actor)) == kills / 36


@both
def test_it_takes_two_pawns_rather_than_one(level):
    play = board(yellow="A4 A5").roll(1, 2)
    assert reds(level, play) == {"A4 A5"}


@both
def test_it_keeps_out_of_its_killers_reach(level):
    play = board(red="A3", blue="B1").roll(1, 2)
    assert reds(level, play) == {"B1"}


@both
def test_it_hides_its_last_pawn_in_limbo(level):
    assert reds(level, board(red="A3", blue="A1 B1").roll(6, 1)) == {"limbo"}


def test_the_regular_runs_to_an_ally():
    assert reds("regular", board(red="A3", green="B1", blue="B3 B3").roll(1, 2)) == {"B1"}


def test_the_expert_trusts_an_ally_only_if_the_killer_rolls_before_it_leaves():
    play = board(red="A3", yellow="C3", white="C4", green="B1", blue="B3 B3").roll(1, 2)
    assert reds("regular", play) == {"B1"}
    assert reds("expert", play) == {"E5"}

    circle = RED, YELLOW, BLUE, GREEN, WHITE
    play = board(red="A3", yellow="C3", white="B3 B3", green="C4", blue="B1").roll(1, 2)
    play.state = State(play.state.position._replace(circle=circle))
    assert reds("expert", play) == {"B1"}


def test_the_expert_does_not_share_a_room_when_its_own_kill_brings_a_new_order():
    play = board(red="A3 C3", yellow="A4 E1", white="C5", green="D1", blue="D2").roll(1, 2)
    assert reds("expert", play) == {"A4 C1"}


def test_the_expert_minds_a_bystander_when_the_order_is_likely_to_change():
    """Blue is as likely to reach either room, but Green is much nearer to one."""
    play = board(red="A3", yellow="C1 C5", white="C4 D1", green="B2 B3", blue="B5").roll(1, 1)
    position = play.state.position
    risks = {danger(after_move(position, move)[0], RED) for move in moves(position)}
    assert len(risks) == 1
    assert reds("regular", play) == {"A1", "A5"}
    assert reds("expert", play) == {"A1"}


def test_with_two_left_the_expert_keeps_both_pawns_for_the_duel():
    play = board(red="A1 C1", yellow="A5 A5", white="", green="", blue="").roll(6, 1)
    assert all("limbo" in pawns or "A5" in pawns for pawns in reds("expert", play))
    one, two = (
        after_move(
            board(red=red, yellow="A5", white="", green="", blue="").roll(1, 3).state.position,
            ((0, 4),),
        )[0]
        for red in ("A1", "A1 C1")
    )
    assert (outlook(one, RED), outlook(two, RED)) == pytest.approx((0.220136, 0.461130), abs=1e-6)


@both
def test_as_sixth_player_it_strikes_the_last_player_with_two_pawns(level):
    play = new_order(red="", yellow="B3", white="C3", green="B3 D3", blue="")
    assert {after.pawns(GREEN) for after in outcomes(level, play)} == {"D3"}


def test_the_expert_as_sixth_player_spares_a_weak_player_whom_it_could_strike():
    play = new_order(red="", yellow="C3", white="C3 D1", green="", blue="E3")
    assert all(after.pawns(YELLOW) == "C3" for after in outcomes("expert", play))


def test_games_of_all_levels_end_and_replay_as_legal():
    for number in range(20):
        match, play = simulate(GAME, MIXED, 3, number), Play()
        for action in match.actions:
            play.state = RULES.apply(play.state, RULES.read(action))
        assert play.status.over and play.status == match.status


def test_a_seed_gives_the_same_games_in_a_fresh_process():
    games = f"[list(simulate(GAME, {MIXED}, 3, n).actions) for n in range(3)]"
    imports = "from pi_app.games.quintet import GAME; from pi_app.games.simulation import simulate"
    printed = subprocess.check_output(
        [sys.executable, "-c", f"{imports}; print({games})"], text=True
    )
    assert printed.strip() == str([list(simulate(GAME, MIXED, 3, n).actions) for n in range(3)])
