"""Whatever can be said in one language can be said, and drawn, in the others."""

import re

import pytest

from pi_app.display import can_draw
from pi_app.words import topics
from pi_app.words.catalogues import english, translated
from pi_app.words.entries import english_entries
from pi_app.words.files import read_file

BLANK = re.compile(r"\{(\w+)(?:\.(?:short|the|mark|colour))?\}")
COMPLETE = ("en", "fr", "nl")
"""The languages that have every sentence. Any other may leave some to English."""
FORMS = ({"one", "other"}, {"long", "short"})

each_topic = pytest.mark.parametrize("topic", sorted(topics()))
each_language = pytest.mark.parametrize("language", COMPLETE)
each_translation = pytest.mark.parametrize("language", COMPLETE[1:])


def written(topic, language):
    """The file itself, with nothing filled in from English."""
    return read_file(topics()[topic] / f"{language}.toml")


def entries(table, prefix=""):
    """Each key that can be said. Languages need not agree on which keys have forms."""
    for key, entry in table.items():
        if isinstance(entry, dict) and not is_one_entry(entry, prefix):
            yield from entries(entry, f"{prefix}{key}.")
        else:
            yield prefix + key, entry


def is_one_entry(table, prefix):
    return "name" in table if prefix.startswith("names.") else set(table) in FORMS


def strings(entry):
    return [entry] if isinstance(entry, str) else [s for e in entry.values() for s in strings(e)]


def blanks(entry):
    """A short form or a singular may leave a blank out."""
    return {name for text in strings(entry) for name in BLANK.findall(text)}


def said(topic, language):
    return dict(entries(written(topic, language)))


@each_topic
@each_translation
def test_a_translation_has_the_same_keys(topic, language):
    assert set(said(topic, language)) == set(said(topic, "en"))


@each_topic
@each_translation
def test_a_translation_has_the_same_blanks(topic, language):
    english, other = said(topic, "en"), said(topic, language)
    assert [key for key in other if blanks(other[key]) != blanks(english.get(key, ""))] == []


@each_topic
@each_language
def test_every_blank_is_well_formed(topic, language):
    texts = strings(written(topic, language))
    assert [text for text in texts if set("{}") & set(BLANK.sub("", text))] == []


@each_topic
@each_language
def test_every_character_can_be_drawn(topic, language):
    assert [text for text in strings(written(topic, language)) if not can_draw(text)] == []


@each_topic
@each_language
def test_a_name_has_no_misspelt_field(topic, language):
    for key, entry in said(topic, language).items():
        if key.startswith("names."):
            assert set(entry) <= {"name", "short", "article", "short_article"}, key


@each_topic
@each_translation
def test_no_sentence_falls_back_to_english(topic, language):
    usable = translated(topic, language)
    assert [key for key, _ in english_entries(english(topic)) if key not in usable] == []
