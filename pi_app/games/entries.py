"""Defines the entries that the table has stored, and what it is given back at a start.

The journal holds these entries in order. A game's record is what is left of its actions once
every `Undone` has been taken off.
"""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, TypeAlias

from pi_app.games.match import Match
from pi_app.model.frozen import frozen
from pi_app.prompts import Action
from pi_app.seats import Seat

Json: TypeAlias = Mapping[str, Any]


@frozen
class Began:
    """This becomes the current game. Any other that is not over is thereby put aside."""

    number: int
    header: Json


@frozen
class Acted:
    number: int
    action: Action


@frozen
class Undone:
    number: int
    kept: int
    """How many actions are left."""


@frozen
class Seated:
    """Records who plays each seat, where and in which language.

    The store reads two of its keys, both by seat: `names`, and in older games `marks`.
    """

    number: int
    seating: Json


@frozen
class Marked:
    """Writes a mark in a seat's notebook. An empty value rubs it out."""

    number: int
    seat: Seat
    key: str
    value: str


@frozen
class Ended:
    """The game is over, and no longer current. A second one corrects the first."""

    number: int
    winner: Seat | None


@frozen
class PutAside:
    number: int
    turn: int = 0
    """How many turns had begun."""


@frozen
class Resumed:
    """A game that was put aside becomes the current game, as with `Began`."""

    number: int


@frozen
class Noted:
    """Stores a value that outlasts any game, such as a preference. None deletes it."""

    key: str
    value: Any


Entry: TypeAlias = Began | Acted | Undone | Seated | Marked | Ended | PutAside | Resumed | Noted


@frozen
class SavedGame:
    number: int
    match: Match
    seating: Json
    """The latest `Seated`; empty if there was none."""
    marks: Mapping[Seat, Mapping[str, str]] = field(default_factory=dict)


@frozen
class GameSummary:
    """Holds enough of an unfinished game to tell it from the others."""

    number: int
    game: str
    seats: tuple[Seat, ...]
    day: str
    """When an action was last played or undone, as 2026-12-25."""
    turn: int = 0
    """How many turns have begun."""
    seating: Json = field(default_factory=dict)
    """The latest `Seated`. If that has no `names`, they are the header's `players`."""


@frozen
class StoredState:
    """Holds all that the table needs to know at start, however many games are stored."""

    last_number: int = 0
    current: SavedGame | None = None
    aside: tuple[GameSummary, ...] = ()
    """The latest 20, latest first."""
    wins: Mapping[str, Mapping[Seat, int]] = field(default_factory=dict)
    """By game, then seat."""
    notes: Json = field(default_factory=dict)
    unreadable: int | None = None
    """The number of a game in progress that cannot be opened. It is listed first in `aside`."""
