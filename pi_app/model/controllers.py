"""The things that can play a seat or show a prompt."""

from typing import TypeAlias

from pi_app.model.frozen import frozen


@frozen
class Pod:
    """Three buttons and a private screen, numbered after the seat that they stand at."""

    number: int


@frozen
class Phone:
    """A phone, known by the hash of a token that only it and the web server ever see."""

    key: str


@frozen
class Touchscreen:
    """The table's own screen, when it takes touches. Any number of people can play on it."""


@frozen
class PublicScreen:
    """The screen that belongs to no seat, and takes no input."""


@frozen
class Bot:
    """The table itself, playing at one of the game's levels."""

    level: str


@frozen
class Absent:
    """Stands in for a person whose phone is not at the table, until the seat is taken over."""


Shared: TypeAlias = Pod | Touchscreen
"""A device that stays at the table, and that several people can share."""

Input: TypeAlias = Pod | Phone | Touchscreen
"""A device on which a person can play."""

Device: TypeAlias = Input | PublicScreen
"""Anything that shows prompts."""

Controller: TypeAlias = Input | Bot | Absent
"""Whatever plays a seat."""
