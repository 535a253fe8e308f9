"""Every Cluedo screen fits the pod, in every language."""

from dataclasses import replace
from itertools import product
from random import Random

from pi_app.display import render
from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.rules.cards import CARDS, ROOMS, SUSPECTS, WEAPONS
from pi_app.games.cluedo.rules.events import Accused, Moved, Showed, Suggested
from pi_app.games.cluedo.rules.state import Phase, Shown
from pi_app.games.cluedo.ui.phrases import name
from pi_app.prompts import Page, Prompt, back_choice, booklet
from pi_app.words import LANGUAGES, Words
from tests.games.cluedo.evening import RULES, SIX, Evening, bot_game, game_for_two
from tests.support.screens import assert_fits, walk

WIDE_SUSPECTS = ("scarlett", "green", "peacock")
WIDE_ROOMS = ("dining_room", "conservatory", "billiard_room", "ballroom", "lounge", "study")


def first_screens(view):
    yield GAME.watch(replace(view, seat=None, hand=(), seen=(), showed=()), 1)
    if view.public.to_act:
        yield GAME.ask(view, Random(0))


def views(match):
    return [RULES.view(state, RULES.status(state).to_act) for state in match.states]


def after(*events, **facts):
    """A six-seat view in which these events have just happened, whether or not they could."""
    view = Evening(seats=SIX).view(1)
    asked = tuple(event for event in events if isinstance(event, Suggested))
    public = replace(view.public, history=events, suggestions=asked, **facts)
    return replace(view, public=public, seen=(Shown(1, 4, 1, "spanner"),))


def test_the_screens_of_whole_games_fit():
    for seed in range(4):
        positions = views(bot_game(seed, rashness=0.08))
        assert_fits(prompt for view in positions for prompt in first_screens(view))


def test_the_screens_of_a_game_for_two_fit():
    match = game_for_two(1)
    assert_fits(prompt for view in views(match) for prompt in first_screens(view))
    view = match.view(2)
    assert view.peeked
    assert_fits(item.then.prompt() for item in GAME.menu(view))
    assert_fits(Prompt("story", "", (line,), (back_choice(),)) for line in set(GAME.story(view)))


def test_the_lessons_and_the_rule_book_fit():
    positions = views(game_for_two(1)) + views(bot_game(1))
    positions += [replace(view, seat=2) for view in positions]
    lessons = {lesson for view in positions for lesson in GAME.lessons(view)}
    assert len(lessons) == 9
    assert_fits(booklet("lesson", lesson.title, lesson.pages) for lesson in lessons)
    assert_fits(booklet("rules", "", GAME.rule_book))


def test_every_branch_of_every_kind_of_dialogue_fits():
    roots = {prompt.id: prompt for view in views(bot_game(1)) for prompt in first_screens(view)}
    assert {"first", "turn", "move", "moved", "entered", "show", "see"} <= set(roots)
    assert_fits(walk(roots.pop("entered"), limit=500))
    assert_fits(prompt for root in roots.values() for prompt in walk(root, limit=25))


def test_the_longest_suggestions_fit():
    for suspect, room, origin in product(WIDE_SUSPECTS, WIDE_ROOMS, WIDE_ROOMS):
        cards = suspect, "candlestick", room
        for pawn_from, weapon_from in ((origin, origin), (room, origin), (origin, room)):
            asked = Suggested(1, 4, cards, pawn_from, weapon_from, (5, 6, 1, 2), 4)
            unrefuted = replace(asked, passes=(5, 6, 1, 2, 3), shower=None)
            assert_fits(first_screens(after(asked, phase=Phase.SHOW)))
            assert_fits(first_screens(after(asked, Showed(1, 4, 5), phase=Phase.FINISH)))
            assert_fits(first_screens(after(unrefuted, phase=Phase.FINISH)))


def test_the_longest_moves_and_accusations_fit():
    for seat, room in product((1, 4, 5), ROOMS):
        assert_fits(
            first_screens(after(Moved(1, seat, room, "W14"), phase=Phase.FINISH, player=seat))
        )
        entered = Moved(1, seat, "dining_room", room)
        assert_fits(first_screens(after(entered, phase=Phase.ENTERED, dice=(6, 6), player=seat)))
        for suspect, doorway in product(WIDE_SUSPECTS, ("G17", "R21")):
            cards = suspect, "candlestick", room
            assert_fits(first_screens(after(Accused(1, seat, cards, False, doorway))))
        over = replace(after(phase=Phase.OVER, winner=seat), solution=("peacock", "spanner", room))
        assert_fits(replace(GAME.watch(over, None), choices=(back_choice(),)))


def test_the_menu_and_the_story_fit():
    match = bot_game(0, rashness=0.08)
    view = match.view(match.header.seats[0])
    assert_fits(item.then.prompt() for item in GAME.menu(view))
    assert_fits(Prompt("story", "", (line,), (back_choice(),)) for line in set(GAME.story(view)))
    everything = replace(view, seen=tuple(Shown(1, by, 1, c) for c in CARDS for by in (2, 4, 5)))
    assert_fits(GAME.menu(everything)[1].then.prompt())
    rng = Random(0)
    hands = [replace(view, hand=tuple(rng.sample(CARDS, 6))) for _ in range(100)]
    assert_fits(GAME.menu(hand)[0].then.prompt() for hand in hands)


def test_instructions_to_hands_are_never_left_to_spare_room():
    for view in views(bot_game(1, rashness=0.08))[1:-1]:
        if not view.public.history[-1].turn:
            continue
        for prompt in first_screens(view):
            assert set(GAME.chores(view)) <= set(prompt.lines)


def test_a_card_shown_is_drawn_whole():
    view = after(Suggested(1, 1, ("plum", "rope", "hall"), "hall", "hall", (), 4), Showed(1, 4, 1))
    for card, language in product(SUSPECTS + WEAPONS + ROOMS, LANGUAGES):
        seen = replace(view, seen=(Shown(1, 4, 1, card),))
        frame = render(Page(GAME.ask(seen, Random(0)).choices[0].then.prompt(), 0, language, 1))
        assert frame.fits
        assert frame.text[1] in [Words(language).say(name(card), short=s) for s in (False, True)]
