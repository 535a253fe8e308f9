"""A position and what follows from it, with no checks and no history: what a bot searches with.

Every function here trusts its caller. `rules` checks an action first, and keeps the history.
"""

from collections.abc import Iterator
from enum import Enum
from itertools import permutations
from typing import NamedTuple, TypeAlias

from pi_app.games.quintet.rules.board import CENTRE, LIMBO, RING, Place, central_room, either_way
from pi_app.seats import SEATS, Seat

Pawns: TypeAlias = tuple[tuple[Place, ...], ...]
"""Each seat's sorted places, indexed by seat. Index 0 is empty."""
Move: TypeAlias = tuple[tuple[Place, Place], ...]
"""From and to for each pawn moved, sorted."""
Circle: TypeAlias = tuple[Seat, ...]
"""Each kills the next, and the last kills the first. The lowest seat comes first."""

NOBODY: Seat = 0
LIMBO_FACE = 6
KILLING_FACE = 5


class Phase(Enum):
    DRAW = "draw"
    ORDER = "order"
    ROLL = "roll"
    MOVE = "move"
    DUEL = "duel"
    OVER = "over"


class Murder(NamedTuple):
    killer: Seat
    victim: Seat
    place: Place


class Draw(NamedTuple):
    rolling: tuple[Seat, ...] = SEATS
    """Who is in this round."""
    faces: tuple[int, ...] = ()
    """What they have rolled so far."""
    first_faces: tuple[int, ...] = ()
    """All six seats' first rolls, once the first round is over."""


class Position(NamedTuple):
    phase: Phase = Phase.DRAW
    actor: Seat = SEATS[0]
    """Who acts next or, once the game is over, who won."""
    sixth: Seat = NOBODY
    pawns: Pawns = ((),) * (len(SEATS) + 1)
    circle: Circle = ()
    """The latest order as it was set, so it names those who have died since."""
    dice: tuple[int, ...] = ()
    """The roll that is waiting for its move."""
    next_up: Seat = NOBODY
    """The next turn goes to this seat, or to the first one alive after it."""
    draw: Draw | None = Draw()

    @property
    def five(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in SEATS if seat != self.sixth)

    @property
    def living(self) -> tuple[Seat, ...]:
        """Lists those of the five who have a pawn."""
        return tuple(seat for seat in SEATS if self.pawns[seat] and seat != self.sixth)

    def sector_of(self, seat: Seat) -> int:
        return seat - 1 if seat < self.sixth else seat - 2

    def home_of(self, seat: Seat) -> Place:
        return central_room(self.sector_of(seat))

    def counted_from(self, seat: Seat, place: Place) -> Place:
        """Returns where a pawn's steps start: its place or, from limbo, its central room."""
        return self.home_of(seat) if place == LIMBO else place

    def victim_of(self, seat: Seat) -> Seat:
        return self.circle[(self.circle.index(seat) + 1) % len(self.circle)]

    def killer_of(self, seat: Seat) -> Seat:
        return self.circle[self.circle.index(seat) - 1]

    def allies(self, seat: Seat, room: Place) -> tuple[Seat, ...]:
        """Lists everyone in the room who is neither this seat's killer nor its victim."""
        if room >= RING:
            return ()
        involved = seat, self.killer_of(seat), self.victim_of(seat)
        return tuple(s for s in self.circle if room in self.pawns[s] and s not in involved)

    def opponent_of(self, seat: Seat) -> Seat:
        """Returns the other seat in the duel."""
        return next(other for other in SEATS if other != seat and self.pawns[other])

    def with_pawns(self, seat: Seat, places: list[Place]) -> "Position":
        pawns = (*self.pawns[:seat], tuple(sorted(places)), *self.pawns[seat + 1 :])
        return self._replace(pawns=pawns)


Outcome: TypeAlias = tuple[Position, tuple[Murder, ...]]


def after_draw(position: Position, face: int) -> Position:
    """Applies one die of the draw. The sixth player is settled first, then who starts."""
    assert position.draw is not None
    rolling, faces, first_faces = position.draw
    faces += (face,)
    if len(faces) < len(rolling):
        return position._replace(actor=rolling[len(faces)], draw=Draw(rolling, faces, first_faces))
    first_faces = first_faces or faces
    best = _highest(rolling, faces)
    if len(best) == 1 and position.sixth == NOBODY:
        position = position._replace(sixth=best[0])
        best = _highest(position.five, tuple(first_faces[seat - 1] for seat in position.five))
    if len(best) > 1:
        return position._replace(actor=best[0], draw=Draw(best, (), first_faces))
    for seat in position.five:
        position = position.with_pawns(seat, [position.home_of(seat)] * 2)
    return position._replace(phase=Phase.ORDER, actor=position.sixth, next_up=best[0], draw=None)


