"""These checks find who may open the hardware, and whether games can be saved."""

import getpass
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from pi_app.config.settings import Settings
from pi_app.config.wiring import wiring
from pi_app.doctor.findings import Check, CheckStatus
from pi_app.model.frozen import frozen
from pi_app.store.reading import health
from pi_app.system import paths
from pi_app.system.boot_config import read

SERVICE_USER = "parlour"
LEAST_FREE = 20_000_000


@frozen
class User:
    """This is the login that runs the doctor."""

    name: str
    uid: int
    gids: frozenset[int]
    """These are the groups of this login, which lacks any that the user has joined since."""

    @classmethod
    def current(cls) -> "User":
        try:
            name = getpass.getuser()
        except (KeyError, OSError):
            name = "$USER"
        return cls(name, os.geteuid(), frozenset((os.getegid(), *os.getgroups())))


def _rows(root: Path, name: str) -> dict[str, list[str]]:
    rows = (line.split(":") for line in (read(root / "etc" / name) or "").splitlines())
    return {row[0]: row for row in rows if len(row) >= 4}


def check_groups(settings: Settings, root: Path, user: User) -> Iterator[Check]:
    """Checks that this login and the service's user may open each device."""
    if not (needed := list(wiring(settings).groups)):
        return
    groups = _rows(root, "group")
    if absent := [name for name in needed if name not in groups]:
        found = f"This system has no group {' or '.join(absent)}."
        yield Check(CheckStatus.FAIL, "Groups", found, "Run the installer, systemd/install.sh.")
        return

    def outside(member: str, names: list[str]) -> list[str]:
        return [name for name in names if member not in groups[name][3].split(",")]

    lacking = [name for name in needed if user.uid and groups[name][2] not in map(str, user.gids)]
    if lacking:
        fix = "Log out and in again."
        if to_join := outside(user.name, lacking):
            fix = f"Run `sudo usermod -aG {','.join(to_join)} {user.name}`, then log in again."
        yield Check(CheckStatus.FAIL, "Groups", f"This login is not in {', '.join(lacking)}.", fix)
    else:
        yield Check(CheckStatus.OK, "Groups", f"{user.name} may use {', '.join(needed)}.")

    if (granted := service_groups(root)) is None:
        fix = "For a table that starts by itself, run systemd/install.sh."
        yield Check(CheckStatus.NOTE, "Service user", "The service is not installed.", fix)
        return
    if lacking := [name for name in needed if name not in granted]:
        fix = f"Run `sudo usermod -aG {','.join(lacking)} {SERVICE_USER}`, then restart it."
        found = f"{SERVICE_USER} is not in {', '.join(lacking)}."
        yield Check(CheckStatus.FAIL, "Service user", found, fix)
    else:
        yield Check(CheckStatus.OK, "Service user", f"{SERVICE_USER} may use {', '.join(needed)}.")


def service_groups(root: Path) -> set[str] | None:
    """Returns the groups that the service has, or None if it is not installed."""
    if SERVICE_USER not in _rows(root, "passwd"):
        return None
    units = sorted(root.glob("etc/systemd/system/parlour.service.d/*.conf"))
    granted: list[str] = []
    for unit in (root / "etc/systemd/system/parlour.service", *units):
        for names in re.findall(r"(?m)^SupplementaryGroups=(.*)", read(unit) or ""):
            granted = granted + names.split() if names.strip() else []
    groups = _rows(root, "group").items()
    return {*granted, *(name for name, row in groups if SERVICE_USER in row[3].split(","))}


def check_state(folder: Path, root: Path) -> Iterator[Check]:
    """Checks that the state folder can take games, and that the store in it is sound."""
    try:
        check = _folder(folder, root)
    except OSError as error:
        found = f"Cannot look at {folder}: {error.strerror}."
        check = Check(CheckStatus.FAIL, "State folder", found, "Run the doctor with sudo.")
    yield check
    if os.path.isdir(folder):  # noqa: PTH112  Path.is_dir can raise
        yield from _store(folder)


def _folder(folder: Path, root: Path) -> Check:
    def failed(found: str, fix: str) -> Check:
        return Check(CheckStatus.FAIL, "State folder", found, fix)

    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        return failed(f"{nearest} is not a folder.", "Move it, or name another with --state-dir.")
    if hasattr(os, "statvfs") and os.statvfs(nearest).f_flag & os.ST_RDONLY:
        fix = "Reboot. If it happens again, replace the SD card."
        return failed(f"{folder} is on a read-only disk, so games are not saved.", fix)
    free = shutil.disk_usage(nearest).free
    if free < LEAST_FREE:
        fix = "Make room, for example with `sudo apt clean`."
        return failed(f"The disk of {folder} has only {free // 10**6} MB free.", fix)
    service = _rows(root, "passwd").get(SERVICE_USER)
    if service and folder == root / paths.SERVICE_STATE.relative_to("/"):
        owners = {path.lstat().st_uid for path in (nearest, *folder.glob("*"))}
        if folder == nearest and set(map(str, owners)) != {service[2]}:
            fix = f"Run `sudo chown -R {SERVICE_USER}: {folder}`."
            return failed(f"The service does not own all of {folder}.", fix)
    elif not os.access(nearest, os.W_OK | os.X_OK):
        fix = "Correct its owner, or name another with --state-dir."
        return failed(f"This user may not write in {nearest}.", fix)
    made = "" if folder == nearest else " (the first game makes it)"
    return Check(CheckStatus.OK, "State folder", f"{folder}{made}, with {free // 10**6:,} MB free.")


def _store(folder: Path) -> Iterator[Check]:
    store = health(folder)
    if store.problems:
        found = " ".join(f"{problem.rstrip('.')}." for problem in store.problems)
        fix = "Restart the table: it checks both files and replaces a damaged one."
        if not store.usable:
            fix = "Delete nothing, and see docs/build/backups.md."
        yield Check(CheckStatus.FAIL, "Store", found, fix)
    elif store.exists:
        yield Check(
            CheckStatus.OK, "Store", f"Both copies are sound. Games stored: {store.games:,}."
        )
    if store.kept:
        names = ", ".join(path.name for path in store.kept)
        yield Check(CheckStatus.NOTE, "Store", f"Damaged files were kept from a recovery: {names}")
