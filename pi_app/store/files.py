"""Opens, replaces and locks the store's two files. docs/develop/store.md explains the store.

Only SQLite opens them: closing a file by any other means drops the process's locks on it.
"""

import logging
import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeAlias

from pi_app.errors import ParlourError
from pi_app.store import tables
from pi_app.store.rows import Damage, Row, following
from pi_app.system.replacing import sync_folder

Connect: TypeAlias = Callable[..., sqlite3.Connection]

log = logging.getLogger("parlour")

MAIN, SPARE = "games.db", "games-copy.db"
SUFFIXES = ("", "-wal", "-shm", "-journal")
"""A file, and those that SQLite keeps beside it."""


def both(state_dir: Path) -> tuple[Path, Path]:
    return state_dir / MAIN, state_dir / SPARE


@contextmanager
def sorting_errors() -> Iterator[None]:
    """Raises whatever goes wrong as `OSError` (the disk or the access) or `Damage` (the file)."""
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
        if name.startswith(("READONLY", "CANTOPEN", "PERM")):
            raise PermissionError(str(error)) from error
        refusals = ("FULL", "IOERR", "BUSY", "LOCKED", "NOMEM", "PROTOCOL", "INTERRUPT")
        if name.startswith(refusals) and name not in ("IOERR_READ", "IOERR_CORRUPTFS"):
            raise OSError(str(error)) from error
        raise Damage(str(error)) from error
    except (ValueError, TypeError, OverflowError) as error:
        raise Damage(f"a stored value makes no sense: {error}") from error


def open_db(path: Path, query: str, connect: Connect = sqlite3.connect) -> sqlite3.Connection:
    if not path.is_file():
        raise Damage("it is not a file" if os.path.lexists(path) else "it is missing")
    uri = f"{path.absolute().as_uri()}?{query}"
    db = connect(uri, uri=True, isolation_level=None, timeout=0.25, check_same_thread=False)
    db.execute("PRAGMA cell_size_check = ON")
    return db


@contextmanager
def reading(path: Path, *, salvage: bool = False) -> Iterator[sqlite3.Connection]:
    """Yields a file as it is at this moment. It needs no right to write in the folder."""
    _, wal, shm, journal = (os.path.lexists(f"{path}{suffix}") for suffix in SUFFIXES)
    # With no log beside it nobody is writing, and only `immutable` keeps SQLite from making one.
    query = f"mode=ro&readonly_shm=1&immutable={not (wal or journal):d}"
    # Nor with a log that has no index. A full disk has no room for one, so it is built in memory.
    if alone := wal and not shm:
        query += "&vfs=win32-none" if sys.platform == "win32" else "&vfs=unix-none"
    with sorting_errors(), ExitStack() as stack:
        db = stack.enter_context(closing(open_db(path, query)))
        db.execute(f"PRAGMA locking_mode = {'EXCLUSIVE' if alone else 'NORMAL'}")
        # With this, SQLite reads what is left of a file that has been cut short.
        db.execute(f"PRAGMA writable_schema = {salvage}")
        try:
            with sorting_errors():
                tables.version(db)
        except PermissionError:
            # In a private copy, SQLite is free to finish what a power cut left half done.
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="parlour-"))
            for suffix in ("-wal", "-journal", ""):
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{path}{suffix}", f"{folder}/{MAIN}{suffix}")
            db = stack.enter_context(closing(open_db(Path(folder, MAIN), "mode=rw")))
        if not salvage:
            db.execute("BEGIN")
            if (found := tables.version(db)) not in tables.MIGRATIONS:
                raise Damage("its version number is spoilt" if found else "it is no Parlour store")
        yield db


class Writer:
    """Keeps one file open until it fails, and adds rows to it with one sync."""

    def __init__(self, path: Path, connect: Connect = sqlite3.connect) -> None:
        self.path, self._connect = path, connect
        self.damaged = self.recovered = False
        self.last: Row | None = None
        """The file's last row, while it is open."""
        self._db: sqlite3.Connection | None = None

    def extend(self, history: Sequence[Row]) -> Row:
        """Adds the rows that follow the file's last one, and returns its last one then."""
        try:
            with sorting_errors():
                if not (self._db and self.last):
                    if self.damaged:
                        raise Damage("it has yet to be replaced")
                    self._db = open_db(self.path, "mode=rw", self._connect)
                    # Migrating comes first, so an older release finds the version in the header.
                    tables.migrate(self._db).execute("PRAGMA journal_mode = WAL")
                    self.last, self._stamps = tables.last_rows(self._db)[-1], self._stamp()
                elif self._stamp() != self._stamps:  # SQLite itself would not notice
                    raise Damage("it was changed or removed while the table had it open")
                if rows := following(self.last, history):
                    tables.append(self._db, rows)
                    self.last, self._stamps = rows[-1], self._stamp()
                return self.last
        except (OSError, Damage) as error:
            self.damaged |= isinstance(error, Damage)
            self.close()
            raise

    def replace(self, batches: Iterable[Sequence[Row]]) -> None:
        """Builds a new file from these rows, and only then sets the old one aside."""
        self.close()
        (new := Path(f"{self.path}.new")).write_bytes(b"")
        try:
            with suppress(OSError):  # FAT has no modes
                new.chmod(0o644)
            with sorting_errors(), closing(open_db(new, "mode=rw", self._connect)) as db:
                db.execute("PRAGMA journal_mode = MEMORY")
                tables.migrate(db, new=True)
                for rows in filter(None, batches):
                    tables.append(db, rows)
            names = (f"{self.path}.damaged-{n}" for n in count(1))
            kept = next(n for n in names if not any(os.path.lexists(n + end) for end in SUFFIXES))
            for end in SUFFIXES:
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{end}").rename(kept + end)
                    log.warning("%s%s could not be used: it is kept as %s", self.path, end, kept)
            new.replace(self.path)
        finally:
            new.unlink(missing_ok=True)
        sync_folder(self.path.parent)
        self.damaged = False

    def close(self) -> None:
        if self._db:
            self._stamp()
            self._db.close()
        self._db = self.last = None

    def _stamp(self) -> list[object]:
        stamps: list[object] = []
        for name in (f"{self.path}{suffix}" for suffix in SUFFIXES[:3]):
            with suppress(OSError):
                found, shm = os.stat(name), name.endswith("-shm")  # noqa: PTH116 - Path is slow
                if shm and self.last and found.st_size < 32768:
                    # SQLite has mapped this file, and touching a part that is gone would kill us.
                    # One that never opened is short because the disk is full, and must stay so.
                    os.truncate(name, 32768)
                settled = not shm and sys.platform != "win32"
                stamps.append((found.st_ino, found.st_size, settled and found.st_mtime_ns))
        return stamps


def lock_folder(state_dir: Path) -> BinaryIO:
    """Makes the folder if need be, and keeps other tables out until the returned file is closed."""
    if not state_dir.is_dir():
        state_dir.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # FAT has no modes
            state_dir.chmod(0o755)
        sync_folder(state_dir.parent)
    path = state_dir / "games.lock"
    if os.path.lexists(path) and not (path.is_file() and os.access(path, os.R_OK)):
        path.rename(f"{path}.unusable")
    file: BinaryIO = path.open("rb" if path.exists() and not os.access(path, os.W_OK) else "ab")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        raise ParlourError(
            f"{state_dir}: another table is using this folder. Stop that one, or give this one "
            "a folder of its own with --state-dir"
        ) from None
    return file
