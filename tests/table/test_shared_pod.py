"""Several people on one pod, and what OK offers on a pod that waits."""

from random import Random

import pytest

from pi_app.display import render
from tests.support.evening import GREEN, RED, RED_IN_THE_LOUNGE, WHITE, YELLOW, cluedo_record

ONE_POD = "table.pods = [1]\n"
SUGGESTION = {"do": "suggest", "seat": 1, "suspect": "plum", "weapon": "rope"}


def share(table, *names):
    table.choose(RED, "Join")
    for name in names:
        table.choose(RED, "Add a player", name)


@pytest.mark.parametrize("game", ["Cluedo", "Quintet"])
def test_four_people_on_one_pod_need_no_more_presses_than_on_four(evening, game):
    four, one = evening(), evening(None, ONE_POD, folder="one")
    four.start(game, RED, YELLOW, WHITE, GREEN)
    share(one, "▲2", "■3", "4")
    one.choose(RED, game, "Start")
    said = []

    def look():
        assert render(one.page(RED)).fits
        said.append(one.says(RED))

    assert one.play_like_novices(Random(1), 30, look) == four.play_like_novices(Random(1), 30)
    assert one.record() == four.record()
    assert not [words for words in said if "look away" in words or "kip" in words]
    assert sum("Pass to" in words for words in said) > 4


@pytest.fixture
def asked(evening):
    """Red is about to suggest, on a pod that the other two share."""
    return evening(cluedo_record(*RED_IN_THE_LOUNGE), ONE_POD)


def test_the_question_says_whom_to_pass_the_pod_to(asked):
    asked.enact(SUGGESTION)
    assert asked.screen(RED).text[0] == "Pass to Mustard"
    assert asked.choice(RED) == "Show a card"

    asked.choose(RED, "Show a card", "Rope")
    assert asked.screen(RED).text[0] == "Pass to Scarlett"
    assert not asked.page(RED).prompt.secret


def test_a_lesson_over_the_question_also_says_whom_to_pass_the_pod_to(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, SUGGESTION), ONE_POD, lessons=True)

    assert table.page(RED).prompt.id.startswith("lesson.")
    assert table.screen(RED).text[0] == "Pass to Mustard"


def test_someone_who_keeps_the_pod_is_not_told_to_pass_it(evening):
    table = evening(cluedo_record(), ONE_POD)
    assert table.screen(RED).text[0] == "Pass to Scarlett"
    table.choose(RED, "Roll")

    assert "Pass to" not in table.says(RED)


@pytest.mark.parametrize("late", [0.1, 0.4, 0.9])
def test_a_double_press_does_not_open_the_next_players_secret(evening, late):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, SUGGESTION), ONE_POD)
    table.choose(RED, "Show a card", "Rope", settle=False)
    table.wait(late)
    table.press(RED, "ok")

    assert table.choice(RED) == "See the card"


def test_the_pod_stays_with_someone_who_is_in_their_menu(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, bots=[YELLOW]), ONE_POD)
    table.choose(RED, "End", settle=False)
    table.hold(RED, "right")
    assert table.status.to_act == WHITE
    assert (table.page(RED).prompt.id, table.page(RED).seat) == ("menu", RED)
    assert table.screen(RED).text[0] == "Pass to White"

    table.hold(RED, "left")
    assert table.screen(RED).text[0] == "Pass to White"


def test_a_shared_pod_asks_who_is_looking_and_then_closes_for_the_next_question(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, bots=[YELLOW]), ONE_POD)
    table.choose(RED, "End", settle=False)
    table.wait(0.4)
    table.press(RED, "ok", settle=False)
    assert table.screen(RED).text[0] == "Who is looking?"
    assert [choice.id for choice in table.page(RED).prompt.choices] == ["1", "3", "back"]

    table.press(RED, "right", settle=False)
    table.wait(0.4)
    table.press(RED, "ok", settle=False)
    assert table.page(RED).seat == WHITE
    assert "Peacock" in table.says(RED)

    table.settle()
    table.press(RED, "ok")
    assert table.screen(RED).text[0].startswith("Pass to")


def test_the_whole_notebook_is_read_in_six_presses_from_a_waiting_pod(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, {"do": "end", "seat": 1}))
    waiting, seen = table.says(RED), ""
    assert table.choice(RED) == "OK: My notebook"
    for button in ("ok", "right", "right"):
        table.press(RED, button)
        assert table.page(RED).prompt.secret
        seen += table.says(RED)
    assert all(card in seen for card in ("Scarlett", "Plum", "Dagger", "Rope", "Hall", "Study"))

    table.hold(RED, "left")
    assert table.says(RED) == waiting


def test_a_look_outlasts_other_peoples_moves_and_closes_by_itself(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, {"do": "end", "seat": 1}))
    table.press(RED, "ok")
    table.press(RED, "right")
    page = table.says(RED)
    table.choose(YELLOW, "Roll")
    assert table.says(RED) == page

    table.wait(11)
    assert table.page(RED).prompt.footnote
    table.press(RED, "ok")
    assert table.says(RED) == page


def test_the_menu_of_a_pod_on_its_way_does_not_open_on_the_next_players_hand(asked):
    asked.enact(SUGGESTION)
    asked.hold(RED, "right")
    assert asked.screen(RED).text[0] == "Mustard’s menu"
    asked.press(RED, "ok")

    assert not asked.page(RED).prompt.secret


def test_on_a_screen_board_a_lone_player_skips_with_two_presses_of_ok(evening):
    record = cluedo_record(*RED_IN_THE_LOUNGE, bots=[YELLOW, WHITE])
    table = evening(record, 'table.board = "screen"')
    table.choose(RED, "End", settle=False)
    for _ in range(2):
        table.wait(0.35)
        table.press(RED, "ok", settle=False)

    assert table.status.to_act == RED
    assert "catch_up" not in [choice.id for choice in table.page(RED).prompt.choices]
