"""Starts, resumes and puts aside matches, and counts their results."""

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
from pi_app.model.controllers import Absent, Bot
from pi_app.model.frozen import frozen
from pi_app.seats import Seat
from pi_app.table.live_match import LiveMatch
from pi_app.table.marks import Marks
from pi_app.table.outbox import Outbox
from pi_app.table.people import People
from pi_app.table.places import Place, Places
from pi_app.table.players import Players
from pi_app.table.preferences import Preferences
from pi_app.table.presence import Presence
from pi_app.table.recorder import Recorder
from pi_app.table.seating import Occupant, Seating
from pi_app.table.stored_seating import StoredSeating, write_seating
from pi_app.table.tonight import Tonight


@frozen
class Owners:
    """The owners that matches, arrivals and takeovers all work with."""

    players: Players
    seating: Seating
    people: People
    presence: Presence
    preferences: Preferences
    outbox: Outbox


class Matches:
    """Owns which match is live, the list of those put aside, and the count of wins by seat."""

    def __init__(
        self, stored: StoredState, owners: Owners, tonight: Tonight, streams: RandomStreams
    ) -> None:
        self.live: LiveMatch | None = None
        """None in the lobby."""
        self.latest: Match | None = None
        """The live match or, in the lobby, the one before."""
        self.picked = load_game(game_ids()[0])
        """The game whose board is lit: the live one, or the one looked at in the lobby."""
        self.last_number = stored.last_number
        self.put_aside = list(stored.aside)
        self.wins = defaultdict[str, Counter[Seat]](Counter)
        self.wins.update({game: Counter(wins) for game, wins in stored.wins.items()})
        self._owners, self._tonight, self._streams = owners, tonight, streams
        self._recorder: Recorder | None = None
        self._written: tuple[object, Json] = None, {}
        self._entries: list[Entry] = []
        self._only_looked_at: LiveMatch | None = None
        """A record that was already over when it was opened. It is nobody's win."""

    @property
    def in_play(self) -> LiveMatch | None:
        """Returns the live match unless it is over. At the finale, people come and go freely."""
        return self.live if self.live and not self.live.status.over else None

    @property
    def abandoned(self) -> bool:
        """Returns whether a game is in play whose people have all gone, as on the next day."""
        seating, is_gone = self._owners.seating, self._owners.presence.is_gone
        return bool(self.in_play) and all(is_gone(seating.controller(s)) for s in seating.people)

    def pick(self, game: AnyGame) -> None:
        """Lights this game's board in the lobby."""
        self.picked = game

    def start(self, header: Header, now: float) -> None:
        """Starts a new match, keeping everyone in their current seats."""
        seated, before = self._owners.people.seated, self._owners.seating.occupants
        occupants = {seat: before[seat] for seat in seated}
        occupants |= {seat: Occupant(Bot(level)) for seat, level in header.bots.items()}
        names = {seat: player.name for seat, player in seated.items() if player.name}
        places = Places(
            {seat: Place(player.id, phone=player.phone) for seat, player in seated.items()}
        )
        self._begin(Match(replace(header, players=names)), occupants, places, now)

    def open(self, match: Match, now: float) -> None:
        """Goes on with a match from a record, with each person at their seat's own pod."""
        seating = StoredSeating(match.header, {}, self._owners.players, current=False)
        occupants = seating.as_stored(self._owners.seating.shared, phones_on=self._phones_on)
        self._begin(match, occupants, seating.places, now)
        if match.status.over:
            self._only_looked_at = self.live

    def restore(self, saved: SavedGame, now: float) -> None:
        """Goes on with the match that was in play when the table stopped, on the same devices."""
        seating = StoredSeating(
            saved.match.header, saved.seating, self._owners.players, current=True
        )
        occupants = seating.as_stored(self._owners.seating.shared, phones_on=self._phones_on)
        self._go_live(saved, occupants, seating.places, now, from_store=True)

    def resume(self, saved: SavedGame, now: float) -> None:
        """Goes on with a match that was put aside. Its players get it wherever they now sit."""
        owners = self._owners
        self.close()
        self.put_aside = [game for game in self.put_aside if game.number != saved.number]
        self._entries.append(Resumed(saved.number))
        seating = StoredSeating(saved.match.header, saved.seating, owners.players, current=False)
        occupants = seating.as_seated_now(owners.people, owners.seating, phones_on=self._phones_on)
        self._go_live(saved, occupants, seating.places, now, from_store=True).lay_out_afresh()

    def close(self) -> None:
        """Returns to the lobby. A match that is not over is put aside."""
        self._record()
        if live := self.in_play:
            turn, seats = live.status.turn, live.match.header.seats
            self._entries.append(PutAside(live.number, turn))
            summary = GameSummary(live.number, live.game.id, seats, "", turn, self._seating(live))
            self.put_aside.insert(0, summary)
        self.live = self._recorder = None
        for seat, (controller, _) in self._owners.seating.occupants.items():
            if isinstance(controller, Bot | Absent):
                self._owners.seating.free(seat)

    def count_results(self) -> None:
        """Counts a match that has just ended, so that its finale shows the new scores."""
        if self.live and not self.in_play:
            self._record()

    def take_entries(self) -> list[Entry]:
        """Returns what the store has not been given yet."""
        self._record()
        entries, self._entries = self._entries, []
        return entries

    @property
    def _phones_on(self) -> bool:
        return self._owners.preferences.settings.web.lan

    def _begin(
        self, match: Match, occupants: dict[Seat, Occupant], places: Places, now: float
    ) -> None:
        self.close()
        self.last_number += 1
        self._entries.append(Began(self.last_number, match.header.line()))
        self._go_live(SavedGame(self.last_number, match, {}), occupants, places, now)

    def _go_live(
        self,
        saved: SavedGame,
        occupants: dict[Seat, Occupant],
        places: Places,
        now: float,
        *,
        from_store: bool = False,
    ) -> LiveMatch:
        owners, match = self._owners, saved.match
        before = owners.seating.phones.values()
        owners.seating.arrange(occupants)
        for phone in set(before) - set(owners.seating.phones.values()):
            owners.presence.dismiss(phone, "not_playing")
        self.latest, self.picked = match, match.game
        self._recorder = Recorder(saved, from_store=from_store)
        self.live = LiveMatch(
            saved.number,
            match,
            places,
            Marks(saved.marks),
            owners.seating,
            owners.preferences,
            self._streams,
            owners.outbox,
        )
        self.live.begin(now)
        if from_store:
            self.live.pause(now, after_a_break=True)
        return self.live

    def _seating(self, live: LiveMatch) -> Json:
        """Returns the seating to store. Every event asks, so it is only written after a change."""
        places, seating, players = live.places, self._owners.seating, self._owners.players
        basis = live, dict(places.by_seat), places.handovers, seating.occupants, players.revision
        if basis != self._written[0]:
            self._written = basis, write_seating(live.game, places, seating, players)
        return self._written[1]

    def _record(self) -> None:
        live, recorder = self.live, self._recorder
        if not (live and recorder) or recorder.ended:
            return
        seating, marks = self._seating(live), live.marks.by_seat
        for entry in recorder.new_entries(live.match.actions, seating, marks, live.status):
            self._entries.append(entry)
            if isinstance(entry, Ended):
                self._count(live, entry.winner)

    def _count(self, live: LiveMatch, winner: Seat | None) -> None:
        """Counts a finished match. It counts for nobody whose seat a bot finished."""
        players = self._owners.players
        if winner:
            self.wins[live.game.id][winner] += 1
        if live is self._only_looked_at:
            return
        for seat in live.match.header.seats:
            if player := players.find(live.places.playing(seat)):
                results = player.results.after(live.number, won=seat == winner)
                players.update(player.id, results=results)
        self._tonight.count_game(players.find(live.places.playing(winner)) if winner else None)
