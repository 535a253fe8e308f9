"""Turns the seating into the JSON that the store keeps, and back.

A game's `Seated` entry has `pods`, `bots`, `languages`, `levels` and `marks`, each by seat. The
note `phones` has each seated phone's key, name and language.
"""

from collections.abc import Mapping
from typing import Any

from pi_app.games.entries import Json
from pi_app.games.match import Header
from pi_app.model.controllers import Absent, Bot, Controller, Phone, Pod
from pi_app.seats import Seat
from pi_app.table.players import Players
from pi_app.table.seating import Seating

PHONES_NOTE = "phones"
_PHONE_OFFSET = 10
"""Under `pods`, a seat on a phone is stored as this plus the seat's number."""


def write_seating(seating: Seating, players: Players, marks: Mapping[Seat, Any]) -> Json:
    """Returns the body of a `Seated` entry."""
    parts: dict[str, Mapping[Seat, Any]] = {
        "pods": _numbers(seating),
        "bots": seating.bots,
        "languages": players.chosen_languages,
        "levels": players.chosen_levels,
        "marks": marks,
    }
    return {name: _by_text(part) for name, part in parts.items()}


def people_as_seated(seating: Seating) -> Json:
    """Returns a stored seating that only keeps people on the devices that they have now."""
    return {"pods": _by_text(_numbers(seating))}


def read_part(stored: Json, name: str) -> dict[Seat, Any]:
    """Returns one part of a `Seated` entry, by seat."""
    return {int(seat): value for seat, value in stored.get(name, {}).items()}


def read_controllers(
    header: Header, stored: Json, seating: Seating, *, phones_on: bool
) -> dict[Seat, Controller]:
    """Returns each seat's controller as it was stored or, failing that, as the header has it."""
    bots = read_part(stored, "bots") if "bots" in stored else header.bots
    numbers, levels = read_part(stored, "pods"), header.game.bots

    def controller(seat: Seat) -> Controller:
        if seat in bots:
            return Bot(bots[seat] if bots[seat] in levels else next(iter(levels)))
        number = numbers.get(seat, seat)
        if not seating.pods or (phones_on and number == _PHONE_OFFSET + seat):
            return seating.phones.get(seat) or Absent()
        # Someone whose pod has gone from the settings shares another.
        return next(pod for pod in (Pod(number), Pod(seat), *seating.pods) if pod in seating.pods)

    return {seat: controller(seat) for seat in header.seats}


def write_phones(seating: Seating, players: Players) -> Json | None:
    """Returns the note `phones`, or None if no phone is seated."""
    names = players.typed_names
    phones = {
        seat: [phone.key, names.get(seat, ""), players.language(seat)]
        for seat, phone in seating.phones.items()
    }
    return _by_text(phones) or None


def seat_stored_phones(note: Json | None, players: Players) -> None:
    """Gives the phones in the note `phones` their seats back."""
    for seat, (key, name, language) in (note or {}).items():
        players.sit_at_phone(int(seat), Phone(key), name, language)


def _numbers(seating: Seating) -> dict[Seat, int]:
    controllers = {seat: seating.controller(seat) for seat in seating.people}
    return {
        seat: by.number if isinstance(by, Pod) else _PHONE_OFFSET + seat
        for seat, by in controllers.items()
    }


def _by_text(by_seat: Mapping[Seat, Any]) -> dict[str, Any]:
    return {str(seat): value for seat, value in sorted(by_seat.items())}
