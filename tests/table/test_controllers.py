"""A seat can change hands, and two seats can share a pod."""

from random import Random

import pytest

from pi_app.testing import PUBLIC
from tests.support.evening import GREEN, RED, WHITE, YELLOW, cluedo_record
from tests.support.twins import Witness, twins

SUGGESTION = {"do": "suggest", "seat": 1, "suspect": "white", "weapon": "rope"}


def seat_view(table, seat):
    return table.scene.seats[seat - 1]


def test_taking_over_a_bot_needs_a_second_person_and_is_announced(evening):
    table = evening(cluedo_record(bots=[2, 3]))
    table.menu(YELLOW, "Seats", "Mustard", "Take this seat", "Yes")
    assert "Pod 2 wants to play" in table.says(RED)
    assert table.choice(RED) == "No"
    assert seat_view(table, YELLOW).bot
    table.choose(RED, "Yes")

    assert "takes over from ▲2 Mustard. Played on pod 2" in table.says(PUBLIC)
    table.menu(YELLOW, "My cards")
    assert "Revolver" in table.says(YELLOW)


@pytest.mark.parametrize("answer", ["No", "silence", "Cancel"])
def test_a_claim_that_nobody_grants_changes_nothing(evening, answer):
    table = evening(cluedo_record(bots=[2, 3]))
    table.menu(GREEN, "Seats", "Scarlett", "Take this seat", "Yes")
    if answer == "silence":
        table.wait(31)
    else:
        table.choose(RED if answer == "No" else GREEN, answer)

    assert "Nothing changes" in table.says(PUBLIC)
    assert seat_view(table, RED).pod == RED


def test_a_seat_whose_screen_has_died_moves_to_another_pod(evening):
    table = evening(cluedo_record(bots=[2, 3]))
    table.bench.unplug_screen(RED)
    table.wait(120)
    table.menu(GREEN, "Seats", "Scarlett", "Take this seat", "Yes")
    table.choose(GREEN, "OK", "Roll")

    assert table.record()[-1]["seat"] == RED


def test_someone_who_has_gone_to_bed_is_replaced_by_a_bot(evening):
    table = evening(cluedo_record())
    table.menu(YELLOW, "Seats", "Scarlett", "Give it to a bot", "Yes")
    assert [table.page(pod).prompt.id for pod in (RED, WHITE)] == ["claim.judge", "claim"]
    table.wait(30)
    table.settle()

    assert table.record()[2]["seat"] == RED


def test_a_secret_that_is_open_closes_when_the_seat_changes_hands(evening):
    table = evening(cluedo_record())
    table.menu(GREEN, "Seats", "Mustard", "Take this seat")
    table.menu(YELLOW, "My cards")
    assert "Revolver" in table.says(YELLOW)
    table.choose(GREEN, "Yes")
    table.choose(YELLOW, "Yes")

    assert "Revolver" not in table.says(YELLOW) + table.says(GREEN)


def test_someone_in_their_menu_is_asked_over_it_and_then_gets_it_back(evening):
    table = evening(cluedo_record(bots=[3]))
    table.hold(YELLOW, "right")
    table.menu(WHITE, "Seats", "White", "Take this seat", "Yes")

    assert "Do you agree? 30 s" in table.says(YELLOW)
    table.choose(YELLOW, "No")
    assert table.screen(YELLOW).text[0] == "Menu"


def test_a_secret_does_not_come_back_after_a_self_test(evening):
    table = evening(cluedo_record())
    table.menu(RED, "The table")
    table.point_at(RED, "Self-test")
    table.menu(YELLOW, "My cards")
    table.press(RED, "ok")
    table.hold(RED, "left")

    assert table.screen(YELLOW).text[0] == "Menu"


def test_three_people_play_a_whole_game_on_one_pod(evening):
    table = evening(settings="table.pods = [1]")
    table.choose(RED, "Join", "Add a player", "Mustard", "Add a player", "Plum", "Cluedo", "Start")
    table.play_like_novices(Random(1))

    assert table.record()[0] == {"format": 1, "game": "cluedo", "seats": [1, 2, 6]}
    assert table.status.winner


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
def test_undo_resume_and_changes_of_controller_leak_nothing(evening, caplog, seed):
    caplog.set_level("INFO")
    seen = []
    for name, record in enumerate(twins(seed, observer=RED, suggestions=3)):
        caplog.clear()
        table = evening(record[:2], seed=seed, folder=f"twin{name}")
        witness = Witness(table, (RED, PUBLIC, 5))
        notes = [witness.notes]
        for index, action in enumerate(record[2:]):
            table.enact(action)
            pod = seat_view(table, action["seat"]).pod
            if action["do"] in ("move", "end") and index % 3 == 1:
                table.menu(pod, "Take it back")
                table.enact(action)
            if index == 4:  # Mustard goes to a bot, and from the bot to pod 6
                table.menu(RED, "Pause")
                table.menu(YELLOW, "Leave the game", "Let a bot play")
                table.menu(6, "Seats", "Mustard", "Take this seat", "Yes")
                table.wait(25)
                table.choose(RED, "Yes")
                while table.choice(RED) == "OK":
                    table.press(RED, "ok")
                table.choose(RED, "Continue")
            if index == 8:
                table.close()
                table = evening(seed=seed, folder=f"twin{name}")
                witness = Witness(table, (RED, PUBLIC, 5))
                notes.append(witness.notes)
                table.wait(15)
                table.choose(RED, "Continue")
        witness.read_the_menu(RED)
        assert table.record() == record
        seen.append((notes, caplog.messages))

    assert seen[0] == seen[1]
    assert any("Undone" in message for message in seen[0][1])
