"""The table's own lights, and the colour that each glow has at one moment."""

from pi_app.games.protocol import AnyGame, Status
from pi_app.model.glow import DARK, Glow, Glows, dimmed
from pi_app.model.pictures import DICE_LEDS, PIPS
from pi_app.seats import STYLES, Colour, Seat
from pi_app.table.live_match import Dice

CANDLE: Colour = (255, 140, 40)
TAP_SIGN = dict.fromkeys(DICE_LEDS, Glow((CANDLE,)))


def dice_glows(dice: Dice | None) -> Glows:
    """Returns the pips of a roll, in the colour of whoever rolled it."""
    if dice is None:
        return {}
    glow = Glow((STYLES[dice.seat].led,))
    return {
        f"dice.{die}.{pip}": glow for die, face in enumerate(dice.faces, 1) for pip in PIPS[face]
    }


def turn_glows(status: Status) -> Glows:
    """Lights the LED of the seat that must act, or blinks the winner's."""
    if status.winner is not None:
        return {f"turn.{status.winner}": Glow((STYLES[status.winner].led, DARK))}
    seat = status.to_act
    return {} if seat is None else {f"turn.{seat}": Glow((STYLES[seat].led,))}


def lobby_glows(game: AnyGame, people: set[Seat]) -> Glows:
    """Returns a soft glow for the picked board, in the colours of those who have joined."""
    colours = [STYLES[seat].led for seat in sorted(people)] or [CANDLE]
    return {
        name: Glow((dimmed(colours[index % len(colours)], 0.25),))
        for index, name in enumerate(game.leds)
    }


def colours_at(glows: Glows, now: float) -> dict[str, Colour]:
    """Returns each lit LED's colour at this moment."""
    return {name: g.colours[_beat(g.step, now) % len(g.colours)] for name, g in glows.items()}


def next_change(glows: Glows, now: float) -> float | None:
    """Returns when a glow next changes colour."""
    steps = {glow.step for glow in glows.values() if len(glow.colours) > 1}
    return min(((_beat(step, now) + 1) * step for step in steps), default=None)


def _beat(step: float, now: float) -> int:
    # The nudge keeps a wake-up at exactly the change from rounding to just before it.
    return int(now / step + 1e-6)
