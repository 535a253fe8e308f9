"""Finds and reads the catalogue files."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any
from unicodedata import normalize

from pi_app.errors import ParlourError
from pi_app.words.codes import standard_code

FOLDER_VARIABLE = "PARLOUR_WORDS"
MAX_BYTES = 200_000
MAX_LINE = 900

# Text copied from a web page has no-break spaces. Inside quotes they are meant, and are kept.
_PASTED_SPACES = re.compile(r"^[^\"'\n]+", re.MULTILINE)
_ADVICE = {
    "Invalid value": 'a sentence goes in straight quotes, "like this"',
    "Cannot overwrite a value": "this key is set twice",
    "Illegal character '\\n'": "the closing quote is missing",
}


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
    text = _read_text(path)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise ParlourError(f"{path}, line {number}: it is longer than {MAX_LINE} characters")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ParlourError(f"{path}: its brackets are nested too deeply") from None
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        lines = text.rstrip().split("\n")
        found = re.match(r"line (\d+)", place)
        number = min(int(found[1]), len(lines)) if found else len(lines)
        shown = lines[number - 1].strip()[:60]
        advice = _ADVICE.get(cause, cause)
        raise ParlourError(f"{path}, line {number}: not valid TOML: {shown!r}: {advice}") from None


def _read_text(path: Path) -> str:
    """Reads any Unicode encoding. Unlike `system.textfile` it guesses no code page, since the
    same byte is a different letter on a French and on a Polish Windows."""
    try:
        if not path.is_file():
            raise ParlourError(f"{path}: there is no ordinary file of that name")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ParlourError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise ParlourError(f"{path}: the file is larger than the limit of {MAX_BYTES:,} bytes")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise ParlourError(f"{path}, line {line}: this is not UTF-8; save it as UTF-8") from None
    text = re.sub(r"\r\r?\n|\r", "\n", text).replace("\ufeff", "").removesuffix("\x1a")
    text = _PASTED_SPACES.sub(lambda found: found[0].replace("\xa0", " "), text)
    return normalize("NFC", text)
