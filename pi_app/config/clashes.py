"""Refuses parts that would share a pin, a bus, a channel or an address, and offers a way out."""

from collections.abc import Callable, Iterator
from itertools import combinations

from pi_app.config.kits import KITS
from pi_app.config.parse import WrongSetting
from pi_app.config.settings import Settings
from pi_app.config.wiring import (
    CHIP_SELECT_PINS,
    MISO_PINS,
    SPI_PINS,
    UART_PINS,
    PinUse,
    SpiUse,
    Wiring,
    screen_name,
    wiring,
)

_OPTIONAL = ("screens.reset_pin", "screens.spi_reset_pin", "reader.reset_pin", "sound.buzzer_pin")
_FITTED_BY = {"screens": "screens.connection", "lights": "lights.chip", "reader": "reader.kind"}


def check_clashes(settings: Settings) -> None:
    """Raises `WrongSetting` for the first two parts that cannot both be wired as set."""
    needs = wiring(settings)
    _check_screens(settings)
    _check_spi(settings, needs)
    _check_pins(settings, needs)


def _check_screens(settings: Settings) -> None:
    numbers = settings.wired_screens
    if settings.has_multiplexer:
        way_out = "give each its own, from 0 to 7"
        _each_its_own(numbers, "channels", "channel {}", settings.screens.channels.get, way_out)
    elif len(numbers) > 2:
        key = (
            "screens.multiplexer" if settings.screens.connection == "i2c" else "screens.connection"
        )
        raise WrongSetting(
            key,
            f"two screens fit on a bus with no multiplexer, and this table has {len(numbers)}: "
            f"{', '.join(map(screen_name, numbers))}. List fewer in table.pods, set "
            "screens.public = false, or put I2C screens behind a TCA9548A",
            "table.pods",
        )
    elif settings.screens.connection == "i2c":
        way_out = "move the address jumper of one, and give one 0x3C and the other 0x3D"
        _each_its_own(numbers, "addresses", "address 0x{:02X}", settings.screen_address, way_out)
    else:
        way_out = "give one 0 and the other 1"
        select = settings.screen_chip_select
        _each_its_own(numbers, "spi_chip_selects", "chip select {}", select, way_out)


def _each_its_own(
    numbers: tuple[int, ...], key: str, what: str, place: Callable[[int], object], way_out: str
) -> None:
    for first, second in combinations(numbers, 2):
        if place(first) == place(second):
            other = f"screens.{key}.{first}"
            both = f"is both {screen_name(second)} and {screen_name(first)} ({other})"
            cause = f"{what.format(place(first))} {both}; {way_out}"
            raise WrongSetting(f"screens.{key}.{second}", cause, other)


def _check_spi(settings: Settings, needs: Wiring) -> None:
    for use in needs.spi:
        if use.bus == 0 and (use.chip_select or 0) >= len(CHIP_SELECT_PINS[0]):
            key = "reader.chip_select" if use.part == "reader" else "screens.spi_chip_selects"
            raise WrongSetting(key, "SPI bus 0 has only the chip selects 0 and 1")
    for first, second in combinations(needs.spi, 2):
        if first.bus != second.bus:
            continue
        both = f"{second.description} ({second.key}) and {first.description} ({first.key})"
        if first.chip_select is None:
            cause = (
                f"{both} are both on SPI bus {first.bus}, but an LED string has no chip select "
                f"and needs a bus to itself. {_way_out_for_lights(settings, needs, second)}"
            )
            raise WrongSetting(_FITTED_BY[second.part], cause, second.key, "lights.chip")
        if first.chip_select == second.chip_select:
            free = {0, 1} - {use.chip_select for use in needs.spi if use.bus == first.bus}
            way_out = f"chip_select = {min(free)}" if free else f"bus = {int(first.bus == 0)}"
            cause = (
                f"{both} are both on chip select {first.chip_select} of SPI bus {first.bus}. "
                f"Set reader.{way_out}, and move the reader's wires to match"
            )
            raise WrongSetting("reader.chip_select", cause, "reader.kind")


