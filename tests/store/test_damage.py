import shutil
from contextlib import closing
from random import Random
from unittest import mock

import pytest

from pi_app.devices.virtual.disk import Disk
from pi_app.errors import ParlourError
from pi_app.games.entries import Acted
from pi_app.store.journal import Journal
from pi_app.store.reading import health
from tests.store.shelf import (
    FIRST,
    RECORD,
    SECOND,
    game,
    memory_of,
    read_game,
    spoil_page,
    sql,
    stock,
)

GAMES = 6
CURRENT = GAMES + 1
HARMS = {
    "garbage": lambda path: path.write_bytes(Random(1).randbytes(9000)),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-9000]),
    "empty": lambda path: path.write_bytes(b""),
    "missing": lambda path: path.unlink(),
    "bad page": lambda path: spoil_page(path, 0.5),
    "changed row": lambda path: sql(path, "UPDATE entries SET body = '{}' WHERE id = 3"),
    "lost row": lambda path: sql(path, "DELETE FROM entries WHERE id = 3"),
}


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stocked")
    # With the same times, the files are the same bytes and a seed spoils the same ones.
    with mock.patch("time.time", return_value=1_800_000_000):
        stock(folder, GAMES)
    return folder


@pytest.fixture
def folder(stocked, tmp_path):
    return shutil.copytree(stocked, tmp_path / "state")


def assert_all_there(journal, lines=4):
    # A journal remembers the store as it found it, which is with four lines.
    memory = journal.memory() if lines == 4 else memory_of(journal.folder)
    assert memory.current.match.record() == RECORD[:lines]
    assert memory.wins == {"cluedo": {1: GAMES}}
    for number in range(1, CURRENT):
        assert journal.load(number).match.record() == RECORD


@pytest.mark.long
@pytest.mark.parametrize("name", [FIRST, SECOND])
@pytest.mark.parametrize("harm", HARMS)
def test_damage_overnight(folder, name, harm):
    HARMS[harm](folder / name)
    damaged = [] if harm == "missing" else [(folder / name).read_bytes()]
    (problem,) = health(folder).problems
    assert name in problem
    assert read_game(folder, 1).match.record() == RECORD
    with closing(Journal(folder)) as journal:
        assert_all_there(journal)
        journal.settle()
    assert journal.recovered
    assert health(folder).problems == ()
    assert [path.read_bytes() for path in health(folder).kept] == damaged


@pytest.mark.parametrize("name", [FIRST, SECOND])
@pytest.mark.parametrize("harm", HARMS)
def test_damage_in_mid_game(folder, name, harm):
    with closing(Journal(folder)) as journal:
        journal.write([Acted(CURRENT, RECORD[4])])
        HARMS[harm](folder / name)
        journal.write([Acted(CURRENT, RECORD[5])])
        journal.mirror()
        assert journal.saving
        assert_all_there(journal, lines=6)
        journal.settle()
    assert journal.recovered
    assert health(folder).problems == ()


def test_two_damaged_copies_make_one_good_one(folder):
    spoil_page(folder / FIRST, 0.3)
    spoil_page(folder / SECOND, 0.7)
    with closing(Journal(folder)) as journal:
        journal.settle()
        assert_all_there(journal)
    assert (health(folder).problems, len(health(folder).kept)) == ((), 2)


def test_a_file_cut_short_still_gives_its_first_games(folder):
    HARMS["cut short"](folder / FIRST)
    HARMS["garbage"](folder / SECOND)
    with closing(Journal(folder)) as journal:
        assert journal.load(1).match.record() == RECORD


def test_with_nothing_left_the_table_starts_afresh_and_keeps_the_remains(folder):
    for round in (b"once", b"twice"):
        for name in (FIRST, SECOND):
            (folder / name).write_bytes(round)
        with closing(Journal(folder)) as journal:
            assert (journal.recovered, journal.saving) == (True, True)
            assert journal.memory().last_number == 0
    assert [path.read_bytes() for path in health(folder).kept] == [b"once", b"twice"] * 2


def test_the_second_copy_lags_and_the_first_still_has_the_last_action(folder):
    lagging = (folder / SECOND).read_bytes()
    with closing(Journal(folder)) as journal:
        journal.write([Acted(CURRENT, RECORD[4])])
    (folder / SECOND).write_bytes(lagging)
    sql(folder / FIRST, "DROP TABLE wins")
    with closing(Journal(folder)) as journal:
        assert_all_there(journal, lines=5)


def test_a_first_copy_that_went_back_in_time_catches_up(folder):
    stale = (folder / FIRST).read_bytes()
    with closing(Journal(folder)) as journal:
        journal.write([Acted(CURRENT, RECORD[4])])
    (folder / FIRST).write_bytes(stale)
    with closing(Journal(folder)) as journal:
        assert_all_there(journal, lines=5)
        assert journal.recovered


@pytest.mark.parametrize("fault", ["fill", "make_read_only"])
def test_damage_on_a_disk_that_refuses_is_repaired_later(folder, fault):
    HARMS["garbage"](folder / FIRST)
    disk = Disk(folder)
    getattr(disk, fault)()
    with closing(Journal(folder, connect=disk.connect)) as journal:
        journal.write([Acted(CURRENT, RECORD[4])])
        assert not journal.saving
        assert_all_there(journal, lines=4)
        assert journal.load(CURRENT).match.record() == RECORD[:5]
        disk.mend()
        journal.write([])
        assert journal.saving
        assert_all_there(journal, lines=5)
    assert (health(folder).problems, len(health(folder).kept)) == ((), 1)


def test_a_game_that_the_rules_refuse_does_not_stop_the_table(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        journal.write([*game(1, 2), Acted(1, RECORD[1])])
    with closing(Journal(tmp_path)) as journal:
        memory = journal.memory()
        assert (memory.current, memory.last_number, memory.unreadable) == (None, 1, 1)
        assert [summary.number for summary in memory.aside] == [1]
        with pytest.raises(ParlourError, match="stored game 1, line 4"):
            journal.load(1)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(25))
def test_noise_anywhere_in_the_first_copy_loses_no_game(folder, seed):
    rng, data = Random(seed), bytearray((folder / FIRST).read_bytes())
    for _ in range(rng.choice([1, 10, 100])):
        data[rng.randrange(100, len(data))] = rng.randrange(256)
    (folder / FIRST).write_bytes(data)
    with closing(Journal(folder)) as journal:
        journal.write([Acted(CURRENT, RECORD[4])])
        assert_all_there(journal, lines=5)


@pytest.mark.parametrize("name", [FIRST, SECOND])
@pytest.mark.parametrize(
    "harm", ["UPDATE games SET state = 'x' WHERE winner IS NULL", "UPDATE wins SET wins = 99"]
)
def test_a_wrong_total_is_noticed_at_start_though_every_entry_is_intact(folder, name, harm):
    sql(folder / name, harm)
    with closing(Journal(folder)) as journal:
        assert journal.recovered
        assert_all_there(journal)

    assert [path.name for path in folder.glob("*.damaged-*")] == [f"{name}.damaged-1"]
