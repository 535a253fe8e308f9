"""This brings an installed table in line with its settings: its boot files and its service."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pi_app.config.settings import Settings
from pi_app.setup import boot_files
from pi_app.setup.asking import Stopped, confirm
from pi_app.setup.hardware import run_command
from pi_app.system import paths
from pi_app.system.boot_config import pi_model

SERVICE = "parlour.service"


def is_the_services(path: Path) -> bool:
    """Returns whether the service is installed, and reads its settings from this file."""
    return paths.SERVICE_UNIT.exists() and os.path.realpath(path) == os.path.realpath(paths.CONFIG)


@contextmanager
def table_stopped(when: str) -> Iterator[None]:
    """Stops a running table, once the person agrees, and starts it again however the block ends.

    Without root it does nothing, and opening the hardware then says how to stop the table.
    """
    if not (paths.SERVICE_UNIT.exists() and os.geteuid() == 0 and _is_running()):
        yield
        return
    if not confirm(f"The table is running. Stop it {when}? Its game is kept.", True):
        raise Stopped
    try:
        run_command("systemctl", "stop", SERVICE)
        yield
    finally:
        run_command("systemctl", "start", SERVICE)


def boot_changes(settings: Settings, root: Path) -> boot_files.Changes:
    """Returns the changes that these settings need. Only a Pi has boot files."""
    return (boot_files.plan if pi_model(root) else boot_files.group_files)(settings, root)


def restart(settings: Settings, root: Path, made: boot_files.Changes) -> bool:
    """Restarts the table unless it must wait for a reboot. Returns False if it fails to start."""
    for warning in boot_files.warnings(settings, root, {}):
        print(f"WARNING: {warning}")
    shown = settings.web.kiosk or settings.web.touch
    if shown and not paths.SERVICE_UNIT.with_name("parlour-kiosk.service").exists():
        print("To show the board on a TV, run: sudo systemd/install.sh --kiosk")
    if settings.web.lan:
        print("To see how phones join, run: parlour invite")
    run_command("systemctl", "daemon-reload")
    if boot_files.needs_reboot(made, root):
        print("The boot settings have changed. Finish with: sudo reboot")
        return True
    run_command("systemctl", "reset-failed", SERVICE)
    started = run_command("systemctl", "restart", SERVICE)
    print("The table is running." if started else "The table did not start. Run: parlour doctor")
    if (root / boot_files.REBOOT_DUE).exists():
        print("Earlier boot settings still wait. Finish with: sudo reboot")
    return started


def _is_running() -> bool:
    return run_command("systemctl", "is-active", "--quiet", SERVICE)
