"""This knows which header pins the Pi's common device tree overlays take."""

import re
from collections.abc import Mapping

HEADER = range(28)
_I2S = (18, 19, 20, 21)

_MOVABLE: Mapping[str, Mapping[str, int]] = {
    "dht11": {"gpiopin": 4},
    "enc28j60": {"int_pin": 25},
    "gpio-fan": {"gpiopin": 12},
    "gpio-hog": {"gpio": 26},
    "gpio-ir": {"gpio_pin": 18},
    "gpio-ir-tx": {"gpio_pin": 17},
    "gpio-key": {"gpio": 3},
    "gpio-led": {"gpio": 4},
    "gpio-poweroff": {"gpiopin": 26},
    "gpio-shutdown": {"gpio_pin": 3},
    "i2c-gpio": {"i2c_gpio_sda": 23, "i2c_gpio_scl": 24},
    "i2c-rtc-gpio": {"i2c_gpio_sda": 23, "i2c_gpio_scl": 24},
    "max98357a": {"sdmode-pin": 4},
    "mcp2515-can0": {"interrupt": 25},
    "mcp2515-can1": {"interrupt": 25},
    "pps-gpio": {"gpiopin": 18},
    "pwm": {"pin": 18},
    "pwm-2chan": {"pin": 18, "pin2": 19},
    "pwm-ir-tx": {"gpio_pin": 18},
    "rotary-encoder": {"pin_a": 4, "pin_b": 17},
    "w1-gpio": {"gpiopin": 4},
    "w1-gpio-pi5": {"gpiopin": 4},
    "w1-gpio-pullup": {"gpiopin": 4, "extpullup": 5},
}
"""Each overlay's parameters that name a pin, with their defaults."""

_FIXED: Mapping[str, tuple[int, ...]] = {
    r"uart3|uart2-pi5": (4, 5),
    r"uart4|uart3-pi5": (8, 9),
    r"uart5|uart4-pi5": (12, 13),
    r"(hifiberry|iqaudio|justboom|allo|audioinjector|googlevoicehat|i2s|wm8960|seeed)-.*": _I2S,
    r"max98357a|rpi-(dac|dacplus|dacpro|digiampplus|codeczero)": _I2S,
    r"dpi24": tuple(HEADER),
}
"""The pins that overlays always take, by a pattern for their names."""

_PAIRS = {"audremap": (12, 13), "i2c3": (4, 5), "i2c4": (8, 9), "i2c5": (12, 13), "i2c6": (22, 23)}
"""These overlays take two pins, which a parameter such as `pins_18_19` moves."""

_CHIP_SELECTS = {"0": (8, 7), "1": (18, 17, 16)}
_MISO = {"0": 9, "1": 19}
_SPI_DATA = {"0": (10, 11), "1": (20, 21)}
_NAMES_A_PIN = re.compile(r"(.*[_-])?(gpio_?pin|gpio|pin|interrupt|penirq)")


def overlay_pins(name: str, values: Mapping[str, str]) -> dict[int, str]:
    """Returns each pin that an overlay takes, with the parameter that moves it, or "" if none does.

    An overlay that is not listed here is known only by its parameters.
    """
    pins = {
        pin: "" for names, fixed in _FIXED.items() if re.fullmatch(names, name) for pin in fixed
    }
    movable = dict(_MOVABLE.get(name, {}))
    if spi := re.fullmatch(r"spi([01])-(\d)cs", name):
        bus = spi[1]
        pins |= dict.fromkeys(_SPI_DATA[bus], "")
        pins |= {} if is_on(values.get("no_miso")) else {_MISO[bus]: ""}
        selects = _CHIP_SELECTS[bus][: int(spi[2])]
        movable = {f"cs{number}_pin": pin for number, pin in enumerate(selects)}
    if name in _PAIRS:
        moved = [m.groups() for key in values if (m := re.fullmatch(r"pins_(\d\d?)_(\d\d?)", key))]
        pins |= dict.fromkeys(map(int, moved[-1]) if moved else _PAIRS[name], "")
    if is_on(values.get("no-sdmode")):
        movable = {}
    for key, value in values.items():
        if (key in movable or _NAMES_A_PIN.fullmatch(key)) and (pin := number(value)) is not None:
            movable[key] = pin
    return pins | {pin: key for key, pin in movable.items() if pin in HEADER}


def is_on(value: str | None) -> bool:
    """Returns whether a parameter's value means true."""
    return value is not None and (
        value in ("on", "yes", "true", "y", "okay") or bool(number(value))
    )


def number(value: str) -> int | None:
    """Returns a decimal or hex value as a number, or None if it is neither."""
    if re.fullmatch(r"0x[0-9a-f]{1,16}", value):
        return int(value, 16)
    return int(value) if re.fullmatch(r"[0-9]{1,20}", value) else None
