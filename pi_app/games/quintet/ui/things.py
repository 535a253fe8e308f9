"""Lists what can carry a tag. A seat's three pawns are alike, so a tap names only a colour."""

from pi_app.games.quintet.ui.phrases import say
from pi_app.model.taps import Thing
from pi_app.seats import SEATS, STYLES, Seat
from pi_app.text import seat_name

PAWNS_EACH = 3


def pawn_of(seat: Seat) -> str:
    return f"quintet.pawn.{STYLES[seat].id}"


THINGS = tuple(
    Thing(pawn_of(seat), say("things.pawn", who=seat_name(seat)), say("things.pawns"), PAWNS_EACH)
    for seat in SEATS
)
