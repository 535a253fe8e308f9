"""This holds a settings file while setup or the installer changes which parts it describes."""

import itertools
from pathlib import Path

from pi_app.config.checks import check
from pi_app.config.kits import KITS, from_tables
from pi_app.config.settings import Settings
from pi_app.config.source import MAX_BYTES, reading
from pi_app.config.writing import EXAMPLE
from pi_app.errors import ParlourError
from pi_app.model.frozen import frozen
from pi_app.setup.settings_text import Values, flatten, nest, values_in, with_values
from pi_app.system.textfile import read_text

POD_KEYS = (
    "table.kit",
    "table.pods",
    "table.screenless_pods",
    "buttons.pins.",
    "screens.",
    "usb.pods",
)
OTHER_PART_KEYS = (
    "lights.chip",
    "lights.bus",
    "lights.connection",
    "lights.pins.",
    "reader.",
    "sound.buzzer_pin",
)


@frozen
class SettingsFile:
    path: Path
    text: str
    """If there is no file yet, this is the commented example."""
    values: Values

    @classmethod
    def read(cls, path: Path) -> "SettingsFile":
        """Raises `ParlourError`, with the line, unless each key exists and has the right type."""
        if not path.exists():
            return cls.example(path)
        with reading(path) as tables:
            from_tables(tables)
            return cls(path, read_text(path, max_bytes=MAX_BYTES), flatten(tables))

    @classmethod
    def example(cls, path: Path) -> "SettingsFile":
        return cls(path, EXAMPLE.read_text("utf-8"), {})

    def text_with(self, values: Values, remark: str = "") -> str:
        try:
            return self.text if values == self.values else with_values(self.text, values, remark)
        except ValueError as error:
            raise ParlourError(f"{self.path}: {error}") from None

    def changed_to(self, values: Values) -> "SettingsFile":
        """Returns the file as it would be with just these values. Nothing is written."""
        text = self.text_with(values)
        return SettingsFile(self.path, text, values_in(text))

    def backup_path(self) -> Path:
        """Returns a name for a copy of the file that no earlier copy has."""
        names = (f"{self.path.name}.old-{count}" for count in itertools.count(1))
        return next(path for name in names if not (path := self.path.with_name(name)).exists())


def settings_of(values: Values) -> Settings:
    """Returns the settings that these values make, or raises `WrongSetting`."""
    check(settings := from_tables(nest(values)))
    return settings


def without(values: Values, keys: tuple[str, ...]) -> Values:
    """Returns the values less those whose keys start in one of these ways."""
    return {k: v for k, v in values.items() if k == "screens.brightness" or not k.startswith(keys)}


def with_kit(values: Values, kit: str) -> Values:
    """Returns the values for a table with just this kit's parts. Keys that name no part stay."""
    if kit not in KITS:
        raise ParlourError(f"there is no kit {kit[:40]!r}; the kits are {', '.join(KITS)}")
    its_own = tuple(flatten(KITS[kit].tables))
    return without(values, POD_KEYS + OTHER_PART_KEYS + its_own) | {"table.kit": kit}


def with_pace(values: Values, old: Values) -> Values:
    """Returns the values with a pace that suits the board, unless someone has chosen another.

    Hands need time to move the bots' pieces, so on paper each move waits for an OK.
    """
    if from_tables(nest(values)).on_paper:
        return values if "table.pace" in values else values | {"table.pace": "wait"}
    if values.get("table.pace") == "wait" and from_tables(nest(old)).on_paper:
        return without(values, ("table.pace",))
    return values


def kit_name(typed: str) -> str:
    return typed.strip().lower().replace("_", "-").replace(" ", "-")
