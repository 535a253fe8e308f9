"""Recovers the wiring of the screens and lights from a settings file that was refused."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pi_app.config import checks
from pi_app.config.parse import fill
from pi_app.config.settings import Settings
from pi_app.config.source import MAX_BYTES, MAX_LINE
from pi_app.errors import ParlourError
from pi_app.system.textfile import read_text

KEPT = {
    "table": ("language",),
    "screens": ("controller", "controllers", "bus", "address", "multiplexer", "channels"),
    "lights": ("chip", "bus", "segments", "skip"),
}


def known_wiring(path: Path | None, check: Callable[[Settings], None] = checks.check) -> Settings:
    """Returns the reference build, with each setting in `KEPT` that `check` accepts by itself.

    Every pod is tried, and no pin is driven: the file may have put a button on it. The default
    `check` knows no games; `app.settings.known_wiring` passes one that also checks the lights.
    """
    settings = Settings()
    settings = replace(settings, screens=replace(settings.screens, reset_pin=None))
    settings = replace(settings, sound=replace(settings.sound, buzzer_pin=None))
    try:
        text = read_text(path, max_bytes=MAX_BYTES) if path else ""
    except ParlourError:
        return settings
    for section, key, value in _written(text.replace("\xa0", " ")):
        if key.lower() in KEPT.get(section.lower(), ()):
            with suppress(ParlourError):
                changed = fill(settings, {section: {key: value}})
                check(_with_one_pod(changed))
                settings = changed
    return settings


def _with_one_pod(settings: Settings) -> Settings:
    """Leaves one pod and no public screen, so that half of a swap of channels is no clash."""
    table, screens = replace(settings.table, pods=(1,)), replace(settings.screens, public=False)
    return replace(settings, table=table, screens=screens)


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
    if any(len(line) > MAX_LINE for line in text.split("\n")):
        return {}
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}
