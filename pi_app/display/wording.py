"""Turns a phrase into text, and breaks that text into lines."""

import re
from functools import lru_cache
from unicodedata import normalize

from pi_app.display.font import Line, draw_line, text_width
from pi_app.display.names import for_screens
from pi_app.text import Names, Phrase
from pi_app.words import Words

# French sets these marks off by a space, but never starts a line with one.
_BREAK = re.compile(r"(?<!«) (?![?!:;»])")


@lru_cache(maxsize=16)
def words_for(language: str, names: Names) -> Words:
    """Returns the same `Words` each time, so that the other caches need not compare the names."""
    return Words(language, for_screens(names))


@lru_cache(maxsize=2048)
def say(phrase: Phrase, words: Words, short: bool) -> str:
    """Returns a phrase as text, with its accents composed as the fonts have them."""
    return normalize("NFC", words.say(phrase, short=short))


@lru_cache(maxsize=2048)
def wrap(text: str, face: str, room: int) -> tuple[str, ...]:
    """Breaks text into lines at plain spaces. A word wider than `room` is left too wide."""
    space = text_width("n n", face) - 2 * text_width("n", face)
    lines: list[str] = []
    for paragraph in text.split("\n"):
        first, *words = _BREAK.split(paragraph.strip(" "))
        lines.append(first)
        used = text_width(first, face)
        for word in words:
            width = text_width(word, face)
            if used + space + width <= room:
                lines[-1] += f" {word}"
                used += space + width
            elif word:
                lines.append(word)
                used = width
    return tuple(lines)


def one_line(
    phrase: Phrase, words: Words, room: int, tries: tuple[tuple[str, bool], ...]
) -> tuple[Line, str]:
    """Draws a phrase with the first (font, short form) that fits, and returns the line and font.

    If none fits, the last is used and the line is cut.
    """
    for face, short in tries:
        text = say(phrase, words, short).replace("\n", " ")
        if text_width(text, face) <= room:
            break
    return draw_line(text, face, room), face
