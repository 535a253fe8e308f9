"""Reads the store from outside, with no lock and no writing, whether or not a table is running."""

import json
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pi_app.errors import ParlourError
from pi_app.seats import Seat
from pi_app.store import files, recovery, summary, tables
from pi_app.store.rows import Damage, contents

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
    """Returns nothing if no store can be read: saying why is the journal's job."""
    try:
        return ask_store(state_dir, summary.notes)
    except ParlourError:
        return {}


def read_history(state_dir: Path, limit: int | None = None) -> History:
    def ask(db: sqlite3.Connection) -> History:
        games, end = [], tables.last_rows(db)[-1].id
        for number, game, seats, state, winner, last, _ in db.execute(
            f"{tables.GAMES} ORDER BY number DESC LIMIT ?", (min(limit or 2**62, 2**62),)
        ).fetchall():
            last = end if state == tables.CURRENT else last
            date, seating = summary.date_and_seating(db, number, last)
            names = {int(seat): name for seat, name in seating["names"].items()}
            games.append(Listed(number, date, game, tuple(json.loads(seats)), state, winner, names))
        (total,) = db.execute("SELECT count(*) FROM games").fetchone()
        return History(tuple(games), total, summary.wins(db))

    return ask_store(state_dir, ask)


def read_record(state_dir: Path, number: int) -> list[Any] | None:
    """Returns the lines of a stored game's record, whether or not its rules accept them."""
    rows = ask_store(state_dir, lambda db: tables.rows_of(db, min(max(number, 0), 2**62)))
    return contents(number, rows)[0] if rows else None


def health(state_dir: Path) -> Health:
    """Reads the whole of both files."""
    if _is_absent(state_dir):
        return Health(exists=False)
    try:
        recovery.refuse_newer(state_dir)
    except ParlourError as error:
        return Health(True, problems=(str(error),), usable=False)
    found = dict(recovery.answers(state_dir, tables.check))
    counts = [count for count in found.values() if isinstance(count, int)]
    said = tuple(_problem(path, e) for path, e in found.items() if isinstance(e, Exception))
    return Health(True, max(counts, default=0), said, bool(counts), tuple(files.kept(state_dir)))


def ask_store(state_dir: Path, ask: Callable[[sqlite3.Connection], T]) -> T:
    """Asks the newest file that can answer. Raises `ParlourError` if neither can."""
    if _is_absent(state_dir):
        with closing(tables.blank()) as db:
            return ask(db)
    recovery.refuse_newer(state_dir)
    said, advice = [], ""
    for path, answer in recovery.answers(state_dir, ask):
        if not isinstance(answer, Exception):
            return answer
        said.append(_problem(path, answer))
        if isinstance(answer, Damage):
            advice = ". Starting the table recovers what it can"
    raise ParlourError("; ".join(said) + advice)


def _is_absent(state_dir: Path) -> bool:
    try:
        return not state_dir.is_file() and not any(p.exists() for p in files.both(state_dir))
    except OSError:
        return False


def _problem(path: Path, error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{path} cannot be read: {error.strerror or error}"
    return f"{path} is damaged: {error}"
