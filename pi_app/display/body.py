"""Draws the middle of a screen: a headline, lines and news, in the largest letters that fit.

All the choices of a prompt share one font and one top edge, so that a step through them moves
only what differs. That is calmer to read, and leaves few bytes to send.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pi_app.display.font import Line, draw_line, font, text_width
from pi_app.display.frame import HEIGHT, Bitmap, at, box
from pi_app.display.wording import one_line, say, wrap
from pi_app.text import Phrase
from pi_app.words import Words

MOST_NEWS = 6
"""No screen has more lines than this."""

ENOUGH_NEWS = 3
"""Letters shrink to show this many items, but not to show more."""

_HEADLINE_GAP = 2
_NEWS_GAP = 3
_LARGE_HEADLINES = (("large", False), ("large", True))
_SMALLER_HEADLINES = (("bold", False), ("bold", True), ("normal", False), ("normal", True))


class Size(NamedTuple):
    """Gives a font, the distance between its lines, and whether the headline may be large."""

    face: str
    pitch: int
    large_headline: bool


_FONTS = (("normal", 12), ("medium", 10), ("small", 9))
_SIZES = tuple(Size(face, pitch, large) for large in (True, False) for face, pitch in _FONTS)
_TIGHTEST = Size("small", 8, False)


class Variant(NamedTuple):
    """Holds the lines that one choice adds to the body, and the width that its picture leaves."""

    lines: tuple[Phrase, ...]
    width: int


class Content(NamedTuple):
    """Holds the part of the body that all the choices of a prompt share."""

    headline: Phrase | None
    lines: tuple[Phrase, ...]
    news: tuple[Phrase, ...]
    words: Words
    height: int


class Body(NamedTuple):
    """Holds a drawn body, with its lines and the number of news items that had room."""

    ink: Bitmap
    lines: tuple[Line, ...]
    news_shown: int


class _Layout(NamedTuple):
    """Holds one variant's text, wrapped at one size, and whether it fits."""

    headline: Line | None
    lines: tuple[str, ...]
    news: tuple[str, ...]
    news_shown: int
    height: int
    fits: bool


class _Plan(NamedTuple):
    size: Size
    height: int
    centred: bool


