"""One lock guards the real hardware. The kernel drops it when its holder dies, so it is never
stale.

`flock` needs only to read the file, so it does not matter which user made it.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pi_app.errors import ParlourError

LOCK = Path("/run/lock/parlour.lock")


class HardwareBusy(ParlourError):
    """Another process has the buttons, screens and lights."""


@contextmanager
def hardware_lock(path: Path | None = None) -> Iterator[None]:
    """Holds the lock, or raises `HardwareBusy` at once. The variable PARLOUR_LOCK moves its
    file."""
    import fcntl  # Windows has none, and still needs `HardwareBusy`

    path = path or Path(os.environ.get("PARLOUR_LOCK") or LOCK)
    try:
        file = _open(path)
    except OSError as error:
        raise ParlourError(
            f"Cannot open {path}, the lock on the hardware: {error.strerror}."
        ) from None
    try:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise HardwareBusy(
                "The Parlour service or another parlour command has the hardware. "
                "Stop the service with `sudo systemctl stop parlour` (the game is kept), "
                "and start it again afterwards with `sudo systemctl start parlour`."
            ) from None
        yield
    finally:
        os.close(file)


def _open(path: Path) -> int:
    # In a folder that all may write, Linux refuses O_CREAT on another user's file, even to root.
    flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
    try:
        file = os.open(path, flags | os.O_CREAT | os.O_EXCL)
    except FileExistsError:
        return os.open(path, flags)
    os.fchmod(file, 0o644)  # whatever the umask
    return file
