"""This lets the service switch the Pi off without any privilege.

The service leaves an empty file in its own runtime folder. `parlour-poweroff.path` watches for it,
and root does the rest. The folder is in memory, so the request never outlives the boot.
"""

import os
from collections.abc import Callable
from pathlib import Path


def power_switch() -> Callable[[], None] | None:
    """Returns a function that switches the Pi off, or raises `OSError` if it cannot.

    Outside the installed unit there is no such function, so a laptop never offers it.
    """
    request = os.environ.get("PARLOUR_POWER_SWITCH")
    if not request or not os.access(Path(request).parent, os.W_OK):
        return None
    return Path(request).touch
