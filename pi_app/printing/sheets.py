"""Prints a drawing larger than the paper, whole for a print shop or in tiles that overlap.

A tile is cut along its left and top seams and laid on its neighbours. Each prints half the overlap
beyond a seam, so a cut that wanders leaves no white gap.
"""

from collections.abc import Callable
from itertools import product
from math import ceil

from pi_app.model.frozen import frozen
from pi_app.printing.footer import footer
from pi_app.printing.kit import FOOTER, Document, Kit
from pi_app.printing.palette import GOLD, GREY, INK, WHITE, WINE
from pi_app.printing.pen import Pen, box

OVERLAP = 10.0
HEADER = 16.0
GUTTER = 4.0
"""Round a tile, for its cut marks."""


@frozen
class Sheet:
    name: str
    title: str
    note: str
    """What to do with it."""
    width: float
    height: float
    draw: Callable[[Pen], None]
    """From (0, 0) to (width, height)."""


@frozen
class Grid:
    columns: int
    rows: int
    width: float
    height: float
    """Of a tile, from seam to seam."""

    @property
    def cells(self) -> list[tuple[int, int]]:
        return [(column, row) for row, column in product(range(self.rows), range(self.columns))]


def document(kit: Kit, sheet: Sheet) -> Document:
    _, _, width, height = kit.area
    small = sheet.width <= width and sheet.height <= height / 2
    lay = _single if small else _poster if kit.paper == "poster" else _tiled
    return Document(sheet.name, lambda pen: lay(pen, kit, sheet))


def _grid(kit: Kit, sheet: Sheet) -> Grid:
    _, _, width, height = kit.area
    columns = ceil((sheet.width - OVERLAP) / (width - 2 * GUTTER - OVERLAP))
    rows = ceil((sheet.height - OVERLAP) / (height - HEADER - 2 * GUTTER - OVERLAP))
    return Grid(columns, rows, (sheet.width - OVERLAP) / columns, (sheet.height - OVERLAP) / rows)


def _heading(pen: Pen, kit: Kit, sheet: Sheet) -> float:
    x, y, width, _ = kit.area
    pen.text(x + width / 2, y + 12, sheet.title, 9, face="bold", align="centre", fit=width)
    pen.line(x + 50, y + 18, x + width - 50, y + 18, stroke=GOLD)
    pen.path(f"M{x + width / 2 - 2.4} {y + 18}l2.4-1.4 2.4 1.4-2.4 1.4z", fill=GOLD)
    return pen.paragraph(x + 10, y + 23, width - 20, sheet.note, 3.9, height=30, align="centre")


def _single(pen: Pen, kit: Kit, sheet: Sheet) -> None:
    pen.page()
    with pen.at((kit.width - sheet.width) / 2, _heading(pen, kit, sheet) + 20):
        sheet.draw(pen)
    footer(pen, kit, sheet.title)


def _poster(pen: Pen, kit: Kit, sheet: Sheet) -> None:
    edge = kit.margin + 1
    pen.page(sheet.width + 2 * edge, sheet.height + 2 * edge + HEADER + FOOTER)
    with pen.at(edge, edge):
        sheet.draw(pen)
    pen.paragraph(edge, edge + sheet.height + 4, sheet.width, sheet.note, 3.6, height=HEADER - 4)
    footer(pen, kit, sheet.title)


def _tiled(pen: Pen, kit: Kit, sheet: Sheet) -> None:
    grid = _grid(kit, sheet)
    _page_map(pen, kit, sheet, grid)
    for number, cell in enumerate(grid.cells, 1):
        pen.page()
        title = kit.say("print.tile", title=sheet.title, number=number, total=len(grid.cells))
        _header(pen, kit, title, grid, cell)
        _tile(pen, kit, sheet, grid, *cell)
        footer(pen, kit, title)


def _page_map(pen: Pen, kit: Kit, sheet: Sheet, grid: Grid) -> None:
    pen.page()
    x, y, width, height = kit.area
    top = _heading(pen, kit, sheet) + 7
    scale = min((width - 10) / sheet.width, (y + height - top - 48) / sheet.height)
    with pen.at(x + (width - sheet.width * scale) / 2, top, scale=scale):
        pen.stamp(sheet.name, sheet.draw)
        for number, (column, row) in enumerate(grid.cells, 1):
            left, up = OVERLAP / 2 + column * grid.width, OVERLAP / 2 + row * grid.height
            pen.rect(left, up, grid.width, grid.height, stroke=WINE, width=1)
            pen.rect(left, up, 24, 24, fill=WINE)
            at = left + 12, up + 12
            pen.text(*at, str(number), 18, face="bold", colour=WHITE, align="centre", middle=True)
    steps = kit.say("print.assembly", total=len(grid.cells), overlap=round(OVERLAP))
    pen.paragraph(x + 10, top + sheet.height * scale + 7, width - 20, steps, 3.9, height=38)
    footer(pen, kit, kit.say("print.map", title=sheet.title))


def _header(pen: Pen, kit: Kit, title: str, grid: Grid, cell: tuple[int, int]) -> None:
    x, y, width, _ = kit.area
    pen.text(x, y + 6, title, 5, face="bold", fit=width - 30)
    advice = kit.say("print.cut" if any(cell) else "print.first")
    pen.text(x, y + 11.5, advice, 3.2, face="italic", colour=GREY, fit=width - 30)
    side = 4.6
    for number, (column, row) in enumerate(grid.cells, 1):
        left, top = x + width - 0.2 - (grid.columns - column) * side, y + 0.2 + row * side
        here = (column, row) == cell
        pen.rect(left, top, side, side, fill=INK if here else None, stroke=INK, width=0.2)
        at = left + side / 2, top + side / 2
        pen.text(*at, str(number), 3, colour=WHITE if here else INK, align="centre", middle=True)


def _tile(pen: Pen, kit: Kit, sheet: Sheet, grid: Grid, column: int, row: int) -> None:
    width, height, half = grid.width + OVERLAP, grid.height + OVERLAP, OVERLAP / 2
    with pen.at((kit.width - width) / 2, kit.margin + HEADER + GUTTER):
        window = box(-0.5, -0.5, width + 1, height + 1)
        with pen.clip(window), pen.at(-column * grid.width, -row * grid.height):
            pen.stamp(sheet.name, sheet.draw)
        for x, joined in ((half, column > 0), (width - half, column < grid.columns - 1)):
            if joined:
                with pen.at(x, 0, turn=90):
                    _seam(pen, height, cut=x == half)
        for y, joined in ((half, row > 0), (height - half, row < grid.rows - 1)):
            if joined:
                with pen.at(0, y):
                    _seam(pen, width, cut=y == half)


def _seam(pen: Pen, length: float, cut: bool) -> None:
    """Draws the marks that join two tiles, along the x axis."""
    pen.path(f"M-1 0h{1.2 - GUTTER}M{length + 1} 0h{GUTTER - 1.2}", width=0.35)
    if cut:
        pen.line(0, 0, length, 0, width=0.12, dash=(1.5, 1.5))
    for x in (length * 0.15, length * 0.85):
        pen.circle(x, 0, 1.3, width=0.12)
        pen.path(f"M{x - 2.2} 0h4.4M{x} -2.2v4.4", width=0.12)
