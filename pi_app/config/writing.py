"""Writes settings as TOML that reads back the same."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import fields
from operator import attrgetter
from pathlib import Path

from pi_app.config.checks import ADDRESSES
from pi_app.config.settings import SECTIONS, Settings

EXAMPLE = Path(__file__).with_name("example.toml")
EXAMPLE_NAMES = EXAMPLE.with_name("example-names.toml")


def as_toml(in_force: Settings, from_file: Settings, defaults: Settings) -> Iterator[str]:
    """Yields the lines of a settings file, with a remark on each that is not the default."""
    for section in SECTIONS:
        yield ""
        yield f"[{section}]"
        for field in fields(getattr(in_force, section)):
            key = f"{section}.{field.name}"
            value, written, default = map(attrgetter(key), (in_force, from_file, defaults))
            if isinstance(value, Mapping) and value:
                for index, item in value.items():
                    name = f"{field.name}.{index}"
                    yield _line(key, name, item, item, default.get(index, item))
            else:
                yield _line(key, field.name, value, written, default)


def _line(key: str, name: str, value: object, written: object, default: object) -> str:
    line = f"{name} = {_value(key, value)}"
    if value != written:
        return f"{line:<30}  # changed at the table, from {_value(key, written)}"
    if value != default:
        return f"{line:<30}  # the default is {_value(key, default)}"
    return line


def _value(key: str, value: object) -> str:
    if key in ADDRESSES and isinstance(value, int):
        return f"0x{value:02X}"
    return json.dumps("none" if value is None else value, ensure_ascii=False)
