"""Whose place each seat is in one match, and how that has changed.

A hand and a notebook's marks belong to a place. So a player keeps them while a bot stands in, and
whoever sits in the same chair on another evening does not get them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

from pi_app.model.frozen import frozen
from pi_app.seats import Seat


@frozen
class Place:
    """One player's part in a match."""

    player: int
    """The player's id."""
    stand_in: Literal["", "away", "left"] = ""
    """Why a bot plays it, if one does. Only `away` ends by itself when the player returns."""
    phone: str = ""
    """The key of the phone that the player had when they got the place. Anyone can type a name, so
    another phone gets the place only by a takeover."""


@frozen
class Handover:
    """A change of who plays a seat, as the story tells it."""

    at: int
    """How many of the game's own events came before it."""
    seat: Seat
    kind: Literal["left", "stand_in", "back", "taken", "moved"]
    before: str
    after: str
    """The names of those who played the seat before and after. A guest's or a bot's is empty."""


class Places:
    """Owns the places of one match, and the list of its handovers."""

    def __init__(self, places: Mapping[Seat, Place], handovers: Iterable[Handover] = ()) -> None:
        self.by_seat = dict(places)
        """A seat that has always been a bot's has no place."""
        self.handovers = tuple(handovers)

    def playing(self, seat: Seat) -> int | None:
        """Returns the id of the player who plays this seat, or None if a bot does."""
        place = self.by_seat.get(seat)
        return place.player if place and not place.stand_in else None

    def hand_over(self, place: Place, handover: Handover) -> None:
        """Gives a seat's place to a player, or to the bot that stands in for them."""
        self.by_seat[handover.seat] = place
        self.handovers += (handover,)

    def story_shrank(self, length: int) -> None:
        """Keeps the handovers inside a story that an undo has shortened."""
        self.handovers = tuple(replace(h, at=min(h.at, length)) for h in self.handovers)
