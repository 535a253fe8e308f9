"""Evenings with the family's own Cluedo box: its cards, its board and its dice."""

import pytest

from pi_app.seats import PUBLIC
from tests.support.evening import DEAL, RED, WHITE, YELLOW
from tests.support.own_box import HANDS, RECORD, swapped
from tests.support.twins import Witness


@pytest.mark.long
def test_a_whole_game_with_real_cards_by_tag(own_box):
    table = own_box()
    table.begin("Real cards")
    assert "6 cards each" in table.says(YELLOW)
    table.enter_hands(HANDS)
    assert list(table.match.state.envelope) == DEAL["envelope"]
    table.play_on(table.by_tag)
    assert table.status.winner
    assert table.match.actions[-1]["do"] == "verdict"


@pytest.mark.long
def test_a_whole_game_on_their_own_board_by_buttons_which_rules_out_real_dice(own_box):
    table = own_box(seed=2)
    table.begin("Own board", "Real dice")
    table.play_on(table.by_hand)
    assert table.match.record()[0]["options"] == {"own_board": True}
    assert {"walk", "head", "move"} <= {action["do"] for action in table.match.actions}
    assert table.status.winner


@pytest.mark.long
def test_the_reader_is_unplugged_and_returns(own_box):
    table = own_box()
    table.begin("Real cards", "Own board")
    table.choose(RED, "They are dealt")
    table.tap_cards(HANDS[RED][:3])
    table.bench.unplug_reader()
    table.wait(5)
    assert table.page(RED).prompt.id == "notice"
    table.read_notices()
    for card in HANDS[RED][3:]:
        table.enact({"do": "hold", "seat": RED, "card": card})
    table.choose(RED, "Check my hand", "Yes")
    table.bench.plug_reader()
    table.wait(5)
    table.tap_cards(HANDS[YELLOW])
    table.choose(YELLOW, "Check my hand", "Yes")
    table.read_notices()
    table.tap_cards([HANDS[WHITE][0], *HANDS[WHITE]])
    table.choose(table.asked("bot_hand.full"), "Done")
    assert list(table.match.state.envelope) == DEAL["envelope"]
    table.play_on(lambda a: table.by_hand(a) if a["do"] == "roll" else table.by_tag(a))


def witnessed(table, hands, shown, screens):
    """Yellow's hand goes in half by buttons. Then red asks, and yellow shows a card by its tag."""
    witness = Witness(table, screens)
    table.choose(RED, "They are dealt")
    table.tap_cards(hands[RED])
    table.choose(RED, "Check my hand", "Yes")
    table.tap_cards(hands[YELLOW][:3])
    for card in hands[YELLOW][3:]:
        table.choose(YELLOW, "Pick a card")
        opened = table.now
        while table.page(YELLOW).prompt.choices[table.page(YELLOW).cursor].id != card:
            table.press(YELLOW, "right")
        table.wait(opened + 9 - table.now)
        table.press(YELLOW, "ok")
    table.choose(YELLOW, "Check my hand", "Yes")
    table.tap_cards(hands[WHITE])
    table.choose(table.asked("bot_hand.full"), "Done")
    if shown:
        table.enact({"do": "walk", "seat": RED, "place": "lounge"})
        table.by_tag({"do": "suggest", "seat": RED, "suspect": "plum", "weapon": "rope"})
        table.by_tag({"do": "show", "seat": YELLOW, "card": shown})
    notes = list(witness.notes)
    table.close()
    return notes


TWIN = swapped(("white", "green"), ("rope", "dagger"), ("billiard_room", "hall"))


@pytest.mark.long
def test_entering_hands_and_tapping_cards_tell_the_others_nothing(own_box):
    others = (RED, WHITE, 4, PUBLIC)
    one = witnessed(own_box(RECORD, "one"), HANDS, "rope", others)
    assert one == witnessed(own_box(RECORD, "two"), TWIN, "lounge", others)
    assert len(one) > 30


def test_the_witness_would_see_a_difference_on_the_owners_screen(own_box):
    one = witnessed(own_box(RECORD, "one"), HANDS, None, (YELLOW,))
    assert one != witnessed(own_box(RECORD, "two"), TWIN, None, (YELLOW,))


def test_nobody_can_tell_which_card_clashed(own_box):
    notes = []
    for card in ("scarlett", "spanner"):
        table = own_box(RECORD, card)
        hands = HANDS | {YELLOW: [card, *HANDS[YELLOW][1:]]}
        notes.append(witnessed(table, hands, None, (RED, WHITE, PUBLIC)))
        assert table.match.state.public.entered is None
        assert table.match.state.envelope is None
    assert notes[0] == notes[1]
