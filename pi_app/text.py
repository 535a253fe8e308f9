"""Describes sentences as data, which `pi_app.words` later puts into each reader's language."""

from typing import NamedTuple, TypeAlias

from pi_app.model.frozen import frozen
from pi_app.seats import STYLES, Seat


@frozen
class Name:
    """Refers to a person or thing that has a long form, a short form and an article."""

    key: str
    """The topic, and the entry in its table `[names]`: `cluedo.rope`."""
    player: str | None = None
    """For a seat, the key of the `Renamed` to use in place of its present player's. It keeps a
    past move under the name of whoever made it. A key with no `Renamed` gives the seat's own."""


@frozen
class Text:
    """Holds a catalogue key and the values for its blanks: `Text("cluedo.passed", who=name)`."""

    key: str
    values: tuple[tuple[str, "Value"], ...]

    def __init__(self, key: str, /, **values: "Value") -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "values", tuple(values.items()))


Phrase: TypeAlias = Text | Name | str
"""Anything that can be said. A plain string reads the same in every language, like `H17`."""

Value: TypeAlias = Phrase | int | tuple[Phrase, ...]


class Renamed(NamedTuple):
    """Holds the name that a household gives a person or thing, in place of the catalogue's."""

    key: str
    """The key of the `Name` that this replaces."""
    name: str
    short: str
    article: str = ""
    language: str | None = None
    """None for every language that has no entry of its own. Later entries win."""


Names: TypeAlias = tuple[Renamed, ...]


def seat_name(seat: Seat) -> Name:
    """Returns the name of whoever plays a seat."""
    return Name(f"seats.{STYLES[seat].id}")
