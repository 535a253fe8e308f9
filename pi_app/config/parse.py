"""Fits what TOML gave to the settings' type hints, so that a new setting needs no code here."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from pi_app.config.settings import SECTIONS, Settings
from pi_app.errors import ParlourError

Section = TypeVar("Section")

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}


class WrongSetting(ParlourError):
    def __init__(self, key: str, cause: str, *others: str) -> None:
        """Blames `key`. If the file does not set it, the line of one of `others` is shown."""
        super().__init__(f"{key if key.isprintable() else repr(key)}: {cause}")
        self.key = key
        self.others = others


def fill(defaults: Section, written: object, prefix: str = "") -> Section:
    """Returns a copy of the dataclass `defaults`, with the written values in place."""
    section: Any = defaults
    hints = get_type_hints(type(section))
    metadata = {part.name: part.metadata for part in fields(section)}
    changes = {}
    for spelling, value in _table(written, prefix.rstrip(".")).items():
        name = spelling.lower().replace("-", "_")
        if name not in _settable(section):
            raise WrongSetting(prefix + name, f"no such setting; {_advice(section, prefix, name)}")
        if name in changes:
            raise WrongSetting(prefix + name, "set twice")
        # A field lists its own choices if they are only known at run time, as the languages are.
        if known := metadata[name].get("choices"):
            spelt = isinstance(value, str) and metadata[name]["spell"](value.strip())
            changes[name] = _choice(tuple(known), spelt or value, prefix + name)
        else:
            changes[name] = _fit(hints[name], value, getattr(section, name), prefix + name)
    filled: Section = replace(section, **changes)
    return filled


def _fit(hint: Any, value: object, default: Any, key: str) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if is_dataclass(hint):
        return fill(default, value, f"{key}.")
    if origin in (Union, UnionType):
        return (_optional if NoneType in parts else _either)(parts, value, default, key)
    if origin is Literal:
        return _choice(parts, value, key)
    if origin is tuple:
        return _list(parts, value, key)
    if origin is Mapping:
        return _mapping(parts, value, default or {}, key)
    if hint is float and type(value) in (int, float):
        return _number(value, key)
    if type(value) is not hint:
        raise WrongSetting(key, f"must be {_KINDS[hint]}, not {shown(value)}")
    return value


def _optional(parts: tuple[Any, ...], value: object, default: Any, key: str) -> Any:
    # TOML has no null.
    if value is False or (isinstance(value, str) and value.strip().lower() == "none"):
        return None
    (hint,) = (part for part in parts if part is not NoneType)
    try:
        return _fit(hint, value, default, key)
    except WrongSetting as error:
        cause = str(error).removeprefix(f"{error.key}: ")
        raise WrongSetting(error.key, f'{cause} (or "none", to do without)') from None


def _either(parts: tuple[Any, ...], value: object, default: Any, key: str) -> Any:
    kind = tuple if isinstance(value, list) else type(value)
    hint = next((part for part in parts if (get_origin(part) or part) is kind), parts[0])
    return _fit(hint, value, default, key)


def _choice(choices: tuple[Any, ...], value: object, key: str) -> Any:
    for choice in choices:
        if _spelt(choice) == _spelt(value):
            return choice
    raise WrongSetting(key, f"must be one of {', '.join(map(str, choices))}, not {shown(value)}")


def _spelt(value: object) -> str:
    return str(value).strip().lower().replace("_", "-").replace(" ", "-")


def _list(parts: tuple[Any, ...], value: object, key: str) -> tuple[Any, ...]:
    if not isinstance(value, list):
        raise WrongSetting(key, f"must be a list in [brackets], not {shown(value)}")
    hints = parts[:1] * len(value) if parts[-1] is ... else parts
    if len(value) != len(hints):
        raise WrongSetting(key, f"must list {len(hints)} values, not {len(value)}")
    items = [_fit(hint, item, None, key) for hint, item in zip(hints, value, strict=True)]
    # Text in a list is a name, and names read the same in any letter case.
    return tuple(item.strip().lower() if isinstance(item, str) else item for item in items)


def _mapping(parts: tuple[Any, ...], value: object, default: Any, key: str) -> dict[Any, Any]:
    written: dict[Any, Any] = {}
    table = _table(value, key)
    for name, item in _dotted(table) if parts == (str, int) else table.items():
        if parts[0] is int and not (name.isascii() and name.isdigit()):
            raise WrongSetting(f"{key}.{name.lower()}", "the keys here are numbers, such as 1")
        index = int(name) if parts[0] is int else name.lower()
        if index in written:
            raise WrongSetting(f"{key}.{index}", "set twice")
        written[index] = _fit(parts[1], item, default.get(index), f"{key}.{index}")
    return {**default, **written}


def _dotted(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yields a table's keys as they were typed: TOML reads `a.b = 1` as a table inside a table."""
    for name, item in table.items():
        if isinstance(item, dict) and item:
            yield from ((f"{name}.{inner}", value) for inner, value in _dotted(item))
        else:
            yield name, item


def _number(value: Any, key: str) -> float:
    if abs(value) > 1e15 or math.isnan(value):
        raise WrongSetting(key, f"must be an ordinary number, not {shown(value)}")
    return float(value)


def _table(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise WrongSetting(key, f"must be a table, under [{key}], not {shown(value)}")
    return value


def shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    text = json.dumps(value, default=str, ensure_ascii=False)
    text = text if text.isprintable() else json.dumps(value, default=str)
    return text if len(text) <= 40 else text[:37] + "..."


def _advice(section: Any, prefix: str, name: str) -> str:
    from difflib import get_close_matches

    here = _settable(section)
    elsewhere = [key for key in _keys(Settings()) if key.rpartition(".")[2] == name]
    if elsewhere:
        return f"did you mean {' or '.join(elsewhere)}?"
    if close := get_close_matches(name, here, n=1):
        return f"did you mean {prefix}{close[0]}?"
    return f"the {'settings here' if prefix else 'sections'} are {', '.join(here)}"


def _keys(section: Any, prefix: str = "") -> Iterator[str]:
    for name in _settable(section):
        yield prefix + name
        if is_dataclass(value := getattr(section, name)):
            yield from _keys(value, f"{prefix}{name}.")


def _settable(section: Any) -> tuple[str, ...]:
    return SECTIONS if isinstance(section, Settings) else tuple(f.name for f in fields(section))


def once_each(key: str, values: Sequence[object], known: Sequence[object]) -> None:
    for value in values:
        if value not in known:
            brief = value[:40] if isinstance(value, str) else value
            raise WrongSetting(key, f"{brief!r} is not one of {', '.join(map(str, known))}")
        if values.count(value) > 1:
            raise WrongSetting(key, f"{value} is listed twice")
