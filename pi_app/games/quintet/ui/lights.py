"""Sets the board's lights: where every pawn stands, the death circle, and a choice's preview.

A pawn is a steady light in its seat's colour, and a shared room shows each seat in turn. Two pawns
of one seat are a double beat. In the duel a pawn in limbo is a faint, slow blink. Nothing else
uses those patterns, so they can be read without telling colours apart.
"""

from pi_app.games.quintet.rules.board import CENTRE, LIMBO, NAMES, SECTORS, Place
from pi_app.games.quintet.rules.position import NOBODY, Move, Murder, Phase, Position
from pi_app.games.quintet.rules.view import View
from pi_app.games.quintet.ui.circle import as_it_stands
from pi_app.games.quintet.ui.geometry import CIRCLE_AREAS, DUEL_AREAS, led_name
from pi_app.model.glow import DARK, Glow, Glows, dimmed
from pi_app.seats import SEATS, STYLES, Colour, Seat

BEAT = 0.35
FAINT = 0.2
OFF = Glow((DARK,))


def area_name(position: Position, seat: Seat, place: Place) -> str:
    """Returns the name of the area in which a seat's pawn stands, before the duel."""
    return f"limbo.{SECTORS[position.sector_of(seat)]}" if place == LIMBO else NAMES[place]


def duel_spots(position: Position) -> list[tuple[int, Seat, Place]]:
    """Gives each duel pawn's spot (from 0), owner and place. The sixth player has the first two."""
    return [
        (index + (0 if seat == position.sixth else 2), seat, place)
        for seat in SEATS
        for index, place in enumerate(position.pawns[seat])
    ]


def lights(view: View) -> Glows:
    position = view.position
    if position.phase is Phase.DRAW:
        return _draw(position)
    if position.phase in (Phase.DUEL, Phase.OVER):
        return _duel(position)
    rooms: dict[str, list[Seat]] = {}
    for seat in position.living:
        for place in position.pawns[seat]:
            rooms.setdefault(led_name(area_name(position, seat, place)), []).append(seat)
    glows = {led: _occupied(seats) for led, seats in rooms.items()}
    circle = as_it_stands(position.circle, position, view.history)
    for area, seat in zip(CIRCLE_AREAS, circle, strict=False):
        if position.pawns[seat]:
            colour = _colour(seat)
            glows[area.led] = _blink(colour) if seat == position.actor else Glow((colour,))
    return glows


def move_preview(position: Position, move: Move, murders: tuple[Murder, ...]) -> Glows:
    """Lights a move: faint where pawns leave, blinking where they land, two colours for a kill."""
    seat = position.actor
    colour = _colour(seat)
    glows = {
        led_name(area_name(position, seat, start)): Glow((dimmed(colour, FAINT),))
        for start, _ in move
    }
    for _, end in move:
        glows[led_name(area_name(position, seat, end))] = Glow((colour, DARK), BEAT)
    return glows | _murders(murders)


def order_preview(chain: tuple[Seat | None, ...], murders: tuple[Murder, ...] = ()) -> Glows:
    """Lights the circle so far, clockwise from its first place, and the rooms it would strike."""
    glows = {area.led: OFF for area in CIRCLE_AREAS}
    for area, seat in zip(CIRCLE_AREAS, chain, strict=False):
        if seat:
            glows[area.led] = Glow((_colour(seat),))
    return glows | _murders(murders)


def _murders(murders: tuple[Murder, ...]) -> dict[str, Glow]:
    return {
        led_name(NAMES[room]): Glow((_colour(killer), _colour(victim)), BEAT)
        for killer, victim, room in murders
    }


def _colour(seat: Seat) -> Colour:
    return STYLES[seat].led


def _blink(colour: Colour) -> Glow:
    return Glow((colour, dimmed(colour, FAINT)))


def _occupied(seats: list[Seat]) -> Glow:
    if len(seats) == 1:
        return Glow((_colour(seats[0]),))
    colours: list[Colour] = []
    for seat in dict.fromkeys(seats):
        colour = _colour(seat)
        dip = dimmed(colour, FAINT)
        colours += [colour, dip, colour, dip] if seats.count(seat) == 2 else []
        colours += [colour] * 3
    return Glow(tuple(colours), BEAT)


def _draw(position: Position) -> Glows:
    """Lights the draw: the circle blinks for who rolls next, and the centre shows the sixth."""
    glows = {area.led: _blink(_colour(position.actor)) for area in CIRCLE_AREAS}
    if position.sixth != NOBODY:
        glows |= {area.led: Glow((_colour(position.sixth),)) for area in DUEL_AREAS}
    return glows


def _duel(position: Position) -> Glows:
    colour = _colour(position.actor)
    if position.phase is Phase.OVER:
        # A wave of the winner's colour runs round the ring.
        wave = (colour, dimmed(colour, 0.4), *[dimmed(colour, 0.1)] * 3)
        glows = {
            led_name(name): Glow(wave[-room % 5 :] + wave[: -room % 5], BEAT)
            for room, name in enumerate(NAMES[:CENTRE])
        }
        return glows | {area.led: Glow((colour,)) for area in (*CIRCLE_AREAS, *DUEL_AREAS)}
    glows = {area.led: _blink(colour) for area in CIRCLE_AREAS}
    for spot, seat, place in duel_spots(position):
        ghost = Glow((dimmed(_colour(seat), FAINT), DARK), 1.0)
        glows[DUEL_AREAS[spot].led] = ghost if place == LIMBO else Glow((_colour(seat),))
    return glows
