import pytest

from pi_app.errors import ParlourError
from pi_app.games import load_game
from pi_app.games.simulation import seat_bots, simulate
from pi_app.seats import SEATS
from pi_app.testing import PUBLIC
from tests.support.evening import RED, YELLOW, cluedo_record, replayed
from tests.support.screens import assert_fits


def with_real_dice(*actions, bots=()):
    header, *rest = cluedo_record(*actions, bots=bots)
    return [{**header, "options": {"real_dice": True}}, *rest]


def test_the_option_is_stored_and_a_draw_asks_for_one_die(evening):
    table = evening()
    table.choose(YELLOW, "Join", "Quintet", "Options", "✗ Real dice", "Done")
    table.point_at(YELLOW, "Start")
    assert "✓ Real dice" in table.says(YELLOW)
    table.choose(YELLOW, "Start", "Roll one die", "6")

    assert table.record()[0]["options"] == {"real_dice": True}
    assert table.record()[2] == {"do": "roll", "seat": 2, "dice": [6]}
    replayed(table.record())


def test_a_roll_is_corrected_in_public_until_the_pawn_moves(evening):
    table = evening(with_real_dice())
    table.choose(RED, "Place weapons", "Next", "Done", "Roll", "1", "2")
    assert table.record()[-1]["dice"] == [1, 2]

    table.choose(RED, "Correct the roll")
    assert "being corrected" in table.says(PUBLIC)
    table.choose(RED, "OK", "Roll", "6", "2", "Lounge")

    assert [line["do"] for line in table.record()[2:]] == ["roll", "move"]
    assert table.record()[2]["dice"] == [6, 2]
    assert "correct" not in [choice.id for choice in table.page(RED).prompt.choices]


def test_a_bots_roll_is_electronic_and_final(evening):
    moved = [{"do": "roll", "seat": 1, "dice": [4, 4]}, {"do": "move", "seat": 1, "to": "lounge"}]
    table = evening(with_real_dice(*moved, bots=[2]))
    table.choose(RED, "End")
    table.hold(RED, "right")
    table.press(RED, "left")

    assert table.record()[5]["do"] == "roll"
    assert table.choice(RED) != "Take it back"


def test_the_option_is_true_or_false():
    with pytest.raises(ParlourError, match=r"line 1.*true or false"):
        replayed([{**cluedo_record()[0], "options": {"real_dice": "yes"}}])


def quintet(actions, people):
    """A game with real dice that novices have played, cut off by the slice `actions`."""
    game = load_game("quintet")
    header, *played = simulate(game, seat_bots(game), 1).record()
    bots = {seat: level for seat, level in header["bots"].items() if int(seat) not in people}
    return [{**header, "bots": bots, "options": {"real_dice": True}}, *played[actions]]


@pytest.mark.parametrize("people", [[RED], [RED, YELLOW]])
def test_a_roll_in_the_draw_is_corrected_from_the_waiting_screen(evening, people):
    table = evening(quintet(slice(0), people))
    table.choose(RED, "Roll one die", "2", settle=False)
    table.wait(4)
    table.choose(RED, "Correct the roll", settle=False)
    table.wait(4)
    table.press(RED, "right", settle=False)
    table.choose(RED, "Correct the roll", "OK", "Roll one die", "5")

    assert table.record()[1] == {"do": "roll", "seat": 1, "dice": [5]}


def test_ok_pressed_by_habit_reads_a_typed_roll_back_and_leaves_it_standing(evening):
    table = evening(quintet(slice(0), [RED, YELLOW]))
    table.choose(RED, "Roll one die", "2")
    table.press(RED, "ok")
    assert "You entered 2." in table.says(RED)
    assert_fits([table.page(RED).prompt])
    for _ in range(2):
        table.press(RED, "ok")
    assert table.record()[1:] == [{"do": "roll", "seat": 1, "dice": [2]}]

    table.choose(YELLOW, "Roll one die", "3", settle=False)
    assert "You entered" not in table.says(RED)


def test_on_a_shared_pod_the_next_question_offers_the_correction(evening):
    table = evening(quintet(slice(0), [RED, YELLOW]), "table.pods = [1]")
    table.choose(RED, "Roll one die", "2", "Correct .+ roll", "OK")

    assert (len(table.record()), table.page(RED).seat) == (1, RED)


def test_a_roll_in_the_duel_is_corrected_and_the_last_is_read_back(evening):
    *before, last = quintet(slice(None), SEATS)
    table, seat = evening(before), last["seat"]
    table.choose(seat, "Roll", "1", "2", "Correct the roll", "Correct the roll", "OK")
    assert table.record()[1:] == before[1:]

    table.choose(seat, "Roll", "5", "5")
    assert "5 + 5 ends the game." in table.says(seat)
    table.press(seat, "ok")
    assert (table.record()[1:], table.page(seat).prompt.id) == (before[1:], "die")

    table.choose(seat, "5", "5", "That is my roll")
    assert table.status.winner == seat
