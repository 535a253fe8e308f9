"""This opens the wires that leave the Pi: pins, the I2C bus, the SPI bus and serial ports.

Drivers get their `Wires` from outside, so they cannot tell a Pi from the emulated bench.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.devices.drivers.gpio import claim_input, missing_package, no_permission, open_pins
from pi_app.devices.drivers.ports import NoPorts, Ports, SystemPorts
from pi_app.devices.drivers.readers.input_devices import Inputs, SystemInputs
from pi_app.devices.drivers.readers.spi_link import SpiOpener, no_spi, open_spidev
from pi_app.errors import ParlourError

log = logging.getLogger(__name__)


class I2cBus(Protocol):
    """This is the part of `smbus2.SMBus` that the screens use."""

    def write_byte(self, address: int, value: int, /) -> None: ...
    def read_byte(self, address: int, /) -> int: ...
    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...
    def close(self) -> None: ...


class SpiDevice(Protocol):
    """This is the part of `spidev.SpiDev` that the lights use."""

    max_speed_hz: int
    mode: int

    def writebytes2(self, data: bytes, /) -> None: ...
    def close(self) -> None: ...


@dataclass
class Wires:
    """This holds the open pins, buses and ports, real or emulated. A missing bus is None."""

    pins: Any
    """This is a gpiozero pin factory."""
    polled: bool = False
    """The pins report no edges, and must be read in turn."""
    i2c: I2cBus | None = None
    spi: SpiDevice | None = None
    serial: Ports = field(default_factory=NoPorts)
    inputs: Inputs = field(default_factory=SystemInputs)
    open_reader_spi: SpiOpener = no_spi

    def close(self) -> None:
        """Closes every wire. Close the drivers first: they need the wires to go dark."""
        for part in (self.serial, self.spi, self.i2c, self.pins):
            if part is not None:
                with suppress(Exception):  # one broken part must not keep the others open
                    part.close()


def button_pins(settings: Settings) -> Iterator[tuple[int, Button, int]]:
    """Yields the pod, the button and the BCM number of every button on this table."""
    for pod in settings.table.pods:
        for button, number in zip(Button, settings.buttons.pins[pod], strict=True):
            yield pod, button, number


def open_wires(settings: Settings, root: Path = Path("/")) -> Wires:
    """Opens the wires of a real Pi. `root` is where /proc and /dev are looked for."""
    library = settings.buttons.library
    wires = Wires(open_pins(library, pi_model(root), root), polled=library == "rpigpio")
    with ExitStack() as on_failure:
        on_failure.callback(wires.close)
        for pod, button, number in button_pins(settings):
            claim_input(wires.pins, number, f"the {button} button of pod {pod}")
        wires.i2c = open_i2c(settings.screens.bus, root)
        if settings.lights.chip != "none":
            wires.spi = _open_spi(settings.lights.bus, root)
        wires.serial, wires.inputs = SystemPorts(root), SystemInputs(root)
        wires.open_reader_spi = open_spidev
        on_failure.pop_all()
    return wires


def open_output_wires(settings: Settings, root: Path) -> Wires:
    """Opens what it can of the wires to the screens, lights and buzzer, and claims no button."""
    pi_model(root)  # another machine's I2C bus has other things on it
    try:
        return open_wires(replace(settings, table=replace(settings.table, pods=())), root)
    except ParlourError:
        return Wires(None, i2c=open_i2c(settings.screens.bus, root))


def open_serial_wires(settings: Settings, root: Path) -> Wires:
    """Opens only the wires that a card reader needs, which any computer has but for an RC522."""
    if settings.reader.kind == "rc522":
        pins = open_pins(settings.buttons.library, pi_model(root), root)
        return Wires(pins, open_reader_spi=open_spidev)
    return Wires(None, serial=SystemPorts(root), inputs=SystemInputs(root))


def pi_model(root: Path) -> str:
    """Returns the Pi's model name, or raises `ParlourError` on any other machine."""
    for name in ("proc/device-tree/model", "sys/firmware/devicetree/base/model"):
        with suppress(OSError):
            model = (root / name).read_text("ascii", "replace").strip("\0\n")
            if model.startswith("Raspberry Pi"):
                return model
    raise ParlourError(
        "This machine is not a Raspberry Pi, so it has no buttons or screens to drive. "
        "Use `parlour play` for the same table in a browser."
    )


def open_i2c(number: int, root: Path) -> I2cBus | None:
    """Opens an I2C bus. If there is none, it logs the fix and returns None."""
    from smbus2 import SMBus

    name = f"/dev/i2c-{number}"
    try:
        bus: I2cBus = SMBus(str(root / name[1:]))
    except PermissionError:
        raise no_permission(name, "i2c") from None
    except OSError as error:
        log.warning(
            "No screens: cannot open %s (%s). Turn I2C on with "
            "`sudo raspi-config nonint do_i2c 0`, then reboot.",
            name,
            error.strerror,
        )
        return None
    return bus


def _open_spi(number: int, root: Path) -> SpiDevice | None:
    name = f"/dev/spidev{number}.0"
    fix = "Add `dtoverlay=spi0-0cs,no_miso` to /boot/firmware/config.txt, then reboot."
    if not (root / name[1:]).exists():
        log.warning("No lights: there is no %s. %s", name, fix)
        return None
    try:
        from spidev import SpiDev
    except ImportError:
        raise missing_package("spidev", "python3-spidev") from None
    opened = SpiDev()
    try:
        opened.open(number, 0)
    except PermissionError:
        raise no_permission(name, "spi") from None
    except OSError as error:
        log.warning("No lights: cannot open %s (%s). %s", name, error.strerror, fix)
        return None
    device: SpiDevice = opened
    return device
