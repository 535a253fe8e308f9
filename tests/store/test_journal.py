import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from functools import partial
from random import Random
from unittest import mock

import pytest

from pi_app.devices.virtual.disk import Disk
from pi_app.errors import ParlourError
from pi_app.games.entries import (
    Acted,
    Began,
    Ended,
    Marked,
    Noted,
    PutAside,
    Resumed,
    Seated,
    StoredState,
    Undone,
)
from pi_app.store import tables
from pi_app.store.files import open_db
from pi_app.store.journal import Journal
from pi_app.store.reading import health, read_history, read_notes
from tests.store.shelf import (
    FIRST,
    RECORD,
    SECOND,
    contents,
    game,
    memory_of,
    read_game,
    sql,
    stock,
)

FAULTS = ["fill", "make_read_only"]


def gist(memory):
    current = memory.current and (memory.current.number, memory.current.match.record())
    return memory.last_number, current, memory.aside, memory.wins, memory.notes


def test_a_new_table_remembers_nothing(tmp_path):
    assert read_notes(tmp_path / "new") == {}
    assert not health(tmp_path / "new").exists
    with closing(Journal(tmp_path / "new")) as journal:
        assert (journal.memory(), journal.saving, journal.recovered) == (StoredState(), True, False)
        with pytest.raises(ParlourError, match="no stored game 1"):
            journal.load(1)


