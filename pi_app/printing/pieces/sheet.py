"""What every sheet of pieces has: a heading, what to do, and a legend of its lines."""

from pi_app.printing.footer import footer
from pi_app.printing.kit import Kit
from pi_app.printing.palette import GOLD, GREY, INK, WINE, tint
from pi_app.printing.pen import Paint, Pen

CUT: Paint = {"stroke": INK, "width": 0.25}
FOLD: Paint = {"stroke": GREY, "width": 0.25, "dash": (1.6, 1.1)}
GLUE = tint(GREY, 0.22)
HEADING = 27.0


def cut_out(fill: str) -> Paint:
    return {**CUT, "fill": fill}


def sheet(pen: Pen, kit: Kit, title: str, how: str, legend: tuple[str, ...] = ("cut",)) -> float:
    """Starts a page, and returns the y at which its pieces may begin."""
    left, top, width, _ = kit.area
    pen.page()
    footer(pen, kit, title)
    x = left + width - 0.5
    for kind in reversed(legend):
        x -= pen.text(x, top + 6, kit.say(f"pieces.{kind}"), 3.2, align="right") + 9.5
        if kind == "glue":
            pen.rect(x, top + 3.2, 8, 3.4, fill=GLUE)
        else:
            pen.line(x, top + 5, x + 8, top + 5, **(CUT if kind == "cut" else FOLD))
        x -= 4
    pen.text(left + 0.3, top + 6.5, title, 6.5, face="bold", colour=WINE, fit=x - left - 2)
    pen.line(left, top + 9.5, left + width, top + 9.5, stroke=GOLD, width=0.4)
    pen.paragraph(left + 0.3, top + 11, width - 1, how, 3.3, height=13)
    return top + HEADING


def frame(pen: Pen, x: float, y: float, w: float, h: float, fill: str | None = None) -> None:
    """Draws a double gold rule with notched corners."""
    for inset, width in ((0, 0.45), (0.9, 0.15)):
        across, down = w - 2 * inset - 4, h - 2 * inset - 4
        pen.path(
            f"M{x + inset + 2} {y + inset}h{across}q0 2 2 2v{down}q-2 0-2 2"
            f"h{-across}q0-2-2-2v{-down}q2 0 2-2z",
            fill=None if inset else fill,
            stroke=GOLD,
            width=width,
        )
