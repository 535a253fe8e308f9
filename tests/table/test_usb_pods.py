"""USB pods at the table: seats, replacements, and what each screen may show."""

from random import Random

import pytest

from pi_app.model.faults import Fault
from tests.support.evening import RED, WHITE, YELLOW, cluedo_record
from tests.support.screens import assert_fits, walk

KIT = '[table]\nkit = "usb-pods"\n'
DARK = bytes(1024)


@pytest.fixture
def lobby(evening):
    return evening(settings=KIT)


@pytest.fixture
def game(evening):
    return evening(cluedo_record(), KIT)


def read_notices(table, *seats):
    for seat in seats:
        while table.page(seat).prompt.id == "notice":
            table.press(seat, "ok")


def ask_for(table, place, colour):
    """Picks a seat on a new pod, which has no menu to look through."""
    for _ in range(6):
        if colour not in table.choice(place):
            table.press(place, "right")
    assert colour in table.choice(place)
    table.press(place, "ok")


def test_three_presses_start_a_game_on_a_paper_board(lobby):
    for _ in range(3):
        lobby.press(1, "ok")

    assert lobby.record()[0]["game"] == "cluedo"
    assert lobby.settings.on_paper


def test_a_table_with_three_pods_has_no_fault(game):
    for seat in (4, 5, 6):
        game.unplug(seat)
    game.wait(10)

    assert game.faults == frozenset()
    assert game.page(RED).prompt.id != "notice"


def test_a_new_pod_asks_for_its_seat_and_keeps_it_over_a_restart(lobby):
    lobby.unplug(2)
    lobby.plug(5, new=True)
    assert "Which seat" in lobby.says(5)
    ask_for(lobby, 5, "Mustard")
    lobby.press(5, "ok")
    assert lobby.scene.seats[YELLOW - 1].pod == 2

    id = lobby.bench.usb.pods[5].id
    lobby.restart()
    lobby.bench.usb.pods[6].unplug()
    lobby.bench.usb.pods[2].unplug()
    lobby.bench.usb.pods[6] = lobby.bench.usb.new_pod(6, id)
    lobby.wait(1)
    lobby.settle()
    lobby.press(6, "ok")
    assert [seat.pod for seat in lobby.scene.seats if seat.pod] == [2]


def test_two_new_pods_cannot_take_one_seat(lobby):
    lobby.plug(1, new=True)
    lobby.plug(2, new=True)
    assert lobby.choice(1) == lobby.choice(2)
    for seat in (1, 2):
        lobby.edge(seat, "ok", True)
    lobby.wait(0.05)

    asking = [seat for seat in (1, 2) if "Which seat" in lobby.says(seat)]
    assert len(asking) == 1
    assert "Mustard" in lobby.choice(*asking)


def test_a_seventh_pod_is_told_that_there_is_no_seat(lobby):
    spare = lobby.bench.usb.new_pod(1)
    lobby.wait(1)
    lobby.bench.usb.pods[1] = spare

    assert "Every seat has a pod" in lobby.says(1)


def test_a_pod_can_be_given_another_seat(lobby):
    lobby.unplug(4)
    lobby.press(1, "ok")
    lobby.menu(1, "The table", "Move this pod", "Yes")
    ask_for(lobby, 1, "Green")
    lobby.press(1, "ok")

    assert [seat.pod for seat in lobby.scene.seats if seat.pod] == [4]


def test_a_replugged_pod_gets_its_seat_back_with_its_secret_closed(game):
    game.menu(YELLOW, "My cards")
    assert "Revolver" in game.says(YELLOW)
    game.unplug(YELLOW)
    assert "Pod 2 is unplugged" in game.says(RED)
    game.plug(YELLOW)

    assert game.faults == frozenset()
    assert game.says(YELLOW) and "Revolver" not in game.says(YELLOW)
    game.hold(YELLOW, "right")
    game.menu(YELLOW, "My cards")
    assert "Revolver" in game.says(YELLOW)


def test_a_loose_cable_leaves_only_the_latest_news(game):
    for _ in range(3):
        game.unplug(YELLOW)
        assert "Pod 2 is unplugged" in game.says(RED)
        game.plug(YELLOW)
        assert "Pod 2 is back" in game.says(RED)
    game.press(RED, "ok")

    assert game.page(RED).prompt.id != "notice"


@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_a_replacement_in_a_game_needs_another_players_consent(game, answer):
    old = game.bench.usb.pods[YELLOW]
    game.plug(YELLOW, new=True)
    assert "the others decide" in game.says(YELLOW)
    game.press(YELLOW, "ok")
    assert "must agree" in game.says(YELLOW)
    game.choose(WHITE, answer)

    if answer == "No":
        assert "Which seat" in game.says(YELLOW)
        assert game.faults == {Fault("unplugged", 2)}
    else:
        game.menu(YELLOW, "My cards")
        assert "Revolver" in game.says(YELLOW)
        old.plug()
        game.wait(1)
        game.bench.usb.pods[YELLOW] = old
        assert "New pod" in game.says(YELLOW)


