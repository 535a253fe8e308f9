"""Cluedo's three levels of bot, and the expert's opinion as a hint.

The expert and its counting engine are imported on first use, to keep them out of the launch.
"""

from collections.abc import Callable, Mapping
from random import Random

from pi_app.games.cluedo.bots.novice import novice
from pi_app.games.cluedo.bots.regular import regular
from pi_app.games.cluedo.rules.cards import Card, Trio
from pi_app.games.cluedo.rules.state import View
from pi_app.model.frozen import frozen
from pi_app.prompts import Action


@frozen
class Advice:
    room: Card
    """To head for, or the one to ask in now."""
    suspect: Card
    weapon: Card
    accuse: Trio | None = None
    """The answer, once it is proved."""


def expert(view: View, rng: Random) -> Action:
    from pi_app.games.cluedo.bots.expertise import choose

    return choose(view, rng)


def advice(view: View) -> Advice:
    """Returns what the expert would do in this seat, on anyone's turn.

    It never advises a gamble.
    """
    from pi_app.games.cluedo.bots.expertise import advise

    return Advice(*advise(view))


BOTS: Mapping[str, Callable[[View, Random], Action]] = {
    "novice": novice,
    "regular": regular,
    "expert": expert,
}
