"""Works out the lines of config.txt that a table's parts need, and those that are in their way."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pi_app.config.settings import Settings
from pi_app.config.wiring import UART_PINS, PinUse, Wiring, wiring
from pi_app.system.boot_config import BootConfig, HeldPin

I2C_HERTZ = 400_000
CORE_CLOCKS = {"pi3": 250, "pi02": 250, "pi4": 500}
"""The megahertz at which to hold the core clock, by model filter. A Pi 5's SPI has its own."""
TIMED_LIGHTS = ("ws2812b", "ws2811")
"""These have no clock wire, and so depend on the speed of SPI."""

_HEADER_READERS = ("rdm6300", "pn532")
_SPI0_SPARES = frozenset((7, 8, 9))


class BootProblem(NamedTuple):
    """This says how a line of config.txt keeps a part from working."""

    found: str
    fix: str
    pins: tuple[int, ...]
    spi: bool


def needs_uart(settings: Settings) -> bool:
    """Returns whether the reader is on the header's UART, or may be looked for there."""
    reader = settings.reader
    looks = reader.kind in _HEADER_READERS and reader.device == "auto"
    return wiring(settings).uart or (looks and not uses_uart_pins(settings))


def uses_uart_pins(settings: Settings) -> bool:
    """Returns whether a button, an LED or another plain wire is on GPIO 14 or 15."""
    return not _plain_pins(wiring(settings)).isdisjoint(UART_PINS)


def boot_lines(settings: Settings, theirs: BootConfig, old_kernel: bool = False) -> list[str]:
    """Returns the lines to add to config.txt, whose other lines are `theirs`. There may be none."""
    needs, lines = wiring(settings), []
    if needs.i2c_bus == 1:
        lines += [
            "# The screens. At the default 100 kHz they draw four times slower.",
            "dtparam=i2c_arm=on",
            f"dtparam=i2c_arm_baudrate={I2C_HERTZ}",
        ]
    elif needs.i2c_bus == 0:
        lines += ["# The screens.", "dtparam=i2c_vc=on", f"dtparam=i2c_vc_baudrate={I2C_HERTZ}"]
    for bus in (0, 1):
        held = {held.pin for held in theirs.held_pins() if held.bus == f"spi{bus}"}
        users = " and ".join(dict.fromkeys(use.part for use in needs.spi if use.bus == bus))
        frees = bus == 0 and held & _SPI0_SPARES & _plain_pins(needs)
        if frees or (users and not held):
            line = spi_line(needs, bus, old_kernel)
            why = " This frees pins that the table uses." * line.startswith("dtoverlay=spi0")
            lines += [f"# SPI{f', for the {users}' if users else ''}.{why}", line]
    if needs_uart(settings):
        lines += [
            "# The card reader. A Pi 5 has its header's serial port off.",
            *("enable_uart=1", "[pi5]", "dtoverlay=uart0-pi5", "[all]"),
        ]
    if settings.lights.chip in TIMED_LIGHTS and settings.lights.on_header_spi:
        lines.append("# SPI's speed follows the core clock, and these lights need it steady.")
        for model, speed in CORE_CLOCKS.items():
            lines += [f"[{model}]", f"core_freq={speed}", f"core_freq_min={speed}"]
        lines.append("[all]")
    return ["[all]", *lines] if lines else []


def spi_line(needs: Wiring, bus: int, old_kernel: bool = False) -> str:
    """Returns the line that turns a bus on, less only those pins that the table uses otherwise."""
    if bus:
        return f"dtoverlay=spi{bus}-{max(needs.chip_selects(bus), 1)}cs"
    if not (taken := _plain_pins(needs) & _SPI0_SPARES):
        return "dtparam=spi=on"
    selects = 0 if 8 in taken and not old_kernel else 1 if taken & {7, 8} else 2
    return f"dtoverlay=spi0-{selects}cs{',no_miso' * (9 in taken)}"


def boot_problems(settings: Settings, config: BootConfig) -> Iterator[BootProblem]:
    """Yields each line that holds a pin of this table, or that takes a wire from its SPI bus."""
    needs, held_pins = wiring(settings), config.held_pins()
    clashes = [
        (held, use)
        for held in sorted(held_pins, key=lambda held: (held.line.file, held.line.number, held.pin))
        for use in needs.pins
        if use.pin == held.pin and not (use.bus and use.bus == held.bus)
    ]
    for _, group in groupby(clashes, key=lambda clash: clash[0].line):
        yield _clash(list(group))
    spi0 = [held for held in held_pins if held.bus == "spi0"]
    for use in needs.pins:
        if spi0 and use.bus == "spi0" and all(held.pin != use.pin for held in spi0):
            found = f"{spi0[0].line} cuts GPIO {use.pin} ({use.signal}) off {use.description}."
            fix = "Run `sudo parlour setup --apply`, then reboot."
            if not spi0[0].line.ours:
                fix = f"Put a # before that line. {fix}"
            yield BootProblem(found, fix, (use.pin,), spi=True)


def _clash(clashes: list[tuple[HeldPin, PinUse]]) -> BootProblem:
    pins = tuple(dict.fromkeys(held.pin for held, _ in clashes))
    parts = " and ".join(dict.fromkeys(use.description for _, use in clashes))
    last = clashes[-1][0]
    found = (
        f"{last.line} holds GPIO {', '.join(map(str, pins))}, which this table uses for {parts}."
    )
    return BootProblem(found, last.way_out, pins, spi=last.bus == "spi0")


def _plain_pins(needs: Wiring) -> set[int]:
    return {use.pin for use in needs.pins if not use.bus}
