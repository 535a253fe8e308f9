"""These checks look at the Pi itself, in files that any user may read. They open no device.

The running kernel is believed over config.txt, which only explains what the kernel shows.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from pi_app.config.settings import Settings
from pi_app.doctor.findings import Check, CheckStatus

BOOT = "/boot/firmware/config.txt"
HERTZ = 400_000
_HEADERS = re.compile(r"rp1-gpio|bcm2711-gpio|bcm2835-gpio")
_UNDER_VOLTAGE_NOW, _UNDER_VOLTAGE_EVER = 1, 1 << 16
_SPI_SPARES = {7, 8, 9}
_UART_PINS = {14, 15}


def read(path: Path) -> str | None:
    """Returns the text of a system file, or None if it cannot be read."""
    try:
        return path.read_text("utf-8-sig", "replace").strip("\0\n")
    except OSError:
        return None


def pi_model(root: Path) -> str | None:
    """Returns the Pi's model name, or None on any other machine."""
    names = ("proc/device-tree/model", "sys/firmware/devicetree/base/model")
    models = (read(root / name) or "" for name in names)
    return next((model for model in models if model.startswith("Raspberry Pi")), None)


def check_pi(settings: Settings, root: Path) -> Iterator[Check]:
    """Checks the Pi's GPIO chip, buses, boot settings and power."""
    boot = _boot_lines(root)
    yield _gpio_chip(root)
    yield from _i2c(settings.screens.bus, root, boot)
    if settings.lights.chip != "none":
        yield _spi(settings.lights.bus, root, boot)
    if boot is not None:
        yield from _overlay(settings, boot)
        yield from _core_clock(settings, pi_model(root) or "", boot)
    yield _serial_console(settings, root)
    yield _power(root)


def _boot_lines(root: Path) -> list[str] | None:
    """Returns the lines of config.txt and its includes that apply to this board, without spaces."""
    folder = (root / BOOT[1:]).parent
    if (text := read(folder / "config.txt")) is None:
        return None
    text = re.sub(r"(?m)^\s*include\s+(\S+)", lambda m: read(folder / m[1]) or "", text)
    model, lines, applies = pi_model(root) or "", [], True
    boards = {
        "pi5": r"(Pi|Module) 5",
        "pi4": r"(Pi|Module) 4",
        "pi3": r"(Pi|Module) 3",
        "pi0": "Zero",
        "pi02": "Zero 2",
        "cm4": "Module 4",
        "cm5": "Module 5",
        "none": "^$",
    }
    for written in text.splitlines():
        line = re.sub(r"\s", "", written.partition("#")[0]).lower()
        if line.startswith("["):
            applies = bool(re.search(boards.get(line.strip("[]"), ""), model))
        elif line and applies:
            lines.append(line)
    return lines


def _add(line: str, boot: list[str] | None) -> str:
    if boot and any(set(re.split("[=,]", line)) <= set(re.split("[=,]", has)) for has in boot):
        return f"{BOOT} has `{line}`: reboot to put it in force."
    return f"Add `{line}` to {BOOT}, then reboot."


def _pins(settings: Settings) -> set[int | None]:
    buttons = {pin for pod in settings.table.pods for pin in settings.buttons.pins[pod]}
    return {*buttons, settings.screens.reset_pin}


def uses_uart_pins(settings: Settings) -> bool:
    """Returns whether a button or the reset line is on GPIO 14 or 15."""
    return bool(_UART_PINS & _pins(settings))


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


def _i2c(bus: int, root: Path, boot: list[str] | None) -> Iterator[Check]:
    device = f"/dev/i2c-{bus}"
    if not (root / device[1:]).exists():
        fix = "Run `sudo raspi-config nonint do_i2c 0`, then reboot."
        if bus != 1:
            fix = f"Turn that bus on in {BOOT}, or correct screens.bus in the settings."
        yield Check(CheckStatus.FAIL, "I2C", f"There is no {device}.", fix)
        return
    yield Check(CheckStatus.OK, "I2C", device)
    try:
        cell = (root / f"sys/bus/i2c/devices/i2c-{bus}/of_node/clock-frequency").read_bytes()
    except OSError:
        yield Check(CheckStatus.NOTE, "I2C speed", "The kernel does not say.")
        return
    hertz = int.from_bytes(cell[:4])
    if hertz == HERTZ:
        yield Check(CheckStatus.OK, "I2C speed", "400 kHz")
        return
    harm = "the screens will lag" if hertz < HERTZ else "the multiplexer cannot keep up"
    fix = _add(f"dtparam=i2c_arm_baudrate={HERTZ}", boot)
    yield Check(CheckStatus.FAIL, "I2C speed", f"{hertz // 1000} kHz, not 400: {harm}.", fix)


