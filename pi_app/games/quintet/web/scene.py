"""Gives the pentagon and the public view as JSON, for `static/board.js` to draw."""

from typing import Any

from pi_app.games.quintet.rules.board import CENTRE, LIMBO, NAMES, ROOMS, SECTORS
from pi_app.games.quintet.rules.position import NOBODY, Phase, Position
from pi_app.games.quintet.rules.view import View
from pi_app.games.quintet.ui import geometry
from pi_app.games.quintet.ui.lights import area_name, duel_spots
from pi_app.seats import SEATS
from pi_app.words import Words


def board(words: Words) -> dict[str, Any]:
    return {
        "outline": geometry.OUTLINE,
        "centreRadius": geometry.CENTRE_RADIUS,
        "circleRadius": geometry.CIRCLE_RADIUS,
        "rooms": ROOMS,
        "sectors": {letter: geometry.bearing(index) for index, letter in enumerate(SECTORS)},
        "areas": {
            name: {"polygon": area.polygon, "centre": area.centre}
            for name, area in geometry.AREAS.items()
        },
        "leds": geometry.LED_POSITIONS,
    }


def position(view: View) -> dict[str, Any]:
    now = view.position
    murders = next((event.murders for event in reversed(view.history) if event.murders), ())
    return {
        "phase": now.phase.value,
        "sixth": None if now.sixth == NOBODY else now.sixth,
        "owners": {} if now.draw else dict(zip(SECTORS, now.five, strict=True)),
        "drawn": dict(zip(SEATS, now.draw.first_faces or now.draw.faces, strict=False))
        if now.draw
        else {},
        "pawns": _areas(now),
        "circle": now.circle,
        "lastMurders": [NAMES[murder.place] for murder in murders if murder.place < CENTRE],
    }


def _areas(now: Position) -> dict[int, list[str]]:
    """Returns the area that each of a seat's pawns stands in."""
    if now.phase not in (Phase.DUEL, Phase.OVER):
        return {seat: [area_name(now, seat, place) for place in now.pawns[seat]] for seat in SEATS}
    areas: dict[int, list[str]] = {seat: [] for seat in SEATS}
    for spot, seat, place in duel_spots(now):
        spots = geometry.DUEL_LIMBO_AREAS if place == LIMBO else geometry.DUEL_AREAS
        areas[seat].append(spots[spot].name)
    return areas
