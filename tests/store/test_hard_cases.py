"""Cases in which the spare, or one flipped bit, must not cost a game or stop the table."""

import json
import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from functools import cache
from random import Random

import pytest

from pi_app.cli import main
from pi_app.devices.virtual.disk import Disk
from pi_app.errors import ParlourError
from pi_app.games.entries import Acted, Began, Marked, Noted
from pi_app.store import files, tables
from pi_app.store.journal import Journal
from pi_app.store.reading import health, read_history, read_record
from tests.store.shelf import FIRST, FIXTURES, RECORD, SECOND, contents, flip, game, sql, stock
from tests.support.evening import RED, replayed

BOTH = [FIRST, SECOND]


def play(folder, *entries):
    with closing(Journal(folder)) as journal:
        journal.write(entries)
        assert journal.saving
        journal.settle()
    return journal


def assert_sound_and_equal(folder):
    assert health(folder).problems == ()
    first, second = (sql(folder / name, "SELECT * FROM entries") for name in BOTH)
    assert first == second


def test_a_stale_main_file_and_a_full_disk_splice_nothing(tmp_path):
    stock(tmp_path, 1)
    stale = (tmp_path / FIRST).read_bytes()
    play(tmp_path, Acted(2, RECORD[4]), Acted(2, RECORD[5]))
    (tmp_path / FIRST).write_bytes(stale)
    disk = Disk(tmp_path)
    disk.fill()
    with closing(Journal(tmp_path, disk.connect)) as journal:
        assert journal.memory().current.match.record() == RECORD[:6]
        journal.write([Acted(2, RECORD[6])])
        disk.mend()
        journal.write([])
        assert journal.saving
    assert read_record(tmp_path, 2) == RECORD[:7]
    assert_sound_and_equal(tmp_path)


@pytest.mark.parametrize("name", BOTH)
@pytest.mark.parametrize(("at", "bit"), [(60, 0), (60, 7), (63, 0), (63, 1), (63, 2), (18, 2)])
def test_a_flipped_bit_in_a_header_neither_stops_the_table_nor_the_saving(tmp_path, name, at, bit):
    stock(tmp_path, 1)
    flip(tmp_path / name, at, bit)
    spoilt = (tmp_path / name).read_bytes()
    assert read_record(tmp_path, 1) == RECORD
    assert play(tmp_path, Acted(2, RECORD[4])).recovered
    assert read_record(tmp_path, 2) == RECORD[:5]
    assert [path.read_bytes() for path in health(tmp_path).kept] == [spoilt]
    assert_sound_and_equal(tmp_path)


