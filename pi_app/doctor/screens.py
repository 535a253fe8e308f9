"""This probes the screens: behind a multiplexer, straight on an I2C bus, or on SPI."""

from pi_app.config.settings import Settings
from pi_app.config.wiring import wiring
from pi_app.devices.drivers.buses import I2cBus, is_absent, takes_data
from pi_app.devices.drivers.gpio import APPLY, claim_output
from pi_app.devices.drivers.screen_bus import BusState
from pi_app.devices.drivers.screen_scan import ScreenResult, scan_direct_screens, scan_screens
from pi_app.devices.drivers.wires import Wires
from pi_app.doctor.findings import Check, CheckStatus
from pi_app.doctor.probes import ProbeResults
from pi_app.errors import ParlourError
from pi_app.model.faults import Fault


def probe_screens(settings: Settings, wires: Wires) -> ProbeResults:
    """Checks that each screen, and any multiplexer, can be reached."""
    bus, numbers = wires.i2c, settings.wired_screens
    if not numbers:
        if not settings.uses_usb:
            yield Check(CheckStatus.OK, "Screens", "The settings say that there are none."), None
    elif settings.screens.connection == "spi":
        yield from _on_spi(settings, wires)
    elif bus is None or is_absent(bus):
        found = f"/dev/i2c-{settings.screens.bus} cannot be opened."
        if settings.has_multiplexer:
            yield Check(CheckStatus.FAIL, "Multiplexer", found, APPLY), Fault("multiplexer")
        else:
            yield from (
                (Check(CheckStatus.FAIL, _topic(n), found, APPLY), Fault("screen", n))
                for n in numbers
            )
    elif settings.has_multiplexer:
        yield from _behind_multiplexer(settings, wires, bus)
    else:
        scan = scan_direct_screens(bus, settings)
        for number, result in scan.screens.items():
            yield _screen(settings, number, result, scan.answering)


def _topic(number: int) -> str:
    return f"Screen {number}" if number else "Public screen"


def _on_spi(settings: Settings, wires: Wires) -> ProbeResults:
    needs, busy = wiring(settings), ""
    try:
        for pin in needs.pins:
            if pin.part == "screens" and not pin.bus:
                claim_output(wires.pins, pin.pin, pin.description)
    except ParlourError as error:
        busy = str(error)
    for use in needs.spi:
        if (number := use.screen) is None:
            continue
        topic, fault = _topic(number), Fault("screen", number)
        if busy:
            yield Check(CheckStatus.FAIL, topic, "Its DC or RES pin cannot be used.", busy), fault
        elif takes_data(wires.spi_screens[number]):
            found = f"{use.device} takes data. It cannot answer, so only the walk proves it."
            yield Check(CheckStatus.OK, topic, found), None
        else:
            yield Check(CheckStatus.FAIL, topic, f"{use.device} takes no data.", APPLY), fault


def _behind_multiplexer(settings: Settings, wires: Wires, bus: I2cBus) -> ProbeResults:
    chosen = settings.screens
    scan = scan_screens(bus, wires.pins, settings)
    if scan.bus is BusState.JAMMED:
        fix = "Look for SDA or SCL shorted to ground: unplug the screens one at a time."
        yield (
            Check(CheckStatus.FAIL, "Multiplexer", "The bus is jammed.", fix),
            Fault("multiplexer"),
        )
        return
    if scan.bus is BusState.DEAD:
        fix = "Check its 3.3 V, ground, SDA and SCL, and that RESET is high."
        others = scan.answering
        if others and chosen.multiplexer not in others:
            fix = f"Something answers at 0x{others[0]:02X}: set screens.multiplexer to that."
        elif scan.bare_screen:
            fix = (
                "A screen answers straight on the bus. If there is no multiplexer, run "
                '`sudo parlour setup`, or set screens.multiplexer = "none".'
            )
        found = f"Nothing answers at 0x{chosen.multiplexer:02X}."
        yield Check(CheckStatus.FAIL, "Multiplexer", found, fix), Fault("multiplexer")
        return
    yield Check(CheckStatus.OK, "Multiplexer", f"It answers at 0x{chosen.multiplexer:02X}."), None
    for number, result in scan.screens.items():
        yield _screen(settings, number, result)


def _screen(
    settings: Settings, number: int, result: ScreenResult, multiplexers: tuple[int, ...] = ()
) -> tuple[Check, Fault | None]:
    topic, address = _topic(number), settings.screen_address(number)
    channel = settings.screens.channels[number]
    on_channel = f" on channel {channel}" if settings.has_multiplexer else ""
    if result == "answers":
        found = f"It answers{on_channel or f' at 0x{address:02X}'}."
        return Check(CheckStatus.OK, topic, found), None
    if result == "unchecked":
        found = "Not checked: the bus is still jammed."
        return Check(CheckStatus.NOTE, topic, found), Fault("screen", number)
    if result == "jams":
        found = f"The bus jams when channel {channel} is selected."
        fix = "Unplug that screen, and look for SDA or SCL shorted to ground in its cable."
        return Check(CheckStatus.FAIL, topic, found, fix), Fault("jam", number)
    without = "leave it out of table.pods" if number else "set screens.public = false"
    fix = f"Check its cable: 3.3 V, ground, SDA and SCL. If there is none, {without}."
    if result == "other_address":
        fix = f"It answers at 0x{address ^ 1:02X}: move its jumper, or set screens.address."
    elif multiplexers:
        fix = f"If it is behind a multiplexer, set screens.multiplexer = 0x{multiplexers[0]:02X}."
    found = f"Nothing answers at 0x{address:02X}{on_channel}."
    return Check(CheckStatus.FAIL, topic, found, fix), Fault("screen", number)
