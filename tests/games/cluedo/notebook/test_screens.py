"""Every page of the notebook and the review fits, whatever the language and the names."""

from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from pi_app.config.naming import ARTICLE
from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.deduction import evidence
from pi_app.games.cluedo.deduction.why import Fact, Inference, Proof, why
from pi_app.games.cluedo.rules.cards import CARDS, KINDS
from pi_app.games.cluedo.ui.notebook.reasons import explanation
from pi_app.games.cluedo.ui.phrases import blanks, text
from pi_app.prompts import booklet
from pi_app.text import seat_name
from tests.config.names import corpus
from tests.config.names.test_fit import at_the_limit, but_for_the_wide, cut, widest
from tests.games.cluedo.deduction.test_why import proved
from tests.games.cluedo.evening import RULES as REFEREE
from tests.games.cluedo.evening import bot_game, game_for_two
from tests.games.cluedo.notebook.desk import Desk, opened, position
from tests.support.screens import assert_fits

RULES = "nobody_else", "last_of_kind", "one_of_kind", "elsewhere", "full", "short", "only", "wrong"


def notebook_pages():
    marks = {f"{card}:{holder}": "?" for card in CARDS[::2] for holder in range(8)}
    views = [position(seed, share)[0] for seed, share in product((3, 4), (0.05, 0.6))]
    views.append(REFEREE.view(game_for_two(1).states[-20], 2))
    for view, level in product(views, ("notes", "deduce", "odds")):
        desk = Desk(level, marks)
        yield (summary := opened(view, desk, "notebook"))
        for kind in summary.choices[:3]:
            yield (cards := kind.then.prompt())
            yield from (card.then.prompt() for card in cards.choices[:-1])


def sentences():
    for seed in (3, 4):
        view, _ = position(seed, 0.9)
        for fact in proved(evidence(view)):
            yield from explanation(view, fact, why(evidence(view), fact))
        yield from ((line,) for line in GAME.review(bot_game(seed, rashness=0.03).states))
    view, _ = position(3)
    for card, holder, holds in product(CARDS, (0, 5), (True, False)):
        fact = Fact(card, holder, holds)
        yield from explanation(view, fact, Proof((), ()))
        for rule in RULES if holder else RULES[:4]:
            step = Inference(fact, rule, (Fact(card, 2, True),), 123)
            yield from explanation(view, fact, Proof((), (step,)))
    numbers = dict.fromkeys(("turn", "since", "n", "before", "after"), 188)
    keys = (
        *("hint.head", "hint.ask", "hint.accuse", "why.accused", "book.misfit", "book.overruled"),
        *(f"review.{key}" for key in ("won", "guessed", "nobody", "knew", "never", "question")),
        *("review.taught", "review.unsound"),
    )
    for key, trio in product(keys, product(("peacock",), *KINDS[1:])):
        yield (text(key, who=seat_name(5), **blanks(trio), **numbers),)


@cache
def screens():
    prompts = [*notebook_pages(), *(booklet("page", "", (page,)) for page in set(sentences()))]
    return [replace(p, choices=(choice,)) for p in prompts for choice in p.choices]


@pytest.mark.long
def test_every_page_fits_in_every_language():
    assert_fits(corpus.distinct(screens()))


@pytest.mark.long
def test_every_page_fits_with_the_widest_names():
    names, prompts = at_the_limit(widest(ARTICLE)), corpus.distinct(screens())

    assert cut(prompts, names)[:8] == []
    assert cut(prompts, but_for_the_wide(names))[:8] == []


def test_every_page_of_the_notebook_is_secret():
    assert {prompt.secret for prompt in notebook_pages()} == {True}
    assert opened(position(3, 0.05)[0], Desk("odds"), "hint").secret
