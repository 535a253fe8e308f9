"""What every page may know: enough to draw each position, and no secret."""

import json
from dataclasses import replace
from random import Random

import pytest

from pi_app.games import load_game
from pi_app.games.match import Header, Match
from pi_app.seats import SEATS
from pi_app.table.scene import Scene
from pi_app.web.shared.routes import scene_json, setting_json, story_json
from pi_app.words import LANGUAGES


def scene_of(match):
    return Scene((), "en", match.game, 1, match.view(None), match.status)


def dealt(game_id, rng):
    match = Match(Header(load_game(game_id), SEATS))
    match.deal(rng)
    return match


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", ["cluedo", "quintet"])
def test_each_game_is_laid_in_each_language(game_id, language):
    setting = json.loads(json.dumps(setting_json(game_id, language)))

    assert (
        setting["board"] and setting["words"].keys() == setting_json(game_id, "en")["words"].keys()
    )


@pytest.mark.parametrize("game_id", ["cluedo", "quintet"])
def test_every_pawn_of_a_whole_game_stands_somewhere_on_the_drawing(game_id):
    rng = Random(1)
    match = dealt(game_id, rng)
    board = setting_json(game_id, "en")["board"]
    drawn = board.get("areas") or board["squares"] | board["rooms"]
    while not match.status.over:
        match.play(match.game.bots["novice"](match.view(match.status.to_act), rng), rng)

        pawns = json.loads(json.dumps(scene_json(scene_of(match))))["position"]["pawns"]
        for seat, real in match.game.rules.pawns(match.view(None)).items():
            places = pawns[str(seat)] if game_id == "quintet" else [pawns[str(seat)]]
            assert len(places) == len(real) and all(place in drawn for place in places)


def test_two_deals_look_the_same_from_a_page():
    first = dealt("cluedo", Random(1))
    second = Match(first.header)
    second.apply({**dealt("cluedo", Random(2)).actions[0], "weapons": first.actions[0]["weapons"]})

    assert first.state.envelope != second.state.envelope
    assert scene_json(scene_of(first)) == scene_json(scene_of(second))
    assert story_json(scene_of(first)) == story_json(scene_of(second))


def test_a_game_with_no_drawing_still_has_a_scene():
    match = dealt("quintet", Random(1))
    scene = scene_json(replace(scene_of(match), game=replace(match.game, id="undrawn")))

    assert scene["position"] is None and scene["status"]["toAct"] == 1
