"""Builds the prompts for a move: into a room, towards a room, or to an exact square."""

from collections import Counter
from functools import partial

from pi_app.games.cluedo.rules.board import COLUMNS, CORRIDOR, Place, centre, distance
from pi_app.games.cluedo.rules.cards import ROOMS, SEAT_OF, SUSPECTS
from pi_app.games.cluedo.rules.state import Public
from pi_app.games.cluedo.ui.card_choices import Glance
from pi_app.games.cluedo.ui.lights import room_preview
from pi_app.games.cluedo.ui.minimap import minimap
from pi_app.games.cluedo.ui.phrases import name, text
from pi_app.games.cluedo.ui.things import piece_tag
from pi_app.prompts import Ask, Choice, Play, Point, Prompt
from pi_app.text import Phrase


def move_prompt(public: Public, glance: Glance) -> Prompt:
    reach, origin, rooms = public.reach, public.place, _likeliest(public)
    choices = [_enter(public, room) for room in rooms if room in reach.rooms]
    if public.own_board:
        choices += [_head(public, room) for room in rooms if room in public.rooms_ahead]
    if reach.squares:
        choices += [_towards(public, room) for room in rooms if room not in reach.rooms]
        exact = Choice(
            "square",
            text("move.exact"),
            Ask(partial(_columns, public)),
            (text("move.exact_hint"),),
            minimap(origin, options=reach.squares),
        )
        choices.append(exact)
    title = text("move.title", total=sum(public.dice))
    taps = _piece_taps(public, choices)
    return Prompt("move", title, choices=(*choices, *glance(ROOMS)), dice=public.dice, taps=taps)


def walk_prompt(public: Public, glance: Glance) -> Prompt:
    """Asks where a pawn ended up, after it was moved by hand on the players' own board."""

    def walk(place: Place) -> Play:
        return Play({"do": "walk", "seat": public.player, "place": place})

    choices = [Choice(CORRIDOR, text("own.no_room"), walk(CORRIDOR))]
    choices += [
        Choice(
            room, name(room), walk(room), glows=room_preview(public.player, room), places=(room,)
        )
        for room in _likeliest(public)
        if room != public.place
    ]
    choices.append(Choice("end", text("own.stuck"), Play({"do": "end", "seat": public.player})))
    lines, taps = (text("own.which"),), _piece_taps(public, choices)
    return Prompt("walk", text("turn.pawn"), lines, (*choices, *glance(ROOMS)), taps=taps)


def _likeliest(public: Public) -> list[Place]:
    """Orders the rooms by how seldom this player has asked about them, and then by distance."""
    origin = public.bearing
    visits = Counter(asked.cards[2] for asked in public.suggestions if asked.seat == public.player)
    return sorted(ROOMS, key=lambda room: (room == origin, visits[room], distance(origin, room)))


def _piece_taps(public: Public, choices: list[Choice]) -> dict[str, Point]:
    """Makes a tap of a piece point at the move into, or towards, the room where it lies."""
    ways = {choice.id.removeprefix("towards."): choice.id for choice in choices}
    places = {card: public.pawns[SEAT_OF[card]] for card in SUSPECTS} | dict(public.weapons)
    return {piece_tag(piece): Point((ways[at],)) for piece, at in places.items() if at in ways}


def _head(public: Public, room: Place) -> Choice:
    left = distance(public.bearing, room) - sum(public.dice)
    return Choice(
        f"towards.{room}",
        text("move.towards", room=name(room)),
        Play({"do": "head", "seat": public.player, "room": room}),
        (text("move.left", count=left),),
        glows=room_preview(public.player, room, arriving=False),
    )


def _go(public: Public, to: Place) -> Play:
    return Play({"do": "move", "seat": public.player, "to": to})


def _route(public: Public, to: Place) -> Phrase:
    return text("move.route", origin=name(public.place), to=name(to))


def _enter(public: Public, room: Place) -> Choice:
    lines = (_route(public, room), text("move.enter"))
    glows = room_preview(public.player, room)
    return Choice(room, name(room), _go(public, room), lines, glows=glows, places=(room,))


def _towards(public: Public, room: Place) -> Choice:
    square = min(public.reach.squares, key=lambda square: distance(square, room))
    return Choice(
        f"towards.{room}",
        text("move.towards", room=name(room)),
        _go(public, square),
        (text("move.stop", square=square), text("move.left", count=distance(square, room))),
        minimap(public.place, square),
        room_preview(public.player, room, arriving=False),
        (square,),
    )


def _columns(public: Public) -> Prompt:
    columns: dict[str, tuple[Place, ...]] = {}
    for square in public.reach.squares:
        columns[square[0]] = (*columns.get(square[0], ()), square)
    choices = tuple(
        Choice(
            column,
            text("move.column", column=column),
            Ask(partial(_rows, public, squares)),
            (text("move.rows", rows=tuple(square[1:] for square in squares), count=len(squares)),),
            minimap(public.place, options=squares),
            places=squares,
        )
        for column, squares in columns.items()
    )
    here = centre(public.place)[0]
    start = _nearest([COLUMNS.index(column) for column in columns], here)
    return Prompt("column", text("move.which_column"), choices=choices, start=start)


def _rows(public: Public, squares: tuple[Place, ...]) -> Prompt:
    choices = tuple(
        Choice(
            square,
            square,
            _go(public, square),
            (_route(public, square),),
            minimap(public.place, square),
            places=(square,),
        )
        for square in squares
    )
    start = _nearest([centre(square)[1] for square in squares], centre(public.place)[1])
    return Prompt("row", text("move.which_row"), choices=choices, start=start)


def _nearest(positions: list[int], here: int) -> int:
    return positions.index(min(positions, key=lambda position: abs(position - here)))
