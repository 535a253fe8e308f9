"""The orders to hands, and when a prompt gives them."""

import re
from collections import Counter
from random import Random

from pi_app.games.protocol import PromptContext
from pi_app.games.quintet import GAME
from pi_app.games.quintet.rules.position import Phase, from_lowest
from pi_app.seats import SEATS, STYLES
from pi_app.text import Text
from pi_app.words import LANGUAGES
from tests.games.quintet.play import RULES, Play, board, bot_game, duel, new_order, positions, said
from tests.support.screens import walk

SEAT_OF = {style.colour: seat for seat, style in STYLES.items()}
COLOUR = "|".join(SEAT_OF)


def test_hands_are_told_what_to_do_from_the_draw_to_the_duel():
    play = Play().draw(1, 2, 6, 3, 5, 4)
    assert said(play.chores) == [
        "Put out two pawns each: red on A3, yellow on B3, green on C3, blue on D3, purple on E3."
    ]
    assert said(play.order(1, 5, 2, 4, 6).chores) == [
        "Lay out the circle clockwise: red, blue, yellow, green, purple."
    ]
    assert said(board(yellow="A4").roll(1, 6).move("A3-A4 A3-limbo").chores) == [
        "Move red from A3 to A4 and from A3 to limbo.",
        "Remove all yellow pawns.",
    ]
    struck = new_order(red="C3", yellow="B1").order(1, 3, 2, 4, 5)
    assert said(struck.chores) == ["Remove white from C3."]
    play = duel(survivors=1)
    assert said(play.chores)[-1] == "Put two purple pawns and one red in the centre."
    assert said(play.roll(6, 6).chores) == ["Put both purple pawns in limbo."]
    assert said(play.roll(1, 2).roll(6, 1).chores) == [
        "Put one purple pawn in limbo, and one in the centre."
    ]
    assert said(play.roll(1, 2).roll(1, 2).chores) == ["Put both purple pawns back in the centre."]
    assert said(duel().roll(5, 1).chores) == ["Remove one red pawn from the centre."]


def test_a_kept_order_is_not_laid_out_again():
    assert new_order(red="", yellow="").order(1, 3, 4, 5).chores == ()


def test_an_order_that_killed_is_laid_out_once_it_is_kept():
    play = new_order(red="C3", yellow="B1").order(1, 3, 2, 4, 5).order(1, 3, 2, 4, 5)
    assert said(play.chores) == ["Lay out the circle clockwise: red, white, yellow, green, blue."]


def obey(order, pawns, circle):
    """Does to a paper board what an English order says, and no more."""
    seats = [SEAT_OF[colour] for colour in re.findall(COLOUR, order)]
    rooms = re.findall("[A-E][1-5]|limbo", order)
    if order.startswith("Put out"):
        pawns.update(2 * list(zip(seats, rooms, strict=True)))
    elif order.startswith("Lay out"):
        circle[:] = seats
    elif order.startswith("Move"):
        rooms *= 2 if "both" in order else 1
        pawns.subtract((seats[0], room) for room in rooms[::2])
        pawns.update((seats[0], room) for room in rooms[1::2])
    elif order.startswith("Remove all"):
        pawns.subtract({pawn: count for pawn, count in pawns.items() if pawn[0] in seats})
        circle[:] = [seat for seat in circle if seat not in seats]
    else:
        pawns.subtract(zip(seats, rooms, strict=True))


def test_hands_that_obey_every_order_keep_the_board_true():
    for seed in range(8):
        pawns, circle = Counter(), []
        for play in map(Play, bot_game(seed).states):
            position = play.view.position
            if position.phase is Phase.DUEL:
                break
            for order in said(play.chores):
                obey(order, pawns, circle)
            true = RULES.pawns(play.view)
            assert pawns == Counter((seat, room) for seat in SEATS for room in true[seat])
            if position.phase is Phase.ROLL:
                assert from_lowest(tuple(circle)) == position.circle


def test_orders_are_whole_words_that_can_be_spoken():
    orders = {order for play in positions(4) for order in play.chores}
    assert len(orders) > 50
    for language in LANGUAGES:
        assert [o for o in said(orders, language) if not re.fullmatch(r"[\w ,:’]+\.", o)] == []


def test_why_a_pawn_died_is_kept_on_screen_before_older_orders_are():
    play = new_order(red="C1", yellow="B1")
    context = PromptContext(True, (*board().roll(1, 2).move("A3-B1").chores, *play.chores))
    assert said(GAME.watching(play.view, 2, context).news[-4:]) == [
        "Move red from A3 to B1.",
        "Your hunter Scarlett killed your pawn in A5.",
        "Move red from A1 to A5.",
        "Remove yellow from A5.",
    ]


def orders_in(prompt):
    phrases = (*prompt.lines, *prompt.news, *(line for c in prompt.choices for line in c.lines))
    return {p for p in phrases if isinstance(p, Text) and p.key.startswith("quintet.chore.")}


def test_a_prompt_gives_the_orders_that_are_due_and_no_other():
    earlier = []
    for play in positions(1):
        earlier = [*earlier, *play.chores][-3:]
        for due in (), play.chores, tuple(earlier):
            context = PromptContext(bool(due), due)
            asked = walk(GAME.decision(play.view, Random(0), context), limit=12)
            assert set().union(*map(orders_in, asked)) == set(due)
            watched = GAME.watching(RULES.view(play.state, None), 1, context)
            assert orders_in(watched) == set(due)
