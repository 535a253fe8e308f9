"""Builds the short phrases that Quintet's screens are made of."""

from collections.abc import Iterable

from pi_app.games.quintet.rules.board import NAMES, RING, Place
from pi_app.games.quintet.rules.position import Circle, Move, Murder, Position
from pi_app.seats import STYLES, Seat
from pi_app.text import Name, Phrase, Text, Value, seat_name


def say(key: str, /, **values: Value) -> Text:
    return Text(f"quintet.{key}", **values)


def mark(seat: Seat) -> str:
    return f"{STYLES[seat].mark}{seat}"


def marks(seats: Iterable[Seat]) -> str:
    return " ".join(map(mark, seats))


def place_name(place: Place) -> Phrase:
    return NAMES[place] if place < RING else Name(f"quintet.{NAMES[place]}")


def arrows(seats: Circle) -> str:
    return "→".join(map(mark, seats))


def ring(circle: Circle) -> str:
    """Writes the death circle with arrows, ending on the seat where it began."""
    return arrows((*circle, circle[0]))


def steps(move: Move) -> tuple[Phrase, ...]:
    return tuple(say("step", start=place_name(start), end=place_name(end)) for start, end in move)


def fallen(murders: tuple[Murder, ...]) -> tuple[Phrase, ...]:
    """Names the killed pawns by owner, as in `▲2 in A3+B1`."""
    rooms: dict[Seat, list[str]] = {}
    for _, victim, room in murders:
        rooms.setdefault(victim, []).append(NAMES[room])
    return tuple(say("fallen", who=mark(seat), rooms="+".join(at)) for seat, at in rooms.items())


def hunt(position: Position, seat: Seat) -> tuple[Phrase, ...]:
    return (
        say("hunt.victim", who=seat_name(position.victim_of(seat))),
        say("hunt.killer", who=seat_name(position.killer_of(seat))),
    )
