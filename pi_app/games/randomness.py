"""Supplies the random sources for dice, deals and bots."""

from random import Random, SystemRandom

from pi_app.model.frozen import frozen


@frozen
class RandomStreams:
    """Gives the system's random source or, given a seed, a separate stream for each use.

    Separate streams keep secrets out of the dice: how much a bot drew while it looked at its
    cards has no bearing on the next roll.
    """

    seed: int | None

    def stream(self, *use: object) -> Random:
        if self.seed is None:
            return SystemRandom()
        return Random("/".join(map(str, (self.seed, *use))))
