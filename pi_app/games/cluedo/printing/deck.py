"""The 21 cards at poker size, six to a sheet, each sheet followed by its backs.

The block of cards is centred on the page and a back reads the same upside down, so the backs
line up whichever edge the printer turns the sheet on. They end in bare paper, which hides a slip.
"""

from pi_app.games.cluedo.printing.arms import ARMS, LOCAL_ARMS
from pi_app.games.cluedo.printing.interiors import INTERIORS
from pi_app.games.cluedo.printing.portraits import PORTRAITS
from pi_app.games.cluedo.rules.cards import CARDS, SEAT_OF, WEAPONS, Card
from pi_app.games.cluedo.ui.phrases import name
from pi_app.printing.kit import Kit
from pi_app.printing.palette import CREAM, GOLD, GREEN, GREY, INK, NAVY, WHITE, WINE, tint
from pi_app.printing.paths import Point
from pi_app.printing.pen import Pen, box
from pi_app.printing.pieces import paints
from pi_app.printing.pieces.art import Art, at, both, flat, oval, paint, rays, stroke
from pi_app.printing.pieces.sheet import CUT, frame, sheet
from pi_app.seats import STYLES

WIDTH, HEIGHT = 63.0, 88.0
TAG = 25.0
_ACROSS, _DOWN = 3, 2
_INKS = {"suspect": WINE, "weapon": NAVY, "room": GREEN}
_KEYHOLE = "M-1.4 0C-5-2-3.4-6.4 0-6.4S5-2 1.4 0L2.8 6H-2.8Z"
_SCROLL = "M14 2C17 8 24 8 24 2C24-2 19-2 19 1Q19.4 3 21.4 2M14-1Q16-8 22-7M15 7Q18 11 23 10"


def picture(card: Card, language: str = "en") -> Art:
    """Returns a card's picture, for x from -50 to 50 and y from 0 to 80. Clip it to those."""
    if card in INTERIORS:
        return INTERIORS[card]()
    if card in SEAT_OF:
        style = STYLES[SEAT_OF[card]]
        colour, subject = GREY if style.colour == "white" else style.ink, PORTRAITS[card]()
    else:
        weapon = ARMS[LOCAL_ARMS.get((language.partition("-")[0], card), card)]()
        colour, subject = NAVY, at(0, 40, oval(0, 0, 33, CREAM, line=0) + weapon)
    ground = flat(box(-52, -12, 104, 94), tint(colour, 0.2))
    return ground + at(0, 38, rays(80, tint(colour, 0.36))) + subject


def _front(pen: Pen, kit: Kit, card: Card) -> None:
    kind = "suspect" if card in SEAT_OF else "weapon" if card in WEAPONS else "room"
    ink = _INKS[kind]
    frame(pen, -29, -41.5, 58, 83, CREAM)
    pen.paragraph(
        *(-25, -39.6, 50, kit.words.say(name(card)), 5.4),
        height=9.6,
        face="bold",
        colour=ink,
        align="centre",
        leading=1.1,
        middle=True,
    )
    with pen.at(0, -29, scale=0.53):
        with pen.clip(box(-50, 0, 100, 80)):
            paint(pen, picture(card, kit.words.language))
        pen.rect(-50, 0, 100, 80, stroke=INK, width=0.7)
    with pen.at(0, 27):
        paint(pen, both(stroke(_SCROLL, GOLD, 0.35) + flat("M22-8.2l2 1.2-2 1.2-1-1.2z", GOLD)))
        pen.circle(0, 0, TAG / 2, fill=WHITE, stroke=GREY, width=0.3, dash=(0.3, 0.7))
        if kind == "suspect":
            pen.seat(SEAT_OF[card], 0, -3, 5.6)
        elif kind == "weapon":
            paint(pen, at(0, -3, both(at(0, 0, ARMS["dagger"](), 0.17))))
        else:
            with pen.at(0, -3, scale=0.85):
                pen.path(_KEYHOLE, fill=ink)
        says = kit.say(f"cluedo.pieces.{kind}")
        pen.text(0, 7.4, says, 3.3, face="italic", colour=ink, align="centre", fit=17)


def _back(pen: Pen) -> None:
    # Dark and busy, so that a face does not show through.
    pen.rect(-27.5, -40, 55, 80, 2, fill=WINE)
    with pen.clip(box(-25, -37.5, 50, 75)):
        for n in range(-10, 11):
            lattice = f"M{6.25 * n - 25} -37.5l50 75M{6.25 * n + 25} -37.5l-50 75"
            pen.path(lattice, stroke=paints.GOLD, width=0.18)
    pen.rect(-25, -37.5, 50, 75, stroke=paints.GOLD, width=0.6)
    pen.path("M0-28.1L18.75 0 0 28.1-18.75 0Z", fill=INK, stroke=paints.GOLD, width=0.7)
    paint(pen, rays(14, paints.GOLD, 24))
    pen.circle(0, 0, 10.5, fill=INK, stroke=paints.GOLD, width=0.5)
    pen.path("M-9 0Q0-9 9 0Q0 9-9 0Z", fill=CREAM)
    pen.circle(0, 0, 3.7, fill=WINE, stroke=paints.GOLD, width=0.5)
    pen.circle(0, 0, 1.5, fill=INK)
    for turn in (0, 180):
        with pen.at(turn=turn), pen.at(0, -19.5, scale=0.45):
            pen.path(_KEYHOLE, fill=paints.GOLD)


def _places(kit: Kit) -> list[Point]:
    return [
        (kit.width / 2 + WIDTH * (x - (_ACROSS - 1) / 2), kit.height / 2 + HEIGHT * (y - 0.5))
        for y in range(_DOWN)
        for x in range(_ACROSS)
    ]


def draw(pen: Pen, kit: Kit) -> None:
    places = _places(kit)
    for first in range(0, len(CARDS), len(places)):
        cards = CARDS[first : first + len(places)]
        sheet(pen, kit, kit.say("cluedo.pieces.cards"), kit.say("cluedo.pieces.cards_how"))
        for n, place in enumerate(places):
            with pen.at(*place):
                if n < len(cards):
                    _front(pen, kit, cards[n])
                else:
                    frame(pen, -29, -41.5, 58, 83)
                    spare = kit.say("cluedo.pieces.spare")
                    pen.text(0, 37, spare, 3.3, face="italic", colour=GREY, align="centre")
                pen.rect(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, **CUT)
        sheet(pen, kit, kit.say("cluedo.pieces.backs"), kit.say("cluedo.pieces.backs_how"), ())
        for place in places:
            with pen.at(*place):
                pen.stamp("back", _back)
