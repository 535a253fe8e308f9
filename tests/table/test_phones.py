"""Phones at the table itself, with no server in between."""

import pytest

from pi_app.table.events import Invitation
from pi_app.testing import PUBLIC, Refused
from pi_app.words import Words
from tests.support.evening import RED, RED_IN_THE_LOUNGE, YELLOW, cluedo_record, replayed
from tests.support.screens import assert_fits

LAN = "web.lan = true"


def refusal(request, *arguments):
    with pytest.raises(Refused) as refused:
        request(*arguments)
    return refused.value.reason


def test_a_phone_joins_starts_a_game_and_its_name_is_text_everywhere_but_on_the_card(evening):
    table = evening(settings=LAN)
    ada = table.phone()
    ada.join(RED, "<b>{x}")
    ada.pick("cluedo", "start", "roll")

    assert "<b>{x}" in table.says(PUBLIC)
    assert replayed(table.record()).header.players == {1: "<b>{x}"}
    rows = [row.name for group in ada.view.sheet.groups for row in group]
    assert "Miss Scarlett" in map(Words("en", table.scene.names).say, rows)


def test_the_lobby_refuses_a_pods_seat_and_a_name_in_use(evening):
    table = evening(settings=LAN)
    table.choose(RED, "Join")

    assert refusal(table.phone().join, RED) == "taken"
    table.phone().join(YELLOW, "Ada")
    assert refusal(table.phone().join, 3, "ADA") == "name"


def take_red(table, old=None):
    phone = table.phone()
    phone.join(RED)
    assert phone.view.page is None
    old.choose("Yes") if old else table.choose(RED, "Yes")
    phone.pick("read")
    return phone


@pytest.mark.parametrize("square", ["lounge", "H17"])
def test_a_tap_on_the_board_points_at_the_move_and_a_second_makes_it(evening, square):
    table = evening(cluedo_record(RED_IN_THE_LOUNGE[0]), LAN)
    phone = take_red(table)
    assert refusal(phone.send, "go", "kitchen.floor") == "choice"
    phone.send("go", square)
    assert table.scene.places[0] == square
    page = phone.view.page
    phone.pick(page.prompt.choices[page.cursor].id)

    assert table.record()[-1] == {"do": "move", "seat": 1, "to": square}


def test_stale_repeated_and_foreign_answers_change_nothing(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), LAN)
    phone = take_red(table)
    serial = phone.view.serial
    phone.pick("end")
    record = table.record()

    assert refusal(phone.send, "pick", "end", serial) == "stale"
    assert refusal(phone.send, "pick", "roll") == "choice"
    assert refusal(table.phone().send, "pick", "roll", serial) == "stranger"
    assert table.record() == record


def test_a_phone_is_replaced_in_public_and_its_key_then_answers_nothing(evening):
    table = evening(cluedo_record(), LAN)
    old = take_red(table)
    take_red(table, old)

    assert "takes over from ●1 Scarlett. Played on a phone" in table.says(PUBLIC)
    assert old.view is None
    assert refusal(old.send, "menu") == "stranger"


def test_a_phone_outlives_a_restart_with_its_marks(evening):
    table = evening(cluedo_record(), LAN, folder="shelf")
    phone = take_red(table)
    phone.send("mark", "rope:0")
    phone.drop()
    table.restart()
    phone.reconnect()

    assert "Cluedo in progress" in phone.says()
    assert phone.view.marks == {"rope:0": "✗"}


def test_with_phones_off_their_seats_come_back_to_the_pods(evening):
    table = evening(cluedo_record(), LAN, folder="shelf")
    take_red(table)
    table.close()

    assert evening(folder="shelf").scene.seats[0].pod == RED


def test_the_way_in_is_on_the_public_screen_and_in_every_menu(evening):
    table = evening(settings=LAN)
    table.send(Invitation("http://192.168.100.200:8606/phone", "ABCDEF"))
    for seat in range(1, 7):
        table.choose(seat, "Join")
    table.hold(RED, "right")
    table.point_at(RED, "Join by phone")

    for screen in (PUBLIC, RED):
        assert "192.168.100.200:8606 Code: ABCDEF" in table.says(screen)
        assert_fits(table.page(screen).prompt)


def test_when_every_phone_is_lost_the_first_new_one_gets_in_and_keeps_its_name(evening):
    table = evening(settings=LAN)
    ada, bo, new = table.phone(), table.phone(), table.phone()
    ada.join(RED, "Ada")
    bo.join(YELLOW, "Bo")
    ada.pick("cluedo", "start")

    new.join(RED, "Ada")
    table.wait(31)
    assert new.view is None

    ada.drop()
    bo.drop()
    table.wait(31)
    new.join(RED, "Ada")
    assert "Ada plays red on another device" in table.says(PUBLIC)
    ada.reconnect()
    assert (ada.view, new.seat) == (None, RED)
