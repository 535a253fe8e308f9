"""With every name as wide as it may be, no screen is cut."""

from itertools import product

import pytest

from pi_app.config.naming import ARTICLE, LONG, why_not
from pi_app.display import render, text_width
from pi_app.games.naming import name_kinds
from pi_app.prompts import Page
from pi_app.text import Name, Renamed
from pi_app.words import LANGUAGES, Words
from tests.config.names import corpus

KINDS = {kind.section: kind for kind in name_kinds()}


def widest(limit, ending=""):
    """One word, which cannot be wrapped, that meets the limit in each font to the pixel."""
    for n, m, c, i, dot in product(range(25), *[range(4)] * 4):
        word = "n" * n + "m" * m + "c" * c + "i" * i + "." * dot + ending
        if all(text_width(word, face) == most for face, most in limit.items()):
            assert why_not(word, limit) is None
            assert why_not(word + "i", limit)
            return word
    raise AssertionError(f"no word is exactly {limit}")


def at_the_limit(article, **shorts):
    long = widest(LONG)
    shorts = {section: widest(kind.short) for section, kind in KINDS.items()} | shorts
    return tuple(
        Renamed(f"{kind.topic}.{thing}", long, shorts[section], article)
        for section, kind in KINDS.items()
        for thing in kind.ids
    )


def but_for_the_wide(names):
    return tuple(own for own in names if own.key.partition(".")[2] not in corpus.WIDE)


def cut(prompts, names):
    faults = []
    for prompt, language in product(prompts, LANGUAGES):
        if not (frame := render(Page(prompt, 0, language, 1, names))).fits:
            say = Words(language, names).say
            faults.append((prompt.id, [say(line, short=True) for line in prompt.lines], frame.text))
    return faults


@pytest.mark.long
@pytest.mark.parametrize("part", ["cluedo", "quintet", "table"])
def test_every_screen_fits_with_the_widest_names(part, evening):
    prompts = {"cluedo": corpus.cluedo(), "quintet": corpus.quintet_games()}
    prompts = corpus.distinct(prompts.get(part) or corpus.the_table(evening))
    assert len(prompts) > 10
    # An article that ends in an apostrophe cannot be parted from its name.
    for article in widest(ARTICLE), widest(ARTICLE, "’"):
        names = at_the_limit(article)
        assert cut(prompts, names)[:5] == []
    if part == "cluedo":
        assert cut(prompts, but_for_the_wide(names))[:5] == []


def test_much_wider_rooms_would_not_fit():
    names = at_the_limit("the", rooms=widest(KINDS["rooms"].short) * 2)
    assert cut(corpus.distinct(corpus.cluedo()), but_for_the_wide(names))


def test_every_other_name_of_the_game_is_within_the_limits():
    wide = {
        thing
        for kind, language in product(KINDS.values(), LANGUAGES)
        for thing in kind.ids
        if why_not(Words(language).say(Name(f"{kind.topic}.{thing}"), short=True), kind.short)
    }
    assert wide == set(corpus.WIDE)


def test_the_ids_are_those_of_the_cards():
    assert [set(kind.ids) for kind in KINDS.values()] == list(map(set, corpus.KINDS.values()))
