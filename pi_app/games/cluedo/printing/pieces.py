"""Cluedo's loose pieces: cards, envelope, pawns and weapons, notebook sheets and the guide."""

from collections.abc import Iterator
from functools import partial

from pi_app.games.cluedo.printing import deck, stationery
from pi_app.games.cluedo.rules.board import PASSAGES
from pi_app.games.cluedo.rules.cards import SEAT_OF, SUSPECTS, WEAPONS, Card
from pi_app.games.cluedo.ui.geometry import SQUARE
from pi_app.games.cluedo.ui.phrases import name
from pi_app.printing.kit import Document, Kit
from pi_app.printing.palette import GOLD, WHITE
from pi_app.printing.pen import Pen, box
from pi_app.printing.pieces.art import paint
from pi_app.printing.pieces.guide import guide
from pi_app.printing.pieces.sheet import sheet
from pi_app.printing.pieces.stands import stand

BASE = SQUARE - 2
_PAWN, _WEAPON = 2 * BASE, 1.15 * BASE
_SECTIONS = ("goal", "setup", "turn", "move", "suggest", "accuse")


def _pawn(pen: Pen, card: Card) -> None:
    scale = BASE / 56
    with pen.at(scale=scale):
        paint(pen, deck.picture(card))
    low = 78 * scale
    pen.rect(-BASE / 2, low, BASE, _PAWN - low, fill=WHITE)
    pen.line(-BASE / 2, low, BASE / 2, low, stroke=GOLD, width=0.5)
    pen.seat(SEAT_OF[card], 0, (low + _PAWN) / 2, 0.38 * (_PAWN - low))


def _weapon(pen: Pen, card: Card, language: str) -> None:
    scale = BASE / 76
    with pen.at(0, _WEAPON / 2 - 39 * scale, scale=scale):
        paint(pen, deck.picture(card, language))


def _stands(pen: Pen, kit: Kit) -> None:
    title, how = kit.say("cluedo.pieces.pawns"), kit.say("pieces.stand_how")
    y = sheet(pen, kit, title, how, ("cut", "fold", "glue")) + 4
    weapon = partial(_weapon, language=kit.words.language)
    for cards, tall, face in ((SUSPECTS, _PAWN, _pawn), (WEAPONS, _WEAPON, weapon)):
        for n, card in enumerate(cards):
            x = kit.width / 2 + (n - 2.5) * (BASE + 12) - BASE / 2
            said = kit.words.say(name(card))
            length = stand(pen, x, y, BASE, tall, partial(face, pen, card), said)
        y += length + 10


def _banner(pen: Pen) -> None:
    for n, card in enumerate(SUSPECTS):
        with pen.at(28 * (n - 2.5), -12, scale=0.3):
            with pen.clip(box(-40, 0, 80, 80)):
                paint(pen, deck.picture(card))
            pen.rect(-40, 0, 80, 80, width=0.9)
            pen.seat(SEAT_OF[card], -36, 74, 10)


def _guide(pen: Pen, kit: Kit) -> None:
    ends = [name(room) for pair in PASSAGES.items() if pair[0] < pair[1] for room in pair]
    guide(pen, kit, "cluedo", _SECTIONS, _banner, **dict(zip("abcd", ends, strict=True)))


def documents(kit: Kit) -> Iterator[Document]:
    yield Document("cluedo-cards", partial(deck.draw, kit=kit))
    yield Document("cluedo-envelope", partial(stationery.envelope, kit=kit))
    yield Document("cluedo-pawns", partial(_stands, kit=kit))
    yield Document("cluedo-notebook", partial(stationery.notebook, kit=kit))
    yield Document("cluedo-guide", partial(_guide, kit=kit))
