"""The owners of the table's state, gathered for the code that builds prompts from them."""

from pi_app.config.settings import Settings
from pi_app.games.entries import Entry, GameSummary, Seated, StoredState
from pi_app.games.randomness import RandomStreams
from pi_app.model.controllers import Device, Input, Pod
from pi_app.seats import STYLES, Seat
from pi_app.table.arrivals import Arrivals
from pi_app.table.hardware_status import HardwareStatus
from pi_app.table.live_match import LiveMatch
from pi_app.table.matches import Matches, Owners
from pi_app.table.names import as_renamed
from pi_app.table.outbox import Outbox
from pi_app.table.people import People
from pi_app.table.players import Players
from pi_app.table.preferences import Preferences
from pi_app.table.presence import Presence
from pi_app.table.seating import Seating
from pi_app.table.spelling import Drafts
from pi_app.table.stored_seating import read_part
from pi_app.table.story import TurnStarts, former_names
from pi_app.table.takeovers import Takeovers
from pi_app.table.tonight import Tonight
from pi_app.table.usb_seats import UsbSeats
from pi_app.text import Names


class TableState:
    """Holds one owner for each piece of state. Each is changed only by its own methods."""

    def __init__(
        self,
        settings: Settings,
        streams: RandomStreams,
        stored: StoredState,
        now: float,
        *,
        can_power_off: bool,
    ) -> None:
        self.now = now
        """The time of the event that is being handled."""
        self.outbox = Outbox()
        self.preferences = preferences = Preferences(settings, stored.notes)
        usb = UsbSeats(preferences)
        self.hardware = HardwareStatus(settings, self.outbox, usb, can_power_off=can_power_off)
        self.players = Players(preferences)
        self.seating = Seating(settings.table.pods, touch=settings.web.touch)
        self.presence = Presence(self.hardware)
        self.people = People(self.players, self.seating, self.presence, preferences)
        self.tonight = Tonight(preferences)
        self.drafts = Drafts()
        self.turn_starts = TurnStarts()
        owners = Owners(
            self.players, self.seating, self.people, self.presence, preferences, self.outbox
        )
        self.matches = Matches(stored, owners, self.tonight, streams)
        self.arrivals = Arrivals(owners, self.matches)
        self.takeovers = Takeovers(owners, self.matches, self.arrivals, self.hardware)

    @property
    def settings(self) -> Settings:
        """Returns the settings in force."""
        return self.preferences.settings

    @property
    def live(self) -> LiveMatch | None:
        """Returns the match in play or at its finale, or None in the lobby."""
        return self.matches.live

    def set_time(self, now: float) -> None:
        self.now = now

    def settle(self) -> None:
        """Draws the consequences of a change: for the open request, the results and the seats."""
        self.takeovers.review(self.now)
        self.matches.count_results()
        self.arrivals.free_the_gone()

    def viewer(self, device: Device) -> Seat | None:
        """Returns the seat whose secrets a device may show: its holder's, if that is their place.

        It is not while a shared pod is on its way to someone else, nor for a finale's latecomer.
        """
        live, seat = self.live, self.seating.holder(device)
        if not (live and seat and self.has_own_place(seat)):
            return None
        others = (other for other in self.seating.seats_on(device) if other != seat)
        return None if isinstance(device, Pod) and any(map(live.waits_for, others)) else seat

    def has_own_place(self, seat: Seat) -> bool:
        """Returns whether the person in a seat is the one who plays it in the live match."""
        playing = self.players.find(self.live.places.playing(seat)) if self.live else None
        return playing is not None and playing == self.people.at(seat)

    def answering_device(self) -> Input | None:
        """Returns the device with the game's question: a player's, or someone's for a bot."""
        live, seating = self.live, self.seating
        if not live or self.takeovers.open or live.paused or not (seat := live.status.to_act):
            return None
        if live.for_bot and not (live.ok.waiting or live.ok.just_confirmed):
            devices: list[Input] = [*seating.shared, *seating.phones.values()]
            is_away = self.presence.is_away
            return min(devices, key=lambda d: (is_away(d), not seating.holder(d)), default=None)
        return seating.device(seat) if live.waits_for(seat) else None

    def public_names(self) -> Names:
        """Returns the house's names, and those of the people at the table and in the story."""
        live, seated = self.live, self.people.seated
        playing = dict(seated)
        # At the finale a seat keeps the name of whoever played it, though they may have left.
        for seat in live.match.header.seats if live else ():
            playing.pop(seat, None)
            if live and (player := self.players.find(live.places.playing(seat))):
                playing[seat] = player
        names = {STYLES[seat].id: player.name for seat, player in sorted(playing.items())}
        names |= {str(player.id): player.name for player in seated.values()}
        if request := self.takeovers.open:
            place = live.places.by_seat.get(request.seat) if live else None
            owner = self.players.find(place.player) if place else None
            names |= {"asker": request.name, "owner": owner.name if owner else ""}
        own = tuple(as_renamed(key, name) for key, name in names.items() if name)
        return self.settings.names + own + (former_names(live.places.handovers) if live else ())

    def menu_names(self) -> Names:
        """Returns the names that only menus need: every known player's, and saved games'."""
        names = {str(player.id): player.name for player in self.players.named}
        for game in self.matches.put_aside:
            if "players" not in game.seating:
                old = read_part(game.seating, "names")
                names |= {f"game{game.number}_{seat}": name for seat, name in old.items()}
        return tuple(as_renamed(key, name) for key, name in names.items())

    def players_of(self, game: GameSummary) -> set[int]:
        """Returns the ids that the players of a saved game now have."""
        found = map(self.players.find, read_part(game.seating, "players").values())
        return {player.id for player in found if player}

    def take_entries(self) -> list[Entry]:
        """Returns every change that the store has not been given yet."""
        entries = self.matches.take_entries()
        if any(isinstance(entry, Seated) for entry in entries):
            self.players.keep_last_id()
        return [*entries, *self.preferences.take_entries()]
