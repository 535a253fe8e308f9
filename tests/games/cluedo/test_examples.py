"""A recorded game, with the position after each of its lines."""

import json
from pathlib import Path

from pi_app.games.cluedo import GAME
from pi_app.games.match import Header, Match
from tests.games.cluedo.evening import RULES

FIXTURES = Path(__file__).parents[2] / "fixtures"


def lines(name):
    return [json.loads(line) for line in (FIXTURES / name).read_text().splitlines()]


def in_any_order(actions):
    return sorted(json.dumps(action, sort_keys=True) for action in actions)


def test_every_position_of_the_example_game():
    header, *actions = lines("cluedo.jsonl")
    match = Match(Header(GAME, tuple(header["seats"])))
    for action in actions:
        match.apply(RULES.read(action))

    assert match.actions == actions
    for state, expected in zip(match.states, lines("cluedo.positions.jsonl"), strict=True):
        status = RULES.status(state)
        pawns = RULES.pawns(RULES.view(state, None))
        assert status.to_act == expected["to_act"]
        assert (status.over, status.winner) == (expected["over"], expected["winner"])
        assert {str(seat): places for seat, places in pawns.items()} == expected["pawns"]
        assert in_any_order(RULES.legal(state)) == in_any_order(expected["legal"])
