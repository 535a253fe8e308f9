"""This reads config.txt as the firmware does: with its includes, filters and overlays."""

import re
from collections.abc import Iterator
from pathlib import Path

from pi_app.model.frozen import frozen
from pi_app.system.overlays import is_on, number, overlay_pins

FOLDER = "/boot/firmware"
CONFIG_TXT = f"{FOLDER}/config.txt"
BEGIN = "# BEGIN Parlour: its installer rewrites this block"
END = "# END Parlour"
APPLY = "Run `sudo parlour setup --apply`, then reboot."
"""This is the fix whenever the boot files lag behind the settings."""

_MODEL_FILTERS = {
    "pi1": r"Pi Model|Module Rev",
    "pi2": r"Pi 2",
    "pi3": r"(Pi|Module) 3",
    "pi3+": r"(Pi 3 Model .|Module 3) Plus",
    "pi4": r"(Pi|Module) 4",
    "pi400": r"Pi 400",
    "pi5": r"(Pi|Module) 5",
    "pi500": r"Pi 500",
    "pi0": r"Zero",
    "pi0w": r"Zero (2|W)",
    "pi02": r"Zero 2",
    "cm1": r"Module Rev",
    "cm3": r"Module 3",
    "cm3+": r"Module 3 Plus",
    "cm4": r"Module 4(?!S)",
    "cm4s": r"Module 4S",
    "cm5": r"Module 5",
}
_BASE_PARAMETERS = re.compile(r"(spi|i2s|i2c|audio|uart0|act_led|pwr_led)(_\w+)?")
_SPI0 = re.compile(r"spi0-\dcs")
_DEEPEST_INCLUDE = 4


def read(path: Path) -> str | None:
    """Returns the text of a system file, or None if it cannot be read."""
    try:
        return path.read_text("utf-8-sig", "replace").strip("\0").rstrip("\n")
    except (OSError, ValueError):  # a damaged file may include a name with a zero byte
        return None


def pi_model(root: Path) -> str | None:
    """Returns the Pi's model name, or None on any other machine."""
    names = ("proc/device-tree/model", "sys/firmware/devicetree/base/model")
    models = (read(root / name) or "" for name in names)
    return next((model for model in models if model.startswith("Raspberry Pi")), None)


@frozen
class Line:
    """This is a line of config.txt, or of a file that it includes, that applies to this Pi."""

    text: str
    file: str
    number: int
    ours: bool
    """The line is in the block that the installer writes."""

    @property
    def key(self) -> str:
        key = self.text.partition("=")[0].strip().lower()
        return key.replace("device_tree_", "dt")

    @property
    def value(self) -> str:
        return re.sub(r"\s", "", self.text.partition("=")[2]).lower()

    def __str__(self) -> str:
        return f"`{self.text}` ({self.file}, line {self.number})"


@frozen
class HeldPin:
    """This is a pin that a line of config.txt gives to a driver."""

    pin: int
    line: Line
    parameter: str = ""
    """This parameter of the overlay can move the pin."""
    bus: str = ""
    """If the line turns on a bus that Parlour's own parts can share, such as "spi0", its name."""

    @property
    def way_out(self) -> str:
        if self.line.ours and self.bus != "spi0":
            return f"Move the part to another pin, in its wiring and in the settings. {APPLY}"
        if self.line.ours or (self.bus == "spi0" and self.pin in (7, 8, 9)):
            return APPLY
        move = f", or give its `{self.parameter}` a free pin," if self.parameter else ""
        return (
            f"Put a # before that line{move} and reboot. "
            "Or move the part to another pin, in its wiring and in the settings."
        )