def test_an_evening_is_there_the_next_day(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        journal.write([*game(1), Ended(1, 3), Ended(1, 4), *game(2, 2), *game(3, 3)])
        journal.write([Undone(3, 2), Seated(3, {"a": 1}), Seated(3, {"a": "é'; --"})])
        journal.write([Noted("pace", 2), Noted("gone", 1), Noted("gone", None)])
    with closing(Journal(tmp_path)) as journal:
        memory = journal.memory()
        assert not journal.recovered
        assert memory.current.match.record() == RECORD[:3]
        assert memory.current.seating == {"a": "é'; --"}
        assert [(a.number, a.day) for a in memory.aside] == [(2, date.today().isoformat())]
        assert (memory.last_number, memory.wins) == (3, {"cluedo": {4: 1}})
        assert memory.notes == read_notes(tmp_path) == {"pace": 2}
        journal.write([Resumed(2), PutAside(2), PutAside(1)])
        assert [a.number for a in memory_of(tmp_path).aside] == [2, 3]
        assert memory_of(tmp_path).current is None


def test_marks_go_on_from_those_of_an_older_seating(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        journal.write([*game(1, 2), Seated(1, {"marks": {"1": {"rope": "x", "hall": "?"}}})])
        journal.write([Marked(1, 1, "hall", ""), Marked(1, 2, "rope", "?"), Seated(1, {"a": 1})])
        assert journal.load(1).marks == {1: {"rope": "x"}, 2: {"rope": "?"}}


def test_a_summary_has_its_turn_and_names_and_the_date_of_its_last_action(tmp_path):
    named = Began(1, RECORD[0] | {"players": {"2": "Zoé"}})
    with closing(Journal(tmp_path)) as journal:
        with mock.patch("time.time", return_value=1_700_000_000):
            journal.write([named, *game(1, 30)[1:], *game(2, 2)])
        journal.write([Resumed(1), Seated(1, {"pods": {}}), PutAside(1), Resumed(2)])
        journal.write([Seated(2, {"names": {"1": "Al"}}), PutAside(2, turn=7)])
        new, old = memory_of(tmp_path).aside
        assert old.turn == journal.load(1).match.status.turn > 1
    assert (new.turn, new.seating) == (7, {"names": {"1": "Al"}})
    assert old.seating == {"pods": {}, "names": {"2": "Zoé"}}
    assert new.day == old.day == date.fromtimestamp(1_700_000_000).isoformat()
    assert [listed.players for listed in read_history(tmp_path).games] == [{1: "Al"}, {2: "Zoé"}]


def test_starting_does_no_more_work_for_more_games(tmp_path):
    def steps(games):
        stock(tmp_path / str(games), games)
        counted = []

        def connect(*args, **options):
            db = sqlite3.connect(*args, **options)
            db.set_progress_handler(lambda: counted.append(1), 1)
            return db

        with (
            mock.patch("pi_app.store.files.open_db", partial(open_with, connect)),
            closing(Journal(tmp_path / str(games))) as journal,
        ):
            journal.memory()
            return len(counted)

    def open_with(connect, path, query, *_):
        return open_db(path, query, connect)

    assert steps(6) == steps(40) > 0


def test_every_commit_is_synced_and_reaches_both_copies(tmp_path):
    stock(tmp_path, 1)
    opened = []

    def connect(*args, **options):
        opened.append(sqlite3.connect(*args, **options))
        return opened[-1]

    with closing(Journal(tmp_path, connect)) as journal:
        for key in "abc":
            journal.write([Noted(key, 1)])
            journal.settle()
        assert [db.execute("PRAGMA synchronous").fetchone() for db in opened] == [(2,), (2,)]
    first, second = (sql(tmp_path / name, "SELECT * FROM entries") for name in (FIRST, SECOND))
    assert first == second
    assert len(first) == len(RECORD) + 8


@pytest.mark.parametrize("at_start", [False, True])
@pytest.mark.parametrize("fault", FAULTS)
def test_entries_wait_for_the_disk(tmp_path, fault, at_start):
    stock(tmp_path, 1)
    disk = Disk(tmp_path)
    if at_start:
        getattr(disk, fault)()
    with closing(Journal(tmp_path, connect=disk.connect)) as journal:
        assert journal.saving != at_start
        getattr(disk, fault)()
        journal.write([Acted(2, RECORD[4])])
        journal.write([])
        assert not journal.saving
        assert journal.load(2).match.record() == RECORD[:5]
        assert journal.load(1).match.record() == RECORD
        assert read_game(tmp_path, 2).match.record() == RECORD[:4]
        disk.mend()
        journal.write([])
        assert journal.saving
        assert not journal.recovered
        assert read_game(tmp_path, 2).match.record() == RECORD[:5]


def test_a_folder_that_cannot_be_made_is_tried_again(tmp_path):
    (tmp_path / "card").write_text("in the way")
    with closing(Journal(tmp_path / "card/state")) as journal:
        journal.write(game(1, 3))
        assert not journal.saving
        assert journal.load(1).match.record() == RECORD[:4]
        (tmp_path / "card").unlink()
        journal.write([])
        assert journal.saving
    assert read_game(tmp_path / "card/state", 1).match.record() == RECORD[:4]


def test_games_that_come_to_light_late_are_not_mixed_with_new_ones(tmp_path):
    stock(tmp_path / "late", 1)
    (tmp_path / "state").write_text("in the way")
    with closing(Journal(tmp_path / "state")) as journal:
        journal.write(game(1, 2))
        (tmp_path / "state").unlink()
        (tmp_path / "late").rename(tmp_path / "state")
        journal.write([])
        assert journal.load(1).match.record() == RECORD[:3]
    records = [read_game(tmp_path / "state", n).match.record() for n in (1, 2, 3)]
    assert records == [RECORD, RECORD[:4], RECORD[:3]]


def test_a_commit_that_fails_after_reaching_the_disk_is_not_repeated(tmp_path):
    failures = []

    class Doubtful(sqlite3.Connection):
        def __exit__(self, *error):
            super().__exit__(*error)
            if failures:
                raise OSError("sync failed")

    def connect(*args, **options):
        return sqlite3.connect(*args, **options, factory=Doubtful)

    with closing(Journal(tmp_path, connect)) as journal:
        failures.append(True)
        journal.write(game(1, 2))
        assert not journal.saving
        failures.clear()
        journal.write([Acted(1, RECORD[3])])
        assert journal.load(1).match.record() == RECORD[:4]
    assert read_game(tmp_path, 1).match.record() == RECORD[:4]


@pytest.mark.long
@pytest.mark.parametrize("seed", range(6))
def test_a_moody_disk_ends_with_what_a_sound_one_has(tmp_path, seed):
    rng, disk = Random(seed), Disk(tmp_path / "moody")
    sound, moody = Journal(tmp_path / "sound"), Journal(disk.state_dir, connect=disk.connect)
    for number in range(1, 26):
        rng.choice([disk.fill, disk.make_read_only, disk.mend, disk.mend])()
        old = rng.randint(1, number)
        after = rng.choice([Ended(old, 1), Resumed(old), PutAside(old), Noted("n", old)])
        for journal in (sound, moody):
            journal.write([*game(number, 2), after])
            journal.mirror()
        moody.write([])
        assert moody.load(old).match.record() == sound.load(old).match.record()
        assert not moody.saving or gist(memory_of(moody.folder)) == gist(memory_of(sound.folder))
    disk.mend()
    sound.close()
    moody.close()
    rows = "SELECT id, number, kind, body FROM entries"
    for name in (FIRST, SECOND):
        assert sql(disk.state_dir / name, rows) == sql(tmp_path / "sound" / FIRST, rows)
    assert not moody.recovered


@pytest.mark.parametrize("name", [FIRST, SECOND])
def test_a_newer_store_is_refused_untouched(tmp_path, name):
    stock(tmp_path, 1)
    sql(tmp_path / name, "PRAGMA journal_mode = WAL")
    sql(tmp_path / name, "PRAGMA user_version = 99")
    before = contents(tmp_path)
    for use in (Journal, read_history):
        with pytest.raises(ParlourError, match=f"{name}: written by a newer release"):
            use(tmp_path)
    assert not health(tmp_path).usable
    assert contents(tmp_path) == before


def test_a_migration_is_all_or_nothing(monkeypatch):
    with closing(tables.blank()) as db:
        monkeypatch.setitem(tables.MIGRATIONS, 4, ("DROP TABLE notes", "?"))
        with pytest.raises(sqlite3.Error):
            tables.migrate(db)
        assert db.execute("SELECT count(*) FROM notes").fetchone() == (0,)


def test_no_flipped_bit_turns_one_version_into_another():
    assert all((a ^ b).bit_count() != 1 for a in tables.MIGRATIONS for b in tables.MIGRATIONS)


def test_one_table_to_a_folder_until_it_is_killed(tmp_path):
    code = (
        "import sys, pathlib; from pi_app.store.journal import Journal;"
        "j = Journal(pathlib.Path(sys.argv[1])); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], **pipes) as other:
        other.stdout.readline()
        with pytest.raises(ParlourError, match="another table is using this folder"):
            Journal(tmp_path)
        other.kill()
    with closing(Journal(tmp_path)) as journal:
        assert journal.saving


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
def test_anyone_may_read_whatever_the_umask(tmp_path):
    umask = os.umask(0o077)
    try:
        stock(tmp_path / "state", 1)
    finally:
        os.umask(umask)
    assert (tmp_path / "state").stat().st_mode & 0o777 == 0o755
    assert {p.stat().st_mode & 0o777 for p in tmp_path.glob("state/*.db*")} == {0o644}
