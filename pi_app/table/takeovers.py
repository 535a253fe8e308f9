"""Changes of a seat's controller during a game, and who must agree to them."""

from dataclasses import dataclass

from pi_app.model.controllers import Bot, Phone, Pod
from pi_app.seats import Seat
from pi_app.table.hardware import HardwareStatus
from pi_app.table.live_match import LiveMatch
from pi_app.table.matches import Matches
from pi_app.table.notices import notice
from pi_app.table.outbox import Outbox
from pi_app.table.players import Players
from pi_app.table.seating import Seating
from pi_app.text import Text, seat_name

ANSWER_SECONDS = 30.0
PHONES_GONE = 180.0
"""Seconds with no word from any phone, after which their silence no longer refuses a takeover."""


@dataclass(frozen=True)
class Takeover:
    """A request to play a seat, or to give it to a bot."""

    asker: Pod | Phone
    seat: Seat
    for_bot: bool = False
    name: str = ""
    language: str = ""
    """The name and language are those of a new phone that asks to play."""


class Takeovers:
    """Owns the one request that may be open. The game is held until it has been answered."""

    def __init__(
        self,
        matches: Matches,
        seating: Seating,
        players: Players,
        hardware: HardwareStatus,
        outbox: Outbox,
        now: float,
    ) -> None:
        self._matches, self._seating, self._players = matches, seating, players
        self._hardware, self._outbox = hardware, outbox
        self._request: tuple[LiveMatch, Takeover, float] | None = None
        self._phone_heard_at = now

    @property
    def open(self) -> Takeover | None:
        """Returns the request that waits for an answer. It lapses with its match."""
        return (
            self._request[1] if self._request and self._request[0] is self._matches.live else None
        )

    @property
    def deadline(self) -> float | None:
        """Returns when the open request runs out."""
        return self._request[2] if self._request and self.open else None

    def judges(self) -> set[Pod | Phone]:
        """Returns the devices that may answer the open request: other people's, if they work."""
        if not (request := self.open):
            return set()
        devices = {self._seating.device(seat) for seat in self._seating.people}
        if isinstance(request.asker, Phone) and not request.for_bot:
            devices.discard(self._seating.phones.get(request.seat))  # it is taken to be lost
        return set(filter(None, devices)) - {request.asker} - self._hardware.broken_pods

    def ask(self, request: Takeover, now: float) -> None:
        """Opens a request, and grants it at once if nobody could answer it."""
        self._request = self._live, request, now + ANSWER_SECONDS
        self._live.hold(True)
        if not self.judges():
            self.answer(True, now)

    def answer(self, granted: bool, now: float) -> None:
        """Closes the open request, and announces the outcome."""
        request, self._request = self.open, None
        assert request
        self._live.hold(False)
        seat, asker, who = request.seat, request.asker, seat_name(request.seat)
        if not granted:
            self._announce(Text("table.refused", who=who))
        elif request.for_bot:
            self.give_to_bot(seat, now)
        elif isinstance(asker, Phone):
            self._players.sit_at_phone(seat, asker, request.name, request.language)
            self._changed(seat, Text("table.taken_phone", who=who), now)
        else:
            self._players.sit_at_pod(seat, asker)
            self._changed(seat, Text("table.taken", who=who, pod=asker.number), now)

    def give_to_bot(self, seat: Seat, now: float) -> None:
        """Lets a bot play a seat, at the level of the other bots or else the weakest."""
        live = self._live
        if live.game.ask_for_bot(live.view(None)) and not self._hardware.has_reader:
            self._announce(Text("lobby.people_only"))
            return
        self._seating.assign(seat, Bot(next(iter([*self._seating.bots.values(), *live.game.bots]))))
        self._changed(seat, Text("table.bot_plays", who=seat_name(seat)), now)

    def phone_heard(self, now: float) -> None:
        """Notes that some seated phone is still in use."""
        self._phone_heard_at = now

    def tick(self, now: float) -> bool:
        """Closes a request whose time is up, and returns whether there was one.

        Silence means no, unless only phones could answer and all seem lost. That would otherwise
        lock everyone out of the game for good.
        """
        if self.deadline is None or now < self.deadline:
            return False
        only_phones = all(isinstance(judge, Phone) for judge in self.judges())
        self.answer(only_phones and now - self._phone_heard_at >= PHONES_GONE, now)
        return True

    @property
    def _live(self) -> LiveMatch:
        assert self._matches.live
        return self._matches.live

    def _changed(self, seat: Seat, how: Text, now: float) -> None:
        self._live.controller_changed(seat, now)
        self._announce(how)

    def _announce(self, text: Text) -> None:
        self._outbox.announce(notice(Text("table.seats"), text))
