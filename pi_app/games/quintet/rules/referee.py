"""Checks each action, says why one is refused, and keeps the history."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from pi_app.errors import IllegalAction, MalformedAction
from pi_app.games import fields
from pi_app.games.protocol import Options, Rules, Status
from pi_app.games.quintet.rules import actions
from pi_app.games.quintet.rules.board import CENTRE, LIMBO, NAMES, PLACES, distance
from pi_app.games.quintet.rules.position import (
    LIMBO_FACE,
    Circle,
    Move,
    Phase,
    Position,
    after_draw,
    after_duel_roll,
    after_move,
    after_order,
    after_roll,
    circles,
    moves,
)
from pi_app.games.quintet.rules.view import Event, History, View, pawns
from pi_app.prompts import Action
from pi_app.seats import SEATS, Seat

_DUE = {
    Phase.DRAW: ("roll", "roll in the draw"),
    Phase.ORDER: ("order", "set the order"),
    Phase.ROLL: ("roll", "roll"),
    Phase.MOVE: ("move", "move"),
    Phase.DUEL: ("roll", "roll in the duel"),
}
_NO_HISTORY = History()


@dataclass(frozen=True, slots=True)
class State:
    position: Position
    history: History = _NO_HISTORY
    turn: int = 0


def start(seats: tuple[Seat, ...], options: Options) -> State:
    if sorted(seats) != list(SEATS):
        raise MalformedAction("Quintet needs all six seats")
    if options:
        raise MalformedAction(f"Quintet has no option {fields.quoted(next(iter(options)))}")
    return State(Position())


def status(state: State) -> Status:
    position = state.position
    dead = () if position.phase is Phase.DRAW else set(position.five) - set(position.living)
    if position.phase is Phase.OVER:
        losers = frozenset(SEATS) - {position.actor}
        return Status(None, over=True, winner=position.actor, turn=state.turn, out=losers)
    return Status(position.actor, turn=state.turn, out=frozenset(dead))


def legal(state: State) -> list[Action]:
    position = state.position
    match position.phase:
        case Phase.OVER:
            return []
        case Phase.MOVE:
            return [actions.move(position.actor, move) for move in moves(position)]
        case Phase.ORDER:
            return [actions.order(position.actor, circle) for circle in circles(position)]
    return [actions.roll(position.actor)]


def chance(state: State, action: Action, rng: Random) -> Action:
    if action["do"] != "roll" or "dice" in action:
        return action
    return {**action, "dice": [rng.randint(1, 6) for _ in range(_dice_due(state.position))]}


def apply(state: State, action: Action) -> State:
    event = _event(state.position, action)
    begins_turn = event.after.phase in (Phase.ROLL, Phase.DUEL)
    return State(event.after, state.history.then(event), state.turn + begins_turn)


def view(state: State, seat: Seat | None) -> View:
    return View(seat, state.position, state.history)


def _dice_due(position: Position) -> int:
    return 1 if position.phase is Phase.DRAW else 2


def _event(position: Position, action: Action) -> Event:
    if position.phase is Phase.OVER:
        raise IllegalAction(f"the game is over: seat {position.actor} has won")
    kind, duty = _DUE[position.phase]
    if (action["do"], action["seat"]) != (kind, position.actor):
        attempt = "set the order" if action["do"] == "order" else action["do"]
        raise IllegalAction(
            f"seat {action['seat']} cannot {attempt} now: seat {position.actor} must {duty}"
        )
    if kind == "move":
        move = tuple((PLACES[start], PLACES[end]) for start, end in action["moves"])
        if move not in moves(position):
            raise IllegalAction(_fault_in_move(position, move))
        after, murders = after_move(position, move)
        return Event(position, after, position.dice, move, murders)
    if kind == "order":
        circle = tuple(action["circle"])
        _check_circle(position, circle)
        after, murders = after_order(position, circle)
        return Event(position, after, murders=murders, circle=circle)

    dice = tuple(action["dice"])
    if len(dice) != _dice_due(position):
        raise IllegalAction("a roll is one die in the draw, and two dice after it")
    if position.phase is Phase.DRAW:
        return Event(position, after_draw(position, dice[0]), dice)
    if position.phase is Phase.ROLL:
        return Event(position, after_roll(position, dice), dice)
    after, murders = after_duel_roll(position, dice)
    return Event(position, after, dice, murders=murders)


def _check_circle(position: Position, circle: Circle) -> None:
    for seat in circle:
        if seat == position.sixth:
            raise IllegalAction(f"seat {seat} is the sixth player, who is not in the circle")
        if seat not in position.living:
            raise IllegalAction(f"seat {seat} is dead, and has left the circle")
        if circle.count(seat) > 1:
            raise IllegalAction(f"the circle names seat {seat} more than once")
    for seat in position.living:
        if seat not in circle:
            raise IllegalAction(f"the circle leaves out seat {seat}, who is alive")


def _fault_in_move(position: Position, move: Move) -> str:
    """Says why a move is not among the legal ones."""
    seat, (one, other) = position.actor, position.dice
    own = position.pawns[seat]
    starts, ends = [start for start, _ in move], [end for _, end in move]
    for place in Counter(starts) - Counter(own):
        return f"seat {seat} has {'only one' if place in own else 'no'} pawn in {NAMES[place]}"
    if CENTRE in ends:
        return "no pawn goes to the centre before the duel"
    if LIMBO in own and LIMBO not in starts:
        return "the pawn in limbo must be among those moved"
    if (LIMBO, LIMBO) in move:
        return "a pawn cannot go straight back to limbo"
    if LIMBO in ends and LIMBO_FACE not in position.dice:
        return f"limbo needs a die that shows 6, and the dice are {one} and {other}"
    if ends.count(LIMBO) > 1:
        return "only one pawn may go to limbo, even on a double 6"
    if ends == [LIMBO]:
        return "when one pawn goes to limbo, the other must go the other die"
    lengths = " and ".join(
        f"{NAMES[start]} to {NAMES[end]} is "
        + str(LIMBO_FACE if end == LIMBO else distance(position.counted_from(seat, start), end))
        for start, end in move
    )
    if len(move) == 1:
        return f"a pawn moved alone goes the sum of the dice, {one + other}, but {lengths}"
    return f"two pawns go one die each, {one} and {other}, but {lengths}"


RULES: Rules[State, View] = Rules(
    seat_counts=range(len(SEATS), len(SEATS) + 1),
    start=start,
    read=actions.read,
    status=status,
    legal=legal,
    chance=chance,
    apply=apply,
    view=view,
    pawns=pawns,
    undoable=frozenset({"move", "order"}),
)
