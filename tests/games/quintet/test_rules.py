"""Each rule and ruling. At first Red hunts Yellow, who hunts White, and so on round."""

import json
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest

from pi_app.errors import IllegalAction, MalformedAction
from pi_app.games.quintet.rules.board import NAMES
from pi_app.seats import SEATS
from tests.games.quintet.play import (
    BLUE,
    GREEN,
    PURPLE,
    RED,
    RULES,
    WHITE,
    YELLOW,
    Play,
    board,
    duel,
    new_order,
    positions,
)

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_the_example_game_position_by_position():
    record, expected = (
        [json.loads(line) for line in (FIXTURES / name).read_text().splitlines()]
        for name in ("quintet.jsonl", "quintet.positions.jsonl")
    )
    play = Play()
    for line, position in zip(record, expected, strict=True):
        if "do" in line:
            assert RULES.read(line) == line
            play.state = RULES.apply(play.state, line)
        assert play.to_act == position["to_act"]
        assert (play.status.over, play.status.winner) == (position["over"], position["winner"])
        assert {str(s): p for s, p in RULES.pawns(play.view).items()} == position["pawns"]
        assert sorted(RULES.legal(play.state), key=str) == sorted(position["legal"], key=str)


def test_all_six_seats_play_and_there_are_no_options():
    assert list(RULES.seat_counts) == [6]
    with pytest.raises(MalformedAction, match="all six"):
        RULES.start((1, 2, 3, 4, 5), {})
    with pytest.raises(MalformedAction, match='no option "fast"'):
        RULES.start(SEATS, {"fast": True})


# The draw


def test_the_highest_is_sixth_and_the_next_highest_starts():
    play = Play().draw(1, 2, 6, 3, 5, 4)
    assert (play.to_act, play.due) == (WHITE, "order")
    assert play.order(1, 2, 4, 5, 6).to_act == BLUE


def test_the_five_get_sectors_in_seat_order_once_the_draw_is_over():
    play = Play().draw(1, 2, 6, 3, 5)
    assert not any(map(play.pawns, SEATS))
    play.draw(4)
    assert list(map(play.pawns, SEATS)) == ["A3 A3", "B3 B3", "", "C3 C3", "D3 D3", "E3 E3"]


def test_only_those_still_tied_roll_again_in_seat_order():
    play = Play().draw(1, 6, 2, 6, 6, 3)
    rollers = []
    for face in (4, 2, 4, 1, 3):
        rollers.append(play.to_act)
        play.roll(face)
    assert rollers == [YELLOW, GREEN, BLUE, YELLOW, BLUE]
    assert play.view.position.sixth == BLUE


def test_who_starts_goes_by_first_rolls_and_is_settled_after_the_sixth():
    play = Play().draw(5, 6, 2, 6, 6, 3).draw(1, 3, 4)
    assert (play.to_act, play.due) == (YELLOW, "roll")
    play.draw(2, 2).draw(2, 1)
    assert play.to_act == BLUE
    assert play.order(1, 2, 3, 4, 6).to_act == YELLOW


def test_chance_rolls_one_die_in_the_draw_and_two_after():
    for play, count in (Play(), 1), (board(), 2), (duel(), 2):
        rng, (intent,) = Random(1), RULES.legal(play.state)
        rolls = {tuple(RULES.chance(play.state, intent, rng)["dice"]) for _ in range(400)}
        assert rolls == set(product(range(1, 7), repeat=count))


# A turn


def test_one_pawn_goes_the_sum_or_two_go_a_die_each_either_way_round_the_ring():
    assert board(red="A1 C1").roll(1, 2).moves == {
        *("A1-A4", "A1-E3", "C1-C4", "C1-B3"),
        *("A1-A2 C1-C3", "A1-A2 C1-B4", "A1-E5 C1-C3", "A1-E5 C1-B4"),
        *("A1-A3 C1-C2", "A1-A3 C1-B5", "A1-E4 C1-C2", "A1-E4 C1-B5"),
    }


def test_a_lone_pawn_goes_the_sum():
    assert board(red="A3").roll(1, 2).moves == {"A3-B1", "A3-E5"}


def test_turns_go_clockwise_among_the_living():
    assert board(yellow="").roll(1, 2).move("A3-B1").to_act == WHITE
    assert board(turn=BLUE).roll(1, 2).move("E3-A1").to_act == RED


def test_rooms_passed_through_do_not_matter():
    assert board(yellow="A4 A5").roll(1, 2).move("A3-B1").pawns(YELLOW) == "A4 A5"


def test_a_turn_is_counted_when_it_begins():
    play = Play().draw(1, 2, 3, 4, 5, 6)
    assert play.status.turn == 0
    assert play.order(1, 2, 3, 4, 5).status.turn == 1
    assert play.roll(1, 2).status.turn == 1
    assert play.move("E3-A1").status.turn == 2


