"""Applies the settings that were changed from the table's menu, which the journal keeps.

Each remembers the file's value that it replaced, and lapses when the file is changed: whichever
was set last wins.
"""

from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any

from pi_app.config.settings import Settings
from pi_app.words import LANGUAGES

PREFERENCES: Mapping[str, tuple[Any, ...]] = {
    "table.pace": ("slow", "normal", "fast", "wait"),
    "table.language": tuple(LANGUAGES),
    "lights.brightness": (0, 20, 40, 60, 80, 100),
    "screens.brightness": (10, 25, 50, 75, 100),
    "sound.on": (True, False),
}
"""The values that the menu offers."""
COLOUR_ORDER = "lights.colour_order"
_KEPT = {**PREFERENCES, COLOUR_ORDER: ("rgb", "rbg", "grb", "gbr", "brg", "bgr")}


def preference(from_file: Settings, key: str, value: Any) -> dict[str, Any]:
    note = {"value": value, "instead_of": attrgetter(key)(from_file)}
    if key == COLOUR_ORDER:
        note["chip"] = from_file.lights.chip  # another chip is another string
    return note


def with_preferences(from_file: Settings, notes: Mapping[str, Any]) -> Settings:
    settings = from_file
    for key, values in _KEPT.items():
        for value in values:
            if notes.get(key) == preference(from_file, key, value):
                section, name = key.split(".")
                changed = replace(getattr(settings, section), **{name: value})
                settings = replace(settings, **{section: changed})
    return settings
