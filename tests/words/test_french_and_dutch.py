"""French and Dutch stay correct whatever name fills a blank, and French keeps its typography."""

import re

import pytest

from pi_app.text import Name, Text
from pi_app.words import Words, topics
from pi_app.words.files import read_file


def sentences(entry):
    return [entry] if isinstance(entry, str) else [s for e in entry.values() for s in sentences(e)]


def matching(language, pattern):
    files = (read_file(folder / f"{language}.toml") for folder in topics().values())
    return [text for file in files for text in sentences(file) if re.search(pattern, text)]


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(r" [:;?!%»]|« ", id="a space that may break beside a sign"),
        pytest.param(r"'", id="a straight apostrophe"),
        pytest.param(r"\b(de|que) \{(who|asker|new|name|victim|killer)\b", id="de Olive"),
        pytest.param(r"\b(de|à) \{\w+\.the\}", id="de le Salon"),
        pytest.param(r"(?i)\b(tu|toi|tes|tenez|tenir)\b(?! le vôtre)", id="tu, or tenir a button"),
    ],
)
def test_no_french_sentence_has(fault):
    assert matching("fr", fault) == []


def test_dutch_says_je_throughout():
    assert matching("nl", r"(?i)\b(u|uw)\b") == []


@pytest.mark.parametrize(
    ("language", "long", "short"),
    [("fr", "la Salle de billard", "le Billard"), ("en", "the Billiard Room", "you Billiards")],
)
def test_a_short_name_has_an_article_that_suits_it(language, long, short):
    seen = Text("cluedo.why.seen", turn=1, who="Ann", card=Name("cluedo.billiard_room"))
    assert Words(language).say(seen).endswith(f" {long}.")
    assert Words(language).say(seen, short=True).endswith(f" {short}.")
