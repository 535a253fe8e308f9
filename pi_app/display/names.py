"""Makes a name fit a screen: in letters that the fonts have, and no wider than a seat's name.

Limits are in pixels, since "Lili" is narrower than "Emma". A crowded screen falls back on short
forms in small letters, and a choice or a headline on short forms in normal ones, so those two
widths are what must be bounded. tests/config/names/test_fit.py draws the screens at these limits.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from pi_app.display.font import in_fonts, text_width
from pi_app.text import Names, Renamed

Limit = Mapping[str, int]
"""The greatest width in each font."""

LONG: Limit = {"normal": 140}
SEAT_SHORT: Limit = {"small": 53, "normal": 65}
MOST_CHARACTERS = 100

_PLAYERS = "players."
_LATIN_VARIANT = re.compile(r"LATIN (SMALL|CAPITAL) LETTER (?:OPEN |AFRICAN )?([A-Z])(?: WITH .*)?")
_APOSTROPHES = {"\u02bb": "‘", "\u02bc": "’", "\u2010": "-"}


def fits(text: str, limit: Limit) -> bool:
    """Returns whether a text is within a limit in each of its fonts."""
    return all(text_width(text, face) <= most for face, most in limit.items())


def start_within(text: str, limit: Limit, ending: str = "") -> str:
    """Returns as much of the start of a text as fits, with room left for `ending`."""
    text = text[:MOST_CHARACTERS]
    while text and not fits(text + ending, limit):
        text = text[:-1]
    return text


def abbreviated(text: str, limit: Limit) -> str:
    """Returns a text that fits as it is, and of any other the start and a full stop."""
    if fits(text, limit):
        return text
    end = len(start_within(text, limit, "."))
    # An accent, a vowel sign or a joiner belongs with the character before it.
    while end > 1 and unicodedata.category(text[end]) in ("Mn", "Mc", "Cf"):
        end -= 1
    return text[:end].rstrip(" -.\u200d") + "."


def short_form(name: str, limit: Limit = SEAT_SHORT) -> str:
    """Shortens a name that does not fit to its last word, or else to that word's start."""
    if fits(name, limit):
        return name
    word = next((w for w in reversed(name.split()) if sum(map(str.isalpha, w)) > 2), name)
    return abbreviated(_from_first_letter(word), limit)


def drawable(name: str) -> str:
    """Returns a name in the fonts' letters, or "" if it has no word that they can spell.

    `Thảo` becomes `Thao`, and an emoji is left out. So is a whole word in another script.
    """
    letters = "".join(map(_plain, unicodedata.normalize("NFC", name[:MOST_CHARACTERS])))
    kept = " ".join(word for word in letters.split() if in_fonts(word))
    needed = str.isalpha if any(map(str.isalpha, name)) else str.isalnum
    return kept if any(map(needed, kept)) else ""


def for_screens(names: Names) -> Names:
    """Returns these names with the players' made to fit, less those that cannot be drawn."""
    players = {own.key: own for own in names if own.key.startswith(_PLAYERS)}
    fitted = list(filter(None, map(_fitted, players.values())))
    users = Counter(short for _, short in {(own.name, own.short) for own in fitted})
    # A family shares its last word, so its members go by the starts of their names.
    return (
        *(own for own in names if own.key not in players),
        *(
            own._replace(short=abbreviated(_from_first_letter(own.name), SEAT_SHORT))
            if users[own.short] > 1
            else own
            for own in fitted
        ),
    )


@lru_cache(maxsize=256)
def _fitted(own: Renamed) -> Renamed | None:
    if not (name := drawable(own.name)):
        return None
    short = name if fits(name, SEAT_SHORT) else drawable(own.short) or name
    return Renamed(own.key, abbreviated(name, LONG), short_form(short))


def _from_first_letter(text: str) -> str:
    return text[next((at for at, sign in enumerate(text) if sign.isalnum()), 0) :]


def _plain(character: str) -> str:
    """Returns what stands for a character on a screen. A letter with no stand-in is kept."""
    if in_fonts(character):
        return character
    if character in _APOSTROPHES:
        return _APOSTROPHES[character]
    kind = unicodedata.category(character)
    if kind[0] == "M" or kind == "Cf":
        return ""
    if not character.isalnum():
        return " "
    if latin := _LATIN_VARIANT.fullmatch(unicodedata.name(character, "")):
        return latin[2].lower() if latin[1] == "SMALL" else latin[2]
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", character))) or character