@frozen
class BootConfig:
    """This holds the lines that apply to this Pi, in order."""

    lines: tuple[Line, ...]

    def value(self, key: str) -> str | None:
        """Returns a setting's value. The last line that sets it counts."""
        line = self.last(key)
        return line.value if line else None

    def last(self, key: str) -> Line | None:
        return next((line for line in reversed(self.lines) if line.key == key), None)

    def parameter(self, name: str) -> str | None:
        """Returns the last value that a `dtparam` gave to a parameter of the board itself."""
        return self._read()[0].get(name, (None, None))[0]

    def overlays(self) -> list[str]:
        return [name for name, _, _ in self._read()[1]]

    def without_ours(self) -> "BootConfig":
        return BootConfig(tuple(line for line in self.lines if not line.ours))

    def held_pins(self) -> list[HeldPin]:
        """Returns the header pins that drivers take, apart from I2C1's and the first UART's."""
        base, overlays = self._read()
        spi0 = [overlay for overlay in overlays if _SPI0.fullmatch(overlay[0])]
        # An overlay for SPI0 replaces the chip selects of `spi=on`, or of an earlier overlay.
        # None of them gives MISO back.
        if any(is_on(values.get("no_miso")) for _, values, _ in spi0):
            spi0[-1][1]["no_miso"] = "on"
        overlays = [overlay for overlay in overlays if overlay not in spi0] + spi0[-1:]
        held = [
            HeldPin(pin, line, parameter, name[:4] if re.match(r"spi\d-", name) else "")
            for name, values, line in overlays
            for pin, parameter in overlay_pins(name, values).items()
        ]
        for name, (value, line) in base.items():
            if name == "spi" and is_on(value) and not spi0:
                held += [HeldPin(pin, line, bus="spi0") for pin in range(7, 12)]
            elif name.endswith("_led_gpio") and (pin := number(value)) is not None:
                held.append(HeldPin(pin, line, name))
        return held

    def _read(self) -> tuple[dict[str, tuple[str, Line]], list[tuple[str, dict[str, str], Line]]]:
        """Returns the board's parameters, and each overlay with its own.

        A `dtparam` belongs to the overlay above it, unless it is one of the board's.
        """
        base: dict[str, tuple[str, Line]] = {}
        overlays: list[tuple[str, dict[str, str], Line]] = []
        values: dict[str, str] = {}
        for line in self.lines:
            if line.key not in ("dtoverlay", "dtparam"):
                continue
            words = re.split("[,:]", line.value)
            if line.key == "dtoverlay":
                values = {}
                if name := words.pop(0).removesuffix(".dtbo").removesuffix("-overlay"):
                    overlays.append((name, values, line))
            for key, _, value in (word.partition("=") for word in words if word):
                if _BASE_PARAMETERS.fullmatch(key) and not key.startswith("i2c_gpio"):
                    base[key] = value or "on", line
                else:
                    values[key] = value or "on"
        return base, overlays


def read_boot_config(root: Path, planned: str | None = None) -> BootConfig | None:
    """Returns what config.txt says to the Pi at `root`, or None if there is no such file.

    `planned` is a text to take in place of the file's.
    """
    if not (root / CONFIG_TXT[1:]).is_file():
        return None
    model = pi_model(root) or ""
    filters: dict[str, bool] = {}
    lines: list[Line] = []

    def take(name: str, depth: int) -> None:
        text = planned if planned is not None and not depth else read(root / FOLDER[1:] / name)
        for line in _lines(name, text or ""):
            if found := re.match(r"\[([^]]*)]", line.text):
                kind, passes = _filter(re.sub(r"\s", "", found[1]).lower(), model, root)
                filters[kind] = passes
                if kind == "all":
                    filters.clear()
            elif not all(filters.values()):
                continue
            elif not (included := re.fullmatch(r"include\s+(\S+)", line.text)):
                lines.append(line)
            elif depth < _DEEPEST_INCLUDE:
                take(included[1].lstrip("/"), depth + 1)

    take("config.txt", 0)
    return BootConfig(tuple(lines))


def pin_advice(pin: int, root: Path = Path("/")) -> str | None:
    """Returns sentences that name the line which holds a pin and the way out, or None."""
    config = read_boot_config(root)
    for held in config.held_pins() if config else ():
        if held.pin == pin:
            return f"{held.line} holds it. {held.way_out}"
    return None


def _lines(name: str, whole: str) -> Iterator[Line]:
    ours = False
    for count, written in enumerate(whole.split("\n"), 1):
        ours = written.startswith(BEGIN) or (ours and not written.startswith(END))
        if text := written.partition("#")[0].strip():
            yield Line(text, f"{FOLDER}/{name}", count, ours)


def _filter(name: str, model: str, root: Path) -> tuple[str, bool]:
    """Returns a filter's kind, and whether this Pi passes it.

    Filters of one kind replace each other, and those of different kinds must all pass. One that
    depends on the moment of booting, such as a monitor's name or a pin's level, is taken to fail.
    """
    if name == "all":
        return "all", True
    if re.match(r"(pi|cm)\d", name):
        return "model", bool(re.search(_MODEL_FILTERS.get(name, "^$"), model or "?"))
    if name.startswith("board-type="):
        revision = _cpu_number(root, "Revision")
        return "model", revision is not None and revision >> 4 & 0xFF == number(name[11:])
    if name.startswith("0x"):
        serial = _cpu_number(root, "Serial")
        return "serial", serial is not None and serial & 0xFFFFFFFF == number(name)
    return re.split("[=:<>&]", name)[0], name.startswith("hdmi:")


def _cpu_number(root: Path, name: str) -> int | None:
    found = re.search(rf"(?m)^{name}\s*:\s*([0-9a-f]+)$", read(root / "proc/cpuinfo") or "")
    return int(found[1], 16) if found else None
