"""Recovers the wiring of the screens and lights from a settings file that was refused."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pi_app.config import checks
from pi_app.config.kits import kit_defaults
from pi_app.config.parse import fill
from pi_app.config.settings import Settings
from pi_app.config.source import MAX_BYTES, past_limit
from pi_app.errors import ParlourError
from pi_app.seats import SEATS
from pi_app.system.textfile import read_text

_NO_PINS = {"screens": {"reset_pin": "none"}, "sound": {"buzzer_pin": "none"}}
_NO_LIGHTS: dict[str, Any] = {"lights": {"chip": "none"}}
_ONE_WIRED_POD = {"table": {"pods": [1]}, "usb": {"pods": []}, "screens": {"public": False}}
KEPT = {
    "table": ("language",),
    "screens": (
        *("controller", "controllers", "upside_down", "connection"),
        *("bus", "address", "addresses", "multiplexer", "channels"),
        *("spi_bus", "spi_chip_selects", "spi_dc_pin", "spi_reset_pin"),
    ),
    "lights": ("chip", "connection", "bus", "segments", "skip", "pitch_mm"),
}


def known_wiring(path: Path | None, check: Callable[[Settings], None] = checks.check) -> Settings:
    """Returns the file's kit, with each setting in `KEPT` that `check` accepts by itself.

    Behind a multiplexer, every pod is tried. Only an SPI screen's pins are driven: the file may
    have put a button on any other. The default `check` knows no games;
    `app.settings.known_wiring` passes one that also checks the lights.
    """
    text = ""
    with suppress(ParlourError):
        text = read_text(path, max_bytes=MAX_BYTES) if path else ""
    written = [(s.lower(), key.lower(), v) for s, key, v in _written(text.replace("\xa0", " "))]

    def read(settings: Settings, *wanted: str) -> Settings:
        for section, key, value in written:
            if f"{section}.{key}" in wanted:
                with suppress(ParlourError):
                    changed = fill(settings, {section: {key: value}})
                    check(_by_itself(changed, section))
                    settings = changed
        return settings

    settings = fill(kit_defaults(read(Settings(), "table.kit").table.kit), _NO_PINS)
    settings = read(settings, *(f"{section}.{key}" for section in KEPT for key in KEPT[section]))
    screens = settings.screens
    if settings.usb.pods:
        # A USB pod goes dark by itself, and any wired pod beside it is too uncertain to drive.
        return fill(settings, {"table": {"pods": []}, "usb": {"pods": []}})
    if screens.connection == "spi" or screens.multiplexer is None:
        # Which screen has which address depends on which screens there are.
        settings = read(settings, "table.pods", "screens.public")
        pods = tuple(pod for pod in dict.fromkeys(settings.table.pods) if pod in SEATS)[:2]
        public = settings.screens.public and len(pods) < 2
        settings = fill(settings, {"table": {"pods": list(pods)}, "screens": {"public": public}})
    elif settings.table.kit != "reference":
        settings = fill(settings, {"table": {"pods": list(SEATS)}, "screens": {"public": True}})
    if screens.connection == "spi" and screens.spi_bus == settings.lights.bus:
        settings = fill(settings, _NO_LIGHTS)
    return settings


def _by_itself(settings: Settings, section: str) -> Settings:
    """Leaves out what a section's setting could clash with, such as the rest of a swap."""
    others = {"screens": {"connection": "i2c"}} if section == "lights" else _NO_LIGHTS
    alone = fill(fill(settings, others), _ONE_WIRED_POD)
    return fill(alone, {"table": {"kit": "reference"}})


def _written(text: str) -> Iterator[tuple[str, str, Any]]:
    for piece in [whole] if (whole := _parsed(text)) else _line_by_line(text):
        for section, keys in piece.items():
            if isinstance(keys, dict):
                yield from ((section, key, value) for key, value in keys.items())


def _line_by_line(text: str) -> Iterator[dict[str, Any]]:
    heading = ""
    for line in text.split("\n"):
        if line.lstrip().startswith("["):
            heading = line
        else:
            yield _parsed(f"{heading}\n{line}")


def _parsed(text: str) -> dict[str, Any]:
    if past_limit(text.split("\n")):
        return {}
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}
