"""Changes of who plays a seat during a game, and who must agree to them.

| Wish                                 | Who must agree                                        |
| Take a present player's seat         | That player                                           |
| Take an away player's or a bot's     | Another present person; nobody if there is none       |
| Give a present player's to a bot     | That player, or their silence: it shows no secret     |
| Give an away player's to a bot       | Nobody                                                |
| Come back on one's own phone or pod  | Nobody                                                |
| Replace a player's unplugged USB pod | Another present person; nobody if there is none       |
"""

from dataclasses import replace
from math import ceil
from typing import Literal

from pi_app.games.entries import SavedGame
from pi_app.model.controllers import Absent, Bot, Input, Phone, Pod
from pi_app.model.frozen import frozen
from pi_app.seats import Seat
from pi_app.table.arrivals import Arrivals
from pi_app.table.effects import Refused
from pi_app.table.hardware_status import HardwareStatus
from pi_app.table.live_match import LiveMatch
from pi_app.table.matches import Matches, Owners
from pi_app.table.notices import notice, played_on
from pi_app.table.places import Handover, Place
from pi_app.table.players import Player
from pi_app.table.story import handover_text
from pi_app.table.usb_seats import LeftPlace
from pi_app.text import Text, seat_name

ANSWER_SECONDS = 30.0


@frozen
class Takeover:
    """A request to play a seat, or to give it to a bot."""

    asker: Input
    seat: Seat
    for_bot: bool = False
    name: str = ""
    """Who the asker says that they are. It is empty for a guest."""
    language: str = ""
    """That of a phone that asks to play."""
    new_pod: str = ""
    """The id of a USB pod that asks to be `asker` from now on, in place of an unplugged one."""


