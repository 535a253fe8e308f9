"""Keeps the spare file up to date and checks both files, on a thread that no press waits for."""

import logging
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from threading import Event, Thread

from pi_app.store import files, recovery, tables
from pi_app.store.files import Writer
from pi_app.store.rows import Damage, Row

log = logging.getLogger("parlour")

GATHER, PAUSE, RETRY = 0.2, 0.005, 60.0
"""Seconds to wait for more rows, between batches of long work, and after a failure."""


class Spare:
    """Looks after the second file of a pair. Its failures never stop the saving to the first."""

    def __init__(self, pair: list[Writer], wake: Callable[[], None]) -> None:
        """`wake` asks for another call of `follow`."""
        self.repairing = False
        """Whether the thread is busy with more rows than a press could wait for."""
        self._pair, self._wake, self._unchecked = pair, wake, list(pair)
        self._recent: Sequence[Row] = ()
        self._idle, self._hurry, self._stopping = Event(), Event(), False
        self._idle.set()

    def follow(self, recent: Sequence[Row]) -> None:
        """Starts copying what is new. The files trade places if the spare is the better one."""
        self._recent = recent
        if self._idle.is_set():
            if self._level() and (self._pair[0].damaged or self._pair[1].path.name == files.MAIN):
                self._pair.reverse()
            if self._unchecked or not self._level():
                self._idle.clear()
                Thread(target=self._run, name="spare", daemon=True).start()

    def wait(self, seconds: float | None = None, *, stop: bool = False) -> None:
        """Hurries the thread, or stops it after the batch in hand, and waits for it."""
        self._stopping = stop
        self._hurry.set()
        self._idle.wait(seconds)
        self._hurry.clear()
        self._stopping = False

    def _level(self) -> bool:
        return not self._pair[1].damaged and self._pair[1].last == self._recent[-1]

    def _run(self) -> None:
        try:
            self._hurry.wait(GATHER)
            self._copy()
            while self._unchecked:
                file = self._unchecked[0]
                if isinstance(error := recovery.attempt(file.path, self._check), Damage):
                    log.warning("%s is damaged: %s", file.path, error)
                    file.damaged = True
                self._copy()  # this raises again whatever cut the check short
                del self._unchecked[0]
        except (OSError, Damage) as error:
            log.debug("The spare is not up to date: %s", error)
            self._hurry.wait(RETRY)
        finally:
            self._idle.set()
        if not self._level() or any(file.damaged or file.recovered for file in self._pair):
            self._wake()

    def _check(self, db: Connection) -> None:
        db.set_progress_handler(self._copy, 100_000)
        tables.check(db, self._copy)

    def _copy(self) -> None:
        self._pause(repairing=False)
        try:
            if not self._level():
                paths = [file.path for file in self._pair]
                recovery.repair(self._pair[1], self._recent, paths, self._pause)
        finally:
            self.repairing = False

    def _pause(self, *, repairing: bool = True) -> None:
        self.repairing = repairing
        if self._hurry.wait(PAUSE) and self._stopping:
            raise InterruptedError
