"""Each rule and ruling of a turn, and what a record is told when it breaks one."""

import copy
from random import Random

import pytest

from pi_app.errors import IllegalAction, MalformedAction
from pi_app.games.cluedo import GAME
from pi_app.games.match import Header, Match
from tests.games.cluedo.evening import (
    BLUE,
    GREEN,
    PURPLE,
    RED,
    RULES,
    SIX,
    SOLUTION,
    WHITE,
    YELLOW,
    Evening,
    bot_game,
    dealing,
)
from tests.support.evening import replayed
from tests.support.two_players import DEAL, ROW, UNANSWERED, for_two, suggest


def in_the_hall(pawns=None, **setting):
    return Evening({RED: "L18", **(pawns or {})}, **setting).move(2, "hall")


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
def test_a_shuffled_deal_is_a_legal_one(count):
    match = Match(Header(GAME, SIX[-count:]))
    match.deal(Random(count))

    public = match.view(None).public
    assert RULES.read(match.actions[0]) == match.actions[0]
    assert sum(public.hand_sizes.values()) == (14 if count == 2 else 18)
    assert len(set(public.weapons.values())) == 6
    assert list(public.pawns.values()) == ["H25", "A18", "J1", "O1", "X7", "X20"]


def test_the_lowest_seat_starts_and_play_goes_clockwise():
    table = Evening(seats=(YELLOW, GREEN, PURPLE))
    order = [table.status.to_act] + [table.stroll().status.to_act for _ in range(3)]
    assert order == [YELLOW, GREEN, PURPLE, YELLOW]
    assert table.status.turn == 4


def test_the_extra_cards_may_go_to_any_seats():
    deal = dealing((1, 2, 3, 4))
    deal["hands"]["4"].append(deal["hands"]["1"].pop())
    state = RULES.apply(RULES.start((1, 2, 3, 4), {}), deal)
    assert state.public.hand_sizes == {1: 4, 2: 5, 3: 4, 4: 5}


@pytest.mark.parametrize(
    ("slip", "why"),
    [
        (lambda deal: deal["envelope"].pop(), "one suspect, one weapon and one room"),
        (lambda deal: deal["envelope"].append("study"), "one suspect, one weapon and one room"),
        (lambda deal: deal["hands"].update({"5": []}), "seat 5 is dealt a hand but is not"),
        (lambda deal: deal["hands"].pop("2"), "seat 2 is playing but is dealt no hand"),
        (lambda deal: deal["hands"]["1"].append("rope"), "more than once: rope"),
        (lambda deal: deal["hands"]["1"].remove("green"), "not in the envelope: green"),
        (lambda deal: deal["hands"]["1"].append(deal["hands"]["2"].pop()), "has 7 and one 5"),
        (lambda deal: deal["weapons"].pop("rope"), "none is given for rope"),
        (lambda deal: deal["weapons"].update(rope="lounge"), "lounge has 2"),
    ],
)
def test_a_faulty_deal_is_refused(slip, why):
    deal = dealing()
    slip(deal)
    with pytest.raises(IllegalAction, match=why):
        RULES.apply(RULES.start((1, 2, 3), {}), RULES.read(deal))


def test_too_few_seats_or_an_unknown_option_is_refused():
    with pytest.raises(MalformedAction, match="2 to 6 seats"):
        RULES.start((1,), {})
    with pytest.raises(MalformedAction, match='no option "bonus"'):
        RULES.start((1, 2, 3), {"bonus": True})


def test_what_each_part_of_a_turn_offers():
    assert Evening().kinds() == {"roll", "accuse"}
    assert Evening().roll(3).kinds() == {"move"}
    assert Evening().move(3, "H22").kinds() == {"accuse", "end"}
    assert in_the_hall().kinds() == {"suggest", "accuse", "end"}
    assert in_the_hall().suggest("plum", "rope").kinds() == {"accuse", "end"}