class Takeovers:
    """Owns the one request that may be open. The game is held until it has been answered."""

    def __init__(
        self, owners: Owners, matches: Matches, arrivals: Arrivals, hardware: HardwareStatus
    ) -> None:
        self._players, self._seating, self._people = owners.players, owners.seating, owners.people
        self._presence, self._outbox = owners.presence, owners.outbox
        self._matches, self._arrivals, self._hardware = matches, arrivals, hardware
        self._request: Takeover | None = None
        self._match: LiveMatch | None = None
        self.ends_at = 0.0
        self.seconds_left = 0

    @property
    def open(self) -> Takeover | None:
        """Returns the request that waits for an answer. It lapses with its match."""
        return self._request if self._match is self._matches.live else None

    @property
    def deadline(self) -> float | None:
        """Returns when the countdown of the open request next changes."""
        return self.ends_at - self.seconds_left + 1 if self.open else None

    def judges(self) -> set[Input]:
        """Returns the devices that may answer the open request."""
        if not (request := self.open):
            return set()
        others = self._people.present_devices - {request.asker}
        owner = self._seating.device(request.seat)
        if owner and owner in others:
            return {owner}
        return set() if request.for_bot else others

    def ask(self, request: Takeover, now: float) -> None:
        """Opens a request, and grants it at once if nobody has to agree."""
        self._request, self._match = request, self._live
        self.ends_at, self.seconds_left = now + ANSWER_SECONDS, ceil(ANSWER_SECONDS)
        self._live.hold(True)
        self.review(now)

    def ask_by_phone(
        self, phone: Phone, seat: Seat | None, name: str, language: str, now: float
    ) -> None:
        """Puts a player back on their own phone, or asks for a seat. Raises `Refused`."""
        owner, known = self._players.owner_of(phone), self._players.called(name)
        if owner and self._own_seat(phone) and (not name or not owner.name or known == owner):
            self.come_back(phone, now, asked=True)
            return
        own = self.place_of(known)
        unplayed = (
            s
            for s in self._live.match.header.seats
            if s in self._seating.bots or self._people.is_away(s)
        )
        if self._seating.holder(phone) or (seat := seat or own or next(unplayed, None)) is None:
            raise Refused("full")
        if seat not in self._live.match.header.seats:
            raise Refused("not_playing")
        if own and own != seat:
            raise Refused("name")
        if self.open:
            raise Refused("busy")
        self.ask(Takeover(phone, seat, False, known.name if known else name, language), now)

    def come_back(self, phone: Phone, now: float, *, asked: bool = False) -> None:
        """Gives a player their place on their own phone. Unasked, only from a bot that took it."""
        player = self._players.owner_of(phone)
        if not (player and (seat := self._own_seat(phone))):
            return
        controller, place = self._seating.controller(seat), self._live.places.by_seat[seat]
        if controller != phone and (asked or place.stand_in == "away" or controller == Absent()):
            self._hand_over(seat, phone, player, now)

    def resume(self, saved: SavedGame, now: float) -> None:
        """Goes on with a saved game, and puts those who are here back in their places.

        A player gets their seat back from a bot. The first who is on a new phone asks for theirs.
        """
        here = [(self._seating.device(seat), p) for seat, p in self._people.seated.items()]
        self._matches.resume(saved, now)
        asking = []
        for device, player in here:
            if device and (seat := self.place_of(player)) and self._seating.device(seat) != device:
                if isinstance(device, Phone) and not self._own_seat(device):
                    asking.append(
                        Takeover(device, seat, name=player.name, language=player.language)
                    )
                else:
                    self._hand_over(seat, device, player, now)
        for request in asking:
            if not self.open:
                self.ask(request, now)

    def answer(
        self, outcome: Literal["yes", "declined", "no_answer", "cancelled"], now: float
    ) -> None:
        """Closes the open request, and announces the outcome."""
        request, self._request = self.open, None
        assert request
        self._live.hold(False)
        if outcome != "yes":
            if not request.for_bot:
                self._presence.dismiss(request.asker, outcome)
            self._announce(
                Text(f"players.{outcome}"), Text("table.refused", who=seat_name(request.seat))
            )
        elif request.for_bot:
            self.give_to_bot(request.seat, now)
        elif request.new_pod:
            self._replace_pod(request, now)
        elif (known := self._players.called(request.name)) and self.place_of(known) not in (
            None,
            request.seat,
        ):
            self._presence.dismiss(request.asker, "declined")  # someone took the name meanwhile
        else:
            self._hand_over(request.seat, request.asker, self._newcomer(request), now)

    def give_to_bot(self, seat: Seat, now: float, *, leaving: bool = False) -> None:
        """Lets a bot stand in for a player, at the level of the other bots or else the weakest."""
        live, player = self._live, self._people.at(seat)
        if not player:
            return
        entering_hands = not live.status.turn and live.game.ask_for_bot(live.view(None))
        if entering_hands and not self._hardware.has_reader:
            self._announce(Text("lobby.people_only"))
            return
        away = self._people.is_away(seat) and not leaving
        self._presence.dismiss(self._seating.controller(seat), "left" if leaving else "bot")
        self._seating.assign(seat, Bot(next(iter([*self._seating.bots.values(), *live.game.bots]))))
        handover = Handover(
            live.story_length, seat, "left" if leaving else "stand_in", player.name, ""
        )
        self._record(
            replace(live.places.by_seat[seat], stand_in="away" if away else "left"), handover, now
        )

    def tick(self, now: float) -> bool:
        """Counts the open request down, and returns whether anything has changed."""
        if not (request := self.open) or (deadline := self.deadline) is None or now < deadline:
            return False
        self.seconds_left = min(self.seconds_left - 1, ceil(self.ends_at - now))
        if self.seconds_left <= 0:
            self.answer("yes" if request.for_bot else "no_answer", now)
        return True

    def review(self, now: float) -> None:
        """Settles the open request if people's coming and going has left nothing to ask."""
        if self._request and not self.open:  # its game has been put aside
            self._presence.dismiss(self._request.asker, "cancelled")
            self._request = None
        if not (request := self.open):
            return
        # A phone asks for a bot from its seat, and for a seat only while it has none.
        seated = bool(self._seating.holder(request.asker))
        usb = self._hardware.usb
        pods_have_moved = request.new_pod not in usb.newcomers or request.asker not in usb.unplugged
        if (isinstance(request.asker, Phone) and seated != request.for_bot) or (
            request.new_pod and pods_have_moved
        ):
            self.answer("cancelled", now)
        elif not self.judges():
            self.answer("yes", now)

    def follow_usb_pods(self, now: float) -> None:
        """Notes whose USB pod is unplugged, and gives one that is back its places from the bots."""
        usb, live, seating = self._hardware.usb, self._matches.in_play, self._seating
        numbers, unplugged, left = usb.numbers, usb.unplugged, {}
        for seat, was in usb.left.items():
            place = live.places.by_seat.get(seat) if live and live.number == was.game else None
            if place and place.stand_in == "away" and place.player == was.player:
                back = [
                    numbers[id] for id in was.pod_ids if id in usb.plugged.ids and id in numbers
                ]
                if back and not self.open and (player := self._players.find(place.player)):
                    self._hand_over(seat, Pod(back[0]), player, now)
                else:
                    left[seat] = was
        missed = [pod for pod in unplugged if live and seating.seats_on(pod)]
        for pod in missed:
            ids = [id for id, number in numbers.items() if number == pod.number]
            for seat in seating.seats_on(pod):
                left[seat] = LeftPlace(self._live.number, seating.player(seat) or 0, ids)
        usb.note_left(left)
        self._hardware.miss(missed)

    def _replace_pod(self, request: Takeover, now: float) -> None:
        assert isinstance(request.asker, Pod)
        self._hardware.usb.give(request.asker, request.new_pod)
        for seat in self._seating.seats_on(request.asker):
            if player := self._people.at(seat):
                self._hand_over(seat, request.asker, player, now)

    @property
    def _live(self) -> LiveMatch:
        assert self._matches.live
        return self._matches.live

    def place_of(self, player: Player | None) -> Seat | None:
        """Returns the seat that is a player's in the live match, even if a bot stands in."""
        places, find = self._live.places.by_seat, self._players.find
        return next((s for s, p in places.items() if player and find(p.player) == player), None)

    def _own_seat(self, phone: Phone) -> Seat | None:
        """Returns the seat whose place was this phone's player's on this very phone."""
        seat = self.place_of(self._players.owner_of(phone))
        return seat if seat and self._live.places.by_seat[seat].phone == phone.key else None

    def _newcomer(self, request: Takeover) -> Player:
        if isinstance(request.asker, Phone):
            return self._arrivals.identify(request.asker, request.name, request.language)
        place = self._live.places.by_seat.get(request.seat)
        before = self._players.find(place.player) if place else None
        # Guests at pods cannot be told apart, and most often it is one of them changing pods.
        same_guest = before if before and not (before.name or before.phone) else None
        known = self._players.called(request.name) or same_guest
        return known or self._players.create(language=self._people.take_pod_language(request.asker))

    def _hand_over(self, seat: Seat, device: Input, player: Player, now: float) -> None:
        before, controller = self._people.at(seat), self._seating.controller(seat)
        kind: Literal["back", "taken", "moved"] = "taken"
        if self.place_of(player) == seat and (player.name or player.phone):
            kind = "moved" if isinstance(controller, Input) else "back"
        self._presence.dismiss(controller, "replaced")
        self._seating.assign(seat, device, player.id)
        if isinstance(device, Phone):
            self._players.update(player.id, seat=seat)
        handover = Handover(
            self._live.story_length, seat, kind, before.name if before else "", player.name
        )
        where = played_on(device)
        self._record(
            Place(player.id, phone=player.phone), handover, now, Text("faults.sentence", what=where)
        )

    def _record(self, place: Place, handover: Handover, now: float, *more: Text) -> None:
        live = self._live
        live.places.hand_over(place, handover)
        live.controller_changed(handover.seat, now)
        self._announce(handover_text(len(live.places.handovers) - 1, handover), *more)

    def _announce(self, *lines: Text) -> None:
        self._outbox.announce(notice(Text("table.seats"), *lines))
