"""Defines the three levels of bot. Each gets only its seat's view and a random source."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias, TypeVar

from pi_app.games.quintet.bots.danger import danger
from pi_app.games.quintet.bots.evaluation import outlook
from pi_app.games.quintet.bots.order_value import weak_survivor
from pi_app.games.quintet.rules import actions
from pi_app.games.quintet.rules.position import (
    Circle,
    Move,
    Phase,
    Position,
    after_move,
    after_order,
    circles,
    moves,
)
from pi_app.games.quintet.rules.view import View
from pi_app.prompts import Action

Option = TypeVar("Option")
Judge: TypeAlias = Callable[[Position, Option], float]
"""Scores a move or an order: the higher, the better."""


def novice(view: View, rng: Random) -> Action:
    """Kills when it can and otherwise moves at random. As sixth player it sets a random order."""
    position = view.position
    if position.phase is Phase.ORDER:
        return actions.order(position.actor, rng.choice(circles(position)))
    if position.phase is Phase.MOVE:
        options = moves(position)
        killing = [move for move in options if after_move(position, move)[1]]
        return actions.move(position.actor, rng.choice(killing or options))
    return actions.roll(position.actor)


def regular(view: View, rng: Random) -> Action:
    """Kills when it can, and otherwise goes where its killer's next roll is least likely to reach.

    As sixth player it strikes at players with two pawns, or else sets them on each other.
    """
    return _act(view.position, rng, _kill_or_hide, _wear_down)


def expert(view: View, rng: Random) -> Action:
    """Plays for its best chance to win the duel: see `foresight` and, as sixth, `steering`."""
    return _act(view.position, rng, _look_ahead, _steer)


def _act(position: Position, rng: Random, move: Judge[Move], order: Judge[Circle]) -> Action:
    if position.phase is Phase.ORDER:
        return actions.order(position.actor, _best(position, circles(position), order, rng))
    if position.phase is Phase.MOVE:
        return actions.move(position.actor, _best(position, moves(position), move, rng))
    return actions.roll(position.actor)


def _best(position: Position, options: list[Option], judge: Judge[Option], rng: Random) -> Option:
    scores = [judge(position, option) for option in options]
    top = max(scores)
    return rng.choice([o for o, score in zip(options, scores, strict=True) if score == top])


def _kill_or_hide(position: Position, move: Move) -> float:
    after, murders = after_move(position, move)
    return 2 * len(murders) - (0 if after.phase is Phase.DUEL else danger(after, position.actor))


def _wear_down(position: Position, circle: Circle) -> float:
    after, _ = after_order(position, circle)
    strong = [seat for seat in circle if len(after.pawns[seat]) == 2]
    feuds = sum(circle[circle.index(seat) - 1] in strong for seat in strong)
    return feuds - len(circle) * len(strong)


def _look_ahead(position: Position, move: Move) -> float:
    return outlook(after_move(position, move)[0], position.actor)


def _steer(position: Position, circle: Circle) -> float:
    return weak_survivor(after_order(position, circle)[0])
