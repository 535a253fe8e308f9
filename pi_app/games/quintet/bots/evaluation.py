"""Values a position for one of the five, as an estimate of its chance to win the game.

The round until its next turn is worked out from the dice, seat by seat. What lies beyond is
judged from pawn counts alone. The work is the same on every machine, and so is the result: floats
meet only + - * and /, and never `sum`, whose rounding differs between versions of Python.
"""

from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import TypeAlias

from pi_app.games.quintet.bots.danger import ROLLS, chance_to_reach, danger, reach
from pi_app.games.quintet.bots.duel import survivors_chance
from pi_app.games.quintet.rules.board import LIMBO, RING, Place
from pi_app.games.quintet.rules.position import Phase, Position, landed, moves
from pi_app.seats import SEATS, Seat

Counts: TypeAlias = tuple[int, ...]
"""How many pawns some living players have, sorted."""

_CARE = 0.6
"""How often the expert expects to lose a pawn, against another player with as many."""
_STAYS = 1 / 6
"""The share of a two-pawn player's moves that leave a given pawn where it is."""
_WARY = 0.8
"""How often one of the last few is expected to find its safest move."""
_FEW = 3
"""With no more players than this, every roll and move of the prey is tried."""
_STEPS = {
    1: [(way * steps, 6 - abs(7 - steps)) for steps in range(2, 13) for way in (1, -1)],
    2: [(way * steps, 6) for steps in range(1, 7) for way in (1, -1)],
}
"""By a player's pawns: how far one of them usually goes, and with how many of the 36 rolls."""


def outlook(position: Position, seat: Seat) -> float:
    """Estimates the chance to win of the seat that has just moved."""
    own = len(position.pawns[seat])
    if position.phase is Phase.DUEL:
        return survivors_chance(own)
    others = [s for s in in_turn(position) if s != seat]
    rivals = counts(position, others)
    now = _worth(own, rivals)
    risk, settled = _round(position, seat, others)
    gain = 0.0
    for other in others:
        if odds := _odds_of(other, position.victim_of(seat), settled, len(others)):
            after = _worth(own, less_one(rivals, len(position.pawns[other])))
            gain += odds * _next_shot(position, seat, other) * (after - now)
    return risk * _worth(own - 1, rivals) + (1 - risk) * (now + gain)


def in_turn(position: Position) -> list[Seat]:
    """Lists the living seats, starting with whoever rolls next."""
    return sorted(position.living, key=lambda seat: (seat - position.next_up) % len(SEATS))


def counts(position: Position, seats: list[Seat]) -> Counts:
    return tuple(sorted(len(position.pawns[seat]) for seat in seats))


def less_one(players: Counts, pawns: int) -> Counts:
    """Returns the counts of pawns after a player with this many has lost one."""
    at = players.index(pawns)
    return (*players[:at], *([pawns - 1] if pawns > 1 else []), *players[at + 1 :])


@cache
def _worth(own: int, rivals: Counts) -> float:
    """Returns the chance to win if murders fell at random, 1.5 times as often on two pawns."""
    if not own:
        return 0.0
    if not rivals:
        return survivors_chance(own)
    weight = _CARE * (own + 1)
    total = weight * _worth(own - 1, rivals)
    for pawns in rivals:
        weight += pawns + 1
        total += (pawns + 1) * _worth(own, less_one(rivals, pawns))
    return total / weight


def _odds_of(other: Seat, holder: Seat, settled: float, candidates: int) -> float:
    """Returns the chance that `other` will have `holder`'s part, which a new order may move."""
    return settled * (other == holder) + (1 - settled) / candidates


def _round(position: Position, seat: Seat, others: list[Seat]) -> tuple[float, float]:
    """Returns the chances that this seat loses a pawn this round, and that the order stands."""
    rooms = [room for room in position.pawns[seat] if room != LIMBO]
    killer = position.killer_of(seat)
    settled, safe = 1.0, 1.0
    if position.phase is Phase.ORDER:
        settled, safe = 0.0, 1 - _struck(position, seat, rooms, others)
    for index, other in enumerate(others):
        bare = chance_to_reach(position, other, rooms)
        if other == killer:
            safe *= 1 - settled * _threat(position, seat, rooms, others[:index])
        safe *= 1 - (1 - settled) * bare / len(others)
        victim = position.victim_of(other)
        if victim != seat and len(others) > 1:
            murder = danger(position, victim)
            safe *= 1 - murder * _struck(position, seat, rooms, others[index + 1 :])
            settled *= 1 - murder
    return 1 - safe, settled


def _threat(position: Position, seat: Seat, rooms: list[Place], moved: list[Seat]) -> float:
    """Returns the killer's chance to strike. An ally that moves first has most likely gone."""
    killer = position.killer_of(seat)
    exposed, kept = [], [room for room in rooms if not position.allies(seat, room)]
    stays = 0.0
    for room in rooms:
        allies = position.allies(seat, room)
        if all(ally in moved for ally in allies):
            exposed.append(room)
            if any(len(position.pawns[ally]) == 2 for ally in allies):
                stays = _STAYS
    least, most = (chance_to_reach(position, killer, places) for places in (kept, exposed))
    return stays * least + (1 - stays) * most


def _struck(position: Position, seat: Seat, rooms: list[Place], present: list[Seat]) -> float:
    """Returns the chance that a new order makes someone in this seat's rooms its killer."""
    sharing = [s for s in present for room in rooms if room in position.pawns[s]]
    if not sharing:
        return 0.0
    return len(set(sharing) - {position.killer_of(seat)}) / (len(position.living) - 1)


def _next_shot(position: Position, seat: Seat, prey: Seat) -> float:
    """Returns the chance that this seat's next roll reaches the prey, which moves first."""
    table = reach(position, seat)
    pawns = position.pawns[prey]
    if len(position.living) > _FEW:
        # In a crowd the prey flees others too, so take each pawn to go one die or the sum, blindly.
        starts = [position.counted_from(prey, pawn) for pawn in pawns]
        hits = sum(
            ways * table[(start + step) % RING].bit_count()
            for start in starts
            for step, ways in _STEPS[len(pawns)]
        )
        return hits / (2 * len(ROLLS) * len(ROLLS))
    total = 0.0
    for ways, ends in _flights(
        Position(actor=prey, sixth=position.sixth).with_pawns(prey, [*pawns])
    ):
        shots = [(table[one] | table[other]).bit_count() for one, other in ends]
        total += ways * (_WARY * min(shots) + (1 - _WARY) * sum(shots) / len(shots))
    return total / (len(ROLLS) * len(ROLLS))


@lru_cache(maxsize=4)
def _flights(alone: Position) -> list[tuple[int, list[tuple[Place, Place]]]]:
    """Lists each roll's number of ways, and where the actor's first and last pawn could end."""
    flights = []
    for dice in combinations_with_replacement(range(1, 7), 2):
        rolled = alone._replace(dice=dice)
        ends = [landed(rolled, move).pawns[alone.actor] for move in moves(rolled)]
        flights.append((len(set(dice)), [(pawns[0], pawns[-1]) for pawns in ends]))
    return flights
