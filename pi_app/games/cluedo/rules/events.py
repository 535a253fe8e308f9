"""What happens in a game, as everyone at the table sees it. No event holds a secret."""

from pi_app.games.cluedo.rules.board import Place
from pi_app.games.cluedo.rules.cards import Card, Trio
from pi_app.model.frozen import frozen
from pi_app.seats import Seat


@frozen
class Event:
    turn: int
    """Counted from 1 over all seats; the deal is turn 0."""


@frozen
class Dealt(Event):
    weapons: tuple[tuple[Card, Place], ...]


@frozen
class SetUp(Event):
    """Says how many real cards each seat is to be dealt. `Dealt` follows once the hands fit."""

    sizes: tuple[tuple[Seat, int], ...]


@frozen
class HandIn(Event):
    seat: Seat


@frozen
class Misfit(Event):
    """The hands as entered cannot all be true."""


@frozen
class Mended(Event):
    """Records that a seat corrected a real card that it had entered by mistake.

    The open suggestion is put again, so a fresh `Suggested` always follows.
    """

    seat: Seat


@frozen
class Rolled(Event):
    seat: Seat
    dice: tuple[int, ...]


@frozen
class Moved(Event):
    seat: Seat
    origin: Place
    to: Place
    by_passage: bool = False
    by_hand: bool = False
    """On the players' own board: the pawn has been moved already."""
    towards: Place | None = None
    """On the players' own board: the room that the roll fell short of."""


@frozen
class Suggested(Event):
    seat: Seat
    cards: Trio
    pawn_from: Place
    weapon_from: Place
    """Where the two pieces were. The room itself, for one that was there already."""
    passes: tuple[Seat, ...]
    shower: Seat | None
    """Who must show a card; None if all passed."""


@frozen
class Showed(Event):
    seat: Seat
    to: Seat


@frozen
class Peeked(Event):
    """Records that one of two players looked at a card of the row."""

    seat: Seat
    number: int
    """Which card of the row, from 1."""


@frozen
class Claimed(Event):
    """Records an accusation made before a real envelope is opened. `Accused` follows."""

    seat: Seat
    cards: Trio


@frozen
class Accused(Event):
    seat: Seat
    cards: Trio
    right: bool
    doorway: Place | None = None
    """The square in front of a door that the pawn left for that room, on going out."""
    overruled: bool = False
    """The real envelope contradicted the table, so some hand was entered wrongly."""


@frozen
class Ended(Event):
    seat: Seat
    stuck: bool
    """The pawn could not take a step, and the whole turn was passed."""
