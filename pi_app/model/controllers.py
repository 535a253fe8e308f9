"""The things that can play a seat or show a prompt."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Pod:
    """Three buttons and a private screen, numbered after the seat that they stand at."""

    number: int


@dataclass(frozen=True)
class Phone:
    """A phone, known by the hash of a token that only it and the web server ever see."""

    key: str


@dataclass(frozen=True)
class PublicScreen:
    """The table's own screen, which everyone can read."""


@dataclass(frozen=True)
class Bot:
    """The table itself, playing at one of the game's levels."""

    level: str


@dataclass(frozen=True)
class Absent:
    """Stands in for a person whose phone is not at the table, until the seat is taken over."""


Device: TypeAlias = Pod | Phone | PublicScreen
"""Anything that shows prompts."""

Controller: TypeAlias = Pod | Phone | Bot | Absent
"""Whatever plays a seat."""
