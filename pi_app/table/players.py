"""What the person in each seat has chosen: a name, a language and a level of help."""

from collections.abc import Mapping
from functools import lru_cache

from pi_app.games.protocol import AnyGame
from pi_app.model.controllers import Device, Phone, Pod
from pi_app.seats import STYLES, Seat
from pi_app.table.preferences import Preferences
from pi_app.table.seating import Seating
from pi_app.text import Names, Renamed
from pi_app.words import LANGUAGES


class Players:
    """Owns each seat's language and notebook level, and the name that was typed on each phone."""

    def __init__(self, seating: Seating, preferences: Preferences) -> None:
        self._seating, self._preferences = seating, preferences
        self._names: dict[Phone, str] = {}
        self._languages: dict[Seat, str] = {}
        self._levels: dict[Seat, str] = {}

    @property
    def typed_names(self) -> dict[Seat, str]:
        """Returns the name of each seated player who has given one."""
        phones = self._seating.phones
        return {seat: name for seat, phone in phones.items() if (name := self._names.get(phone))}

    @property
    def names(self) -> Names:
        """Returns the names that replace a catalogue's: the house's and the players'."""
        return self._preferences.settings.names + as_names(tuple(self.typed_names.items()))

    @property
    def chosen_languages(self) -> Mapping[Seat, str]:
        """Returns the language of each seat that has picked one."""
        return self._languages

    @property
    def chosen_levels(self) -> Mapping[Seat, str]:
        """Returns the notebook level of each seat that has picked one."""
        return self._levels

    def language(self, seat: Seat) -> str:
        """Returns this seat's language, which is the table's until it picks one."""
        return self._languages.get(seat) or self._preferences.settings.table.language

    @property
    def public_language(self) -> str:
        """Returns the language that everyone at the table reads, or else the table's."""
        read = set(map(self.language, self._seating.people))
        return read.pop() if len(read) == 1 else self._preferences.settings.table.language

    def level(self, seat: Seat, game: AnyGame) -> str | None:
        """Returns this seat's notebook level, or None for a bot or a game with no notebook."""
        if seat not in self._seating.people or not game.notebook_levels:
            return None
        chosen = self._levels.get(seat)
        return chosen if chosen in game.notebook_levels else plain_level(game)

    def set_language(self, seat: Seat, language: str) -> None:
        """Sets a seat's language. A stored one whose files are gone is ignored."""
        if language in LANGUAGES:
            self._languages[seat] = language

    def set_level(self, seat: Seat, level: str) -> None:
        self._levels[seat] = level

    def sit_at_phone(self, seat: Seat, phone: Phone, name: str, language: str) -> None:
        """Seats a new phone, and forgets the names of phones that have no seat any more."""
        self._seating.assign(seat, phone)
        seated = self._seating.phones.values()
        self._names = {p: n for p, n in self._names.items() if p in seated} | {phone: name}
        self.set_language(seat, language)

    def sit_at_pod(self, seat: Seat, pod: Pod) -> None:
        """Seats a person at a pod. Someone who shares it starts in its holder's language."""
        if (holder := self._seating.holder(pod)) in self._languages:
            self._languages.setdefault(seat, self._languages[holder])
        self._seating.assign(seat, pod)

    def leave(self, device: Device) -> None:
        """Frees every seat on this device."""
        for seat in self._seating.seats_on(device):
            self._seating.free(seat)
            self._levels.pop(seat, None)


def plain_level(game: AnyGame) -> str:
    """Returns the notebook level that a seat starts on, and that a failed notebook drops to."""
    return game.notebook_levels[:2][-1]


@lru_cache(maxsize=8)
def as_names(typed: tuple[tuple[Seat, str], ...], topic: str = "players") -> Names:
    """Turns seats' typed names into entries for `Words`, each with a short form."""
    if not typed:
        return ()
    from pi_app.config.naming import short_form

    return tuple(
        Renamed(f"{topic}.{STYLES[seat].id}", name, short_form(name))
        for seat, name in typed
        if name
    )
