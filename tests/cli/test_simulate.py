import json
import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from pi_app.games import game_ids, load_game
from pi_app.games.rates import interval
from pi_app.games.simulation import TURN_CAP, seat_bots, simulate
from pi_app.store.record import load_record, parse_record, record_text

ROOT = Path(__file__).parents[2]


@pytest.mark.long
@pytest.mark.parametrize("first", range(0, 1000, 100))
@pytest.mark.parametrize("game_id", game_ids())
def test_a_thousand_bot_games_end_and_replay_as_legal(game_id, first):
    game = load_game(game_id)
    counts = game.rules.seat_counts
    for number in range(first, first + 100):
        bots = seat_bots(game, ["novice"] * counts[number % len(counts)])
        match = simulate(game, bots, seed=1, number=number)
        assert match.status.over, f"game {number}"
        replayed = parse_record(record_text(match))
        assert replayed.record() == match.record()
        assert replayed.status == match.status


@pytest.mark.parametrize(("game", "seats"), [("cluedo", 4), ("quintet", 6)])
def test_the_results_count_what_the_records_hold(parlour, tmp_path, game, seats):
    folder = tmp_path / "new" / "records"
    run = parlour("simulate", game, "--games", 5, "--seed", 7, "--records", folder, "--json")
    results = json.loads(run.out)
    matches = [load_record(path) for path in folder.glob("*.jsonl")]
    assert len(set(map(record_text, matches))) == results["finished"] == results["games"] == 5
    assert +Counter(results["wins"]) == Counter(str(match.status.winner) for match in matches)
    assert results["turns"]["max"] == max(match.status.turn for match in matches)
    assert matches[0].header.bots == dict.fromkeys(range(1, seats + 1), "novice")


def test_the_bots_given_are_the_seats(parlour):
    run = parlour("simulate", "Cluedo", "--games", 1, "--bots", "novice, Novice,NOVICE", "--json")
    assert json.loads(run.out)["bots"] == {"1": "novice", "2": "novice", "3": "novice"}


def test_a_random_seed_is_printed_and_repeats_the_games(parlour):
    first = parlour("simulate", "cluedo", "--games", 2).out
    seed = re.search(r"--seed (\d+)", first)[1]
    assert parlour("simulate", "cluedo", "--games", 2, "--seed", seed).out == first


@pytest.mark.parametrize("game", game_ids())
def test_a_seed_gives_the_same_games_in_any_process(tmp_path, game):
    def records(hashing):
        folder = tmp_path / hashing
        command = ["-m", "pi_app", "simulate", game, "--seed", "3", "--records", folder]
        environment = os.environ | {"PYTHONHASHSEED": hashing}
        subprocess.run([sys.executable, *command], env=environment, cwd=ROOT, check=True)
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    first = records("1")
    assert len(first) == 10
    assert first == records("2")


def test_a_bot_gets_its_own_view_and_cannot_disturb_the_dice():
    game = load_game("cluedo")
    plain = simulate(game, seat_bots(game), seed=1)
    views = []

    def fidget(view, random):
        views.append(view)
        random.random()
        return plain.actions[len(views)]

    fidgety = simulate(replace(game, bots={"novice": fidget}), seat_bots(game), seed=1)
    assert fidgety.record() == plain.record()
    asked = plain.states[1:-1]
    assert views == [game.rules.view(state, game.rules.status(state).to_act) for state in asked]


def test_a_game_that_nobody_tries_to_win_stops_and_can_be_read_back():
    game = load_game("cluedo")

    def dawdle(view, random):
        action = game.bots["novice"](view, random)
        if action["do"] != "accuse":
            return action
        return {"do": "roll" if view.public.phase == "start" else "end", "seat": action["seat"]}

    match = simulate(replace(game, bots={"novice": dawdle}), seat_bots(game), seed=1)
    assert (match.status.over, match.status.turn) == (False, TURN_CAP + 1)
    assert parse_record(record_text(match)).status == match.status


def test_a_game_past_the_cap_is_unfinished(parlour, monkeypatch):
    monkeypatch.setattr("pi_app.cli.simulate.TURN_CAP", 2)
    run = parlour("simulate", "cluedo", "--games", 3, "--seed", 1)
    assert run.code == 0
    assert "Unfinished after 2 turns: 3" in run.out


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["chess"], "use one of cluedo, quintet"),
        (["cluedo", "--bots", "novice,genius,novice"], "not a bot level; use one of novice"),
        (["cluedo", "--bots", "novice"], "cluedo takes 2 to 6 bots"),
        (["quintet", "--bots", ""], "quintet takes 6 bots"),
        (["cluedo", "--games", "0"], "--games must be 1 to"),
        (["cluedo", "--seed", "lucky"], "--seed"),
        (["cluedo", "--records", __file__], "needs a folder"),
    ],
)
def test_bad_options_say_what_would_do(parlour, words, said):
    run = parlour("simulate", *words)
    assert (run.code, run.out) == (2, "")
    assert said in run.err


def test_win_rates_come_with_wilsons_interval(parlour):
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0.0, 0.1611), abs=1e-4)

    results = json.loads(parlour("simulate", "quintet", "--seed", 1, "--json").out)
    for seat, wins in results["wins"].items():
        assert results["intervals"][seat] == list(interval(wins, 10))


def test_a_long_run_shows_progress_and_leaves_the_json_clean(parlour, monkeypatch):
    monkeypatch.setattr("pi_app.cli.simulate.PROGRESS_SECONDS", 0)
    run = parlour("simulate", "quintet", "--games", 20, "--json")

    assert json.loads(run.out)["games"] == 20
    assert [line.split()[0] for line in run.err.splitlines()] == [str(n) for n in range(2, 20, 2)]
