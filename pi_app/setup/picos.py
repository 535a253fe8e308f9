"""This picks the Picos that `parlour firmware` is to write to, or says why there is none."""

import errno
from pathlib import Path

from pi_app.config.kits import kit_defaults
from pi_app.devices.drivers.gpio import no_permission
from pi_app.devices.drivers.ports import is_taken, open_port, why_not
from pi_app.devices.drivers.wires import pod_ports
from pi_app.errors import ParlourError
from pi_app.setup.firmware import GET_MICROPYTHON
from pi_app.system.boot_config import read

_HOW_TO_STOP = "Ctrl-C in its terminal, or `sudo systemctl stop parlour` on a Pi"
_RASPBERRY_PI = "2e8a"
_WITHOUT_MICROPYTHON = ("0003", "000f", "0009", "000a")
"""These are the USB ids of a Pico and a Pico 2 in their boot loaders, and running C programs."""


def find_picos(root: Path, *, several: bool) -> list[str]:
    """Returns the port of each Pico that runs MicroPython."""
    devices = [found.name for found in pod_ports(kit_defaults("usb-pods"), root).find()]
    if len(devices) > 1 and not several:
        raise ParlourError(
            f"{len(devices)} Picos are plugged in: {', '.join(devices)}. "
            "Name one with --device, or add --all."
        )
    if devices:
        return devices
    if blank_picos(root):
        raise ParlourError(f"The Pico has no MicroPython. {GET_MICROPYTHON}")
    raise ParlourError(
        "No Pico with MicroPython is plugged in. Try another cable, since some carry only power. "
        f"A new Pico needs MicroPython first. {GET_MICROPYTHON}"
    )


def blank_picos(root: Path) -> int:
    """Counts the Picos that run something other than MicroPython. Only Linux tells."""
    return sum(
        read(usb / "idVendor") == _RASPBERRY_PI and read(usb / "idProduct") in _WITHOUT_MICROPYTHON
        for usb in root.glob("sys/bus/usb/devices/*")
    )


def check_free(device: str) -> None:
    """Raises an error with the fix unless the port opens. mpremote does not say why one fails."""
    try:
        open_port(device, 115200).close()
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EACCES:
            raise no_permission(device, "dialout") from None
        fix = ""
        if is_taken(error):
            fix = f" Close Thonny, or stop the table, which keeps its game: {_HOW_TO_STOP}."
        raise ParlourError(why_not(device, error) + fix) from None
