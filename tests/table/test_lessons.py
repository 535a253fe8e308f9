"""The table's side of lessons, with lessons of its own in place of Cluedo's."""

import pytest

from pi_app.games import load_game
from pi_app.games.protocol import Lesson
from pi_app.table.effects import Refused
from pi_app.table.events import Touch
from pi_app.testing import PUBLIC
from tests.support.evening import RED, RED_IN_THE_LOUNGE, WHITE, YELLOW, cluedo_record
from tests.support.people import PHONES, seated

GOAL = Lesson("goal", "The goal", (("Find the culprit.",), ("You get one try.",)))
SHOWING = Lesson("showing", "Showing", (("Show one card.",),))
ROLLING = Lesson("rolling", "Red rolls", (("Two dice.",),))
SUGGESTION = {"do": "suggest", "seat": 1, "suspect": "plum", "weapon": "rope"}


@pytest.fixture
def teaching(evening, monkeypatch):
    def open_table(lessons=lambda view: (GOAL,), record=None, **more):
        monkeypatch.setitem(vars(load_game("cluedo")), "lessons", lessons)
        return evening(record, lessons=True, **more)

    return open_table


def in_lesson(page):
    return page.prompt.id.startswith("lesson.")


def start_as(table, name):
    (phone,) = seated(table, name)
    phone.choose("Cluedo", "Start")
    return phone


def test_each_player_reads_a_lesson_once_and_holds_up_nobody(teaching):
    table = teaching(record=cluedo_record())
    assert "The goal Find the culprit." in table.says(RED)
    table.press(RED, "ok")
    assert "You get one try." in table.says(RED)
    table.press(RED, "ok")
    table.choose(RED, "Roll")

    assert table.record()[-1]["do"] == "roll"
    assert [in_lesson(table.page(s)) for s in (RED, YELLOW, 6, PUBLIC)] == [0, 1, 0, 0]


def test_a_guest_is_not_taught_again_after_a_restart(teaching):
    table = teaching()
    table.start("Cluedo", RED, YELLOW)
    table.choose(RED, "Next", "Got it")
    table.restart()
    table.choose(RED, "Continue")

    assert [in_lesson(table.page(seat)) for seat in (RED, YELLOW)] == [False, True]


def test_a_name_keeps_its_lessons_for_another_evening_and_can_see_them_again(teaching):
    table = teaching(settings=PHONES)
    ada = start_as(table, "Ada")
    ada.choose("Next", "Got it")
    ada.menu("Leave the game", "Put game aside")
    table.restart()
    ada = start_as(table, "Ada")
    assert not in_lesson(ada.page)

    ada.menu("Lessons", "Show them again")
    ada.menu()
    assert "Find the culprit." in ada.says()


def test_a_player_turns_lessons_off_for_themselves_alone(teaching):
    table = teaching(lambda view: (GOAL, SHOWING), cluedo_record())
    table.choose(RED, "Lessons off", "Yes")
    assert [in_lesson(table.page(seat)) for seat in (RED, YELLOW)] == [False, True]

    table.menu(RED, "Lessons", "✗ Lessons")
    table.hold(RED, "right")
    assert "The goal" in table.says(RED)


def test_a_lesson_waits_for_an_open_menu(teaching):
    table = teaching(
        lambda view: (SHOWING,) * (view.public.to_act == view.seat == YELLOW),
        cluedo_record(*RED_IN_THE_LOUNGE),
    )
    table.menu(YELLOW, "What happened")
    table.enact(SUGGESTION)
    assert table.page(YELLOW).prompt.id == "story"

    table.hold(YELLOW, "right")
    assert "Show one card." in table.says(YELLOW)


def test_a_lesson_whose_moment_has_passed_stays_until_the_game_needs_its_reader(teaching):
    table = teaching(
        lambda view: (ROLLING,) * (view.seat != RED and view.public.to_act == RED),
        cluedo_record(*RED_IN_THE_LOUNGE),
    )
    table.enact(SUGGESTION)

    assert [in_lesson(table.page(seat)) for seat in (YELLOW, WHITE)] == [False, True]


def test_holding_left_puts_a_lesson_off_until_the_next_question(teaching):
    table = teaching(record=cluedo_record())
    table.hold(RED, "left")
    assert not in_lesson(table.page(RED))
    table.choose(RED, "Roll")
    assert in_lesson(table.page(RED))


def test_a_pick_passes_a_lesson_by_and_a_refused_one_leaves_it_up(teaching):
    table = teaching(settings=PHONES)
    ada = start_as(table, "Ada")
    with pytest.raises(Refused):
        ada.pick("nonsense")
    assert in_lesson(ada.page)

    ada.pick("roll")
    assert (table.record()[-1]["do"], table.record()[-1]["seat"]) == ("roll", ada.seat)


def test_the_touchscreen_teaches_each_of_its_players_by_name(teaching):
    table = teaching(settings="web.touch = true\ntable.pods = []")

    def shown():
        return table._service.table.touch_view().main

    def touch(do, *values):
        for value in values:
            assert table.send(Touch(serial=shown().serial, do=do, value=value)) is None

    touch("sit", "1", "2")
    touch("pick", "cluedo", "start")
    assert shown().page.prompt.title.key == "lessons.for"
    touch("pick", "lesson.next", "lesson.next")
    assert not in_lesson(shown().page)
