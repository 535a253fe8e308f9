"""Quintet's loose pieces: three masked pawns for each seat, and the rules on one page."""

from collections.abc import Iterator
from functools import partial

from pi_app.printing.kit import Document, Kit
from pi_app.printing.palette import CREAM, GOLD, INK, WHITE, tint
from pi_app.printing.pen import Pen
from pi_app.printing.pieces.art import at, both, flat, oval, paint, rays, shape, stroke
from pi_app.printing.pieces.guide import guide
from pi_app.printing.pieces.sheet import sheet
from pi_app.printing.pieces.stands import stand
from pi_app.seats import SEATS, STYLES, Seat

BASE, TALL = 14.0, 26.0
_EACH, _ACROSS = 3, 9
_SECTIONS = ("goal", "draw", "order", "turn", "limbo", "murder", "strike", "duel")


def _hunter(pen: Pen, seat: Seat) -> None:
    """Draws a masked figure in a cloak, 13 by 24 mm, hanging from the origin."""
    cloak = STYLES[seat].ink
    paint(
        pen,
        shape("M-6.4 24Q-6.6 12-3 9.5H3Q6.6 12 6.4 24Z", cloak, 0.25)
        + both(shape("M0 11.6L4.8 7.8 4.4 11Z", WHITE, 0.2))
        + oval(0, 7, 3, CREAM, 3.7, 0.2)
        + both(flat("M0 5.8Q2 4.8 3.7 5.2Q3.4 8.6 0 7.2Z", INK))
        + both(oval(1.5, 6.4, 0.7, WHITE, 0.4, 0))
        + stroke("M-1 9Q.2 9.6 1.2 8.8", INK, 0.2)
        + shape("M-2.8 3.8L-2.4 .6Q0 0 2.4 .6L2.8 3.8Z", INK, 0.2)
        + flat("M-2.6 2.2H2.6L2.7 3.2H-2.7Z", cloak)
        + shape("M-5.6 3Q0 4 5.6 3Q4 4.8 0 4.7Q-4 4.8-5.6 3Z", INK, 0.2),
    )
    pen.circle(0, 17.4, 4.9, fill=WHITE, stroke=INK, width=0.2)
    pen.seat(seat, 0, 17.3, 3.5)


def _face(pen: Pen, seat: Seat) -> None:
    pen.rect(-BASE / 2, 0, BASE, TALL, fill=tint(STYLES[seat].ink, 0.15))
    paint(pen, at(0, 8, rays(22, tint(STYLES[seat].ink, 0.4), 14)))
    with pen.at(0, TALL - 24):
        _hunter(pen, seat)


def _pawns(pen: Pen, kit: Kit) -> None:
    title, how = kit.say("quintet.pieces.pawns"), kit.say("pieces.stand_how")
    top = sheet(pen, kit, title, how, ("cut", "fold", "glue"))
    pitch = BASE + 6
    for n, seat in enumerate(seat for seat in SEATS for _ in range(_EACH)):
        row, column = divmod(n, _ACROSS)
        x = kit.width / 2 + (column - _ACROSS // 2) * pitch - BASE / 2
        y = top + 4 + row * (2 * (BASE + TALL) + 10)
        stand(pen, x, y, BASE, TALL, partial(_face, pen, seat), kit.say("pieces.seat", number=seat))


def _banner(pen: Pen) -> None:
    """Draws five hunters in a chain, and the sixth apart."""
    for seat in SEATS:
        x = 27 * (seat - 3.5)
        with pen.at(x, -12):
            _hunter(pen, seat)
        if seat < 5:
            pen.path(f"M{x + 9} 2h9m-2.4-2l2.4 2-2.4 2", stroke=GOLD, width=0.6)
    pen.line(54, -10, 54, 12, stroke=GOLD)


def documents(kit: Kit) -> Iterator[Document]:
    yield Document("quintet-pawns", partial(_pawns, kit=kit))
    yield Document("quintet-guide", lambda pen: guide(pen, kit, "quintet", _SECTIONS, _banner))
