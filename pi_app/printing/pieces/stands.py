"""Fold-up pieces. A strip makes a tent: two faces meet at the top, and the ends are its base."""

from collections.abc import Callable

from pi_app.printing.palette import INK
from pi_app.printing.pen import Pen, box
from pi_app.printing.pieces.sheet import CUT, FOLD, GLUE


def stand(
    pen: Pen, x: float, y: float, side: float, tall: float, face: Callable[[], None], name: str
) -> float:
    """Draws a strip from (x, y) down, for a base `side` square, and returns its length.

    `face` draws one face, with the middle of its top edge as the origin.
    """
    length = 2 * (side + tall)
    for turn in (0, 180):
        with pen.at(x + side / 2, y + length / 2, turn), pen.clip(box(-side / 2, 0, side, tall)):
            face()
    pen.rect(x, y, side, side, fill=GLUE)
    place = x + 1, y + length - side + 1, side - 2
    pen.paragraph(*place, name, 2.5, height=side - 2, colour=INK, align="centre", middle=True)
    for fold in (side, side + tall, length - side):
        # The folds run on past the strip, so that they show beside a dark face.
        pen.line(x - 1.6, y + fold, x + side + 1.6, y + fold, **FOLD)
    pen.rect(x, y, side, length, **CUT)
    return length
