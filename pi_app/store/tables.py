"""Every question that is asked of an open store, and the one way to add to it."""

import json
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import pairwise
from sqlite3 import Connection
from typing import Any

from pi_app.errors import ParlourError
from pi_app.games.entries import GameSummary, StoredState
from pi_app.games.registry import find_game
from pi_app.seats import Seat
from pi_app.store.copies import blank
from pi_app.store.rows import Damage, Row, day, replay

CURRENT, ASIDE, OVER = "in progress", "put aside", "over"
MOST_ASIDE = 20
BATCH = 2_000
"""Rows read at a time, so that a long read never keeps the writer waiting."""


def append(db: Connection, rows: Iterable[Row]) -> None:
    """One transaction."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for row in rows:
            db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", row)
            total(db, row)


def total(db: Connection, row: Row) -> None:
    if row.kind == "noted":
        note = json.loads(row.body)
        db.execute("DELETE FROM notes WHERE key = ?", (note["key"],))
        if note["value"] is not None:
            db.execute("INSERT INTO notes VALUES (?, ?)", (note["key"], json.dumps(note["value"])))
        return
    if row.kind in ("began", "resumed"):
        db.execute("UPDATE games SET state = ? WHERE state = ?", (ASIDE, CURRENT))
    if row.kind == "began":
        header = json.loads(row.body)["header"]
        db.execute(
            "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, NULL, 0, 0, 0)",
            (row.number, header["game"], json.dumps(header["seats"]), CURRENT),
        )
    elif row.kind == "resumed":
        _become(db, row, CURRENT)
    elif row.kind == "put aside":
        db.execute(
            "UPDATE games SET state = ? WHERE number = ? AND state = ?",
            (ASIDE, row.number, CURRENT),
        )
    elif row.kind == "ended":
        _become(db, row, OVER, json.loads(row.body)["winner"])
    if row.kind in ("began", "acted", "undone"):
        db.execute("UPDATE games SET played = ? WHERE number = ?", (row.time, row.number))
    db.execute(
        "UPDATE games SET last_entry = ?, entries = entries + 1 WHERE number = ?",
        (row.id, row.number),
    )


def _become(db: Connection, row: Row, state: str, winner: Seat | None = None) -> None:
    count_win = """
        INSERT INTO wins SELECT game, winner, ? FROM games WHERE number = ? AND winner IS NOT NULL
        ON CONFLICT (game, seat) DO UPDATE SET wins = wins + excluded.wins"""
    db.execute(count_win, (-1, row.number))
    db.execute(
        "UPDATE games SET state = ?, winner = ? WHERE number = ?", (state, winner, row.number)
    )
    db.execute(count_win, (1, row.number))


def last_id(db: Connection) -> int:
    return int(db.execute("SELECT max(id) FROM entries").fetchone()[0] or 0)


def last_number(db: Connection) -> int:
    return int(db.execute("SELECT max(number) FROM entries").fetchone()[0] or 0)


def rows_after(db: Connection, id: int, limit: int = BATCH) -> list[Row]:
    return _checked(
        db.execute("SELECT * FROM entries WHERE id > ? ORDER BY id LIMIT ?", (id, limit))
    )


def rows_of(db: Connection, number: int) -> list[Row]:
    rows = _checked(db.execute("SELECT * FROM entries WHERE number = ? ORDER BY id", (number,)))
    counted = db.execute("SELECT entries FROM games WHERE number = ?", (number,)).fetchone()
    if counted and counted[0] != len(rows):
        raise Damage(f"game {number} has {len(rows)} entries of {counted[0]}")
    # A damaged index can lead to rows that are intact, but another game's or out of order.
    if any(row.number != number for row in rows) or any(a.id >= b.id for a, b in pairwise(rows)):
        raise Damage(f"the index of game {number} is wrong")
    return rows


def _checked(found: Iterable[tuple[Any, ...]]) -> list[Row]:
    rows = [Row(*values) for values in found]
    for row in rows:
        if not row.intact:
            raise Damage(f"entry {row.id} has changed since it was written")
    return rows


def wins(db: Connection) -> dict[str, dict[Seat, int]]:
    found: dict[str, dict[Seat, int]] = {}
    for game, seat, count in db.execute("SELECT * FROM wins WHERE wins > 0 ORDER BY game, seat"):
        found.setdefault(game, {})[seat] = count
    return found


def notes(db: Connection) -> dict[str, Any]:
    return {key: json.loads(value) for key, value in db.execute("SELECT * FROM notes")}


def memory(db: Connection) -> StoredState:
    latest = """
        SELECT number, game, seats, played FROM games WHERE state = ?
        ORDER BY last_entry DESC LIMIT ?"""
    current = None
    unfinished = db.execute(latest, (ASIDE, MOST_ASIDE)).fetchall()
    for number, game, *rest in db.execute(latest, (CURRENT, 1)).fetchall():
        if not find_game(game):
            # Nothing is written, so the game is current again if its plug-in returns first.
            unfinished.insert(0, (number, game, *rest))
            continue
        # A game that the rules refuse must not keep the table from starting.
        with suppress(ParlourError):
            current = replay(number, rows_of(db, number))
    aside = tuple(
        GameSummary(
            number,
            game,
            tuple(json.loads(seats)),
            day(played),
            _turn(db, number),
            named_seating(db, number),
        )
        for number, game, seats, played in unfinished[:MOST_ASIDE]
    )
    return StoredState(last_number(db), current, aside, wins(db), notes(db))


def named_seating(db: Connection, number: int) -> dict[str, Any]:
    """Returns a game's latest seating, with the header's names if it has none of its own."""
    seating = _latest(db, number, "seated").get("seating", {})
    return {"names": _latest(db, number, "began").get("header", {}).get("players", {}), **seating}


def _turn(db: Connection, number: int) -> int:
    if turn := _latest(db, number, "put aside").get("turn"):
        return int(turn)
    with suppress(ParlourError):
        return replay(number, rows_of(db, number)).match.status.turn
    return 0


def _latest(db: Connection, number: int, kind: str) -> Any:
    query = "SELECT * FROM entries WHERE number = ? AND kind = ? ORDER BY id DESC LIMIT 1"
    rows = _checked(db.execute(query, (number, kind)))
    return json.loads(rows[0].body) if rows else {}


def totals(db: Connection) -> list[Any]:
    """What `memory` takes on trust. It has no checksums, so it is compared between the copies."""
    latest = "SELECT * FROM games WHERE state = ? ORDER BY last_entry DESC LIMIT ?"
    games = [db.execute(latest, (state, MOST_ASIDE)).fetchall() for state in (CURRENT, ASIDE)]
    return [last_number(db), games, _whole(db, "wins"), _whole(db, "notes")]


def _whole(db: Connection, table: str) -> set[Any]:
    # Older releases dated a game by any entry, so the dates are left out.
    columns = "number, game, seats, state, winner, last_entry, entries" if table == "games" else "*"
    return set(db.execute(f"SELECT {columns} FROM {table}"))


def excerpt(db: Connection, into: Connection, numbers: set[int]) -> None:
    """Copies these games and whatever `memory` reads, for waiting rows to be tried on top."""
    latest = "SELECT number FROM games WHERE state = ? ORDER BY last_entry DESC LIMIT ?"
    wanted = numbers | {last_number(db)}
    for state in (CURRENT, ASIDE):
        wanted |= {number for (number,) in db.execute(latest, (state, MOST_ASIDE + len(numbers)))}
    for number in wanted:
        into.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", rows_of(db, number))
        game = db.execute("SELECT * FROM games WHERE number = ?", (number,))
        into.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", game)
    into.executemany("INSERT INTO wins VALUES (?, ?, ?)", db.execute("SELECT * FROM wins"))
    into.executemany("INSERT INTO notes VALUES (?, ?)", db.execute("SELECT * FROM notes"))


def check(db: Connection) -> None:
    """Reads every page and every row. Raises `Damage`."""
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damage(verdict.splitlines()[-1])
    miscounted = """
        SELECT number FROM games
        WHERE entries != (SELECT count(*) FROM entries WHERE entries.number = games.number)"""
    for (number,) in db.execute(miscounted).fetchall():
        raise Damage(f"game {number} has lost entries")
    seen = 0
    with closing(blank()) as recount:
        while rows := rows_after(db, seen):
            seen = rows[-1].id
            for row in rows:
                total(recount, row)
        for table in ("games", "wins", "notes"):
            if _whole(db, table) != _whole(recount, table):
                raise Damage(f"its table of {table} does not follow from its entries")
