"""Builds and reads the three actions, as the record spells them."""

from collections.abc import Mapping
from typing import Any

from pi_app.errors import MalformedAction
from pi_app.games import fields
from pi_app.games.quintet.rules.board import NAMES
from pi_app.games.quintet.rules.position import Circle, Move, from_lowest
from pi_app.prompts import Action
from pi_app.seats import Seat


def roll(seat: Seat) -> Action:
    return {"do": "roll", "seat": seat}


def move(seat: Seat, steps: Move) -> Action:
    return {"do": "move", "seat": seat, "moves": [[NAMES[a], NAMES[b]] for a, b in steps]}


def order(seat: Seat, circle: Circle) -> Action:
    return {"do": "order", "seat": seat, "circle": list(circle)}


def read(raw: Mapping[str, Any]) -> Action:
    kind = fields.kind(raw, _DETAILS)
    name, reader = _DETAILS[kind]
    fields.exactly(raw, "seat", name)
    return {"do": kind, "seat": fields.seat(raw["seat"]), name: reader(raw[name])}


def _dice(value: object) -> list[Any]:
    dice = fields.dice(value)
    if len(dice) not in (1, 2):
        raise MalformedAction(f'"dice" must list one die or two, not {len(dice)}')
    return dice


def _moves(value: object) -> list[Any]:
    steps = fields.items(value, "moves")
    if len(steps) not in (1, 2):
        raise MalformedAction(f'"moves" must list one pawn or two, not {len(steps)}')
    for step in steps:
        if not isinstance(step, list | tuple) or len(step) != 2:
            raise MalformedAction(f'each of "moves" must be [from, to], not {fields.quoted(step)}')
    what = 'a place; use A1 to E5, or "limbo"'
    return sorted([fields.one_of(place, NAMES, what) for place in step] for step in steps)


def _circle(value: object) -> list[Any]:
    seats = tuple(fields.seat(seat) for seat in fields.items(value, "circle"))
    if not seats:
        raise MalformedAction('"circle" must list the living players, but is empty')
    return list(from_lowest(seats))


_DETAILS = {"roll": ("dice", _dice), "move": ("moves", _moves), "order": ("circle", _circle)}
