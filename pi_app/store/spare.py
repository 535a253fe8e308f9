"""Keeps the spare file up to date and checks both files, on a thread that no press waits for."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from pi_app.store import files, recovery, tables
from pi_app.store.files import Connect, Writer
from pi_app.store.rows import Damage, Row

log = logging.getLogger("parlour")

GATHER, PAUSE, RETRY = 0.2, 0.005, 5.0
"""Seconds to wait for more rows, between batches of long work, and after a failure."""


class Spare:
    """Owns the file that is not being played from. Its failures never stop the saving."""

    def __init__(
        self, path: Path, damaged: set[Path], connect: Connect, tell: Callable[[bool], None]
    ) -> None:
        """`tell` asks for another call of `follow`, and says whether damage was found."""
        self._path, self._damaged, self._connect, self._tell = path, damaged, connect, tell
        self._writer: Writer | None = None
        self._recent: Sequence[Row] = ()
        self._unchecked = list(files.both(path.parent))
        self._idle, self._hurry, self._stopping, self._retry_at = Event(), Event(), False, 0.0
        self._idle.set()

    def follow(self, main: Writer, recent: Sequence[Row]) -> Writer:
        """Starts copying what is new. Returns the file to play from: this one, if it is better."""
        self._recent = recent
        if self._idle.is_set():
            if self._writer and self._level() and self._preferred():
                main, self._writer, self._path = self._writer, main, main.path
            if not self._level():
                self._idle.clear()
                Thread(target=self._run, name="spare", daemon=True).start()
        return main

    def wait(self, seconds: float | None) -> None:
        """Hurries the thread, and waits at most this long for it."""
        self._retry_at = 0.0
        self._hurry.set()
        self._idle.wait(seconds)
        self._hurry.clear()

    def close(self) -> None:
        """Stops after the batch in hand. The next start goes on from there."""
        self._stopping = True
        self.wait(None)
        self._close_file()

    def _preferred(self) -> bool:
        return self._path.name == files.MAIN or files.other(self._path) in self._damaged

    def _level(self) -> bool:
        sound = self._path not in self._damaged
        return sound and self._writer is not None and self._writer.last.id == self._recent[-1].id

    def _run(self) -> None:
        try:
            with suppress(InterruptedError):
                while not self._level() and not self._hurry.wait(GATHER):
                    self._pause()
                self._pause()
                while self._unchecked and self._writer:
                    self._check(self._unchecked.pop(0))
        finally:
            self._idle.set()
        if self._preferred() or not self._level():
            self._tell(False)

    def _pause(self) -> None:
        """Comes between any two pieces of work. It copies what is new, and lets the loop run."""
        if not self._level() and not self._stopping and time.monotonic() >= self._retry_at:
            try:
                self._catch_up()
            except (OSError, Damage) as error:
                log.debug("%s is not up to date: %s", self._path, error)
                self._retry_at = time.monotonic() + RETRY
                self._close_file()
        if self._hurry.wait(PAUSE) and self._stopping:
            raise InterruptedError

    def _catch_up(self) -> None:
        if self._path not in self._damaged:
            with suppress(Damage, PermissionError):
                return self._append()
        self._close_file()
        # If it is the disk that refuses, this fails, and the file stays where it is.
        files.install(files.create_beside(self._path, self._connect), self._path)
        self._damaged.discard(self._path)
        self._tell(True)
        return self._append()

    def _append(self) -> None:
        self._writer = writer = self._writer or Writer(self._path, self._connect)
        for rows in recovery.missing_rows(writer.last, self._recent, [files.other(self._path)]):
            writer.append(rows)
            if self._hurry.wait(PAUSE) and self._stopping:
                break

    def _check(self, path: Path) -> None:
        try:
            with suppress(OSError), files.reading(path) as db:
                db.set_progress_handler(self._pause, 100_000)
                tables.check(db, self._pause)
        except Damage as error:
            log.warning("%s is damaged: %s", path, error)
            self._damaged.add(path)
            self._tell(True)

    def _close_file(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = None
