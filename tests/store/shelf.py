"""Games for the journal's tests, and ways to spoil a file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from pi_app.games.entries import Acted, Began, Ended
from pi_app.store.journal import Journal
from pi_app.store.reading import ask_store, stored_state
from pi_app.store.record import load_record
from pi_app.store.rows import replay
from pi_app.store.tables import rows_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORD = load_record(FIXTURES / "cluedo.jsonl").record()
FIRST, SECOND = "games.db", "games-copy.db"


def game(number, actions=None):
    acted = [Acted(number, action) for action in RECORD[1:][:actions]]
    return [Began(number, RECORD[0]), *acted]


def stock(folder, games):
    """Finished games, then one more in progress."""
    with closing(Journal(folder)) as journal:
        for number in range(1, games + 1):
            journal.write([*game(number), Ended(number, 1)])
        journal.write(game(games + 1, 3))


def read_game(folder, number):
    return replay(number, ask_store(folder, lambda db: rows_of(db, number)))


def memory_of(folder):
    """What a table would start from at this moment."""
    return ask_store(folder, stored_state)[0]


def flip(path, at, bit):
    """Flips one bit in place, as a card would."""
    with path.open("r+b") as file:
        file.seek(at)
        byte = file.read(1)[0]
        file.seek(at)
        file.write(bytes([byte ^ 1 << bit]))


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def spoil_page(path, share):
    """Overwrites a page of entries, about this far into them."""
    data = bytearray(path.read_bytes())
    pages = [at for at in range(0, len(data), 4096) if data[at : at + 4096].count(b"acted{") > 9]
    at = pages[int(share * len(pages))]
    data[at : at + 4096] = b"\xa5" * 4096
    path.write_bytes(data)
