"""Places the LEDs on the printed floor, in millimetres from the top left of A1, y running down.

The LEDs keep to the rooms' inner sides, so that a bought string reaches from each to the next.
"""

from pi_app.games.cluedo.ui.lights import LEDS

SQUARE = 18.0

_IN_SQUARES = {
    "cluedo.lounge": (5, 20),
    "cluedo.dining_room": (5, 13),
    "cluedo.kitchen": (5, 6),
    "cluedo.ballroom": (12, 5),
    "cluedo.conservatory": (19, 4),
    "cluedo.billiard_room": (20, 10.5),
    "cluedo.library": (20, 16.5),
    "cluedo.study": (19, 22.5),
    "cluedo.hall": (12, 21),
    "cluedo.cellar": (12.5, 16),
}

LED_POSITIONS: dict[str, tuple[float, float]] = {
    name: (_IN_SQUARES[name][0] * SQUARE, _IN_SQUARES[name][1] * SQUARE) for name in LEDS
}
"""The LEDs are listed in the order of the string."""
