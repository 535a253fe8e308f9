"""Reads a TOML file that a person wrote. Its errors name the file, the line and the key."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pi_app.config.parse import WrongSetting
from pi_app.errors import ParlourError
from pi_app.system.textfile import read_text

MAX_BYTES = 100_000
MAX_LINE = 1_000
MAX_KEY_PARTS = 8
MAX_DOTS = 5_000

_TABLE = re.compile(r"\s*\[+([^]]*)\]")
_KEY = re.compile(r"([^=#]+)=")
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"?|'[^']*+'?|#.*""")
_KEY_END = re.compile(r"[][{}=,]")
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


@contextmanager
def reading(path: Path) -> Iterator[dict[str, Any]]:
    """Yields the file's tables, and adds the file and line to a `WrongSetting` raised inside."""
    lines = read_text(path, max_bytes=MAX_BYTES).split("\n")
    try:
        yield _parse(lines, path)
    except WrongSetting as error:
        line = _line_of((error.key, *error.others), lines)
        place = f"{path}, line {line}" if line else path
        raise ParlourError(f"{place}: {error}") from None


def past_limit(lines: list[str]) -> str | None:
    """Says where and how these lines pass a limit, if they do.

    The memory that `tomllib` takes for a key grows with the square of its dots.
    """
    dots = 0
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            return f"line {number}: longer than the limit of {MAX_LINE:,} characters"
        bare = _STRING_OR_COMMENT.sub("", line)
        if any(key.count(".") >= MAX_KEY_PARTS for key in _KEY_END.split(bare)):
            return f"line {number}: a key has more dotted parts than the limit of {MAX_KEY_PARTS}"
        if (dots := dots + bare.count(".")) > MAX_DOTS:
            return f"line {number}: more dots in keys and numbers than the limit of {MAX_DOTS:,}"
    return None


def _parse(lines: list[str], path: Path) -> dict[str, Any]:
    if cause := past_limit(lines):
        raise ParlourError(f"{path}, {cause}")
    try:
        # Text copied from a web page is often indented with no-break spaces.
        return tomllib.loads("\n".join(lines).replace("\xa0", " "))
    except RecursionError:
        raise ParlourError(f"{path}: brackets are nested too deeply to be settings") from None
    except tomllib.TOMLDecodeError as error:
        found = _PLACE.fullmatch(str(error))
        cause = found[1] if found else str(error)
        number = int(found[2]) if found and found[2] else len(lines)
        line = lines[number - 1].strip()
        if cause == "Invalid value":
            cause += '; words go in straight quotes ("fast"), but not true, false or 0.5'
        elif cause.startswith("Cannot overwrite"):
            cause = "this key is set twice"
        shown = f": {line[:60]!r}" if line else ""
        raise ParlourError(f"{path}, line {number}: not valid TOML{shown}: {cause}") from None


def _line_of(keys: tuple[str, ...], lines: list[str]) -> int | None:
    """Finds the line that comes closest to setting one of these keys. `tomllib` keeps no places."""
    places: dict[str, int] = {}
    table = ""
    for number, line in enumerate(lines, 1):
        if found := _TABLE.match(line):
            key = _plain(found[1])
            table = f"{key}."
        elif found := _KEY.match(line):
            key = table + _plain(found[1])
        else:
            continue
        while key and key not in places:
            places[key] = number
            key = key.rpartition(".")[0]
    keys = tuple(map(_plain, keys))
    while any(keys):
        for key in keys:
            if key in places:
                return places[key]
        keys = tuple(key.rpartition(".")[0] for key in keys)
    return None


def _plain(key: str) -> str:
    return re.sub(r"""[\s"']""", "", key).lower().replace("-", "_")
