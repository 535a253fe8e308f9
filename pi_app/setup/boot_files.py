"""This plans the changes to a Pi's own files that a table's parts need, and undoes older ones."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from pi_app.config.boot import boot_lines, boot_problems, needs_uart, uses_uart_pins
from pi_app.config.settings import Settings
from pi_app.config.wiring import wiring
from pi_app.errors import ParlourError
from pi_app.system.boot_config import (
    BEGIN,
    CONFIG_TXT,
    END,
    FOLDER,
    BootConfig,
    pi_model,
    read,
    read_boot_config,
)
from pi_app.system.replacing import replace_file

Changes: TypeAlias = dict[Path, bytes | None]
"""This gives files their new contents, or None to delete them."""

CONFIG = CONFIG_TXT[1:]
CMDLINE = f"{FOLDER[1:]}/cmdline.txt"
MODULES = "etc/modules-load.d/parlour.conf"
INPUT_GROUP = "etc/systemd/system/parlour.service.d/input.conf"
AUDIO_GROUP = "etc/systemd/system/parlour.service.d/audio.conf"
SAVED_CONSOLE = "opt/parlour/serial-console"
REBOOT_DUE = "run/parlour-needs-reboot"
"""This file says that the boot files have changed since the Pi started. A reboot removes it."""

_CONSOLE = re.compile(rb"(?<!\S)console=(?:serial0|ttyAMA0|ttyS0)(?:,\S*)?(?!\S) *")
_BLOCK = re.compile(
    rf"(?ms)(?:(?<=\n)\r?\n)?^{re.escape(BEGIN)}.*?^{re.escape(END)}[^\n]*\n?".encode()
)


def plan(settings: Settings | None, root: Path) -> Changes:
    """Returns the files that must change to suit these settings. None undoes everything."""
    theirs = (read_boot_config(root) or BootConfig(())).without_ours()
    lines = boot_lines(settings, theirs, has_old_kernel(root)) if settings else []
    needs = wiring(settings) if settings else None
    modules = b"# Parlour's screens need /dev/i2c-*.\ni2c-dev\n"
    wanted = group_files(settings, root)
    wanted[root / MODULES] = modules if needs and needs.i2c_bus is not None else None
    if (config := contents(root / CONFIG)) is not None:
        wanted[root / CONFIG] = _with_block(config, lines, root / CONFIG)
    # A login prompt on the serial port would eat what the card reader sends.
    wanted |= _console(root, not (settings and (needs_uart(settings) or uses_uart_pins(settings))))
    changes = {path: data for path, data in wanted.items() if data != contents(path)}
    if needs_reboot(changes, root):
        changes[root / REBOOT_DUE] = b""
    copies = {p.with_name(f"{p.name}.before-parlour"): p for p in boot_paths(root) if p in changes}
    return {copy: contents(p) for copy, p in copies.items() if not copy.exists()} | changes


def group_files(settings: Settings | None, root: Path) -> Changes:
    """Returns the changes that give the service the groups which only some tables need.

    `input` can read every keyboard and `audio` every microphone, so neither is in the unit itself.
    """
    keyboard = b"# For a keyboard-style card reader.\n[Service]\nSupplementaryGroups=input\n"
    narrator = b"# For the narrator.\n[Service]\nSupplementaryGroups=audio\n"
    wanted = {
        root / INPUT_GROUP: keyboard if settings and "input" in wiring(settings).groups else None,
        root / AUDIO_GROUP: narrator if settings and settings.narrator.on else None,
    }
    return {path: data for path, data in wanted.items() if data != contents(path)}


def boot_paths(root: Path) -> tuple[Path, Path]:
    return root / CONFIG, root / CMDLINE


def needs_reboot(changes: Changes, root: Path) -> bool:
    return any(path in changes for path in boot_paths(root)) or bool(changes.get(root / MODULES))


def warnings(settings: Settings, root: Path, changes: Changes) -> Iterator[str]:
    """Yields what config.txt will still do to the table, once these changes are made."""
    planned = changes.get(root / CONFIG)
    config = read_boot_config(root, None if planned is None else planned.decode("utf-8", "replace"))
    for problem in boot_problems(settings, config) if config else ():
        if problem.spi and problem.pins == (8,) and has_old_kernel(root):
            yield (
                "This kernel is from before 2024 and cannot free GPIO 8, so what is wired there, "
                "such as the multiplexer's reset, will not work. Upgrade the OS, then run "
                "`sudo parlour setup --apply`."
            )
        else:
            yield f"{problem.found} {problem.fix}"


def write(changes: Changes) -> None:
    for path, data in changes.items():
        try:
            if data is None:
                path.unlink(missing_ok=True)
            else:
                replace_file(path, data, 0o600 if path.suffix == ".nmconnection" else None)
        except OSError as error:
            raise ParlourError(f"{path}: cannot be written: {error.strerror}") from None


def contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise ParlourError(f"{path}: cannot be read: {error.strerror}") from None


def has_old_kernel(root: Path) -> bool:
    """Returns whether this kernel mishandles an SPI bus with no chip select on this Pi."""
    years = re.findall(r"\b20\d\d\b", read(root / "proc/version") or "")
    affected = re.search(r"Zero 2|3 Model . Plus", pi_model(root) or "")
    return bool(affected and years and int(years[-1]) < 2024)


def _with_block(config: bytes, lines: list[str], path: Path) -> bytes:
    """Returns config.txt with these lines as its block, which keeps its place if it has one."""
    found = _BLOCK.search(config)
    before, after = (config[: found.start()], config[found.end() :]) if found else (config, b"")
    after = _BLOCK.sub(b"", after)
    if re.search(rf"(?m)^{re.escape(BEGIN)}".encode(), before + after):
        raise ParlourError(f"{path} has lost the line '{END}'. Put it back, or delete the block.")
    if not lines:
        # The block ended any filter above it, and the lines below it rely on that.
        filters = re.findall(rb"(?m)^\s*\[(.*?)]", before)
        ends_filter = after.strip() and filters and filters[-1].lower() != b"all"
        return before + (b"[all]\n" if ends_filter else b"") + after
    block = "\n".join(["", BEGIN, *lines, END, ""]).encode()
    if found and found[0].replace(b"\r", b"").strip() == block.strip():
        return before + found[0] + after
    return before + (b"" if before.endswith(b"\n") else b"\n") + block + after


def _console(root: Path, allowed: bool) -> Changes:
    """Takes the serial console out of cmdline.txt, or puts back the one that was taken out."""
    cmdline, saved = contents(root / CMDLINE), contents(root / SAVED_CONSOLE)
    consoles = b" ".join(console.strip() for console in _CONSOLE.findall(cmdline or b""))
    if cmdline and consoles and not allowed:
        return {root / SAVED_CONSOLE: consoles + b"\n", root / CMDLINE: _CONSOLE.sub(b"", cmdline)}
    if cmdline and saved and allowed:
        restored = cmdline if consoles else saved.strip() + b" " + cmdline
        return {root / CMDLINE: restored, root / SAVED_CONSOLE: None}
    return {}
