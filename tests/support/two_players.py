"""A known deal of Cluedo for two, and games of two bots."""

from functools import cache

from pi_app.games.cluedo import GAME
from pi_app.games.match import Header, Match
from pi_app.games.simulation import simulate
from tests.support.evening import DEAL as DEAL_FOR_THREE

HANDS = {
    1: ["scarlett", "mustard", "candlestick", "spanner", "kitchen", "ballroom", "lounge"],
    2: ["white", "green", "revolver", "conservatory", "dining_room", "billiard_room", "library"],
}
ROW = ["rope", "hall", "peacock", "lead_pipe"]
ENVELOPE = ["plum", "dagger", "study"]
DEAL = {
    "do": "deal",
    "envelope": ENVELOPE,
    "hands": {str(seat): hand for seat, hand in HANDS.items()},
    "row": ROW,
    "weapons": DEAL_FOR_THREE["weapons"],
}
SET_UP = {"do": "set_up", "sizes": {"1": 7, "2": 7}, "weapons": DEAL["weapons"]}
UNANSWERED = "plum", "rope", "study"
"""Neither player holds any of these."""


def entering(hands):
    """The actions that put real hands in."""
    for seat, hand in hands.items():
        yield from ({"do": "hold", "seat": seat, "card": card} for card in hand)
        yield {"do": "ready", "seat": seat}


def for_two(real_hands=None):
    """A match on the players' own board, where any room is one action away."""
    options = {"own_board": True} | ({"real_cards": True} if real_hands else {})
    match = Match(Header(GAME, (1, 2), options=options))
    for action in [SET_UP, *entering(real_hands)] if real_hands else [DEAL]:
        match.apply(GAME.rules.read(action))
    return match


def suggest(match, suspect, weapon, room):
    """The player goes to a room, by way of a turn in the corridors if need be, and asks."""
    seat = match.status.to_act
    if match.state.public.pawns[seat] == room and seat not in match.state.public.summoned:
        match.apply({"do": "walk", "seat": seat, "place": "corridor"})
        for _ in match.header.seats:
            match.apply({"do": "end", "seat": match.status.to_act})
    if match.state.public.pawns[seat] != room:
        match.apply({"do": "walk", "seat": seat, "place": room})
    match.apply({"do": "suggest", "seat": seat, "suspect": suspect, "weapon": weapon})


@cache
def duel(seed):
    levels = list(GAME.bots)
    return simulate(GAME, {2: levels[seed % 3], 5: levels[seed // 3 % 3]}, seed)
