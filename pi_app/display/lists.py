"""Draws several choices at once, on the rows that a prompt's own text leaves free.

The rows stand still while the highlight moves down them, so most steps send few bytes. Rows are
counted from the foot of the screen, where each pair of them covers three of the chip's pages.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pi_app.display.body import Content, Variant, least_height
from pi_app.display.decoration import BODY_TOP, dotted
from pi_app.display.font import Line, draw_line, text_width
from pi_app.display.frame import HEIGHT, WIDTH, Bitmap, at, box, from_columns, rounded_box
from pi_app.display.wording import one_line
from pi_app.prompts import Choice
from pi_app.text import Phrase
from pi_app.words import Words

PITCH = 12
MOST_ROWS = 4

_MANY_CHOICES = 4
"""From this many on, seeing more of them is worth small letters and short forms above them."""
_INDENT = 5
_PADDING = _INDENT + 2
_BULLET = box(0, 5, 2, 2)
_BESIDE_ARROWS = WIDTH - 7
_TRIES = (("normal", False), ("normal", True))
_ABOVE = at(from_columns((0x4, 0x6, 0x7, 0x6, 0x4)), WIDTH - 5, HEIGHT - 10)
_BELOW = at(from_columns((0x1, 0x3, 0x7, 0x3, 0x1)), WIDTH - 5, HEIGHT - 4)


class ChoiceList(NamedTuple):
    """Holds the drawn labels of a prompt's choices, and where they go."""

    labels: tuple[Line, ...]
    rows: int
    top: int
    width: int


def plan_list(
    choices: Sequence[Choice], content: Content, variants: frozenset[Variant], *, large: bool
) -> ChoiceList | None:
    """Returns the longest list that leaves room for every choice's text, or None if none does."""
    many, wanted = len(choices) >= _MANY_CHOICES, min(len(choices), MOST_ROWS)
    face = "normal" if large else "small" if many else "medium"
    above = least_height(content, variants, face, short=many)
    rows = min(wanted, (HEIGHT - BODY_TOP - 1 - above) // PITCH)
    if rows < 2:
        return None
    width = min(_BESIDE_ARROWS, *(variant.width for variant in variants))
    labels = tuple(_label(choice.label, content.words, width) for choice in choices)
    if not all(label.whole for label in labels):
        return None
    top = HEIGHT - PITCH * (rows if above else MOST_ROWS)
    return ChoiceList(labels, rows, top, width)


def draw_list(plan: ChoiceList, cursor: int, *, can_pick: bool) -> tuple[Bitmap, list[Line]]:
    """Draws the rows around the cursor, and returns their lines with the current one last."""
    count = len(plan.labels)
    # From three rows on, the last is a look ahead: the list turns before the cursor reaches it.
    stride = max(2, plan.rows - 1)
    first = min(cursor - cursor % stride, count - plan.rows)
    ink = (_ABOVE if first else 0) | (_BELOW if first + plan.rows < count else 0)
    others = []
    for row, label in enumerate(plan.labels[first : first + plan.rows]):
        if first + row == cursor:
            ink |= at(_highlighted(label, plan.width, can_pick), 0, plan.top + row * PITCH)
        else:
            ink |= at(_BULLET | at(label.ink, _INDENT, 0), 0, plan.top + row * PITCH)
            others.append(label)
    return ink, [*others, plan.labels[cursor]]


@lru_cache(maxsize=256)
def _label(label: Phrase, words: Words, width: int) -> Line:
    return one_line(label, words, width - _PADDING, _TRIES)[0]


@lru_cache(maxsize=128)
def _highlighted(label: Line, width: int, can_pick: bool) -> Bitmap:
    """Draws the current choice: lit if it can be picked, and otherwise in a dotted outline."""
    if can_pick and text_width(label.text, "bold") <= width - _PADDING:
        label = draw_line(label.text, "bold", width)
    letters, across = at(label.ink, _INDENT - 1, 0), label.width + _PADDING
    if can_pick:
        return rounded_box(0, 0, across, PITCH) ^ letters
    outline = dotted(0, across, PITCH)
    for row in 0, PITCH - 1:
        if letters & (
            edge := box(_INDENT - 2, row, label.width + 2, 1)
        ):  # an accent or a tail needs this row
            outline &= ~edge
    return outline | letters
