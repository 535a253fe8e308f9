"""This finds and opens serial devices. A USB device may come back under another name."""

import errno
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol


class Port(Protocol):
    """This is the part of `serial.Serial` that the readers use."""

    baudrate: int

    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> object: ...
    def fileno(self) -> int: ...
    def reset_output_buffer(self) -> None: ...
    def close(self) -> None: ...


class Ports(Protocol):
    """This finds and opens the serial devices of a real or an emulated machine."""

    backlog_seconds: float
    """For this long after it is opened, a device may still send what it kept from before."""

    def find(self, wanted: str, header: bool) -> list[str]:
        """Returns the devices that the setting `wanted` may mean, best first."""

    def open(self, device: str, baud: int) -> Port: ...

    def is_a_guess(self, device: str) -> bool:
        """Returns whether this is only the header's UART, tried for want of a USB device."""

    def same(self, one: str, other: str) -> bool:
        """Returns whether two names belong to one device."""

    def close(self) -> None: ...


class NoPorts:
    """This stands for a machine with no serial devices."""

    backlog_seconds = 0.0

    def find(self, wanted: str, header: bool) -> list[str]:
        return []

    def open(self, device: str, baud: int) -> Port:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), device)

    def is_a_guess(self, device: str) -> bool:
        return False

    def same(self, one: str, other: str) -> bool:
        return one == other

    def close(self) -> None:
        pass


def open_port(device: str, baud: int) -> Port:
    """Opens a port that never waits, and locks it so that two programs cannot split a frame."""
    import serial

    port: Port = serial.serial_for_url(device, baud, timeout=0, write_timeout=0, exclusive=True)
    return port


def is_taken(error: Exception) -> bool:
    """Returns whether a port did not open because another program has it."""
    number = getattr(error, "errno", None)
    # On Windows, pyserial gives no number, and only quotes the system's "access is denied".
    return number in (errno.EAGAIN, errno.EBUSY) or (not number and "PermissionError" in str(error))


def why_not(device: str, error: Exception) -> str:
    """Returns a sentence that says why a device could not be opened."""
    number = getattr(error, "errno", None)
    if number == errno.EACCES:
        return f"This user may not open {device}: it takes the group dialout."
    if is_taken(error):
        return f"Another program has {device}."
    return f"Cannot open {device}: {os.strerror(number) if number else 'it is no serial port'}."


@dataclass
class SystemPorts:
    """This finds the serial devices under /dev."""

    root: Path = Path("/")
    backlog_seconds: float = 0.25  # a Pico waits 16 ms, so as to miss the flush on opening
    _aliases: dict[str, str] = field(default_factory=dict)
    """This maps a name such as /dev/ttyUSB0 in the settings to that device's stable name."""
    _had_usb: bool = False
    _guess: str = ""

    def find(self, wanted: str, header: bool) -> list[str]:
        usb = self._usb()
        if wanted != "auto":
            path = os.path.realpath(self.root / wanted.lstrip("/"))
            if (alias := self._aliases.get(wanted)) in usb.values():
                return [alias] if alias else []
            if "by-id" in usb.get(path, ""):
                self._aliases[wanted] = usb[path]
            return [str(self.root / wanted.lstrip("/"))] if os.access(path, os.F_OK) else []
        # A Pico that runs the bridge is no use to the kinds that can be on the header.
        devices = sorted(usb.values(), key=lambda name: ("MicroPython" in name) == header)
        # The header never goes away, so falling back on it would hide an unplugged reader.
        self._had_usb |= bool(devices)
        self._guess = self._header() if header and (devices or not self._had_usb) else ""
        return [*devices, self._guess] if self._guess else devices

    def open(self, device: str, baud: int) -> Port:
        return open_port(device, baud)

    def is_a_guess(self, device: str) -> bool:
        return device == self._guess

    def same(self, one: str, other: str) -> bool:
        return os.path.realpath(one) == os.path.realpath(other)

    def close(self) -> None:
        """Does nothing, since each port is closed by whoever opened it."""

    def _usb(self) -> dict[str, str]:
        """Returns the best name of each USB device, by its real path."""
        patterns = ("ttyACM*", "ttyUSB*", "serial/by-id/*")
        paths = (path for each in patterns for path in sorted((self.root / "dev").glob(each)))
        return {os.path.realpath(path): str(path) for path in paths if os.access(path, os.F_OK)}

    def _header(self) -> str:
        path = self.root / "dev/serial0"
        if os.path.realpath(path).endswith("ttyAMA10"):  # a Pi 5's debug socket
            path = self.root / "dev/ttyAMA0"
        return str(path) if os.access(path, os.F_OK) else ""
