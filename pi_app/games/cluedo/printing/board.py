"""Draws the floor as an architect's plan, with the walls, doors and squares of the rules."""

from collections.abc import Collection, Iterator

from pi_app.games.cluedo.printing.board_rooms import DECOR, STAIRS
from pi_app.games.cluedo.rules import board as floor
from pi_app.games.cluedo.ui.geometry import LED_POSITIONS, SQUARE
from pi_app.printing.backing import Underside, backing, light_mark
from pi_app.printing.kit import Document, Kit
from pi_app.printing.palette import CREAM, GOLD, GREEN, GREY, HAIR, INK, WHITE, WINE, tint
from pi_app.printing.paths import star
from pi_app.printing.pen import Pen
from pi_app.printing.sheets import Sheet, document
from pi_app.seats import STYLES
from pi_app.text import Name, seat_name

FRAME = 8.0
_WIDE, _HIGH = floor.WIDTH * SQUARE, floor.HEIGHT * SQUARE
_SIZE = _WIDE + 2 * FRAME, _HIGH + 2 * FRAME
_TURN = {"north": 0, "east": 90, "south": 180, "west": 270}
_AREAS = {**floor.ROOM_CELLS, "cellar": floor.CELLAR}


def documents(kit: Kit) -> Iterator[Document]:
    title, note = kit.say("cluedo.title"), kit.say("print.board")
    yield document(kit, Sheet("cluedo-board", title, note, *_SIZE, lambda pen: _board(pen, kit)))
    places = {f"cluedo.{place}": _name(kit, place) for place in _AREAS}
    origin, caption = (FRAME, FRAME), (_SIZE[0] / 2, FRAME + SQUARE / 2)
    yield from backing(kit, Underside("cluedo", title, *_SIZE, origin, _lines, places, caption))


def _name(kit: Kit, place: str) -> str:
    if place == "cellar":
        return kit.say("cluedo.print.cellar")
    return kit.words.say(Name(f"cluedo.{place}"))


def _lines(pen: Pen) -> None:
    for cells in _AREAS.values():
        pen.path(_edges(cells), stroke=HAIR, width=0.3)
    pen.rect(-FRAME, -FRAME, *_SIZE, width=0.6)


def _board(pen: Pen, kit: Kit) -> None:
    with pen.at(FRAME, FRAME):
        _frame(pen)
        _corridors(pen)
        for place, cells in _AREAS.items():
            with pen.clip(_cover(cells)), pen.at(scale=SQUARE):
                DECOR[place].furnish(pen)
        house = {*floor.SQUARES.values(), *(cell for cells in _AREAS.values() for cell in cells)}
        walls = "".join(map(_edges, (house, *_AREAS.values())))
        with pen.at():
            pen.canvas.setLineCap(2)
            pen.path(walls, width=2)
            pen.path(walls, stroke=tint(GOLD, 0.5), width=0.7)
        for door in floor.DOORS:
            _door(pen, door)
        for place in _AREAS:
            _plaque(pen, _name(kit, place), *DECOR[place].plaque)
        for room, far in floor.PASSAGES.items():
            _passage(pen, kit, room, far)
        _starts(pen, kit)
        middle = 12.5 * SQUARE, 13.75 * SQUARE
        pen.text(*middle, kit.say("cluedo.print.envelope"), 5, face="italic", align="centre")
        for x, y in LED_POSITIONS.values():
            pen.circle(x, y, 6.2, fill=WHITE, stroke=GOLD, width=0.35)
            light_mark(pen, x, y, GOLD)


def _cover(cells: Collection[floor.Cell]) -> str:
    return "".join(f"M{x * SQUARE} {y * SQUARE}h{SQUARE}v{SQUARE}h{-SQUARE}z" for x, y in cells)


def _edges(cells: Collection[floor.Cell]) -> str:
    return "".join(
        f"M{(x + (dx > 0)) * SQUARE} {(y + (dy > 0)) * SQUARE}{'v' if dx else 'h'}{SQUARE}"
        for x, y in sorted(cells)
        for dx, dy in floor.DIRECTIONS.values()
        if (x + dx, y + dy) not in cells
    )


def _frame(pen: Pen) -> None:
    pen.rect(-FRAME, -FRAME, *_SIZE, fill=CREAM, stroke=INK, width=0.7)
    pen.rect(1.2 - FRAME, 1.2 - FRAME, _SIZE[0] - 2.4, _SIZE[1] - 2.4, stroke=GOLD)
    pen.rect(0, 0, _WIDE, _HIGH, fill=tint(GREEN, 0.14), stroke=GOLD)
    for y, row in enumerate(floor.PLAN):
        for x in (x for x, mark in enumerate(row) if mark == "~"):
            with pen.at((x + 0.5) * SQUARE, (y + 0.5) * SQUARE):
                pen.stamp("shrub", _shrub)
    labels = [
        (letter, (n + 0.5) * SQUARE, y)
        for n, letter in enumerate(floor.COLUMNS)
        for y in (-3.8, _HIGH + 3.8)
    ] + [
        (str(n + 1), x, (n + 0.5) * SQUARE)
        for n in range(floor.HEIGHT)
        for x in (-3.8, _WIDE + 3.8)
    ]
    for label, left, top in labels:
        pen.text(left, top, label, 4.2, face="bold", align="centre", middle=True)
    for left in (-3.6, _WIDE + 3.6):
        for top in (-3.6, _HIGH + 3.6):
            pen.polygon(star(left, top, 2.8, 0.9, 4), fill=WINE)


