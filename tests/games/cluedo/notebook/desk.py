"""A desk that never keeps anyone waiting, and ways to read a notebook."""

from dataclasses import dataclass, field
from functools import partial

from pi_app.games.cluedo import GAME
from pi_app.prompts import Run
from tests.games.cluedo.evening import bot_game, choice


@dataclass
class Desk:
    level: str
    marks: dict = field(default_factory=dict)

    def mark(self, key, value, back=0):
        return Run(partial(self.marks.__setitem__, key, value), back)

    def later(self, key, work, slot=None):
        hash((key, slot))
        return work()


def opened(view, desk, item, *path):
    prompt = next(c for c in GAME.notebook(view, desk) if c.id == item).then.prompt()
    for step in path:
        prompt = choice(prompt, step).then.prompt()
    return prompt


def position(seed, share=0.7):
    """A seat's view, that far through a game of novices, and the state behind it."""
    match = bot_game(seed, rashness=0.03)
    state = match.states[int(len(match.states) * share)]
    return GAME.rules.view(state, match.header.seats[seed % 3]), state
