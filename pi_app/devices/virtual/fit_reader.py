"""This fits the bench with the emulated reader that the settings name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pi_app.config.settings import ReaderSettings
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.virtual.pins import PinHeader
from pi_app.devices.virtual.reader import CardReader

if TYPE_CHECKING:
    from pi_app.devices.virtual.keyboard import TypingReader
    from pi_app.devices.virtual.rc522 import Rc522Module
    from pi_app.devices.virtual.usb_hub import ReaderOnPod, UsbHub


def fit_reader(
    wiring: ReaderSettings,
    wires: Wires,
    header: PinHeader,
    clock: Callable[[], float],
    usb: "UsbHub | None" = None,
) -> "CardReader | Rc522Module | TypingReader | ReaderOnPod":
    """Makes an emulated reader, and connects it to the wires."""
    if usb and wiring.kind == "pod":
        from pi_app.devices.virtual.usb_hub import ReaderOnPod

        return ReaderOnPod(usb.carrier)
    if wiring.kind == "rc522":
        from pi_app.devices.virtual.rc522 import Rc522Module

        module = Rc522Module(wiring, clock)
        wires.open_reader_spi = module.open
        if wiring.reset_pin is not None:
            header.wired(wiring.reset_pin).load = module.reset_line
        return module
    if wiring.kind == "keyboard":
        from pi_app.devices.virtual.keyboard import TypingReader

        wires.inputs = typing_reader = TypingReader(clock)
        return typing_reader
    wires.serial = serial_reader = CardReader(wiring.kind, clock)
    return serial_reader
