"""Every Quintet screen fits its 128 by 64 pixels, in every language."""

from dataclasses import replace
from random import Random

import pytest

from pi_app.display import render
from pi_app.games.quintet import GAME
from pi_app.games.quintet.rules.board import LIMBO
from pi_app.games.quintet.rules.position import Phase, Position
from pi_app.games.quintet.rules.referee import State
from pi_app.prompts import back_choice, booklet
from pi_app.seats import SEATS
from pi_app.words import Words
from tests.games.quintet.play import PURPLE, RULES, Play, board, bot_game, duel, new_order
from tests.support.screens import assert_fits, pages, walk


def brawl(seed):
    """A game from a crowded position, rich in double murders, alliances, strikes and limbo."""
    rng = Random(seed)
    sixth = rng.choice(SEATS)
    five = tuple(seat for seat in SEATS if seat != sixth)
    pawns = [()] * 7
    for seat in five:
        pawns[seat] = tuple(sorted([rng.choice([0, 6, 12]), rng.choice([0, 6, 12, LIMBO])]))
    play = Play(State(Position(Phase.ROLL, five[0], sixth, tuple(pawns), five, (), five[0], None)))
    for _ in range(8):
        action = rng.choice(RULES.legal(play.state))
        if action["do"] == "roll":
            action = {**action, "dice": [6, rng.choice([6, 6, 5])]}
        play = Play(RULES.apply(play.state, action))
        yield play
        if play.status.over:
            return


def worst_cases():
    yield Play().draw(6, 6, 6, 6, 6, 6)
    yield Play().draw(6, 6, 6, 6, 6, 6).draw(1, 1, 1, 1)
    yield Play().draw(6, 1, 1, 1, 1, 1)
    yield Play().draw(6, 6, 6, 6, 6, 6).draw(1, 1, 1, 2, 1, 1)
    yield Play().draw(6, 1, 1, 1, 1, 1).draw(2, 2, 2)
    for sixth in range(6):
        play = Play().draw(*((face - sixth) % 6 + 1 for face in range(6)))
        yield Play(play.state)
        yield Play(play.order(*play.view.position.five).state)
        yield play.roll(6, 6)
    # One order kills a pawn of each of the five.
    crowd = board(red="A4 C4", yellow="B4 E4", white="A4 D4", green="B4 D4", blue="C4 E4")
    crowd.state = State(crowd.state.position._replace(phase=Phase.ORDER, actor=PURPLE))
    yield Play(crowd.state)
    yield crowd.order(1, 5, 2, 4, 3)
    # Two players die at a stroke, and a third loses a pawn.
    massacre = new_order(red="C1", yellow="D4", white="A5 C1", green="D4", blue="D4 E1")
    yield Play(massacre.state)
    yield massacre.order(1, 3, 5, 4, 2)
    for first in (6, 6), (6, 1), (1, 1):
        for second in (5, 6), (5, 5), (6, 6):
            play = duel().roll(*first).roll(*second)
            yield play
            if not play.status.over:
                yield Play(play.state).roll(5, 1)


def screens(play):
    """A waiting seat may be offered one choice, such as to say that the pawns are moved."""
    for paper in (False, True) if play.chores else (False,):
        for seat in (*SEATS, None):
            if play.status.over or seat != play.to_act:
                yield replace(play.watch(seat, paper), choices=(back_choice(),))
        if paper:
            yield replace(play.watch(PURPLE, paper, awaits_ok=True), choices=(back_choice(),))
        if not play.status.over:
            yield from walk(play.ask(paper=paper), limit=1 if paper else 30)
    if not play.status.over and play.due == "move":
        for level in GAME.notebook_levels[1:]:
            yield from walk(play.ask(level), limit=3)


def all_plays(games=1, brawls=6):
    yield from worst_cases()
    for seed in range(games):
        yield from map(Play, bot_game(seed).states)
    for seed in range(brawls):
        yield from brawl(seed)


@pytest.fixture(scope="module")
def plays():
    return list(all_plays())


def unique(prompts):
    return list({repr(prompt): prompt for prompt in prompts}.values())


def test_every_question_and_waiting_screen_fits(plays):
    assert_fits(unique(prompt for play in plays for prompt in screens(play)))


def test_the_menu_and_each_sentence_of_the_story_fit(plays):
    items = (item for play in plays[::5] for item in GAME.menu(play.view))
    assert_fits(unique(item.then.prompt() for item in items))
    sentences = {sentence for play in plays[::5] for sentence in GAME.story(play.view)}
    assert_fits(booklet("story", "", ((sentence,),)) for sentence in sentences)


def test_the_rule_book_and_the_lessons_fit(plays):
    views = (RULES.view(play.state, seat) for play in plays for seat in SEATS)
    lessons = {lesson for view in views for lesson in GAME.lessons(view)}
    assert len({lesson.id for lesson in lessons}) == 8
    assert_fits(booklet(lesson.id, lesson.title, lesson.pages) for lesson in lessons)
    assert_fits(booklet("rules", "", GAME.rule_book))


def test_no_screen_drops_the_latest_instructions_to_hands(plays):
    def squeezed(text):
        return "".join(text.split())

    checked = 0
    for play in plays:
        hands = play.chores
        if not hands or play.status.over:
            continue
        for prompt in play.ask(paper=True), play.watch(None, True), play.watch(PURPLE, True):
            for page in pages(prompt):
                drawn, words = squeezed("".join(render(page).text)), Words(page.language)
                for line in hands:
                    forms = words.say(line), words.say(line, short=True)
                    assert any(squeezed(form) in drawn for form in forms), (forms, drawn)
                    checked += 1
    assert checked > 500
