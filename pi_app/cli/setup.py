"""`parlour setup` finds what is plugged in, or takes a kit's name, and writes the settings."""

import argparse
import logging
import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path

from pi_app.app.settings import check_settings, load_settings
from pi_app.cli import INTERRUPTED
from pi_app.config.kits import KITS, kit_defaults
from pi_app.config.source import reading
from pi_app.errors import ParlourError
from pi_app.setup import boot_files, installed
from pi_app.setup.asking import Stopped, confirm
from pi_app.setup.hardware import EmulatedHardware, Hardware, RealHardware
from pi_app.setup.questions import interview
from pi_app.setup.settings_file import SettingsFile, kit_name, settings_of, with_kit, with_pace
from pi_app.setup.settings_text import Values, assignment
from pi_app.system import paths

ROOT = Path("/")
NOT_DONE = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    unasked = parser.add_mutually_exclusive_group()
    unasked.add_argument(
        "--kit",
        type=kit_name,
        choices=KITS,
        metavar="NAME",
        help=f"ask nothing, and write the settings of a kit: {', '.join(KITS)}",
    )
    unasked.add_argument(
        "--apply",
        action="store_true",
        help="ask nothing: make the boot files suit the settings, and restart the table",
    )
    parser.add_argument(
        "--virtual",
        nargs="?",
        const="breadboard",
        metavar="PARTS",
        help="try it on the emulated parts of a kit or a settings file (default: breadboard)",
    )
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help=f"the file to write (default: {paths.CONFIG})"
    )


def run(args: argparse.Namespace) -> int:
    if args.virtual and not args.config:
        raise ParlourError("With --virtual, name a file to write, as in --config my.toml")
    path = Path(os.path.realpath(args.config or paths.CONFIG))
    _check_writable(path)
    if args.apply:
        if not installed.is_the_services(path):
            raise ParlourError(f"No installed table reads {path}. Run: sudo systemd/install.sh")
        settings = load_settings(path)
        boot_files.write(changes := installed.boot_changes(settings, ROOT))
        return 0 if installed.restart(settings, ROOT, changes) else NOT_DONE
    before, file = boot_files.contents(path), _read(path)
    with reading(path) if file.values else nullcontext():
        # A wrong value that names no part would be kept, so it is refused now, with its line.
        check_settings(settings_of(with_kit(file.values, "breadboard")))
    if args.kit:
        return _write(file, before, with_pace(with_kit(file.values, args.kit), file.values))
    hardware = _hardware(args.virtual)
    with ExitStack() as stack:
        try:
            print("Enter takes the answer in brackets. q or Ctrl-C stops, and changes nothing.")
            stack.enter_context(_quiet_and_interruptible())
            if not args.virtual:
                stack.enter_context(installed.table_stopped("while setup looks"))
            values = with_pace(interview(hardware, file.values), file.values)
            print("These are the settings:", *(assignment(*v) for v in values.items()), sep="\n  ")
            if not confirm(f"Write them to {path}?", True):
                raise Stopped
        except (Stopped, KeyboardInterrupt) as stop:
            print("\nStopped. The settings are as they were.")
            return NOT_DONE if isinstance(stop, Stopped) else INTERRUPTED
        return _write(file, before, values)


def _hardware(virtual: str | None) -> Hardware:
    if virtual is None:
        return RealHardware(ROOT)
    if kit_name(virtual) in KITS:
        return EmulatedHardware(kit_defaults(kit_name(virtual)))
    if not Path(virtual).exists():
        raise ParlourError(f"{virtual} is neither a settings file nor a kit: {', '.join(KITS)}")
    return EmulatedHardware(load_settings(Path(virtual)))


def _check_writable(path: Path) -> None:
    """Refuses before the first question what would otherwise fail after the last."""
    folder = next(parent for parent in path.parents if os.path.lexists(parent))
    if not folder.is_dir() or (os.path.lexists(path) and not path.is_file()):
        raise ParlourError(f"{path}: a settings file cannot go there")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise ParlourError(f"This user may not write in {folder}. Run this with sudo.")


def _read(path: Path) -> SettingsFile:
    try:
        return SettingsFile.read(path)
    except ParlourError as error:
        print(f"Setup starts afresh, since the old settings cannot be read. {error}")
        return SettingsFile.example(path)


def _write(file: SettingsFile, before: bytes | None, values: Values) -> int:
    path = file.path
    check_settings(settings := settings_of(values))
    try:
        text = file.text_with(values)
    except ParlourError:  # a key belongs in an inline table
        text = SettingsFile.example(path).text_with(values)
    in_use = installed.is_the_services(path)
    changes = installed.boot_changes(settings, ROOT) if in_use else {}
    if boot_files.contents(path) != before:
        raise ParlourError(f"{path} has changed meanwhile, so it is left alone. Run setup again.")
    if text.encode() == before:
        print(f"{path} says that already.")
    else:
        copy = {} if before is None else {file.backup_path(): before}
        boot_files.write({**copy, path: text.encode()})
        print(f"Wrote {path}.", *(f"The old settings are in {old}." for old in copy))
    boot_files.write(changes)
    return 0 if not in_use or installed.restart(settings, ROOT, changes) else NOT_DONE


@contextmanager
def _quiet_and_interruptible() -> Iterator[None]:
    """Hides the drivers' warnings, and takes a lost terminal as Ctrl-C, so the table restarts."""
    logger, silence = logging.getLogger("pi_app.devices"), logging.NullHandler()
    logger.addHandler(silence)
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    handlers = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        logger.removeHandler(silence)
        for number, handler in handlers.items():
            signal.signal(number, handler)
