"""Slips with real cards at the table, and what the others can tell from them."""

import pytest

from pi_app.seats import PUBLIC
from tests.support.evening import DEAL, RED, WHITE, YELLOW, replayed
from tests.support.own_box import HANDS, RECORD, swapped
from tests.support.twins import Onlookers
from tests.support.two_players import entering

PEOPLE = [{key: value for key, value in RECORD[0].items() if key != "bots"}, RECORD[1]]
DAGGER_FOR_ROPE = swapped(("rope", "dagger"))
"""Yellow holds the rope, but enters the dagger, which is in the envelope."""
ASKED = [
    {"do": "walk", "seat": RED, "place": "hall"},
    {"do": "suggest", "seat": RED, "suspect": "plum", "weapon": "dagger"},
]
ACCUSATION = {"do": "accuse", "seat": RED, "suspect": "plum", "weapon": "dagger", "room": "study"}


def test_a_player_who_is_asked_for_a_card_that_they_do_not_hold_mends_their_hand(own_box):
    table = own_box([*PEOPLE, *entering(DAGGER_FOR_ROPE), *ASKED])
    table.choose(YELLOW, "Show a card", "Mend my hand", "Dagger", "Rope", "Yes")

    assert "Mustard mended a card" in table.says(RED)
    assert "Show a card" in table.says(WHITE)
    table.choose(WHITE, "Show a card", "Hall")
    table.menu(YELLOW, "My cards")
    assert "Rope" in table.says(YELLOW)
    assert "Dagger" not in table.says(YELLOW)
    record = table.record()
    assert list(replayed(record).state.envelope) == DEAL["envelope"]

    table.close()
    assert own_box(None).record() == record


@pytest.mark.parametrize("weapon", ["dagger", "spanner"])
def test_whoever_acts_after_a_mend_is_told_of_it(own_box, weapon):
    """Nobody can answer the first question once it is put again; white answers the second."""
    slipped = swapped(("white", "plum"))
    walk, question = ASKED[0] | {"place": "study"}, ASKED[1] | {"weapon": weapon}
    mend = {"do": "mend", "seat": YELLOW, "wrong": "plum", "card": "white"}
    table = own_box([*PEOPLE, *entering(slipped), walk, question, mend])

    assert "Mustard mended a card" in table.says(table.status.to_act)


def test_a_mend_tells_the_others_nothing_of_the_card_that_went_in(own_box):
    notes = []
    for card in ("rope", "scarlett"):
        table = own_box([*PEOPLE, *entering(DAGGER_FOR_ROPE), *ASKED], card)
        others = Onlookers(table, (RED, WHITE, PUBLIC))
        table.choose(YELLOW, "Show a card", "Mend my hand", "Dagger")
        table.tap_cards([card])
        table.choose(YELLOW, "Yes")
        assert table.record()[-1]["card"] == card
        notes.append(others.notes())
    assert notes[0] == notes[1]


def test_the_tables_finding_is_the_accusers_secret_until_the_envelope_has_spoken(own_box):
    notes, found = [], []
    for name, hands in (("right", HANDS), ("wrong", DAGGER_FOR_ROPE)):
        table = own_box([*PEOPLE, *entering(hands)], name)
        others = Onlookers(table, (YELLOW, WHITE, PUBLIC))
        table.enact(ACCUSATION)
        table.wait(30)
        in_plain_sight = table.screen(RED)
        table.choose(RED, "table")
        found.append(table.says(RED))
        table.wait(30)
        notes.append((others.notes(), in_plain_sight, table.screen(RED)))
    assert notes[0] == notes[1]
    assert "says: right" in found[0]
    assert "says: wrong" in found[1]

    table.choose(RED, "It is right", "Yes")
    assert table.status.winner == RED


def test_whoever_opens_the_envelope_for_a_bot_is_not_told_the_finding(own_box):
    ends = [{"do": "end", "seat": seat} for seat in (RED, YELLOW)]
    table = own_box([*RECORD, *entering(HANDS), *ends, ACCUSATION | {"seat": WHITE}])
    helper = table.asked("verdict")

    assert "table" not in table.says(helper)
    table.choose(helper, "It is right")
    assert table.status.winner == WHITE


def test_after_hands_that_do_not_fit_no_screen_says_to_deal(own_box):
    table = own_box([*PEOPLE, *entering(HANDS | {YELLOW: HANDS[RED]})])
    said = [table.says(seat) for seat in (RED, YELLOW, PUBLIC)]
    while table.page(RED).prompt.id != "hand":
        table.press(RED, "ok")
        said.append(table.says(RED))

    assert "Keep your cards" in said[0]
    assert not [text for text in said if "deal" in text.lower()]


def test_a_released_game_with_real_dice_on_an_own_board_plays_on(own_box):
    header = PEOPLE[0] | {"options": {"own_board": True, "real_dice": True}}
    table = own_box([header, DEAL])
    table.enact(ASKED[0])

    assert table.record() == [header, DEAL, ASKED[0]]
