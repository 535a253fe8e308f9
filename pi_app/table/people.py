"""Answers questions about the people at the table, and keeps their choices."""

from pi_app.games.protocol import AnyGame
from pi_app.model.controllers import Device, Input, Shared
from pi_app.seats import Seat
from pi_app.table.players import Player, Players
from pi_app.table.preferences import Preferences
from pi_app.table.presence import Presence
from pi_app.table.seating import Seating
from pi_app.words import LANGUAGES


class People:
    """Joins the seating to the players. It owns only the language of pods that nobody holds."""

    def __init__(
        self, players: Players, seating: Seating, presence: Presence, preferences: Preferences
    ) -> None:
        self._players, self._seating = players, seating
        self._presence, self._preferences = presence, preferences
        self._pod_languages: dict[Device, str] = {}

    def at(self, seat: Seat | None) -> Player | None:
        """Returns the player in a seat."""
        return self._players.find(self._seating.player(seat))

    def using(self, device: Device) -> Player | None:
        """Returns the player who holds a device."""
        return self.at(self._seating.holder(device))

    @property
    def seated(self) -> dict[Seat, Player]:
        """Returns the player in each person's seat, in seat order."""
        return {seat: p for seat in sorted(self._seating.people) if (p := self.at(seat))}

    def seat_of(self, player: Player | None) -> Seat | None:
        """Returns the seat in which a player sits."""
        return next((s for s, p in self.seated.items() if player and p.id == player.id), None)

    def is_away(self, seat: Seat) -> bool:
        """Returns whether this seat's person is away or gone."""
        return self._presence.is_away(self._seating.controller(seat))

    @property
    def present_devices(self) -> set[Input]:
        """Returns the devices of the people who are here."""
        here = (seat for seat in self._seating.people if not self.is_away(seat))
        return set(filter(None, map(self._seating.device, here)))

    def language(self, player: Player | None) -> str:
        """Returns a player's language, which is the table's until they pick one."""
        chosen = player.language if player else ""
        return chosen if chosen in LANGUAGES else self._preferences.settings.table.language

    def language_on(self, device: Device, unheld: str = "") -> str:
        """Returns a device's language. With no player, it is `unheld` or else the table's."""
        player = self.using(device)
        return (
            self.language(player)
            if player
            else self._pod_languages.get(device) or unheld or self.language(None)
        )

    @property
    def public_language(self) -> str:
        """Returns the language that everyone at the table reads, or else the table's."""
        read = set(map(self.language, self.seated.values()))
        return read.pop() if len(read) == 1 else self.language(None)

    def set_language(self, device: Device, language: str) -> None:
        """Sets the language of whoever holds a device, or of the next person to join there."""
        if player := self.using(device):
            self._players.update(player.id, language=language)
        else:
            self._pod_languages[device] = language

    def take_pod_language(self, pod: Shared) -> str:
        """Returns the language that a newcomer at this pod starts in, or "" for the table's."""
        holder = self.using(pod)
        return self._pod_languages.pop(pod, holder.language if holder else "")

    def level(self, seat: Seat, game: AnyGame) -> str | None:
        """Returns this seat's notebook level, or None for a bot or a game with no notebook."""
        if not (game.notebook_levels and (player := self.at(seat))):
            return None
        chosen = player.levels.get(game.id)
        return chosen if chosen in game.notebook_levels else plain_level(game)

    def set_level(self, seat: Seat, game: AnyGame, level: str) -> None:
        """Sets the notebook level of this seat's player, in this game."""
        if player := self.at(seat):
            self._players.update(player.id, levels={**player.levels, game.id: level})


def plain_level(game: AnyGame) -> str:
    """Returns the notebook level that a player starts on, and that a failed notebook drops to."""
    return game.first_level or game.notebook_levels[:2][-1]
