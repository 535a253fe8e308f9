"""A kit is a set of defaults for a common set of parts. Any other key overrides them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pi_app.config.parse import fill
from pi_app.config.settings import Settings, TableSettings, UsbSettings
from pi_app.seats import SEATS


class Kit(NamedTuple):
    """This describes one kit, in the form of a settings file's tables."""

    description: str
    tables: Mapping[str, Mapping[str, Any]]
    spare_buttons: tuple[int, ...] = ()
    """The kit's board has more buttons on these pins, and a press would short an output there."""


def _small(pods: list[int], screens: Mapping[str, Any], **more: Any) -> dict[str, Any]:
    """Returns the tables of a kit with no multiplexer, public screen, lights or buzzer."""
    return {
        "table": {"pods": pods},
        "screens": {"controller": "ssd1306", "multiplexer": "none", "public": False, **screens},
        "lights": {"chip": "none"},
        "sound": {"buzzer_pin": "none"},
        **more,
    }


_UNSET = (-1,)
_PODS_UNSET = Settings(table=TableSettings(pods=_UNSET), usb=UsbSettings(pods=_UNSET))
_LIGHTS_ON_A_POD = {"chip": "none", "connection": "pod"}

KITS: Mapping[str, Kit] = {
    "reference": Kit("Six pods and a public screen on a multiplexer, lights and a buzzer", {}),
    "breadboard": Kit("One SSD1306 screen on I2C, and three buttons", _small([1], {})),
    "adafruit-oled-bonnet": Kit(
        "The Adafruit 128x64 OLED Bonnet, played with its joystick",
        _small([1], {}, buttons={"pins": {"1": [27, 4, 23]}}),
        spare_buttons=(17, 22, 5, 6),
    ),
    "waveshare-oled-hat": Kit(
        "The Waveshare 1.3-inch OLED HAT, played with its joystick",
        _small(
            [1],
            {"controller": "sh1106", "connection": "spi", "upside_down": True},
            buttons={"pins": {"1": [5, 13, 26]}},
        ),
        spare_buttons=(6, 19, 21, 20, 16),
    ),
    "screen-and-phones": Kit(
        "A TV or monitor for the board, and a phone for each player",
        _small([], {}, web={"lan": True, "kiosk": True}),
    ),
    "usb-pods": Kit(
        "Up to six pods that plug into USB, each a Pico with a screen and three buttons",
        _small(list(SEATS), {}, usb={"pods": list(SEATS)}, lights=_LIGHTS_ON_A_POD),
    ),
}


def kit_defaults(name: str) -> Settings:
    """Returns the settings of a file that names this kit and nothing else."""
    return fill(fill(Settings(), KITS[name].tables), {"table": {"kit": name}})


def from_tables(written: Mapping[str, Any]) -> Settings:
    """Returns the defaults of the kit that the tables name, with their other keys in place."""
    own = fill(_PODS_UNSET, written)
    settings = fill(kit := kit_defaults(own.table.kit), written)
    # `table.pods` holds every USB pod too, so where only one list is written, the other follows.
    pods, usb = settings.table.pods, settings.usb.pods
    if own.usb.pods == _UNSET:
        usb = tuple(pod for pod in usb if pod in pods)
    elif own.table.pods == _UNSET:
        pods = tuple(seat for seat in SEATS if seat in kit.wired_pods or seat in usb)
    return replace(
        settings, table=replace(settings.table, pods=pods), usb=replace(settings.usb, pods=usb)
    )