@pytest.mark.parametrize(("version", "names"), [(3, BOTH), (1000, BOTH), (4, [SECOND])])
def test_a_newer_store_is_not_taken_for_a_flipped_bit(tmp_path, version, names):
    stock(tmp_path, 1)
    for name in names:
        sql(tmp_path / name, f"PRAGMA user_version = {version}")
    before = contents(tmp_path)
    with pytest.raises(ParlourError, match="newer release"):
        Journal(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", [*BOTH, "games.lock", "games.db-wal", "games.db-shm"])
def test_saving_goes_on_past_a_file_that_cannot_be_opened(tmp_path, name):
    stock(tmp_path, 1)
    (tmp_path / name).unlink(missing_ok=True)
    (tmp_path / name).mkdir()
    play(tmp_path, Acted(2, RECORD[4]))
    assert read_record(tmp_path, 2) == RECORD[:5]
    assert_sound_and_equal(tmp_path)


def test_a_spare_that_cannot_even_be_replaced_costs_nothing(tmp_path):
    stock(tmp_path, 1)
    (tmp_path / SECOND).write_text("noise")
    (tmp_path / f"{SECOND}.new").mkdir()
    play(tmp_path, Acted(2, RECORD[4]))
    assert read_record(tmp_path, 2) == RECORD[:5]


def test_a_longer_spare_from_another_table_is_set_aside(tmp_path, monkeypatch):
    # In one second, our last row and theirs of the same id are equal.
    monkeypatch.setattr("time.time", lambda: 1_800_000_000.0)
    stock(tmp_path / "ours", 1)
    play(tmp_path / "theirs", Noted("whose", "theirs"), *game(1), *game(2), *game(3))
    shutil.copy(tmp_path / "theirs" / FIRST, tmp_path / "ours" / SECOND)
    play(tmp_path / "ours")
    assert read_history(tmp_path / "ours").total == 2
    assert_sound_and_equal(tmp_path / "ours")


def test_a_hole_in_what_only_the_main_file_had_leaves_the_game_playable(tmp_path):
    stock(tmp_path, 1)
    lagging = (tmp_path / SECOND).read_bytes()
    play(tmp_path, *(Acted(2, action) for action in RECORD[4:8]))
    (tmp_path / SECOND).write_bytes(lagging)
    sql(tmp_path / FIRST, "UPDATE entries SET time = 0 WHERE id = ?", len(RECORD) + 8)
    play(tmp_path)
    assert read_record(tmp_path, 2) == RECORD[:6]


@cache
def endless_game():
    match, rng = replayed(RECORD[:2]), Random(1)
    while len(match.actions) <= 5_100:
        legal = [a for a in match.game.rules.legal(match.state) if a["do"] != "accuse"]
        match.play(rng.choice([a for a in legal if a["do"] == "end"] or legal), rng)
    return match


@pytest.mark.long
def test_a_game_of_over_5000_actions_reopens_exports_and_replays(tmp_path, capsys, evening):
    header, *actions = record = endless_game().record()
    play(tmp_path / "long/state", Began(1, header), *(Acted(1, action) for action in actions))
    table = evening(folder="long")
    assert table.screen(RED).text[0] == "Cluedo in progress"
    assert table.record() == record
    # Numbering a turn tells the story up to it, which must not hold up the start.
    starts = table.scene.turn_starts
    assert starts[-1].turn == table.status.turn and len(starts) > 6
    assert sum(start.events for start in starts) < 100_000
    assert main(["export", "1", "--state-dir", str(tmp_path / "long/state")]) == 0
    exported = capsys.readouterr().out
    assert list(map(json.loads, exported.splitlines())) == record
    (tmp_path / "long.jsonl").write_text(exported)
    assert main(["replay", str(tmp_path / "long.jsonl")]) == 0


@pytest.mark.long
def test_a_long_match_keeps_few_positions_and_still_has_them_all():
    match = replayed(endless_game().record()[:1300])
    states = [match.states[0]]
    for action in match.actions:
        states.append(match.game.rules.apply(states[-1], action))
    assert list(match.states) == states
    assert (match.states[777], match.states[-250:-248]) == (states[777], states[-250:-248])
    assert match.states[777] is not match.states[777]
    match.rewind(850)
    assert (match.state, len(match.states)) == (states[850], 851)


def test_a_game_that_cannot_be_opened_is_named_on_the_screens(tmp_path, evening):
    play(tmp_path / "bad/state", *game(1), *game(2, 2), Acted(2, RECORD[1]))
    assert "Game 2 cannot be opened" in evening(folder="bad").says(RED)


def test_two_files_that_lose_their_last_page_are_joined_in_few_queries(tmp_path, monkeypatch):
    stock(tmp_path, 30)
    for name in BOTH:
        os.truncate(tmp_path / name, (tmp_path / name).stat().st_size - 4096)
    queries, beats, select = [], [], tables.select
    monkeypatch.setattr(tables, "select", lambda *args: queries.append(1) or select(*args))
    with closing(Journal(tmp_path, progress=lambda: beats.append(1))) as journal:
        assert len(queries) < 2_000
        assert len(beats) >= 29 * len(RECORD) // tables.BATCH > 0
        assert all(journal.load(n).match.record() == RECORD for n in range(1, 29))
        assert journal.memory().unreadable is None
    assert_sound_and_equal(tmp_path)


def test_a_long_repair_in_play_is_left_to_the_thread(tmp_path, monkeypatch):
    stock(tmp_path, 30)
    (tmp_path / SECOND).unlink()
    threads, append = [], tables.append

    def noting_append(db, rows):
        threads.extend([threading.current_thread().name] * len(rows))
        append(db, rows)

    monkeypatch.setattr(tables, "append", noting_append)
    with closing(Journal(tmp_path)) as journal:
        flip(tmp_path / FIRST, 18, 2)
        os.utime(tmp_path / FIRST, (1, 1))
        journal.write([Acted(31, RECORD[4])])
        assert not journal.saving
        assert journal.load(31).match.record() == RECORD[:5]
        while not journal.saving:  # trying again must not make the repair start again
            journal.mirror()
            time.sleep(0.01 if threads else 0.3)
            journal.write([])
        assert set(threads) == {"spare"}
        assert len(threads) < 2 * 31 * len(RECORD)
    assert [read_record(tmp_path, n) for n in (1, 31)] == [RECORD, RECORD[:5]]


def test_an_action_or_a_mark_writes_one_page_and_only_then_does_the_spare(tmp_path):
    def size(name):
        return (tmp_path / f"{name}-wal").stat().st_size

    stock(tmp_path, 1)
    with closing(Journal(tmp_path)) as journal:
        journal.write([Acted(2, RECORD[4])])
        journal.settle()
        before = size(FIRST), size(SECOND)
        for action in RECORD[5:15]:
            journal.write([Acted(2, action)])
            journal.write([Marked(2, 1, "rope", "x")])
        assert 20 <= (size(FIRST) - before[0]) / 4120 <= 24
        assert size(SECOND) == before[1]


def version_1(folder):
    folder.mkdir()
    for name in BOTH:
        shutil.copy(FIXTURES / "stored/version-1.db", folder / name)
    return folder


def assert_version_1_opens_whole(folder):
    with closing(Journal(folder)) as journal:
        memory = journal.memory()
        assert [len(journal.load(n).match.actions) for n in range(1, 6)] == [138, 55, 4, 2, 3]
        assert memory.wins == {"cluedo": {1: 1, 3: 1}, "quintet": {1: 1}}
        assert (memory.current.number, [(g.number, g.turn) for g in memory.aside]) == (5, [(4, 1)])
        journal.settle()
    assert_sound_and_equal(folder)
    assert [sql(folder / name, "PRAGMA user_version") for name in BOTH] == [[(2,)], [(2,)]]
    return journal


@pytest.mark.parametrize("name", BOTH)
@pytest.mark.parametrize(
    "harm",
    [
        lambda path: flip(path, 63, 1),
        lambda path: flip(path, 18, 2),
        lambda path: os.truncate(path, 30_000),
        lambda path: sql(path, "UPDATE wins SET wins = 9"),
        lambda path: sql(path, "DELETE FROM entries WHERE id = 9"),
    ],
)
def test_a_store_of_version_1_opens_whole_with_one_file_damaged(tmp_path, name, harm):
    harm(version_1(tmp_path / "state") / name)
    assert assert_version_1_opens_whole(tmp_path / "state").recovered


def test_an_old_games_turn_is_worked_out_once(tmp_path):
    folder = version_1(tmp_path / "state")
    assert_version_1_opens_whole(folder)
    entries = sql(folder / FIRST, "SELECT * FROM entries")
    assert entries[-1][2:5] == (4, "put aside", '{"turn":1}')
    assert_version_1_opens_whole(folder)
    assert sql(folder / FIRST, "SELECT * FROM entries") == entries


def test_a_kill_before_any_statement_of_the_migration_loses_nothing(tmp_path):
    folder, moments = version_1(tmp_path / "state"), []

    def connect(*args, **options):
        db = sqlite3.connect(*args, **options)
        db.set_trace_callback(lambda _: moments.append(contents(folder)))
        return db

    with closing(Journal(folder, connect)) as journal:
        journal.settle()
    distinct = [moment for at, moment in enumerate(moments) if moment not in moments[:at]]
    assert any(f"{files.SPARE}-journal" in moment for moment in distinct)
    for at, moment in enumerate(distinct):
        (tmp_path / str(at)).mkdir()
        for name, data in moment.items():
            (tmp_path / str(at) / name).write_bytes(data)
        assert not assert_version_1_opens_whole(tmp_path / str(at)).recovered
