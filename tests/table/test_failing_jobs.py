"""A bot or a notebook that fails stops nothing, and the table says so."""

import sys

import pytest

from pi_app.games import load_game
from pi_app.testing import PUBLIC
from tests.support.evening import RED, RED_IN_THE_LOUNGE, YELLOW, cluedo_record, replayed
from tests.support.screens import assert_fits

FAULTS = {
    "raises": lambda view, rng: {}["rope"],
    "exits": lambda view, rng: sys.exit(1),
    "returns nothing": lambda view, rng: None,
    "is malformed": lambda view, rng: {"do": "dance"},
    "is illegal": lambda view, rng: {"do": "move", "seat": 2, "to": "study"},
}


def yellow_bot_is_next(level):
    header, *actions = cluedo_record(*RED_IN_THE_LOUNGE)
    return [{**header, "bots": {"2": level}}, *actions]


def until_told(table, words):
    for _ in range(40):
        if words in table.says(PUBLIC):
            assert_fits(table.page(RED).prompt)
            return True
        table.wait(0.25)
    return False


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_bot_gives_way_to_the_next_level_down(evening, monkeypatch, caplog, fault):
    bots, asked = load_game("cluedo").bots, []
    regular = bots["regular"]
    monkeypatch.setitem(bots, "expert", FAULTS[fault])
    monkeypatch.setitem(bots, "regular", lambda *given: asked.append(1) or regular(*given))
    table = evening(yellow_bot_is_next("expert"))
    table.choose(RED, "End", settle=False)

    assert until_told(table, "bot of ▲2 Mustard failed")
    table.settle()
    assert asked
    assert any(action.get("seat") == YELLOW for action in replayed(table.record()).actions)
    assert table.status.to_act != YELLOW
    assert "The bot in seat 2 has failed" in caplog.text
    assert "'rope'" not in caplog.text
    assert len(table.failures) == 1
    table.failures.clear()


@pytest.mark.long
@pytest.mark.parametrize("game", ["Cluedo", "Quintet"])
def test_with_every_level_broken_play_goes_on_and_the_table_starts_again(
    evening, monkeypatch, game
):
    bots = load_game(game.lower()).bots
    for level in bots:
        monkeypatch.setitem(bots, level, FAULTS["raises"])
    table = evening()
    table.start(game, RED)
    table.restart()
    for _ in range(40):
        table.press(RED, "ok")

    match = replayed(table.record())
    assert {action.get("seat") for action in match.actions} >= set(match.header.seats)
    assert table.failures
    table.failures.clear()


def test_a_seat_that_no_bot_can_play_waits_for_a_person(evening, monkeypatch):
    monkeypatch.setitem(load_game("cluedo").bots, "novice", FAULTS["raises"])
    monkeypatch.setattr("pi_app.table.bot_fallback.first_offered", lambda *_: 1 / 0)
    table = evening(yellow_bot_is_next("novice"))
    table.choose(RED, "End", "OK")
    assert "No bot can play ▲2 Mustard" in table.says(RED)
    assert_fits(table.page(RED).prompt)

    table.menu(YELLOW, "Seats", "Mustard", "Take this seat", "Yes")
    table.choose(RED, "Yes")
    table.wait(30)
    table.choose(YELLOW, "Roll")
    assert table.record()[-1]["seat"] == YELLOW
    table.failures.clear()


@pytest.fixture
def no_odds(monkeypatch):
    monkeypatch.setattr("pi_app.games.cluedo.ui.notebook.book._reason", lambda *_, **__: 1 / 0)


def test_a_failed_notebook_drops_to_plain_notes(evening, no_odds):
    table = evening(cluedo_record())
    table.menu(RED, "Notebook level", "Odds")
    table.hold(RED, "right")
    table.wait(11)
    table.menu(RED, "My notebook")

    assert "notebook of ●1 Scarlett failed. It is now: Notes" in table.says(PUBLIC)
    assert_fits(table.page(YELLOW).prompt)
    assert table.scene.seats[0].notebook == "notes"
    assert "Working it out" not in table.says(RED)
    table.failures.clear()


def test_a_phones_failed_notebook_drops_to_plain_notes_too(evening, no_odds):
    table = evening(settings="web.lan = true")
    phone = table.phone()
    phone.join(RED)
    phone.choose("Cluedo", "Start")
    phone.menu("Notebook level", "Odds")

    assert table.scene.seats[0].notebook == "notes"
    assert len(phone.view.sheet.hand) == 6
    table.failures.clear()


def test_a_failed_review_says_so(evening, monkeypatch):
    monkeypatch.setattr("pi_app.games.cluedo.ui.review.review", lambda states: 1 / 0)
    solved = {"do": "accuse", "seat": 1, "suspect": "plum", "weapon": "dagger", "room": "study"}
    table = evening(cluedo_record(solved))
    table.choose(RED, "Review")

    assert "The review failed" in table.says(RED)
    table.failures.clear()


def test_a_game_that_raises_on_the_loop_is_put_aside_and_the_table_starts_again(
    evening, monkeypatch
):
    table = evening(cluedo_record())
    monkeypatch.setitem(vars(load_game("cluedo")), "lights", lambda view: 1 / 0)
    table.restart()

    assert "The game has failed" in table.says(RED)
    assert_fits(table.page(RED).prompt)
    table.choose(RED, "OK", "Resume a game")
    assert table.choice(RED) == "Cluedo no. 1"
    table.failures.clear()
