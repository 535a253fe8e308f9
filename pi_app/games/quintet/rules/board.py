"""The ring of 25 rooms. A place is a small number, so that a position is cheap to search."""

from typing import TypeAlias

Place: TypeAlias = int
"""Rooms are 0 to 24, clockwise from A1. Places sort as their names do."""

SECTORS = "ABCDE"
ROOMS_IN_SECTOR = 5
RING = len(SECTORS) * ROOMS_IN_SECTOR

CENTRE: Place = RING
LIMBO: Place = RING + 1
"""The limbo of whoever owns the pawn: two pawns here never meet."""

ROOMS = tuple(f"{sector}{n}" for sector in SECTORS for n in range(1, ROOMS_IN_SECTOR + 1))
NAMES = (*ROOMS, "centre", "limbo")
PLACES: dict[str, Place] = {name: place for place, name in enumerate(NAMES)}


def central_room(sector: int) -> Place:
    return sector * ROOMS_IN_SECTOR + ROOMS_IN_SECTOR // 2


def either_way(room: Place, steps: int) -> tuple[Place, Place]:
    return (room + steps) % RING, (room - steps) % RING


def distance(room: Place, other: Place) -> int:
    """Counts the steps the short way round. No roll is long enough to go the other way."""
    return min((room - other) % RING, (other - room) % RING)
