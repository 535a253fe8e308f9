"""Stores the table's entries in order. They are on the disk when `write` returns.

A disk that refuses is no reason to stop a game. The entries wait here, `saving` says so, and they
follow when the disk comes back. docs/develop/store.md explains the store.
"""

import json
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from pi_app.errors import ParlourError
from pi_app.games.entries import Entry, PutAside, SavedGame, StoredState
from pi_app.model.results import PLAYER_NOTE
from pi_app.store import files, recovery, tables
from pi_app.store.files import Connect, Writer
from pi_app.store.reading import stored_state
from pi_app.store.rows import ORIGIN, Damage, Row, following, replay, row_of
from pi_app.store.spare import Spare

log = logging.getLogger("parlour")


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
        self.saving = True
        self.folder, self._progress = state_dir, progress
        self._lock: BinaryIO | None = None
        self._pair = [Writer(path, connect) for path in files.both(state_dir)]
        """The file that is played from, and then the spare."""
        self._spare = Spare(self._pair, wake)
        self._recent: tuple[Row, ...] = (ORIGIN,)
        """The end of the history in play: the last rows that were saved, and any that wait."""
        self._stored, replayed, self._blind = StoredState(), False, True
        """It is blind for as long as neither file could be read."""
        self._shift, self._unseen = 0, set[str]()
        """The last game's number and the players' keys, if the table started without them."""
        with suppress(OSError, Damage):
            self._recover()
        for file in self._pair:
            with suppress(OSError, Damage), files.reading(file.path) as db:
                (self._stored, replayed), self._recent = stored_state(db), tables.last_rows(db)
                self._blind = False
                break
        # Storing the turns spares the next start a replay. Oldest first keeps the games' order.
        aside = [game for game in self._stored.aside if game.number != self._stored.unreadable]
        self.write([PutAside(game.number, game.turn) for game in reversed(aside) if replayed])

    @property
    def recovered(self) -> bool:
        """Returns whether either file has been found damaged, missing or out of date."""
        return any(file.damaged or file.recovered for file in self._pair)

    def memory(self) -> StoredState:
        """Returns what was stored when the journal was opened, which the table starts from."""
        return self._stored

    def load(self, number: int) -> SavedGame:
        """Returns a game with all its entries, saved or waiting. Raises `ParlourError`."""
        stored, recent = number + self._shift, self._recent
        latest = [row for row in recent if row.number == stored]
        for file in [] if self._blind else self._pair:
            try:
                with suppress(OSError), files.reading(file.path) as db:
                    following(tables.last_rows(db)[-1], recent)
                    older = [row for row in tables.rows_of(db, stored) if row.id < recent[0].id]
                    return replay(number, older + latest)
            except Damage:
                file.damaged = True
        return replay(number, latest)

    def write(self, entries: Sequence[Entry]) -> None:
        """Stores the entries, all or none. Given none, it tries again to store those that wait."""
        self._add([row_of(entry, time.time()) for entry in entries])
        if entries and not self.saving:
            return
        was_saving, self.saving = self.saving, False
        try:
            self._save()
        except (OSError, Damage, ParlourError) as error:
            if was_saving:
                log.error("Games are not being saved in %s: %s", self.folder, error)
        else:
            self.saving, self._recent = True, self._recent[-tables.RECENT :]
            if not was_saving:
                log.info("Games are being saved again.")

    def mirror(self) -> None:
        """Lets the spare have what was written. Call it once the screens are drawn."""
        if self._lock and not self._blind:
            self._spare.follow(self._recent)

    def settle(self, seconds: float | None = None) -> None:
        """Waits for the work beside the loop, at most this long for each piece of it."""
        for _ in range(5):  # to check, then for each file to replace it and to open it
            self.write(())
            self.mirror()
            self._spare.wait(seconds)

    def close(self) -> None:
        if self._lock or not self.saving:
            self.settle(0.5)
        self._spare.wait(stop=True)
        for part in (*self._pair, self._lock):
            if part:
                part.close()
        self._lock = None

    def _add(self, rows: Sequence[Row]) -> None:
        if self._unseen:
            rows = [row for row in rows if json.loads(row.body).get("key") not in self._unseen]
        new = enumerate(rows, self._recent[-1].id + 1)
        self._recent += tuple(r.placed(id, r.number and r.number + self._shift) for id, r in new)

    def _save(self) -> None:
        if self._blind:
            self._recover()
            with files.reading(self._pair[0].path) as db:
                (shift, *_, notes), stored = tables.totals(db), tables.last_rows(db)
            # A table that started without the store has numbered its games and players from 1.
            self._shift, self._unseen = shift, {k for k in notes if k.startswith(PLAYER_NOTE)}
            waiting, self._recent, self._blind = self._recent[1:], stored, False
            self._add(waiting)
        self._take_lock()
        try:
            self._pair[0].extend(self._recent)
        except (OSError, Damage):
            if self._spare.repairing:
                raise
            self._spare.wait(stop=True)
            self._pair[1].extend(self._recent)
            self._pair.reverse()

    def _recover(self) -> None:
        """Puts the better file first, and adds to it what only a damaged one has."""
        found = recovery.survey(self.folder, tables.check_unfinished)
        self._pair.sort(key=lambda file: [*found].index(file.path))
        self._take_lock()
        best, other = self._pair
        is_new = not any(map(os.path.lexists, found))
        for file in self._pair:
            if found[best.path] and isinstance(error := found[file.path], OSError):
                raise error  # this file may yet prove to be sound
            file.damaged = bool(found[file.path]) and not is_new
            if is_new:
                file.replace(())
        other.recovered |= other.path.name == files.MAIN
        if other.damaged and not isinstance(found[other.path], recovery.OtherHistory):
            recovery.repair(best, (), [*found], self._progress)

    def _take_lock(self) -> None:
        if not (self._lock and self.folder.is_dir()):
            self._lock = files.lock_folder(self.folder)
