"""Draws a page in large text: no capital is lower than 9 pixels, and nothing is left out.

The body has three rows, or four with no choice. To fit them, sentences take their short forms
and then the picture's room. What still does not fit is shown in several parts, each with the
title and the current choice, and with an arrow at its right while more follows.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from pi_app.display.decoration import (
    BAR_TOP,
    BODY_TOP,
    LABEL_TRIES,
    bar_ink,
    is_cropped,
    picture_ink,
    rule_ink,
    scroll_mark,
    text_width_beside,
)
from pi_app.display.font import Line, draw_line, text_width
from pi_app.display.frame import (
    HEIGHT,
    WIDTH,
    Bitmap,
    Frame,
    at,
    from_columns,
    pack,
    rounded_box,
)
from pi_app.display.wording import one_line, say, words_for, wrap
from pi_app.model.pictures import Picture, dice_picture
from pi_app.prompts import Page
from pi_app.seats import STYLES
from pi_app.text import Phrase
from pi_app.words import Words

_PITCH = 12
_BADGE_WIDTH = 20
_BESIDE_ARROW = WIDTH - 8
_MORE = from_columns((0x03, 0x0F, 0x3F, 0xFF, 0x3F, 0x0F, 0x03))
_INSIDE_A_WORD = re.compile(r".*[-/\u00a0\u202f→,]")
_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?]) (?=(\w))")


class _Item(NamedTuple):
    """Holds one sentence of the body, and its place from the top when it shares a part."""

    phrase: Phrase
    place: int
    face: str = "normal"


class _Row(NamedTuple):
    text: str
    place: int
    face: str
    together: int = 1
    """How many rows, from this one on, are best kept on one part."""


class _Bar(NamedTuple):
    ink: Bitmap
    text: tuple[str, ...]
    whole: bool
    top: int


def draw_parts(page: Page, news_shown: int, *, hint: bool) -> tuple[Frame, ...]:
    """Draws a page's parts, with its latest `news_shown` items and, if `hint`, its footnote."""
    prompt, words = page.prompt, words_for(page.language, page.names)
    choices = () if prompt.footnote else prompt.choices
    cursor = page.cursor % len(choices) if choices else 0
    picture = prompt.picture or (dice_picture(prompt.dice) if prompt.dice else None)
    bar, own = _Bar(0, (), True, HEIGHT + 1), tuple[Phrase, ...]()
    if choices:
        choice = choices[cursor]
        bar = _bar(choice.label, words, choice.then is not None, len(choices) > 1)
        picture, own = choice.picture or picture, choice.lines
    items = [_Item(prompt.headline, 0, "bold")] if prompt.headline else []
    shared = [_Item(line, 1) for line in prompt.lines]
    added = [_Item(line, 2) for line in own]
    # Whoever has moved the cursor has read the question, and now waits for what this choice says.
    items += shared + added if cursor == prompt.start else added + shared
    # The latest news comes first, since the page may be gone before its later parts show.
    items += (_Item(prompt.news[-age], 100 - age) for age in range(1, news_shown + 1))
    if hint:
        items.append(_Item(prompt.choices[0].label, 100))
    place = cursor, len(choices)
    return _frames(prompt.title, page.seat, tuple(items), picture, bar, place, words, news_shown)


@lru_cache(maxsize=64)
def _frames(
    title: Phrase,
    seat: int | None,
    items: tuple[_Item, ...],
    picture: Picture | None,
    bar: _Bar,
    place: tuple[int, int],
    words: Words,
    news_shown: int,
) -> tuple[Frame, ...]:
    height = bar.top - 1 - BODY_TOP
    rows = height // _PITCH
    width = title_width = WIDTH
    if picture:
        narrow = text_width_beside(picture)
        beside_title = narrow if picture.height > height else WIDTH
        has_room = picture.height <= height + BODY_TOP and not is_cropped(picture)
        title_fits = not draw_title(title, words, seat, beside_title)[2]
        beside = _fewest_parts(items, words, narrow, rows, breaking=False)
        if has_room and title_fits and len(beside) == 1:
            width, title_width = narrow, beside_title
    ink, heading, rest = draw_title(title, words, seat, title_width)
    ink |= bar.ink | scroll_mark(*place, title_width)
    if picture and width < WIDTH:
        ink |= picture_ink(picture, height)
    if rest:
        items = (_Item(rest, -1), *items)
    parts = _fewest_parts(items, words, width, rows)
    if len(parts) > 1:
        width = _BESIDE_ARROW
        parts = _fewest_parts(items, words, width, rows)
    bodies = [_body(part, width, height, alone=len(parts) == 1) for part in parts]
    fits = heading.whole and bar.whole and all(line.whole for _, lines in bodies for line in lines)
    more = at(_MORE, WIDTH - 7, BODY_TOP + height - 9)
    return tuple(
        Frame(
            pack(ink | body | (more if number < len(parts) else 0)),
            (heading.text, *(line.text for line in lines), *bar.text),
            fits,
            news_shown,
        )
        for number, (body, lines) in enumerate(bodies, 1)
    )


def _fewest_parts(
    items: Sequence[_Item], words: Words, width: int, rows: int, *, breaking: bool = True
) -> list[list[_Row]]:
    """Uses long forms unless short ones save a part. Without `breaking`, a split word fails.

    Text that no part could hold turns between its sentences, unless that costs a part.
    """
    tries = []
    for short in (False, True):
        blocks = [_rows(item, words, width, short) for item in items]
        if breaking or all(whole for _, whole in blocks):
            if any(len(block) > rows for block, _ in blocks):
                apart = [
                    _rows(item, words, width, short, apart=True)[0] if len(block) > rows else block
                    for item, (block, _) in zip(items, blocks, strict=True)
                ]
                tries.append(_paginate(apart, rows))
            tries.append(_paginate([block for block, _ in blocks], rows))
    return min(tries, key=len, default=[])


