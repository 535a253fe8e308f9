"""The people whom the table knows, from one evening to the next.

A player is a person, not a seat or a device. One with no name is a guest.
"""

from collections.abc import Mapping
from dataclasses import asdict, field, replace
from typing import Any
from unicodedata import normalize

from pi_app.model.controllers import Phone
from pi_app.model.frozen import frozen
from pi_app.model.results import PLAYER_NOTE, Results
from pi_app.seats import Seat
from pi_app.table.preferences import Preferences

SECRET_SECONDS = (10, 30, 120, 0)
"""What a player may pick for `secret_seconds`, the default first."""
MOST_GUESTS = 50
"""Past this many, the guests who came first are forgotten."""
_LAST_ID_NOTE = "last_player"
_PHONES_NOTE = "phones"
"""Schema 1 kept each seated phone here, as its key, name and language, by seat."""


@frozen
class Player:
    """One person's name, choices and results."""

    id: int
    name: str = ""
    language: str = ""
    """Empty for the table's."""
    large_text: bool = False
    secret_seconds: int = SECRET_SECONDS[0]
    """How long a secret stays open with no press. 0 is for as long as the table is awake."""
    lessons: bool = True
    learned: tuple[str, ...] = ()
    """The lessons that they have read, each as its game's id, a full stop and its own."""
    levels: Mapping[str, str] = field(default_factory=dict)
    """The level of help in each game, by the game's id."""
    phone: str = ""
    """The key of the one phone that is this player's."""
    seat: Seat | None = None
    """The seat to which that phone returns between games, if it is free."""
    results: Results = field(default_factory=Results)
    merged: tuple[int, ...] = ()
    """The ids of the players who turned out to be this one. Saved games may still use them."""


class Players:
    """Owns every player. Each who has something to lose is kept as a note in the store."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        notes = preferences.notes
        kept = (_from_note(note) for key, note in notes.items() if key.startswith(PLAYER_NOTE))
        self._players = {player.id: player for player in sorted(kept, key=lambda p: p.id)}
        self._last_id: int = max([notes.get(_LAST_ID_NOTE, 0), *self._players])
        self.revision = 0
        """Goes up with every change."""
        for seat, (key, name, language) in notes.get(_PHONES_NOTE, {}).items():
            self.create(name=name, language=language, phone=key, seat=int(seat))
        preferences.note(_PHONES_NOTE, None)

    def find(self, id: int | None) -> Player | None:
        """Returns the player who has this id, or had it before a merge."""
        if id is None or id in self._players:
            return self._players.get(id or 0)
        return next((player for player in self._players.values() if id in player.merged), None)

    def called(self, name: str) -> Player | None:
        """Returns the player with this name, in any letter case."""
        wanted = _folded(name)
        return next((player for player in self.named if _folded(player.name) == wanted), None)

    def owner_of(self, phone: Phone) -> Player | None:
        """Returns the player whose phone this is."""
        return next((p for p in self._players.values() if p.phone == phone.key), None)

    @property
    def named(self) -> list[Player]:
        """Returns everyone who has a name, in alphabetical order."""
        return sorted((p for p in self._players.values() if p.name), key=lambda p: _folded(p.name))

    @property
    def with_phones(self) -> list[Player]:
        """Returns everyone who has a phone."""
        return [player for player in self._players.values() if player.phone]

    def create(self, **fields: Any) -> Player:
        """Adds a player, who is a guest unless given a name."""
        self._last_id += 1
        return self.restore_guest(self._last_id, **fields)

    def restore_guest(self, id: int, **fields: Any) -> Player:
        """Adds a player under an id from a saved game, for someone whom the store did not keep."""
        self._last_id = max(self._last_id, id)
        self._players[id] = Player(id)
        return self.update(id, **fields)

    def update(self, id: int, **changes: Any) -> Player:
        """Changes a player's fields. A phone that was another player's stops being theirs."""
        before = self.find(id)
        assert before
        owner = self.owner_of(Phone(changes["phone"])) if changes.get("phone") else None
        if owner and owner.id != before.id:
            self.update(owner.id, phone="", seat=None)
        player = self._players[before.id] = replace(before, **changes)
        note = _as_note(player) if _is_worth_keeping(player) else None
        self._preferences.note(f"{PLAYER_NOTE}{player.id}", note)
        self.revision += 1
        return player

    def merge(self, double: Player, into: Player) -> Player:
        """Makes two players one, with the name and choices of `into` and the results of both."""
        self.forget(double.id)
        return self.update(
            into.id,
            language=into.language or double.language,
            large_text=into.large_text or double.large_text,
            secret_seconds=(
                double.secret_seconds
                if into.secret_seconds == SECRET_SECONDS[0]
                else into.secret_seconds
            ),
            lessons=into.lessons and double.lessons,
            learned=tuple(dict.fromkeys(into.learned + double.learned)),
            levels={**double.levels, **into.levels},
            phone=into.phone or double.phone,
            results=into.results + double.results,
            merged=(*into.merged, double.id, *double.merged),
        )

    def forget(self, id: int) -> None:
        """Removes a player and their results. In saved games they become a guest."""
        del self._players[id]
        self._preferences.note(f"{PLAYER_NOTE}{id}", None)
        self.revision += 1

    def forget_old_guests(self, keep: set[int]) -> None:
        """Forgets the earliest guests past `MOST_GUESTS`, apart from these."""
        guests = [id for id, player in self._players.items() if not (player.name or id in keep)]
        for id in guests[:-MOST_GUESTS]:
            self.forget(id)

    def keep_last_id(self) -> None:
        """Notes the highest id, so that a later guest is never taken for one in a saved game."""
        self._preferences.note(_LAST_ID_NOTE, self._last_id or None)


def _folded(name: str) -> str:
    return normalize("NFKC", name).casefold()


def _is_worth_keeping(player: Player) -> bool:
    """A saved game has a guest's language, level and text size, but not these."""
    chosen = player.secret_seconds != SECRET_SECONDS[0] or not player.lessons
    return bool(player.name or player.phone or player.learned or chosen)


def _as_note(player: Player) -> dict[str, Any]:
    lists = {"merged": list(player.merged), "learned": list(player.learned)}
    return {**asdict(player), "results": player.results.as_json(), **lists}


def _from_note(note: Mapping[str, Any]) -> Player:
    lists = {key: tuple(note.get(key, ())) for key in ("merged", "learned")}
    return Player(**{**note, **lists, "results": Results.from_json(note["results"])})
