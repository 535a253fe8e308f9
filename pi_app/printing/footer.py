"""Draws the foot of a page: a ruler that shows whether it was scaled, and the credit."""

from pi_app.games.registry import game_ids, is_built_in
from pi_app.printing.kit import Kit
from pi_app.printing.palette import GREY
from pi_app.printing.pen import Pen

RULER = 100


def footer(pen: Pen, kit: Kit, title: str = "") -> None:
    """Fills the `kit.FOOTER` millimetres above the page's bottom margin."""
    left, right, bottom = kit.margin + 0.2, pen.width - kit.margin, pen.height - kit.margin
    y = bottom - 4.6
    pen.line(left, y, left + RULER, y)
    ticks = (
        f"M{left + n} {y}v-{3 if n % 10 == 0 else 2 if n % 5 == 0 else 1.1}"
        for n in range(RULER + 1)
    )
    pen.path("".join(ticks), width=0.14)
    pen.text(left + RULER, bottom - 1.2, f"{RULER} mm", 3, face="bold", align="right")
    pen.text(left, bottom - 1.2, kit.say("print.actual_size"), 2.6, face="italic", fit=RULER - 14)
    x = left + RULER + 5
    pen.text(right, bottom - 6.2, title, 3, face="bold", align="right", fit=right - x)
    games = [kit.plug_in] if kit.plug_in else filter(is_built_in, game_ids())
    keys = (f"{topic}.credit" for topic in ("print", *games))
    credit = " ".join(kit.say(key) for key in keys if kit.words.has(key))
    pen.paragraph(x, bottom - 5.4, right - x, credit, 2.1, height=5.2, colour=GREY, align="right")
