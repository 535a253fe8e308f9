"""Pawns with tags under them, tapped on the reader."""

from itertools import permutations

from pi_app import prompts
from pi_app.games.quintet import GAME
from pi_app.games.quintet.ui.things import pawn_of
from tests.games.quintet.play import (
    GREEN,
    PURPLE,
    RED,
    RULES,
    YELLOW,
    board,
    new_order,
    positions,
    said,
)


def tapped(prompt, *seats):
    for seat in seats:
        prompt = prompt.taps[pawn_of(seat)].prompt()
    return prompt


def outcome(check):
    return [line for line in said(check.lines) if "→" not in line]


def test_each_seat_has_three_pawns_to_enrol():
    assert [thing.copies for thing in GAME.things] == [3] * 6
    assert GAME.things[0].id == "quintet.pawn.scarlett"
    assert said([GAME.things[0].group]) == ["Quintet pawns"]


def test_your_own_pawn_steps_through_the_choices_and_favours_none():
    prompt = board(red="A1 C1", yellow="A5 E1").roll(1, 3).ask()

    assert prompt.taps[pawn_of(RED)].choices == tuple(choice.id for choice in prompt.choices)


def test_another_pawn_points_at_the_moves_that_meet_it():
    taps = board(red="A1 C1", yellow="A5 E1", green="C5 D3").roll(1, 3).ask().taps

    assert taps[pawn_of(YELLOW)] == prompts.Point(("A1-A5",))
    assert taps[pawn_of(GREEN)] == prompts.Point(("first:A1",))
    assert pawn_of(PURPLE) not in taps


def test_in_any_move_a_tap_only_points_at_choices_that_are_there():
    for play in positions(2, "move")[::3]:
        prompt = play.ask()
        assert pawn_of(play.to_act) in prompt.taps
        for point in prompt.taps.values():
            assert point.choices and set(point.choices) <= {c.id for c in prompt.choices}


def test_the_circle_is_the_same_from_whichever_pawn_is_tapped_first():
    play = new_order(red="B1", yellow="C1", white="C1 B1")
    first = play.ask()
    for circle in permutations(range(1, 6)):
        lowest = circle[circle.index(1) :] + circle[: circle.index(1)]
        check, usual = tapped(first, *circle[:-1]), tapped(first, *lowest[:-1])

        assert check.id == "quintet.order.check"
        assert check.choices[0].then.action == RULES.read(
            {"do": "order", "seat": PURPLE, "circle": circle}
        )
        assert outcome(check) == outcome(usual), "it foretells the same murders"
        assert check.taps == {pawn_of(circle[-1]): prompts.Point(("set",))}


def test_a_pawn_that_is_dead_or_already_in_the_circle_is_of_no_use():
    first = new_order(red="B1", yellow="", blue="").ask()

    assert set(first.taps) == {pawn_of(seat) for seat in (1, 3, 4)}
    assert set(tapped(first, GREEN).taps) == {pawn_of(1), pawn_of(3)}
