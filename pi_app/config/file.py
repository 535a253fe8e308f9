"""The settings file: TOML in, `Settings` out, with the names file that it points to."""

from dataclasses import replace
from pathlib import Path

from pi_app.config.checks import check
from pi_app.config.parse import WrongSetting, fill
from pi_app.config.settings import Settings
from pi_app.config.source import MAX_BYTES, MAX_LINE, reading
from pi_app.errors import ParlourError

__all__ = ["MAX_BYTES", "MAX_LINE", "load_settings"]


def load_settings(path: Path | None, lan: bool = False) -> Settings:
    """The defaults, with whatever the file changes. `lan` turns phones on, whatever it says."""
    if path is None:
        return _opened(Settings(), lan)
    with reading(path) as written:
        settings = _opened(fill(Settings(), written), lan)
        check(settings)
        if not settings.table.names:
            return settings
        # Checking names reads fonts and catalogues, which most tables need not wait for.
        from pi_app.config.names import load_names

        try:
            return replace(settings, names=load_names(path.parent / settings.table.names))
        except ParlourError as error:
            if isinstance(error.__context__, OSError):
                raise WrongSetting("table.names", str(error)) from None
            raise


def _opened(settings: Settings, lan: bool) -> Settings:
    return replace(settings, web=replace(settings.web, lan=True)) if lan else settings