# Limbo


def to_limbo(play):
    return {move for move in play.moves if "-limbo" in move}


def test_a_six_may_put_a_pawn_in_limbo_and_the_other_goes_the_other_die():
    play = board().roll(6, 1)
    assert to_limbo(play) == {"A3-A2 A3-limbo", "A3-A4 A3-limbo"}
    assert "A3-A4 A3-B4" in play.moves


def test_a_total_of_six_is_no_limbo():
    assert not to_limbo(board().roll(2, 4))


def test_a_lone_pawn_in_limbo_loses_the_other_die():
    assert board(red="A3").roll(1, 6).moves == {"A3-limbo", "A3-B5", "A3-E1"}


def test_a_double_six_puts_only_one_pawn_in_limbo():
    assert to_limbo(board().roll(6, 6)) == {"A3-B4 A3-limbo", "A3-E2 A3-limbo"}


def test_a_pawn_must_leave_limbo_counting_from_its_own_central_room():
    moves = board(turn=WHITE, white="A1 limbo").roll(1, 1).moves
    assert moves == {"limbo-C5", "limbo-C1"} | {
        f"A1-{a} limbo-{b}" for a in ("A2", "E5") for b in ("C2", "C4")
    }


def test_it_cannot_go_straight_back_but_the_other_pawn_may_go():
    assert not to_limbo(board(red="limbo").roll(6, 6))
    assert to_limbo(board(red="C1 limbo").roll(6, 1)) == {"C1-limbo limbo-A2", "C1-limbo limbo-A4"}


def test_a_pawn_in_limbo_cannot_be_killed():
    assert board(yellow="limbo").roll(2, 3).move("A3-B3").pawns(YELLOW) == "limbo"
    assert board(red="A3", yellow="limbo").roll(6, 3).move("A3-limbo").pawns(YELLOW) == "limbo"


# Murder and alliance


def test_each_arriving_pawn_kills_one_pawn_at_most():
    assert board().roll(2, 3).move("A3-B3").pawns(YELLOW) == "B3"
    assert board().roll(5, 5).move("A3-B3 A3-B3").pawns(YELLOW) == ""


def test_a_move_can_kill_in_two_rooms_and_a_player_with_no_pawn_is_dead():
    play = board(yellow="A1 A4").roll(1, 2).move("A3-A1 A3-A4")
    assert play.status.out == {YELLOW}
    assert all(YELLOW not in action["circle"] for action in RULES.legal(play.state))


def test_only_the_victim_is_killed():
    assert board().roll(5, 5).move("A3-C3").pawns(WHITE) == "C3 C3"


def test_landing_in_your_killers_room_is_harmless():
    play = board().roll(2, 3).move("A3-E3")
    assert (play.pawns(RED), play.pawns(BLUE), play.due) == ("A3 E3", "E3 E3", "roll")


def test_a_pawn_that_stayed_put_kills_nobody():
    assert board(red="A1 B3").roll(1, 2).move("A1-A4").pawns(YELLOW) == "B3 B3"


def test_not_even_when_an_ally_leaves():
    play = board(turn=GREEN, red="B3", green="B3").roll(1, 2).move("B3-C1")
    assert play.pawns(YELLOW) == "B3 B3"


def test_both_pawns_land_before_anything_is_judged():
    play = board(red="B2 B3", yellow="B3 B4").roll(1, 1).move("B2-B3 B3-B4")
    assert (play.pawns(RED), play.pawns(YELLOW)) == ("B3 B4", "")


@pytest.mark.parametrize("ally", ["green", "blue"])
def test_an_ally_protects(ally):
    play = board(**{ally: "B3"}).roll(2, 3).move("A3-B3")
    assert (play.pawns(YELLOW), play.due) == ("B3 B3", "roll")


def test_your_own_victim_is_no_ally():
    assert board(white="B3").roll(2, 3).move("A3-B3").pawns(YELLOW) == "B3"


def test_your_killer_is_no_ally_and_neither_is_your_second_pawn():
    assert board(red="A3 B3").roll(2, 3).move("A3-B3").pawns(YELLOW) == "B3"


# The order


def test_the_order_is_any_one_cycle_of_the_living():
    circles = [a["circle"] for a in RULES.legal(Play().draw(6, 5, 1, 1, 1, 1).state)]
    assert len({tuple(circle) for circle in circles}) == len(circles) == 24
    assert all(circle[0] == YELLOW and sorted(circle) == [2, 3, 4, 5, 6] for circle in circles)


def test_each_pawn_killed_calls_for_an_order_and_then_play_goes_on():
    play = board().roll(2, 3).move("A3-B3")
    assert (play.to_act, play.due) == (PURPLE, "order")
    assert (play.order(1, 2, 3, 4, 5).to_act, play.due) == (YELLOW, "roll")


