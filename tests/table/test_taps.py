"""A tap answers the prompt that is waiting."""

import pytest

from pi_app.store.tags import TagFile
from pi_app.testing import PUBLIC
from tests.support.evening import RED, RED_IN_THE_LOUNGE, YELLOW, cluedo_record

READER = "reader.kind = 'rdm6300'"
PLUM, ROPE, ROPE_CARD, STRANGER = "3C00CE7501", "3C00CE7502", "3C00CE7503", "3C00CE7504"


@pytest.fixture
def table(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), READER)
    things = {PLUM: "cluedo.piece.plum", ROPE: "cluedo.piece.rope", ROPE_CARD: "cluedo.card.rope"}
    TagFile(table.emulation.state_dir).write(things)
    return table


def test_pieces_make_a_suggestion_and_a_card_shows_itself(table, caplog):
    caplog.set_level("DEBUG")
    table.tap(PLUM)
    table.tap(ROPE)
    table.press(RED, "ok")
    table.tap(ROPE_CARD)

    assert table.record()[-2:] == [
        {"do": "suggest", "seat": 1, "suspect": "plum", "weapon": "rope"},
        {"do": "show", "seat": 2, "card": "rope"},
    ]
    assert not any(word in caplog.text for word in ("rope", "plum", ROPE_CARD))


def test_a_way_that_was_tapped_survives_other_changes_at_the_table(table):
    table.tap(PLUM)
    asked = table.screen(RED)
    table.menu(YELLOW, "Language", "Français")

    assert table.screen(RED) == asked


def test_an_unknown_tag_is_named_as_unknown_and_changes_nothing(table):
    before = table.screen(RED), table.record()
    table.tap(STRANGER)
    assert "Unknown tag" in table.says(RED)
    assert "Unknown tag" in table.says(PUBLIC)
    table.press(RED, "ok")

    assert (table.screen(RED), table.record()) == before


def test_a_card_cannot_be_named_in_a_suggestion_by_its_tag(table):
    table.tap(PLUM)
    public = table.screen(PUBLIC)
    table.tap(ROPE_CARD)

    assert "no use" in table.says(RED)
    assert table.screen(PUBLIC) == public


def test_real_cards_with_bots_need_a_reader(evening):
    table = evening()
    table.choose(RED, "Join", "Cluedo", "Options", "✗ Real cards", "Done", "Start")

    assert "need a card reader" in table.says(RED)
    assert table.record() == []


def test_enrolment_starts_from_the_menu_and_pauses_the_game(table):
    table.menu(YELLOW, "The table", "Tags")
    assert "Suggest" not in table.says(RED)
    table.hold(YELLOW, "left")

    assert table.screen(RED).text[0] == "Paused"


def test_with_no_reader_a_seat_cannot_go_to_a_bot_until_the_hands_are_in(evening):
    table = evening([{**cluedo_record()[0], "options": {"real_cards": True}}])
    table.menu(YELLOW, "Leave the game", "Let a bot play")

    assert "need a card reader" in table.says(YELLOW)
    assert table.scene.seats[1].person
