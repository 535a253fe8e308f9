"""Values an order for the sixth player, by the chance that the survivor has only one pawn.

An order lasts until the next murder, so all that it decides is whose pawn falls next. The first
round is worked out from the dice, and later ones from who has how many pawns. Floats are used as
in `foresight`.
"""

from functools import cache
from itertools import permutations

from pi_app.games.quintet.bots.danger import danger
from pi_app.games.quintet.bots.evaluation import Counts, counts, in_turn, less_one
from pi_app.games.quintet.rules.position import Phase, Position

_REACH = {1: 3, 2: 8}
"""By a hunter's pawns: roughly how many rooms one roll offers."""


def weak_survivor(position: Position) -> float:
    """Estimates, just after an order and its strikes, the chance of a one-pawn survivor."""
    seats = in_turn(position)
    players = counts(position, seats)
    if position.phase is not Phase.ROLL:
        return _at_best(players)
    total, quiet = 0.0, 1.0
    for seat in seats:
        victim = position.victim_of(seat)
        murder = quiet * danger(position, victim)
        total += murder * _at_best(less_one(players, len(position.pawns[victim])))
        quiet -= murder
    return total + quiet * _in_time(tuple(len(position.pawns[s]) for s in position.circle))


@cache
def _at_best(players: Counts) -> float:
    if len(players) == 1:
        return float(players[0] == 1)
    return max(_in_time(circle) for circle in permutations(players))


@cache
def _in_time(circle: tuple[int, ...]) -> float:
    """Estimates the same chance from each player's pawns alone, in the order of the circle."""
    total, weight = 0.0, 0
    for index, prey in enumerate(circle):
        rate = _REACH[circle[index - 1]] * prey
        total += rate * _at_best(less_one(tuple(sorted(circle)), prey))
        weight += rate
    return total / weight
