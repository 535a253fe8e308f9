"""Gives the floor and the public view as JSON, for `static/board.js` to draw."""

from typing import Any

from pi_app.games.cluedo.rules import board as floor
from pi_app.games.cluedo.rules.cards import ROOMS, SEAT_OF, SUSPECTS, WEAPONS
from pi_app.games.cluedo.rules.events import Accused, Claimed, Peeked, Suggested
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.games.cluedo.ui import phrases
from pi_app.seats import SEATS
from pi_app.words import Words


def board(words: Words) -> dict[str, Any]:
    names = {card: phrases.name(card) for card in SUSPECTS + WEAPONS + ROOMS}
    return {
        "columns": floor.COLUMNS,
        "rows": floor.HEIGHT,
        "squares": dict(floor.SQUARES),
        "rooms": dict(floor.ROOM_CELLS),
        "cellar": floor.CELLAR,
        "starts": dict(floor.STARTS),
        "corridor": {seat: f"{column}10" for seat, column in zip(SEATS, "JKLMNO", strict=True)},
        "steps": dict(floor.STEPS),
        "doors": [
            {"room": door.room, "square": door.square, "step": floor.DIRECTIONS[door.direction]}
            for door in floor.DOORS
        ],
        "passages": dict(floor.PASSAGES),
        "cards": {"suspects": SUSPECTS, "weapons": WEAPONS, "rooms": ROOMS},
        "seatOf": SEAT_OF,
        "names": {card: words.say(name) for card, name in names.items()},
        "shortNames": {card: words.say(name, short=True) for card, name in names.items()},
    }


def position(view: View) -> dict[str, Any]:
    public = view.public
    latest = public.suggestions[-1] if public.suggestions else None
    accusation = _accusation(public)
    current = latest and latest.turn == public.turn and not accusation
    return {
        "seats": public.seats,
        "player": public.player,
        "pawns": dict(public.pawns),
        "weapons": dict(public.weapons),
        "ownBoard": public.own_board,
        "suggested": latest.cards if latest and current else None,
        "accusation": accusation,
        "question": latest
        and {
            "seat": latest.seat,
            "cards": latest.cards,
            "passes": latest.passes,
            "shower": latest.shower,
            "open": public.phase is Phase.SHOW,
            "peeked": any(isinstance(e, Peeked) and e.turn == latest.turn for e in public.history),
        },
        "row": [
            [seat for seat in public.seats if public.peeks(seat) > index]
            for index in range(public.row_size)
        ],
        "solution": view.solution,
    }


def _accusation(public: Public) -> dict[str, Any] | None:
    """Returns the latest accusation, unless a suggestion has been made since."""
    for event in reversed(public.history):
        if isinstance(event, Suggested):
            break
        if isinstance(event, Accused | Claimed):
            wrong = isinstance(event, Accused) and not event.right
            return {"seat": event.seat, "cards": event.cards, "wrong": wrong}
    return None
