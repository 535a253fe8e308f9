"""Catalogues of whole sentences: one TOML file for each topic and language.

The key `lobby.join` is `join` in `words/lobby/en.toml`, and a game's topic is the folder
`games/<id>/words`. Tables nest, so `cluedo.help.goal` is `goal` under `[help]`.

A blank is `{who}`. A name also has `{who.short}`, `{who.the}` (with its article) and, for a
seat, `{who.mark}` (shape and number). A tuple becomes a list with commas, and takes the same
forms. Names are tables under `[names]`, with `name` and optionally `short` and `article`.
A house's own names take their place, and are never searched for blanks.

An entry is a string, or a table of `one` and `other` (chosen by the value `count`), or of
`long` and `short`. A screen that is tight for room asks for the short form of everything.
"""

import re
import tomllib
from functools import cache
from typing import Any

from pi_app.seats import STYLES
from pi_app.text import Name, Names, Phrase, Text, Value
from pi_app.words.folders import topics

LANGUAGES = {"en": "English", "fr": "Français", "nl": "Nederlands"}

_BLANK = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
_MARKS = {f"seats.{style.id}": f"{style.mark}{seat}" for seat, style in STYLES.items()}


@cache
def catalogue(topic: str, language: str) -> dict[str, Any]:
    return tomllib.loads((topics()[topic] / f"{language}.toml").read_text(encoding="utf-8"))


class Words:
    """Says phrases in one language, with any names that the house has changed."""

    def __init__(self, language: str, names: Names = ()) -> None:
        self.language = language
        self._own = {
            own.key: {"name": own.name, "short": own.short or own.name, "article": own.article}
            for wanted in (None, language)
            for own in names
            if own.language == wanted
        }

    def say(self, phrase: Phrase, *, short: bool = False) -> str:
        return self._value(phrase, None, short)

    def has(self, key: str) -> bool:
        """Returns whether a catalogue has an entry with this key."""
        try:
            self._entry(key)
        except (KeyError, TypeError):
            return False
        return True

    def _value(self, value: Value, form: str | None, short: bool) -> str:
        if isinstance(value, Text):
            return self._sentence(value, short or form == "short")
        if isinstance(value, Name):
            return self._name(value, form, short)
        if isinstance(value, tuple):
            return ", ".join(self._value(item, form, short) for item in value)
        return str(value)

    def _sentence(self, text: Text, short: bool) -> str:
        values = dict(text.values)
        entry = self._entry(text.key)
        while isinstance(entry, dict):
            if "other" in entry:
                # French counts zero as singular.
                singular = (0, 1) if self.language == "fr" else (1,)
                entry = entry["one" if values["count"] in singular else "other"]
            else:
                entry = entry["short" if short else "long"]

        def fill(blank: re.Match[str]) -> str:
            said = self._value(values[blank[1]], blank[2], short)
            # An abbreviation at the end of a sentence shares its full stop.
            return said.removesuffix(".") if entry.startswith(".", blank.end()) else said

        return _BLANK.sub(fill, entry)

    def _name(self, name: Name, form: str | None, short: bool) -> str:
        topic, _, key = name.key.partition(".")
        # A player's own name is theirs in every sentence, but the suspect's card keeps its name.
        typed = self._own.get(f"players.{key}") if topic == "seats" else None
        topic = "seats" if topic == "suspects" else topic
        if form == "mark":
            return _MARKS[f"{topic}.{key}"]
        own = typed or self._own.get(f"{topic}.{key}")
        entry: dict[str, str] = own or self._entry(f"{topic}.names.{key}")
        shortened = short or form == "short"
        said = entry.get("short", entry["name"]) if shortened else entry["name"]
        # A short name for a person is a bare surname, which takes no article.
        if form != "the" or (shortened and topic == "seats"):
            return said
        article = entry.get("article", "")
        return article + said if article.endswith(("'", "’")) else f"{article} {said}".strip()

    def _entry(self, key: str) -> Any:
        topic, *path = key.split(".")
        entry: Any = catalogue(topic, self.language)
        for step in path:
            entry = entry[step]
        return entry
