"""This finds and opens the serial devices that may be USB pods, and no others.

Opening a port resets an Arduino or a 3D printer, so "auto" goes by USB ids and opens only Picos.
"""

import glob
import os
import sys
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from pi_app.config.settings import Settings
from pi_app.devices.drivers.ports import Port, open_port

MICROPYTHON_PICO = (0x2E8A, 0x0005)
BAUD = 115_200
"""USB ignores this, except that 1,200 would send a Pico into its boot loader."""


class SerialDevice(NamedTuple):
    """This is one serial device. Another that is later given its name is not equal to it."""

    name: str
    stamp: Hashable = None


class PodPorts(Protocol):
    """This finds and opens the pods' serial devices on a real or an emulated machine."""

    slow_to_find: bool
    """If true, `find` can take longer than a press should."""

    def find(self) -> list[SerialDevice]: ...
    def open(self, device: str) -> Port: ...
    def close(self) -> None: ...


class SystemPodPorts:
    """This finds the devices that `usb.devices` allows, less the one that the reader names."""

    slow_to_find = sys.platform != "linux"  # pyserial then asks the system about every port

    def __init__(self, settings: Settings, root: Path = Path("/")) -> None:
        self._pattern, self._root = settings.usb.devices, root
        reader = settings.reader
        self._readers = reader.device if reader.serial and reader.device != "auto" else None

    def find(self) -> list[SerialDevice]:
        """Returns each device once, whatever number of names it has."""
        real = {os.path.realpath(name): name for name in sorted(self._names(), reverse=True)}
        if self._readers:
            real.pop(os.path.realpath(self._under_root(self._readers)), None)
        return [SerialDevice(name, _stamp(name)) for name in sorted(real.values())]

    def open(self, device: str) -> Port:
        return open_port(device, BAUD)

    def close(self) -> None:
        """Does nothing, since each port is closed by whoever opened it."""

    def _names(self) -> list[str]:
        if self._pattern.strip().lower() == "auto":
            return self._picos()
        if sys.platform == "win32":
            from fnmatch import fnmatch

            from serial.tools.list_ports import comports

            return [port.device for port in comports() if fnmatch(port.device, self._pattern)]
        names = glob.glob(self._under_root(self._pattern))  # noqa: PTH207  (it may be absolute)
        return [name for name in names if Path(name).is_char_device()]

    def _picos(self) -> list[str]:
        if sys.platform != "linux":
            from serial.tools.list_ports import comports

            return [port.device for port in comports() if (port.vid, port.pid) == MICROPYTHON_PICO]
        # pyserial's own list reads every UART's files too, and this runs every second.
        found = []
        for tty in (self._root / "sys/class/tty").glob("ttyACM*"):
            with suppress(OSError, ValueError):
                files = (tty / "device/.." / name for name in ("idVendor", "idProduct"))
                if tuple(int(file.read_text(), 16) for file in files) == MICROPYTHON_PICO:
                    found.append(str(self._root / "dev" / tty.name))
        return found

    def _under_root(self, name: str) -> str:
        return str(self._root / name.lstrip("/")) if name.startswith("/") else name


def _stamp(device: str) -> Hashable:
    try:
        found = Path(device).stat()
    except OSError:
        return None
    return found.st_rdev, found.st_ino
