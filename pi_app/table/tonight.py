"""Who has won how many of this evening's games."""

from collections import Counter

from pi_app.table.players import Player
from pi_app.table.preferences import Preferences

EVENING_SECONDS = 6 * 3600
"""An evening is over once this long has passed with no game finished."""
_NOTE = "tonight"


class Tonight:
    """Owns this evening's scores. They are stored, so that a restart does not lose them."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._wall_time = 0.0

    def set_wall_time(self, seconds: float) -> None:
        """Takes the time of day, in seconds since 1970."""
        self._wall_time = seconds

    @property
    def has_begun(self) -> bool:
        """Returns whether a game has been finished this evening."""
        note = self._preferences.notes.get(_NOTE)
        # A Pi has no clock of its own, so the time may also have gone backwards.
        return bool(note and abs(self._wall_time - note["at"]) < EVENING_SECONDS)

    def wins(self, player: Player) -> int:
        """Returns how many games this player has won this evening."""
        wins = self._wins()
        return sum(wins[str(id)] for id in (player.id, *player.merged))

    def count_game(self, winner: Player | None) -> None:
        """Adds a finished game. None stands for a bot, or for nobody."""
        wins = self._wins() + Counter([str(winner.id)] if winner else [])
        self._preferences.note(_NOTE, {"at": round(self._wall_time), "wins": dict(wins)})

    def _wins(self) -> Counter[str]:
        return Counter(self._preferences.notes[_NOTE]["wins"] if self.has_begun else {})