@lru_cache(maxsize=128)
def draw_body(content: Content, variant: Variant, variants: frozenset[Variant]) -> Body:
    """Draws one variant, at a size that suits all of `variants`."""
    size, tallest, centred = _plan(content, variants)
    layout = _best_layout(content, variant, size)
    spare = max(0, content.height - tallest)
    gap = min(spare, _NEWS_GAP) if layout.news and (layout.lines or layout.headline) else 0
    y = (spare - gap) // 2
    placed: list[tuple[Line, int]] = []
    if layout.headline:
        placed.append((layout.headline, y))
        y += _drawn_height(layout.headline) + _HEADLINE_GAP
    texts = layout.lines + layout.news
    room = (content.height - y - font(size.face).height) // size.pitch + 1
    for row, text in enumerate(texts[:room]):
        line = draw_line(text, size.face, variant.width, more=row + 1 == room < len(texts))
        placed.append((line, y + row * size.pitch + (gap if row >= len(layout.lines) else 0)))
    ink = 0
    for line, top in placed:
        middle = centred or line is layout.headline
        ink |= at(line.ink, (variant.width - line.width) // 2 if middle else 0, top)
    return Body(ink, tuple(line for line, _ in placed), layout.news_shown)


@lru_cache(maxsize=64)
def least_height(content: Content, variants: frozenset[Variant], face: str, *, short: bool) -> int:
    """Returns the height that every variant fits in this font, with enough of the news."""
    shared = content.lines + content.news[-ENOUGH_NEWS:]
    tallest = 0
    for lines, width in variants:
        texts = (say(phrase, content.words, short) for phrase in shared + lines)
        rows = [row for text in texts for row in wrap(text, face, width)]
        if any(text_width(row, face) > width for row in rows):
            return HEIGHT
        height = (len(rows) - 1) * dict(_FONTS)[face] + font(face).height if rows else 0
        if content.headline:
            headline = _headline(content.headline, content.words, width, True)
            height += _drawn_height(headline) + _HEADLINE_GAP if headline.whole else HEIGHT
        tallest = max(tallest, height)
    return tallest


@lru_cache(maxsize=64)
def _plan(content: Content, variants: frozenset[Variant]) -> _Plan:
    """Picks the largest size at which every variant fits and enough news is shown."""
    wanted = min(len(content.news), ENOUGH_NEWS)
    best: tuple[int, Size, list[_Layout]] | None = None
    for size in (*(_SIZES if content.headline else _SIZES[: len(_FONTS)]), _TIGHTEST):
        if best and best[0] and not size.large_headline:
            break
        layouts = list(_layouts_that_fit(content, variants, size))
        if len(layouts) < len(variants):
            continue
        shown = min(layout.news_shown for layout in layouts)
        if best is None or shown > best[0]:
            best = shown, size, layouts
        if shown >= wanted:
            break
    if best is None:
        return _Plan(_TIGHTEST, content.height, False)
    _, size, layouts = best
    sparse = all(len(layout.lines) + len(layout.news) <= 2 for layout in layouts)
    centred = sparse or (content.headline is not None and not content.news)
    return _Plan(size, max(layout.height for layout in layouts), centred)


def _layouts_that_fit(
    content: Content, variants: frozenset[Variant], size: Size
) -> Iterator[_Layout]:
    """Yields the layout of each variant, and stops at the first that does not fit."""
    for variant in variants:
        layout = _best_layout(content, variant, size)
        if not layout.fits:
            return
        yield layout


@lru_cache(maxsize=64)
def _best_layout(content: Content, variant: Variant, size: Size) -> _Layout:
    """Lays a variant out with the long forms of its sentences, unless short ones fit better."""
    long = _lay_out(content, variant, size, short=False)
    if long.fits and long.news_shown >= min(len(content.news), ENOUGH_NEWS):
        return long
    short = _lay_out(content, variant, size, short=True)
    return long if long.fits and (not short.fits or long.news_shown >= short.news_shown) else short


def _lay_out(content: Content, variant: Variant, size: Size, *, short: bool) -> _Layout:
    words, face, width, headline = content.words, size.face, variant.width, None
    if content.headline:
        headline = _headline(content.headline, words, width, size.large_headline)
    above = _drawn_height(headline) + _HEADLINE_GAP if headline else 0
    gap = size.pitch - font(face).height  # the last row has none under it
    room = (content.height - above + gap) // size.pitch
    lines: tuple[str, ...] = ()
    fits = above <= content.height
    for phrase in content.lines + variant.lines:
        rows, narrow = _wrapped(say(phrase, words, short), face, width)
        lines, fits = lines + rows, fits and narrow
    fits = fits and len(lines) <= max(0, room)
    news: tuple[str, ...] = ()
    shown = 0
    for item in reversed(content.news if fits else ()):
        rows, narrow = _wrapped(say(item, words, short), face, width)
        if not narrow or len(lines) + len(rows) + len(news) > room:
            break
        news, shown = rows + news, shown + 1
    count = len(lines) + len(news)
    height = above + count * size.pitch - gap if count else above
    return _Layout(headline, lines, news, shown, height, fits)


@lru_cache(maxsize=1024)
def _wrapped(text: str, face: str, width: int) -> tuple[tuple[str, ...], bool]:
    """Returns a text's rows, and whether each is within the width."""
    rows = wrap(text, face, width)
    return rows, all(text_width(row, face) <= width for row in rows)


@lru_cache(maxsize=64)
def _headline(phrase: Phrase, words: Words, room: int, large: bool) -> Line:
    """Draws the headline without the blank rows above its capitals, to leave more room below."""
    line, face = one_line(
        phrase, words, room, _LARGE_HEADLINES + _SMALLER_HEADLINES if large else _SMALLER_HEADLINES
    )
    ink = line.ink | font(face).glyph("H")[0]  # or a lone "_" would rise to the title's rule
    top = next((y for y in range(HEIGHT) if ink & box(0, y, max(1, line.width), 1)), 0)
    return line._replace(ink=line.ink >> top)


@lru_cache(maxsize=64)
def _drawn_height(line: Line) -> int:
    """Returns the number of rows from the top of a line to its lowest lit pixel."""
    rows = range(HEIGHT, 0, -1)
    return next((y for y in rows if line.ink & box(0, y - 1, line.width, 1)), 0)
