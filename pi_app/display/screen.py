"""Draws the parts of a screen, each in its place.

    rows  0-11   the seat's badge and the title, on a dotted rule that shows the cursor's place
    rows 13-48   the body, with any picture at its right
    rows 50-63   the current choice; without choices, more body

Where the body leaves room, a list of choices takes the place of the bar and the rows above it.
Each part is cached by what it shows, so a step through choices draws little but the bar.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from pi_app.display.body import ENOUGH_NEWS, MOST_NEWS, Content, Variant, draw_body
from pi_app.display.columns import draw_columns
from pi_app.display.decoration import (
    BAR_TOP,
    BODY_TOP,
    LABEL_TRIES,
    MARGIN,
    bar_ink,
    is_cropped,
    picture_ink,
    rule_ink,
    scroll_mark,
    text_width_beside,
)
from pi_app.display.font import Line, draw_line
from pi_app.display.frame import (
    HEIGHT,
    WIDTH,
    Bitmap,
    Frame,
    at,
    pack,
    rounded_box,
)
from pi_app.display.lists import ChoiceList, draw_list, plan_list
from pi_app.display.wording import one_line, words_for
from pi_app.model.pictures import Picture, dice_picture
from pi_app.prompts import Choice, Page, Prompt
from pi_app.seats import STYLES
from pi_app.text import Phrase
from pi_app.words import Words

_FOOTNOTE_TOP = 56
_BADGE_WIDTH = 17
_ABOVE_BAR = BAR_TOP - 1 - BODY_TOP
_LISTS_KEPT = 32

_SHORTEST_PART = 3.0
_SECRET_PART = 4.0
_PARTS_OF_A_SECRET = 4
_GLANCE = 1.5
_LETTERS_A_SECOND = 14

_MOST_COMPARED = 32
"""With more choices than this, finding one font for them all would delay the first."""

_TITLE_TRIES = (*LABEL_TRIES, ("small", False), ("small", True))


class _Bar(NamedTuple):
    label: Phrase
    can_pick: bool
    cursor: int
    choices: int


class _Listed(NamedTuple):
    """Holds what all the steps through one list share."""

    choices: ChoiceList
    content: Content
    variants: frozenset[Variant]
    title: Bitmap
    heading: Line
    title_width: int


_lists: dict[Hashable, tuple[Prompt, _Listed | None]] = {}
"""The latest plans, by their prompt's identity, since hashing a whole prompt would slow a step."""


def render(page: Page) -> Frame:
    """Draws a page. Whatever does not fit is cut, and then `Frame.fits` is false.

    Of a page in large text, this is the first part.
    """
    return render_parts(page)[0]


def render_parts(page: Page) -> tuple[Frame, ...]:
    """Draws the parts of a page, to be shown in turn. Only large text can have more than one."""
    parts = _parts(page)
    hidden = page.large and page.prompt.secret
    return tuple(replace(part, secret=True) for part in parts) if hidden else parts


def _parts(page: Page) -> tuple[Frame, ...]:
    if listed := _as_list(page):
        return (_list_frame(page, listed),)
    frame, hint = _in_normal_text(page)
    if not page.large:
        return (frame,)
    from pi_app.display.large import draw_parts

    return draw_parts(page, frame.news_shown, hint=hint)


def seconds_to_read(part: Frame) -> float:
    """Returns how long one of several parts stays before the next."""
    if part.secret:
        return _SECRET_PART
    return max(_SHORTEST_PART, _GLANCE + sum(map(len, part.text[1:])) / _LETTERS_A_SECOND)


def reading_time(page: Page) -> float:
    """Returns the seconds until a page has shown all its parts, or 0 if it shows all at once.

    In large text every secret gets the same time, unless it is longer than any in the games.
    """
    parts = render_parts(page) if page.large else ()
    if page.large and page.prompt.secret:
        return _SECRET_PART * max(len(parts), _PARTS_OF_A_SECRET)
    return sum(map(seconds_to_read, parts)) if len(parts) > 1 else 0.0


def _as_list(page: Page) -> _Listed | None:
    """Returns the layout of a page's choices as a list, if it has room for one."""
    prompt = page.prompt
    if len(prompt.choices) < 2 or prompt.booklet or prompt.footnote:
        return None
    words = words_for(page.language, page.names)
    key = id(prompt), words, page.seat, page.large
    if not (known := _lists.get(key)):
        if len(_lists) >= _LISTS_KEPT:
            _lists.clear()
        known = _lists[key] = prompt, _plan_list(page, words)
    return known[1]


def _plan_list(page: Page, words: Words) -> _Listed | None:
    prompt, own = page.prompt, _own_picture(page.prompt)
    variants = frozenset(_variant(choice, own) for choice in prompt.choices)
    if len(variants) > _MOST_COMPARED or any(choice.columns for choice in prompt.choices):
        return None
    content = Content(prompt.headline, prompt.lines, prompt.news[-MOST_NEWS:], words, 0)
    if not (choices := plan_list(prompt.choices, content, variants, large=page.large)):
        return None
    pictures = list(filter(None, (choice.picture or own for choice in prompt.choices)))
    if any(map(is_cropped, pictures)):
        return None
    tall = [picture for picture in pictures if picture.height > _ABOVE_BAR]
    width = min(map(text_width_beside, tall), default=WIDTH)
    if page.large:
        from pi_app.display.large import draw_title

        title, heading, rest = draw_title(prompt.title, words, page.seat, width)
        if rest:
            return None
    else:
        title, heading = _title(prompt.title, words, page.seat, width)
    content = content._replace(height=choices.top - 1 - BODY_TOP)
    return _Listed(choices, content, variants, title, heading, width)


