"""Floors and furniture seen from above. The unit is one square of the board."""

from random import Random

from pi_app.printing.palette import CREAM, GOLD, GREEN, INK, NAVY, WHITE, WINE, WOOD, tint
from pi_app.printing.paths import polar, star
from pi_app.printing.pen import Paint, Pen, box

FINE = 0.01
OAK = tint(WOOD, 0.36)


def inked(fill: str | None = WHITE) -> Paint:
    return {"fill": fill, "stroke": tint(INK, 0.85), "width": 0.015}


def slab(
    pen: Pen, x: float, y: float, w: float, h: float, fill: str = OAK, r: float = 0.04
) -> None:
    """Draws a table top with a moulded edge, centred on (x, y)."""
    pen.rect(x - w / 2, y - h / 2, w, h, r, **inked(fill))
    inner = x - w / 2 + 0.06, y - h / 2 + 0.06, w - 0.12, h - 0.12
    pen.rect(*inner, max(r - 0.06, 0), stroke=WOOD, width=FINE)


def planks(pen: Pen, x: int, y: int, w: int, h: int, colour: str) -> None:
    pen.rect(x, y, w, h, fill=tint(colour, 0.07))
    lines = [f"M{x} {y + row / 3}h{w}" for row in range(3 * h)]
    lines += [
        f"M{x + n + row % 3 * 0.67} {y + row / 3}v.333"
        for row in range(3 * h)
        for n in range(0, w, 2)
    ]
    pen.path("".join(lines), stroke=tint(colour, 0.32), width=FINE)


def chequers(pen: Pen, x: int, y: int, w: int, h: int, colour: str) -> None:
    """Tiles set on their corners, so that nobody takes them for squares to walk on."""
    pen.rect(x, y, w, h, fill=WHITE)
    tiles = (
        f"M{x + column / 2} {y + row / 2 + 0.25}l.25-.25 .25 .25-.25 .25z"
        for column in range(2 * w)
        for row in range(2 * h)
    )
    pen.path("".join(tiles), fill=tint(colour, 0.13))


def parquet(pen: Pen, x: int, y: int, w: int, h: int, colour: str) -> None:
    pen.rect(x, y, w, h, fill=tint(colour, 0.08))
    lines = [f"M{x} {y + row / 4}" + "l.5-.5 .5 .5" * w for row in range(4 * h + 3)]
    lines += [f"M{x + column / 2} {y}v{h}" for column in range(2 * w)]
    pen.path("".join(lines), stroke=tint(colour, 0.3), width=FINE)


def rug(pen: Pen, x: float, y: float, w: float, h: float, colour: str) -> None:
    left, top = x - w / 2, y - h / 2
    fringe = (f"M{left - 0.09} {top + n / 14}h{w + 0.18}" for n in range(1, int(h * 14)))
    pen.path("".join(fringe), stroke=colour, width=FINE)
    for inset, strength in ((0, 0.25), (0.06, 0.03), (0.28, 0.14)):
        inner = left + inset, top + inset, w - 2 * inset, h - 2 * inset
        pen.rect(*inner, fill=tint(colour, strength), stroke=colour, width=FINE)
    corners = box(left + 0.17, top + 0.17, w - 0.34, h - 0.34)
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        count = round(abs(x1 - x0 + y1 - y0) / 0.22)
        for n in range(count):
            at = x0 + (x1 - x0) * n / count, y0 + (y1 - y0) * n / count
            pen.polygon(star(*at, 0.085, 0.035, 4), fill=tint(colour, 0.7))


def rose(pen: Pen, x: float, y: float, radius: float, colour: str) -> None:
    """Draws an inlaid compass."""
    for share in (1, 0.95, 0.84):
        pen.circle(x, y, radius * share, fill=WHITE, stroke=colour, width=0.015)
    for n in range(48):
        pen.circle(*polar(radius * 0.895, 7.5 * n, x, y), radius * 0.018, fill=colour)
    for n in (*range(1, 16, 2), *range(0, 16, 2)):
        with pen.at(x, y, turn=22.5 * n):
            tip = -radius * (0.62 if n % 2 else 0.82)
            for side, strength in ((-1, 0.1), (1, 0.5)):
                facet = [(0, 0), (side * radius * 0.11, -radius * 0.28), (0, tip)]
                pen.polygon(facet, fill=tint(colour, strength), stroke=colour, width=FINE)