def test_an_alliance_turns_to_murder_and_the_order_is_set_again():
    play = new_order(red="C3", yellow="B1").order(1, 3, 2, 4, 5)
    assert (play.pawns(WHITE), play.to_act, play.due) == ("C3", PURPLE, "order")
    play.order(1, 3, 2, 4, 5)
    assert (play.pawns(WHITE), play.to_act) == ("C3", YELLOW)


def test_a_player_whose_victim_is_unchanged_does_not_strike():
    assert new_order(red="B1", yellow="B1").order(1, 2, 4, 3, 5).pawns(YELLOW) == "B1"


def test_closing_the_gap_after_a_death_gives_a_new_victim():
    assert new_order(red="C3", yellow="").order(1, 3, 4, 5).pawns(WHITE) == "C3"


def test_each_pawn_strikes_in_its_own_room():
    play = new_order(red="C1", yellow="B1", white="A5 C1").order(1, 3, 2, 4, 5)
    assert play.pawns(WHITE) == ""


def test_nothing_is_struck_in_limbo():
    play = new_order(red="C1", yellow="limbo", green="limbo").order(1, 3, 2, 4, 5)
    assert (play.pawns(GREEN), play.due) == ("limbo", "roll")


def test_killers_go_round_the_circle_and_a_pawn_already_killed_does_not_strike():
    play = new_order(red="C1", yellow="B1", white="D1", green="D1", blue="D1")
    play.order(1, 5, 4, 3, 2)
    assert list(map(play.pawns, (BLUE, GREEN, WHITE))) == ["D1", "", "D1"]


def test_the_lowest_living_seat_strikes_first():
    play = new_order(red="C1", yellow="", white="C1", green="", blue="C1").order(5, 3, 1)
    assert list(map(play.pawns, (RED, WHITE, BLUE))) == ["A5", "C1", ""]


def test_protection_is_judged_by_the_new_order():
    places = {"red": "C1", "yellow": "B1", "white": "C1", "green": "C1"}
    assert new_order(**places).order(1, 3, 2, 4, 5).pawns(WHITE) == "C1"
    assert new_order(**places).order(1, 3, 4, 2, 5).pawns(WHITE) == ""


def test_a_seat_struck_dead_loses_its_turn():
    play = new_order(red="C1", yellow="D3").order(1, 3, 4, 2, 5).order(1, 3, 4, 5)
    assert (play.pawns(YELLOW), play.to_act) == ("", WHITE)


def test_with_two_left_the_one_order_is_still_recorded_and_can_start_the_duel():
    play = new_order(red="C1", yellow="", white="C1", green="", blue="")
    assert RULES.legal(play.state) == [{"do": "order", "seat": PURPLE, "circle": [1, 3]}]
    assert play.order(1, 3).pawns(RED) == "centre centre"


# The duel


def test_the_duel_begins_at_once_with_the_sixth_player():
    play = duel(survivors=1)
    assert (play.to_act, play.due) == (PURPLE, "roll")
    assert (play.pawns(PURPLE), play.pawns(RED)) == ("centre centre", "centre")
    assert play.roll(1, 4).to_act == RED


def test_a_survivor_in_limbo_comes_to_the_centre_too():
    play = board(yellow="A4", white="", green="", blue="").roll(1, 6).move("A3-A4 A3-limbo")
    assert play.pawns(RED) == "centre centre"


def test_each_six_hides_a_pawn_until_the_rollers_next_roll():
    play = duel().roll(6, 6).roll(6, 1)
    assert (play.pawns(PURPLE), play.pawns(RED)) == ("limbo limbo", "centre limbo")
    assert play.roll(1, 2).pawns(PURPLE) == "centre centre"


def test_a_five_kills_one_pawn_that_is_not_in_limbo():
    assert duel().roll(6, 1).roll(5, 1).pawns(PURPLE) == "limbo"
    assert duel().roll(6, 6).roll(5, 1).pawns(PURPLE) == "limbo limbo"


def test_a_double_five_kills_all_wherever_they_are():
    play = duel().roll(6, 6).roll(5, 5)
    assert (play.status.over, play.status.winner, play.to_act) == (True, RED, None)
    assert RULES.legal(play.state) == []
    with pytest.raises(IllegalAction, match="over: seat 1 has won"):
        play.do("roll", seat=PURPLE, dice=[1, 1])


@pytest.mark.parametrize(("survivors", "chance"), [(2, 0.538870), (1, 0.779864)])
def test_the_sixth_players_exact_chance(survivors, chance):
    start = duel(survivors).state
    following, wins, waiting = {}, {}, [start]
    while waiting:
        state = waiting.pop()
        if state.position in wins:
            continue
        wins[state.position] = float(RULES.status(state).winner == PURPLE)
        if not RULES.status(state).over:
            after = [Play(state).roll(*dice).state for dice in product(range(1, 7), repeat=2)]
            following[state.position] = Counter(state.position for state in after)
            waiting += after
    for _ in range(200):
        for position, after in following.items():
            wins[position] = sum(wins[p] * ways for p, ways in after.items()) / 36
    assert wins[start.position] == pytest.approx(chance, abs=5e-7)


