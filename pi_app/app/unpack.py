"""Checks the whole of a backup, by unpacking it into a scratch folder."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

from pi_app.app.backup import (
    ENTRIES,
    FORMAT,
    MANIFEST,
    MAX_SMALL_BYTES,
    SMALL_FILES,
    Summary,
    starts_as_backup,
)
from pi_app.errors import ParlourError
from pi_app.store import files, tables
from pi_app.store.reading import read_history, stored_state
from pi_app.store.rows import LOST, Damage, Row

MAX_ENTRIES = 20_000_000
MAX_BYTES = 1_000_000_000
"""The most that a backup's entries may unpack to."""

_BODIES: dict[str, dict[str, type]] = {
    "began": {"header": dict},
    "acted": {"action": dict},
    "undone": {"kept": int},
    "seated": {"seating": dict},
    "marked": {"seat": int, "key": str, "value": str},
    "ended": {},
    "put aside": {},
    "resumed": {},
    "noted": {"key": str},
    LOST: {},
}
_SPOILT = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, Damage)
_SENSELESS = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


def unpack(backup: Path, into: Path) -> Summary:
    """Leaves a store and the backup's small files in a folder, or raises `ParlourError`."""
    if not backup.is_file():
        what = "this is not a file" if backup.exists() else "no such file"
        raise ParlourError(f"{backup}: {what}")
    try:
        with backup.open("rb") as file:
            if not zipfile.is_zipfile(file):
                if starts_as_backup(backup):
                    raise ParlourError("this backup is cut short; copy it again")
                raise ParlourError("this is not a Parlour backup; `parlour backup` makes one")
            with zipfile.ZipFile(file) as archive:
                return _unpack(archive, into)
    except ParlourError as error:
        raise ParlourError(f"{backup}: {error}") from None
    except (*_SPOILT, *_SENSELESS) as error:
        raise ParlourError(f"{backup}: this backup is damaged: {str(error)[:200]}") from None
    except OSError as error:
        raise ParlourError(f"{backup}: cannot be unpacked: {error.strerror or error}") from None


def _unpack(archive: zipfile.ZipFile, into: Path) -> Summary:
    if MANIFEST not in archive.namelist():
        raise ParlourError("this is a zip file, but not a Parlour backup")
    manifest = json.loads(_small(archive, MANIFEST))
    if manifest["format"] > FORMAT or manifest["store"] > max(tables.MIGRATIONS):
        release = str(manifest.get("release"))[:20]
        raise ParlourError(f"this backup is from a newer release ({release!r}); upgrade Parlour")
    small = [name for name in SMALL_FILES if name in manifest["files"]]
    if strangers := set(archive.namelist()) - {MANIFEST, ENTRIES, *small}:
        raise ParlourError(f"this holds {min(strangers)[:80]!r}, which is no part of a backup")
    if manifest["entries"] > MAX_ENTRIES:
        raise ParlourError(f"this holds more entries than the limit of {MAX_ENTRIES:,}")
    for name in small:
        (into / name).write_bytes(_small(archive, name))
    with _open(archive, ENTRIES, MAX_BYTES) as lines:
        rows = _rows(lines)
        files.Writer(into / files.MAIN).replace(iter(lambda: [*islice(rows, tables.BATCH)], []))
    with files.reading(into / files.MAIN) as db:
        if (found := tables.last_rows(db)[-1].id) != manifest["entries"]:
            raise Damage(f"it has {found:,} entries of {manifest['entries']:,}")
        stored_state(db)
    return Summary(read_history(into).total, tuple(small))


def _open(archive: zipfile.ZipFile, name: str, limit: int) -> IO[bytes]:
    found = archive.getinfo(name)
    if found.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Damage(f"{name} is packed in a way that no backup is")
    if found.file_size > limit:
        raise ParlourError(f"its {name} is larger than the limit of {limit:,} bytes")
    return archive.open(name)


def _small(archive: zipfile.ZipFile, name: str) -> bytes:
    with _open(archive, name, MAX_SMALL_BYTES) as file:
        return file.read(MAX_SMALL_BYTES + 1)


def _rows(lines: IO[bytes]) -> Iterator[Row]:
    for due, line in enumerate(iter(lambda: lines.readline(MAX_SMALL_BYTES), b""), 1):
        try:
            row = Row(*json.loads(line))
            sound = row.id == due and row.intact and _makes_sense(row, json.loads(row.body))
        except _SENSELESS:
            sound = False
        if not sound:
            raise Damage(f"entry {due:,} is not as it was written")
        yield row


def _makes_sense(row: Row, body: Any) -> bool:
    numbered = row.kind not in ("noted", LOST)
    return (
        type(row.time) is int
        and (type(row.number) is int and row.number > 0 if numbered else row.number is None)
        and all(isinstance(body[key], kind) for key, kind in _BODIES[row.kind].items())
    )