def test_only_a_pawn_that_cannot_step_may_pass_its_turn():
    assert Evening({YELLOW: "H24"}).kinds() == {"end", "accuse"}
    assert Evening({RED: "kitchen", YELLOW: "E8"}).kinds() == {"passage", "end", "accuse"}
    hemmed_in = {RED: "S6", YELLOW: "R6", WHITE: "S7"}
    assert Evening(hemmed_in).roll(9).destinations() == {"conservatory"}


@pytest.mark.parametrize("ends", [("kitchen", "study"), ("lounge", "conservatory")])
def test_a_passage_counts_as_entering_the_far_room(ends):
    for here, there in (ends, ends[::-1]):
        table = Evening({RED: here}).do("passage")
        assert table.public.place == there
        assert table.kinds() == {"suggest", "accuse", "end"}


def test_a_suggestion_brings_the_pawn_and_the_weapon():
    table = in_the_hall().suggest("plum", "rope")
    assert table.public.pawns[PURPLE] == table.public.weapons["rope"] == "hall"


def test_a_summoned_pawn_may_suggest_without_moving_on_its_next_turn_only():
    table = in_the_hall().suggest("mustard", "rope").do("show", card="mustard").do("end")
    assert table.kinds() == {"suggest", "roll", "accuse"}

    table.suggest("plum", "rope").do("end").stroll().stroll()
    assert table.status.to_act == YELLOW
    assert "suggest" not in table.kinds()


def test_being_named_while_already_there_is_no_summons():
    table = in_the_hall({YELLOW: "hall"}).suggest("mustard", "rope").do("show", card="mustard")
    assert "suggest" not in table.do("end").kinds()


def test_being_named_again_does_not_undo_a_summons():
    table = in_the_hall({YELLOW: "M18"}).suggest("white", "rope").do("show", card="white")
    table.do("end").move(2, "hall").suggest("white", "rope").do("show", card="white").do("end")
    assert "suggest" in table.kinds()


def test_seats_pass_clockwise_until_one_must_show():
    table = in_the_hall().suggest("white", "dagger")
    assert table.public.suggestions[-1].passes == (YELLOW,)
    assert RULES.legal(table.state) == [
        {"do": "show", "seat": WHITE, "card": "white"},
        {"do": "show", "seat": WHITE, "card": "dagger"},
    ]


def test_ones_own_cards_may_be_named_and_are_never_shown():
    table = in_the_hall().suggest("scarlett", "spanner")
    assert table.public.suggestions[-1].passes == (YELLOW, WHITE)
    assert table.status.to_act == RED


def test_a_right_accusation_wins():
    table = Evening().accuse(*SOLUTION)
    assert (table.status.over, table.status.winner, table.status.to_act) == (True, RED, None)
    assert RULES.legal(table.state) == []


def test_a_wrong_accuser_takes_no_turns_but_shows_cards_and_can_be_summoned():
    table = Evening({YELLOW: "L18"}).accuse()
    table.move(2, "hall").suggest("scarlett", "rope")
    assert (table.status.to_act, table.status.out) == (RED, {RED})
    assert table.public.pawns[RED] == "hall"
    assert table.do("show", card="scarlett").do("end").stroll().status.to_act == YELLOW


def test_a_pawn_that_goes_out_before_a_door_moves_into_that_room():
    assert Evening({RED: "G19"}).accuse().public.pawns[RED] == "lounge"
    assert Evening({RED: "H19"}).accuse().public.pawns[RED] == "H19"


def test_the_last_player_plays_on_and_if_all_are_out_nobody_wins():
    table = Evening().accuse().accuse().stroll()
    assert (table.status.over, table.status.to_act) == (False, WHITE)
    table.accuse()
    assert (table.status.over, table.status.winner) == (True, None)


