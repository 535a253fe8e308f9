"""The evening's host: who is playing what, and everything that can be asked of the table.

What must happen outside (storing, loading, switching off) goes in the outbox for the service.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any

from pi_app.config.preferences import preference, with_preferences
from pi_app.config.settings import Settings
from pi_app.games import game_ids, load_game
from pi_app.games.entries import (
    Began,
    Ended,
    Entry,
    GameSummary,
    Noted,
    PutAside,
    Resumed,
    SavedGame,
    StoredState,
)
from pi_app.games.match import Header, Match
from pi_app.games.randomness import RandomStreams
from pi_app.model.faults import Fault
from pi_app.prompts import Prompt
from pi_app.seats import Seat
from pi_app.table import notices, phone_book
from pi_app.table.live_match import LiveMatch, Pause
from pi_app.table.phone_book import Phone
from pi_app.table.phone_messages import PHONE, Invitation
from pi_app.table.seating import Seating
from pi_app.table.unsaved import Ledger
from pi_app.text import Text, seat_name

CLAIM_SECONDS = 30.0
PHONES_GONE = 180.0
"""Seconds with no word from any phone, after which their silence no longer refuses a claim."""


@dataclass(frozen=True)
class Fetch:
    """Load a game that was put aside, and `resume` it."""

    number: int


@dataclass(frozen=True)
class SelfTest:
    pass


@dataclass(frozen=True)
class FindColours:
    pass


@dataclass(frozen=True)
class PowerOff:
    pass


@dataclass(frozen=True)
class Enrol:
    pod: int


Request = Fetch | SelfTest | FindColours | PowerOff | Enrol


@dataclass(frozen=True)
class Claim:
    """A pod asks to play a seat or to give it to a bot, and a second person must agree."""

    pod: int
    seat: Seat
    for_bot: bool = False
    until: float = 0.0
    phone: Phone | None = None
    """The phone that asks, if it has no seat yet."""


class TableState:
    def __init__(
        self,
        from_file: Settings,
        streams: RandomStreams,
        memory: StoredState,
        now: float,
        can_power_off: bool,
    ) -> None:
        self.now = now
        self.can_power_off = can_power_off
        self.notes = dict(memory.notes)
        self.settings = with_preferences(from_file, self.notes)
        table, lan = self.settings.table, self.settings.web.lan
        self.seating = Seating(table.pods, table.language, phones=lan)
        self.phone_heard_at = now
        self.invitation: Invitation | None = None
        self.phones = phone_book.read(self.notes.get(phone_book.NOTE)) if lan else {}
        for seat, phone in self.phones.items():
            self.seating.pod_of[seat], self.seating.languages[seat] = PHONE + seat, phone.language
        self.names = from_file.names + phone_book.typed_names(self._typed())
        self.sitting: LiveMatch | None = None
        self.latest: Match | None = None
        self.picked = load_game(game_ids()[0])
        self.last_number = memory.last_number
        self.aside = list(memory.aside)
        self.wins = defaultdict[str, Counter[Seat]](Counter)
        self.wins.update({game: Counter(wins) for game, wins in memory.wins.items()})
        self.faults: frozenset[Fault] = frozenset()
        self.claim: Claim | None = None
        self.announcements: list[Prompt] = []
        self._from_file = from_file
        self._streams = streams
        self._outbox: list[Entry | Request] = []
        self._ledger: Ledger | None = None
        if memory.current:
            self._take_up(memory.current)

    @property
    def has_reader(self) -> bool:
        return self.settings.reader.kind != "none" and Fault("reader") not in self.faults

    def take_outbox(self) -> list[Entry | Request]:
        self._catch_up()
        outbox, self._outbox = self._outbox, []
        return outbox

    def request(self, request: Request) -> None:
        self._outbox.append(request)

    def announce(self, *announcements: Prompt) -> None:
        self.announcements += announcements
        if self.sitting and announcements:
            self.sitting.give_time_to_read(self.now)

    def begin(self, header: Header) -> None:
        """With the people where they sit."""
        self.open(
            Match(replace(header, players=self._typed())), {"pods": self.seating.stored()["pods"]}
        )

    def open(self, match: Match, seating: Any = None) -> None:
        """Goes on with a match that the journal does not have yet."""
        self.to_lobby()
        self.last_number += 1
        self._outbox.append(Began(self.last_number, match.header.line()))
        self._sit_down(SavedGame(self.last_number, match, seating or {}), stored_actions=0)

    def resume(self, saved: SavedGame) -> None:
        self.to_lobby()
        self.aside = [game for game in self.aside if game.number != saved.number]
        self._outbox.append(Resumed(saved.number))
        self._take_up(saved)

    def to_lobby(self) -> None:
        """A game that is not over is put aside."""
        self._catch_up()
        if (sitting := self.sitting) and not sitting.status.over:
            self._outbox.append(PutAside(sitting.number))
            seats = sitting.match.header.seats
            self.aside.insert(0, GameSummary(sitting.number, sitting.game.id, seats, day=""))
        self.sitting = self._ledger = self.claim = None
        for seat, pod in list(self.seating.pod_of.items()):
            if pod > PHONE and seat not in self.phones:
                self.seating.clear(pod)
        self.seating.bots.clear()

    def pause(self) -> None:
        if self.sitting and not self.sitting.status.over:
            self.sitting.pause(Pause(self.now))

    def go_on(self) -> None:
        assert self.sitting
        self.sitting.go_on(self.now)

    def undo(self, seat: Seat) -> None:
        assert self.sitting
        sitting = self.sitting

        def places() -> list[Any]:
            return [line for page in sitting.game.where(sitting.view(None)) for line in page]

        before, rolled = places(), sitting.match.actions[-1]["do"] == "roll"
        sitting.undo(seat, self.now)
        moved = [line for line in places() if line not in before]
        title = Text("table.took_back", who=seat_name(seat))
        parts = notices.in_parts(title, (Text("table.put_back"), *moved) if moved else ())
        what = Text("table.roll_again" if rolled else "table.nothing_moves")
        self.announce(*parts or [notices.notice(title, what)])

    def give_to_bot(self, seat: Seat) -> None:
        assert self.sitting
        needs_hands = self.sitting.game.ask_for_bot(self.sitting.view(None))
        if needs_hands and not self.has_reader:
            self.announce(notices.notice(Text("table.seats"), Text("lobby.people_only")))
            return
        levels = [*self.seating.bots.values(), *self.sitting.game.bots]
        self.seating.seat_bot(seat, levels[0])
        self._changed_hands(seat, Text("table.bot_plays", who=seat_name(seat)))

    def ask_for(self, claim: Claim) -> None:
        assert self.sitting
        self.claim = replace(claim, until=self.now + CLAIM_SECONDS)
        self.sitting.held = True
        if not self.judges():
            self.answer_claim(True)

    def judges(self) -> set[int]:
        """The pods that may answer the claim: other people's, in working order."""
        assert self.claim
        return set(self.seating.pod_of.values()) - {self.claim.pod} - self._broken_pods()

    def answering_pod(self) -> int | None:
        """Where the game's question is being asked: of a player, or of someone for a bot."""
        sitting, seating = self.sitting, self.seating
        if not sitting or self.claim or sitting.paused or not (seat := sitting.status.to_act):
            return None
        if sitting.for_bot:
            broken = self._broken_pods()
            pods = {*seating.pods, *seating.pod_of.values()}
            return min(pods, key=lambda p: (p in broken, not seating.holder(p), p), default=None)
        return seating.pod_of[seat] if sitting.waits_for(seat) else None

    def claim_lapses(self) -> None:
        """Silence is no, unless only phones could answer and all seem lost: that would otherwise
        lock everyone out of the game for good."""
        only_phones = all(pod > PHONE for pod in self.judges())
        self.answer_claim(only_phones and self.now - self.phone_heard_at >= PHONES_GONE)

    def answer_claim(self, granted: bool) -> None:
        assert self.claim
        assert self.sitting
        claim, self.claim, self.sitting.held = self.claim, None, False
        who = seat_name(claim.seat)
        if not granted:
            self.announce(notices.notice(Text("table.seats"), Text("table.refused", who=who)))
        elif claim.for_bot:
            self.give_to_bot(claim.seat)
        elif claim.phone:
            self.seat_phone(claim.seat, claim.phone)
        else:
            self.seating.seat_person(claim.seat, claim.pod)
            self._changed_hands(claim.seat, Text("table.taken", who=who, pod=claim.pod))

    def seat_phone(self, seat: Seat, phone: Phone) -> None:
        replaced, self.phones[seat] = seat in self.phones, phone
        self.seating.seat_person(seat, PHONE + seat)
        self.seating.languages[seat] = phone.language
        said = Text("table.taken_phone", who=seat_name(seat))
        if self.sitting:
            self._changed_hands(seat, said)
        elif replaced:
            self.announce(notices.notice(Text("table.seats"), said))

    def check_phones(self) -> None:
        """A phone whose seat has gone elsewhere is forgotten, and its token is worth nothing."""
        seating = self.seating
        self.phones = {
            seat: phone._replace(language=seating.language_of(seat))
            for seat, phone in self.phones.items()
            if seating.pod_of.get(seat) == PHONE + seat
        }
        if (book := phone_book.written(self.phones)) != self.notes.get(phone_book.NOTE):
            self.note(phone_book.NOTE, book)
            self.names = self._from_file.names + phone_book.typed_names(self._typed())

    def prefer(self, key: str, value: Any) -> None:
        self.note(key, preference(self._from_file, key, value))
        self.settings = with_preferences(self._from_file, self.notes)
        self.seating.language = self.settings.table.language
        if self.sitting:
            self.sitting.pace = self.settings.table.pace

    def note(self, key: str, value: Any) -> None:
        self.notes[key] = value
        self._outbox.append(Noted(key, value))

    def report(self, faults: frozenset[Fault]) -> None:
        self.announce(*notices.changes(self.faults, faults))
        self.faults = faults

    def _typed(self) -> dict[Seat, str]:
        return {seat: phone.name for seat, phone in self.phones.items() if phone.name}

    def _broken_pods(self) -> set[int]:
        return {f.pod for f in self.faults if f.kind in ("screen", "jam", "button")}

    def _changed_hands(self, seat: Seat, how: Text) -> None:
        assert self.sitting
        self.sitting.changed_hands(seat, self.now)
        self.announce(notices.notice(Text("table.seats"), how))

    def _take_up(self, saved: SavedGame) -> None:
        sitting = self._sit_down(saved, stored_actions=len(saved.match.actions))
        if not sitting.status.over:
            sitting.pause(Pause(self.now, after_a_break=True))

    def _sit_down(self, saved: SavedGame, stored_actions: int) -> LiveMatch:
        match, pace = saved.match, self.settings.table.pace
        self.seating.arrange(match.header, saved.seating)
        self.latest, self.picked = match, match.game
        self.sitting = LiveMatch(saved.number, match, self.seating, self._streams, pace, self.now)
        self._ledger = Ledger(self.sitting, self.seating, stored_actions)
        return self.sitting

    def _catch_up(self) -> None:
        for entry in self._ledger.news() if self._ledger else ():
            self._outbox.append(entry)
            if isinstance(entry, Ended) and entry.winner and self.sitting:
                self.wins[self.sitting.game.id][entry.winner] += 1
