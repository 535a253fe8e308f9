"""Reads the actions of a record. Whether one is legal is for the referee to say."""

from collections.abc import Callable, Mapping
from typing import Any

from pi_app.errors import MalformedAction
from pi_app.games import fields
from pi_app.games.cluedo.rules.board import CORRIDOR, HEIGHT, WIDTH, square_at
from pi_app.games.cluedo.rules.cards import CARDS, ROOMS, SUSPECTS, WEAPONS, Card
from pi_app.prompts import Action
from pi_app.seats import SEATS

_FIELDS = {
    "deal": ("envelope", "hands", "weapons"),
    "roll": ("seat", "dice"),
    "move": ("seat", "to"),
    "passage": ("seat",),
    "suggest": ("seat", "suspect", "weapon"),
    "show": ("seat", "card"),
    "peek": ("seat", "card"),
    "accuse": ("seat", "suspect", "weapon", "room"),
    "end": ("seat",),
    "set_up": ("sizes", "weapons"),
    "hold": ("seat", "card"),
    "clear": ("seat",),
    "ready": ("seat",),
    "mend": ("seat", "wrong", "card"),
    "verdict": ("seat", "right"),
    "walk": ("seat", "place"),
    "head": ("seat", "room"),
}
_DEAL_FOR_TWO = ("envelope", "hands", "row", "weapons")
_PLACES = {*ROOMS, *(square_at((x, y)) for x in range(WIDTH) for y in range(HEIGHT))}


def read(raw: Mapping[str, Any]) -> Action:
    do = fields.kind(raw, _FIELDS)
    names = _DEAL_FOR_TWO if do == "deal" and "row" in raw else _FIELDS[do]
    fields.exactly(raw, *names)
    return {"do": do} | {name: _READERS[name](raw[name]) for name in names}


def _among(known: tuple[str, ...], what: str) -> Callable[[object], str]:
    return lambda value: fields.one_of(value, known, what)


_card = _among(CARDS, "a card")
_weapon = _among(WEAPONS, "a weapon")
_room = _among(ROOMS, "a room")
_holder = _among(tuple(map(str, SEATS)), "a seat")


def _cards(value: object, what: str) -> list[Card]:
    return [_card(card) for card in fields.items(value, what)]


def _dice(value: object) -> list[int]:
    faces = fields.dice(value)
    if len(faces) != 2:
        raise MalformedAction(f"a roll is two dice, not {len(faces)}")
    return faces


def _size(value: object) -> int:
    if type(value) is not int or value < 1:
        raise MalformedAction(f"{fields.quoted(value)} is not a number of cards")
    return value


def _right(value: object) -> bool:
    if not isinstance(value, bool):
        raise MalformedAction(f'"right" must be true or false, not {fields.quoted(value)}')
    return value


def _table(
    value: object, what: str, key: Callable[[object], str], entry: Callable[[object], object]
) -> dict[str, object]:
    if not isinstance(value, Mapping):
        raise MalformedAction(f'"{what}" must be an object, not {fields.quoted(value)}')
    table: dict[str, object] = {}
    for name, item in value.items():
        if key(name) in table:
            raise MalformedAction(f'"{what}" lists "{key(name)}" twice')
        table[key(name)] = entry(item)
    return table


_READERS: dict[str, Callable[[object], object]] = {
    "seat": fields.seat,
    "dice": _dice,
    "to": lambda value: fields.one_of(value, _PLACES, "a room, or a square from A1 to X25"),
    "suspect": _among(SUSPECTS, "a suspect"),
    "weapon": _weapon,
    "room": _room,
    "card": _card,
    "wrong": _card,
    "place": _among((*ROOMS, CORRIDOR), "a room or the corridor"),
    "right": _right,
    "sizes": lambda value: _table(value, "sizes", _holder, _size),
    "envelope": lambda value: sorted(_cards(value, "envelope"), key=CARDS.index),
    "hands": lambda value: _table(value, "hands", _holder, lambda hand: _cards(hand, "hands")),
    "row": lambda value: _cards(value, "row"),
    "weapons": lambda value: _table(value, "weapons", _weapon, _room),
}
