"""These checks look at the Pi itself, in files that any user may read. They open no device.

The running kernel is believed over config.txt, which only explains what the kernel shows.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from pi_app.config import boot as needed
from pi_app.config.boot import I2C_HERTZ, uses_uart_pins
from pi_app.config.settings import Settings
from pi_app.config.wiring import Wiring, wiring
from pi_app.doctor.findings import Check, CheckStatus
from pi_app.system.boot_config import (
    APPLY,
    CONFIG_TXT,
    BootConfig,
    pi_model,
    read,
    read_boot_config,
)

__all__ = ["check_pi", "pi_model", "uses_uart_pins"]

_HEADERS = re.compile(r"rp1-gpio|bcm2711-gpio|bcm2835-gpio")
_UNDER_VOLTAGE_NOW, _UNDER_VOLTAGE_EVER = 1, 1 << 16
_OR_APPLY = "`sudo parlour setup --apply` makes that change for you."


def check_pi(settings: Settings, root: Path) -> Iterator[Check]:
    """Checks the Pi's power, and the chip, buses and boot settings that this table's parts need."""
    boot, needs = read_boot_config(root), wiring(settings)
    if needs.gpio:
        yield _gpio_chip(root)
    if needs.i2c_bus is not None:
        yield from _i2c(needs.i2c_bus, root, boot)
    for device, bus in {use.device: use.bus for use in needs.spi}.items():
        yield _spi(device, bus, needs, root, boot)
    if boot is not None and needs.pins:
        yield from _overlays(settings, boot)
        yield from _core_clock(settings, pi_model(root) or "", boot)
    yield _serial_console(settings, root)
    yield _power(root)


def _add(line: str, there: bool) -> str:
    if there:
        return f"{CONFIG_TXT} has `{line}`: reboot to put it in force."
    return f"Add `{line}` to {CONFIG_TXT}, then reboot. {_OR_APPLY}"


def _gpio_chip(root: Path) -> Check:
    chips = sorted(path.name for path in root.glob("dev/gpiochip*"))
    kinds = {c: read(root / f"sys/bus/gpio/devices/{c}/of_node/compatible") for c in chips}
    for chip, kind in kinds.items():
        if _HEADERS.search(kind or ""):
            return Check(CheckStatus.OK, "GPIO chip", f"The header is /dev/{chip}.")
    if chips and not any(kinds.values()):
        return Check(CheckStatus.NOTE, "GPIO chip", "The kernel does not say which is the header.")
    fix = "Use Raspberry Pi OS's own kernel. In a container, let it see /dev/gpiochip*."
    return Check(CheckStatus.FAIL, "GPIO chip", "No /dev/gpiochip* is the Pi's header.", fix)


def _i2c(bus: int, root: Path, boot: BootConfig | None) -> Iterator[Check]:
    device = f"/dev/i2c-{bus}"
    if not (root / device[1:]).exists():
        fix = f"Run `sudo raspi-config nonint do_i2c 0`, then reboot. {_OR_APPLY}"
        if bus != 1:
            fix = f"Turn that bus on in {CONFIG_TXT}, or correct screens.bus in the settings."
        yield Check(CheckStatus.FAIL, "I2C", f"There is no {device}.", fix)
        return
    yield Check(CheckStatus.OK, "I2C", device)
    try:
        cell = (root / f"sys/bus/i2c/devices/i2c-{bus}/of_node/clock-frequency").read_bytes()
    except OSError:
        yield Check(CheckStatus.NOTE, "I2C speed", "The kernel does not say.")
        return
    hertz = int.from_bytes(cell[:4])
    if hertz == I2C_HERTZ:
        yield Check(CheckStatus.OK, "I2C speed", "400 kHz")
        return
    harm = "the screens will lag" if hertz < I2C_HERTZ else "the parts cannot keep up"
    key = "i2c_arm_baudrate" if bus else "i2c_vc_baudrate"
    fix = _add(f"dtparam={key}={I2C_HERTZ}", bool(boot and boot.parameter(key) == str(I2C_HERTZ)))
    yield Check(CheckStatus.FAIL, "I2C speed", f"{hertz // 1000} kHz, not 400: {harm}.", fix)


def _spi(device: str, bus: int, needs: Wiring, root: Path, boot: BootConfig | None) -> Check:
    if (root / device[1:]).exists():
        return Check(CheckStatus.OK, "SPI", device)
    line = needed.spi_line(needs, bus)
    there = boot is not None and any(f"{has.key}={has.value}" == line for has in boot.lines)
    return Check(CheckStatus.FAIL, "SPI", f"There is no {device}.", _add(line, there))


def _overlays(settings: Settings, boot: BootConfig) -> Iterator[Check]:
    """Checks that no line of config.txt holds a pin that the table uses."""
    problems = list(needed.boot_problems(settings, boot))
    for problem in problems:
        topic = "Overlay" if problem.spi else "Pins"
        if settings.has_multiplexer and problem.pins == (settings.screens.reset_pin,):
            found = f"{problem.found} The table goes without it."
            yield Check(CheckStatus.NOTE, topic, found, problem.fix)
        else:
            yield Check(CheckStatus.FAIL, topic, problem.found, problem.fix)
    if not problems:
        yield Check(CheckStatus.OK, "Overlay", "No overlay holds a pin that this table uses.")


def _core_clock(settings: Settings, model: str, boot: BootConfig) -> Iterator[Check]:
    """Checks that the core clock is fixed. Before the Pi 5, SPI's speed follows it."""
    if settings.lights.chip not in needed.TIMED_LIGHTS or re.search("(Pi|Module) 5", model):
        return
    is_pi4 = bool(re.search("(Pi|Module) 4", model))
    speed = str(needed.CORE_CLOCKS["pi4" if is_pi4 else "pi3"])
    defaults = {"core_freq": None, "core_freq_min": "200" if is_pi4 else "250"}
    wrong = [key for key, default in defaults.items() if (boot.value(key) or default) != speed]
    chip = settings.lights.chip.upper()
    if not wrong:
        yield Check(CheckStatus.OK, "Core clock", f"It is fixed, as {chip} lights need.")
        return
    fixes = [f"Put a # before {line}." for key in wrong if (line := boot.last(key))]
    found = f"It is not fixed at {speed} MHz, which garbles {chip} lights."
    yield Check(CheckStatus.FAIL, "Core clock", found, " ".join([*fixes, APPLY]))


