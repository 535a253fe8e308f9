"""This changes keys in the text of a settings file, and leaves its other lines as they are.

It needs only the standard library, since the installer runs it before anything is installed.
"""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from pi_app.config.checks import ADDRESSES

Values: TypeAlias = dict[str, Any]
"""These are settings by their whole key, such as "buttons.pins.1"."""

_HEADER = re.compile(r"\s*\[[^\[]")


class Entry(NamedTuple):
    """This is a header, a comment, or a key with every line of its value."""

    text: str
    table: str
    values: Values


def flatten(tables: Mapping[str, Any], prefix: str = "") -> Values:
    values: Values = {}
    for name, value in tables.items():
        key = prefix + name.lower().replace("-", "_")
        values |= flatten(value, f"{key}.") if isinstance(value, dict) else {key: value}
    return values


def nest(values: Values) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for key, value in values.items():
        *above, name = key.split(".")
        table = tables
        for part in above:
            table = table.setdefault(part, {})
        table[name] = value
    return tables


def values_in(text: str) -> Values:
    # Text copied from a web page is often indented with no-break spaces.
    return flatten(tomllib.loads(text.replace("\xa0", " ")))


def assignment(key: str, value: object, table: str = "") -> str:
    """Returns the line that sets a key, as it is written under the header of `table`."""
    name = key.removeprefix(f"{table}.") if table else key
    if key.startswith(ADDRESSES) and isinstance(value, int):
        return f"{name} = 0x{value:02X}"
    return f"{name} = {json.dumps(value, ensure_ascii=False)}"


def with_values(text: str, wanted: Values, remark: str = "") -> str:
    """Returns the text, changed to set just these values. Each new line ends with the remark.

    Raises `ValueError` if a key is in an inline table that cannot be added to.
    """
    kept = []
    for entry in _entries(text):
        if all(wanted.get(key) == value for key, value in entry.values.items()):
            kept.append(entry.text)
        elif "\n" not in entry.text and (comment := re.search(r"\s(#[^\"']*)$", entry.text)):
            kept.append(comment[1])
    text = "\n".join(kept).rstrip("\n")
    have = values_in(text)
    for key, value in wanted.items():
        if key not in have:
            have[key] = value
            fits = (t for t in _ways_to_add(text, key, value, remark) if _reads_as(t, have))
            if not (text := next(fits, "")):
                raise ValueError(f"set {assignment(key, value)} yourself")
    return text.strip("\n") + "\n"


def _entries(text: str) -> Iterator[Entry]:
    table, lines = "", list[str]()
    for line in text.split("\n"):
        lines.append(line)
        try:
            values = values_in("\n".join(lines))
        except tomllib.TOMLDecodeError:
            continue  # the value goes on in the next line
        if _HEADER.match(lines[0]):
            (table,) = (key.removesuffix(".x") for key in values_in(f"{line}\nx = 1"))
        prefix = f"{table}." if table else ""
        yield Entry("\n".join(lines), table, {prefix + key: v for key, v in values.items()})
        lines = []
    if lines:
        raise ValueError(f"not valid TOML: {lines[0][:60]!r}")


def _ways_to_add(text: str, key: str, value: object, remark: str) -> Iterator[str]:
    """Yields the text with the key in each place where it might be allowed, the neatest first."""
    entries = list(_entries(text))
    section = key.partition(".")[0]
    end = f"  {remark}" if remark else ""
    places = []
    for index, entry in enumerate(entries, 1):
        if key.startswith(f"{entry.table}."):
            example = entry.text.startswith(f"#{key.removeprefix(f'{entry.table}.')} =")
            if example or entry.values or _HEADER.match(entry.text):
                places.append((len(entry.table), example, bool(entry.values), index, entry.table))
    texts = [entry.text for entry in entries]
    for *_, index, table in sorted(places, reverse=True):
        yield "\n".join([*texts[:index], assignment(key, value, table) + end, *texts[index:]])
    yield f"{text}\n\n[{section}]\n{assignment(key, value, section)}{end}"
    yield f"{assignment(key, value)}{end}\n{text}"


def _reads_as(text: str, values: Values) -> bool:
    try:
        return values_in(text) == values
    except tomllib.TOMLDecodeError:
        return False
