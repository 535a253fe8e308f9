"""The store from outside: no lock and no writing, whether or not a table is running."""

import json
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pi_app.errors import ParlourError
from pi_app.games.entries import SavedGame
from pi_app.games.registry import find_game
from pi_app.seats import Seat
from pi_app.store import copies, schema, tables
from pi_app.store.rows import Damage, Row, day, record_of, replay

T = TypeVar("T")


@dataclass(frozen=True)
class Listed:
    id: int
    date: str
    game: str
    seats: tuple[Seat, ...]
    state: str
    winner: Seat | None
    players: Mapping[Seat, str]
    """The names of those who gave one."""


@dataclass(frozen=True)
class History:
    games: tuple[Listed, ...]
    """Highest id first."""
    total: int
    wins: Mapping[str, Mapping[Seat, int]]


@dataclass(frozen=True)
class Health:
    exists: bool
    games: int = 0
    problems: tuple[str, ...] = ()
    """A sentence for each copy that cannot be used, naming the file."""
    usable: bool = True
    """False if neither copy is sound, or the store is a newer release's."""
    kept: tuple[Path, ...] = ()
    """Damaged files from earlier recoveries."""


def read_notes(state_dir: Path) -> Mapping[str, Any]:
    """Empty if there is no store, or none that can be read: saying why is the journal's job."""
    try:
        return _ask(state_dir, tables.notes)
    except ParlourError:
        return {}


def read_history(state_dir: Path, limit: int | None = None) -> History:
    def ask(db: sqlite3.Connection) -> History:
        def names(number: int) -> dict[Seat, str]:
            return {int(s): name for s, name in tables.named_seating(db, number)["names"].items()}

        found = db.execute(
            "SELECT number, played, game, seats, state, winner FROM games "
            "ORDER BY number DESC LIMIT ?",
            (-1 if limit is None else min(limit, 2**62),),
        ).fetchall()
        games = tuple(
            Listed(
                number, day(played), game, tuple(json.loads(seats)), state, winner, names(number)
            )
            for number, played, game, seats, state, winner in found
        )
        return History(games, _count(db), tables.wins(db))

    return _ask(state_dir, ask)


def read_game(state_dir: Path, number: int) -> SavedGame | None:
    rows = _rows(state_dir, number)
    return replay(number, rows) if rows else None


def read_record(state_dir: Path, number: int) -> list[Any] | None:
    """Returns the lines of a stored game's record. The rules check them, if they are installed."""
    if not (rows := _rows(state_dir, number)):
        return None
    lines, _ = record_of(number, rows)
    return replay(number, rows).match.record() if find_game(lines[0]["game"]) else lines


def _rows(state_dir: Path, number: int) -> list[Row]:
    def ask(db: sqlite3.Connection) -> list[Row]:
        db.execute("BEGIN")
        return tables.rows_of(db, number) if 0 < number <= tables.last_number(db) else []

    return _ask(state_dir, ask)


def health(state_dir: Path) -> Health:
    """Reads the whole of both copies."""
    if _is_absent(state_dir):
        return Health(exists=False)
    counts, problems, newer = [], [], False
    for path in copies.both(state_dir):
        try:
            with copies.reading(path) as db:
                tables.check(db)
                counts.append(_count(db))
        except ParlourError as error:
            problems.append(str(error))
            newer = True
        except (OSError, Damage) as error:
            problems.append(_problem(path, error))
    kept = tuple(sorted(state_dir.glob("*.damaged-*[0-9]")))
    return Health(True, max(counts, default=0), tuple(problems), bool(counts) and not newer, kept)


def _count(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM games").fetchone()[0])


def _ask(state_dir: Path, ask: Callable[[sqlite3.Connection], T]) -> T:
    if _is_absent(state_dir):
        with closing(copies.blank()) as db:
            return ask(db)
    for path in copies.both(state_dir):
        with suppress(OSError, Damage):
            schema.stored_version(path)
    problems = []
    for path in copies.both(state_dir):
        try:
            with copies.reading(path) as db:
                return ask(db)
        except (OSError, Damage) as error:
            problems.append((path, error))
    said = "; ".join(_problem(path, error) for path, error in problems)
    if any(isinstance(error, Damage) for _, error in problems):
        said += ". Starting the table recovers what it can"
    raise ParlourError(said)


def _is_absent(state_dir: Path) -> bool:
    try:
        return not state_dir.is_file() and not any(p.exists() for p in copies.both(state_dir))
    except OSError:
        return False


def _problem(path: Path, error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{path} cannot be read: {error.strerror or error}"
    return f"{path} is damaged: {error}"
