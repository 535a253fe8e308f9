"""Reads the fields of an action as people write them, with errors that name the field."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from pi_app.errors import MalformedAction
from pi_app.seats import SEATS, Seat


def quoted(value: object) -> str:
    """Returns a value as JSON, short enough for a message and free of control characters."""
    text = json.dumps(value, default=str)
    return text if len(text) <= 40 else text[:37] + "..."


def exactly(raw: Mapping[str, Any], *names: str) -> None:
    """Raises `MalformedAction` unless the action has `do`, these fields and no others."""
    for name in names:
        if name not in raw:
            raise MalformedAction(f'{quoted(raw["do"])} needs "{name}"')
    for name in raw:
        if name != "do" and name not in names:
            raise MalformedAction(f"{quoted(raw['do'])} has no field {quoted(name)}")


def one_of(value: object, known: Collection[str], what: str) -> str:
    """Returns an id as `known` spells it, whatever its letter case, or raises `MalformedAction`."""
    if isinstance(value, str):
        if value in known:
            return value
        wanted = value.strip().lower()
        for name in known:
            if name.lower() == wanted:
                return name
    choices = f"; use one of {', '.join(known)}" if len(known) <= 12 else ""
    raise MalformedAction(f"{quoted(value)} is not {what}{choices}")


def kind(raw: Mapping[str, Any], known: Collection[str]) -> str:
    if "do" not in raw:
        raise MalformedAction('an action needs "do"')
    return one_of(raw["do"], known, "an action of this game")


def seat(value: object) -> Seat:
    if type(value) is not int or value not in SEATS:
        raise MalformedAction(f"{quoted(value)} is not a seat; seats are 1 to 6")
    return value


def items(value: object, what: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise MalformedAction(f'"{what}" must be a list, not {quoted(value)}')
    return list(value)


def dice(value: object) -> list[int]:
    faces = items(value, "dice")
    for face in faces:
        if type(face) is not int or not 1 <= face <= 6:
            raise MalformedAction(f"a die shows 1 to 6, not {quoted(face)}")
    return faces
