"""`history` and `export`, on a store that a real table wrote. Later releases must open it too."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from pi_app.store.journal import Journal
from pi_app.store.record import load_record
from tests.store.shelf import contents, sql

STORED = Path(__file__).parents[1] / "fixtures/stored"


@pytest.fixture
def state(tmp_path):
    (tmp_path / "state").mkdir()
    shutil.copy(STORED / "version-1.db", tmp_path / "state/games.db")
    return tmp_path / "state"


def test_a_table_opens_the_store_of_version_1(state):
    with closing(Journal(state)) as journal:
        memory = journal.memory()
        assert [len(journal.load(n).match.actions) for n in range(1, 6)] == [138, 55, 4, 2, 3]
        assert [journal.load(n).match.status.winner for n in (1, 2, 3)] == [3, 1, 1]
    assert memory.current.number == memory.last_number == 5
    assert memory.current.seating["bots"] == {"2": "novice", "3": "novice"}
    assert [(game.number, game.seats) for game in memory.aside] == [(4, (1, 2, 3))]
    assert memory.wins == {"cluedo": {1: 1, 3: 1}, "quintet": {1: 1}}


def test_the_record_of_format_1_replays():
    match = load_record(STORED / "format-1.jsonl")
    assert [action["do"] for action in match.actions] == ["deal", "roll", "move", "accuse"]
    assert match.status.winner == 1


def test_history_lists_games_and_wins_and_writes_nothing(parlour, state):
    before = contents(state)
    lines = parlour("history", "--state-dir", state).out.splitlines()
    assert [line[:2] + line[14:] for line in lines[1:6]] == [
        " 5  Cluedo   1 2 3        in progress",
        " 4  Cluedo   1 2 3        put aside",
        " 3  Cluedo   1 2 3        seat 1 won",
        " 2  Quintet  1 2 3 4 5 6  seat 1 won",
        " 1  Cluedo   1 2 3 4      seat 3 won",
    ]
    assert lines[6:] == [
        "",
        "Wins at Cluedo: seat 1 has 1, seat 3 has 1",
        "Wins at Quintet: seat 1 has 1",
    ]
    assert contents(state) == before


def test_history_for_programs(parlour, state):
    found = json.loads(parlour("history", "--json", "--limit", 1, "--state-dir", state).out)
    assert found["games"][0].pop("date").startswith("2026-12-2")
    assert found["games"][0].pop("players") == {}
    assert found == {
        "games": [
            {"id": 5, "game": "cluedo", "seats": [1, 2, 3], "state": "in progress", "winner": None}
        ],
        "total": 5,
        "wins": {"cluedo": {"1": 1, "3": 1}, "quintet": {"1": 1}},
        "players": [],
    }


def test_export_leaves_out_what_was_undone(parlour, state):
    assert sql(state / "games.db", "SELECT number FROM entries WHERE kind = 'undone'") == [(3,)]
    assert parlour("export", 3, "--state-dir", state).out == (STORED / "format-1.jsonl").read_text()


@pytest.mark.parametrize("number", range(1, 6))
def test_every_export_replays(parlour, state, tmp_path, number):
    (tmp_path / "game.jsonl").write_text(parlour("export", number, "--state-dir", state).out)
    assert parlour("replay", tmp_path / "game.jsonl").code == 0


@pytest.mark.parametrize("number", [0, 6, 10**30])
def test_an_unknown_id_gets_help(parlour, state, number):
    said = parlour("export", number, "--state-dir", state)
    assert (said.code, said.out) == (2, "")
    assert f"no game {number}; the latest is 5, and parlour history" in said.err


def test_no_store_is_no_error_and_none_is_made(parlour, tmp_path):
    said = parlour("history", "--state-dir", tmp_path / "none")
    assert (said.code, said.out) == (0, f"No games are stored in {tmp_path / 'none'}.\n")
    assert not (tmp_path / "none").exists()


def test_bad_input_is_named(parlour, state):
    assert "--limit must be 1 or more" in parlour("history", "--limit", 0).err
    assert "this is a file" in parlour("history", "--state-dir", state / "games.db").err
    (state / "games.db").write_text("oops")
    assert "games.db is damaged" in parlour("history", "--state-dir", state).err
