"""Plays games between bots. A game depends only on the bots, the seed and its number."""

import random
from collections.abc import Mapping, Sequence

from pi_app.errors import ParlourError
from pi_app.games import fields
from pi_app.games.match import Header, Match
from pi_app.games.own_bots import OwnBot, is_own_bot
from pi_app.games.protocol import AnyGame
from pi_app.games.randomness import RandomStreams
from pi_app.seats import Seat

TURN_CAP = 500
"""Low enough that the record of an unfinished game can still be read back."""
MAX_ACTIONS = 5_000
USUAL_SEATS = 4


def seat_bots(game: AnyGame, levels: Sequence[str] | None = None) -> dict[Seat, str]:
    """Gives each seat from 1 on a level or a `FILE.py:FUNCTION`. The default is the weakest bot."""
    counts = game.rules.seat_counts
    if levels is None:
        levels = [next(iter(game.bots))] * min(counts, key=lambda n: abs(n - USUAL_SEATS))
    known = [
        name if is_own_bot(name) else fields.one_of(name, game.bots, "a bot level")
        for name in levels
    ]
    if len(known) not in counts:
        wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise ParlourError(f"{game.id} takes {wanted} bots, one level a seat, not {len(known)}")
    return dict(enumerate(known, 1))


def simulate(
    game: AnyGame,
    bots: Mapping[Seat, str],
    seed: int,
    number: int = 1,
    turn_cap: int = TURN_CAP,
    own_bots: Mapping[str, OwnBot] | None = None,
) -> Match:
    """Plays until the game is over or has passed a cap. `own_bots` holds those named by file."""
    if own_bots:
        # A bot that uses the `random` module in place of `turn.rng` is then repeatable too.
        random.seed(f"{seed}/{number}")
    streams = RandomStreams(seed)
    dice = streams.stream(game.id, number, "dice")
    rngs = {seat: streams.stream(game.id, number, "bot", seat) for seat in bots}
    match = Match(Header(game, tuple(sorted(bots)), bots))
    while not (status := match.status).over and status.turn <= turn_cap:
        if len(match.actions) >= MAX_ACTIONS:  # a plug-in need not count its turns
            break
        seat = status.to_act
        if seat is None:
            match.deal(dice)
        elif own_bots and bots[seat] in own_bots:
            own_bots[bots[seat]].play(match, seat, rngs[seat], dice)
        else:
            try:
                match.play(game.bots[bots[seat]](match.view(seat), rngs[seat]), dice)
            except Exception as error:
                where = f"with seed {seed}, in game {number}, turn {status.turn}"
                raise ParlourError(
                    f"the {bots[seat]} bot in seat {seat} failed {where}: {error!r:.200}"
                ) from None
    return match
