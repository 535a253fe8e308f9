"""Decides which names a screen can hold, whether they come from a file or from a phone.

Limits are in pixels, since "Lili" is narrower than "Emma". A crowded screen falls back on short
forms in small letters, and a choice or a headline on short forms in normal ones, so those two
widths are what must be bounded. tests/config/names/test_fit.py draws the screens at these limits.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pi_app.display import can_draw, text_width
from pi_app.seats import STYLES
from pi_app.text import Name, Names
from pi_app.words import LANGUAGES, Words

Limit = Mapping[str, int]
"""The greatest width in each font."""


class Kind(NamedTuple):
    """Lists things that one section of the names file may rename."""

    section: str
    topic: str
    ids: tuple[str, ...]
    short: Limit


SUSPECTS = Kind(
    "suspects", "seats", tuple(style.id for style in STYLES.values()), {"small": 53, "normal": 65}
)
LONG: Limit = {"normal": 140}
ARTICLE: Limit = {"small": 14, "normal": 17}
MOST_CHARACTERS = 100

_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


def tidy(name: str) -> str:
    """Returns a name with its accents composed, single spaces, and no invisible characters."""
    return " ".join(unicodedata.normalize("NFC", name.translate(_UNSEEN)).split())


def why_not(name: str, limit: Limit = LONG) -> str | None:
    """Returns the reason that a tidied name cannot be used, or None if it can."""
    if len(name) > MOST_CHARACTERS:
        return f"it is {len(name):,} characters long, far too wide for the screens"
    for character in name:
        if character == "\n" or not can_draw(character):
            return f"the screens cannot draw {character!r} (U+{ord(character):04X})"
    if not any(map(str.isalnum, name)):
        return "it needs at least one letter or digit"
    if extra := len(name) - len(_cut(name, limit)):
        letters = "1 letter" if extra == 1 else f"{extra} letters"
        return f"{name!r} is too wide for the screens; make it {letters} shorter"
    return None


def short_form(name: str, limit: Limit = SUSPECTS.short) -> str:
    """Shortens a name that does not fit to its last word, or else to that word's start."""
    if _fits(name, limit):
        return name
    words = name.split()
    word = next((w for w in reversed(words) if sum(map(str.isalpha, w)) > 2), name)
    word = word[next((at for at, sign in enumerate(word) if sign.isalnum()), 0) :]
    return word if _fits(word, limit) else _cut(word, limit, ".").rstrip(" -.") + "."


class Clash(NamedTuple):
    name: str
    keys: tuple[str, str]
    language: str


def first_clash(names: Names, kinds: Sequence[Kind]) -> Clash | None:
    """Returns the first name or short form that a renamed thing shares with another thing.

    The seats are in every game, but the things of two games never meet, and may share a name.
    """
    for language in LANGUAGES:
        words = Words(language, names)
        renamed = {own.key for own in names if own.language in (None, language)}
        for topic in dict.fromkeys(kind.topic for kind in kinds):
            together = (kind for kind in kinds if kind.topic in (SUSPECTS.topic, topic))
            owners: dict[str, str] = {}
            for key in (f"{kind.topic}.{thing}" for kind in together for thing in kind.ids):
                for short in (False, True):
                    said = tidy(words.say(Name(key), short=short))
                    first = owners.setdefault(said.casefold().replace("’", "'"), key)
                    if first != key and renamed & {first, key}:
                        return Clash(said, (first, key), language)
    return None


def _fits(text: str, limit: Limit) -> bool:
    return all(text_width(text, face) <= most for face, most in limit.items())


def _cut(text: str, limit: Limit, ending: str = "") -> str:
    while text and not _fits(text + ending, limit):
        text = text[:-1]
    return text
