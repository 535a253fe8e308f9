"""Puts players' names into sentences.

A name is never part of a sentence's text. It travels as a `Renamed` beside the prompt, so that a
pod can fall back on plain letters for one that it cannot draw.
"""

from functools import lru_cache

from pi_app.table.players import Player
from pi_app.text import Name, Renamed

ASKER = Name("players.asker")
"""The name of whoever has opened the takeover that waits for an answer."""
OWNER = "players.owner"
"""The key of the name of the player whose place that takeover is about."""


def player_name(player: Player) -> Name:
    """Returns the name of a player who has one, whether or not they have a seat."""
    return Name(f"players.{player.id}")


@lru_cache(maxsize=256)
def as_renamed(key: str, name: str) -> Renamed:
    """Returns the entry that makes `players.<key>` say this name."""
    from pi_app.config.naming import short_form

    return Renamed(f"players.{key}", name, short_form(name))
