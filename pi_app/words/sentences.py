"""Fills the blanks of a sentence, in one language."""

import re

from pi_app.errors import ParlourError
from pi_app.seats import STYLES
from pi_app.text import Name, Names, Phrase, Text, Value
from pi_app.words.catalogues import find_entry, general_form
from pi_app.words.codes import ENGLISH, with_parents
from pi_app.words.entries import BLANK, is_plural
from pi_app.words.plurals import plural_form

_MARKS = {f"seats.{style.id}": f"{style.mark}{seat}" for seat, style in STYLES.items()}
_COLOURS = {f"seats.{style.id}": Text(f"common.{style.colour}") for style in STYLES.values()}
_END_OF_WORD = re.compile("[ '’-]")
_MARK_BEFORE_NAME = re.compile(r"\{(\w+)\.mark\}\s(?=\{\1[.}])")
_FULL_STOP = re.compile(r"[.!?]\s+$")


class Words:
    """Says phrases in one language, with any names that the house has changed."""

    def __init__(self, language: str, names: Names = (), *, marks: bool = True) -> None:
        """Without `marks`, a seat's short name stands in for its shape and number."""
        self.language, self._marks = language, marks
        self._renamed = {
            own.key: {"name": own.name, "short": own.short or own.name, "article": own.article}
            for wanted in (None, *reversed(with_parents(language)))
            for own in names
            if own.language == wanted
        }

    def say(self, phrase: Phrase, *, short: bool = False) -> str:
        """Returns a phrase as text. With `short`, every part of it takes its short form."""
        return self._value(phrase, None, short, not isinstance(phrase, Name))

    def has(self, key: str) -> bool:
        """Returns whether a catalogue has an entry with this key, if only in English."""
        try:
            find_entry(key, ENGLISH)
        except (KeyError, ParlourError):
            return False
        return True

    def _value(self, value: Value, form: str | None, short: bool, opens: bool) -> str:
        """Says a value. `opens` is whether it stands at the start of a sentence."""
        if isinstance(value, Text):
            return self._sentence(value, short or form == "short", opens)
        if isinstance(value, Name):
            return self._name(value, form, short, opens)
        if isinstance(value, tuple):
            return ", ".join(
                self._value(item, form, short, opens and not at) for at, item in enumerate(value)
            )
        return str(value)

    def _sentence(self, text: Text, short: bool, opens: bool) -> str:
        values = dict(text.values)
        entry, language = find_entry(text.key, self.language)
        while isinstance(entry, dict):
            if is_plural(entry):
                count = values["count"]
                form = plural_form(language, count) if isinstance(count, int) else "other"
                entry = entry.get(form) or general_form(entry)
            else:
                entry = entry["short" if short else "long"]
        if not self._marks:
            entry = _MARK_BEFORE_NAME.sub("", entry)

        def fill(blank: re.Match[str]) -> str:
            start = blank.start()
            first = bool(_FULL_STOP.search(entry, 0, start)) if start else opens
            said = self._value(values[blank[1]], blank[2], short, first)
            # An abbreviation at the end of a sentence shares its full stop.
            return said.removesuffix(".") if entry.startswith(".", blank.end()) else said

        return BLANK.sub(fill, entry)

    def _name(self, name: Name, form: str | None, short: bool, opens: bool) -> str:
        topic, _, key = name.key.partition(".")
        if topic == "players" and not (
            name.key in self._renamed or self.has(f"{topic}.names.{key}")
        ):
            return "?"
        # A player's own name is theirs in every sentence, but the suspect's card keeps its name.
        typed = self._renamed.get(name.player or f"players.{key}") if topic == "seats" else None
        topic = "seats" if topic == "suspects" else topic
        if form == "mark" and self._marks and (mark := _MARKS.get(f"{topic}.{key}")):
            return mark
        if form == "colour" and (colour := _COLOURS.get(f"{topic}.{key}")):
            word = self.say(colour)
            return word[0].upper() + word[1:] if opens else word
        own = typed or self._renamed.get(f"{topic}.{key}")
        entry: dict[str, str] = own or find_entry(f"{topic}.names.{key}", self.language)[0]
        # Only a seat has a mark or a colour, so for anything else they give the short name.
        shortened = short or form in ("short", "mark", "colour")
        said = entry.get("short", entry["name"]) if shortened else entry["name"]
        # A short name for a person is a bare surname, which takes no article.
        article = ""
        if form == "the" and not (shortened and topic == "seats"):
            article = entry.get("article", "")
            article = entry.get("short_article", article) if shortened else article
        said = _with_article(said, article)
        # A player's name stays as typed, and so does one such as "iPad".
        if (
            opens
            and (own or article)
            and not typed
            and topic != "players"
            and _END_OF_WORD.split(said)[0].islower()
        ):
            return said[0].upper() + said[1:]
        return said


def _with_article(name: str, article: str) -> str:
    """Puts an article before a name, or in place of the one that it starts with: `Le Garage`."""
    if not article:
        return name
    article += "" if article.endswith(("'", "’")) else " "
    repeated = name.lower().replace("’", "'").startswith(article.lower().replace("’", "'"))
    return article + name[len(article) * repeated :]
