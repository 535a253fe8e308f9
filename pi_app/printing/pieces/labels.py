"""Two labels for each pod: whose it is, for the others to read, and what its buttons do."""

from pi_app.printing.kit import Kit
from pi_app.printing.palette import CREAM, INK, WHITE, tint
from pi_app.printing.pen import Pen
from pi_app.printing.pieces.sheet import CUT, frame, sheet
from pi_app.seats import STYLES
from pi_app.text import seat_name

WIDTH, HEIGHT = 50.0, 25.0
"""That of the recess in a pod's back."""


def buttons(pen: Pen, kit: Kit, pitch: float) -> None:
    """Draws the three buttons in a row about the origin, with what each does underneath."""
    for side, key in ((-1, "left"), (0, "ok"), (1, "right")):
        x = side * pitch
        pen.circle(x, 0, 3.2, fill=WHITE, stroke=INK, width=0.3)
        says = kit.say(f"pieces.{key}")
        pen.text(x, 6.4, says, 2.8, face="bold", align="centre", fit=pitch - 1.5)
        if side:
            pen.polygon([(x + 1.8 * side, 0), (x - side, -1.6), (x - side, 1.6)], fill=INK)
            hold = kit.say(f"pieces.hold_{key}")
            pen.paragraph(x - pitch / 2, 7.3, pitch, hold, 2.3, align="centre", leading=1.1)
        else:
            pen.text(x, 0, "OK", 2.7, face="bold", align="centre", middle=True)


def draw(pen: Pen, kit: Kit) -> None:
    top = sheet(pen, kit, kit.say("pieces.labels"), kit.say("pieces.labels_how"))
    for row, (seat, style) in enumerate(STYLES.items()):
        with pen.at(kit.width / 2 - WIDTH - 4, top + 4 + row * (HEIGHT + 8)):
            for x, fill in ((0, tint(style.ink, 0.2)), (WIDTH + 8, CREAM)):
                frame(pen, x + 1, 1, WIDTH - 2, HEIGHT - 2, fill)
                pen.rect(x, 0, WIDTH, HEIGHT, **CUT)
            pen.seat(seat, 11, HEIGHT / 2, 6.5)
            place = kit.say("pieces.seat", number=seat)
            pen.text(33, 7, place, 3, face="italic", align="centre")
            name = kit.words.say(seat_name(seat))
            pen.paragraph(
                20, 8.5, 26, name, 4.4, height=12, face="bold", align="centre", middle=True
            )
            with pen.at(1.5 * WIDTH + 8, 8):
                buttons(pen, kit, 14.8)
