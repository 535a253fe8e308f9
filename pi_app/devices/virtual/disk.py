"""This emulates a full or read-only disk, for `Journal(state_dir, connect=disk.connect)`.

File modes do not stop root, and a test cannot mount a file system. So the faults are set on each
connection as it opens, and SQLite itself then raises SQLITE_FULL or SQLITE_READONLY.
"""

import sqlite3
from pathlib import Path
from typing import Any


class Disk:
    """This opens SQLite connections that fail as they would on a full or read-only disk."""

    def __init__(self, state_dir: Path) -> None:
        self.state_dir = state_dir
        self._full = self._read_only = False

    def fill(self) -> None:
        self._full = True

    def make_read_only(self) -> None:
        self._read_only = True

    def mend(self) -> None:
        self._full = self._read_only = False

    def connect(self, database: str, **options: Any) -> sqlite3.Connection:
        """Works as `sqlite3.connect` does, for a `file:` URI with a mode."""
        if self._read_only:
            database = f"{database.partition('?')[0]}?mode=ro"
        db: sqlite3.Connection = sqlite3.connect(database, **options)
        if self._full and not database.endswith("mode=ro"):
            try:
                _leave_no_room(db)
            except sqlite3.Error:
                db.close()
                raise
        return db


def _leave_no_room(db: sqlite3.Connection) -> None:
    # On a full disk even a row that fits its page fails, for want of a rollback journal. Here
    # each insert needs a page of a temporary database that may not grow.
    db.execute("CREATE TEMP TABLE room (taken)")
    tables = db.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'").fetchall()
    for (table,) in tables:
        db.execute(
            f'CREATE TEMP TRIGGER "{table}_needs_room" BEFORE INSERT ON main."{table}" '
            "BEGIN INSERT INTO room VALUES (zeroblob(65536)); END"
        )
    db.execute("PRAGMA temp.max_page_count = 1")
    db.execute("PRAGMA main.max_page_count = 1")
