"""The table's memory: entries go in, in order, and are on the disk when `write` returns.

A disk that refuses is no reason to stop a game. The entries wait here, `saving` says so, and
they follow when the disk comes back.
"""

import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, TypeVar

from pi_app.errors import ParlourError
from pi_app.games.entries import Entry, SavedGame, StoredState
from pi_app.store import copies, repair, schema, tables
from pi_app.store.copies import Connect
from pi_app.store.lock import lock_folder
from pi_app.store.mirror import Mirror
from pi_app.store.reading import health, read_notes
from pi_app.store.rows import Damage, Row, replay, row_of

__all__ = ["Journal", "health", "read_notes"]

log = logging.getLogger("parlour")

T = TypeVar("T")

RECENT = 200
"""Rows kept at hand, in case the first copy is lost before the second has them."""


class Journal:
    def __init__(self, state_dir: Path, connect: Connect = sqlite3.connect) -> None:
        """Raises `ParlourError` if the folder is another table's, or a newer release's."""
        self.saving = True
        self.recovered = False
        self._folder, self._connect = state_dir, connect
        self._first, self._second = copies.both(state_dir)
        self._mirror = Mirror(self._second, connect)
        self._lock: BinaryIO | None = None
        self._waiting: list[Row] = []
        self._recent: deque[Row] = deque(maxlen=RECENT)
        self._unsent: list[Row] = []
        self._attached = self._closed = False
        self._last_id = self._sent_id = 0
        self._last_seen = self._shift = 0
        for path in (self._first, self._second):
            with suppress(OSError, Damage):
                schema.stored_version(path)
        try:
            self._attach()
        except (OSError, Damage) as error:
            self._report(error)
            self._last_seen = self._read(tables.last_number)
        except ParlourError:
            self._unlock()
            raise

    def memory(self) -> StoredState:
        memory = self._read(tables.memory)
        if not self._shift:
            return memory
        # Games that came to light after the start wait for the next one.
        current = memory.current
        return replace(
            memory,
            last_number=max(self._last_seen, memory.last_number - self._shift),
            current=current and self._as_known(current),
            aside=tuple(
                replace(game, number=number)
                for game in memory.aside
                if (number := self._known(game.number))
            ),
        )

    def load(self, number: int) -> SavedGame:
        stored = self._stored(number)
        return replay(number, self._read(lambda db: tables.rows_of(db, stored), stored))

    def write(self, entries: Sequence[Entry]) -> None:
        now = time.time()
        self._waiting += [row_of(entry, now) for entry in entries]
        if self.saving and not self._waiting:
            return
        try:
            if not self.saving:
                self._attach()
            try:
                self._flush()
            except Damage:
                self._repair(self._first)
                self._flush()
        except (OSError, Damage, ParlourError) as error:
            self._report(error)
        else:
            self._report(None)

    def mirror(self) -> None:
        if not self._unsent:
            return
        if self._mirror.failed:
            self._mend_mirror()
        else:
            self._mirror.send(self._sent_id, self._unsent)
        self._sent_id, self._unsent = self._last_id, []

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self.write(())
        self.mirror()
        self._mirror.wait()
        if self._mirror.failed and self.saving:
            self._mend_mirror()
        self._unlock()

    def _attach(self) -> None:
        """Takes the folder, and leaves two copies in it that agree."""
        self._mirror.wait()
        if not self._folder.is_dir():
            self._unlock()
            self._folder.mkdir(parents=True, exist_ok=True)
            with suppress(OSError):
                self._folder.chmod(0o755)
            repair.sync_folder(self._folder.parent)
        self._lock = self._lock or lock_folder(self._folder)
        if not (self._first.exists() or self._second.exists() or self._recent):
            repair.create(self._first, self._connect)
        if not self._second.exists() and self._is_new():
            repair.create(self._second, self._connect)
        self._level()
        with copies.writing(self._first, self._connect) as db:
            if not self._attached and not self.saving:
                # The table has numbered its new games without seeing all the old ones.
                self._shift = max(0, tables.last_number(db) - self._last_seen)
            if not self._waiting:
                _try_writing(db)
        self._attached = True

    def _is_new(self) -> bool:
        with suppress(Damage), copies.reading(self._first, self._connect) as db:
            return not tables.last_id(db)
        return False

    def _level(self) -> None:
        """Gives each copy the rows that only the other has."""
        ends = {}
        for path in (self._first, self._second):
            try:
                ends[path] = self._end(path)
            except Damage:
                self._repair(path)
                return
        short, long = sorted(ends, key=lambda path: ends[path])
        after, suspect = ends[short], long
        try:
            if after and self._rows(long, after - 1, 1) != self._rows(short, after - 1, 1):
                # Copies of two different stores. The first is the one that was being played.
                repair.copy_over(self._first, self._second, self._connect)
                self.recovered, after = True, ends[self._first]
                long = self._first
            while after < ends[long] and (rows := self._rows(long, after, tables.BATCH)):
                suspect = short
                with copies.writing(short, self._connect) as db:
                    tables.append(db, rows)
                after, suspect = rows[-1].id, long
                self.recovered |= short == self._first
        except Damage:
            self._repair(suspect)
            return
        if self._agree():
            self._levelled(after)
        else:
            sound = repair.is_sound(self._first, self._connect)
            self._repair(self._second if sound else self._first)

    def _agree(self) -> bool:
        found = []
        with suppress(Damage):
            for path in (self._first, self._second):
                with copies.reading(path, self._connect) as db:
                    found.append(tables.totals(db))
        return len(found) == 2 and found[0] == found[1]

    def _levelled(self, last_id: int) -> None:
        self._sent_id, self._unsent = last_id, []
        self._mirror.failed = self._mirror.damaged = False
        # A commit can report a failure and yet have reached the disk.
        arrived = self._rows(self._first, self._last_id, len(self._waiting))
        if self._attached and arrived == self._placed(self._last_id)[: len(arrived)]:
            del self._waiting[: len(arrived)]
        self._last_id = last_id

    def _end(self, path: Path) -> int:
        with copies.writing(path, self._connect) as db:
            end = tables.last_id(db)
            tables.rows_after(db, end - 1)
            return end

    def _rows(self, path: Path, after: int, limit: int) -> list[Row]:
        with copies.reading(path, self._connect) as db:
            return tables.rows_after(db, after, limit)

    def _mend_mirror(self) -> None:
        self._mirror.wait()
        with suppress(OSError, Damage, ParlourError):
            if self._mirror.damaged:
                self._repair(self._second)
            else:
                self._level()

    def _repair(self, path: Path) -> None:
        self._mirror.wait()
        self._lock = self._lock or lock_folder(self._folder)
        repair.repair(self._folder, path, self._recent, self._connect)
        self.recovered = True
        self._levelled(self._end(self._first))

    def _flush(self) -> None:
        with copies.writing(self._first, self._connect) as db:
            if tables.last_id(db) != self._last_id:
                raise Damage("its last entry is not the last one written")
            rows = self._placed(self._last_id)
            tables.append(db, rows)
        self._last_id += len(rows)
        self._recent += rows
        self._unsent += rows
        self._waiting = []

    def _placed(self, after: int) -> list[Row]:
        return [
            row.placed(id, row.number and self._stored(row.number))
            for id, row in enumerate(self._waiting, after + 1)
        ]

    def _stored(self, number: int) -> int:
        return number + self._shift if number > self._last_seen else number

    def _known(self, stored: int) -> int | None:
        if stored <= self._last_seen:
            return stored
        return stored - self._shift if stored - self._shift > self._last_seen else None

    def _as_known(self, saved: SavedGame) -> SavedGame | None:
        number = self._known(saved.number)
        return replace(saved, number=number) if number else None

    def _read(self, ask: Callable[[sqlite3.Connection], T], number: int = 0) -> T:
        """From the first copy, repaired if need be; else the second; else what is waiting."""
        try:
            return self._read_from(self._first, ask, number)
        except Damage:
            with suppress(OSError, Damage):
                if self.saving:
                    self._repair(self._first)
                    return self._read_from(self._first, ask, number)
        except OSError:
            pass
        self._mirror.wait()
        with suppress(OSError, Damage):
            return self._read_from(self._second, ask, number)
        with closing(copies.blank()) as db:
            tables.append(db, self._placed(0))
            return ask(db)

    def _read_from(self, path: Path, ask: Callable[[sqlite3.Connection], T], number: int) -> T:
        with copies.reading(path, self._connect) as db:
            if not self._waiting:
                return ask(db)
            rows = self._placed(tables.last_id(db))
            with closing(copies.blank()) as trial:
                tables.excerpt(db, trial, {number, *(row.number or 0 for row in rows)})
                tables.append(trial, rows)
                return ask(trial)

    def _report(self, error: Exception | None) -> None:
        if error and self.saving:
            log.error("Games are not being saved in %s: %s", self._folder, error)
        elif not error and not self.saving:
            log.info("Games are being saved again.")
        self.saving = error is None

    def _unlock(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None


def _try_writing(db: sqlite3.Connection) -> None:
    """SQLite opens a read-only file without a word, and only a write finds a full disk."""
    db.execute("BEGIN IMMEDIATE")
    db.execute("INSERT INTO entries (kind) VALUES ('trial')")
    db.execute("ROLLBACK")
