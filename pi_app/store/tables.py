"""Defines the tables of one file, the one way to add to them, and their checks.

`entries` is the history, and only ever grows. The other tables are totals of it, up to the entry
that `totalled` names. Moves after that entry change no total that matters, so each writes one page.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import groupby
from sqlite3 import Connection
from typing import Any

from pi_app.store.rows import ORIGIN, Damage, Row

APPLICATION_ID = int.from_bytes(b"Prlr")
MIGRATIONS = {
    1: (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY, time INTEGER, number INTEGER, kind TEXT, body TEXT,
            checksum INTEGER)""",
        "CREATE INDEX entries_by_game ON entries (number)",
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY, game TEXT, seats TEXT, state TEXT, winner INTEGER,
            played INTEGER, last_entry INTEGER, entries INTEGER)""",
        "CREATE INDEX games_by_state ON games (state, last_entry)",
        "CREATE TABLE wins (game TEXT, seat INTEGER, wins INTEGER, PRIMARY KEY (game, seat))",
        "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT)",
    ),
    2: ("DROP INDEX entries_by_game", "CREATE TABLE totalled (entry INTEGER, checksum INTEGER)"),
}
"""The steps to each version. No version may be one bit from another, so the next is 4."""

CURRENT, ASIDE, OVER = "in progress", "put aside", "over"
MOST_ASIDE = 20
BATCH, RECENT = 500, 200
"""How many rows are copied at a time, and how many of the last are compared and kept in memory."""
_MOVES = {"acted", "undone", "marked", "seated"}
GAMES = "SELECT number, game, seats, state, winner, last_entry, entries FROM games"


def version(db: Connection) -> int:
    """Returns the store's version, or 0 for a file that is none of ours."""
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    return int(db.execute("PRAGMA user_version").fetchone()[0]) if ours else 0


def migrate(db: Connection, *, new: bool = False) -> Connection:
    """Sets the pragmas, and migrates by every step that is due or none. It fails if read-only."""
    for item in ("synchronous=FULL", "fullfsync=ON", "secure_delete=OFF", "cache_size=64"):
        db.execute(f"PRAGMA {item}")
    with db:
        db.execute("BEGIN IMMEDIATE")
        if (found := version(db)) not in MIGRATIONS and not new:
            raise Damage("it is no Parlour store")
        if found < max(MIGRATIONS):
            entry = totalled(db) if found else 0
            for step in (step for to, steps in MIGRATIONS.items() if to > found for step in steps):
                db.execute(step)
            db.execute(f"PRAGMA user_version = {max(MIGRATIONS)}")
            _sign(db, entry)
    return db


def blank() -> Connection:
    return migrate(sqlite3.connect(":memory:", isolation_level=None), new=True)


