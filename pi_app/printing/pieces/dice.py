"""A pair of dice to fold, and faces to lay over the dice that are made of LEDs."""

from pi_app.model.pictures import PIP_SPOTS, PIPS
from pi_app.printing.kit import Kit
from pi_app.printing.palette import CREAM, GOLD, GREY, INK, WHITE, WINE
from pi_app.printing.pen import Pen
from pi_app.printing.pieces.sheet import CUT, FOLD, GLUE, cut_out, frame, sheet

EDGE = 22.0
NET = {(1, 0): 1, (0, 1): 3, (1, 1): 2, (2, 1): 4, (1, 2): 6, (1, 3): 5}
"""The face at each column and row of a cross."""
LIT_FACE, PIP_PITCH = 50.0, 14.0

_SIDES = {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}
# One tab for each of the seven edges that the cross leaves open.
_TABS = {(1, 0): (0,), (0, 1): (0, 180, 270), (2, 1): (0, 90, 180)}


def _net(pen: Pen, pips: str) -> None:
    half = EDGE / 2
    for (column, row), face in NET.items():
        with pen.at(column * EDGE, row * EDGE):
            pen.rect(1.5 - half, 1.5 - half, EDGE - 3, EDGE - 3, 3, fill=CREAM, stroke=GOLD)
            for across, down in (PIP_SPOTS[pip] for pip in PIPS[face]):
                pen.circle(5.4 * (across - 1), 5.4 * (down - 1), 2, fill=pips)
            for turn, (dx, dy) in _SIDES.items():
                tab = turn in _TABS.get((column, row), ())
                joined = (column + dx, row + dy) in NET
                with pen.at(turn=turn):
                    if tab:
                        pen.path(f"M{-half} {-half}l6-5.5h{EDGE - 12}l6 5.5", **cut_out(GLUE))
                    if not joined or turn in (90, 180):
                        pen.line(-half, -half, half, -half, **(FOLD if tab or joined else CUT))


def folding(pen: Pen, kit: Kit) -> None:
    how = kit.say("pieces.dice_how")
    top = sheet(pen, kit, kit.say("pieces.dice"), how, ("cut", "fold", "glue"))
    for side, pips in ((-1, INK), (1, WINE)):
        with pen.at(kit.width / 2 + 46 * side - EDGE, top + 26):
            _net(pen, pips)


def lit(pen: Pen, kit: Kit) -> None:
    top = sheet(pen, kit, kit.say("pieces.lit"), kit.say("pieces.lit_how"))
    half = LIT_FACE / 2
    for number, side in ((1, -1), (2, 1)):
        with pen.at(kit.width / 2 + 34 * side, top + 8 + half):
            frame(pen, 1.5 - half, 1.5 - half, LIT_FACE - 3, LIT_FACE - 3, CREAM)
            pen.rect(-half, -half, LIT_FACE, LIT_FACE, **CUT)
            for order, (column, row) in enumerate(PIP_SPOTS, 1):
                x, y = PIP_PITCH * (column - 1), PIP_PITCH * (row - 1)
                pen.circle(x, y, 4.5, fill=WHITE, stroke=GOLD, width=0.4)
                pen.text(x, y + 7, str(order), 2.2, colour=GREY, align="centre")
            pen.text(0, half + 6, kit.say("pieces.die", number=number), 3.6, align="centre")


def draw(pen: Pen, kit: Kit) -> None:
    folding(pen, kit)
    lit(pen, kit)
