"""Bots' pace, leaving, the finale and the rematch."""

import pytest

from pi_app.testing import PUBLIC
from tests.support.evening import (
    GREEN,
    RED,
    RED_IN_THE_LOUNGE,
    WHITE,
    YELLOW,
    cluedo_record,
    replayed,
)

SOLVED = {"do": "accuse", "seat": 1, "suspect": "plum", "weapon": "dagger", "room": "study"}


def test_bots_wait_after_a_persons_move(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, bots=[2, 3]))
    table.choose(RED, "End", settle=False)
    table.wait(2.5)
    assert table.record()[-1] == {"do": "end", "seat": 1}
    table.wait(1)
    assert table.record()[-1]["seat"] == YELLOW


def test_the_pace_is_a_setting(evening):
    def round_of_bots(pace):
        table = evening(cluedo_record(*RED_IN_THE_LOUNGE, bots=[2, 3]), f"table.pace = '{pace}'")
        table.choose(RED, "End")
        return table.now

    assert round_of_bots("fast") < round_of_bots("normal") < round_of_bots("slow")


def test_a_lone_player_skips_to_their_next_decision(evening):
    patient, hasty = (evening(cluedo_record(*RED_IN_THE_LOUNGE, bots=[2, 3])) for _ in range(2))
    patient.choose(RED, "End")
    hasty.choose(RED, "End", settle=False)
    for button in ("ok", "right", "ok"):
        hasty.wait(0.35)
        hasty.press(RED, button, settle=False)

    assert hasty.status.to_act == RED
    assert hasty.record() == patient.record()
    hasty.settle()
    assert hasty.screen(RED).text == patient.screen(RED).text
    hasty.choose(RED, "Update the board")
    assert "Scarlett: " in hasty.says(RED)


@pytest.mark.long
def test_a_game_between_bots_alone_ends_with_a_way_to_the_lobby(evening):
    table = evening(cluedo_record(bots=[1, 2, 3]))
    assert all("You win" not in table.says(seat) for seat in (RED, YELLOW, WHITE))
    table.choose(GREEN, "Change game")

    assert table.choice(GREEN) == "Join"


def test_pods_outside_the_game_say_so(evening):
    wrong = {**SOLVED, "room": "hall"}
    table = evening(cluedo_record(wrong, {"do": "roll", "seat": 2, "dice": [1, 1]}))

    assert table.choice(RED) == "You are out"
    assert table.choice(GREEN) == "You are only watching"


def test_nobody_skips_what_another_person_is_watching(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, bots=[2]))
    table.choose(RED, "End", settle=False)
    table.wait(0.4)
    table.press(RED, "ok", settle=False)

    assert table.record()[-1] == {"do": "end", "seat": 1}


def test_leaving_starts_on_no_and_hands_the_seat_to_a_bot(evening):
    table = evening(cluedo_record())
    table.menu(RED, "Leave the game")
    assert table.choice(RED) == "No"
    table.choose(RED, "Let a bot play")

    assert table.record()[2]["seat"] == RED
    assert table.status.to_act != RED


def test_a_rematch_deals_again_to_the_same_seats(evening):
    table = evening(cluedo_record(SOLVED, bots=[3]))
    assert all(word in table.says(PUBLIC) for word in ("Scarlett", "Plum", "Dagger", "Study"))
    first = table.record()
    table.choose(YELLOW, "Play again")

    assert table.record()[0] == first[0]
    assert table.record()[1] != first[1]
    assert not replayed(table.record()).status.over


def test_changing_game_keeps_the_people_seated(evening):
    table = evening(cluedo_record(SOLVED, bots=[3]))
    table.choose(RED, "Change game")

    assert table.screen(YELLOW).text[0] == "Pick a game"
    assert table.choice(WHITE) == table.choice(GREEN) == "Join"
    assert table.record()[-1] == SOLVED


def test_what_happened_goes_back_in_time(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE))
    table.menu(GREEN, "What happened")
    assert "Lounge" in table.says(GREEN)
    table.press(GREEN, "left")
    assert "rolls 4 and 4. Turn 1" in table.says(GREEN)


def test_the_dice_tumble_and_then_show_the_roll(evening):
    table = evening(cluedo_record(), seed=4)
    table.choose(RED, "Roll", settle=False)
    tumbling = pips(table)
    table.settle()

    assert pips(table) == table.record()[-1]["dice"] != tumbling


def test_with_no_seed_the_dice_differ_from_table_to_table(evening):
    records = []
    for _ in range(2):
        table = evening(seed=None)
        table.start("Cluedo", RED)
        records.append(table.record())

    assert records[0] != records[1]


def pips(table):
    lights = table.lights()
    return [sum(any(lights[f"dice.{die}.{pip}"]) for pip in range(7)) for die in (1, 2)]