def _way_out_for_lights(settings: Settings, needs: Wiring, other_part: SpiUse) -> str:
    """Offers the other SPI bus only if nothing else has its pins."""
    bus = int(other_part.bus == 0)
    data, clock = SPI_PINS[bus]
    taken = {use.pin for use in needs.pins} | set(KITS[settings.table.kit].spare_buttons)
    ways = ['set lights.chip = "gpio" for plain LEDs, or "none"']
    if other_part.part == "reader":
        ways.insert(0, "use a USB or serial reader")
    if taken.isdisjoint((data, clock, MISO_PINS[bus], CHIP_SELECT_PINS[bus][0])):
        ways.insert(0, f"set lights.bus = {bus} (data on GPIO {data}, clock on {clock})")
    return _sentence(ways)


def _sentence(ways: list[str]) -> str:
    joined = ", or ".join(ways)
    return joined[0].upper() + joined[1:]


def _check_pins(settings: Settings, needs: Wiring) -> None:
    kit = settings.table.kit
    uses = [*_idle_bus_pins(settings, needs), *needs.pins]
    taken = {use.pin for use in uses} | set(KITS[kit].spare_buttons)
    # The pins of I2C, SPI 0 and the UART are often held by the kernel, so they are not offered.
    free = [pin for pin in range(4, 28) if pin not in (*taken, *range(7, 12), *UART_PINS)]
    for first, second in combinations(uses, 2):
        if first.pin == second.pin and not (first.bus and first.bus == second.bus):
            both = f"is both {second.description} and {first.description} ({first.key})"
            cause = f"GPIO {first.pin} {both}. {_way_out(free, second, first)}"
            raise WrongSetting(second.key, cause, first.key, _FITTED_BY.get(first.part, ""))
    for use in needs.pins:
        if use.part != "buttons" and use.pin in KITS[kit].spare_buttons:
            both = f"is both {use.description} and a button of the kit {kit} (table.kit)"
            cause = f"GPIO {use.pin} {both}, whose press would short it. {_way_out(free, use)}"
            raise WrongSetting(use.key, cause, "table.kit")


def _idle_bus_pins(settings: Settings, needs: Wiring) -> Iterator[PinUse]:
    """Yields the pins of an SPI bus that no part may need, but the kernel holds all the same."""
    if not _may_be_from_the_first_release(settings, needs):
        for use in (use for use in needs.spi if use.bus == 1):
            for pin in (CHIP_SELECT_PINS[1][0], MISO_PINS[1]):
                yield PinUse(pin, use.part, "idle", use.key, "a pin of SPI bus 1", "spi1")
    for use in needs.spi:
        for number, pin in enumerate(CHIP_SELECT_PINS.get(use.bus, ())[: use.chip_select or 0]):
            description = f"chip select {number} of SPI bus {use.bus}"
            yield PinUse(pin, use.part, "CS", use.key, description, f"spi{use.bus}")


def _may_be_from_the_first_release(settings: Settings, needs: Wiring) -> bool:
    """Returns whether these SPI settings were accepted before bus 1's idle pins were checked.

    Such a table may work, with an overlay of its own that moves the chip select. If it does not,
    the installer and the doctor name the pin.
    """
    return (
        settings.table.kit == "reference"
        and settings.lights.chip in ("sk9822", "apa102", "ws2812b")
        and all(use.part == "lights" for use in needs.spi)
    )


def _way_out(free: list[int], *uses: PinUse) -> str:
    movable = [use for use in uses if not use.bus]
    if not movable:
        return f"Choose another bus with {uses[0].key}"
    ways = [f'set {use.key} = "none" to do without' for use in movable if use.key in _OPTIONAL]
    if free:
        listed = ", ".join(map(str, free[:6]))
        ways.insert(0, f"move {movable[0].description} to a free pin (GPIO {listed})")
    return _sentence(ways[:2] or ["no pin is free, so leave a pod out of table.pods"])
