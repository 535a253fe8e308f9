"""Reads the store with no lock and no writing, whether or not a table is running."""

import json
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from pi_app.errors import ParlourError
from pi_app.games.entries import GameSummary, StoredState
from pi_app.model.frozen import frozen
from pi_app.seats import Seat
from pi_app.store import files, recovery, tables
from pi_app.store.rows import Damage, contents, replay
from pi_app.store.tables import MOST_ASIDE

T = TypeVar("T")


@frozen
class Listed:
    id: int
    date: str
    game: str
    seats: tuple[Seat, ...]
    state: str
    winner: Seat | None
    players: Mapping[Seat, str]
    """The names of those who gave one."""


@frozen
class History:
    games: tuple[Listed, ...]
    """Highest id first."""
    total: int
    wins: Mapping[str, Mapping[Seat, int]]


@frozen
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
    with suppress(ParlourError):
        return ask_store(state_dir, tables.totals)[3]
    return {}


def read_history(state_dir: Path, limit: int | None = None) -> History:
    def ask(db: Connection) -> History:
        games, end = [], tables.last_rows(db)[-1].id
        for number, game, seats, state, winner, last, _ in db.execute(
            f"{tables.GAMES} ORDER BY number DESC LIMIT ?", (min(limit or 2**62, 2**62),)
        ).fetchall():
            last = end if state == tables.CURRENT else last
            date, seating = _date_and_seating(db, number, last)
            names = {int(seat): name for seat, name in seating["names"].items()}
            games.append(Listed(number, date, game, tuple(json.loads(seats)), state, winner, names))
        (total,) = db.execute("SELECT count(*) FROM games").fetchone()
        return History(tuple(games), total, tables.totals(db)[2])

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
        surveyed = recovery.survey(state_dir)
    except ParlourError as error:
        return Health(True, problems=(str(error),), usable=False)
    found = {path: why or recovery.attempt(path, tables.check) for path, why in surveyed.items()}
    counts = [count for count in found.values() if isinstance(count, int)]
    said = tuple(_problem(path, e) for path, e in found.items() if isinstance(e, Exception))
    kept = tuple(sorted(state_dir.glob("*.damaged-*[0-9]")))
    return Health(True, max(counts, default=0), said, bool(counts), kept)


def ask_store(state_dir: Path, ask: Callable[[Connection], T]) -> T:
    """Asks the newest file that can answer. Raises `ParlourError` if neither can."""
    if _is_absent(state_dir):
        with closing(tables.blank()) as db:
            return ask(db)
    said, advice = [], ""
    for path, problem in recovery.survey(state_dir).items():
        answer: T | Exception = problem if problem else recovery.attempt(path, ask)
        if not isinstance(answer, Exception):
            return answer
        said.append(_problem(path, answer))
        if isinstance(answer, Damage):
            advice = ". Starting the table recovers what it can"
    raise ParlourError("; ".join(said) + advice)


def stored_state(db: Connection) -> tuple[StoredState, bool]:
    """Returns what the table starts from, and whether a game was replayed to learn its turn."""
    current, unreadable, aside, replayed = None, None, [], False
    last, unfinished, wins, notes = tables.check_totals(db)[1]
    for number, game, seats, state, *_ in unfinished:
        rows = tables.rows_of(db, number)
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
        played, seating = _date_and_seating(db, number, rows[-1].id)
        aside.append(GameSummary(number, game, tuple(json.loads(seats)), played, turn, seating))
    return StoredState(last, current, tuple(aside[:MOST_ASIDE]), wins, notes, unreadable), replayed


def _date_and_seating(db: Connection, number: int, last_id: int) -> tuple[str, dict[str, Any]]:
    """Returns the local day of a game's last action, and its seating with `names` filled in."""

    def latest(kinds: str) -> tuple[int, Any]:
        where = f"id <= ? AND +number = ? AND kind IN ({kinds}) ORDER BY id DESC LIMIT 1"
        rows = tables.select(db, where, last_id, number)
        return (rows[0].time, json.loads(rows[0].body)) if rows else (0, {})

    seating = latest("'began', 'seated'")[1].get("seating", {})
    if "names" not in seating:
        seating["names"] = latest("'began'")[1].get("header", {}).get("players", {})
    played, _ = latest("'began', 'acted', 'undone'")
    return time.strftime("%Y-%m-%d", time.localtime(played)), seating


def _is_absent(state_dir: Path) -> bool:
    with suppress(OSError):
        return not state_dir.is_file() and not any(p.exists() for p in files.both(state_dir))
    return False


def _problem(path: Path, error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{path} cannot be read: {error.strerror or error}"
    return f"{path} is damaged: {error}"
