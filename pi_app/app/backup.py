"""Writes all that a table knows to one zip file. docs/develop/store.md describes its format."""

import json
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pi_app import __version__
from pi_app.config.parse import fill
from pi_app.config.settings import Settings
from pi_app.config.source import reading
from pi_app.errors import ParlourError
from pi_app.model.frozen import frozen
from pi_app.store import files, recovery, tables
from pi_app.store.reading import ask_store
from pi_app.store.rows import LOST, ORIGIN, Row
from pi_app.system.paths import INVITE_CODE
from pi_app.system.replacing import sync_folder

FORMAT = 1
MANIFEST, ENTRIES = "parlour-backup.json", "entries.jsonl"
SETTINGS, NAMES, TAGS, HOTSPOT = "parlour.toml", "names.toml", "tags.csv", "hotspot.toml"
SMALL_FILES = {
    SETTINGS: "settings",
    NAMES: "names",
    TAGS: "tags",
    HOTSPOT: "the hotspot",
    INVITE_CODE: "the join code",
}
"""What each of the other files in a backup holds."""
MAX_SMALL_BYTES = 1_000_000


@frozen
class Summary:
    """Says what a backup holds."""

    games: int
    small_files: tuple[str, ...]
    remarks: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts = [f"{self.games:,} game{'s' * (self.games != 1)}", "the players"]
        parts += [holds for name, holds in SMALL_FILES.items() if name in self.small_files]
        return f"{', '.join(parts[:-1])} and {parts[-1]}"


def write_backup(target: Path, state_dir: Path, config: Path | None) -> Summary:
    """Writes the whole backup or, raising `ParlourError`, leaves `target` as it was."""
    if os.path.lexists(target) and not starts_as_backup(target):
        raise ParlourError(f"{target}: this exists, and is not a backup; choose another name")
    last = ask_store(state_dir, tables.last_rows)[-1]
    small, remarks = _small_files(state_dir, config)
    if not (small or any(map(os.path.lexists, files.both(state_dir)))):
        raise ParlourError(f"{state_dir}: nothing is stored there; --state-dir chooses the folder")
    if _entries_in(target) > last.id:
        raise ParlourError(
            f"{target}: this backup holds more than {state_dir} does, so it was left as it is. "
            "Choose another name, or put it to use with `parlour restore`"
        )
    manifest = {"format": FORMAT, "release": __version__, "store": max(tables.MIGRATIONS)}
    manifest |= {"entries": last.id, "files": list(small)}
    draft, games, lost = target.with_name(f".{target.name}.{os.getpid()}"), set(), 0
    try:
        with draft.open("xb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr(MANIFEST, json.dumps(manifest))
                for name, data in small.items():
                    archive.writestr(name, data)
                with archive.open(ENTRIES, "w") as lines:
                    for rows in _history(state_dir, last):
                        lines.write("".join(f"{json.dumps(row)}\n" for row in rows).encode())
                        games |= {row.number for row in rows if row.number}
                        lost += sum(row.kind == LOST for row in rows)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
        sync_folder(target.parent)
    except OSError as error:
        raise ParlourError(f"{target}: cannot be written: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
    if lost:
        remarks.append(f"{lost:,} entries were lost to damage, so some games may not open.")
    return Summary(len(games), tuple(small), tuple(remarks))


def starts_as_backup(path: Path) -> bool:
    """Returns whether a file begins as a backup does, even if it was cut short."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(30 + len(MANIFEST))
            return b"PK\3\4".startswith(start[:4]) and MANIFEST.encode().startswith(start[30:])
    return False


def names_setting(config: Path) -> str:
    """Returns `table.names` as a settings file has it. Raises `ParlourError`."""
    with reading(config) as written:
        return fill(Settings(), written).table.names


def _entries_in(backup: Path) -> int:
    """Returns how many entries a backup says it has, or 0 if that cannot be read."""
    unreadable = (OSError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
    with (
        suppress(*unreadable, ValueError, TypeError, LookupError, OverflowError),
        zipfile.ZipFile(backup) as archive,
        archive.open(MANIFEST) as file,
    ):
        return int(json.loads(file.read(MAX_SMALL_BYTES))["entries"])
    return 0


def _history(state_dir: Path, last: Row) -> Iterator[list[Row]]:
    """Yields every row up to this one, each from whichever file has it intact."""
    paths = [*recovery.survey(state_dir)]
    return recovery.missing_rows(ORIGIN, [last], paths, pause=lambda: None)


def _small_files(state_dir: Path, config: Path | None) -> tuple[dict[str, bytes], list[str]]:
    paths = {name: state_dir / name for name in (TAGS, INVITE_CODE)}
    paths |= {HOTSPOT: config.with_name(HOTSPOT)} if config else {}
    paths = {name: path for name, path in paths.items() if os.path.lexists(path)}
    remarks = []
    if config:
        paths[SETTINGS] = config
        try:
            if (names := names_setting(config)) and (config.parent / names).exists():
                paths[NAMES] = config.parent / names
            elif names:
                remarks.append(f"{config.parent / names} is missing, so it is not in the backup.")
        except ParlourError as error:
            remarks.append(f"The settings are in it, but no names, for this fault: {error}")
    return {name: _read(path) for name, path in paths.items()}, remarks


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SMALL_BYTES + 1)
    except OSError as error:
        raise ParlourError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_SMALL_BYTES:
        raise ParlourError(f"{path}: larger than the limit of {MAX_SMALL_BYTES:,} bytes")
    return data
