"""A game's rules on one page: two columns, in the largest letters that fit."""

from collections.abc import Callable, Sequence

from pi_app.printing.footer import footer
from pi_app.printing.kit import Kit
from pi_app.printing.lettering import wrap
from pi_app.printing.palette import CREAM, GOLD, WINE
from pi_app.printing.pen import Pen
from pi_app.printing.pieces.labels import buttons
from pi_app.printing.pieces.sheet import frame
from pi_app.text import Value

_BANNER, _FOOT, _GUTTER, _LEADING = 48.0, 28.0, 8.0, 1.3
_HEAD, _GAP = 2.1, 0.9  # in ems


def _fit(bodies: Sequence[str], width: float, height: float) -> tuple[float, int]:
    """Finds the size of the letters, and how many sections go in the first column."""
    size = 4.4
    while True:
        tall = [size * (_HEAD + _GAP + _LEADING * len(wrap(b, width, size))) for b in bodies]
        longer, split = min((max(sum(tall[:n]), sum(tall[n:])), n) for n in range(1, len(tall)))
        if longer <= height:
            return size, split
        size -= 0.05


def guide(
    pen: Pen,
    kit: Kit,
    game: str,
    sections: Sequence[str],
    banner: Callable[[Pen], None],
    **values: Value,
) -> None:
    """Draws a game's rules on one page.

    `sections` are keys of the game's `[pieces]`. `banner` fills 170 by 24 mm, centred.
    """
    left, top, width, height = kit.area
    middle, title = left + width / 2, kit.say(f"{game}.pieces.guide")
    pen.page()
    footer(pen, kit, title)
    frame(pen, left + 0.3, top + 0.3, width - 0.6, _BANNER - 3, CREAM)
    pen.text(middle, top + 12.5, title, 9, face="bold", colour=WINE, align="centre")
    with pen.at(middle, top + 29):
        banner(pen)

    column = (width - _GUTTER) / 2 - 0.5
    bodies = [kit.say(f"{game}.pieces.{key}", **values) for key in sections]
    size, split = _fit(bodies, column, height - _BANNER - _FOOT)
    x, y = left + 0.5, top + _BANNER
    for n, (key, body) in enumerate(zip(sections, bodies, strict=True)):
        if n == split:
            x, y = x + column + _GUTTER, top + _BANNER
        heading = kit.say(f"{game}.pieces.{key}_title")
        wide = pen.text(x, y + 1.5 * size, heading, 1.3 * size, face="bold", colour=WINE)
        pen.line(x + wide + 2, y + 1.1 * size, x + column, y + 1.1 * size, stroke=GOLD)
        y = pen.paragraph(x, y + _HEAD * size, column, body, size, leading=_LEADING) + _GAP * size

    y = top + height - _FOOT + 2
    frame(pen, left + 0.3, y, width - 0.6, _FOOT - 5, CREAM)
    with pen.at(left + 52, y + 7.5, scale=1.2):
        buttons(pen, kit, 24)
    note = kit.say("pieces.rulings")
    pen.paragraph(middle + 8, y + 3, column - 10, note, 3.5, height=17, face="italic", middle=True)
