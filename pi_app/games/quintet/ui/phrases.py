"""Builds the short phrases that Quintet's screens are made of."""

from collections.abc import Iterable

from pi_app.games.quintet.rules.board import LIMBO, NAMES, RING, Place
from pi_app.games.quintet.rules.position import Circle, Move, Position
from pi_app.seats import STYLES, Seat
from pi_app.text import Name, Phrase, Text, Value, seat_name


def say(key: str, /, **values: Value) -> Text:
    return Text(f"quintet.{key}", **values)


def colour(seat: Seat) -> Text:
    """Names a seat's pawns by what hands see, whoever plays them."""
    return Text(f"common.{STYLES[seat].colour}")


def place_name(place: Place) -> Phrase:
    return NAMES[place] if place < RING else Name(f"quintet.{NAMES[place]}")


def places(position: Position, seat: Seat) -> tuple[Phrase, ...]:
    """Names the place of each of a seat's pawns."""
    return tuple(map(place_name, position.pawns[seat]))


def listed(items: Iterable[Phrase]) -> Phrase:
    """Joins phrases as a sentence does: `red, blue and green`."""
    *others, last = items
    return say("and", others=tuple(others), last=last) if others else last


def leg(start: Place, end: Place, form: str = "leg") -> Phrase:
    """Words one pawn's journey, as in `from A3 to limbo`. `form` is a table of the catalogue."""
    key = "from_limbo" if start == LIMBO else "to_limbo" if end == LIMBO else "rooms"
    return say(f"{form}.{key}", start=NAMES[start], end=NAMES[end])


def moved(key: str, move: Move, **values: Value) -> Phrase:
    """Words a move. Two pawns that make the same journey take the key with `_both` added."""
    legs = listed(leg(start, end) for start, end in dict.fromkeys(move))
    return say(f"{key}_both" if len(set(move)) < len(move) else key, legs=legs, **values)


def ring(circle: Circle) -> Phrase:
    """Writes the death circle in names and arrows, ending on the player where it began."""
    rest: Phrase = say("ring.last", who=seat_name(circle[0]))
    for seat in reversed(circle):
        rest = say("ring.link", who=seat_name(seat), rest=rest)
    return rest


def hunt(position: Position, seat: Seat) -> tuple[Phrase, ...]:
    """Says who hunts this seat, and then whom it hunts."""
    return (
        say("hunt.killer", who=seat_name(position.killer_of(seat))),
        say("hunt.victim", who=seat_name(position.victim_of(seat))),
    )
