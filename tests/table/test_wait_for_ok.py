"""The pace `wait`, and the orders to hands at every pace."""

import re
from random import Random

import pytest

from pi_app.display import render, render_parts
from pi_app.table.events import Prefer
from pi_app.table.waiting import WAIT_FOR_OK
from pi_app.testing import PUBLIC
from pi_app.text import Text, seat_name
from tests.support.evening import RED, RED_IN_THE_LOUNGE, WHITE, YELLOW, cluedo_record
from tests.support.screens import walk

WAIT = 'table.pace = "wait"\n'
PHONES_ONLY = WAIT + 'table.pods = []\ntable.board = "paper"\nweb.lan = true'
YELLOW_MOVES = [
    *RED_IN_THE_LOUNGE,
    {"do": "end", "seat": 1},
    {"do": "roll", "seat": 2, "dice": [4, 4]},
    {"do": "move", "seat": 2, "to": "dining_room"},
]
ORDER = "Mustard to"


@pytest.fixture
def table(evening):
    return evening(cluedo_record(*YELLOW_MOVES, bots=[YELLOW]), WAIT)


def is_waiting(table, pod=RED):
    return table.page(pod).prompt.id == WAIT_FOR_OK


def shown_chores(table, pod):
    """The orders on a pod's prompt, which both games keep under `[chore]`."""
    prompt = table.page(pod).prompt
    keys = [(line, getattr(line, "key", "")) for line in (*prompt.lines, *prompt.news)]
    return [line for line, key in keys if ".chore." in key]


@pytest.mark.parametrize("pod", [RED, WHITE, 6])
def test_a_bots_move_stays_up_until_anyones_ok(table, pod):
    table.wait(120)
    assert table.record()[-1] == YELLOW_MOVES[-1]
    assert all(ORDER in table.says(screen) for screen in (RED, WHITE, 6, PUBLIC))
    assert (table.choice(RED), table.choice(PUBLIC)) == ("OK, done", "Move it, then press OK")

    table.press(pod, "ok", settle=False)
    assert ORDER not in table.says(RED) + table.says(PUBLIC)
    table.settle()
    assert table.record()[7]["do"] == "suggest"


@pytest.mark.parametrize("second", [RED, WHITE])
@pytest.mark.parametrize("late", [0.0, 0.3, 0.6, 0.9])
def test_a_second_ok_does_nothing(evening, table, second, late):
    alone = evening(cluedo_record(*YELLOW_MOVES, bots=[YELLOW]), WAIT, folder="alone")
    alone.press(RED, "ok")
    table.press(RED, "ok", settle=False)
    table.wait(late)
    table.press(second, "ok")

    assert table.record() == alone.record()
    assert table.says(second) == alone.says(second)


def test_a_phone_or_the_touchscreen_may_give_the_ok(evening):
    settings = WAIT + "web.lan = true\nweb.touch = true\ntable.screenless_pods = [3]"
    table = evening(cluedo_record(*YELLOW_MOVES, bots=[YELLOW]), settings)
    table.press(WHITE, "ok")
    assert table.record()[7]["do"] == "suggest"

    table = evening(None, PHONES_ONLY, folder="phones")
    phone = table.phone()
    phone.join(WHITE)
    phone.choose("Cluedo", "Start")
    phone.drop()
    table.wait(60)
    assert len(table.record()) == 2, "the weapons are placed before a bot begins"
    phone.reconnect()
    phone.choose("OK, done")
    assert table.record()[-1]["do"] == "move"


@pytest.mark.parametrize("confirmed", [False, True])
def test_a_restart_asks_for_a_move_only_if_nobody_had_made_it(evening, confirmed):
    table = evening(cluedo_record(*YELLOW_MOVES, bots=[YELLOW]), WAIT)
    if confirmed:
        table.press(RED, "ok", settle=False)
    table.restart()
    table.choose(RED, "Continue", settle=False)

    assert is_waiting(table) != confirmed


def test_the_old_moves_of_someone_who_leaves_are_not_asked_for_again(evening):
    table = evening(None, WAIT, seed=3)
    table.start("Quintet", RED, YELLOW)
    while not (is_waiting(table) and table.record()[-1]["do"] == "move"):
        table.press(RED if is_waiting(table) else table.status.to_act, "ok")
    orders = table.scene.chores
    assert table.record()[-3]["seat"] == YELLOW

    table.menu(YELLOW, "Leave the game", "Let a bot play")
    assert table.scene.chores == orders
    table.restart()
    assert table.scene.chores == orders


def test_a_game_from_the_shelf_is_laid_out_afresh(table):
    table.menu(RED, "Leave the game", "Put game aside")
    table.choose(RED, "Resume a game", "Cluedo")
    table.choose(RED, "Continue", settle=False)

    assert not is_waiting(table)
    assert not shown_chores(table, RED)


def test_a_pause_keeps_the_move_up_and_another_pace_lets_it_go(table):
    table.menu(RED, "Pause")
    table.choose(WHITE, "Continue")
    assert is_waiting(table)

    table.send(Prefer("table.pace", "normal"))
    assert table.record()[7]["do"] == "suggest"


def test_a_step_that_is_taken_back_leaves_no_order_behind(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, bots=[YELLOW]), WAIT)
    table.menu(RED, "Take it back")
    table.choose(RED, "OK")

    assert table.status.to_act == RED
    assert not shown_chores(table, RED)


def test_a_lone_player_may_skip_and_is_then_offered_the_whole_board(evening):
    table = evening(cluedo_record(*YELLOW_MOVES, bots=[YELLOW, WHITE]), WAIT)
    table.choose(RED, "Skip ahead")

    assert table.status.to_act == RED
    assert "catch_up" in [choice.id for choice in table.page(RED).prompt.choices]