def _list_frame(page: Page, listed: _Listed) -> Frame:
    choices, own = page.prompt.choices, _own_picture(page.prompt)
    cursor = page.cursor % len(choices)
    choice = choices[cursor]
    body = draw_body(listed.content, _variant(choice, own), listed.variants)
    ink, rows = draw_list(listed.choices, cursor, can_pick=choice.then is not None)
    ink |= listed.title | at(body.ink, 0, BODY_TOP)
    ink |= scroll_mark(cursor, len(choices), listed.title_width)
    if picture := choice.picture or own:
        ink |= picture_ink(picture, _ABOVE_BAR)
    lines = (listed.heading, *body.lines, *rows)
    fits = all(line.whole for line in lines)
    return Frame(pack(ink), tuple(line.text for line in lines), fits, body.news_shown)


def _own_picture(prompt: Prompt) -> Picture | None:
    return prompt.picture or (dice_picture(prompt.dice) if prompt.dice else None)


def _variant(choice: Choice, own_picture: Picture | None) -> Variant:
    lines = () if choice.columns else choice.lines
    return Variant(lines, text_width_beside(choice.picture or own_picture))


def _in_normal_text(page: Page) -> tuple[Frame, bool]:
    """Draws a page in normal text, and says whether it has a footnote that had room."""
    if not page.prompt.footnote:
        return _render(page), False
    noted = _render(page, page.prompt.choices[0].label)
    if noted.fits and noted.news_shown >= min(len(page.prompt.news), ENOUGH_NEWS):
        return noted, True
    full = _render(page)
    enough = noted.fits and noted.news_shown >= min(full.news_shown, ENOUGH_NEWS)
    return (noted, True) if enough else (full, False)


def _render(page: Page, footnote: Phrase | None = None) -> Frame:
    prompt = page.prompt
    own_picture = _own_picture(prompt)
    bar, picture, variant = None, own_picture, Variant((), text_width_beside(own_picture))
    if choices := () if prompt.footnote else prompt.choices:
        cursor = page.cursor % len(choices)
        choice = choices[cursor]
        bar = _Bar(choice.label, choice.then is not None, cursor, len(choices))
        if choice.columns:
            return _columns_frame(choice.lines, bar, words_for(page.language, page.names))
        picture, variant = choice.picture or picture, _variant(choice, own_picture)
    compared = choices if len(choices) <= _MOST_COMPARED else ()
    variants = frozenset((variant, *(_variant(choice, own_picture) for choice in compared)))
    height = (BAR_TOP - 1 if bar else _FOOTNOTE_TOP - 2 if footnote else HEIGHT) - BODY_TOP
    news = prompt.news[-MOST_NEWS:]
    content = Content(
        prompt.headline, prompt.lines, news, words_for(page.language, page.names), height
    )
    return _frame(prompt.title, page.seat, content, variant, variants, picture, bar, footnote)


def _columns_frame(cells: tuple[Phrase, ...], bar: _Bar, words: Words) -> Frame:
    ink, drawn = draw_columns(cells, words)
    lit, label = _bar(bar.label, words, bar.can_pick, bar.choices > 1)
    lines = (*drawn, label)
    return Frame(pack(ink | lit), tuple(li.text for li in lines), all(li.whole for li in lines))


@lru_cache(maxsize=128)
def _frame(
    title: Phrase,
    seat: int | None,
    content: Content,
    variant: Variant,
    variants: frozenset[Variant],
    picture: Picture | None,
    bar: _Bar | None,
    footnote: Phrase | None,
) -> Frame:
    tall = picture is not None and picture.height > content.height
    title_width = variant.width if tall else WIDTH
    ink, heading = _title(title, content.words, seat, title_width)
    body = draw_body(content, variant, variants)
    ink |= at(body.ink, 0, BODY_TOP)
    lines = [heading, *body.lines]
    if picture:
        ink |= picture_ink(picture, content.height)
    if bar:
        lit, label = _bar(bar.label, content.words, bar.can_pick, bar.choices > 1)
        ink |= lit | scroll_mark(bar.cursor, bar.choices, title_width)
        lines.append(label)
    if footnote:
        note, _ = one_line(footnote, content.words, WIDTH, (("small", False), ("small", True)))
        ink |= at(note.ink, WIDTH - note.width, _FOOTNOTE_TOP)
        lines.append(note)
    cropped = picture and is_cropped(picture)
    fits = not cropped and all(line.whole for line in lines)
    return Frame(pack(ink), tuple(line.text for line in lines), fits, body.news_shown)


@lru_cache(maxsize=64)
def _title(title: Phrase, words: Words, seat: int | None, width: int) -> tuple[Bitmap, Line]:
    badge, left = (_badge(seat), _BADGE_WIDTH + MARGIN) if seat in STYLES else (0, 0)
    line, face = one_line(title, words, width - left, _TITLE_TRIES)
    letters = at(line.ink, left, 2 if face == "small" else 0)
    return badge | letters | rule_ink(letters, width), line


@cache
def _badge(seat: int) -> Bitmap:
    mark = draw_line(STYLES[seat].mark, "medium", WIDTH)
    number = draw_line(str(seat), "medium", WIDTH)
    signs = at(mark.ink, 2, 0) | at(number.ink, 10, 0)
    return rounded_box(0, 0, _BADGE_WIDTH, 9) ^ signs


@lru_cache(maxsize=128)
def _bar(label: Phrase, words: Words, can_pick: bool, arrows: bool) -> tuple[Bitmap, Line]:
    line, _ = one_line(label, words, WIDTH - (14 if arrows else 4), LABEL_TRIES)
    letters = at(line.ink, (WIDTH - line.width) // 2, BAR_TOP + 1)
    return bar_ink(letters, BAR_TOP, can_pick=can_pick, arrows=arrows), line
