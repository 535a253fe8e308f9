"""The six weapons, each drawn round the origin and within about 38 units of it."""

from pi_app.printing.pieces.art import Art, at, both, box, flat, oval, shape, stroke
from pi_app.printing.pieces.paints import BLACK, GOLD, LINEN, RED, SILVER, STEEL, WHITE, WOOD


def _dagger() -> Art:
    grip = [s for y in range(16, 30, 3) for s in stroke(f"M-3 {y + 1}L3 {y - 1}", GOLD, 0.6)]
    upright = (
        shape("M0-41Q7-22 5.5 10H-5.5Q-7-22 0-41Z", SILVER)
        + shape("M0-41Q7-22 5.5 10H0Z", STEEL)
        + shape("M-3 12Q-4.6 21-2.6 31H2.6Q4.6 21 3 12Z", WOOD)
        + grip
        + shape("M-14 6Q0 11 14 6L15 9.6Q0 17-15 9.6Z", GOLD)
        + both(oval(15, 7.4, 2.6, GOLD))
        + oval(0, 33.5, 4.2, GOLD)
        + oval(0, 33.5, 1.8, RED)
        + oval(0, 11, 2, RED)
    )
    return at(0, 0, upright, turn=45)


def _candlestick() -> Art:
    return (
        shape("M0-36Q7-27 0-23Q-6-26 0-36Z", "#f59a2b")
        + flat("M0-30Q3-26 0-24Q-2.6-26 0-30Z", WHITE)
        + shape("M-3.4-22H3.4V-4H-3.4Z", WHITE)
        + shape("M-3.4-22H3.4V-17Q2-13 1-18Q-1-9-2-18H-3.4Z", LINEN, 0.3)
        + shape(
            "M-5-4H5L4 3 2 5Q8 10 2.4 17V22Q4 28 15 30V34H-15V30Q-4 28-2.4 22V17Q-8 10-2 5L-4 3Z",
            GOLD,
        )
        + oval(0, -4, 10, GOLD, 1.8)
        + oval(0, 20, 5, GOLD, 1.5)
        + stroke("M-15 30H15M-4 3H4")
        + stroke("M-2 8Q-3.4 11-1.6 14M-4 27L-9 28.8", WHITE, 0.8)
    )


def _revolver() -> Art:
    level = (
        stroke("M-13 2Q-13 13-4 12Q3 11 2 2", BLACK, 1.4)
        + stroke("M-7 2Q-8 7-4 8.5", BLACK, 1.4)
        + shape("M-18-11L-25-17-21-18-14-13Z", STEEL)
        + shape("M29-13L32-17H34V-13Z", STEEL)
        + box(4, -7, 20, 3, STEEL)
        + box(3, -13, 32, 6, SILVER)
        + shape("M-15-14H6V1L3 4H-17L-25-2Q-19-6-15-14Z", STEEL)
        + shape("M-24-4L-15 3Q-21 11-19 23Q-27 26-34 22Q-33 6-24-4Z", WOOD)
        + box(-12, -12, 15, 12, SILVER)
        + stroke("M-7-9H2M-7-6H2M-7-3H2", BLACK, 0.9)
        + oval(-25, 11, 1.7, GOLD)
    )
    return at(1, -1, level, turn=-12)


def _rope() -> Art:
    hemp = "#dcb273"
    twist = shape("M-3.4-2.4Q1-3.6 3.4 2.4Q-1 3.6-3.4-2.4Z", hemp, 0.4)
    coils: Art = []
    for x, y, radius in ((-5, -5, 21), (0, -4, 21), (5, -3, 21)):
        coils += oval(x, y, radius, None, line=4.4)
        for turn in range(0, 360, 10):
            coils += at(x, y, at(0, -radius, twist), turn=turn)
    tail = "M0 18Q-2 31-20 30M3 18Q8 31 22 28"
    knot = [s for x in (-6, -2, 2, 6) for s in oval(x, 17, 2.3, hemp, 6)]
    fray = stroke(
        "M-21 30L-26 28M-21 30H-27M-21 30L-26 32.4M23 28L27 25M23 28L29 27M23 28L28 30", WOOD
    )
    return coils + fray + stroke(tail, BLACK, 4.6) + stroke(tail, hemp, 3.6) + knot


def _lead_pipe() -> Art:
    upright = (
        shape("M-5 34V-14Q-5-31 12-31H17V-21H12Q5-21 5-14V34Z", STEEL)
        + stroke("M-2 26V-14Q-2-27.6 12-28", WHITE, 1.1)
        + box(-7, 27, 14, 8, SILVER)
        + box(-6.5, -11, 13, 4, SILVER)
        + box(15, -33, 7, 14, SILVER)
        + stroke("M-7 29.6H7M-7 32.2H7M17.4-33V-19M19.7-33V-19M5 6Q1 9 5 13", BLACK, 0.4)
    )
    return at(-4, -4, upright, turn=42)


def _cosh() -> Art:
    grip = [s for y in range(9, 24, 3) for s in stroke(f"M-3.2 {y}H3.2", LINEN, 0.5)]
    upright = (
        stroke("M0 27C-9 31-6 38 0 38S9 31 0 27", WOOD, 1.6)
        + shape("M-3.4 6L-6.6-29Q-6.6-37 0-37Q6.6-37 6.6-29L3.4 6Z", BLACK)
        + stroke("M-1.6 0L-3.8-29Q-3.6-33-1-34", STEEL, 1.2)
        + box(-3.4, 6, 6.8, 20, WOOD)
        + grip
        + box(-4.8, 4, 9.6, 3, GOLD)
        + oval(0, 27, 4.2, GOLD)
    )
    return at(0, 0, upright, turn=45)


def _spanner() -> Art:
    upright = (
        shape(
            "M-5-37V-26L0-23 5-26V-37C16-32 15-19 4.4-14V22"
            "C12 27 8 37 0 37C-8 37-12 27-4.4 22V-14C-15-19-16-32-5-37Z",
            SILVER,
        )
        + box(-1.8, -11, 3.6, 30, STEEL)
        + shape("M0 25L3.6 27V31.4L0 33.4-3.6 31.4V27Z", BLACK)
    )
    return at(0, 0, upright, turn=-45)


ARMS = {
    "dagger": _dagger,
    "candlestick": _candlestick,
    "revolver": _revolver,
    "rope": _rope,
    "lead_pipe": _lead_pipe,
    "cosh": _cosh,
    "spanner": _spanner,
}
LOCAL_ARMS = {("fr", "lead_pipe"): "cosh"}
"""The French game has a Matraque where the others have a pipe. `weapons.js` says the same."""
