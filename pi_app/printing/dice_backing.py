"""Draws the holes behind the two lit dice."""

from collections.abc import Iterator

from pi_app.devices.led_layout import DIE_FACE
from pi_app.printing.backing import Underside, backing
from pi_app.printing.kit import Document, Kit
from pi_app.printing.palette import HAIR
from pi_app.printing.pen import Pen

_AROUND = 12.0


def documents(kit: Kit) -> Iterator[Document]:
    size = 2 * (DIE_FACE + _AROUND), DIE_FACE + 2 * _AROUND
    title, origin = kit.say("print.dice"), (_AROUND, _AROUND)
    yield from backing(kit, Underside("dice", title, *size, origin, _plan, {}, (size[0] / 2, 4)))


def _plan(pen: Pen) -> None:
    pen.line(DIE_FACE, 0, DIE_FACE, DIE_FACE, stroke=HAIR)
    pen.rect(0, 0, 2 * DIE_FACE, DIE_FACE, width=0.4)