@pytest.mark.parametrize(
    ("table", "action", "why"),
    [
        (Evening(), {"do": "end", "seat": YELLOW}, "it is seat 1's turn"),
        (Evening(), {"do": "end", "seat": BLUE}, "seat 5 is not playing"),
        (Evening(), {"do": "end"}, "can take a step"),
        (Evening(), {"do": "move", "to": "H23"}, "must roll before"),
        (Evening(), {"do": "passage"}, "no secret passage from H25"),
        (Evening(), {"do": "show", "card": "rope"}, "no suggestion is waiting"),
        (Evening(), {"do": "suggest"}, "made in a room"),
        (Evening(), {"do": "deal"}, "already been dealt"),
        (Evening({RED: "hall"}), {"do": "suggest"}, "must enter a room"),
        (Evening({YELLOW: "H24"}), {"do": "roll"}, "cannot roll"),
        (Evening().roll(3), {"do": "accuse"}, "must move"),
        (Evening().roll(3), {"do": "move", "to": "H23"}, "exactly 3 steps"),
        (Evening().roll(3), {"do": "move", "to": "hall"}, "3 steps or fewer"),
        (Evening().roll(3), {"do": "move", "to": "A18"}, "another pawn stands"),
        (Evening().roll(3), {"do": "move", "to": "G24"}, "not a corridor square"),
        (Evening().roll(4), {"do": "move", "to": "H25"}, "where it began"),
        (in_the_hall(), {"do": "roll"}, "already moved"),
        (in_the_hall().suggest("plum", "rope"), {"do": "suggest"}, "already made a suggestion"),
        (in_the_hall().suggest("white", "rope"), {"do": "end"}, "seat 3 must first show"),
        (
            in_the_hall().suggest("white", "rope"),
            {"do": "show", "seat": WHITE, "card": "rope"},
            "seat 3 does not hold rope",
        ),
        (
            in_the_hall().suggest("white", "rope"),
            {"do": "show", "seat": WHITE, "card": "dagger"},
            "dagger was not suggested",
        ),
        (Evening().accuse(), {"do": "roll"}, "seat 1 is out"),
        (Evening().accuse(*SOLUTION), {"do": "end"}, "game is over"),
        (Match(Header(GAME, SIX)), {"do": "end"}, "not been dealt"),
    ],
)
def test_an_illegal_action_is_told_why(table, action, why):
    with pytest.raises(IllegalAction, match=why):
        table.apply({"seat": RED, **action})


@pytest.mark.parametrize(
    ("raw", "why"),
    [
        ({"do": "dance"}, "not an action"),
        ({"do": "roll", "seat": 1}, 'needs "dice"'),
        ({"do": "roll", "seat": 1, "dice": [3]}, "two dice"),
        ({"do": "move", "seat": 1, "to": "Z9"}, "not a room, or a square"),
        ({"do": "suggest", "seat": 1, "suspect": "rope", "weapon": "rope"}, "not a suspect"),
        ({"do": "show", "seat": 1, "card": ["rope"]}, "not a card"),
        ({**dealing(), "hands": []}, '"hands" must be an object'),
        ({**dealing(), "hands": {"7": []}}, "not a seat"),
        ({**dealing(), "weapons": {"rope": "hall", "Rope": "study"}}, "twice"),
    ],
)
def test_a_malformed_action_names_its_fault(raw, why):
    with pytest.raises(MalformedAction, match=why):
        RULES.read(raw)


def test_letter_case_and_the_order_of_the_envelope_do_not_matter():
    assert RULES.read({"do": "Move", "seat": 1, "to": " h17"})["to"] == "H17"
    assert RULES.read({**dealing(), "envelope": ["Hall", "PLUM", "rope"]}) == dealing()


def test_exactly_the_listed_actions_are_accepted():
    details = {
        "roll": {"dice": [2, 3]},
        "suggest": {"suspect": "plum", "weapon": "rope"},
        "accuse": {"suspect": "plum", "weapon": "rope", "room": "hall"},
    }
    for seed in range(4):
        match = bot_game(seed, rashness=0.05)
        tried = [{"do": kind, "seat": seat} for kind in (*details, "end") for seat in SIX]
        tried += [a for a in match.actions if a["do"] in ("move", "show", "passage")][::4]
        for state in match.states[1::3]:
            listed = RULES.legal(state)
            for action in tried + listed:
                try:
                    RULES.apply(state, {**action, **details.get(action["do"], {})})
                except IllegalAction:
                    assert action not in listed
                else:
                    assert action in listed


