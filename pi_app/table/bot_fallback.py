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
    """Counts each seat's failures in one match. Each failure drops the seat by one level."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._failures: dict[Seat, int] = {}

    def bot(self, seat: Seat, level: str) -> Callable[[Any, Random], Action]:
        """Returns the strongest bot, up to `level`, that has not failed in this seat."""
        fallbacks = self._fallbacks(level)
        return fallbacks[min(self._failures.get(seat, 0), len(fallbacks) - 1)]

    def drop_a_level(self, seat: Seat, level: str) -> bool:
        """Counts a failure, and returns whether there is a simpler bot left to try."""
        self._failures[seat] = self._failures.get(seat, 0) + 1
        return self._failures[seat] < len(self._fallbacks(level))

    def _fallbacks(self, level: str) -> list[Callable[[Any, Random], Action]]:
        levels = list(self._game.bots)
        weaker = reversed(levels[: levels.index(level) + 1])
        return [*(self._game.bots[name] for name in weaker), partial(first_offered, self._game)]


def first_offered(game: AnyGame, view: Any, rng: Random) -> Action:
    """Returns the nearest action in the prompt that a person would get. It is the simplest bot."""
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
