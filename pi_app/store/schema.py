"""The tables, and the steps that bring an older store up to date.

`entries` is the truth and only ever grows. The other tables are totals of it, kept in the same
transaction so that starting the table never has to read old games.
"""

import sqlite3
from pathlib import Path

from pi_app.errors import ParlourError
from pi_app.store.rows import Damage

APPLICATION_ID = b"Prlr"

MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}",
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
]
"""Migration N makes version N. Add at the end, and never change one that has been released."""


def stored_version(path: Path) -> int:
    """From the file's header, without SQLite, which might tidy up a file that is not ours to touch.

    Closing a file drops the process's POSIX locks on it: never call this while another thread
    has the file open. Raises `ParlourError` for a newer store, `Damage` for what is no store,
    or `OSError`.
    """
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except (FileNotFoundError, NotADirectoryError):
        raise Damage("it is missing") from None
    version = int.from_bytes(header[60:64])
    if not (
        header.startswith(b"SQLite format 3\0") and header[68:72] == APPLICATION_ID and version
    ):
        raise Damage("it is not a Parlour store" if header else "it is empty")
    if version > len(MIGRATIONS):
        raise ParlourError(
            f"{path}: written by a newer release (store version {version}; this release reads "
            f"up to {len(MIGRATIONS)}). It has not been changed. Upgrade Parlour, or choose "
            "another folder with --state-dir"
        )
    return version


def migrate(db: sqlite3.Connection) -> None:
    """All the steps that are due, or none."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version >= len(MIGRATIONS):
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[version:]:
            for statement in step:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
