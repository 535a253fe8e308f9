"""This opens the SPI device of an RC522, which unlike a screen or an LED string talks back."""

import errno
import os
from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from pi_app.system.boot_config import APPLY

HERTZ = 1_000_000
"""The chip takes ten times this, but jumper wires may not."""


class DuplexSpi(Protocol):
    """This is the part of `spidev.SpiDev` that an RC522 uses."""

    max_speed_hz: int
    mode: int

    def xfer2(self, data: list[int], /) -> Sequence[int]: ...
    def close(self) -> None: ...


SpiOpener: TypeAlias = Callable[[int, int], DuplexSpi]
"""This opens the device of a bus and a chip select, or raises `OSError` or `ImportError`."""


def no_spi(bus: int, chip_select: int) -> DuplexSpi:
    """Stands for a machine with no SPI device."""
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))


def open_spidev(bus: int, chip_select: int) -> DuplexSpi:
    """Opens an SPI device of this machine."""
    from spidev import SpiDev

    opened = SpiDev()
    opened.open(bus, chip_select)
    device: DuplexSpi = opened
    return device


def why_no_spi(device: str, error: OSError | ImportError) -> str:
    """Returns a sentence that says why an SPI device could not be opened."""
    if isinstance(error, ImportError):
        return "The Python package spidev is missing: `sudo apt install python3-spidev`."
    if error.errno == errno.ENOENT:
        return f"There is no {device}. {APPLY}"
    if error.errno == errno.EACCES:
        return f"This user may not open {device}: it takes the group spi."
    return f"Cannot use {device}: {error.strerror}."
