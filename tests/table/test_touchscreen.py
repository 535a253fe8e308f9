"""The table's own screen as a controller, with no page in between."""

from random import Random

import pytest

from tests.support.evening import RED, RED_IN_THE_LOUNGE, YELLOW, cluedo_record
from tests.support.touch import ALONE, ASKED, TOUCH, Screen


@pytest.mark.long
@pytest.mark.parametrize("game", ["cluedo", "quintet"])
def test_three_people_play_a_whole_game_with_no_secret_in_sight(evening, game):
    table = evening(settings=ALONE)
    screen, rng = Screen(table), Random(1)
    screen.pick("join", "share", "2", "share", "3", game, "start")
    while not table.status.over:
        match, seat = table.match, table.status.to_act
        main = screen.view.main
        assert (main.seat, main.page.prompt.secret, main.sheet, main.marks) == (
            seat,
            False,
            None,
            {},
        )
        screen.act(match.game.bots["novice"](match.view(seat), rng))

    assert table.status.winner


def test_a_secret_is_covered_until_held_and_again_when_the_hold_stops(evening):
    table = evening(cluedo_record(*ASKED), ALONE)
    screen = Screen(table)
    screen.pick("show")
    assert (screen.view.main.seat, screen.view.cover, screen.labels()) == (YELLOW, "hold", [])
    assert screen.send("pick", "rope") == "choice"

    for stop in (lambda: screen.send("release"), lambda: table.wait(2)):
        screen.send("hold")
        assert "Rope" in screen.labels()
        stop()
        assert (screen.view.cover, screen.labels()) == ("hold", [])


def test_one_hold_does_not_open_the_next_players_secret(evening):
    screen = Screen(evening(cluedo_record(*ASKED), ALONE))
    screen.pick("show")
    screen.send("hold")
    screen.pick("rope")
    screen.pick(screen.view.main.page.prompt.choices[0].id)

    assert (screen.view.main.seat, screen.view.cover) == (RED, "hold")


def test_anyone_at_the_screen_holds_their_own_hand_open_and_marks_it(evening):
    table = evening(cluedo_record(bots=[3]), ALONE)
    screen = Screen(table)
    assert screen.view.private == (RED, YELLOW)
    assert screen.send("peek", 3) == screen.send("mark", "rope:0") == "choice"
    screen.send("peek", YELLOW)
    screen.send("mark", "rope:0")
    assert "cluedo.rope" in [card.key for card in screen.view.main.sheet.hand]
    assert screen.view.main.marks == {"rope:0": "✗"}

    screen.send("release")
    assert (screen.view.main.sheet, screen.view.main.marks) == (None, {})


def test_a_waiting_player_opens_their_menu_and_the_turn_gets_the_screen_back(evening):
    table = evening(cluedo_record(), ALONE)
    screen = Screen(table)
    screen.send("menu", YELLOW)
    screen.pick("level", "odds")
    assert [seat.notebook for seat in table.scene.seats[:2]] == ["notes", "odds"]
    screen.send("menu")
    screen.pick("read")

    assert (screen.view.main.seat, "Roll the dice" in " ".join(screen.labels())) == (RED, True)


def test_a_player_with_a_pod_acts_on_the_screen_and_their_secret_goes_to_the_pod(evening):
    table = evening(cluedo_record(*ASKED), TOUCH)
    screen = Screen(table)
    screen.pick("show")

    assert (screen.view.cover, screen.view.private) == ("pod", ())
    assert screen.send("hold") == "stale"
    assert screen.send("peek", YELLOW) == screen.send("pick", "rope") == "choice"
    table.choose(YELLOW, "Rope")
    assert table.record()[-1]["card"] == "rope"


def test_buttons_with_no_screen_drive_it_and_never_act_unseen(evening):
    settings = TOUCH + "table.pods = [1, 2, 3]\ntable.screenless_pods = [1, 2, 3]"
    table = evening(cluedo_record(*ASKED), settings)
    screen = Screen(table)
    table.press(RED, "ok")
    table.press(YELLOW, "ok")
    table.press(YELLOW, "ok")
    assert (screen.view.buttons, screen.view.cover, table.record()[-1]) == (
        YELLOW,
        "hold",
        ASKED[-1],
    )

    table.hold(YELLOW, "ok")
    while screen.labels()[screen.view.main.page.cursor] != "Rope":
        table.press(YELLOW, "right")
    table.press(YELLOW, "ok")
    assert (table.record()[-1]["card"], screen.view.buttons) == ("rope", RED)


def test_the_screens_seats_come_back_after_a_restart(evening):
    table = evening(settings=TOUCH)
    Screen(table).pick("join", "cluedo", "start")
    table.restart()

    assert Screen(table).view.seats == (RED,)


def test_a_free_seat_is_taken_by_a_tap_in_the_lobby_alone(evening):
    screen = Screen(evening(settings=ALONE))
    assert [screen.send("sit", seat) for seat in (4, 4, 2)] == [None, "taken", None]
    screen.pick("cluedo", "start")

    assert (screen.send("sit", 6), screen.view.seats) == ("taken", (2, 4))


def test_tapped_things_lead_from_the_first_question_and_play_nothing(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), ALONE)
    screen = Screen(table)
    screen.pick("accuse")
    assert screen.send("tap", "") == screen.send("tap", "cluedo.piece.rope") == "choice"
    assert screen.view.main.page.prompt.id == "accuse.suspect"

    assert screen.send("tap", f"{screen.view.things[0]} cluedo.piece.rope") is None
    assert (screen.view.main.page.prompt.id, table.record()[-1]["do"]) == ("suggest.check", "move")


def test_tapping_a_card_does_not_tell_whether_it_is_held(evening):
    screen = Screen(evening(cluedo_record(*ASKED), ALONE))

    assert screen.view.things == ()
    assert {screen.send("tap", f"cluedo.card.{card}") for card in ("rope", "hall")} == {"choice"}


def test_a_touch_on_a_sleeping_table_only_wakes_it(evening):
    table = evening(cluedo_record(), ALONE + "\ntable.dim_minutes = 1\ntable.sleep_minutes = 1")
    screen = Screen(table)
    table.wait(61)
    assert table.scene.asleep

    screen.pick("roll")
    assert (table.scene.asleep, table.match.actions[-1]["do"]) == (False, "deal")
    screen.pick("roll")
    assert table.match.actions[-1]["do"] == "roll"
