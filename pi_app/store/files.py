"""Opens, replaces and locks the store's two files. docs/develop/store.md explains the store.

Only SQLite opens them: closing a file by any other means drops the process's locks on it.
"""

import logging
import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeAlias

from pi_app.errors import ParlourError
from pi_app.store import tables
from pi_app.store.rows import Damage, Row
from pi_app.system.replacing import sync_folder

Connect: TypeAlias = Callable[..., sqlite3.Connection]

log = logging.getLogger("parlour")

MAIN, SPARE = "games.db", "games-copy.db"
SUFFIXES = ("", "-wal", "-shm", "-journal")
"""A file, and those that SQLite keeps beside it."""


def both(state_dir: Path) -> tuple[Path, Path]:
    return state_dir / MAIN, state_dir / SPARE


def other(path: Path) -> Path:
    return path.with_name(SPARE if path.name == MAIN else MAIN)


def kept(state_dir: Path) -> list[Path]:
    """Returns the files that were found damaged and set aside."""
    return sorted(state_dir.glob("*.damaged-*[0-9]"))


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
    query = f"mode=ro&readonly_shm={shm:d}&immutable={not (wal or journal):d}"
    with sorting_errors(), ExitStack() as stack:
        db = stack.enter_context(closing(open_db(path, query)))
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
    """Keeps one file open, and adds rows to it with one sync."""

    def __init__(self, path: Path, connect: Connect = sqlite3.connect) -> None:
        self.path = path
        with sorting_errors(), ExitStack() as stack:
            self._db = db = stack.enter_context(closing(open_db(path, "mode=rw", connect)))
            for item in ("synchronous=FULL", "fullfsync=ON", "secure_delete=OFF", "cache_size=64"):
                db.execute(f"PRAGMA {item}")
            # This comes first, so that an older release finds the new version in the header.
            tables.migrate(db, new=path.suffix == ".new")
            db.execute("PRAGMA journal_mode = WAL")
            self.last = tables.last_rows(db)[-1]
            self._stamps = self._stamp()
            stack.pop_all()

    def append(self, rows: Sequence[Row]) -> None:
        """Raises `Damage` if anyone else has changed the file: SQLite itself would not notice."""
        if self._stamp() != self._stamps:
            raise Damage("it was changed or removed while the table had it open")
        if rows:
            with sorting_errors():
                tables.append(self._db, rows)
            self.last, self._stamps = rows[-1], self._stamp()

    def close(self) -> None:
        self._stamp()
        self._db.close()

    def _stamp(self) -> list[object]:
        stamps: list[object] = []
        for suffix in SUFFIXES[:3]:
            with suppress(OSError):
                found = Path(f"{self.path}{suffix}").stat()
                if suffix == "-shm" and found.st_size < 32768:
                    # SQLite has mapped this file, and touching a part that is gone would kill us.
                    os.truncate(f"{self.path}{suffix}", 32768)
                settled = suffix != "-shm" and sys.platform != "win32"
                stamps.append((found.st_ino, found.st_size, settled and found.st_mtime_ns))
        return stamps


def create_beside(path: Path, connect: Connect = sqlite3.connect) -> Writer:
    """Returns an empty store, which can take this file's place once it is closed."""
    new = Path(f"{path}.new")
    for suffix in SUFFIXES:
        Path(f"{new}{suffix}").unlink(missing_ok=True)
    new.touch()
    with suppress(OSError):  # FAT has no modes
        new.chmod(0o644)
    return Writer(new, connect)


def install(new: Writer, path: Path) -> None:
    """Gives a new file this name, and keeps whatever had it."""
    new.close()
    if os.path.lexists(f"{new.path}-wal"):
        raise OSError(f"{new.path.name} could not be finished")
    names = (f"{path}.damaged-{n}" for n in count(1))
    name = next(n for n in names if not any(os.path.lexists(n + suffix) for suffix in SUFFIXES))
    for suffix in SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(name + suffix)
            log.warning("%s%s could not be used, and is kept as %s%s", path, suffix, name, suffix)
    new.path.replace(path)
    sync_folder(path.parent)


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
