"""Draws text in proportional bitmap fonts. Files and glyphs are loaded when first used."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from pi_app.display.frame import Bitmap, at, box, from_columns

_FOLDER = Path(__file__).parent / "fonts"
_SPACES = " \u00a0\u202f"
_LOOKALIKES = {"\u2011": "-", "\u2212": "-"}
_GAP = 1
_NOT_PRINTED = range(0x180, 0x500)
"""Romanian, Greek and Cyrillic letters serve players' names. The PDFs' fonts lack them."""


class Line(NamedTuple):
    """Holds one drawn line of text."""

    text: str
    ink: Bitmap
    width: int
    whole: bool
    """Nothing was cut, and every letter is in the font."""


class Font:
    """Reads one font file, which gives each character as columns of pixels in hexadecimal."""

    def __init__(self, name: str) -> None:
        head, *rows = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
        self.height, self._space = map(int, head.split())
        self._columns = {row[0]: row[2:] for row in rows}
        self._columns |= {other: self._columns[plain] for other, plain in _LOOKALIKES.items()}
        self._characters = frozenset(self._columns).union(_SPACES)
        self._glyphs = dict.fromkeys(_SPACES, (0, self._space))

    def has(self, text: str) -> bool:
        """Returns whether the font has every character of this text."""
        return self._characters.issuperset(text)

    def glyph(self, character: str) -> tuple[Bitmap, int]:
        """Returns a character's pixels and width, or those of a hollow box if it is missing."""
        if known := self._glyphs.get(character):
            return known
        if character not in self._columns:
            return box(0, 1, 4, self.height - 3) ^ box(1, 2, 2, self.height - 5), 4
        columns = [int(column, 16) for column in self._columns[character].split()]
        self._glyphs[character] = from_columns(columns), len(columns)
        return self._glyphs[character]


@cache
def font(name: str) -> Font:
    """Returns the font `small`, `medium`, `normal`, `bold` or `large`."""
    return Font(name)


def in_fonts(text: str) -> bool:
    """Returns whether the fonts, which all have the same characters, have all of this text."""
    return font("normal").has(text.replace("\n", ""))


def can_draw(text: str) -> bool:
    """Returns whether a sentence or a card's name may hold this text. Those are printed too."""
    return in_fonts(text) and not any(ord(character) in _NOT_PRINTED for character in text)


@lru_cache(maxsize=4096)
def text_width(text: str, face: str = "normal") -> int:
    """Returns the width of a text in pixels."""
    glyph = font(face).glyph
    return max(0, sum(glyph(character)[1] + _GAP for character in text) - _GAP)


@lru_cache(maxsize=512)
def draw_line(text: str, face: str, room: int, *, more: bool = False) -> Line:
    """Draws one line, ending in an ellipsis if it is wider than `room` or `more` would follow."""
    cut = more or text_width(text, face) > room
    if cut:
        text = text[: _letters_within(text, face, room - text_width("…", face) - _GAP)]
        text = text.rstrip() + "…"
    ink = x = 0
    for character in text:
        glyph, width = font(face).glyph(character)
        ink |= at(glyph, x, 0)
        x += width + _GAP
    return Line(text, ink, max(0, x - _GAP), not cut and font(face).has(text))


def _letters_within(text: str, face: str, room: int) -> int:
    for count, character in enumerate(text):
        room -= font(face).glyph(character)[1] + _GAP
        if room < -_GAP:
            return count
    return len(text)
