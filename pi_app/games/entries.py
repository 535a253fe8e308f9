"""Defines the entries that the table has stored, and what it is given back at a start.

The journal holds these entries in order. A game's record is what is left of its actions once
every `Undone` has been taken off.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from pi_app.games.match import Match
from pi_app.prompts import Action
from pi_app.seats import Seat

Json: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Began:
    """This becomes the current game. Any other that is not over is thereby put aside."""

    number: int
    header: Json


@dataclass(frozen=True)
class Acted:
    number: int
    action: Action


@dataclass(frozen=True)
class Undone:
    number: int
    kept: int
    """How many actions are left."""


@dataclass(frozen=True)
class Seated:
    """Records who plays each seat, where and in which language. Only the table reads it."""

    number: int
    seating: Json


@dataclass(frozen=True)
class Ended:
    """The game is over, and no longer current. A second one corrects the first."""

    number: int
    winner: Seat | None


@dataclass(frozen=True)
class PutAside:
    number: int


@dataclass(frozen=True)
class Resumed:
    """A game that was put aside becomes the current game, as with `Began`."""

    number: int


@dataclass(frozen=True)
class Noted:
    """Stores a value that outlasts any game, such as a preference. None deletes it."""

    key: str
    value: Any


Entry: TypeAlias = Began | Acted | Undone | Seated | Ended | PutAside | Resumed | Noted


@dataclass(frozen=True)
class SavedGame:
    number: int
    match: Match
    seating: Json
    """The latest `Seated`; empty if there was none."""


@dataclass(frozen=True)
class GameSummary:
    """Holds enough of an unfinished game to tell it from the others."""

    number: int
    game: str
    seats: tuple[Seat, ...]
    day: str
    """When it was last played, as 2026-12-25."""


@dataclass(frozen=True)
class StoredState:
    """Holds all that the table needs to know at start, however many games are stored."""

    last_number: int = 0
    current: SavedGame | None = None
    aside: tuple[GameSummary, ...] = ()
    """The latest 20, latest first."""
    wins: Mapping[str, Mapping[Seat, int]] = field(default_factory=dict)
    """By game, then seat."""
    notes: Json = field(default_factory=dict)
