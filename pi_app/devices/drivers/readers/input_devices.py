"""This finds and grabs the input devices of keyboard-style readers, and leaves keyboards alone.

Such a reader claims every key that a keyboard has, so only its name or its USB id tells it from
one. Those come from sysfs: no device is opened in order to look at it.
"""

import errno
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from pi_app.devices.drivers.readers.keystrokes import can_type_a_number

EVIOCGRAB = 0x40044590
_READER_IDS = ("ffff:0035", "08ff:0009")
_READER_NAME = re.compile(r"sycreader|\brfid\b.*\b(reader|emulat)|\b(ic|id|nfc) reader", re.I)
_KEYBOARD_NAME = re.compile(r"keyboard(?! emulat)", re.I)


class InputDevice(NamedTuple):
    """This describes an input device that can type digits and Enter."""

    path: str
    name: str
    usb_id: str = ""

    @property
    def is_reader(self) -> bool:
        """Returns whether it is surely a card reader. Some keyboards have one built in."""
        named = _READER_NAME.search(self.name) and not _KEYBOARD_NAME.search(self.name)
        return self.usb_id in _READER_IDS or bool(named)


class InputPort(Protocol):
    """This is a grabbed input device. `read` never waits, and raises `OSError` once it has gone."""

    def read(self, size: int, /) -> bytes: ...
    def fileno(self) -> int: ...
    def close(self) -> None: ...


class Inputs(Protocol):
    """This finds and grabs the input devices of a real or an emulated machine."""

    def keyboards(self) -> list[InputDevice]:
        """Returns every device that can type a number, reader or not."""

    def find(self, wanted: str) -> list[InputDevice]:
        """Returns the devices that the setting `wanted` means. A reader may show up twice."""

    def grab(self, device: InputDevice) -> InputPort:
        """Opens a device so that its keys reach nobody else, or raises `OSError`."""


def why_no_grab(device: InputDevice, error: OSError) -> str:
    """Returns a sentence that says why a device could not be grabbed."""
    if error.errno == errno.EACCES:
        return f"This user may not open {device.path}: it takes the group input."
    if error.errno == errno.EBUSY:
        return f"Another program has {device.path}."
    return f"Cannot open {device.path}: {error.strerror}."


@dataclass
class SystemInputs:
    """This finds the input devices under `root`. With no root, there are none."""

    root: Path | None = None
    _names: dict[str, str] = field(default_factory=dict)
    """This maps a path in the settings to the name of the device that it first led to."""

    def keyboards(self) -> list[InputDevice]:
        if self.root is None:
            return []
        found = []
        for folder in sorted((self.root / "sys/class/input").glob("event*")):
            with suppress(OSError, ValueError):  # it is just being plugged in, or out
                name, keys, vendor, product = (
                    (folder / "device" / part).read_text("utf-8", "replace")
                    for part in ("name", "capabilities/key", "id/vendor", "id/product")
                )
                if can_type_a_number(int(keys.split()[-1], 16)):
                    path = str(self.root / "dev/input" / folder.name)
                    name = " ".join("".join(filter(str.isprintable, name)).split())
                    found.append(InputDevice(path, name, f"{vendor.strip()}:{product.strip()}"))
        return found

    def find(self, wanted: str) -> list[InputDevice]:
        devices = self.keyboards()
        if wanted == "auto":
            return [device for device in devices if device.is_reader]
        if wanted.startswith("/") and wanted not in self._names and self.root:
            path = os.path.realpath(self.root / wanted.lstrip("/"))
            for device in devices:
                # Numbers change at each boot, so yesterday's reader may be today's keyboard.
                stale = re.search(r"/event\d+$", wanted) and _KEYBOARD_NAME.search(device.name)
                if os.path.realpath(device.path) == path and (device.is_reader or not stale):
                    self._names[wanted] = device.name
        name = self._names.get(wanted, " ".join(wanted.split())).casefold()
        return [device for device in devices if device.name.casefold() == name]

    def grab(self, device: InputDevice) -> InputPort:
        return _EventFile(device.path)


class _EventFile:
    """This is an open /dev/input/event file. The kernel ends the grab when it is closed."""

    def __init__(self, path: str) -> None:
        if sys.platform == "win32":
            raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))
        import fcntl

        self._descriptor: int = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            fcntl.ioctl(self._descriptor, EVIOCGRAB, 1)
        except OSError:
            self.close()
            raise

    def read(self, size: int, /) -> bytes:
        try:
            if data := os.read(self._descriptor, size):
                return data
        except BlockingIOError:
            return b""
        raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))

    def fileno(self) -> int:
        return self._descriptor

    def close(self) -> None:
        os.close(self._descriptor)
