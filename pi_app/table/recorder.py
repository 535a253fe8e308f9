"""Works out what the store has yet to be told of a match, so that no command can forget to."""

from collections.abc import Sequence

from pi_app.games.entries import Acted, Ended, Entry, Json, Seated, Undone
from pi_app.games.protocol import Status
from pi_app.prompts import Action


class Recorder:
    """Compares a match with what was last stored of it."""

    def __init__(self, number: int, stored_actions: Sequence[Action]) -> None:
        self._number = number
        self._actions = list(stored_actions)
        self._seating: Json = {}
        self._ended = False

    def new_entries(self, actions: Sequence[Action], seating: Json, shown: Status) -> list[Entry]:
        """Returns the entries that bring the store up to date, and takes them to be stored."""
        number = self._number
        entries: list[Entry] = []
        if seating != self._seating and not self._ended:
            self._seating = seating
            entries.append(Seated(number, seating))
        kept = min(len(actions), len(self._actions))
        while kept and actions[kept - 1] is not self._actions[kept - 1]:
            kept -= 1
        if kept < len(self._actions):
            entries.append(Undone(number, kept))
        entries += [Acted(number, action) for action in actions[kept:]]
        self._actions[kept:] = actions[kept:]
        # Only once it has been shown: a game cut off on its last roll comes back to its finale.
        if shown.over and not self._ended:
            self._ended = True
            entries.append(Ended(number, shown.winner))
        return entries