def peek(match, card):
    match.apply({"do": "peek", "seat": match.status.to_act, "card": card})


def end_turns(match, count):
    for _ in range(count):
        match.apply({"do": "end", "seat": match.status.to_act})


def test_two_players_each_look_at_the_row_in_order_until_they_have_seen_it_all():
    match = for_two()
    for card in ROW:
        for seat in (RED, YELLOW):
            suggest(match, *UNANSWERED)
            assert RULES.legal(match.state) == [{"do": "peek", "seat": seat, "card": card}]
            assert card not in [shown.card for shown in match.view(seat).peeked]
            peek(match, card)
            assert match.view(seat).peeked[-1].card == card
            assert {action["do"] for action in RULES.legal(match.state)} == {"end", "accuse"}
            end_turns(match, 1)
    suggest(match, *UNANSWERED)
    with pytest.raises(IllegalAction, match="seat 1 has already seen the whole row"):
        peek(match, ROW[0])
    assert match.view(None).peeked == ()
    assert replayed(match.record()).state == match.state


def test_a_peek_is_due_only_after_a_pass_and_nothing_else_will_do():
    match = for_two()
    suggest(match, "white", "rope", "study")
    with pytest.raises(IllegalAction, match="seat 2 must first show"):
        peek(match, "rope")
    match.apply({"do": "show", "seat": YELLOW, "card": "white"})
    with pytest.raises(IllegalAction, match="only a suggestion that the other player cannot"):
        peek(match, "rope")
    end_turns(match, 1)
    suggest(match, *UNANSWERED)
    accusation = {"do": "accuse", "suspect": "plum", "weapon": "dagger", "room": "study"}
    for action in ({"do": "end"}, accusation, {"do": "peek", "seat": RED, "card": "rope"}):
        with pytest.raises(IllegalAction, match="seat 2 must first peek"):
            match.apply({"seat": YELLOW, **action})
    with pytest.raises(IllegalAction, match="has not seen is rope, not hall"):
        peek(match, "hall")
    with pytest.raises(IllegalAction, match="only a game for two"):
        Evening().do("peek", card="rope")


def test_the_last_of_two_plays_on_and_still_looks_at_the_row():
    match = for_two()
    match.apply({"do": "accuse", "seat": RED, "suspect": "plum", "weapon": "rope", "room": "hall"})
    suggest(match, *UNANSWERED)
    peek(match, "rope")
    end_turns(match, 1)
    assert (match.status.to_act, match.status.over) == (YELLOW, False)


@pytest.mark.parametrize(
    ("slip", "why"),
    [
        (lambda deal: deal.pop("row"), 'needs a "row" of 4 cards'),
        (lambda deal: deal["row"].pop(), "must have 4 cards, not 3"),
        (lambda deal: deal["row"].__setitem__(0, "hall"), "more than once: hall"),
        (lambda deal: deal["row"].__setitem__(0, "study"), "more than once: study"),
        (lambda deal: deal["hands"]["1"].pop(), "the row or the envelope: lounge"),
        (lambda deal: deal["hands"]["1"].append(deal["hands"]["2"].pop()), "has 8 and one 6"),
        (lambda deal: deal.update(row="rope"), "row"),
        (lambda deal: deal["row"].__setitem__(0, "sword"), "sword"),
    ],
)
def test_a_faulty_deal_for_two_is_refused(slip, why):
    deal = copy.deepcopy(DEAL)
    slip(deal)
    with pytest.raises((IllegalAction, MalformedAction), match=why):
        RULES.apply(RULES.start((1, 2), {}), RULES.read(deal))


def test_three_players_have_no_row():
    with pytest.raises(IllegalAction, match='only a deal for two players has a "row"'):
        RULES.apply(RULES.start((1, 2, 3), {}), RULES.read(dealing() | {"row": []}))
