"""Decides which names are accepted: a player's, and those that a names file gives to things."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pi_app.display import can_draw
from pi_app.display.names import LONG, MOST_CHARACTERS, SEAT_SHORT, Limit, short_form, start_within
from pi_app.seats import STYLES
from pi_app.text import Name, Names
from pi_app.words import LANGUAGES, Words

__all__ = [
    "ARTICLE",
    "LONG",
    "SUSPECTS",
    "Clash",
    "Kind",
    "Limit",
    "clashes",
    "first_clash",
    "folded",
]
__all__ += ["PLAYER_NAME_LENGTH", "player_name_fault", "short_form", "tidy", "why_not"]


class Kind(NamedTuple):
    """Lists things that one section of the names file may rename."""

    section: str
    topic: str
    ids: tuple[str, ...]
    short: Limit


SUSPECTS = Kind("suspects", "seats", tuple(style.id for style in STYLES.values()), SEAT_SHORT)
ARTICLE: Limit = {"small": 14, "normal": 17}
PLAYER_NAME_LENGTH = 40

_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_JOINERS = "\u200c\u200d"
_FLAG_TAGS = range(0xE0020, 0xE0080)


def tidy(name: str) -> str:
    """Returns a name with its accents composed, single spaces, and no invisible characters.

    The joiners inside a word stay, since emoji and several scripts are spelt with them.
    """
    words = unicodedata.normalize("NFC", "".join(filter(_is_kept, name))).split()
    return " ".join(filter(None, (word.strip(_JOINERS) for word in words)))


def _is_kept(character: str) -> bool:
    if character.isspace() or character in _JOINERS or ord(character) in _FLAG_TAGS:
        return True
    invisible = unicodedata.category(character) in ("Cc", "Cf")
    return not invisible and character not in _BLANK_LETTERS


def player_name_fault(name: str) -> Literal["long", "empty"] | None:
    """Returns why a tidied name cannot be a player's: too long, or no letter, digit or emoji."""
    if len(name) > PLAYER_NAME_LENGTH:
        return "long"
    kinds = set(map(unicodedata.category, name))
    # An emoji newer than this Python is unassigned (Cn). Half of one (Cs) cannot be stored.
    seen = any(map(str.isalnum, name)) or kinds & {"So", "Cn"}
    return None if seen and "Cs" not in kinds else "empty"


def why_not(name: str, limit: Limit = LONG) -> str | None:
    """Returns the reason that a tidied name cannot be given to a thing, or None if it can."""
    if len(name) > MOST_CHARACTERS:
        return f"it is {len(name):,} characters long, far too wide for the screens"
    for character in name:
        if character == "\n" or not can_draw(character):
            return f"the pods or the PDFs cannot draw {character!r} (U+{ord(character):04X})"
    if not any(map(str.isalnum, name)):
        return "it needs at least one letter or digit"
    if extra := len(name) - len(start_within(name, limit)):
        letters = "1 letter" if extra == 1 else f"{extra} letters"
        return f"{name!r} is too wide for the screens; make it {letters} shorter"
    return None


class Clash(NamedTuple):
    name: str
    keys: tuple[str, str]
    language: str


def first_clash(names: Names, kinds: Sequence[Kind]) -> Clash | None:
    """Returns the first of `clashes`."""
    return next(clashes(names, kinds), None)


def clashes(names: Names, kinds: Sequence[Kind]) -> Iterator[Clash]:
    """Yields each name or short form that a renamed thing shares with another thing.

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
                    first = owners.setdefault(folded(said), key)
                    if first != key and renamed & {first, key}:
                        yield Clash(said, (first, key), language)


def folded(name: str) -> str:
    """Returns a value that is equal for two names that a reader would take for the same."""
    return name.casefold().replace("’", "'")
