"""This opens the wires that leave the Pi: pins, the I2C bus, the SPI bus and serial ports.

Drivers get their `Wires` from outside, so they cannot tell a Pi from the emulated bench.
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.config.wiring import wiring
from pi_app.devices.drivers.buses import (
    I2cBus,
    SpiDevice,
    open_i2c,
    open_or_await_i2c,
    open_or_await_spi,
)
from pi_app.devices.drivers.gpio import claim_input, open_pins
from pi_app.devices.drivers.ports import NoPorts, Ports, SystemPorts
from pi_app.devices.drivers.readers.input_devices import Inputs, SystemInputs
from pi_app.devices.drivers.readers.spi_link import SpiOpener, no_spi, open_spidev
from pi_app.errors import ParlourError

if TYPE_CHECKING:
    from pi_app.devices.drivers.usb.ports import PodPorts


@dataclass
class Wires:
    """This holds the open pins, buses and ports, real or emulated. An unused one is None."""

    pins: Any
    """This is a gpiozero pin factory."""
    polled: bool = False
    """The pins report no edges, and must be read in turn."""
    i2c: I2cBus | None = None
    spi: SpiDevice | None = None
    """This is the LED chain's."""
    serial: Ports = field(default_factory=NoPorts)
    inputs: Inputs = field(default_factory=SystemInputs)
    open_reader_spi: SpiOpener = no_spi
    spi_screens: dict[int, SpiDevice] = field(default_factory=dict)
    """This holds each SPI screen's device, by the screen's number."""
    pod_ports: "PodPorts | None" = None
    seated_pods: Mapping[str, int] = field(default_factory=dict)
    """Emulated USB pods come with their seats, by their ids."""

    def close(self) -> None:
        """Closes every wire. Close the drivers first: they need the wires to go dark."""
        buses = (self.spi, *self.spi_screens.values(), self.i2c)
        for part in (self.serial, self.pod_ports, *buses, self.pins):
            if part is not None:
                with suppress(Exception):  # one broken part must not keep the others open
                    part.close()


def button_pins(settings: Settings) -> Iterator[tuple[int, Button, int]]:
    """Yields the pod, the button and the BCM number of every button on this table."""
    for pod in settings.wired_pods:
        for button, number in zip(Button, settings.buttons.pins[pod], strict=True):
            yield pod, button, number


def open_wires(settings: Settings, root: Path = Path("/"), *, buttons: bool = True) -> Wires:
    """Opens the wires that the settings need on a real machine. /proc and /dev are under `root`."""
    library, needs = settings.buttons.library, wiring(settings)
    model = pi_model(root) if needs.header else ""
    wires = Wires(open_pins(library, model, root) if needs.gpio else None)
    wires.polled = library == "rpigpio" and wires.pins is not None
    with ExitStack() as on_failure:
        on_failure.callback(wires.close)
        for pod, button, number in button_pins(settings) if buttons else ():
            claim_input(wires.pins, number, f"the {button} button of pod {pod}")
        _open_buses(wires, settings, root)
        wires.serial, wires.inputs = SystemPorts(root), SystemInputs(root)
        wires.open_reader_spi = open_spidev
        wires.pod_ports = pod_ports(settings, root) if settings.uses_usb else None
        on_failure.pop_all()
    return wires


def open_output_wires(settings: Settings, root: Path) -> Wires:
    """Opens what it can of the wires to the screens, lights and buzzer, and claims no button."""
    if wiring(settings).header:
        pi_model(root)  # another machine's I2C bus has other things on it
    try:
        return open_wires(settings, root, buttons=False)
    except ParlourError:
        bus = wiring(settings).i2c_bus
        return Wires(None, i2c=None if bus is None else open_i2c(bus, root))


def _open_buses(wires: Wires, settings: Settings, root: Path) -> None:
    needs = wiring(settings)
    if needs.i2c_bus is not None:
        wires.i2c = open_or_await_i2c(needs.i2c_bus, root)
    for use in needs.spi:
        if use.part == "lights":
            wires.spi = open_or_await_spi(use, root)
        elif use.screen is not None:
            wires.spi_screens[use.screen] = open_or_await_spi(use, root)


def open_serial_wires(settings: Settings, root: Path) -> Wires:
    """Opens only the wires that a card reader needs, which any computer has but for an RC522."""
    if settings.reader.kind == "rc522":
        pins = open_pins(settings.buttons.library, pi_model(root), root)
        return Wires(pins, open_reader_spi=open_spidev)
    pods = pod_ports(settings, root) if settings.uses_usb else None
    return Wires(None, serial=SystemPorts(root), inputs=SystemInputs(root), pod_ports=pods)


def pod_ports(settings: Settings, root: Path) -> "PodPorts":
    """Returns the serial devices of this machine that may be USB pods."""
    from pi_app.devices.drivers.usb.ports import SystemPodPorts

    return SystemPodPorts(settings, root)


def pi_model(root: Path) -> str:
    """Returns the Pi's model name, or raises `ParlourError` on any other machine."""
    for name in ("proc/device-tree/model", "sys/firmware/devicetree/base/model"):
        with suppress(OSError):
            model = (root / name).read_text("ascii", "replace").strip("\0\n")
            if model.startswith("Raspberry Pi"):
                return model
    raise ParlourError(
        "This machine is not a Raspberry Pi, so it has no buttons or screens to drive. "
        'Use `parlour play` for the same table in a browser, or USB pods: kit = "usb-pods".'
    )
