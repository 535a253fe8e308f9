"""Powering the Pi off, with no privilege at all.

The service leaves an empty file in its own runtime folder. `parlour-poweroff.path` watches for it,
and root does the rest. The folder is in memory, so the request never outlives the boot.
"""

import os
from collections.abc import Callable
from pathlib import Path


def power_switch() -> Callable[[], None] | None:
    """None unless the installed unit is running us, so that a laptop never offers it.

    The switch raises `OSError` if it fails.
    """
    request = os.environ.get("PARLOUR_POWER_SWITCH")
    if not request or not os.access(Path(request).parent, os.W_OK):
        return None
    return Path(request).touch
