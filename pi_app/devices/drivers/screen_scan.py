"""The scan asks the multiplexer and each screen whether it is there, for the doctor."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from pi_app.config.settings import Settings
from pi_app.devices.drivers.buses import I2cBus
from pi_app.devices.drivers.multiplexer import Multiplexer
from pi_app.devices.drivers.screen_bus import BusState

ScreenResult = Literal["answers", "other_address", "silent", "jams", "unchecked"]
_USABLE = (BusState.FINE, BusState.FREED)


class ScreenScan(NamedTuple):
    """This is what a scan of the I2C bus found."""

    bus: BusState
    screens: Mapping[int, ScreenResult]
    """This is empty if there is a multiplexer and it does not work."""
    answering: tuple[int, ...] = ()
    """If the multiplexer is dead or not in the settings, these of its possible addresses answer."""
    bare_screen: bool = False
    """The multiplexer is dead, but a screen answers straight on the bus."""


def scan_direct_screens(bus: I2cBus, settings: Settings) -> ScreenScan:
    """Tries each screen that is straight on the bus, and leaves it dark."""
    addresses = {number: settings.screen_address(number) for number in settings.wired_screens}
    results: dict[int, ScreenResult] = {}
    for number, address in addresses.items():
        if _takes_commands(bus, address):
            results[number] = "answers"
        elif address ^ 1 not in addresses.values() and _takes_commands(bus, address ^ 1):
            results[number] = "other_address"
        else:
            results[number] = "silent"
    answering = tuple(address for address in range(0x70, 0x78) if _works(bus.read_byte, address))
    return ScreenScan(BusState.FINE, results, answering)


def scan_screens(bus: I2cBus, pins: Any, settings: Settings) -> ScreenScan:
    """Tries the multiplexer and then each screen, which it leaves dark."""
    chosen = settings.screens
    channels = {number: chosen.channels[number] for number in settings.wired_screens}
    multiplexer = Multiplexer(bus, chosen, pins, channels.values())
    state = at_first = multiplexer.recover()
    if state is BusState.JAMMED:
        return ScreenScan(state, {})
    if state is BusState.DEAD:
        answering = (address for address in range(0x70, 0x78) if _works(bus.read_byte, address))
        bare = any(_takes_commands(bus, address) for address in (0x3C, 0x3D))
        return ScreenScan(state, {}, tuple(answering), bare)
    results: dict[int, ScreenResult] = {}
    for number, channel in channels.items():
        if state not in _USABLE:
            results[number] = "unchecked"
        elif not _works(multiplexer.select, channel):
            results[number], state = "jams", multiplexer.recover()
        elif _takes_commands(bus, settings.screen_address(number)):
            results[number] = "answers"
        elif _takes_commands(bus, settings.screen_address(number) ^ 1):
            results[number] = "other_address"
        else:
            results[number] = "silent"
    multiplexer.close()
    return ScreenScan(at_first, results)


def _takes_commands(bus: I2cBus, address: int) -> bool:
    """Returns whether a screen accepts the command to go dark. Not every screen can be read."""
    return _works(bus.write_i2c_block_data, address, 0x00, [0xAE])


def _works(call: Callable[..., object], *arguments: object) -> bool:
    try:
        call(*arguments)
    except OSError:
        return False
    return True
