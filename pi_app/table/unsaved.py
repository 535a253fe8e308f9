"""Works out what the journal has yet to be told, so that no command can forget to tell it."""

from pi_app.games.entries import Acted, Ended, Entry, Json, Seated, Undone
from pi_app.table.live_match import LiveMatch
from pi_app.table.seating import Seating


class Ledger:
    def __init__(self, sitting: LiveMatch, seating: Seating, stored_actions: int) -> None:
        self._sitting, self._seating = sitting, seating
        self._actions = sitting.match.actions[:stored_actions]
        self._seated: Json = {}
        self._ended = False

    def news(self) -> list[Entry]:
        number, actions = self._sitting.number, self._sitting.match.actions
        entries: list[Entry] = []
        if (seated := self._seating.stored()) != self._seated and not self._ended:
            self._seated = seated
            entries.append(Seated(number, seated))
        kept = min(len(actions), len(self._actions))
        while kept and actions[kept - 1] is not self._actions[kept - 1]:
            kept -= 1
        if kept < len(self._actions):
            entries.append(Undone(number, kept))
        entries += [Acted(number, action) for action in actions[kept:]]
        self._actions[kept:] = actions[kept:]
        # Only once it has been shown: a game cut off on its last roll comes back to its finale.
        if (status := self._sitting.status).over and not self._ended:
            self._ended = True
            entries.append(Ended(number, status.winner))
        return entries
