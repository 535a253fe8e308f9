"""A store that can be read at one moment of the start and not at another, as on a full disk."""

from contextlib import closing
from itertools import count
from unittest import mock

import pytest

from pi_app.games.entries import Acted, Noted
from pi_app.store import files
from pi_app.store.journal import Journal
from pi_app.store.reading import read_history, read_notes, read_record
from tests.store.shelf import RECORD, game, stock


def unreadable():
    return mock.patch.object(files, "open_db", side_effect=OSError("disk I/O error"))


def records(folder):
    return [read_record(folder, n) for n in range(1, read_history(folder).total + 1)]


@pytest.mark.parametrize("lasting", [False, True])
@pytest.mark.parametrize("moment", range(7))
def test_whatever_the_table_is_given_no_game_is_written_into_another(tmp_path, moment, lasting):
    stock(tmp_path, 1)
    opened, open_db = count(), files.open_db

    def failing(*args):
        if (now := next(opened)) == moment or (lasting and now > moment):
            raise OSError("disk I/O error")
        return open_db(*args)

    with mock.patch.object(files, "open_db", failing):
        journal = Journal(tmp_path)
    with closing(journal):
        if current := journal.memory().current:
            assert (current.number, current.match.record()) == (2, RECORD[:4])
        journal.write([Acted(2, RECORD[4])] if current else game(1, 2))
    rest = [RECORD[:5]] if current else [RECORD[:4], RECORD[:3]]
    assert records(tmp_path) == [RECORD, *rest]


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
