"""This says where the settings and the stored games are, for the service and for a user."""

import os
import sys
from contextlib import suppress
from pathlib import Path

CONFIG = Path("/etc/parlour/parlour.toml")
HOTSPOT = Path("/etc/parlour/hotspot.toml")
SERVICE_STATE = Path("/var/lib/parlour")
SERVICE_UNIT = Path("/etc/systemd/system/parlour.service")
INVITE_CODE = "invite-code"
"""This file in a state folder holds the join code that lasts."""


def default_state_dir() -> Path:
    """Returns the folder for a table that writes: the one that systemd gave, or the user's own."""
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.split(os.pathsep)[0])
    return _data_home(sys.platform) / "parlour"


def state_dir_to_read() -> Path:
    """Returns the folder for a command that only reads: the service's if in use, or the user's.

    A folder that this user may not list is chosen too, so that the command can say so.
    """
    try:
        if any(SERVICE_STATE.iterdir()):
            return SERVICE_STATE
    except PermissionError:
        return SERVICE_STATE
    except OSError:
        pass
    return default_state_dir()


def _data_home(platform: str) -> Path:
    given = os.environ.get("LOCALAPPDATA" if platform == "win32" else "XDG_DATA_HOME", "")
    if Path(given).is_absolute():
        return Path(given)
    usual = {"win32": "AppData/Local", "darwin": "Library/Application Support"}
    home = Path()
    with suppress(RuntimeError):  # a container's user may have no home
        home = Path.home()
    return home / usual.get(platform, ".local/share")