def append(db: Connection, rows: Sequence[Row]) -> None:
    """Adds rows in one transaction, with the totals that they change."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", rows)
        if any(row.kind not in _MOVES or row.id % BATCH == 0 for row in rows):
            _total(db, rows_after(db, check_totals(db)[0]))
            _sign(db, rows[-1].id)


def _total(db: Connection, rows: Sequence[Row]) -> None:
    for (number, kind), run in groupby(rows, lambda row: (row.number, row.kind)):
        same = list(run)
        for row in same[:1] if kind in _MOVES else same:
            if kind == "noted":
                key, value = map(json.loads(row.body).get, ("key", "value"))
                db.execute("DELETE FROM notes WHERE key = ?", (key,))
                if value is not None:
                    db.execute("INSERT INTO notes VALUES (?, ?)", (key, json.dumps(value)))
            elif number is not None:
                _change_game(db, row)
        count = "UPDATE games SET last_entry = ?, entries = entries + ? WHERE number = ?"
        db.execute(count, (same[-1].id, len(same), number))


def _change_game(db: Connection, row: Row) -> None:
    body, number = json.loads(row.body), row.number
    # A game whose beginning was lost is still listed.
    header = body.get("header", {"game": "unknown", "seats": []})
    add = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, NULL, NULL, 0, 0)"
    new = db.execute(add, (number, header["game"], json.dumps(header["seats"]), CURRENT)).rowcount
    put_aside = f"UPDATE games SET state = '{ASIDE}' WHERE state = '{CURRENT}' AND number"
    if new or row.kind == "resumed":
        db.execute(f"{put_aside} != ?", (number,))
    if row.kind == "put aside":
        db.execute(f"{put_aside} = ?", (number,))
    elif row.kind in ("resumed", "ended"):
        count_win = """
            INSERT INTO wins SELECT game, winner, ? FROM games WHERE number = ? AND winner NOTNULL
            ON CONFLICT (game, seat) DO UPDATE SET wins = wins + excluded.wins"""
        now = (OVER if row.kind == "ended" else CURRENT, body.get("winner"), number)
        db.execute(count_win, (-1, number))
        db.execute("UPDATE games SET state = ?, winner = ? WHERE number = ?", now)
        db.execute(count_win, (1, number))


def _sign(db: Connection, entry: int) -> None:
    db.execute("DELETE FROM totalled")
    db.execute("INSERT INTO totalled VALUES (?, ?)", (entry, _checksum((entry, totals(db)))))


def _checksum(value: object) -> int:
    return zlib.crc32(json.dumps(value).encode())


def totalled(db: Connection) -> int:
    """Returns the id of the last entry that the totals take in."""
    query = "SELECT max(entry) FROM totalled" if version(db) > 1 else "SELECT max(id) FROM entries"
    return int(db.execute(query).fetchone()[0] or 0)


def totals(db: Connection) -> tuple[int, list[Any], dict[str, dict[int, int]], dict[str, Any]]:
    """Returns what a start needs: the last number, the unfinished games, the wins and the notes."""
    (last,) = db.execute("SELECT max(number) FROM games").fetchone()
    latest = f"{GAMES} WHERE state = ? ORDER BY last_entry DESC LIMIT {MOST_ASIDE}"
    games = [game for state in (CURRENT, ASIDE) for game in db.execute(latest, (state,))]
    wins: dict[str, dict[int, int]] = {}
    for game, seat, count in db.execute("SELECT * FROM wins WHERE wins > 0 ORDER BY game, seat"):
        wins.setdefault(game, {})[seat] = count
    notes = {key: json.loads(text) for key, text in db.execute("SELECT * FROM notes ORDER BY key")}
    return last or 0, games, wins, notes


def last_rows(db: Connection, up_to: int = 2**62) -> tuple[Row, ...]:
    rows = select(db, "id <= ? ORDER BY id DESC LIMIT ?", up_to, RECENT)
    return tuple(reversed(rows)) or (ORIGIN,)


def rows_after(db: Connection, id: int, limit: int = -1) -> list[Row]:
    rows = select(db, "id > ? ORDER BY id LIMIT ?", id, limit)
    if any(row.id != due for due, row in enumerate(rows, id + 1)):
        raise Damage(f"entries after number {id} are missing")
    return rows


def rows_of(db: Connection, number: int) -> list[Row]:
    """Returns one game's rows. They lie close together, so they are found without an index."""
    *_, last, count = db.execute(f"{GAMES} WHERE number = ?", (number,)).fetchone() or (0, 0)
    rows = select(db, "id <= ? AND +number = ? ORDER BY id DESC LIMIT ?", last, number, count)[::-1]
    ids = [row.id for row in rows]
    if len(ids) != count or ids != sorted(set(ids)) or (ids and ids[-1] != last):
        raise Damage(f"game {number} has lost entries")
    return rows + [row for row in rows_after(db, totalled(db)) if row.number == number]


def select(db: Connection, where: str, *values: object) -> list[Row]:
    """Returns rows whose checksums hold, or raises `Damage`."""
    rows = [Row(*found) for found in db.execute(f"SELECT * FROM entries WHERE {where}", values)]
    for row in rows:
        if not row.intact:
            raise Damage(f"entry {row.id} has changed since it was written")
    return rows


def check_totals(db: Connection) -> tuple[int, Any]:
    """Returns `totalled` and `totals`, or raises `Damage`. Version 1 has no checksum for them."""
    found, signed = (totalled(db), totals(db)), "SELECT 1 FROM totalled WHERE checksum = ?"
    if version(db) > 1 and not db.execute(signed, (_checksum(found),)).fetchall():
        raise Damage("its totals have changed since they were written")
    return found


def check_unfinished(db: Connection) -> None:
    """Checks the games that a start reads."""
    for number, *_ in totals(db)[1]:
        rows_of(db, number)


def check(db: Connection, pause: Callable[[], object] = lambda: None) -> int:
    """Reads every page and row, and returns how many games there are. Raises `Damage`."""
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damage(verdict.splitlines()[-1])
    seen, (end, stored) = 0, check_totals(db)
    with closing(blank()) as recount:
        while rows := rows_after(db, seen, BATCH):
            _total(recount, [row for row in rows if row.id <= end])
            seen = rows[-1].id
            pause()
        games = set(db.execute(GAMES))
        if stored != totals(recount) or games != set(recount.execute(GAMES)):
            raise Damage("its totals do not follow from its entries")
    return len(games)
