"""The owners of the table's state, gathered for the code that builds prompts from them."""

from pi_app.config.settings import Settings
from pi_app.games.entries import Entry, StoredState
from pi_app.games.randomness import RandomStreams
from pi_app.model.controllers import Phone, Pod
from pi_app.table import stored_seating
from pi_app.table.hardware import HardwareStatus
from pi_app.table.live_match import LiveMatch
from pi_app.table.matches import Matches
from pi_app.table.outbox import Outbox
from pi_app.table.players import Players
from pi_app.table.preferences import Preferences
from pi_app.table.seating import Seating
from pi_app.table.takeovers import Takeovers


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
        self.outbox = outbox = Outbox()
        self.preferences = Preferences(settings, stored.notes)
        self.hardware = HardwareStatus(settings, outbox, can_power_off=can_power_off)
        self.seating = seating = Seating(settings.table.pods)
        self.players = players = Players(seating, self.preferences)
        if settings.web.lan:
            stored_seating.seat_stored_phones(stored.notes.get(stored_seating.PHONES_NOTE), players)
        self.matches = Matches(stored, seating, players, self.preferences, streams, outbox, now)
        self.takeovers = Takeovers(self.matches, seating, players, self.hardware, outbox, now)

    @property
    def settings(self) -> Settings:
        """Returns the settings in force."""
        return self.preferences.settings

    @property
    def live(self) -> LiveMatch | None:
        """Returns the match in play, or None in the lobby."""
        return self.matches.live

    def set_time(self, now: float) -> None:
        self.now = now

    def answering_device(self) -> Pod | Phone | None:
        """Returns the device with the game's question: a player's, or someone's for a bot."""
        live, seating = self.live, self.seating
        if not live or self.takeovers.open or live.paused or not (seat := live.status.to_act):
            return None
        if live.for_bot:
            broken = self.hardware.broken_pods
            pods = sorted(seating.pods, key=lambda pod: pod.number)
            devices: list[Pod | Phone] = [*pods, *seating.phones.values()]
            return min(devices, key=lambda d: (d in broken, not seating.holder(d)), default=None)
        return seating.device(seat) if live.waits_for(seat) else None

    def take_entries(self) -> list[Entry]:
        """Returns every change that the store has not been given yet."""
        phones = stored_seating.write_phones(self.seating, self.players)
        self.preferences.note(stored_seating.PHONES_NOTE, phones)
        return [*self.matches.take_entries(), *self.preferences.take_entries()]