def chair(pen: Pen, x: float, y: float, turn: float, colour: str) -> None:
    """Draws a chair, whose back is at the top unless it is turned."""
    with pen.at(x, y, turn):
        pen.rect(-0.22, -0.2, 0.44, 0.42, 0.09, **inked(tint(colour, 0.3)))
        pen.path("M-.26-.14Q0-.27 .26-.14V-.22Q0-.37-.26-.22Z", **inked(OAK))


def sofa(pen: Pen, x: float, y: float, turn: float, colour: str, seats: int = 1) -> None:
    half = 0.28 * seats
    with pen.at(x, y, turn):
        pen.rect(-half - 0.14, -0.42, 2 * half + 0.28, 0.72, 0.16, **inked(tint(colour, 0.42)))
        for n in range(seats):
            pen.rect(0.56 * n - half, -0.22, 0.56, 0.6, 0.08, **inked(tint(colour, 0.2)))
            pen.circle(0.56 * n - half + 0.28, 0.08, 0.022, fill=colour)
        for side in (-1, 1):
            arm = side * (half + 0.07) - 0.09, -0.25, 0.18, 0.6, 0.08
            pen.rect(*arm, **inked(tint(colour, 0.32)))


def plant(pen: Pen, x: float, y: float, size: float = 0.5, bloom: str | None = None) -> None:
    pen.circle(x, y, size * 0.5, **inked(OAK))
    for n in range(14):
        with pen.at(x, y, turn=n * 360 / 7 + (n > 6) * 26 + 40 * x, scale=size * (1 - (n > 6) / 3)):
            leaf = tint(GREEN, 0.2 if n > 6 else 0.42)
            pen.path("M0 0Q.4-.55 0-1Q-.4-.55 0 0V-.8", fill=leaf, stroke=GREEN, width=0.025)
    for n in range(5):
        if bloom:
            at = polar(size * 0.2, 72 * n, x, y)
            pen.circle(*at, size * 0.15, fill=tint(bloom, 0.35), stroke=bloom, width=FINE)


def dish(pen: Pen, x: float, y: float, radius: float, fill: str = WHITE) -> None:
    pen.circle(x, y, radius, **inked(fill))
    pen.circle(x, y, radius * 0.65, stroke=INK, width=FINE)


def lamp(pen: Pen, x: float, y: float) -> None:
    dish(pen, x, y, 0.34, OAK)
    pen.polygon(star(x, y, 0.24, 0.2, 12), **inked(CREAM))
    pen.circle(x, y, 0.07, **inked(GOLD))


def shelf(pen: Pen, x: float, y: float, turn: float, length: float) -> None:
    chance, along = Random(round(x * y)), 0.05 - length / 2
    with pen.at(x, y, turn):
        pen.rect(-length / 2, -0.21, length, 0.42, **inked(OAK))
        while along + (thick := chance.uniform(0.06, 0.13)) < length / 2 - 0.04:
            cloth = tint(chance.choice((WINE, GREEN, NAVY, GOLD)), chance.uniform(0.15, 0.6))
            tall = chance.uniform(0.24, 0.34)
            pen.rect(along, -0.17, thick, tall, fill=cloth, stroke=INK, width=FINE)
            along += thick


def hearth(pen: Pen, x: float, y: float, turn: float) -> None:
    with pen.at(x, y, turn):
        slab(pen, 0, 0, 1.7, 0.6, WHITE)
        pen.path("M-.55 .24L-.42-.2H.42L.55 .24Z", **inked(tint(INK, 0.5)))
        flames = "M-.25 .2Q-.36 0-.18-.1Q-.14 .04-.06 .02Q-.08-.1 .03-.17Q.08 0 .14 .02L.22-.08"
        pen.path(flames + "Q.36 .06 .25 .2Z", **inked(tint(GOLD, 0.4)))


def book(pen: Pen, x: float, y: float, turn: float) -> None:
    with pen.at(x, y, turn):
        pen.path(
            "M0-.15Q-.12-.21-.27-.17V.17Q-.12 .13 0 .19Q.12 .13 .27 .17V-.17Q.12-.21 0-.15V.19",
            **inked(),
        )
        lines = (f"M{left} {n * 0.06 - 0.09}h.17" for left in (-0.22, 0.05) for n in range(4))
        pen.path("".join(lines), width=FINE)
