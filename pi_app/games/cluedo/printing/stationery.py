"""The envelope, and the detectives' notebook sheets."""

from pi_app.games.cluedo.printing import deck
from pi_app.games.cluedo.rules.cards import KINDS
from pi_app.games.cluedo.ui.phrases import name
from pi_app.printing.kit import Kit
from pi_app.printing.palette import CREAM, GOLD, GREY, HAIR, INK, WINE, tint
from pi_app.printing.paths import star
from pi_app.printing.pen import Pen, box
from pi_app.printing.pieces.sheet import CUT, FOLD, GLUE, cut_out, frame, sheet
from pi_app.seats import SEATS

POCKET = deck.WIDTH + 8, deck.HEIGHT + 7
"""Room for three cards in sleeves, with tags."""
_FLAP, _TAB, _LIP = 26.0, 11.0, 4.0
_MANILA = tint(GOLD, 0.3)
_ROW, _CELL, _SHEET = 7.0, 8.0, (93.0, 216.0)


def envelope(pen: Pen, kit: Kit) -> None:
    title, how = kit.say("cluedo.pieces.envelope"), kit.say("cluedo.pieces.envelope_how")
    top = sheet(pen, kit, title, how, ("cut", "fold", "glue"))
    w, h = POCKET
    half, end = w / 2, 2 * h - _LIP
    with pen.at(kit.width / 2, top + _FLAP + 1):
        flap = f"M{-half} 0L{3 - half} {8 - _FLAP}Q0 {-8 - _FLAP} {half - 3} {8 - _FLAP}L{half} 0"
        back = f"M{-half} {h}V{end}H-11Q0 {end - 12} 11 {end}H{half}V{h}"
        pen.rect(-half, 0, w, h, fill=_MANILA)
        for outline in (flap, back):
            pen.path(outline, **cut_out(_MANILA))
        for side in (-1, 1):
            edge, out = side * half, side * (half + _TAB)
            pen.path(f"M{edge} 0L{out} 12V{h - 8}L{edge} {h}", **cut_out(GLUE))
        pen.rect(-half, 0, w, h, **FOLD)
        with pen.clip(box(5 - half, h + 5, w - 10, h - 20)):
            for n in range(-20, 21):
                lattice = f"M{5 * n - 30} {h}l60 90M{5 * n + 30} {h}l-60 90"
                pen.path(lattice, stroke=GOLD, width=0.15)
        pen.rect(5 - half, h + 5, w - 10, h - 20, stroke=GOLD, width=0.45)
        frame(pen, 4 - half, 4, w - 8, h - 8, CREAM)
        case = kit.say("cluedo.pieces.case")
        pen.text(0, 21, case, 8.5, face="bold", colour=WINE, align="centre", fit=w - 18)
        pen.line(-18, 26, 18, 26, stroke=GOLD, width=0.4)
        pen.path("M-8 52L-14 72-8.6 69.6-5.6 74 0 56 5.6 74 8.6 69.6 14 72 8 52Z", fill=GOLD)
        pen.polygon(star(0, 47, 15, 13.6, 22), fill=WINE)
        pen.circle(0, 47, 11, stroke=CREAM, width=0.4)
        pen.text(0, 47, "?", 19, face="bold", colour=CREAM, align="centre", middle=True)
        sealed = kit.say("cluedo.pieces.sealed")
        pen.paragraph(-24, 77, 48, sealed, 3.6, height=10, face="italic", align="centre")


def _notes(pen: Pen, kit: Kit) -> None:
    w, h = _SHEET
    pen.rect(0, 0, w, h, **CUT)
    frame(pen, 2, 2, w - 4, h - 4)
    title = kit.say("cluedo.pieces.notebook")
    pen.text(w / 2, 12.5, title, 6, face="bold", colour=WINE, align="centre")
    grid, y = w - 5 - _CELL * len(SEATS), 17.0
    for question, cards in zip(("who", "what", "where"), KINDS, strict=True):
        pen.rect(5, y, w - 10, _ROW, fill=tint(GOLD, 0.2))
        asks = kit.say(f"cluedo.pieces.{question}")
        pen.text(6, y + _ROW / 2, asks, 4, face="bold", colour=WINE, middle=True)
        for n, seat in enumerate(SEATS):
            x = grid + n * _CELL
            pen.seat(seat, x + _CELL / 2, y + _ROW / 2, 2.7)
            pen.line(x, y + _ROW, x, y + _ROW * (len(cards) + 1), stroke=GREY, width=0.15)
        for card in cards:
            y += _ROW
            said = kit.words.say(name(card))
            pen.paragraph(6, y + 0.3, grid - 7, said, 3.4, height=6.4, leading=1.05, middle=True)
            pen.line(5, y + _ROW, w - 5, y + _ROW, stroke=INK, width=0.15)
        y += _ROW + 1.5
    for line in range(1, 4):
        pen.line(6, y + 6.3 * line, w - 6, y + 6.3 * line, stroke=HAIR, width=0.2)


def notebook(pen: Pen, kit: Kit) -> None:
    title, how = kit.say("cluedo.pieces.notebook"), kit.say("cluedo.pieces.notebook_how")
    for _ in SEATS[::2]:
        top = sheet(pen, kit, title, how)
        for x in (kit.width / 2 - _SHEET[0], kit.width / 2):
            with pen.at(x, top):
                _notes(pen, kit)
