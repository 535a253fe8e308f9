"""This changes the settings, the boot files and the hotspot for systemd/install.sh.

It runs from the project's folder on the system's Python, with the standard library alone.
"""

import argparse
import re
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from pi_app.config.checks import check
from pi_app.config.kits import from_tables
from pi_app.config.settings import Settings
from pi_app.config.source import reading
from pi_app.config.wiring import wiring
from pi_app.errors import ParlourError
from pi_app.setup import boot_files
from pi_app.setup.boot_files import Changes, contents
from pi_app.setup.settings_file import SettingsFile, kit_name, with_kit, with_pace
from pi_app.setup.settings_text import nest
from pi_app.system import hotspot, paths
from pi_app.system.boot_config import read

MARK = "# set by install.sh"
PROFILE = f"etc/NetworkManager/system-connections/{hotspot.CONNECTION}.nmconnection"


def main(argv: list[str]) -> int:
    """Does one job. Its last line of output lists facts for the script, such as "reboot"."""
    parser = argparse.ArgumentParser()
    parser.add_argument("job", choices=("check", "install", "uninstall"))
    parser.add_argument("--root", type=Path, default=Path("/"))
    parser.add_argument("--kit", type=kit_name)
    parser.add_argument("--undo", type=Path, help="a folder for each changed file as it was")
    for flag in ("dry-run", "virtual", "kiosk", "touch", "phones", "hotspot", "narrator"):
        parser.add_argument(f"--{flag}", action="store_true")
    args = parser.parse_args(argv)
    try:
        changes, settings = (_removal(args.root), None) if args.job == "uninstall" else _plan(args)
        if args.job != "check":
            _carry_out(args, changes, settings)
    except ParlourError as error:
        print(f"install.sh: {error}", file=sys.stderr)
        return 2
    facts = {
        "reboot": boot_files.needs_reboot(changes, args.root),
        "reboot-due": (args.root / boot_files.REBOOT_DUE).exists(),
        "lan": settings and settings.web.lan and settings.web.port,
        "kiosk": settings and (settings.web.kiosk or settings.web.touch),
        "narrator": settings and settings.narrator.on,
        "pins": settings and wiring(settings).header,
        "usb": settings and settings.uses_usb,
    }
    print(*(name for name, true in facts.items() if true))
    return 0


def _plan(args: argparse.Namespace) -> tuple[Changes, Settings]:
    changes, settings = _settings(args)
    changes |= (boot_files.group_files if args.virtual else boot_files.plan)(settings, args.root)
    if args.hotspot:
        path = _under(args.root, paths.HOTSPOT)
        if not (wifi := hotspot.read_hotspot(path)):
            changes[path] = (wifi := hotspot.new_hotspot()).as_toml().encode()
        changes[args.root / PROFILE] = wifi.profile().encode()
    return changes, settings


def _settings(args: argparse.Namespace) -> tuple[Changes, Settings]:
    path = _under(args.root, paths.CONFIG)
    file, changes = SettingsFile.read(path), Changes()
    # Running the same command again, to upgrade, must not undo what was added to the kit since.
    if args.kit and args.kit != kit_name(file.values.get("table.kit", "")):
        if path.exists():
            changes[file.backup_path()] = contents(path)
        file = file.changed_to(with_pace(with_kit(file.values, args.kit), file.values))
    elif not path.exists():
        file = file.changed_to(with_pace({}, {}))
    switches = {
        "web.kiosk": args.kiosk,
        "web.touch": args.touch,
        "web.lan": args.phones or args.hotspot,
        "narrator.on": args.narrator,
    }
    values = file.values | {key: True for key, on in switches.items() if on}
    if changes or values != file.values or not path.exists():
        changes[path] = file.text_with(values, MARK).encode()
    settings = from_tables(nest(values))
    # The file is opened again so that an error has its line. The unit may give --lan.
    with reading(path) if path.exists() else nullcontext():
        check(replace(settings, web=replace(settings.web, lan=True)))
    return changes, settings


def _removal(root: Path) -> Changes:
    changes = boot_files.plan(None, root)
    path = _under(root, paths.CONFIG)
    if MARK.encode() in (text := contents(path) or b""):
        changes[path] = re.sub(rf"(?m)^.* = true  {MARK}.*\n?".encode(), b"", text)
    return changes | {root / PROFILE: None}


def _carry_out(args: argparse.Namespace, changes: Changes, settings: Settings | None) -> None:
    root = args.root
    notes = list(boot_files.warnings(settings, root, changes)) if settings else []
    if args.hotspot and _wifi_is_blocked(root):
        notes.append(
            "Wi-Fi is blocked, so the hotspot cannot start. Set your country, as in: "
            "sudo raspi-config nonint do_wifi_country GB"
        )
    for path, data in changes.items():
        if data is not None and (args.dry_run or ".old-" in path.name):
            print(f"would write: {path}" if args.dry_run else f"The old settings are in {path}.")
    if not args.dry_run:
        if args.undo:
            _keep_for_undo(changes, root, args.undo)
        boot_files.write(changes)
    for note in notes if not args.virtual else ():
        print(f"WARNING: {note}")


def _keep_for_undo(changes: Changes, root: Path, folder: Path) -> None:
    """Copies each file under `folder`/old, and lists those that are new in `folder`/new."""
    old = {path: contents(path) for path in changes}
    new = "".join(f"{path}\n" for path, data in old.items() if data is None)
    copies = {folder / "old" / path.relative_to(root): data for path, data in old.items()}
    boot_files.write({**copies, folder / "new": new.encode()})


def _wifi_is_blocked(root: Path) -> bool:
    switches = root.glob("sys/class/rfkill/*")
    return any((read(s / "type"), read(s / "soft")) == ("wlan", "1") for s in switches)


def _under(root: Path, path: Path) -> Path:
    return root / path.relative_to("/")
