"""A command gets its wires here, real or emulated, and holds the lock that makes them its own."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Literal

from pi_app.config.settings import Settings
from pi_app.config.wiring import wiring
from pi_app.devices.drivers.wires import (
    Wires,
    open_output_wires,
    open_serial_wires,
    open_wires,
    pi_model,
)
from pi_app.devices.led_layout import led_names
from pi_app.system.lock import LOCK, hardware_lock
from pi_app.system.notify import under_systemd

_OPENERS = {"everything": open_wires, "outputs": open_output_wires, "reader": open_serial_wires}


@contextmanager
def open_hardware(
    settings: Settings,
    needs: Literal["everything", "outputs", "reader"] = "everything",
    *,
    virtual: bool = False,
    clock: Callable[[], float] = lambda: 0.0,
    root: Path = Path("/"),
) -> Iterator[Wires]:
    """Takes the hardware lock and opens the wires that a command needs, until the block ends.

    With `virtual`, they lead to emulated chips that run on `clock`. Raises `HardwareBusy` if
    another process has the lock, and `ParlourError` with the fix if a wire cannot be opened.
    """
    with ExitStack() as stack:
        if _takes_lock(settings, needs, virtual, root):
            stack.enter_context(hardware_lock())
        if virtual:
            from pi_app.devices.virtual.bench import Bench

            wires = Bench(settings, len(led_names(settings.lights)), clock).wires
        else:
            wires = _OPENERS[needs](settings, root)
        yield stack.enter_context(closing(wires))


def _takes_lock(settings: Settings, needs: str, virtual: bool, root: Path) -> bool:
    if sys.platform != "linux":
        return False
    if virtual:  # these may run side by side, but the installed one stands in for the real thing
        return under_systemd()
    if needs == "reader" or os.access(LOCK.parent, os.W_OK):
        return True
    if wiring(settings).header:
        pi_model(root)  # on a laptop this raises, with a more useful complaint than the lock's
        return True
    # This user may not make the usual lock, and can do without: each USB port has its own.
    return bool(os.environ.get("PARLOUR_LOCK"))
