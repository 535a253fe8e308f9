"""The classic floor: the one geometry behind the rules, the maps and the browser's board.

A place is a room's id, or a corridor square named by column and row, like `H17`. A cell is
(column, row), counted from 0 at the top left.
"""

from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from pi_app.games.cluedo.rules.cards import ROOMS
from pi_app.model.frozen import frozen
from pi_app.seats import SEATS, Seat

Place: TypeAlias = str
Cell: TypeAlias = tuple[int, int]

COLUMNS = "ABCDEFGHIJKLMNOPQRSTUVWX"
PLAN = (
    "~~~~~~~~~3~~~~4~~~~~~~~~",
    "kkkkkk~...bbbb...~cccccc",
    "kkkkkk..bbbbbbbb..cccccc",
    "kkkkkk..bbbbbbbb..cccccc",
    "kkkkkk..bbbbbbbb..cccccc",
    "kkkkkk..bbbbbbbb...cccc~",
    "~kkkkk..bbbbbbbb.......5",
    "........bbbbbbbb.......~",
    "~.................iiiiii",
    "ddddd.............iiiiii",
    "dddddddd..XXXXX...iiiiii",
    "dddddddd..XXXXX...iiiiii",
    "dddddddd..XXXXX...iiiiii",
    "dddddddd..XXXXX........~",
    "dddddddd..XXXXX...lllll~",
    "dddddddd..XXXXX..lllllll",
    "~.........XXXXX..lllllll",
    "2................lllllll",
    "~........hhhhhh...lllll~",
    "ooooooo..hhhhhh........6",
    "ooooooo..hhhhhh........~",
    "ooooooo..hhhhhh..sssssss",
    "ooooooo..hhhhhh..sssssss",
    "ooooooo..hhhhhh..sssssss",
    "oooooo~1~hhhhhh~.~ssssss",
)
"""`.` is corridor, a digit is a seat's start, `~` is outside, `X` the cellar, a letter a room."""

WIDTH, HEIGHT = len(COLUMNS), len(PLAN)
DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
CORRIDOR = "corridor"
"""On a board of the players' own, the place of every pawn that is not in a room."""
FAR = 999
"""The distance to a room that cannot be reached."""


@frozen
class Door:
    room: Place
    square: Place
    """The corridor square in front of it."""
    direction: str
    """Of the step in."""


DOORS = (
    Door("kitchen", "E8", "north"),
    Door("ballroom", "H6", "east"),
    Door("ballroom", "Q6", "west"),
    Door("ballroom", "J9", "north"),
    Door("ballroom", "O9", "north"),
    Door("conservatory", "S6", "north"),
    Door("dining_room", "I13", "west"),
    Door("dining_room", "G17", "north"),
    Door("billiard_room", "R10", "east"),
    Door("billiard_room", "W14", "north"),
    Door("library", "U14", "south"),
    Door("library", "Q17", "east"),
    Door("lounge", "G19", "south"),
    Door("hall", "L18", "south"),
    Door("hall", "M18", "south"),
    Door("hall", "P21", "west"),
    Door("study", "R21", "south"),
)
PASSAGES: Mapping[Place, Place] = {
    "kitchen": "study",
    "study": "kitchen",
    "conservatory": "lounge",
    "lounge": "conservatory",
}


def square_at(cell: Cell) -> Place:
    return f"{COLUMNS[cell[0]]}{cell[1] + 1}"


def _cells(marks: str) -> tuple[Cell, ...]:
    return tuple((x, y) for x in range(WIDTH) for y in range(HEIGHT) if PLAN[y][x] in marks)


SQUARES: Mapping[Place, Cell] = {square_at(cell): cell for cell in _cells(".123456")}
"""Every corridor square, by column and then row."""
ROOM_CELLS: Mapping[Place, tuple[Cell, ...]] = {
    room: _cells(letter) for room, letter in zip(ROOMS, "odkbcilsh", strict=True)
}
CELLAR = _cells("X")
STARTS: Mapping[Seat, Place] = {seat: square_at(_cells(str(seat))[0]) for seat in SEATS}

ROOM_BEHIND: Mapping[Place, Place] = {door.square: door.room for door in DOORS}
_AT = {cell: square for square, cell in SQUARES.items()}

STEPS: Mapping[Place, tuple[Place, ...]] = {
    square: tuple(_AT[x + dx, y + dy] for dx, dy in DIRECTIONS.values() if (x + dx, y + dy) in _AT)
    for square, (x, y) in SQUARES.items()
} | {room: tuple(door.square for door in DOORS if door.room == room) for room in ROOMS}
"""The corridor squares that are one step from each place."""


def is_room(place: Place) -> bool:
    return place in ROOM_CELLS


def centre(place: Place) -> Cell:
    """Returns a square's own cell, or the middle of a room."""
    if place in SQUARES:
        return SQUARES[place]
    cells = ROOM_CELLS[place]
    return round(sum(x for x, _ in cells) / len(cells)), round(
        sum(y for _, y in cells) / len(cells)
    )


@lru_cache(maxsize=64)
def distances(room: Place, blocked: frozenset[Place] = frozenset()) -> Mapping[Place, int]:
    """Steps into this room along the corridors, from every place that has a way there."""
    found = {room: 0}
    queue = deque([room])
    while queue:
        place = queue.popleft()
        for square in STEPS[place]:
            if square not in found and square not in blocked:
                found[square] = found[place] + 1
                queue.append(square)
                if square in ROOM_BEHIND:
                    found.setdefault(ROOM_BEHIND[square], found[square] + 1)
    return found


def along(place: Place, room: Place, steps: int) -> Place:
    """Returns the square that so many steps reach on the shortest way to a room further off."""
    for _ in range(steps):
        place = min(STEPS[place], key=distances(room).__getitem__)
    return place


def distance(place: Place, room: Place, blocked: frozenset[Place] = frozenset()) -> int:
    return distances(room, blocked).get(place, FAR)
