"""Draws the parts of a screen, each in its place.

    rows  0-11   the seat's badge and the title, on a dotted rule that shows the cursor's place
    rows 13-48   the body, with any picture at its right
    rows 50-63   the current choice; without choices, more body

Each part is cached by what it shows, so a step through choices draws little but the bar.
"""

from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from pi_app.display.body import ENOUGH_NEWS, MOST_NEWS, Content, Variant, draw_body
from pi_app.display.font import Line, draw_line
from pi_app.display.frame import (
    HEIGHT,
    WIDTH,
    Bitmap,
    Frame,
    at,
    box,
    from_columns,
    pack,
    rounded_box,
)
from pi_app.display.wording import one_line, words_for
from pi_app.model.pictures import Picture, dice_picture
from pi_app.prompts import Choice, Page
from pi_app.seats import STYLES
from pi_app.text import Phrase
from pi_app.words import Words

_RULE = 11
_BODY_TOP = 13
_BAR_TOP = 50
_FOOTNOTE_TOP = 56
_BAR_HEIGHT = HEIGHT - _BAR_TOP
_BADGE_WIDTH = 17
_MARGIN = 3
_LARGEST_PICTURE = 48

_MOST_COMPARED = 32
"""With more choices than this, finding one font for them all would delay the first."""

_LABEL_TRIES = (("bold", False), ("normal", False), ("bold", True), ("normal", True))
_TITLE_TRIES = (*_LABEL_TRIES, ("small", False), ("small", True))

_ARROW = (0x08, 0x1C, 0x3E, 0x7F)
_ARROWS = at(from_columns(_ARROW), 2, _BAR_TOP + 3) | at(
    from_columns(_ARROW[::-1]), WIDTH - 6, _BAR_TOP + 3
)
_DOTS = from_columns((1 << _RULE, 0) * (WIDTH // 2))
_CHEQUER = from_columns((0x5555_5555_5555_5555, 0xAAAA_AAAA_AAAA_AAAA) * (WIDTH // 2))


class _Bar(NamedTuple):
    label: Phrase
    can_pick: bool
    cursor: int
    choices: int


def render(page: Page) -> Frame:
    """Draws a page. Whatever does not fit is cut, and then `Frame.fits` is false."""
    if not page.prompt.footnote:
        return _render(page)
    bare = replace(page, prompt=replace(page.prompt, choices=()))
    full, noted = _render(bare), _render(bare, page.prompt.choices[0].label)
    enough = noted.fits and noted.news_shown >= min(full.news_shown, ENOUGH_NEWS)
    return noted if enough else full


def _render(page: Page, footnote: Phrase | None = None) -> Frame:
    prompt = page.prompt
    own_picture = prompt.picture or (dice_picture(prompt.dice) if prompt.dice else None)

    def variant_of(choice: Choice) -> Variant:
        return Variant(choice.lines, _text_width_beside(choice.picture or own_picture))

    bar, picture, variant = None, own_picture, Variant((), _text_width_beside(own_picture))
    if prompt.choices:
        cursor = page.cursor % len(prompt.choices)
        choice = prompt.choices[cursor]
        bar = _Bar(choice.label, choice.then is not None, cursor, len(prompt.choices))
        picture, variant = choice.picture or picture, variant_of(choice)
    compared = prompt.choices if len(prompt.choices) <= _MOST_COMPARED else ()
    variants = frozenset((variant, *map(variant_of, compared)))
    height = (_BAR_TOP - 1 if bar else _FOOTNOTE_TOP - 2 if footnote else HEIGHT) - _BODY_TOP
    news = prompt.news[-MOST_NEWS:]
    content = Content(
        prompt.headline, prompt.lines, news, words_for(page.language, page.names), height
    )
    return _frame(prompt.title, page.seat, content, variant, variants, picture, bar, footnote)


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
    ink |= at(body.ink, 0, _BODY_TOP)
    lines = [heading, *body.lines]
    if picture:
        ink |= _picture(picture, content.height)
    if bar:
        bar_ink, label = _bar(bar.label, content.words, bar.can_pick, bar.choices > 1)
        ink |= bar_ink | _scroll_mark(bar.cursor, bar.choices, title_width)
        lines.append(label)
    if footnote:
        note, _ = one_line(footnote, content.words, WIDTH, (("small", False), ("small", True)))
        ink |= at(note.ink, WIDTH - note.width, _FOOTNOTE_TOP)
        lines.append(note)
    cropped = picture and max(picture.height, len(picture.columns)) > _LARGEST_PICTURE
    fits = not cropped and all(line.whole for line in lines)
    return Frame(pack(ink), tuple(line.text for line in lines), fits, body.news_shown)


@lru_cache(maxsize=64)
def _title(title: Phrase, words: Words, seat: int | None, width: int) -> tuple[Bitmap, Line]:
    badge, left = (_badge(seat), _BADGE_WIDTH + _MARGIN) if seat in STYLES else (0, 0)
    line, face = one_line(title, words, width - left, _TITLE_TRIES)
    letters = at(line.ink, left, 2 if face == "small" else 0)
    # The rule steps aside for the tails of g, p and y.
    rule = _DOTS & box(0, _RULE, width, 1) & ~(letters << HEIGHT | letters >> HEIGHT)
    return badge | letters | rule, line


@cache
def _badge(seat: int) -> Bitmap:
    mark = draw_line(STYLES[seat].mark, "medium", WIDTH)
    number = draw_line(str(seat), "medium", WIDTH)
    signs = at(mark.ink, 2, 0) | at(number.ink, 10, 0)
    return rounded_box(0, 0, _BADGE_WIDTH, 9) ^ signs


def _scroll_mark(cursor: int, choices: int, width: int) -> Bitmap:
    """Draws the cursor's place as a solid stretch of the title's rule, as on a scroll bar."""
    if choices < 2:
        return 0
    length = min(max(width // choices, 6), 24)
    return box((width - length) * cursor // (choices - 1), _RULE, length, 1)


@lru_cache(maxsize=128)
def _bar(label: Phrase, words: Words, can_pick: bool, arrows: bool) -> tuple[Bitmap, Line]:
    """Draws the current choice: lit if it can be picked, and otherwise in a dotted outline."""
    line, _ = one_line(label, words, WIDTH - (14 if arrows else 4), _LABEL_TRIES)
    signs = at(line.ink, (WIDTH - line.width) // 2, _BAR_TOP + 1) | (_ARROWS if arrows else 0)
    bar = rounded_box(0, _BAR_TOP, WIDTH, _BAR_HEIGHT)
    if not can_pick:
        bar = (bar ^ box(1, _BAR_TOP + 1, WIDTH - 2, _BAR_HEIGHT - 2)) & _CHEQUER
    return bar ^ signs, line


def _text_width_beside(picture: Picture | None) -> int:
    """Returns the width that a picture leaves to the text."""
    return WIDTH - min(len(picture.columns), _LARGEST_PICTURE) - _MARGIN if picture else WIDTH


def _picture(picture: Picture, room: int) -> Bitmap:
    height = min(picture.height, _LARGEST_PICTURE)
    columns = [column & (1 << height) - 1 for column in picture.columns[:_LARGEST_PICTURE]]
    top = _BODY_TOP + (room - height) // 2 if height <= room else (_BODY_TOP + room - height) // 2
    return at(from_columns(columns), WIDTH - len(columns), top)
