"""Who people are, and how they come and go between games.

In the lobby and at the finale nobody needs consent: a seat is free, or its player is away, or it
is taken. `takeovers.py` has the rules for a game in play.
"""

from pi_app.model.controllers import Input, Phone, Shared
from pi_app.seats import SEATS, Seat
from pi_app.table.effects import Refused
from pi_app.table.matches import Matches, Owners
from pi_app.table.notices import notice
from pi_app.table.players import Player
from pi_app.table.presence import Exit
from pi_app.text import Text, seat_name


class Arrivals:
    """Seats and unseats people between games, and ties names and phones to players."""

    def __init__(self, owners: Owners, matches: Matches) -> None:
        self._players, self._seating, self._people = owners.players, owners.seating, owners.people
        self._presence, self._outbox, self._matches = owners.presence, owners.outbox, matches

    def open_seats(self) -> list[Seat]:
        """Returns the seats that have no person: empty ones first, then bots' at the finale."""
        free = (seat for seat in SEATS if seat not in self._seating.people)
        return sorted(free, key=lambda seat: seat in self._seating.bots)

    def seat_for_pod(self, pod: Shared) -> Seat | None:
        """Returns the seat that Join gives at this pod: its own, unless someone present has it."""
        seats = self.open_seats()
        own = self._seating.seat_shown_on(pod)
        if own and (own in seats or (not seats and self._people.is_away(own))):
            return own
        return next(iter(seats), None)

    def is_available(self, player: Player) -> bool:
        """Returns whether someone may say that they are this player: nobody else here is."""
        if live := self._matches.in_play:
            return all(self._players.find(p.player) != player for p in live.places.by_seat.values())
        seat = self._people.seat_of(player)
        return seat is None or self._people.is_away(seat)

    def join_at_pod(self, seat: Seat, pod: Shared, name: str = "") -> None:
        """Seats a guest at a pod, or the player with this name, who is added if need be."""
        language = self._people.take_pod_language(pod)
        player = self._players.called(name) or self._players.create(name=name, language=language)
        self._seat(seat, pod, player)

    def join_by_phone(self, phone: Phone, seat: Seat | None, name: str, language: str) -> None:
        """Seats a phone, by default in its own seat or the first free one. Raises `Refused`."""
        people, known = self._people, self.claimed_player(phone, name)
        if known and known.phone != phone.key and not self.is_available(known):
            raise Refused("name")
        own = [s for s in (self._seating.holder(phone), people.seat_of(known)) if s]
        free = self.open_seats()
        usual = [known.seat] if known and known.seat in free else []
        if (seat := seat or next(iter([*own, *usual, *free]), None)) is None:
            raise Refused("full")
        if not (seat in free or seat in own or people.is_away(seat)):
            raise Refused("taken")
        self._seat(seat, phone, self.identify(phone, name, language))

    def claimed_player(self, phone: Phone, name: str) -> Player | None:
        """Returns the known player whom a phone says it is: by the name, or else by the phone."""
        owner = self._players.owner_of(phone)
        return self._players.called(name) or (owner if owner and not owner.name else None)

    def identify(self, phone: Phone, name: str, language: str) -> Player:
        """Makes a phone that of the player with this name, or of a guest, and returns them."""
        players, owner = self._players, self._players.owner_of(phone)
        player = self.claimed_player(phone, name) or players.create()
        if owner and not owner.name and owner.id != player.id:
            player = players.merge(owner, player)  # the guest has said who they are
        if player.phone not in ("", phone.key):
            self._presence.dismiss(Phone(player.phone), "replaced")
        language = language or player.language
        return players.update(
            player.id, name=player.name or name, language=language, phone=phone.key
        )

    def come_back(self, phone: Phone) -> None:
        """Gives a phone that has reconnected its old seat, if that is free."""
        player = self._players.owner_of(phone)
        if player and not self._people.seat_of(player) and player.seat in self.open_seats():
            assert player.seat
            self._seat(player.seat, phone, player)

    def leave(self, device: Input) -> None:
        """Frees the seat of whoever holds a device. Others who share the pod stay."""
        if seat := self._seating.holder(device):
            if player := self._people.at(seat):
                self._players.update(player.id, seat=None)
            self.free(seat, "left")

    def free(self, seat: Seat, why: Exit = "freed") -> None:
        """Empties a seat. A finale that nobody is left to see gives way to the lobby."""
        self._presence.dismiss(self._seating.controller(seat), why)
        self._seating.free(seat)
        if self._matches.live and not self._seating.people:
            self._matches.close()

    def free_the_gone(self) -> None:
        """Frees the seats of players who are gone, unless a game is in play."""
        for seat, (controller, _) in self._seating.occupants.items():
            there = self._seating.controller(seat) == controller
            if there and self._presence.is_gone(controller) and not self._matches.in_play:
                self.free(seat)

    def become(self, device: Input, name: str) -> None:
        """Makes the holder of a device the player with this name, or with "" a new guest.

        A guest who gives a name stays the same person, with the same place and results.
        """
        players, seat, before = (
            self._players,
            self._seating.holder(device),
            self._people.using(device),
        )
        assert seat and before
        player = players.called(name)
        if player and (other := self._people.seat_of(player)) and other != seat:
            self._presence.dismiss(self._seating.controller(other), "replaced")
            self._seating.free(other)
        if before.name:
            player = player or players.create(name=name, language=before.language)
        else:
            player = (
                players.merge(before, player) if player else players.update(before.id, name=name)
            )
        if isinstance(device, Phone):
            players.update(player.id, phone=device.key, seat=seat)
        self._seating.assign(seat, device, player.id)
        self._announce_name(seat)

    def rename(self, seat: Seat, name: str) -> None:
        """Changes the name of a seat's player, who keeps their results."""
        player = self._people.at(seat)
        assert player
        self._players.update(player.id, name=name)
        self._announce_name(seat)

    def _announce_name(self, seat: Seat) -> None:
        # In the lobby every screen lists the names anyway.
        if self._matches.in_play:
            said = Text("players.named", who=seat_name(seat))
            self._outbox.announce(notice(Text("players.title"), said))

    def _seat(self, seat: Seat, device: Input, player: Player) -> None:
        seating = self._seating
        leaving = {seat, *(s for s, other in self._people.seated.items() if other.id == player.id)}
        leaving.update(seating.seats_on(device) if isinstance(device, Phone) else ())
        for old in leaving & seating.occupants.keys():
            self._presence.dismiss(seating.controller(old), "replaced")
            seating.free(old)
        seating.assign(seat, device, player.id)
        if isinstance(device, Phone):
            self._players.update(player.id, seat=seat)
        places = self._matches.live.places.by_seat.values() if self._matches.live else ()
        seated = self._people.seated.values()
        self._players.forget_old_guests({*(p.id for p in seated), *(p.player for p in places)})
