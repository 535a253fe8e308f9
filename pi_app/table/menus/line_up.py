"""Whether a match can start with these people and bots. The lobby and the finale both ask here."""

from collections.abc import Iterable
from dataclasses import replace

from pi_app.games.match import Header
from pi_app.games.protocol import AnyGame
from pi_app.table.state import TableState
from pi_app.text import Text


def why_not(state: TableState, header: Header) -> Text | None:
    """Returns the reason that a match cannot start, or None if it can."""
    most = header.game.rules.seat_counts[-1]
    if len(header.seats) > most:
        return Text("lobby.too_many", count=most)
    if header.bots and not bots_can_play(state, header.game, header.options):
        return Text("lobby.people_only")
    return None


def rematch(state: TableState, played: Header) -> Header:
    """Returns the same game for whoever is here now, with as many of its bots as can stay."""
    game, people = played.game, state.seating.people
    bots, counts = state.seating.bots, game.rules.seat_counts
    usual = min(game.rules.usual_seats, len(played.seats)) - len(people)
    wanted = max(len(bots), usual) if bots_can_play(state, game, played.options) else 0
    count = max(counts[0] - len(people), min(wanted, counts[-1] - len(people)), 0)
    level = next(iter([*bots.values(), *game.bots]))
    seats = sorted(
        state.arrivals.open_seats(), key=lambda s: (s not in bots, s not in played.seats)
    )
    bots = {seat: bots.get(seat, level) for seat in seats[:count]}
    return replace(played, seats=tuple(sorted(people | bots.keys())), bots=bots)


def bots_can_play(state: TableState, game: AnyGame, options: Iterable[str]) -> bool:
    """Returns whether bots can play with these options on this table's hardware."""
    by_tag = any(option.bots_need_reader and option.id in options for option in game.options)
    return state.hardware.has_reader or not by_tag
