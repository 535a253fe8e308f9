"""The duel has no choices and ten positions, so its chances can be solved."""

from collections import Counter
from functools import cache

from pi_app.games.quintet.bots.danger import ROLLS
from pi_app.games.quintet.rules.board import CENTRE, LIMBO
from pi_app.games.quintet.rules.position import KILLING_FACE, LIMBO_FACE, Phase, Position
from pi_app.seats import Seat

_SWEEPS = 120
"""Far more than a percentage needs."""


def duel_chance(position: Position, seat: Seat) -> float:
    """Returns the chance that this one of the two duellists wins."""
    chance = 1.0
    if position.phase is not Phase.OVER:
        own, other = (
            position.pawns[s] for s in (position.actor, position.opponent_of(position.actor))
        )
        chance = _rollers_chances()[len(own), other.count(CENTRE), other.count(LIMBO)]
    return chance if seat == position.actor else 1 - chance


def survivors_chance(pawns: int) -> float:
    """Returns the chance that a survivor with this many pawns wins the duel."""
    return 1 - _rollers_chances()[2, pawns, 0]


@cache
def _rollers_chances() -> dict[tuple[int, int, int], float]:
    """Solves the roller's chance to win, by its pawns and the other's in centre and limbo."""
    rolls = Counter((roll.count(KILLING_FACE), roll.count(LIMBO_FACE)) for roll in ROLLS)
    opponents = (2, 0), (1, 1), (0, 2), (1, 0), (0, 1)
    chances = {(own, *other): 0.5 for own in (1, 2) for other in opponents}
    for _ in range(_SWEEPS):
        for own, exposed, hidden in chances:
            losing = 0.0
            for (fives, sixes), ways in rolls.items():
                left = 0 if fives == 2 else exposed + hidden - min(fives, exposed)
                if left:
                    losing += ways * chances[left, own - min(sixes, own), min(sixes, own)]
            chances[own, exposed, hidden] = 1 - losing / len(ROLLS)
    return chances
