"""How many games one person has played and won."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from pi_app.model.frozen import frozen

PLAYER_NOTE = "player."
"""The store keeps each player as a note whose key is this and the player's id."""


@frozen
class Results:
    """One player's totals. Games are known by their numbers, so that two totals can be added."""

    games: int = 0
    wins: int = 0
    best_streak: int = 0
    streak: tuple[int, ...] = ()
    """The games won since the last loss."""
    last_loss: int = 0

    def after(self, number: int, *, won: bool) -> "Results":
        """Returns the totals with one more game in them."""
        streak = (*self.streak, number) if won else ()
        best, last_loss = max(self.best_streak, len(streak)), self.last_loss if won else number
        return Results(self.games + 1, self.wins + won, best, streak, last_loss)

    def __add__(self, other: "Results") -> "Results":
        last_loss = max(self.last_loss, other.last_loss)
        if not (self.games and other.games):
            return self if self.games else other
        streak = tuple(sorted(n for n in (*self.streak, *other.streak) if n > last_loss))
        best = max(self.best_streak, other.best_streak, len(streak))
        return Results(self.games + other.games, self.wins + other.wins, best, streak, last_loss)

    def as_json(self) -> dict[str, Any]:
        return {**asdict(self), "streak": list(self.streak)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Results":
        return cls(**{**stored, "streak": tuple(stored["streak"])})


class Standing(NamedTuple):
    """One line of the table of results."""

    name: str
    games: int
    wins: int
    streak: int
    best: int


def standings(players: Iterable[tuple[str, Results]]) -> list[Standing]:
    """Returns a line for each named player who has finished a game, with most wins first."""
    lines = [
        Standing(name, results.games, results.wins, len(results.streak), results.best_streak)
        for name, results in players
        if name and results.games
    ]
    return sorted(lines, key=lambda line: (-line.wins, line.games, line.name.casefold()))


def stored_standings(notes: Mapping[str, Any]) -> list[Standing]:
    """Returns the table of results from the store's notes."""
    players = (note for key, note in notes.items() if key.startswith(PLAYER_NOTE))
    return standings((note["name"], Results.from_json(note["results"])) for note in players)
