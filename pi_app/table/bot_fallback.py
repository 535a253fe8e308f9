"""Which function decides for a bot's seat, and what takes its place when it fails."""

from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from pi_app.games.protocol import AnyGame
from pi_app.prompts import Action, Ask, Play
from pi_app.seats import Seat

_MOST_PROMPTS = 2000


class BotChooser:
    """Counts each seat's failures in one match. Each failure drops the seat by one level.

    Below the weakest level comes `first_offered`. It could never finish a game by itself, so it
    takes one decision, and the weakest level is then tried again.
    """

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._levels_dropped: dict[Seat, int] = {}
        self._last_resort_due: set[Seat] = set()
        self._last_resort_used: set[Seat] = set()

    def bot(self, seat: Seat, level: str) -> Callable[[Any, Random], Action]:
        """Returns the function for this seat's next decision."""
        if seat in self._last_resort_due:
            self._last_resort_due.remove(seat)
            self._last_resort_used.add(seat)
            return partial(first_offered, self._game)
        self._last_resort_used.discard(seat)
        levels = list(self._game.bots)
        at = levels.index(level) - self._levels_dropped.get(seat, 0)
        return self._game.bots[levels[max(0, at)]]

    def has_failed(self, seat: Seat) -> bool:
        """Returns whether any bot has failed in this seat."""
        return seat in self._levels_dropped

    def drop_a_level(self, seat: Seat, level: str) -> bool:
        """Counts a failure, and returns whether there is a simpler bot left to try."""
        if seat in self._last_resort_used:
            return False
        self._levels_dropped[seat] = self._levels_dropped.get(seat, 0) + 1
        if self._levels_dropped[seat] > list(self._game.bots).index(level):
            self._last_resort_due.add(seat)
        return True


def first_offered(game: AnyGame, view: Any, rng: Random) -> Action:
    """Returns the nearest action in the prompt that a person would get."""
    prompts = deque([game.ask(view, rng)])
    for _ in range(_MOST_PROMPTS):
        if not prompts:
            break
        prompt = prompts.popleft()
        choices = prompt.choices[prompt.start :] + prompt.choices[: prompt.start]
        for choice in choices:
            if isinstance(choice.then, Play):
                return choice.then.action
        prompts += (choice.then.prompt() for choice in choices if isinstance(choice.then, Ask))
    raise LookupError("the game's prompt leads to no action")