def test_ok_pressed_by_habit_never_skips_a_bots_move(evening):
    table, rng, waits = evening(None, WAIT, seed=3), Random(1), 0
    table.start("Quintet", RED)
    while table.status.turn < 8:
        if table.page(RED).prompt.id in ("quintet.draw", "quintet.roll", "quintet.move"):
            table.play_like_novices(rng, 1)
        waits += is_waiting(table)
        assert "kip" not in table.choice(RED)
        if is_waiting(table):
            table.press(RED, "ok", settle=False)
        table.wait(0.45)
    assert waits > 4


def long_list_of_orders(evening):
    """Yellow's move kills, and so does the order that a bot then sets."""
    table, rng = evening(None, WAIT, seed=3), Random(1)
    table.start("Quintet", RED, YELLOW)
    while len(table.page(RED).prompt.lines) < 3 or not is_waiting(table):
        table.press(RED, "ok") if is_waiting(table) else table.play_like_novices(rng, 1)
    return table


def test_the_public_screen_shows_every_order_that_it_has_room_for(evening):
    table = long_list_of_orders(evening)

    assert len(shown_chores(table, RED)) == 3
    assert shown_chores(table, PUBLIC) == shown_chores(table, RED)
    assert render(table.page(PUBLIC)).fits


def test_a_move_in_quintet_stays_up_under_its_own_players_name(evening):
    table = evening(None, WAIT, seed=3)
    table.start("Quintet", RED)
    while not (is_waiting(table) and table.record()[-1]["do"] == "move"):
        table.press(RED, "ok")
    roll = table.record()[-2]

    title = Text(
        "quintet.watch.move", who=seat_name(roll["seat"]), a=roll["dice"][0], b=roll["dice"][1]
    )
    assert table.page(RED).prompt.title == table.page(PUBLIC).prompt.title == title


def test_in_large_text_nothing_takes_turns_with_an_order(evening):
    table = evening(None, WAIT, seed=3)
    table.choose(RED, "Join", "Players", "Large text", "Back")
    table.choose(RED, "Quintet", "Start")
    while "Move " not in table.says(RED) or not is_waiting(table):
        table.press(RED, "ok")

    assert len(render_parts(table.page(RED))) == 1


def test_bots_alone_wait_for_an_onlooker_unless_nobody_could_press(evening):
    record = cluedo_record(*YELLOW_MOVES, bots=[RED, YELLOW, WHITE])
    assert is_waiting(evening(record, WAIT))

    assert evening(record, PHONES_ONLY, folder="bare").status.over


@pytest.mark.parametrize(("game", "language"), [("Cluedo", "fr"), ("Quintet", "nl")])
def test_every_order_of_a_bot_is_shown_whole_and_once(evening, game, language):
    table, rng, waits = evening(None, WAIT), Random(1), 0
    table.start(game, RED, WHITE)
    table.send(Prefer("table.language", language))
    while len(table.record()) < 70 and not table.status.over:
        match = table.match
        if not is_waiting(table):
            if table.record()[-1].get("seat") not in (None, RED, WHITE):
                assert not set(shown_chores(table, table.status.to_act)) & set(
                    match.game.chores(match.view(None))
                )
            table.play_like_novices(rng, 1)
            continue
        seen, waits = [], waits + 1
        while is_waiting(table) and len(table.record()) == len(match.actions) + 1:
            assert render(table.page(RED)).fits
            seen += table.page(RED).prompt.lines
            done = table.page(RED).prompt.choices[0].id == "done"
            table.press(RED, "ok", settle=not done)
        assert set(match.game.chores(match.view(None))) <= set(seen)
        assert match.game.chores(match.view(None)) or match.actions[-1]["do"] not in ("roll", "end")
        table.settle()
    assert waits > 8


def test_at_other_paces_a_bots_orders_stand_until_a_person_acts(evening):
    table = evening()
    table.start("Quintet", RED)
    rng = Random(2)
    while table.status.turn < 7:
        table.play_like_novices(rng, 1)
    match = table.match
    since = max(n for n, action in enumerate(match.actions) if action.get("seat") == RED) + 2
    views = [match.game.rules.view(state, None) for state in match.states[since:]]
    orders = [order for view in views for order in match.game.chores(view)]
    reached = [
        line
        for prompt in walk(table.page(RED).prompt)
        for line in (*prompt.lines, *(line for choice in prompt.choices for line in choice.lines))
    ]
    assert len(orders) > 2
    assert set(orders) <= set(reached)


@pytest.mark.parametrize("game", ["Cluedo", "Quintet"])
def test_a_screen_board_gives_no_orders(evening, game):
    def check():
        for screen in (RED, WHITE, PUBLIC):
            assert not shown_chores(table, screen)
            assert not re.search(r"\b(Move|Put|Place|Remove|Take|Update) ", table.says(screen))

    table, rng = evening(None, 'table.board = "screen"'), Random(3)
    table.start(game, RED, WHITE)
    while len(table.record()) < 25 or table.record()[-1].get("seat") not in (RED, WHITE):
        check()
        table.play_like_novices(rng, 1)
    table.restart()
    for _ in range(4):
        check()
        table.wait(3)
    assert [choice.id for choice in table.page(RED).prompt.choices] == ["go_on", "aside"]


def test_on_a_screen_an_undo_asks_nobody_to_put_pieces_back(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), 'table.board = "screen"')
    table.menu(RED, "Take it back")

    assert "The last step is undone. OK" in table.says(WHITE)
