"""At the pace "wait", an action that people must follow stays up until one of them presses OK."""

from pi_app.table.bot_pace import AFTER_OK_SECONDS
from pi_app.table.chores import Chores
from pi_app.table.preferences import Preferences
from pi_app.table.seating import Seating


class OkWait:
    """Knows whether a match is waiting for an OK, or has just had one."""

    def __init__(self, chores: Chores, seating: Seating, preferences: Preferences) -> None:
        self._chores, self._seating, self._preferences = chores, seating, preferences
        self._needed = False
        self.quiet_until: float | None = None
        """When people are next asked something after an OK, which others may be pressing too."""

    @property
    def waiting(self) -> bool:
        """Returns whether the last action stays up. It never does with nobody there to press."""
        if not (self._needed and self._preferences.settings.table.pace == "wait"):
            return False
        return bool(self._seating.shared or self._seating.phones)

    @property
    def just_confirmed(self) -> bool:
        """Returns whether an OK came a moment ago."""
        return self.quiet_until is not None

    def after_action(self) -> None:
        """Starts to wait, if the last action is one that needs an OK."""
        paper = self._preferences.settings.on_paper
        self._needed = self._chores.need_ok(self._seating.people, paper=paper)

    def cancel(self) -> None:
        """Stops waiting, and leaves the orders to hands standing."""
        self._needed = False

    def confirm(self, now: float) -> None:
        """Takes someone's word that the board follows the game."""
        self._chores.mark_done()
        self._needed, self.quiet_until = False, now + AFTER_OK_SECONDS
