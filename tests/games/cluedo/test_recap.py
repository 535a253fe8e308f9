"""Whoever looks up late can read who asked what, and is given orders only on a paper board."""

from random import Random

import pytest

from pi_app.display.screen import render_parts
from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.rules.state import Phase
from pi_app.games.cluedo.ui.phrases import name
from pi_app.games.cluedo.ui.recap import last_question
from pi_app.games.protocol import PromptContext
from pi_app.prompts import Page
from pi_app.seats import PUBLIC
from pi_app.text import seat_name
from pi_app.words import LANGUAGES, Words
from tests.games.cluedo.evening import RED, RULES, WHITE, Evening, bot_game, game_for_two, say


def screens(state, paper):
    """The screen of a seat that waits, and that of the seat to act."""
    public = RULES.view(state, None)
    context = PromptContext(paper, tuple(GAME.chores(public)) if paper else ())
    view = RULES.view(state, state.public.to_act)
    return GAME.watching(public, RED, context), GAME.decision(view, Random(0), context)


def drawn(prompt, language, large):
    """The title, and the words on all the parts of a screen."""
    parts = render_parts(Page(prompt, prompt.start, language, RED, large=large))
    assert all(part.fits for part in parts)
    rows = [parts[0].text[0], *(row for part in parts for row in part.text[1:])]
    return rows[0], " ".join(rows)


def names(text, phrase, language):
    forms = (Words(language).say(phrase, short=short) for short in (False, True))
    return any(" ".join(form.split()) in " ".join(text.split()) for form in forms)


@pytest.mark.parametrize("seed", range(5))
def test_a_question_stays_whole_and_with_its_asker_until_the_next_player_acts(seed):
    match = bot_game(seed, rashness=0.08) if seed else game_for_two(1)
    checked = 0
    for state in match.states[1:-1]:
        public = state.public
        asked = public.suggestions[-1] if public.suggestions else None
        if not asked or asked.turn != public.history[-1].turn:
            continue
        waiting, acting = screens(state, paper=bool(asked.turn % 2))
        # The asker's own screen need not say who asked.
        prompts = (waiting,) if public.to_act == asked.seat else (waiting, acting)
        for language in LANGUAGES:
            for prompt, large in ((p, large) for p in prompts for large in (False, True)):
                title, text = drawn(prompt, language, large)
                wanted = (seat_name(asked.seat), *map(name, asked.cards))
                assert all(names(text, each, language) for each in wanted), text
                if public.phase is Phase.START and public.player != asked.seat:
                    assert not names(title, seat_name(public.player), language), text
                checked += 1
    assert checked > 50


@pytest.mark.long
@pytest.mark.parametrize(("language", "pace"), [("en", "wait"), ("fr", "normal")])
def test_no_pod_loses_a_question_in_a_whole_game_on_paper(evening, language, pace):
    people, bots = (RED, WHITE), {"2": "regular", "4": "novice"}
    header = {"format": 1, "game": "cluedo", "seats": [1, 2, 3, 4], "bots": bots}
    settings = f'[table]\nboard = "paper"\npace = "{pace}"\nlanguage = "{language}"'
    table, rng, read = evening([header], settings), Random(1), set()
    while not table.status.over:
        public = table.match.state.public
        if asked := last_question(public):
            read.add(asked.turn)
            for seat in {PUBLIC, *people} - {asked.seat}:
                text, wanted = table.says(seat), (seat_name(asked.seat), *map(name, asked.cards))
                assert all(names(text, each, language) for each in wanted), text
        if table.page(RED).prompt.id == "wait_for_ok":
            table.press(RED, "ok")
        elif public.to_act in people:
            table.enact(GAME.bots["regular"](table.match.view(public.to_act), rng))
        else:
            table.wait(2)
    assert len(read) == len(table.match.state.public.suggestions) > 8


def test_a_question_is_not_pushed_out_by_a_later_walk():
    table = Evening({RED: "L18"}).move(2, "hall").suggest("green", "dagger")
    table.do("show", card="dagger").do("end").stroll()

    assert table.status.to_act == WHITE
    assert say(table.prompt().lines[0]) == "Scarlett asked: Green, Dagger, Hall?"
    assert "asked" not in say(table.stroll().prompt().lines[0])


def test_orders_are_given_on_paper_and_never_on_a_screen():
    def has_order(prompt):
        return "cluedo.chore." in repr((prompt.lines, prompt.news))

    ordered = 0
    for state in (*bot_game(1, rashness=0.08).states[2:-1], *game_for_two(1).states[2:-1]):
        due = bool(GAME.chores(RULES.view(state, None)))
        assert [has_order(prompt) for prompt in screens(state, paper=True)] == [due, due]
        assert not any(map(has_order, screens(state, paper=False)))
        ordered += due
    assert ordered > 20


def test_on_a_screen_the_first_player_is_offered_the_hand_and_nobody_places_weapons():
    waiting, acting = screens(Evening().state, paper=False)

    assert [say(line) for line in waiting.lines] == ["The cards are dealt.", "Scarlett starts."]
    assert say(acting.choices[acting.start].label) == "My cards"
    assert not any("Place" in say(choice.label) for choice in acting.choices)