# Reading and refusing


@pytest.mark.parametrize(
    ("red", "dice", "move", "why"),
    [
        ("A3 A3", (1, 2), "A1-A4", "seat 1 has no pawn in A1"),
        ("A3", (1, 2), "A3-A4 A3-A5", "only one pawn in A3"),
        ("A3 A3", (1, 2), "A3-A4", "the sum of the dice, 3, but A3 to A4 is 1"),
        ("A3 A3", (1, 2), "A3-A4 A3-A2", "one die each, 1 and 2"),
        ("A3 A3", (1, 2), "A3-centre", "before the duel"),
        ("A3 A3", (2, 4), "A3-limbo", "a die that shows 6"),
        ("A3 A3", (6, 4), "A3-limbo", "the other must go the other die"),
        ("A3 A3", (6, 6), "A3-limbo A3-limbo", "only one pawn may go to limbo"),
        ("A3 limbo", (1, 2), "A3-B1", "in limbo must be among those moved"),
        ("limbo", (6, 2), "limbo-limbo", "straight back"),
    ],
)
def test_an_illegal_move_is_told_why(red, dice, move, why):
    with pytest.raises(IllegalAction, match=why):
        board(red=red).roll(*dice).move(move)


@pytest.mark.parametrize(
    ("circle", "why"),
    [
        ((1, 3, 4), "leaves out seat 5"),
        ((1, 2, 3, 4, 5), "seat 2 is dead"),
        ((1, 3, 4, 5, 6), "seat 6 is the sixth player"),
        ((1, 3, 4, 5, 1), "seat 1 more than once"),
    ],
)
def test_an_illegal_order_is_told_why(circle, why):
    with pytest.raises(IllegalAction, match=why):
        new_order(red="", yellow="").order(*circle)


def test_acting_out_of_turn_is_told_who_must_do_what():
    with pytest.raises(IllegalAction, match="seat 2 cannot roll now: seat 1 must move"):
        board().roll(1, 2).do("roll", seat=YELLOW, dice=[1, 2])
    for play, dice in (Play(), (1, 2)), (board(), (1,)), (duel(), (5,)):
        with pytest.raises(IllegalAction, match="one die in the draw, and two dice after"):
            play.roll(*dice)


def test_moves_are_read_in_any_order_and_a_circle_from_any_seat():
    move = RULES.read({"do": "move", "seat": 5, "moves": [["d3", "Limbo"], ["D3", "c5"]]})
    assert move["moves"] == [["D3", "C5"], ["D3", "limbo"]]
    order = RULES.read({"do": "order", "seat": 3, "circle": [2, 6, 5, 1, 4]})
    assert order["circle"] == [1, 4, 2, 6, 5]


@pytest.mark.parametrize(
    ("details", "why"),
    [
        ({"do": "pass"}, "not an action"),
        ({"do": "roll"}, 'needs "dice"'),
        ({"do": "roll", "dice": []}, "one die or two"),
        ({"do": "roll", "dice": [7]}, "1 to 6"),
        ({"do": "move", "moves": []}, "one pawn or two"),
        ({"do": "move", "moves": ["A3", "A4"]}, "from, to"),
        ({"do": "move", "moves": [["A3", "F1"]]}, '"F1" is not a place'),
        ({"do": "order", "circle": []}, "is empty"),
        ({"do": "order", "circle": [1, "2"]}, "not a seat"),
    ],
)
def test_a_malformed_action_is_told_why(details, why):
    with pytest.raises(MalformedAction, match=why):
        RULES.read({"seat": 1, **details})


def test_any_move_is_taken_if_it_is_listed_and_refused_if_not():
    rng = Random(1)
    for play in positions(3, "move"):
        legal = RULES.legal(play.state)
        for listed in legal:
            RULES.apply(play.state, listed)
            steps = [list(step) for step in listed["moves"]]
            rng.choice(steps)[rng.randrange(2)] = rng.choice(NAMES)
            changed = RULES.read({**listed, "moves": steps})
            if changed not in legal:
                with pytest.raises(IllegalAction):
                    RULES.apply(play.state, changed)


def test_only_what_reveals_nothing_can_be_undone():
    assert RULES.undoable == {"move", "order"}


def test_a_very_long_game_can_still_be_compared():
    one, other = duel(), duel()
    for _ in range(2000):
        one.roll(1, 2), other.roll(1, 2)
    assert one.view == other.view
    assert one.roll(1, 2).view != other.roll(2, 1).view