def _shrub(pen: Pen) -> None:
    for n in range(8):
        with pen.at(turn=45 * n, scale=0.7 if n % 2 else 1):
            pen.path("M0 0Q2.6-4 0-7Q-2.6-4 0 0", fill=WHITE, stroke=tint(GREEN, 0.6), width=0.2)


def _corridors(pen: Pen) -> None:
    for name, (column, row) in floor.SQUARES.items():
        x, y, fill = column * SQUARE, row * SQUARE, CREAM if (column + row) % 2 else WHITE
        pen.rect(x, y, SQUARE, SQUARE, fill=fill, stroke=tint(GOLD, 0.8), width=0.3)
        if name not in floor.STARTS.values():
            at = x + SQUARE / 2, y + SQUARE / 2
            pen.text(*at, name, 3.3, colour=GREY, align="centre", middle=True)


def _door(pen: Pen, door: floor.Door) -> None:
    x, y = floor.SQUARES[door.square]
    with pen.at((x + 0.5) * SQUARE, (y + 0.5) * SQUARE, turn=_TURN[door.direction]):
        sill, half = -SQUARE / 2, SQUARE / 2 - 2
        pen.rect(-half, sill - 1.2, 2 * half, 2.4, fill=WHITE)
        pen.line(-half, sill, half, sill, stroke=GOLD, dash=(0.8, 0.8))
        for side in (-1, 1):
            pen.rect(side * half - 0.7, sill - 1.6, 1.4, 3.2, fill=INK)
        pen.polygon([(0, sill + 1), (2.8, sill + 5), (0, sill + 4), (-2.8, sill + 5)], fill=WINE)


def _plaque(pen: Pen, name: str, x: float, y: float, room: float) -> None:
    half = min(pen.text_width(name, 7, "bold"), room * SQUARE - 12) / 2
    with pen.at(x * SQUARE, y * SQUARE):
        for w, h, colour, width in ((half + 3, 6, INK, 0.45), (half + 2.5, 5, GOLD, 0.2)):
            outline = f"M{-w} {-h}H{w}l{h / 2} {h}L{w} {h}H{-w}l{-h / 2} {-h}Z"
            pen.path(outline, fill=WHITE, stroke=colour, width=width)
        pen.text(0, 0, name, 7, face="bold", align="centre", fit=2 * half, middle=True)


def _passage(pen: Pen, kit: Kit, room: str, far: str) -> None:
    """Draws a stair in the corner, with an arrow towards the far room."""
    (x, y), (far_x, far_y) = STAIRS[room], STAIRS[far]
    with pen.at(x * SQUARE, y * SQUARE):
        pen.rect(-12, -12, 24, 24, fill=WHITE, stroke=INK, width=0.5)
        for step in range(5):
            shade = tint(INK, 0.08 + 0.12 * step)
            pen.rect(4 * step - 10, -5.5, 4, 11, fill=shade, stroke=INK, width=0.15)
        pen.circle(0, 0, 4.4, fill=WHITE, stroke=INK)
        turn = {(True, True): 135, (False, True): 225, (False, False): 315, (True, False): 45}
        with pen.at(turn=turn[far_x > x, far_y > y]):
            pen.path("M0-3.6L2.6 0H1V3H-1V0H-2.6Z", fill=WINE)
        pen.text(
            0, -7.4, kit.say("cluedo.print.passage"), 3.1, face="italic", align="centre", fit=21
        )
        name = _name(kit, far)
        if pen.text_width(name, 2.6, "bold") > 21:
            name = kit.words.say(Name(f"cluedo.{far}"), short=True)
        pen.text(0, 9.9, name, 3.4, face="bold", align="centre", fit=21)


def _starts(pen: Pen, kit: Kit) -> None:
    for seat, square in floor.STARTS.items():
        x, y = floor.SQUARES[square]
        with pen.at((x + 0.5) * SQUARE, (y + 0.5) * SQUARE):
            pen.rect(-7.7, -7.7, 15.4, 15.4, fill=tint(STYLES[seat].ink, 0.18))
            pen.text(0, -4.9, square, 2.7, align="centre")
            pen.seat(seat, 0, 0, 3.7)
            name = kit.words.say(seat_name(seat), short=True)
            pen.text(0, 6.8, name, 2.8, face="bold", align="centre", fit=14.5)
