"""Finds and reads the catalogue files."""

import json
import os
import tomllib
from pathlib import Path
from typing import Any
from unicodedata import normalize

from pi_app.errors import ParlourError
from pi_app.words.codes import standard_code

FOLDER_VARIABLE = "PARLOUR_WORDS"
MAX_BYTES = 500_000


def outside_folder() -> Path | None:
    """Returns the folder of translations that are kept outside the package, if one is set."""
    folder = os.environ.get(FOLDER_VARIABLE)
    return Path(folder) if folder else None


def listing(folder: Path) -> list[str]:
    """Lists the names in a folder, or none if it cannot be read."""
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208 (every launch lists twenty folders)
    except OSError:
        return []


def files_by_code(folder: Path) -> dict[str, str]:
    """Maps each language that has a file in this folder to that file's name."""
    names = (name for name in listing(folder) if name.lower().endswith(".toml"))
    return {code: name for name in names if (code := standard_code(name[: -len(".toml")]))}


def translation_file(topic: str, folder: Path, code: str) -> Path | None:
    """Finds a topic's file for exactly this code. One outside the package is preferred."""
    outside = outside_folder()
    for place in (outside / topic, folder) if outside else (folder,):
        if name := files_by_code(place).get(code):
            return place / name
    return None


def read_file(path: Path) -> dict[str, Any]:
    """Parses a catalogue file, or raises `ParlourError` with the line and the cause."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ParlourError(f"{path}: the file is larger than the limit of {MAX_BYTES:,} bytes")
        text = data.decode(json.detect_encoding(data))
        return tomllib.loads(normalize("NFC", text))
    except (OSError, ValueError) as error:
        raise ParlourError(f"{path}: {error}") from None
    except RecursionError:
        raise ParlourError(f"{path}: its brackets are nested too deeply") from None
