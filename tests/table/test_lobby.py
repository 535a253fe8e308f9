from itertools import permutations

import pytest

from pi_app.testing import PUBLIC
from tests.support.evening import BLUE, GREEN, RED, WHITE, YELLOW


def test_two_people_start_cluedo_and_a_bot_makes_up_the_three(evening):
    table = evening()
    table.start("Cluedo", YELLOW, BLUE)

    assert table.record()[0] == {
        "format": 1,
        "game": "cluedo",
        "seats": [1, 2, 5],
        "bots": {"1": "novice"},
    }


def test_more_bots_can_be_asked_for(evening):
    table = evening()
    table.choose(RED, "Join", "Cluedo", "2 bots", "5 bots", "Start")

    assert table.record()[0]["seats"] == [1, 2, 3, 4, 5, 6]


def test_quintet_always_seats_six(evening):
    table = evening()
    table.start("Quintet", RED, GREEN)

    assert sorted(table.record()[0]["bots"]) == ["2", "3", "5", "6"]


def test_someone_who_joins_late_takes_a_bots_place(evening):
    table = evening()
    table.choose(RED, "Join", "Cluedo")
    table.choose(YELLOW, "Join")
    assert table.screen(RED).text[1] == "Scarlett, Mustard and 1 bot"
    table.choose(RED, "Start")

    assert table.record()[0]["bots"] == {"3": "novice"}


def test_bots_take_the_seats_that_have_no_pod(evening):
    table = evening(settings="[table]\npods = [1, 2]")
    table.start("Cluedo", RED)

    assert table.record()[0]["seats"] == [1, 3, 4]


def test_each_seat_has_its_own_language(evening):
    table = evening()
    table.choose(RED, "Français", "Jouer")
    table.choose(YELLOW, "Nederlands", "Meedoen")

    assert table.screen(RED).text[0] == "Choisissez un jeu"
    assert table.screen(YELLOW).text[0] == "Kies een spel"
    assert table.choice(WHITE) == "Join"


def test_the_public_screen_speaks_the_language_that_all_players_share(evening):
    table = evening()
    table.choose(RED, "Français", "Jouer")
    assert "Bienvenue" in table.says(PUBLIC)

    table.choose(YELLOW, "Join")
    assert "Welcome" in table.says(PUBLIC)


def test_standing_up_frees_the_seat(evening):
    table = evening()
    table.choose(RED, "Join", "Leave the table")

    assert table.choice(RED) == "Join"
    assert "●1" not in table.says(PUBLIC)


def test_the_board_of_the_game_under_the_cursor_glows(evening):
    table = evening()
    table.choose(RED, "Join")
    table.point_at(RED, "Quintet")

    lit = {name.split(".")[0] for name, colour in table.lights().items() if any(colour)}
    assert lit == {"quintet"}


@pytest.mark.parametrize(("seat", "button"), [(7, "ok"), (1, "up")])
def test_a_slip_in_a_test_is_named(evening, seat, button):
    with pytest.raises(ValueError, match=r"no pod|no button"):
        evening().press(seat, button)


def test_a_couple_play_cluedo_for_two_and_their_rematch_has_no_bot_either(evening):
    table = evening()
    table.choose(YELLOW, "Join", "Cluedo", "Cluedo for two")
    table.choose(BLUE, "Join")
    assert (table.screen(YELLOW).text[0], table.choice(YELLOW)) == ("Cluedo for two", "Start")
    table.press(YELLOW, "ok")
    assert table.record()[0] == {"format": 1, "game": "cluedo", "seats": [2, 5]}

    envelope = dict(zip(("suspect", "weapon", "room"), table.record()[1]["envelope"], strict=True))
    table.enact({"do": "accuse", "seat": YELLOW, **envelope})
    table.choose(BLUE, "Play again")
    assert table.record()[0]["seats"] == [2, 5]
    assert not table.status.over


def test_three_presses_of_ok_start_cluedo_for_three(evening):
    table = evening()
    for _ in range(3):
        table.press(RED, "ok")

    assert table.record()[0]["seats"] == [1, 2, 3]


def test_a_couple_with_real_cards_and_no_reader_get_no_bot(evening):
    table = evening(settings='reader.kind = "none"')
    table.choose(YELLOW, "Join")
    table.choose(RED, "Join", "Cluedo", "Options", "Real cards", "Done", "Start")

    assert table.record()[0]["seats"] == [1, 2]


@pytest.mark.parametrize(("first", "second"), [*permutations(("Own board", "Real dice"))])
def test_options_that_clash_cannot_both_be_picked(evening, first, second):
    table = evening()
    table.choose(RED, "Join", "Cluedo", "Options", first, second)
    assert table.choice(RED) == f"✗ {second}"
    assert f"Not with {first}." in table.says(RED)

    table.choose(RED, first, second, "Done", "Start")
    assert list(table.record()[0]["options"]) == [second.lower().replace(" ", "_")]
