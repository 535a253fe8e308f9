"""Turns a match's seating into the JSON of a `Seated` entry, and works out who sits where from it.

`pods`, `bots`, `players`, `names`, `phones`, `stand_ins` and guests' `languages`, `levels` and
`large_text` are each by seat, and `handovers` is a list. Games from before there were players have
only `pods`, `bots`, `languages` and `levels`.
"""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pi_app.games.entries import Json
from pi_app.games.match import Header
from pi_app.games.protocol import AnyGame
from pi_app.model.controllers import Absent, Bot, Controller, Phone, Pod, Shared, Touchscreen
from pi_app.seats import Seat
from pi_app.table.people import People
from pi_app.table.places import Handover, Place, Places
from pi_app.table.players import Player, Players
from pi_app.table.seating import Occupant, Seating

_TOUCHSCREEN = 7
_PHONE_OFFSET = 10
"""Under `pods`, the table's own screen is 7, and anyone else with no pod is 10 plus their seat."""


def write_seating(game: AnyGame, places: Places, seating: Seating, players: Players) -> Json:
    """Returns the body of a `Seated` entry."""
    found = {seat: players.find(place.player) for seat, place in places.by_seat.items()}
    # A guest at a pod is kept nowhere else, so their choices go with the game.
    guests = {seat: p for seat, p in found.items() if p and not (p.name or p.phone)}
    parts: dict[str, Mapping[Seat, Any]] = {
        "pods": {seat: _number(seat, seating.controller(seat)) for seat in seating.people},
        "bots": seating.bots,
        "players": {seat: place.player for seat, place in places.by_seat.items()},
        "names": {seat: player.name for seat, player in found.items() if player},
        "phones": {seat: place.phone for seat, place in places.by_seat.items()},
        "stand_ins": {seat: place.stand_in for seat, place in places.by_seat.items()},
        "languages": {seat: guest.language for seat, guest in guests.items()},
        "levels": {seat: guest.levels.get(game.id) for seat, guest in guests.items()},
        "large_text": {seat: guest.large_text for seat, guest in guests.items()},
    }
    by_seat = {
        name: {str(seat): value for seat, value in sorted(part.items()) if value}
        for name, part in parts.items()
    }
    return {**by_seat, "handovers": [asdict(handover) for handover in places.handovers]}


def read_part(stored: Json, name: str) -> dict[Seat, Any]:
    """Returns one part of a `Seated` entry, by seat."""
    return {int(seat): value for seat, value in stored.get(name, {}).items()}


class StoredSeating:
    """Reads one saved game's seating, and finds or restores its players."""

    def __init__(self, header: Header, stored: Json, players: Players, *, current: bool) -> None:
        """`current` says that the game was in play when the table last stopped."""
        self._header, self._stored, self._players = header, stored, players
        self._current = current
        self._pods = read_part(stored, "pods")
        bots = read_part(stored, "bots") if "bots" in stored else header.bots
        levels = list(header.game.bots)
        self._bots = {seat: Bot(l if l in levels else levels[0]) for seat, l in bots.items()}  # noqa: E741
        stand_ins, self._found = read_part(stored, "stand_ins"), dict[Seat, Player]()
        for seat in header.seats:
            if seat not in bots or seat in stand_ins:
                self._found[seat] = self._player(seat)
        phones = {seat: player.phone for seat, player in self._found.items()}
        if "phones" in stored:
            phones = read_part(stored, "phones")
        self.places = Places(
            {
                seat: Place(p.id, stand_ins.get(seat, ""), phones.get(seat, ""))
                for seat, p in self._found.items()
            },
            (Handover(**handover) for handover in stored.get("handovers", ())),
        )

    def as_stored(self, pods: tuple[Shared, ...], *, phones_on: bool) -> dict[Seat, Occupant]:
        """Returns the seating with everyone on the device that they had, as after a restart."""

        def controller(seat: Seat, player: Player) -> Controller:
            number = self._pods.get(seat, seat)
            if not pods or number > _PHONE_OFFSET:
                if phones_on and (phone := self._own_phone(seat)):
                    return phone
                if not (pods and player.phone):
                    return Absent()
            had = Touchscreen() if number == _TOUCHSCREEN else Pod(number)
            # Someone whose pod or phone has gone from the settings gets a pod, or shares one.
            return next(pod for pod in (had, Pod(seat), *pods) if pod in pods)

        return self._occupants({seat: controller(seat, p) for seat, p in self._found.items()})

    def as_seated_now(
        self, people: People, seating: Seating, *, phones_on: bool
    ) -> dict[Seat, Occupant]:
        """Returns the seating with each player on the device that they now have, if any."""

        def controller(seat: Seat, player: Player) -> Controller:
            here = seating.controller(people.seat_of(player))
            phone = self._own_phone(seat) if phones_on else None
            return here if isinstance(here, Shared) else phone or Absent()

        return self._occupants({seat: controller(seat, p) for seat, p in self._found.items()})

    def _own_phone(self, seat: Seat) -> Phone | None:
        key = self._found[seat].phone
        return Phone(key) if key and key == self.places.by_seat[seat].phone else None

    def _occupants(self, controllers: Mapping[Seat, Controller]) -> dict[Seat, Occupant]:
        return {
            seat: Occupant(self._bots[seat])
            if seat in self._bots
            else Occupant(controllers[seat], self._found[seat].id)
            for seat in self._header.seats
        }

    def _player(self, seat: Seat) -> Player:
        players, id = self._players, read_part(self._stored, "players").get(seat)
        level = read_part(self._stored, "levels").get(seat)
        levels = {self._header.game.id: level} if level else {}
        choices = {
            "language": read_part(self._stored, "languages").get(seat, ""),
            "levels": levels,
            "large_text": seat in read_part(self._stored, "large_text"),
        }
        if id:
            known = players.find(id)
            if not known:
                return players.restore_guest(id, **choices)
        elif self._current and self._pods.get(seat, 0) > _PHONE_OFFSET:
            known = next((player for player in players.with_phones if player.seat == seat), None)
            known = known and players.update(known.id, levels=levels)
        else:
            name = self._header.players.get(seat, "")
            known = (players.called(name) or players.create(name=name, **choices)) if name else None
        # Two players of one game may have been merged since, and one person has one place.
        if known and all(known.id != other.id for other in self._found.values()):
            return known
        return players.create(**choices)


def _number(seat: Seat, controller: Controller | None) -> int:
    if isinstance(controller, Touchscreen):
        return _TOUCHSCREEN
    return controller.number if isinstance(controller, Pod) else _PHONE_OFFSET + seat