def _serial_console(settings: Settings, root: Path) -> Check:
    topic = "Serial console"
    if (command_line := read(root / "proc/cmdline")) is None:
        return Check(CheckStatus.NOTE, topic, "The kernel does not say.")
    # A Pi 5's ttyAMA10 is a socket of its own.
    if not re.search(r"\bconsole=(serial0|ttyAMA0|ttyS0)\b", command_line):
        return Check(CheckStatus.OK, topic, "It is not on GPIO 14 and 15.")
    fix = "Run `sudo raspi-config nonint do_serial_cons 1`, then reboot."
    if wiring(settings).uart or uses_uart_pins(settings):
        return Check(CheckStatus.FAIL, topic, "It has GPIO 14 and 15, which this table uses.", fix)
    if needed.needs_uart(settings):
        return Check(CheckStatus.NOTE, topic, "It has GPIO 14 and 15, where a reader may be.", fix)
    return Check(CheckStatus.OK, topic, "It has GPIO 14 and 15, which this table does not use.")


def _power(root: Path) -> Check:
    flags = [
        int(text, 16)
        for path in (
            *root.glob("sys/devices/platform/soc*/*firmware/get_throttled"),
            *(
                name.with_name("in0_lcrit_alarm")
                for name in root.glob("sys/class/hwmon/*/name")
                if read(name) == "rpi_volt"
            ),
        )
        if re.fullmatch("(0x)?[0-9a-f]+", text := read(path) or "")
    ]
    fix = "Use the official power supply, and give the lights a supply of their own."
    if not flags:
        return Check(CheckStatus.NOTE, "Power", "The kernel does not report under-voltage.")
    if any(flag & _UNDER_VOLTAGE_NOW for flag in flags):
        return Check(CheckStatus.FAIL, "Power", "The voltage is too low now.", fix)
    if any(flag & _UNDER_VOLTAGE_EVER for flag in flags):
        return Check(
            CheckStatus.FAIL, "Power", "The voltage has been too low since the Pi started.", fix
        )
    return Check(CheckStatus.OK, "Power", "No under-voltage.")
