"""Sets the board's lights: a room shows who is in it, and the cellar shows who must act."""

from pi_app.games.cluedo.rules.board import Place
from pi_app.games.cluedo.rules.cards import ROOMS
from pi_app.games.cluedo.rules.events import Showed, Suggested
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.model.glow import DARK, Glow, Glows, dimmed
from pi_app.seats import STYLES, Colour, Seat

CELLAR = "cluedo.cellar"
LEDS = (*(f"cluedo.{room}" for room in ROOMS), CELLAR)

_CANDLE: Colour = (255, 110, 20)
"""This colour, which is no seat's, lights the murder room when nobody has won."""
_FAINT = 0.15
_RESTING = 0.45


def lights(view: View) -> Glows:
    public = view.public
    if view.solution:
        return _finale(public.winner, view.solution[2])
    if public.phase is Phase.OVER:
        return {CELLAR: Glow((_CANDLE,))}
    if public.to_act is None:
        return {}
    colour = STYLES[public.player].led
    in_reach = public.rooms_in_reach if public.phase is Phase.MOVE else ()
    glows = {CELLAR: Glow((STYLES[public.to_act].led,))}
    for room in ROOMS:
        colours = _occupants(public, room)
        if room in in_reach:
            colours = (dimmed(colour, _FAINT), *colours)
        if colours:
            glows[f"cluedo.{room}"] = Glow(colours)
    if isinstance(public.history[-1], Suggested | Showed):
        # The room to which hands must bring the pawn and the weapon.
        blinks = tuple(c for lit in _occupants(public, public.place) for c in (lit, DARK))
        glows[f"cluedo.{public.place}"] = Glow(blinks, 0.5)
    return glows


def room_preview(seat: Seat, room: Place, *, arriving: bool = True) -> Glows:
    """Blinks the room under the cursor: brightly if the pawn would enter it, otherwise faintly."""
    colour = dimmed(STYLES[seat].led, 1.0 if arriving else 0.3)
    return {f"cluedo.{room}": Glow((colour, DARK), 0.4 if arriving else 0.8)}


def _occupants(public: Public, room: Place) -> tuple[Colour, ...]:
    return tuple(
        dimmed(STYLES[seat].led, 1.0 if seat == public.player else _RESTING)
        for seat, place in public.pawns.items()
        if place == room
    )


def _finale(winner: Seat | None, murder_room: Place) -> Glows:
    colour = STYLES[winner].led if winner else _CANDLE
    glows = {CELLAR: Glow((colour,)), f"cluedo.{murder_room}": Glow((colour,))}
    if winner:
        # The winner's colour runs round the other rooms.
        chase = (colour, dimmed(colour, _FAINT), dimmed(colour, _FAINT))
        for index, room in enumerate(ROOMS):
            lead = -index % len(chase)
            glows.setdefault(f"cluedo.{room}", Glow(chase[lead:] + chase[:lead], 0.4))
    return glows
