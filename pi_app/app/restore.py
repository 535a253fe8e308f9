"""Puts a backup in place of what a table has, and keeps what it replaces."""

import os
import re
import shutil
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from pi_app.app.backup import HOTSPOT, NAMES, SETTINGS, TAGS, Summary, names_setting
from pi_app.app.settings import load_settings
from pi_app.app.unpack import unpack
from pi_app.config.source import MAX_BYTES
from pi_app.errors import ParlourError
from pi_app.store import files
from pi_app.system.hotspot import read_hotspot
from pi_app.system.paths import INVITE_CODE
from pi_app.system.replacing import sync_folder
from pi_app.system.textfile import read_text

_PLAIN_NAME = re.compile(r"\w[\w .-]{0,80}\.toml")


def restore(backup: Path, state_dir: Path, config: Path) -> Summary:
    """Replaces nothing until the whole backup has been checked and copied beside its places."""
    with tempfile.TemporaryDirectory(prefix="parlour-") as scratch:
        unpacked = Path(scratch)
        summary = unpack(backup, unpacked)
        new = dict.fromkeys(files.both(state_dir), unpacked / files.MAIN)
        new |= {
            state_dir / n: unpacked / n for n in (TAGS, INVITE_CODE) if n in summary.small_files
        }
        remarks = []
        if SETTINGS in summary.small_files:
            try:
                new |= _settings(unpacked, config)
                remarks.append(f"The settings are in {config}.")
            except ParlourError as error:
                # Such as for a game that is not installed yet. It must not cost the games.
                for name in {SETTINGS, NAMES}.intersection(summary.small_files):
                    new[state_dir / f"refused-{name}"] = unpacked / name
                cause = re.sub(rf"{re.escape(scratch)}.(checked.)?", "", str(error))
                remarks.append(
                    f"Its settings were not put to use, and are in {state_dir} as "
                    f"refused-{SETTINGS}: {cause}"
                )
        if HOTSPOT in summary.small_files:
            try:
                read_hotspot(unpacked / HOTSPOT)
                new[config.with_name(HOTSPOT)] = unpacked / HOTSPOT
                remarks.append("To put its hotspot to use, run: sudo systemd/install.sh --hotspot")
            except ParlourError as error:
                new[refused := state_dir / f"refused-{HOTSPOT}"] = unpacked / HOTSPOT
                cause = str(error).removeprefix(scratch)[1:]
                remarks.append(f"Its hotspot was not put to use, and is in {refused}: {cause}")
        try:
            if kept := _install(new, state_dir):
                remarks.append(f"What it replaces is kept in {kept}.")
        except OSError as error:
            hint = "; try again with sudo" if isinstance(error, PermissionError) else ""
            place = error.filename or state_dir
            raise ParlourError(f"{place}: cannot be written: {error.strerror}{hint}") from None
    return replace(summary, remarks=tuple(remarks))


def _settings(unpacked: Path, config: Path) -> dict[Path, Path]:
    """Checks the settings and the names, and returns each one's file by where it is to go.

    The backup does not get to say where a file is written: names go beside the settings.
    """
    checked = unpacked / "checked"
    checked.mkdir()
    new = {config: Path(shutil.copy(unpacked / SETTINGS, checked))}
    if written := names_setting(new[config]):
        if not (unpacked / NAMES).exists():
            raise ParlourError("the backup has no names file, and table.names asks for one")
        name = written if _may_write(written, config) else NAMES
        if name != written:
            text = read_text(new[config], max_bytes=MAX_BYTES)
            value = r"""(?im)^([^#\n]*?\bnames["']?\s*=\s*)(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
            new[config].write_text(re.sub(value, rf'\1"{NAMES}"', text), encoding="utf-8")
        if names_setting(new[config]) != name or name == config.name:
            raise ParlourError(f"table.names cannot be pointed at {NAMES} beside the settings")
        new[config.with_name(name)] = Path(shutil.copy(unpacked / NAMES, checked / name))
    load_settings(new[config])
    return new


def _may_write(name: str, config: Path) -> bool:
    """Returns whether a file of this name beside the settings is free, or holds our names now."""
    if not _PLAIN_NAME.fullmatch(name) or name.lower() in (SETTINGS, HOTSPOT, config.name.lower()):
        return False
    with suppress(ParlourError):
        return not os.path.lexists(config.with_name(name)) or names_setting(config) == name
    return False


def _install(new: dict[Path, Path], state_dir: Path) -> Path | None:
    """Copies each file to its place, and returns the folder of those that were there before."""
    with ExitStack() as stack:
        try:
            stack.enter_context(files.lock_folder(state_dir))
        except ParlourError:
            raise ParlourError(
                f"{state_dir}: a table is using this folder. Stop it first; on a Pi, with "
                "`sudo systemctl stop parlour`"
            ) from None
        _give_to_owner(state_dir / "games.lock")
        drafts = {place: _draft(source, place, stack) for place, source in new.items()}
        stores = [Path(f"{p}{end}") for p in files.both(state_dir)[::-1] for end in files.SUFFIXES]
        ours = [*stores, *state_dir.glob("games*.damaged-*"), state_dir / TAGS]
        ours = [path for path in (*ours, state_dir / INVITE_CODE) if os.path.lexists(path)]
        others = [place for place in new if place not in ours and place.exists()]
        folders = (state_dir / f"before-restore-{n}" for n in count(1))
        kept = next(folder for folder in folders if not os.path.lexists(folder))
        if ours or others:
            kept.mkdir()
            _give_to_owner(kept)
        for path in others:
            _draft(path, kept / path.name, stack).replace(kept / path.name)
        for path in ours:
            path.rename(kept / path.name)
        sync_folder(kept)
        for place, draft in drafts.items():
            draft.replace(place)
            sync_folder(place.parent)
    return kept if ours or others else None


def _draft(source: Path, place: Path, stack: ExitStack) -> Path:
    """Copies a file beside its place, under a name that is removed when the stack closes."""
    place.parent.mkdir(parents=True, exist_ok=True)
    try:
        descriptor, name = tempfile.mkstemp(prefix=f".{place.name}.", dir=place.parent)
    except OSError as error:
        error.filename = place  # the draft's name would mean nothing to the user
        raise
    stack.callback(Path(name).unlink, missing_ok=True)
    with os.fdopen(descriptor, "wb") as file, source.open("rb") as data:
        shutil.copyfileobj(data, file)
        file.flush()
        os.fsync(descriptor)
    with suppress(OSError):  # FAT has no modes
        Path(name).chmod(0o644)
    _give_to_owner(Path(name))
    return Path(name)


def _give_to_owner(path: Path) -> None:
    """Gives a file to its folder's owner, so that `sudo` leaves the service able to write it."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            owner = path.parent.stat()
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
