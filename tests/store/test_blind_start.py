"""A store that can be read at one moment of the start and not at another, as on a full disk."""

from contextlib import closing
from unittest import mock

from pi_app.games.entries import Acted, Noted
from pi_app.store import files
from pi_app.store.journal import Journal
from pi_app.store.reading import read_history, read_notes, read_record
from tests.store.shelf import RECORD, game, stock


def unreadable():
    return mock.patch.object(files, "open_db", side_effect=OSError("disk I/O error"))


def records(folder):
    return [read_record(folder, n) for n in range(1, read_history(folder).total + 1)]


def test_the_game_that_is_offered_goes_on_under_its_own_number(tmp_path):
    stock(tmp_path, 1)
    with unreadable():
        journal = Journal(tmp_path)
    with closing(journal):
        assert journal.memory().current.match.record() == RECORD[:4]
        journal.write([Acted(2, RECORD[4])])
    assert records(tmp_path) == [RECORD, RECORD[:5]]


def test_a_table_that_is_given_no_games_does_not_write_into_the_first(tmp_path):
    stock(tmp_path, 1)
    with closing(Journal(tmp_path)) as journal:
        with unreadable():
            assert journal.memory().last_number == 0
        journal.write(game(1, 2))
    assert records(tmp_path) == [RECORD, RECORD[:4], RECORD[:3]]


def test_a_table_that_is_given_no_players_does_not_write_over_them(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        journal.write([Noted("player.1", "Ann"), Noted("pace", "slow")])
    with unreadable():
        journal = Journal(tmp_path)
        assert journal.memory().notes == {}
    with closing(journal):
        journal.write([Noted("player.1", "Bob"), Noted("pace", "fast")])
        journal.write([])
        journal.write([Noted("player.1", None), Noted("player.2", "Zoé")])
    assert read_notes(tmp_path) == {"player.1": "Ann", "player.2": "Zoé", "pace": "fast"}
