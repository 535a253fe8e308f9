"""What an LED should do, as data. The table turns it into colours as time passes."""

from collections.abc import Mapping
from typing import TypeAlias

from pi_app.model.frozen import frozen
from pi_app.seats import Colour

DARK: Colour = (0, 0, 0)
FASTEST_STEP = 1 / 3
"""Seconds. Nothing changes faster than this, for the sake of photosensitive players."""


@frozen
class Glow:
    """Colours shown in turn, each for `step` seconds. One colour is a steady light."""

    colours: tuple[Colour, ...]
    step: float = 0.7

    def __post_init__(self) -> None:
        if self.step < FASTEST_STEP:
            raise ValueError(f"a step of {self.step} s would flash too fast")


Glows: TypeAlias = Mapping[str, Glow]
"""By LED name, such as `cluedo.lounge`. An LED that is left out is dark."""


def dimmed(colour: Colour, level: float) -> Colour:
    red, green, blue = colour
    return round(red * level), round(green * level), round(blue * level)
