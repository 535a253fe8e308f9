"""Draws text in proportional bitmap fonts. Files and glyphs are loaded when first used."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from pi_app.display.frame import HEIGHT, Bitmap, box, from_columns

_FOLDER = Path(__file__).parent / "fonts"
_SPACES = " \u00a0\u202f"
_LOOKALIKES = {"\u2011": "-", "\u2212": "-"}
_GAP = 1
_COLUMN_BYTES = HEIGHT // 8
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
        # The file stays as bytes, since a table needs few of its thousand characters.
        self._file = (_FOLDER / f"{name}.txt").read_bytes()
        self.height, self._space = map(int, self._file.split(maxsplit=2)[:2])
        self._columns = lru_cache(maxsize=512)(self._find_columns)
        self.advance = lru_cache(maxsize=512)(self._advance)
        """Returns a character's width with the gap after it."""
        self.cell = lru_cache(maxsize=512)(self._cell)
        """Returns a character and its gap as the bytes of a bitmap, which can be joined."""

    def has(self, text: str) -> bool:
        """Returns whether the font has every character of this text."""
        return all(map(self._columns, text))

    def glyph(self, character: str) -> tuple[Bitmap, int]:
        """Returns a character's pixels and width, or those of a hollow box if it is missing."""
        if not (columns := self._columns(character)):
            return box(0, 1, 4, self.height - 3) ^ box(1, 2, 2, self.height - 5), 4
        return from_columns(columns), len(columns)

    def _find_columns(self, character: str) -> tuple[int, ...]:
        if character in _SPACES:
            return (0,) * self._space
        start = f"\n{_LOOKALIKES.get(character, character)} ".encode(errors="surrogatepass")
        row = self._file.partition(start)[2].partition(b"\n")[0]
        return tuple(int(column, 16) for column in row.split())

    def _advance(self, character: str) -> int:
        return len(self.cell(character)) // _COLUMN_BYTES

    def _cell(self, character: str) -> bytes:
        ink, width = self.glyph(character)
        return ink.to_bytes((width + _GAP) * _COLUMN_BYTES, "little")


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
    return max(0, sum(map(font(face).advance, text)) - _GAP)


@lru_cache(maxsize=512)
def draw_line(text: str, face: str, room: int, *, more: bool = False) -> Line:
    """Draws one line, ending in an ellipsis if it is wider than `room` or `more` would follow."""
    cut = more or text_width(text, face) > room
    if cut:
        text = text[: _letters_within(text, face, room - text_width("…", face) - _GAP)]
        text = text.rstrip() + "…"
    ink = int.from_bytes(b"".join(map(font(face).cell, text)), "little")
    return Line(text, ink, text_width(text, face), not cut and font(face).has(text))


def _letters_within(text: str, face: str, room: int) -> int:
    for count, character in enumerate(text):
        room -= font(face).advance(character)
        if room < -_GAP:
            return count
    return len(text)
