"""A watchdog that lets a maker in: it starts late, and Ctrl-C stops it.

MicroPython cannot stop a watchdog, which would then reboot the Pico while files are copied to it.
"""

import os
import sys
from time import sleep_ms, ticks_diff, ticks_ms

import machine

TYPE_CHECKING = False  # MicroPython has no `typing`
if TYPE_CHECKING:
    from collections.abc import Callable

GRACE_MS = 5000
TIMEOUT_MS = 8000
CTRL_RP2040, CTRL_RP2350 = 0x40058000, 0x400D8000
CLEAR_BITS = 0x3000  # a write at this offset from a register clears the bits written
ENABLE = 1 << 30


class Watchdog:
    def __init__(self) -> None:
        self._born = ticks_ms()
        self._timer: machine.WDT | None = None

    def feed(self) -> None:
        if self._timer is not None:
            self._timer.feed()
        elif ticks_diff(ticks_ms(), self._born) >= GRACE_MS:
            self._timer = machine.WDT(timeout=TIMEOUT_MS)

    def stop(self) -> None:
        ctrl = CTRL_RP2350 if "RP2350" in os.uname().machine else CTRL_RP2040
        machine.mem32[ctrl + CLEAR_BITS] = ENABLE


def supervise(serve: "Callable[[Watchdog], None]") -> None:
    """Runs the firmware. An error reboots the Pico, and Ctrl-C leaves it at its prompt."""
    watchdog = Watchdog()
    try:
        try:
            serve(watchdog)
        except Exception as error:
            sys.print_exception(error)
            sleep_ms(GRACE_MS)  # time for Ctrl-C, should it fail at every boot
            machine.reset()
    except KeyboardInterrupt:
        watchdog.stop()
