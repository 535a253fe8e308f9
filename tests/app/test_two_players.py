"""Cluedo for two at the table: a real row, and what the row may never give away."""

from random import Random

import pytest

from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.rules.state import Phase
from pi_app.seats import PUBLIC
from tests.support.evening import RED, YELLOW, replayed
from tests.support.screens import assert_fits, walk
from tests.support.twins import Onlookers, twins
from tests.support.two_players import (
    ENVELOPE,
    HANDS,
    ROW,
    SET_UP,
    UNANSWERED,
    entering,
    for_two,
    suggest,
)

HEADER = {"format": 1, "game": "cluedo", "seats": [1, 2]}
REAL = HEADER | {"options": {"real_cards": True, "own_board": True}}
SEED = 37
"""In this game yellow gets further along the row than red."""
WITH_BOT = REAL | {"bots": {"2": "expert"}}


def unanswered(seat):
    suspect, weapon, room = UNANSWERED
    return [
        {"do": "walk", "seat": seat, "place": room},
        {"do": "suggest", "seat": seat, "suspect": suspect, "weapon": weapon},
    ]


BOT_MUST_PEEK = [WITH_BOT, SET_UP, *entering(HANDS), {"do": "end", "seat": RED}, *unanswered(2)]


def play_on(table, look):
    """To the end. People decide as regulars would, and `look` enters a card of the real row."""
    rng = Random(2)
    for _ in range(1000):
        if table.status.over:
            assert replayed(table.record()).state == table.match.state
            assert table.match.state.envelope == tuple(ENVELOPE)
            assert table.status.winner
            return
        seat, public = table.status.to_act, table.match.state.public
        if public.phase is Phase.PEEK:
            look(seat, ROW[public.peeks(seat)])
        elif public.phase is Phase.VERDICT:
            right = list(public.history[-1].cards) == ENVELOPE
            person = RED if seat in table.match.header.bots else seat
            table.choose(person, "It is right" if right else "It is wrong")
            if table.page(person).prompt.id == "verdict.check":
                table.choose(person, "Yes")
        elif seat in table.match.header.bots:
            table.wait(2)
        else:
            table.enact(GAME.bots["regular"](table.match.view(seat), rng))
    raise AssertionError("the game does not end")


@pytest.mark.long
def test_two_people_play_with_real_cards_and_no_reader(evening):
    table = evening()
    for seat in (RED, YELLOW):
        table.choose(seat, "Join")
    table.choose(RED, "Cluedo", "Options", "Real cards", "Done", "Start")
    assert "4 face down in a row" in table.says(YELLOW)
    assert "7 cards each" in table.says(YELLOW)
    for action in entering(HANDS):
        table.enact(action)

    play_on(table, lambda seat, card: table.enact({"do": "peek", "seat": seat, "card": card}))
    assert len(table.match.state.peeked) > 4


@pytest.mark.long
def test_one_person_taps_the_real_row_for_themselves_and_for_a_bot(own_box):
    table = own_box([WITH_BOT | {"options": {"real_cards": True}}, SET_UP, *entering(HANDS)])

    play_on(table, lambda seat, card: table.tap_cards([card]))
    assert {shown.to for shown in table.match.state.peeked} == {RED, YELLOW}


def test_a_card_that_the_bot_holds_is_not_taken_for_the_row(own_box):
    table = own_box(BOT_MUST_PEEK)
    assert "Tap card 1 of the row" in table.says(RED)
    table.tap_cards(["white"])
    assert "cannot be card 1" in table.says(RED)
    table.tap_cards(["rope"])

    assert [shown.card for shown in table.match.view(YELLOW).peeked] == ["rope"]


def test_with_the_reader_unplugged_a_person_can_enter_the_bots_card(own_box):
    table = own_box(BOT_MUST_PEEK)
    table.bench.unplug_reader()
    table.wait(5)
    table.read_notices()
    table.choose(RED, "by hand", "Yes", "Rope", "Yes")

    assert [shown.card for shown in table.match.view(YELLOW).peeked] == ["rope"]


def test_with_no_reader_a_bot_can_stand_in_for_someone_who_leaves_at_the_row(evening):
    table = evening([REAL, *BOT_MUST_PEEK[1:]])
    table.menu(YELLOW, "Leave the game", "bot")
    table.wait(15)
    table.choose(RED, "by hand", "Yes", "Rope", "Yes")

    assert [shown.card for shown in table.match.view(YELLOW).peeked] == ["rope"]


def test_a_card_of_ones_own_hand_that_turns_up_in_the_row_can_be_mended(own_box):
    slipped = HANDS | {RED: [*HANDS[RED][:-1], "rope"]}
    table = own_box([REAL, SET_UP, *entering(slipped), *unanswered(RED)])
    table.choose(RED, "Enter the card", "Rope", "Mend my hand", "Rope", "Lounge", "Yes")
    table.choose(RED, "Enter the card", "Rope", "Yes")

    view = table.match.view(RED)
    assert (set(view.hand), view.peeked[0].card) == (set(HANDS[RED]), "rope")


@pytest.mark.parametrize(
    ("record", "screens"),
    [
        ([REAL, SET_UP, *entering(HANDS), *unanswered(RED)], (YELLOW, PUBLIC)),
        (BOT_MUST_PEEK, (RED, YELLOW, PUBLIC)),
    ],
    ids=["a person", "a bot"],
)
def test_a_tap_of_a_real_row_tells_the_others_nothing(own_box, record, screens):
    notes = []
    for card in ("rope", "hall"):
        table = own_box(record, card)
        others = Onlookers(table, screens)
        table.tap_cards([card])
        assert table.match.state.peeked[0].card == card
        notes.append(others.notes())
    assert notes[0] == notes[1]


@pytest.mark.long
def test_games_that_differ_in_the_row_and_the_rivals_hand_look_and_sound_the_same(evening):
    notes, peeked = [], []
    for record in twins(SEED, observer=RED, suggestions=3, seats=(RED, YELLOW)):
        table = evening(record[:2], seed=SEED)
        others = Onlookers(table, (RED, PUBLIC, 5))
        for action in record[2:]:
            dealt = {"do": "peek", "seat": action["seat"]}
            table.enact(dealt if action["do"] == "peek" else action, others.eyes.look)
        others.eyes.read_the_menu(RED)
        assert table.record() == record
        notes.append(others.notes())
        peeked.append(table.match.view(YELLOW).peeked)

    assert peeked[0] != peeked[1]
    assert notes[0] == notes[1]


def test_every_screen_of_a_real_row_fits():
    match = for_two(HANDS)
    dealing = GAME.ask(GAME.rules.view(match.states[1], RED), Random(0))
    suggest(match, *UNANSWERED)
    view = match.view(RED)
    assert_fits([dealing, *walk(GAME.ask(view, Random(0)), 90), *walk(GAME.ask_for_bot(view))])
