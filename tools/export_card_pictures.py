"""Writes the printed Cluedo cards' pictures as one SVG file for the pages.

Run it after changing a drawing in `pi_app/games/cluedo/printing/`; a test fails until you do.
The file is made ahead of time so that a running table need not load the PDF library.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Unpack, cast

from pi_app.games.cluedo.printing.arms import LOCAL_ARMS
from pi_app.games.cluedo.printing.deck import picture
from pi_app.games.cluedo.rules.cards import CARDS
from pi_app.printing.pen import Outline, Paint, Pen
from pi_app.printing.pieces.art import paint
from pi_app.printing.pieces.paints import BLACK

TARGET = Path(__file__).parents[1] / "pi_app/games/cluedo/web/static/cards.svg"
LINE = 0.5
"""Most shapes are outlined in black at this width, so each card's group sets it once."""
WORTH_SHARING = 45
"""Repeated markup that is longer than this is written once, and referred to."""


class Group(NamedTuple):
    transform: str
    children: tuple["Group | str", ...]


class SvgPen:
    """Takes the calls that an `Art` makes on a `Pen`, and keeps them as SVG."""

    def __init__(self) -> None:
        self.canvas = self
        self.children: list[Group | str] = []
        self._transform = ""

    @contextmanager
    def at(self, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1) -> Iterator[None]:
        outer = self.children, self._transform
        self.children = []
        self._transform = f"translate({x:g} {y:g})" if x or y else ""
        self._transform += f"rotate({turn:g})" if turn else ""
        self._transform += f"scale({scale:g})" if scale != 1 else ""
        yield
        group = Group(self._transform, tuple(self.children))
        self.children, self._transform = outer
        self.children.append(group)

    def scale(self, x: float, y: float) -> None:
        self._transform += f"scale({x:g} {y:g})"

    def path(self, outline: Outline, **paints: Unpack[Paint]) -> None:
        if not isinstance(outline, str):
            outline = "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in outline) + "Z"
        self.children.append(f'<path d="{_shorten(outline)}"{_attributes(paints)}/>')

    def ellipse(self, x: float, y: float, rx: float, ry: float, **paints: Unpack[Paint]) -> None:
        size = f'circle r="{rx:g}"' if rx == ry else f'ellipse rx="{rx:g}" ry="{ry:g}"'
        place = _shorten(f' cx="{x:.2f}" cy="{y:.2f}"')
        self.children.append(f"<{size}{place}{_attributes(paints)}/>")


def _shorten(text: str) -> str:
    """Rounds every number in the text to two decimals, with no trailing zeros."""
    return re.sub(
        r"(?<![\d.])\d+\.\d+(?![\d.])", lambda found: f"{round(float(found[0]), 2):g}", text
    )


def _attributes(paints: Paint) -> str:
    fill, width = paints.get("fill"), paints.get("width", LINE)
    stroke = paints.get("stroke") or "none"
    return (
        (f' fill="{fill}"' if fill else "")
        + (f' stroke="{stroke}"' if stroke != BLACK else "")
        + (f' stroke-width="{width:g}"' if stroke != "none" and width != LINE else "")
    )


class Writer:
    """Turns groups into markup, in which whatever is repeated is defined once."""

    def __init__(self, drawings: Sequence[Sequence[Group | str]]) -> None:
        self.definitions: list[str] = []
        self._ids: dict[tuple[Group | str, ...], str] = {}
        self._uses = Counter[tuple[Group | str, ...]]()
        for drawing in drawings:
            self._count(drawing)

    def _count(self, children: Sequence[Group | str]) -> None:
        for child in children:
            content = (child,) if isinstance(child, str) else child.children
            self._uses[content] += 1
            if isinstance(child, Group) and self._uses[content] == 1:
                self._count(content)

    def markup(self, children: Sequence[Group | str]) -> str:
        return "".join(map(self._element, children))

    def _element(self, child: Group | str) -> str:
        content = (child,) if isinstance(child, str) else child.children
        moved = f' transform="{child.transform}"' if isinstance(child, Group) else ""
        if content not in self._ids:
            inner = child if isinstance(child, str) else self.markup(content)
            if self._uses[content] < 3 - bool(moved) or len(inner) <= WORTH_SHARING:
                return f"<g{moved}>{inner}</g>" if moved else inner
            if content not in self._ids:  # a lone shape may have been defined just now
                self._ids[content] = f"c{len(self._ids)}"
                self.definitions.append(f'<g id="{self._ids[content]}">{inner}</g>')
        return f'<use href="#{self._ids[content]}"{moved}/>'


def sprite() -> str:
    """Returns the file's text. Each card is a group with the id `card-<card>`."""
    pictures = {card: picture(card) for card in CARDS}
    pictures |= {own: picture(card, language) for (language, card), own in LOCAL_ARMS.items()}
    pens = {card: SvgPen() for card in pictures}
    for card, pen in pens.items():
        paint(cast(Pen, pen), pictures[card])
    writer = Writer([pen.children for pen in pens.values()])
    look = f'fill="none" stroke="{BLACK}" stroke-width="{LINE}" stroke-linejoin="round"'
    cards = [
        f'<g id="card-{card}" {look}>{writer.markup(pen.children)}</g>'
        for card, pen in pens.items()
    ]
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" class="sprite" aria-hidden="true"><defs>',
            "<!-- Written by tools/export_card_pictures.py from the printed cards. -->",
            *writer.definitions,
            *cards,
            "</defs></svg>\n",
        ]
    )


if __name__ == "__main__":
    TARGET.write_text(sprite(), encoding="utf-8")
