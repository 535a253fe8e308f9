"""Phones at the table itself, with no server in between."""

import pytest

from pi_app.display import render
from pi_app.table.phone_messages import Answer, Invitation, Sit
from pi_app.testing import PUBLIC
from pi_app.words import Words
from tests.support.evening import RED, RED_IN_THE_LOUNGE, YELLOW, cluedo_record, replayed
from tests.support.screens import assert_fits

LAN = "web.lan = true"


class Phone:
    def __init__(self, table, key):
        self.table, self.key = table, key

    def send(self, kind, *fields):
        replies = []
        self.table.emulation.service.post(kind(self.key, *fields, replies.append))
        self.table.settle()
        return replies[0]

    def sit(self, seat, name="", language="en"):
        return self.send(Sit, seat, name, language)

    def do(self, what, value="", serial=None):
        return self.send(Answer, self.phone_view.serial if serial is None else serial, what, value)

    def pick(self, *ids):
        for id in ids:
            assert self.do("pick", id) is None, self.phone_view.page.prompt

    @property
    def phone_view(self):
        return self.table.emulation.service.table.phone_views().get(self.key)

    @property
    def says(self):
        return " ".join(render(self.phone_view.page).text)


def test_a_phone_joins_starts_a_game_and_its_name_is_text_everywhere_but_on_the_card(evening):
    table = evening(settings=LAN)
    ada = Phone(table, "ada")
    assert ada.sit(RED, "<b>{x}") is None
    ada.pick("cluedo", "start", "roll")

    assert "<b>{x}" in table.says(PUBLIC)
    assert replayed(table.record()).header.players == {1: "<b>{x}"}
    rows = [row.name for group in ada.phone_view.sheet().groups for row in group]
    assert "Miss Scarlett" in map(Words("en", table.emulation.scene.names).say, rows)


def test_the_lobby_refuses_a_pods_seat_and_a_name_in_use(evening):
    table = evening(settings=LAN)
    table.choose(RED, "Join")

    assert Phone(table, "a").sit(RED) == "taken"
    assert Phone(table, "a").sit(YELLOW, "plum") == "name"


def take_red(table, key="red"):
    phone = Phone(table, key)
    assert phone.sit(RED) is None
    assert phone.phone_view.page is None
    while table.choice(YELLOW) == "OK":
        table.press(YELLOW, "ok")
    table.choose(YELLOW, "Yes")
    phone.pick("read")
    return phone


@pytest.mark.parametrize("square", ["lounge", "H17"])
def test_a_tap_on_the_board_points_at_the_move_and_a_second_makes_it(evening, square):
    table = evening(cluedo_record(RED_IN_THE_LOUNGE[0]), LAN)
    phone = take_red(table)
    assert phone.do("go", "kitchen.floor") == "choice"
    assert phone.do("go", square) is None
    assert table.emulation.scene.places[0] == square
    page = phone.phone_view.page
    phone.pick(page.prompt.choices[page.cursor].id)

    assert table.record()[-1] == {"do": "move", "seat": 1, "to": square}


def test_stale_repeated_and_foreign_answers_change_nothing(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), LAN)
    phone = take_red(table)
    serial = phone.phone_view.serial
    phone.pick("end")
    record = table.record()

    assert phone.do("pick", "end", serial) == "stale"
    assert phone.do("pick", "roll") == "choice"
    assert Phone(table, "other").do("pick", "roll", serial) == "stranger"
    assert table.record() == record


def test_a_lost_phone_is_replaced_in_public_and_its_key_is_worthless(evening):
    table = evening(cluedo_record(), LAN)
    old = take_red(table, "old")
    take_red(table, "new")

    assert "played on a new phone" in table.says(PUBLIC)
    assert old.phone_view is None
    assert old.do("menu", serial=0) == "stranger"


def test_a_phone_outlives_a_restart_with_its_marks(evening):
    table = evening(cluedo_record(), LAN, folder="shelf")
    assert take_red(table).do("mark", "rope:0") is None
    table.close()

    phone = Phone(evening(settings=LAN, folder="shelf"), "red")
    assert "Cluedo in progress" in phone.says
    assert phone.phone_view.marks == {"rope:0": "✗"}


def test_with_phones_off_their_seats_come_back_to_the_pods(evening):
    table = evening(cluedo_record(), LAN, folder="shelf")
    take_red(table)
    table.close()

    assert evening(folder="shelf").emulation.scene.seats[0].pod == RED


def test_the_way_in_is_on_the_public_screen_and_in_every_menu(evening):
    table = evening(settings=LAN)
    table.emulation.service.post(Invitation("http://192.168.100.200:8606/phone", "ABCDEF"))
    for seat in range(1, 7):
        table.choose(seat, "Join")
    table.hold(RED, "right")
    table.point_at(RED, "Join by phone")

    for screen in (PUBLIC, RED):
        assert "192.168.100.200:8606 Code: ABCDEF" in table.says(screen)
        assert_fits(table.page(screen).prompt)


def test_when_every_phone_is_lost_the_first_new_one_gets_in_and_keeps_its_name(evening):
    table = evening(settings=LAN)
    ada, new = Phone(table, "ada"), Phone(table, "new")
    ada.sit(RED, "Ada")
    Phone(table, "bo").sit(YELLOW, "Bo")
    ada.pick("cluedo", "start")

    new.sit(RED)
    table.wait(31)
    assert new.phone_view is None

    table.wait(150)
    new.sit(RED)
    table.wait(31)
    assert "Ada is now played on a new phone" in table.says(PUBLIC)
    assert ada.phone_view is None
