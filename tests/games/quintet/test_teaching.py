"""Each role is taught what matters to it, when it first matters."""

from pi_app.games.quintet import GAME
from pi_app.seats import SEATS
from tests.games.quintet.play import (
    PURPLE,
    RED,
    RULES,
    WHITE,
    YELLOW,
    Play,
    board,
    duel,
    new_order,
    said,
)


def lessons(play, seat):
    found = GAME.lessons(RULES.view(play.state, seat))
    return {lesson.id: " ".join(said(sum(lesson.pages, ()))) for lesson in found}


def test_nothing_is_taught_until_the_draw_has_given_the_roles():
    assert [lessons(Play().draw(1, 2, 3), seat) for seat in SEATS] == [{}] * 6
    play = Play().draw(1, 2, 3, 4, 5, 6)
    assert list(lessons(play, YELLOW)) == ["hunt"]
    assert "You play yellow" in lessons(play, YELLOW)["hunt"]
    assert list(lessons(play, PURPLE)) == ["sixth"]
    assert "You set the order: who hunts whom" in lessons(play, PURPLE)["sixth"]


def test_limbo_is_taught_to_whoever_rolls_a_six():
    assert "limbo" not in lessons(board().roll(4, 2), RED)
    assert "limbo" not in lessons(board().roll(6, 2), WHITE)
    assert "counting from C3" in lessons(board(WHITE).roll(6, 2), WHITE)["limbo"]


def test_allies_are_taught_when_a_move_can_find_one_or_be_foiled_by_one():
    assert "allies" not in lessons(board().roll(2, 3), RED)
    assert "allies" in lessons(board(white="A5").roll(2, 3), RED)
    assert "allies" in lessons(board(blue="B3").roll(2, 3), RED)


def test_a_new_order_is_taught_after_the_first_kill():
    assert "reorder" not in lessons(board(), WHITE)
    assert "reorder" in lessons(new_order(red="B1", yellow="C1"), WHITE)
    assert "strike" not in lessons(new_order(red="B1", yellow="C1"), PURPLE)
    assert "strike" in lessons(new_order(red="C3", yellow="C1"), PURPLE)


def test_the_duel_is_taught_to_the_duellists():
    assert [seat for seat in SEATS if lessons(duel(), seat)] == [RED, PURPLE]
    assert list(lessons(duel(), RED)) == ["duel"]


def test_the_help_opens_on_the_goal_of_ones_own_role():
    def goal(seat):
        (item,) = (c for c in GAME.menu(RULES.view(board().state, seat)) if c.id == "help")
        return said(item.then.prompt().choices[0].lines)[0]

    assert "Be the last of five alive" in goal(RED)
    assert "To win, beat the last one alive" in goal(PURPLE)
    assert goal(None) == said(GAME.rule_book[0])[0]
