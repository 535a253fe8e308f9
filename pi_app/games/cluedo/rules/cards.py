"""The 21 cards. A suspect's card, pawn and seat share one id."""

from typing import TypeAlias

from pi_app.seats import STYLES, Seat

Card: TypeAlias = str
Trio: TypeAlias = tuple[Card, Card, Card]
"""A suspect, a weapon and a room, in that order."""

SEAT_OF: dict[Card, Seat] = {style.id: seat for seat, style in STYLES.items()}

SUSPECTS: tuple[Card, ...] = tuple(SEAT_OF)
WEAPONS: tuple[Card, ...] = ("dagger", "candlestick", "revolver", "rope", "lead_pipe", "spanner")
ROOMS: tuple[Card, ...] = (
    "lounge",
    "dining_room",
    "kitchen",
    "ballroom",
    "conservatory",
    "billiard_room",
    "library",
    "study",
    "hall",
)
"""Clockwise round the board, so that one LED string can visit them in this order."""

KINDS = (SUSPECTS, WEAPONS, ROOMS)
CARDS = SUSPECTS + WEAPONS + ROOMS

ROW = 7
"""Stands for the face-down row of a game for two, wherever a seat could hold a card."""


def row_size(seats: tuple[Seat, ...]) -> int:
    """Returns how many cards lie face down in a row when these seats play."""
    return 4 if len(seats) == 2 else 0
