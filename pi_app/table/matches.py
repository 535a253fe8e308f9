"""Starts, resumes and puts aside matches."""

from collections import Counter, defaultdict
from dataclasses import replace

from pi_app.games import game_ids, load_game
from pi_app.games.entries import (
    Began,
    Ended,
    Entry,
    GameSummary,
    Json,
    PutAside,
    Resumed,
    SavedGame,
    StoredState,
)
from pi_app.games.match import Header, Match
from pi_app.games.protocol import AnyGame
from pi_app.games.randomness import RandomStreams
from pi_app.seats import Seat
from pi_app.table import stored_seating
from pi_app.table.live_match import LiveMatch
from pi_app.table.marks import Marks
from pi_app.table.outbox import Outbox
from pi_app.table.players import Players
from pi_app.table.preferences import Preferences
from pi_app.table.recorder import Recorder
from pi_app.table.seating import Seating


class Matches:
    """Owns which match is live, the list of those put aside, and the count of wins."""

    def __init__(
        self,
        stored: StoredState,
        seating: Seating,
        players: Players,
        preferences: Preferences,
        streams: RandomStreams,
        outbox: Outbox,
        now: float,
    ) -> None:
        self.live: LiveMatch | None = None
        """None in the lobby."""
        self.latest: Match | None = None
        """The live match or, in the lobby, the one before."""
        self.marks = Marks({})
        self.picked = load_game(game_ids()[0])
        """The game whose board is lit: the live one, or the one looked at in the lobby."""
        self.last_number = stored.last_number
        self.put_aside = list(stored.aside)
        self.wins = defaultdict[str, Counter[Seat]](Counter)
        self.wins.update({game: Counter(wins) for game, wins in stored.wins.items()})
        self._seating, self._players, self._preferences = seating, players, preferences
        self._streams, self._outbox = streams, outbox
        self._recorder: Recorder | None = None
        self._entries: list[Entry] = []
        if stored.current:
            self._go_live(stored.current, now, from_store=True)

    def pick(self, game: AnyGame) -> None:
        """Lights this game's board in the lobby."""
        self.picked = game

    def start(self, header: Header, now: float) -> None:
        """Starts a new match, keeping everyone in their current seats."""
        match = Match(replace(header, players=self._players.typed_names))
        self.open(match, now, stored_seating.people_as_seated(self._seating))

    def open(self, match: Match, now: float, seating: Json | None = None) -> None:
        """Goes on with a match that the store does not have yet."""
        self.close()
        self.last_number += 1
        self._entries.append(Began(self.last_number, match.header.line()))
        self._go_live(SavedGame(self.last_number, match, seating or {}), now, from_store=False)

    def resume(self, saved: SavedGame, now: float) -> None:
        """Goes on with a match that was put aside."""
        self.close()
        self.put_aside = [game for game in self.put_aside if game.number != saved.number]
        self._entries.append(Resumed(saved.number))
        self._go_live(saved, now, from_store=True)

    def close(self) -> None:
        """Returns to the lobby. A match that is not over is put aside."""
        self._record()
        if (live := self.live) and not live.status.over:
            self._entries.append(PutAside(live.number))
            summary = GameSummary(live.number, live.game.id, live.match.header.seats, day="")
            self.put_aside.insert(0, summary)
        self.live = self._recorder = None
        self.marks = Marks({})
        self._seating.keep_only_people()

    def take_entries(self) -> list[Entry]:
        """Returns what the store has not been given yet."""
        self._record()
        entries, self._entries = self._entries, []
        return entries

    def _go_live(self, saved: SavedGame, now: float, *, from_store: bool) -> None:
        match, stored, seating = saved.match, saved.seating, self._seating
        phones_on = self._preferences.settings.web.lan
        seating.arrange(
            stored_seating.read_controllers(match.header, stored, seating, phones_on=phones_on)
        )
        for seat, language in stored_seating.read_part(stored, "languages").items():
            self._players.set_language(seat, language)
        for seat, level in stored_seating.read_part(stored, "levels").items():
            self._players.set_level(seat, level)
        self.marks = Marks(stored_seating.read_part(stored, "marks"))
        self.latest, self.picked = match, match.game
        self._recorder = Recorder(saved.number, match.actions if from_store else ())
        self.live = LiveMatch(
            saved.number, match, seating, self._preferences, self._streams, self._outbox, now
        )
        if from_store:
            self.live.pause(now, after_a_break=True)

    def _record(self) -> None:
        if not (self.live and self._recorder):
            return
        seating = stored_seating.write_seating(self._seating, self._players, self.marks.by_seat)
        for entry in self._recorder.new_entries(self.live.match.actions, seating, self.live.status):
            self._entries.append(entry)
            if isinstance(entry, Ended) and entry.winner:
                self.wins[self.live.game.id][entry.winner] += 1
