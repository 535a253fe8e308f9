"""Loads the settings file, and checks it against the games that are installed.

`config/` knows the file's shape, and nothing of games or LED strings. They meet here.
"""

from dataclasses import replace
from pathlib import Path

from pi_app.config.checks import check
from pi_app.config.kits import from_tables
from pi_app.config.parse import WrongSetting
from pi_app.config.settings import DEFAULT_SEGMENTS, Settings
from pi_app.config.source import reading
from pi_app.devices import led_layout
from pi_app.errors import ParlourError
from pi_app.text import Names


def load_settings(path: Path | None, lan: bool = False) -> Settings:
    """Returns the defaults with the file's changes. `lan` turns phones on, whatever it says."""
    if path is None:
        return _with_lan(Settings(), lan)
    with reading(path) as written:
        settings = _with_lan(from_tables(written), lan)
        check_settings(settings)
        if settings.lights.segments == led_layout.default_segments():
            lights = replace(settings.lights, segments=DEFAULT_SEGMENTS)
            settings = replace(settings, lights=lights)
        if settings.table.names:
            names = _load_names(path.parent / settings.table.names, settings.table.language)
            settings = replace(settings, names=names)
        if settings.narrator.voice:
            voice = str(path.parent / settings.narrator.voice)
            settings = replace(settings, narrator=replace(settings.narrator, voice=voice))
        return settings


def check_settings(settings: Settings) -> None:
    """Raises `WrongSetting` if the parts could not be wired as these settings say."""
    check(settings)
    led_layout.chain(settings.lights)


def known_wiring(path: Path | None) -> Settings:
    """Returns where the screens and lights are, as far as a refused settings file can say."""
    from pi_app.config import salvage

    return salvage.known_wiring(path, check_settings)


def _load_names(path: Path, language: str) -> Names:
    # Checking names reads fonts and catalogues, which most tables need not wait for.
    from pi_app.config.names import load_names
    from pi_app.games.naming import ids_of_failed_games, name_kinds

    try:
        return load_names(path, name_kinds(), ids_of_failed_games(), language)
    except ParlourError as error:
        if isinstance(error.__context__, OSError):
            raise WrongSetting("table.names", str(error)) from None
        raise


def _with_lan(settings: Settings, lan: bool) -> Settings:
    return replace(settings, web=replace(settings.web, lan=True)) if lan else settings
