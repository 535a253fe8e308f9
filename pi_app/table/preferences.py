"""The settings in force, and the other notes that the store keeps from one evening to the next."""

from collections.abc import Mapping
from typing import Any

from pi_app.config.preferences import preference, with_preferences
from pi_app.config.settings import Settings
from pi_app.games.entries import Noted


class Preferences:
    """Owns the stored notes, and lays those that change a setting over the settings file."""

    def __init__(self, from_file: Settings, notes: Mapping[str, Any]) -> None:
        self._from_file = from_file
        self._notes = dict(notes)
        self._unsaved: list[Noted] = []
        self.settings = with_preferences(from_file, notes)

    @property
    def notes(self) -> Mapping[str, Any]:
        """Returns every note, by its key."""
        return self._notes

    def prefer(self, key: str, value: Any) -> None:
        """Changes a setting, such as `table.pace`."""
        self.note(key, preference(self._from_file, key, value))
        self.settings = with_preferences(self._from_file, self._notes)

    def note(self, key: str, value: Any) -> None:
        """Keeps a value for later evenings. None forgets it."""
        if value != self._notes.get(key):
            self._notes[key] = value
            if value is None:
                del self._notes[key]
            self._unsaved.append(Noted(key, value))

    def take_entries(self) -> list[Noted]:
        """Returns the changes that the store has not been given yet."""
        unsaved, self._unsaved = self._unsaved, []
        return unsaved