def test_a_request_lapses_when_the_old_pod_comes_back(game):
    old = game.bench.usb.pods[YELLOW]
    game.plug(YELLOW, new=True)
    game.press(YELLOW, "ok")
    old.plug()
    game.wait(1)

    assert "Every seat has a pod" in game.says(YELLOW)
    assert game.page(WHITE).prompt.id != "claim.judge"


@pytest.mark.parametrize("same", [True, False])
def test_only_the_same_pod_gets_its_seat_back_from_a_bot(game, same):
    game.unplug(RED)
    read_notices(game, WHITE)
    game.choose(WHITE, "bot")
    assert game.scene.seats[RED - 1].pod is None
    game.plug(RED, new=not same)
    if not same:
        game.press(RED, "ok")
        game.unplug(RED)
        game.plug(RED)

    assert game.scene.seats[RED - 1].pod == (1 if same else None)


def test_a_second_pod_with_the_same_id_gets_no_picture_and_then_an_id_of_its_own(game):
    first = game.bench.usb.pods[YELLOW]
    game.menu(YELLOW, "My cards")
    game.unplug(6)
    twin = game.bench.usb.pods[6] = game.bench.usb.new_pod(6, first.id)
    seen = set()
    game.bench.watch(lambda: seen.add(game.says(6)))
    game.wait(4)

    assert twin.id != first.id
    assert "Revolver" in game.says(YELLOW)
    assert seen - {""} and all("New pod" in words for words in seen - {""})


@pytest.mark.parametrize(("step", "words"), [(-1, "too old"), (1, "too new")])
def test_other_firmware_is_named_and_sent_nothing(lobby, caplog, step, words):
    pod = lobby.bench.usb.new_pod(1)
    pod.version += step
    lobby.wait(2)

    assert words in lobby.says(1) and "parlour firmware" in lobby.says(1)
    assert pod.cable.device in caplog.text and "parlour firmware" in caplog.text
    assert pod.received == 0


def test_a_hung_pod_goes_dark_and_the_others_play_on(game):
    pod = game.bench.usb.pods[YELLOW]
    pod.talking = False
    game.wait(2)
    assert game.screen(YELLOW).pixels == DARK
    game.play_like_novices(Random(1), actions=1)
    game.wait(2)
    assert game.faults == {Fault("unplugged", 2)}
    assert len(game.record()) == 3

    pod.talking = True
    game.wait(1)
    assert game.says(YELLOW) and not game.faults


def test_a_pod_whose_screen_is_loose_is_at_fault_until_it_is_mended(game):
    game.bench.unplug_screen(YELLOW)
    game.wait(1)
    assert game.faults == {Fault("screen", 2)}
    game.bench.plug_screen(YELLOW)
    game.wait(1)

    assert game.says(YELLOW) and not game.faults


def test_usb_pods_mix_with_a_wired_pod_and_a_phone(evening):
    table = evening(settings='[table]\nkit = "breadboard"\n[usb]\npods = [2]\n[web]\nlan = true')
    table.phone().join(3)
    table.start("Cluedo", 1, 2)

    assert table.record()[0]["seats"][:3] == [1, 2, 3]
    assert table.says(1) and table.says(2) and table.i2c_bytes


@pytest.mark.parametrize("chip", ["sk9822", "ws2812b"])
def test_a_pod_carries_the_lights_and_the_reader(evening, chip):
    parts = f'[lights]\nchip = "{chip}"\n'
    table = evening(cluedo_record(), f'{KIT}{parts}[reader]\nkind = "pod"')
    wired = evening(cluedo_record(), parts)
    table.tap("CB98A605")
    wired.wait(table.now - wired.now + 1)
    table.wait(1)

    assert table.tags_read == ["CB98A605"]
    assert any(map(any, table.lights().values())) and table.lights() == wired.lights()
    table.bench.unplug_reader()
    table.wait(1)
    assert table.faults == {Fault("reader")}


def test_the_self_test_leaves_out_the_seats_with_no_pod(lobby):
    lobby.unplug(6)
    lobby.menu(1, "The table", "Self-test|Test")

    assert "6" not in lobby.says(1)
    assert lobby.says(5)


def test_every_question_about_a_new_pod_fits(game, lobby):
    def asked(table):
        for page in table.emulation.service.table.new_pod_pages().values():
            yield page.prompt

    game.unplug(5)
    game.plug(YELLOW, new=True)
    prompts = [*asked(game)]
    game.press(YELLOW, "ok")
    game.plug(6, new=True)
    assert "A new pod wants" in game.says(WHITE)
    lobby.bench.usb.new_pod(1)
    lobby.wait(1)
    lobby.menu(2, "The table")
    prompts += [*asked(game), *asked(lobby), game.page(WHITE).prompt, *walk(lobby.page(2).prompt)]

    assert {"usb.seat", "usb.asking", "usb.wait", "usb.full", "move"} <= {p.id for p in prompts}
    assert_fits(prompts)