def _highest(seats: tuple[Seat, ...], faces: tuple[int, ...]) -> tuple[Seat, ...]:
    return tuple(seat for seat, face in zip(seats, faces, strict=True) if face == max(faces))


def circles(position: Position) -> list[Circle]:
    lowest, *others = position.living
    return [(lowest, *rest) for rest in permutations(others)]


def from_lowest(circle: Circle) -> Circle:
    start = circle.index(min(circle))
    return circle[start:] + circle[:start]


def after_order(position: Position, circle: Circle) -> Outcome:
    """Sets the circle. Whoever has a new victim then strikes with each pawn, in turn."""
    before, position = position, position._replace(circle=circle)
    murders: tuple[Murder, ...] = ()
    if before.circle:
        for killer in circle:
            if position.victim_of(killer) != before.victim_of(killer):
                position, struck = _strike(position, killer, position.pawns[killer])
                murders += struck
    return _carry_on(position, murders), murders


def after_roll(position: Position, dice: tuple[int, ...]) -> Position:
    return position._replace(phase=Phase.MOVE, dice=dice)


def moves(position: Position) -> list[Move]:
    """Lists every different move with the dice just rolled."""
    return sorted(set(_moves(position)))


def _moves(position: Position) -> Iterator[Move]:
    seat, (one, other) = position.actor, position.dice
    pawns = position.pawns[seat]

    def ends(pawn: Place, die: int) -> tuple[Place, ...]:
        rooms = either_way(position.counted_from(seat, pawn), die)
        return (*rooms, LIMBO) if die == LIMBO_FACE and pawn != LIMBO else rooms

    for pawn in (LIMBO,) if LIMBO in pawns else pawns:
        for room in either_way(position.counted_from(seat, pawn), one + other):
            yield ((pawn, room),)
    if len(pawns) == 1:
        if LIMBO_FACE in position.dice and pawns[0] != LIMBO:
            yield ((pawns[0], LIMBO),)
        return
    for first_die, second_die in (one, other), (other, one):
        for first_end in ends(pawns[0], first_die):
            for second_end in ends(pawns[1], second_die):
                if not first_end == second_end == LIMBO:
                    yield tuple(sorted([(pawns[0], first_end), (pawns[1], second_end)]))


def landed(position: Position, move: Move) -> Position:
    """Returns the position with the pawns moved, before any murder is judged."""
    places = list(position.pawns[position.actor])
    for start, _ in move:
        places.remove(start)
    return position.with_pawns(position.actor, places + [end for _, end in move])


def after_move(position: Position, move: Move) -> Outcome:
    seat = position.actor
    position, murders = _strike(landed(position, move), seat, tuple(end for _, end in move))
    return _carry_on(position._replace(dice=(), next_up=seat % len(SEATS) + 1), murders), murders


def _strike(position: Position, killer: Seat, rooms: tuple[Place, ...]) -> Outcome:
    """Lets each of these pawns kill one unprotected pawn of its victim in the same room."""
    victim = position.victim_of(killer)
    murders: tuple[Murder, ...] = ()
    for room in rooms:
        if room != LIMBO and room in position.pawns[victim] and not position.allies(victim, room):
            left = list(position.pawns[victim])
            left.remove(room)
            position = position.with_pawns(victim, left)
            murders += (Murder(killer, victim, room),)
    return position, murders


def _carry_on(position: Position, murders: tuple[Murder, ...]) -> Position:
    living = position.living
    if len(living) == 1:
        position = position.with_pawns(living[0], [CENTRE] * len(position.pawns[living[0]]))
        position = position.with_pawns(position.sixth, [CENTRE] * 2)
        return position._replace(phase=Phase.DUEL, actor=position.sixth, circle=(), next_up=NOBODY)
    if murders:
        return position._replace(phase=Phase.ORDER, actor=position.sixth)
    actor = next((seat for seat in living if seat >= position.next_up), living[0])
    return position._replace(phase=Phase.ROLL, actor=actor)


def after_duel_roll(position: Position, dice: tuple[int, ...]) -> Outcome:
    roller = position.actor
    opponent = position.opponent_of(roller)
    own = len(position.pawns[roller])
    hidden = min(dice.count(LIMBO_FACE), own)
    position = position.with_pawns(roller, [CENTRE] * (own - hidden) + [LIMBO] * hidden)

    left = list(position.pawns[opponent])
    killed: list[Place] = []
    if dice.count(KILLING_FACE) == 2:
        killed, left = left, []
    elif KILLING_FACE in dice and CENTRE in left:
        killed = [CENTRE]
        left.remove(CENTRE)
    position = position.with_pawns(opponent, left)
    murders = tuple(Murder(roller, opponent, place) for place in killed)
    if not left:
        return position._replace(phase=Phase.OVER), murders
    return position._replace(actor=opponent), murders
