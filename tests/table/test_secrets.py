"""Secrets open on their owner's press alone, and nothing else depends on them."""

import copy
import logging

import pytest

from pi_app.testing import PUBLIC
from tests.support.evening import (
    DEAL,
    GREEN,
    RED,
    RED_IN_THE_LOUNGE,
    WHITE,
    YELLOW,
    cluedo_record,
)
from tests.support.twins import Witness, twins

USB_PODS = """
[table]
kit = "usb-pods"
[screens]
public = true
[lights]
chip = "sk9822"
"""
SUGGESTION = {"do": "suggest", "seat": 1, "suspect": "white", "weapon": "rope"}


@pytest.mark.long
@pytest.mark.parametrize(("seed", "on_usb"), [(0, False), (1, False), (2, True)])
def test_games_that_differ_only_in_secrets_look_the_same(evening, caplog, seed, on_usb):
    caplog.set_level(logging.DEBUG)
    seen, hands = [], []
    for record in twins(seed, observer=RED):
        caplog.clear()
        table = evening(record[:2], USB_PODS if on_usb else None, seed=seed)
        witness = Witness(table, (RED, PUBLIC, 5, 6))
        for action in record[2:]:
            table.enact(action, witness.look)
        witness.read_the_menu(RED)
        for seat in (YELLOW, WHITE, GREEN):  # so that a picture that strays would tell
            table.menu(seat, "My cards")
        hands.append([table.says(seat) for seat in (YELLOW, WHITE, GREEN)])
        assert table.record() == record
        said = [line.partition(" is on /")[0] for line in caplog.messages]  # less a pod's port
        sent = table.bench.usb and [table.bench.usb.pods[seat].received for seat in (RED, 5, 6)]
        seen.append((witness.notes, said, sent))

    assert seen[0] == seen[1]
    assert hands[0] != hands[1]
    assert len(seen[0][1]) > 20


@pytest.mark.long
@pytest.mark.parametrize("settings", [None, USB_PODS], ids=["wired", "usb"])
def test_the_witness_would_notice_a_difference(evening, settings):
    notes = []
    for record in twins(0, observer=RED):
        table = evening(record[:2], settings, seed=0)
        witness = Witness(table, (YELLOW, WHITE, GREEN))
        for seat in (YELLOW, WHITE, GREEN):
            witness.read_the_menu(seat)
        notes.append(witness.notes)

    assert notes[0] != notes[1]


def test_a_bot_shows_at_the_same_moment_however_many_cards_it_could_show(evening):
    one_match = copy.deepcopy(DEAL)
    one_match["hands"]["2"] = ["green", "rope", "revolver", "hall", "dining_room", "billiard_room"]
    one_match["hands"]["3"] = ["white", "peacock", "lead_pipe", "spanner", "library", "lounge"]
    notes = []
    for deal in (DEAL, one_match):
        table = evening(cluedo_record(*RED_IN_THE_LOUNGE, bots=[2, 3], deal=deal))
        witness = Witness(table, (RED, YELLOW, WHITE, PUBLIC))
        table.enact(SUGGESTION, witness.look)
        assert table.record()[-1]["do"] == "show"
        notes.append(witness.notes)

    assert notes[0] == notes[1]


def test_only_the_suggester_sees_the_card(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, SUGGESTION))
    table.choose(YELLOW, "Show a card", "Rope")
    before = table.screen(RED)
    table.choose(RED, "See the card")

    assert "Rope" in table.screen(RED).text
    assert "Rope" not in before.text
    assert "Mustard showed" in table.says(WHITE)


@pytest.mark.parametrize("button", ["left", "ok", "right"])
def test_a_secret_closes_on_the_next_press(evening, button):
    table = evening(cluedo_record())
    table.menu(YELLOW, "My cards")
    assert "Revolver" in table.says(YELLOW)
    table.press(YELLOW, button)

    assert "Revolver" not in table.says(YELLOW)


def test_a_secret_closes_after_ten_idle_seconds(evening):
    table = evening(cluedo_record())
    table.menu(YELLOW, "My cards")
    table.wait(9)
    assert "Revolver" in table.says(YELLOW)
    table.wait(1)

    assert "Revolver" not in table.says(YELLOW)


def test_closing_the_menu_does_not_reopen_a_secret(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, SUGGESTION))
    asked = table.screen(YELLOW)
    table.choose(YELLOW, "Show a card")
    table.hold(YELLOW, "right")
    table.hold(YELLOW, "right")

    assert table.screen(YELLOW) == asked


@pytest.mark.parametrize("seat", [YELLOW, GREEN])
def test_the_pod_of_a_bot_or_an_empty_seat_has_no_secrets(evening, seat):
    table = evening(cluedo_record(bots=[2]))
    table.hold(seat, "right")

    with pytest.raises(AssertionError, match="no 'My cards' among"):
        table.point_at(seat, "My cards")
