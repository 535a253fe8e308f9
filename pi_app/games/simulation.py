"""Bots alone at the table. A game depends on the seed and its number, and on nothing else."""

from collections.abc import Mapping, Sequence

from pi_app.errors import ParlourError
from pi_app.games import fields
from pi_app.games.match import Header, Match
from pi_app.games.protocol import AnyGame
from pi_app.games.randomness import RandomStreams
from pi_app.seats import Seat

TURN_CAP = 500
"""Low enough that the record of an unfinished game can still be read back."""
USUAL_SEATS = 4


def seat_bots(game: AnyGame, levels: Sequence[str] | None = None) -> dict[Seat, str]:
    """One level a seat, from seat 1. With none given, the weakest bot fills a usual table."""
    counts = game.rules.seat_counts
    if levels is None:
        levels = [next(iter(game.bots))] * min(counts, key=lambda n: abs(n - USUAL_SEATS))
    known = [fields.one_of(level, game.bots, "a bot level") for level in levels]
    if len(known) not in counts:
        wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise ParlourError(f"{game.id} takes {wanted} bots, one level a seat, not {len(known)}")
    return dict(enumerate(known, 1))


def simulate(
    game: AnyGame, bots: Mapping[Seat, str], seed: int, number: int = 1, turn_cap: int = TURN_CAP
) -> Match:
    """Plays until the game is over or has passed the cap."""
    streams = RandomStreams(seed)
    dice = streams.stream(game.id, number, "dice")
    rngs = {seat: streams.stream(game.id, number, "bot", seat) for seat in bots}
    match = Match(Header(game, tuple(sorted(bots)), bots))
    while not (status := match.status).over and status.turn <= turn_cap:
        seat = status.to_act
        if seat is None:
            match.deal(dice)
        else:
            match.play(game.bots[bots[seat]](match.view(seat), rngs[seat]), dice)
    return match
