"""This opens the I2C and SPI device files, whenever they appear.

udev loads their drivers in its own time, so a file can come after the table has started.
"""

import errno
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from pi_app.config.wiring import SpiUse
from pi_app.devices.drivers.gpio import APPLY, missing_package, no_permission
from pi_app.errors import ParlourError

log = logging.getLogger(__name__)

PATIENCE = 10.0
"""For this many seconds after the start, a device file that has not come yet is no fault."""


class I2cBus(Protocol):
    """This is the part of `smbus2.SMBus` that the screens use."""

    def write_byte(self, address: int, value: int, /) -> None: ...
    def read_byte(self, address: int, /) -> int: ...
    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...
    def close(self) -> None: ...


class SpiDevice(Protocol):
    """This is the part of `spidev.SpiDev` that the lights and the screens use."""

    max_speed_hz: int
    mode: int

    def writebytes2(self, data: bytes, /) -> None: ...
    def close(self) -> None: ...


Opened = TypeVar("Opened", I2cBus, SpiDevice)


class DeviceAbsent(OSError):
    """A device file that was missing at the start still cannot be opened."""


class _Late(Generic[Opened]):
    """This stands for a missing device file, and tries to open it at each use."""

    def __init__(self, name: str, opener: Callable[[], Opened]) -> None:
        self._name = name
        self._opener: Callable[[], Opened] = opener
        self._opened: Opened | None = None

    def device(self) -> Opened:
        if self._opened is None:
            try:
                self._opened = self._opener()
            # For a moment a new file is root's alone, so a refusal is tried again too.
            except (OSError, ParlourError) as error:
                raise DeviceAbsent(errno.ENODEV, f"cannot open {self._name} ({error})") from None
            log.info("%s has appeared", self._name)
        return self._opened

    def close(self) -> None:
        if self._opened is not None:
            self._opened.close()


class _LateI2c(_Late[I2cBus]):
    def write_byte(self, address: int, value: int, /) -> None:
        self.device().write_byte(address, value)

    def read_byte(self, address: int, /) -> int:
        return self.device().read_byte(address)

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None:
        self.device().write_i2c_block_data(address, register, data)


class _LateSpi(_Late[SpiDevice]):
    @property
    def max_speed_hz(self) -> int:
        return self.device().max_speed_hz

    @max_speed_hz.setter
    def max_speed_hz(self, hertz: int) -> None:
        self.device().max_speed_hz = hertz

    @property
    def mode(self) -> int:
        return self.device().mode

    @mode.setter
    def mode(self, mode: int) -> None:
        self.device().mode = mode

    def writebytes2(self, data: bytes, /) -> None:
        self.device().writebytes2(data)


def is_absent(device: I2cBus | SpiDevice) -> bool:
    """Returns whether a device file still cannot be opened."""
    if isinstance(device, _Late):
        with suppress(DeviceAbsent):
            device.device()
            return False
        return True
    return False


def takes_data(spi: SpiDevice) -> bool:
    """Returns whether an SPI device accepts a write, of zeros that no screen or LED minds."""
    try:
        spi.writebytes2(bytes(4))
    except OSError:
        return False
    return True


def open_i2c(number: int, root: Path) -> I2cBus | None:
    """Opens an I2C bus. If there is none, it logs the fix and returns None."""
    name = f"/dev/i2c-{number}"
    try:
        return _smbus(number, root)
    except PermissionError:
        raise no_permission(name, "i2c") from None
    except OSError as error:
        _log_missing("screens", name, error)
        return None


def open_or_await_i2c(number: int, root: Path) -> I2cBus:
    """Opens an I2C bus, or returns one that raises `DeviceAbsent` until its file appears."""
    return open_i2c(number, root) or _LateI2c(f"/dev/i2c-{number}", lambda: _smbus(number, root))


def open_or_await_spi(use: SpiUse, root: Path) -> SpiDevice:
    """Opens an SPI device, or returns one that raises `DeviceAbsent` until its file appears."""
    try:
        return _spidev(use, root)
    except PermissionError:
        raise no_permission(use.device, "spi") from None
    except OSError as error:
        _log_missing(use.part, use.device, error)
        return _LateSpi(use.device, lambda: _spidev(use, root))


def _log_missing(part: str, name: str, error: OSError) -> None:
    log.warning(
        "No %s yet: cannot open %s (%s). If it does not appear: %s",
        *(part, name, error.strerror, APPLY),
    )


def _smbus(number: int, root: Path) -> I2cBus:
    from smbus2 import SMBus

    bus: I2cBus = SMBus(str(root / f"dev/i2c-{number}"))
    return bus


def _spidev(use: SpiUse, root: Path) -> SpiDevice:
    (root / use.device[1:]).stat()
    try:
        from spidev import SpiDev
    except ImportError:
        raise missing_package("spidev", "python3-spidev") from None
    opened = SpiDev()
    opened.open(use.bus, use.chip_select or 0)
    device: SpiDevice = opened
    return device
