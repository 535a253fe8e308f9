"""What has been seen cannot be undone."""

from random import Random

import pytest

from pi_app.seats import SEATS
from pi_app.testing import PUBLIC
from tests.support.evening import RED, RED_IN_THE_LOUNGE, WHITE, YELLOW, cluedo_record

SUGGESTION = {"do": "suggest", "seat": 1, "suspect": "white", "weapon": "rope"}
SHOW = {"do": "show", "seat": 2, "card": "rope"}
WRONG = {"do": "accuse", "seat": 1, "suspect": "plum", "weapon": "rope", "room": "hall"}
END = {"do": "end", "seat": 1}


def can_undo(table, seat):
    table.hold(seat, "right")
    table.press(seat, "left")
    offered = table.choice(seat) == "Take it back"
    table.hold(seat, "right")
    return offered


def test_a_move_is_taken_back_and_everyone_is_told_where_the_pawn_goes(evening):
    table = evening(cluedo_record(RED_IN_THE_LOUNGE[0]))
    choosing = table.screen(RED)
    table.enact(RED_IN_THE_LOUNGE[1])
    table.menu(RED, "Take it back")

    for screen in (PUBLIC, *SEATS):
        assert table.screen(screen).text[0] in ("Scarlett takes it back", "Undo: Scarlett")
        assert "Scarlett: H25" in table.says(screen)
    table.press(RED, "ok")
    assert table.screen(RED) == choosing


def test_undo_goes_back_a_step_at_a_time_as_far_as_the_roll(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, END))
    assert not can_undo(table, YELLOW)
    table.menu(RED, "Take it back")
    table.menu(RED, "Take it back")

    assert table.record()[-1]["do"] == "roll"
    assert not can_undo(table, RED)


@pytest.mark.parametrize(
    "since",
    [[SUGGESTION], [SUGGESTION, SHOW], [WRONG], [END, {"do": "roll", "seat": 2, "dice": [1, 2]}]],
    ids=["suggestion", "card shown", "accusation", "roll"],
)
def test_undo_never_crosses_what_has_been_seen(evening, since):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, *since))

    assert not any(can_undo(table, seat) for seat in (RED, YELLOW, WHITE))


def test_a_bot_holds_back_for_someone_who_is_reaching_for_undo(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, bots=[2, 3]))
    table.choose(RED, "End", settle=False)
    table.wait(1.5)
    table.hold(RED, "right", settle=False)
    table.wait(3)
    table.press(RED, "left", settle=False)
    table.press(RED, "ok")

    assert table.record()[-1] == RED_IN_THE_LOUNGE[1]


def test_in_quintet_a_murder_and_an_order_can_be_taken_back(evening):
    table, rng = evening(seed=2), Random(2)
    table.start("Quintet", *SEATS)
    while sum(line.get("do") == "order" for line in table.record()) < 2:
        table.play_like_novices(rng, actions=1)
    *before, murder, order = table.record()

    table.menu(order["seat"], "Take it back")
    table.menu(murder["seat"], "Take it back")

    assert table.record() == before


def test_a_pause_stops_the_bots_until_anyone_goes_on(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, bots=[2, 3]))
    table.hold(WHITE, "right")
    table.point_at(WHITE, "Pause")
    table.choose(RED, "End", settle=False)
    table.press(WHITE, "ok")
    table.wait(100)
    assert table.record()[-1] == END
    assert table.screen(PUBLIC).text[0] == "Paused"

    table.choose(RED, "Continue")
    assert table.record()[-1] != END
