"""Dark lines on pale washes: little ink, and nothing lost on a printer with no colour."""

INK = "#2a211c"
GREY = "#77706a"
HAIR = "#bdb5aa"
WHITE = "#ffffff"
CREAM = "#fcf7ea"
GOLD = "#a67c2e"
WINE = "#7d2130"
GREEN = "#2c6146"
NAVY = "#2c4470"
PLUM = "#64407e"
WOOD = "#8a5a32"


def tint(colour: str, strength: float) -> str:
    """Returns the colour thinned with white: 1 is the colour itself, 0 is bare paper."""
    parts = bytes.fromhex(colour[1:])
    return "#" + bytes(round(255 - (255 - part) * strength) for part in parts).hex()