def _spi(bus: int, root: Path, boot: list[str] | None) -> Check:
    device = f"/dev/spidev{bus}.0"
    if (root / device[1:]).exists():
        return Check(CheckStatus.OK, "SPI", device)
    fix = _add(f"dtoverlay=spi{bus}-1cs" if bus else "dtoverlay=spi0-0cs,no_miso", boot)
    return Check(CheckStatus.FAIL, "SPI", f"There is no {device}.", fix)


def _overlay(settings: Settings, boot: list[str]) -> Iterator[Check]:
    """Checks that SPI holds no pin in use. It takes GPIO 7, 8 and 9 unless an overlay frees
    them."""
    overlays = [m for line in boot if (m := re.match(r"dtoverlay=spi0-([012])cs(.*)", line))]
    held: set[int] = set()
    if overlays:
        held = {*(8, 7)[: int(overlays[-1][1])], *(() if "no_miso" in overlays[-1][2] else (9,))}
    elif any(re.match(r"dtparam=(.*,)?spi(=on|,|$)", line) for line in boot):
        held = _SPI_SPARES
    clash = sorted(held & _pins(settings))
    if clash == [settings.screens.reset_pin]:
        found = f"SPI keeps GPIO {clash[0]}, so the table goes without the multiplexer's reset."
        yield Check(CheckStatus.NOTE, "Overlay", found, "`dtoverlay=spi0-0cs,no_miso` frees it.")
    elif clash:
        found = f"SPI keeps GPIO {', '.join(map(str, clash))}, which this table uses."
        fix = f"Make `dtoverlay=spi0-0cs,no_miso` the only SPI line in {BOOT}, then reboot."
        yield Check(CheckStatus.FAIL, "Overlay", found, fix)
    else:
        yield Check(CheckStatus.OK, "Overlay", "SPI keeps no pin that this table uses.")


def _core_clock(settings: Settings, model: str, boot: list[str]) -> Iterator[Check]:
    """Checks that the core clock is fixed for a WS2812B. Before the Pi 5, SPI's speed follows
    it."""
    if settings.lights.chip != "ws2812b" or re.search("(Pi|Module) 5", model):
        return
    needed = ["core_freq=250"]
    if re.search("(Pi|Module) 4", model):
        needed = ["core_freq=500", "core_freq_min=500"]
    if missing := [line for line in needed if line not in boot]:
        fix = f"Add `{'` and `'.join(missing)}` to {BOOT}, then reboot."
        yield Check(CheckStatus.FAIL, "Core clock", "It varies, which garbles WS2812B lights.", fix)
    else:
        yield Check(CheckStatus.OK, "Core clock", "It is fixed, as WS2812B lights need.")


def _serial_console(settings: Settings, root: Path) -> Check:
    topic = "Serial console"
    if (command_line := read(root / "proc/cmdline")) is None:
        return Check(CheckStatus.NOTE, topic, "The kernel does not say.")
    # A Pi 5's ttyAMA10 is a socket of its own.
    if not re.search(r"\bconsole=(serial0|ttyAMA0|ttyS0)\b", command_line):
        return Check(CheckStatus.OK, topic, "It is not on GPIO 14 and 15.")
    fix = "Run `sudo raspi-config nonint do_serial_cons 1`, then reboot."
    reader = settings.reader
    on_header = reader.kind != "none" and re.search(r"/(serial0|ttyAMA0|ttyS0)$", reader.device)
    if on_header or uses_uart_pins(settings):
        return Check(CheckStatus.FAIL, topic, "It has GPIO 14 and 15, which this table uses.", fix)
    return Check(
        CheckStatus.NOTE, topic, "It has GPIO 14 and 15. Free them before using them.", fix
    )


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
