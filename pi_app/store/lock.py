"""One table to a state folder. The system holds the lock, so it ends with the process."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from pi_app.errors import ParlourError
from pi_app.store.files import sync_folder


def lock_folder(state_dir: Path) -> BinaryIO:
    """Makes the folder if need be, and locks it until the file that is returned is closed.

    Raises `ParlourError` if it is taken, or `OSError`.
    """
    if not state_dir.is_dir():
        state_dir.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # FAT has no modes
            state_dir.chmod(0o755)
        sync_folder(state_dir.parent)
    path = state_dir / "games.lock"
    try:
        file: BinaryIO = path.open("ab")
    except OSError:
        if path.is_file() and os.access(path, os.R_OK):
            file = path.open("rb")
        else:  # no table can hold what none can open
            path.rename(f"{path}.unusable")
            file = path.open("ab")
    try:
        _take(file)
    except OSError as error:
        file.close()
        if not isinstance(error, BlockingIOError | PermissionError):
            raise
        raise ParlourError(
            f"{state_dir}: another table is using this folder. Stop that one, or give this one "
            "a folder of its own with --state-dir"
        ) from None
    return file


def _take(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
