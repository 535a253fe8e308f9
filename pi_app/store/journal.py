"""Stores the table's entries in order. They are on the disk when `write` returns.

A disk that refuses is no reason to stop a game. The entries wait here, `saving` says so, and they
follow when the disk comes back. docs/develop/store.md explains the store.
"""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from pi_app.errors import ParlourError
from pi_app.games.entries import Entry, PutAside, SavedGame, StoredState
from pi_app.model.results import PLAYER_NOTE
from pi_app.store import files, recovery, tables
from pi_app.store.files import Connect, Writer
from pi_app.store.reading import stored_state
from pi_app.store.rows import Damage, OtherHistory, Row, note_key, replay, row_of
from pi_app.store.spare import Spare

log = logging.getLogger("parlour")

T = TypeVar("T")


class Journal:
    def __init__(
        self,
        state_dir: Path,
        connect: Connect = sqlite3.connect,
        wake: Callable[[], None] = lambda: None,
        progress: Callable[[], None] = lambda: None,
    ) -> None:
        """Raises `ParlourError` if the folder is another table's, or a newer release's.

        Any thread may call `wake`, to have `mirror` called. `progress` is called during a repair.
        """
        self.saving, self.recovered = True, False
        self.repair: Iterator[bool] | None = None
        """A long repair that is under way. Each `write(())` takes it one batch further."""
        self._folder, self._connect, self._wake = state_dir, connect, wake
        self._lock: BinaryIO | None = None
        self._main: Writer | None = None
        self._spare: Spare | None = None
        self._damaged = set[Path]()
        self._recent: tuple[Row, ...] = ()
        """Ends with the last row of the history in play. Empty until that history has been seen."""
        self._waiting: list[Row] = []
        self._shift, self._unseen = 0, set[str]()
        """The last game's number and the players' keys, if the table started without them."""
        recovery.refuse_newer(state_dir)
        seen = self._read(tables.check_ends)
        try:
            for _ in self._attach():
                progress()
        except (OSError, Damage) as error:
            self._report(error)
            self._recent = self._recent or seen or ()
        self._shift, self._unseen = 0, set()

    def memory(self) -> StoredState:
        """Returns what the table starts from. Entries that are waiting are not in it."""
        found = self._read(lambda db: (*stored_state(db), tables.last_rows(db)))
        stored, replayed, recent = found or (StoredState(), False, ())
        # The table numbers its games by this answer, so the history in play must agree with it.
        if not self._waiting and bool(recent) != bool(self._recent):
            self._detach()
            self._recent = recent
            self._report("they could not be read")
        if replayed:  # all of them, oldest first, which keeps their order
            aside = [game for game in stored.aside if game.number != stored.unreadable]
            self.write([PutAside(game.number, game.turn) for game in reversed(aside)])
        return stored

    def load(self, number: int) -> SavedGame:
        """Returns a game with all its entries, saved or waiting. Raises `ParlourError`."""
        stored, latest = number + self._shift, self._latest()

        def older(db: sqlite3.Connection) -> list[Row]:
            if tables.last_rows(db)[-1].id + 1 < latest[0].id:
                raise OSError("this file is too far behind")
            return [row for row in tables.rows_of(db, stored) if row.id < latest[0].id]

        rows = (self._read(older) if self._recent else None) or []
        return replay(number, rows + [row for row in latest if row.number == stored])

    def write(self, entries: Sequence[Entry]) -> None:
        """Stores the entries, all or none. Given none, it tries again to store those that wait."""
        self._waiting += [row_of(entry, time.time()) for entry in entries]
        if entries and not self.saving:
            return
        if self.saving:
            with suppress(OSError, Damage):
                self._flush()
                return
        try:
            self.repair = self.repair or self._attach()
            self.repair = self.repair if next(self.repair, False) else None
            self._report(self.repair and "a repair is under way")
        except (OSError, Damage, ParlourError) as error:
            self.repair = None
            self._report(error)

    def mirror(self) -> None:
        """Lets the spare have what was written. Call it once the screens are drawn."""
        if self._main and self._spare:
            self._main = self._spare.follow(self._main, self._recent)

    def settle(self, seconds: float | None = None) -> None:
        """Waits for the work beside the loop, at most this long for each piece of it."""
        self.write(())
        for _ in range(4):  # to check, to replace a file, to play from it, to replace the other
            self.mirror()
            if self._spare:
                self._spare.wait(seconds)

    def close(self) -> None:
        if self._lock or self._waiting:
            self.settle(0.5)
        self._detach()
        if self._lock:
            self._lock.close()
        self._waiting, self.repair, self._lock = [], None, None

    def _attach(self) -> Iterator[bool]:
        """Opens the newest sound file, or else builds one. It yields between batches of rows."""
        self._detach()
        if not (self._lock and self._folder.is_dir()):
            recovery.refuse_newer(self._folder)
            self._lock = files.lock_folder(self._folder)
        main, spare = both = files.both(self._folder)
        is_new = not self._recent and not any(map(os.path.lexists, both))
        paths, problems = recovery.survey(self._folder, self._vet)
        self.recovered |= not is_new and not self._recent and paths != [main, spare]
        errors = [error for error in problems.values() if isinstance(error, OSError)]
        useless = OtherHistory if self._recent else OtherHistory | OSError
        sources = [path for path in both if not isinstance(problems.get(path), useless)]
        for path in (path for path in paths if path not in self._damaged):
            try:
                yield from self._fill(Writer(path, self._connect), sources)
                self._damaged.update(problems)
                return self._play_from(path)
            except Damage:
                self._damaged.add(path)
            except OSError as error:
                # A file that is read-only on a disk that is not can still be built anew.
                errors += [] if isinstance(error, PermissionError) else [error]
            self._detach()
        if errors:
            raise errors[0]
        yield from self._fill(new := files.create_beside(main, self._connect), sources)
        files.install(new, main)
        files.install(files.create_beside(spare, self._connect), spare)
        self._damaged.clear()
        self.recovered |= not is_new
        self._main = Writer(main, self._connect)
        return self._play_from(main)

    def _fill(self, writer: Writer, sources: Sequence[Path]) -> Iterator[bool]:
        self._main = writer
        others = [path for path in sources if path != writer.path]
        for rows in recovery.missing_rows(writer.last, self._recent, others):
            writer.append(rows)
            if len(rows) == tables.BATCH:
                yield True

    def _play_from(self, path: Path) -> None:
        if not self._recent:
            with files.reading(path) as db:
                # A table that started without the store has numbered its games and players from 1.
                self._shift, *_, notes = tables.totals(db)
                self._unseen = {key for key in notes if key.startswith(PLAYER_NOTE)}
                self._recent = tables.last_rows(db)
        self._flush()
        self._spare = Spare(files.other(path), self._damaged, self._connect, self._hear)

    def _flush(self) -> None:
        assert self._main
        latest = self._latest()
        try:
            # A commit can report a failure and yet have reached the disk.
            self._main.append([row for row in latest if row.id > self._main.last.id])
        except Damage:
            self._damaged.add(self._main.path)
            self._hear(True)
            raise
        self._recent, self._waiting = latest[-tables.RECENT :], []

    def _latest(self) -> tuple[Row, ...]:
        """Returns the recent rows and, after them, those that wait."""
        rows = (row for row in self._waiting if note_key(row) not in self._unseen)
        waiting = enumerate(rows, self._recent[-1].id + 1 if self._recent else 1)
        placed = (row.placed(id, row.number and row.number + self._shift) for id, row in waiting)
        return (*self._recent, *placed)

    def _vet(self, last: Row) -> None:
        if self._recent and last.id >= self._recent[0].id and last not in self._latest():
            raise OtherHistory("it holds another history than the one in play")

    def _read(self, ask: Callable[[sqlite3.Connection], T]) -> T | None:
        """Asks the newest file that can answer."""
        for path, answer in recovery.answers(self._folder, ask, self._vet):
            if not isinstance(answer, Exception):
                return answer
            if isinstance(answer, Damage) and path.exists():
                self._damaged.add(path)
                self._hear(True)
        return None

    def _hear(self, damage: bool) -> None:
        if damage:
            self.recovered = True
        self._wake()

    def _detach(self) -> None:
        for part in (self._spare, self._main):
            if part:
                part.close()
        self._main = self._spare = None

    def _report(self, error: object) -> None:
        if error and self.saving:
            log.error("Games are not being saved in %s: %s", self._folder, error)
        elif not error and not self.saving:
            log.info("Games are being saved again.")
        self.saving = error is None
