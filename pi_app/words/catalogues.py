"""Loads a topic in a language, and falls back to English for whatever is missing or faulty."""

from functools import cache
from typing import Any

from pi_app.errors import ParlourError
from pi_app.words.codes import ENGLISH, with_parents
from pi_app.words.entries import Key, Table, english_entries, is_plural, look_up, why_unusable
from pi_app.words.files import read_file, translation_file
from pi_app.words.folders import topics


@cache
def english(topic: str) -> Table:
    """Returns a topic's English file. An unknown topic raises `KeyError`."""
    return read_file(topics()[topic] / f"{ENGLISH}.toml")


@cache
def translated(topic: str, language: str) -> dict[Key, Any]:
    """Returns the usable entries of a language, with those of `pt` filling the gaps of `pt-BR`."""
    usable: dict[Key, Any] = {}
    for code in with_parents(language):
        if code == ENGLISH or not (file := translation_file(topic, topics()[topic], code)):
            continue
        try:
            written = read_file(file)
        except ParlourError:
            continue  # `parlour languages CODE` names the cause
        for key, original in english_entries(english(topic)):
            entry = look_up(written, key)
            if entry is not None and not why_unusable(key, entry, original):
                usable.setdefault(key, entry)
    return usable


def find_entry(key: str, language: str) -> tuple[Any, str]:
    """Returns an entry and the language that it is in. An unknown key raises `KeyError`."""
    topic, *steps = key.split(".")
    if (entry := translated(topic, language).get(tuple(steps))) is not None:
        return entry, language
    if (entry := look_up(english(topic), tuple(steps))) is not None:
        return entry, ENGLISH
    raise KeyError(key)


@cache
def catalogue(topic: str, language: str) -> Table:
    """Returns a whole topic for a page: every English key, and a string where English has one."""
    whole: Table = {}
    for key, original in english_entries(english(topic)):
        entry = translated(topic, language).get(key, original)
        while isinstance(original, str) and isinstance(entry, dict):
            entry = general_form(entry) if is_plural(entry) else entry["long"]
        group = whole
        for step in key[:-1]:
            group = group.setdefault(step, {})
        group[key[-1]] = entry
    return whole


def general_form(plural: Table) -> Any:
    """Returns the form that stands in for a missing one: `other`, or else the last written."""
    return plural.get("other") or list(plural.values())[-1]
