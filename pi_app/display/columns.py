"""Draws a choice's lines as a table that fills the screen above the bar, a line to a cell."""

from collections.abc import Iterator
from functools import lru_cache

from pi_app.display.decoration import BAR_TOP
from pi_app.display.font import Line, draw_line, font, text_width
from pi_app.display.frame import WIDTH, Bitmap, at, from_columns
from pi_app.display.wording import say
from pi_app.text import Phrase
from pi_app.words import Words

_FACES = ("normal", "medium", "small")
_GUTTER = 5
_RULE = from_columns((sum(1 << y for y in range(1, BAR_TOP - 1, 2)),))


@lru_cache(maxsize=32)
def draw_columns(cells: tuple[Phrase, ...], words: Words) -> tuple[Bitmap, tuple[Line, ...]]:
    """Draws the cells in the first layout that holds them. If none does, some are cut."""
    for columns, face in _layouts(cells, words):
        widths = [max((text_width(text, face) for text in texts), default=0) for texts in columns]
        pitch = min(BAR_TOP // len(columns[0]), font(face).height + 2)
        if pitch >= font(face).height and sum(widths) + _GUTTER * (len(widths) - 1) <= WIDTH:
            break
    # A second column starts in the middle, unless one of the two needs more than its half.
    second = max(widths[0] + _GUTTER, min(WIDTH // 2, WIDTH - widths[-1]))
    top = (BAR_TOP - pitch * len(columns[0])) // 2
    ink, lines = 0, []
    for left, texts in zip((0, second), columns, strict=False):
        for row, text in enumerate(texts):
            line = draw_line(text, face, WIDTH - left)
            ink |= at(line.ink, left, top + row * pitch)
            lines.append(line if pitch >= font(face).height else line._replace(whole=False))
    if len(columns) > 1:
        # Without a rule, a wide cell would read on into the one beside it.
        ink |= at(_RULE, second - 3, 0)
    return ink, tuple(lines)


def _layouts(cells: tuple[Phrase, ...], words: Words) -> Iterator[tuple[list[list[str]], str]]:
    """Yields the columns and the font to try: long forms first, then large letters."""
    half = (len(cells) + 1) // 2
    for short in (False, True):
        texts = [say(cell, words, short) for cell in cells]
        for face in _FACES:
            yield [texts], face
            yield [texts[:half], texts[half:]], face
