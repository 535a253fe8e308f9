"""Reads what the table needs at its start, which takes no longer for more games."""

import json
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from pi_app.errors import ParlourError
from pi_app.games.entries import GameSummary, StoredState
from pi_app.seats import Seat
from pi_app.store import tables
from pi_app.store.rows import Row, day, replay


def unfinished(db: Connection) -> list[tuple[Any, list[Row]]]:
    """Returns the current game and the latest put aside, each with its rows."""
    return [(game, tables.rows_of(db, game[0])) for game in tables.totals(db)[1]]


def stored_state(db: Connection) -> tuple[StoredState, bool]:
    """Also returns whether a game had to be replayed to learn the turn that it stopped at."""
    current, unreadable, aside, replayed = None, None, [], False
    for (number, game, seats, state, *_), rows in unfinished(db):
        turn = json.loads(rows[-1].body).get("turn", 0)
        # A game that cannot be opened stays as it is stored, in case its plug-in returns.
        with suppress(ParlourError):
            if state == tables.CURRENT:
                unreadable = number
                current, unreadable = replay(number, rows), None
                continue
            if not turn:
                turn = replay(number, rows).match.status.turn
                replayed |= turn > 0
        played, seating = date_and_seating(db, number, rows[-1].id)
        aside.append(GameSummary(number, game, tuple(json.loads(seats)), played, turn, seating))
    found = tables.totals(db)[0], current, tuple(aside[: tables.MOST_ASIDE]), wins(db), notes(db)
    return StoredState(*found, unreadable), replayed


def date_and_seating(db: Connection, number: int, last_id: int) -> tuple[str, dict[str, Any]]:
    """Returns the day of a game's last action, and its latest seating with `names` filled in."""

    def latest(kinds: str) -> tuple[int, Any]:
        where = f"id <= ? AND +number = ? AND kind IN ({kinds}) ORDER BY id DESC LIMIT 1"
        rows = tables.select(db, where, last_id, number)
        return (rows[0].time, json.loads(rows[0].body)) if rows else (0, {})

    seating = latest("'began', 'seated'")[1].get("seating", {})
    if "names" not in seating:
        seating["names"] = latest("'began'")[1].get("header", {}).get("players", {})
    return day(latest("'began', 'acted', 'undone'")[0]), seating


def wins(db: Connection) -> dict[str, dict[Seat, int]]:
    found: dict[str, dict[Seat, int]] = {}
    for game, seat, count in tables.totals(db)[2]:
        found.setdefault(game, {})[seat] = count
    return found


def notes(db: Connection) -> dict[str, Any]:
    return {key: json.loads(value) for key, value in tables.totals(db)[3]}
