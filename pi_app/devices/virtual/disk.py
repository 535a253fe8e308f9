"""This emulates a full or read-only disk, for `Journal(state_dir, connect=disk.connect)`.

File modes do not stop root, and a test cannot mount a file system. So while a fault is set, every
connection, old or new, answers the start of a write with SQLITE_FULL or SQLITE_READONLY.
"""

import sqlite3
from pathlib import Path
from typing import Any


class Disk:
    """This opens SQLite connections that fail as they would on a full or read-only disk."""

    def __init__(self, state_dir: Path) -> None:
        self.state_dir = state_dir
        self._fault: str | None = None

    def fill(self) -> None:
        self._fault = "PRAGMA max_page_count = 1"

    def make_read_only(self) -> None:
        self._fault = "PRAGMA query_only = ON"

    def mend(self) -> None:
        self._fault = None

    def connect(self, database: str, **options: Any) -> sqlite3.Connection:
        """Works as `sqlite3.connect` does."""
        db = sqlite3.connect(database, **options, factory=_Connection)
        db.disk = self
        return db

    def begin_write(self) -> None:
        """Has SQLite itself raise the error of the fault that is set, if there is one."""
        if fault := self._fault:
            scratch = sqlite3.connect(":memory:")
            try:
                scratch.executescript(f"{fault}; CREATE TABLE room (taken)")
            finally:
                scratch.close()


class _Connection(sqlite3.Connection):
    disk: Disk

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if sql == "BEGIN IMMEDIATE":
            self.disk.begin_write()
        return super().execute(sql, parameters)
