"""This writes a file whole or not at all, even if the power fails."""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, data: bytes, mode: int | None = None) -> None:
    """Puts `data` in place of the file, or raises `OSError` and leaves the file as it was.

    A file keeps its owner and its mode. A new one can be read by all, and belongs to its folder's
    owner, so that `sudo` leaves nothing of root's in the service's folder.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    model = (path if path.exists() else path.parent).stat()
    if mode is None:
        mode = stat.S_IMODE(model.st_mode) if stat.S_ISREG(model.st_mode) else 0o644
    descriptor, name = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            if os.name == "posix":
                # Only root may give a file away, and the boot partition has no owners or modes.
                with suppress(OSError):
                    os.fchown(descriptor, model.st_uid, model.st_gid)
                with suppress(OSError):
                    os.fchmod(descriptor, mode)
            os.fsync(descriptor)
        Path(name).replace(path)
    except BaseException:
        Path(name).unlink(missing_ok=True)
        raise
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Makes the names in a folder outlast a power cut, where the system can."""
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