@lru_cache(maxsize=512)
def _rows(
    item: _Item, words: Words, width: int, short: bool, *, apart: bool = False
) -> tuple[tuple[_Row, ...], bool]:
    """Wraps a phrase, and says whether every word is whole. With `apart`, a sentence starts a row.

    A long form is kept where it takes no more rows than the short one.
    """
    face = item.face
    forms = {
        text: wrap(text, face, width)
        for text in (say(item.phrase, words, brief) for brief in (False, True))
    }
    whole = [text for text in forms if all(text_width(row, face) <= width for row in forms[text])]
    usable = whole or [say(item.phrase, words, True)]
    text = min(usable, key=lambda text: len(forms[text])) if short else usable[0]
    if apart:
        text = _AFTER_A_SENTENCE.sub(lambda space: "\n" if space[1].isupper() else " ", text)
    rows: list[_Row] = []
    for paragraph in text.split("\n"):
        first, *rest = (
            row for line in wrap(paragraph, face, width) for row in _split(line, face, width)
        )
        rows.append(_Row(first, item.place, face, together=1 + len(rest)))
        rows += (_Row(row, item.place, face) for row in rest)
    return tuple(rows), bool(whole)


def _split(text: str, face: str, width: int) -> Iterator[str]:
    """Splits a word that is wider than the screen, after a hyphen or the like if it has one."""
    while text_width(text, face) > width:
        end = next(n for n in range(len(text)) if text_width(text[: n + 1], face) > width)
        end = found.end() if (found := _INSIDE_A_WORD.match(text, 0, end)) else end
        yield text[:end].rstrip()
        text = text[end:]
    yield text


def _paginate(blocks: Sequence[Sequence[_Row]], rows: int) -> list[list[_Row]]:
    """Fills parts with sentences, and splits only one that no part could hold."""
    parts: list[list[_Row]] = [[]]
    for block in blocks:
        free = rows - len(parts[-1])
        goes_above = parts[-1] and block[0].place < parts[-1][-1].place
        if parts[-1] and len(block) > free and (len(block) <= rows or goes_above):
            parts.append([])
        for row in block:
            if len(parts[-1]) + (row.together if row.together <= rows else 1) > rows:
                parts.append([])
            parts[-1].append(row)
        # The end of a split sentence stays at the top of its part.
        if len(block) > rows:
            parts[-1] = [row._replace(place=-1) for row in parts[-1]]
    return [sorted(part, key=lambda row: row.place) for part in parts]


def _body(
    rows: Sequence[_Row], width: int, height: int, *, alone: bool
) -> tuple[Bitmap, list[Line]]:
    """Draws one part. With room to spare, it is centred and its headline is larger."""
    faces = [row.face for row in rows]
    spare = height - _PITCH * len(rows)
    larger = 20 - _PITCH
    one_headline = faces.count("bold") == 1 and faces[0] == "bold"
    if one_headline and spare >= larger and text_width(rows[0].text, "large") <= width:
        faces[0], spare = "large", spare - larger
    centred = alone and (len(rows) <= 2 or faces[0] != "normal")
    ink, lines, y = 0, [], BODY_TOP + (spare // 2 if alone else 0)
    for row, face in zip(rows, faces, strict=True):
        line = draw_line(row.text, face, width)
        ink |= at(line.ink, (width - line.width) // 2 if centred else 0, y)
        lines.append(line)
        y += _PITCH + larger * (face == "large")
    return ink, lines


@lru_cache(maxsize=64)
def draw_title(
    title: Phrase, words: Words, seat: int | None, width: int
) -> tuple[Bitmap, Line, str]:
    """Draws the title, without the badge if it needs the room, and returns what is left over."""
    badges = [(_badge(seat), _BADGE_WIDTH + 3)] if seat in STYLES else []
    for badge, left in (*badges, (0, 0)):
        line, _ = one_line(title, words, width - left, LABEL_TRIES)
        if line.whole:
            letters = at(line.ink, left, 0)
            return badge | letters | rule_ink(letters, width), line, ""
    text = say(title, words, True).replace("\n", " ")
    first = next(_split(wrap(text, "normal", width)[0], "normal", width))
    line = draw_line(first, "normal", width)
    return line.ink, line, text.strip(" ").removeprefix(first).strip()


@cache
def _badge(seat: int) -> Bitmap:
    mark = draw_line(STYLES[seat].mark, "normal", WIDTH)
    number = draw_line(str(seat), "normal", WIDTH)
    return rounded_box(0, 0, _BADGE_WIDTH, 11) ^ at(mark.ink, 2, 0) ^ at(number.ink, 13, 0)


@lru_cache(maxsize=128)
def _bar(label: Phrase, words: Words, can_pick: bool, arrows: bool) -> _Bar:
    """Draws the current choice, on two or three rows if one cannot hold it."""
    room = WIDTH - (14 if arrows else 4)
    lines = [one_line(label, words, room, LABEL_TRIES)[0]]
    text = lines[0].text
    if not lines[0].whole:
        text = say(label, words, True).replace("\n", " ")
        rows = _rows(_Item(text, 0), words, room, True)[0]
        lines = [
            draw_line(row.text, "normal", room, more=n == 3 < len(rows))
            for n, row in enumerate(rows[:3], 1)
        ]
    top = BAR_TOP - _PITCH * (len(lines) - 1)
    letters = 0
    for row, line in enumerate(lines):
        letters |= at(line.ink, (WIDTH - line.width) // 2, top + 1 + row * _PITCH)
    whole = all(line.whole for line in lines)
    return _Bar(bar_ink(letters, top, can_pick=can_pick, arrows=arrows), (text,), whole, top)
