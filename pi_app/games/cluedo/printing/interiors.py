"""The nine rooms seen from the door, in a frame 100 wide and 80 high with x = 0 in the middle."""

from itertools import pairwise

from pi_app.printing.pieces.art import Art, at, both, box, flat, oval, shape, stroke
from pi_app.printing.pieces.paints import BLACK, GOLD, LINEN, RED, SILVER, WHITE, WOOD

_DARK, _NIGHT, _LEAF, _COPPER = "#472815", "#27406b", "#3f8f4a", "#d07a42"
_SPINES = ("#9c2f2f", "#3f76a8", GOLD, "#4d8a5a", LINEN, "#8a559a", _COPPER)


def _room(wall: str, floor: str, tile: str | None = None) -> Art:
    """Draws a papered wall, and boards or tiles that run towards the middle."""
    art = box(-52, -2, 104, 60, wall) + box(-52, 58, 104, 24, floor)
    rows = ((58, 1.0), (63, 1.2), (70, 1.48), (81, 1.92))
    for column in range(-6, 6):
        x = 9 * column
        art += stroke(f"M{x} 58L{x * 1.92} 81", _DARK, 0.2)
        for row, ((top, far), (low, near)) in enumerate(pairwise(rows)):
            if tile and (row + column) % 2:
                art += flat(
                    f"M{x * far} {top}H{(x + 9) * far}L{(x + 9) * near} {low}H{x * near}Z", tile
                )
    return art + box(-52, 55, 104, 3, LINEN) + box(-52, -2, 104, 5, LINEN)


def _window(curtain: str) -> Art:
    drape = shape("M2-2H14V40H9Q8 30 11 24Q3 16 2-2Z", curtain) + stroke("M10 24H14", GOLD, 1.2)
    return (
        box(-11, 0, 22, 36, _NIGHT)
        + oval(-3, 17, 2.6, LINEN, line=0)
        + stroke("M0 0V36M-11 12H11M-11 24H11M-11 36H11", LINEN, 0.8)
        + both(drape)
        + box(-15, -3, 30, 2, GOLD)
    )


def _plant() -> Art:
    leaf = shape("M0 0Q-6-13 0-24Q6-13 0 0Z", _LEAF, 0.35) + stroke("M0 0V-20", "#bfe3b0", 0.3)
    fan = [s for turn in (-62, 62, -32, 32, 0) for s in at(0, -9, leaf, turn=turn)]
    return fan + shape("M-6-9H6L4 0H-4Z", _COPPER) + box(-7, -11, 14, 2.5, _COPPER)


def _candle() -> Art:
    return box(-0.8, -6, 1.6, 6, WHITE, 0.25) + shape(
        "M0-10.5Q2.4-7 0-6.3Q-2.4-7 0-10.5Z", "#f59a2b", 0.2
    )


def _branches() -> Art:
    arms = "M0 2Q6 9 7 0M0 3Q14 13 15-1"
    lit = (
        stroke(arms, BLACK, 1.6)
        + stroke(arms, GOLD, 0.9)
        + at(7, 0, _candle())
        + at(15, -1, _candle())
    )
    return both(lit) + oval(0, 4, 2, GOLD, 4)


def _armchair(colour: str) -> Art:
    return (
        shape("M-9-8V-22Q0-30 9-22V-8Z", colour)
        + both(box(7, -3, 2, 3, _DARK) + oval(4, -20, 0.4, BLACK))
        + box(-9, -10, 18, 7, colour)
        + both(shape("M7-3V-13Q10-18 13-13L11-3Z", colour))
    )


def _picture() -> Art:
    hills = flat("M-10 14V10L-4 5 1 10 5 7 10 11V14Z", "#3d7048")
    return box(-12, 0, 24, 16, GOLD) + box(-10, 2, 20, 12, "#bcd9e4") + hills


def _kitchen() -> Art:
    pan = stroke("M0 0V9", BLACK, 1.2) + oval(0, 13, 5, _COPPER) + oval(0, 13, 3.2, None, line=0.25)
    return (
        _room("#d6e6e6", WHITE, "#6f98a8")
        + box(-22, 2, 6, 36, "#44444c")
        + box(-42, 37, 44, 27, "#44444c")
        + box(-44, 35, 48, 3, SILVER)
        + box(-38, 43, 17, 16, "#777780")
        + box(-18, 43, 16, 16, BLACK)
        + flat("M-16 58Q-17 51-13 49L-12 53Q-11 47-8 46Q-8 52-5 51Q-3 55-4 58Z", "#f59a2b")
        + stroke("M-34 47H-25", GOLD, 1.2)
        + box(-39, 25, 14, 10, _COPPER)
        + shape("M-40 25Q-32 19-24 25Z", _COPPER)
        + stroke("M-34 19Q-37 15-34 12Q-31 9-34 6M-29 19Q-32 15-29 12", "#6f98a8", 0.7)
        + stroke("M-8 10H46", WOOD, 1.6)
        + at(0, 10, pan, 0.8)
        + at(12, 10, pan)
        + at(26, 10, pan, 1.2)
        + at(40, 10, pan, 0.9)
        + at(28, 0, both(box(14, 53, 3, 20, WOOD)) + box(-19, 50, 38, 4, "#d8b27a"))
        + shape("M13 50Q13 42 20 42Q27 42 27 50Z", "#c98f45")
        + stroke("M17 44L18 47M21 43.5L22 47")
        + oval(35, 42.5, 2.6, RED)
        + oval(39.5, 42.5, 2.6, "#8dba48")
        + shape("M30 44H44Q42 50 37 50Q32 50 30 44Z", WHITE)
    )


def _ballroom() -> Art:
    piano = (
        shape("M-18-16L14-33 16-31-10-16Z", BLACK)
        + stroke("M10-29V-16M-17-9V2M15-9V2M-2-9V0", BLACK, 1.6)
        + shape("M-20-16H14Q20-16 20-8H-20Z", BLACK)
        + box(-23, -13, 15, 3, WHITE)
        + stroke("M-21-13V-11M-18-13V-11M-15-13V-11M-11-13V-11", BLACK, 0.8)
    )
    return (
        _room("#f5e3b8", "#e9c585", "#c08f48")
        + both(at(34, 11, _window(RED)))
        + stroke("M0 3V20", WOOD, 0.8)
        + at(0, 19, _branches())
        + both(oval(6, 29, 0.9, WHITE, 1.8) + oval(12, 29, 0.9, WHITE, 1.8))
        + at(2, 71, piano, 1.05)
    )


def _conservatory() -> Art:
    bars = [
        s
        for turn in range(-90, 91, 30)
        for s in at(0, 36, stroke("M0-12V-60", WHITE, 1), turn=turn)
    ]
    return (
        _room("#a9d3d8", "#e4e0d0", "#9dbb98")
        + bars
        + stroke(
            "M-12 55V36C-12 20 12 20 12 36V55M-28 55V36C-28-1 28-1 28 36V55M-44 55V20M44 55V20",
            WHITE,
            1.2,
        )
        + both(stroke("M0 44Q2 26 9 44M0 44Q4 30 13 58", "#2f6fc0", 0.7))
        + oval(0, 66, 18, LINEN, 6)
        + oval(0, 65, 15, "#4fa3c0", 3.6)
        + shape("M-2 50L-3 65H3L2 50Z", LINEN)
        + shape("M-10 46H10Q8 52 0 52Q-8 52-10 46Z", LINEN)
        + both(at(36, 70, _plant(), 1.3) + at(24, 78, _plant(), 0.55))
    )


def _dining_room() -> Art:
    chair = shape("M-5 0V-16Q0-21 5-16V0Z", WOOD) + shape("M-3 0V-14.6Q0-18 3-14.6V0Z", GOLD, 0.3)
    glass = shape("M-2-7H2Q2-3 0-3Q-2-3-2-7Z", RED, 0.3) + stroke("M0-3V0M-1.5 0H1.5")
    return (
        _room("#b4555a", "#a9744a")
        + both(
            at(32, 9, _picture())
            + at(27, 50, chair)
            + at(13, 50, chair)
            + box(33, 62, 4, 13, _DARK)
        )
        + shape("M-33 47H33L43 57H-43Z", WHITE)
        + shape("M-43 57H43V67Q32 71 21 67Q10 71 0 67Q-10 71-21 67Q-32 71-43 67Z", LINEN)
        + both(
            oval(29, 53, 5.5, SILVER, 1.8) + oval(13, 53, 5.5, SILVER, 1.8) + at(20.5, 51, glass)
        )
        + shape("M-1 34V49L-4 52H4L1 49V34Z", GOLD)
        + at(0, 27, _branches(), 0.9)
    )


def _billiard_room() -> Art:
    lamp = (
        stroke("M0 3V15")
        + flat("M-7 22L-13 38H13L7 22Z", "#f7edc4")
        + shape("M-8 22Q0 7 8 22Z", "#1f7a50")
    )
    balls = ((-18, 50, WHITE), (10, 46, RED), (15, 48, RED), (9, 50, RED), (-2, 45, GOLD))
    return (
        _room("#cdb48c", "#7a5638")
        + both(
            at(13, 0, lamp)
            + stroke("M38 10V44M42 10V46M46 10V48", WOOD, 0.9)
            + box(35, 16, 14, 2, _DARK)
        )
        + both(shape("M30 62H39Q41 68 36.5 76H32.5Q28 68 30 62Z", _DARK))
        + shape("M-28 39H28L44 58V64H-44V58Z", WOOD)
        + shape("M-26 41H26L38 56H-38Z", "#35a571")
        + stroke("M-44 58H44")
        + both(
            oval(25.5, 41.6, 1.8, BLACK, 0.9)
            + oval(36.5, 55.3, 2.4, BLACK, 1.2)
            + oval(31, 48, 1.8, BLACK, 1)
        )
        + [s for x, y, colour in balls for s in oval(x, y, 2, colour, line=0.3)]
        + stroke("M-22 51L-47 58", LINEN, 1.1)
    )


def _library() -> Art:
    art = _room(_DARK, "#567c98")
    for row in range(4):
        y = 15 + 13 * row
        for i in range(28):
            height = 7 + (i * 5 + row * 3) % 4
            art += box(
                -49 + 3.5 * i, y - height, 3.2, height, _SPINES[(i * i + 3 * row + i // 3) % 7], 0.2
            )
        art += box(-52, y, 104, 2, WOOD)
    rungs = "".join(f"M{-30 - i} {12 + 9 * i}H{-20 - i}" for i in range(7))
    ladder = f"M-29 4L-37 73M-19 4L-27 73{rungs}"
    return (
        art
        + both(box(15, 3, 3, 54, WOOD))
        + stroke(ladder, BLACK, 2.4)
        + stroke(ladder, "#e3c088", 1.5)
        + oval(16, 73, 28, LINEN, 5)
        + at(20, 74, _armchair("#b8443a"), 1.25)
    )


def _lounge() -> Art:
    return (
        _room("#e7b9ac", "#a8554f")
        + at(0, 7, _picture())
        + box(-17, 31, 34, 28, LINEN)
        + box(-20, 28, 40, 3.5, WHITE)
        + shape("M-11 59V43Q0 33 11 43V59Z", BLACK)
        + flat("M-8 58Q-10 51-5 47L-3 51Q-3 44 2 42Q1 49 6 48Q10 54 8 58Z", "#f58a24")
        + flat("M-4 58Q-4 53 0 50Q5 54 4 58Z", "#ffe07a")
        + both(
            at(16, 28, _candle())
            + stroke("M35 20V27", WOOD, 1)
            + shape("M30 21L32 13H38L40 21Z", LINEN)
        )
        + oval(0, 70, 26, LINEN, 6)
        + oval(0, 70, 21, None, 4, 0.3)
        + both(at(33, 72, _armchair("#2f8570"), 1.15))
    )


def _hall() -> Art:
    art = _room("#e6dfcf", WHITE, "#55525c") + shape("M-9 28V14C-9 3 9 3 9 14V28Z", _NIGHT)
    art += stroke("M0 6V28M-9 16H9", LINEN, 0.7)
    for step in range(9):
        y, half = 28 + 4.2 * step, 12 + 1.6 * step
        art += box(-half, y, 2 * half, 4.2, LINEN, 0.3) + box(
            -half * 0.6, y, half * 1.2, 4.2, RED, 0.3
        )
    posts = "".join(f"M{13 + 3 * i} {20 + 8 * i}V{30 + 8 * i}" for i in range(5))
    clock = (
        box(-4, 26, 8, 36, WOOD)
        + shape("M-5.5 28V17Q0 10 5.5 17V28Z", WOOD)
        + oval(0, 21, 4, WHITE)
    )
    return (
        art
        + both(
            stroke(posts, _DARK, 0.9)
            + stroke("M12 18L26 54V66", _DARK, 1.8)
            + oval(26, 52, 2, GOLD)
        )
        + at(-40, 0, clock + stroke("M0 18V21L2 22M0 32V48") + oval(0, 49, 2.2, GOLD))
        + at(40, 64, _plant(), 0.8)
    )


def _study() -> Art:
    drawers = [
        s
        for y in (53, 60, 67)
        for s in box(15, y, 15, 5.5, "#9a6638", 0.3) + oval(22.5, y + 2.7, 0.8, GOLD)
    ]
    return (
        _room("#c5b1d0", "#8a6244")
        + at(0, 9, _window("#3d7048"))
        + at(-33, 10, _picture(), 0.9)
        + at(0, 62, _armchair("#9c3a2c"))
        + both(box(13, 50, 19, 24, WOOD) + drawers)
        + box(-13, 50, 26, 6, WOOD)
        + box(-35, 47, 70, 3.5, _DARK)
        + stroke("M-24 46V36M-28 46.4H-20", GOLD, 1.4)
        + shape("M-32 37Q-32 31-24 31Q-16 31-16 37Z", "#2f8f52")
        + shape("M-9 47V44Q-4 42 0 44.6Q4 42 9 44V47Z", WHITE)
        + box(13, 44, 4, 3, BLACK)
        + shape("M15 44Q13 36 20 31Q20 39 15 44Z", WHITE, 0.3)
        + stroke("M29 40V46M25 46.4H33", GOLD, 1.4)
        + oval(29, 34, 7, "#5fa6c4")
        + flat(
            "M24 31Q28 27 30 30Q32 33 27 35Q22 37 24 31ZM30 35Q35 33 34 37Q33 41 30 35Z", "#ecd9ae"
        )
    )


INTERIORS = {
    "kitchen": _kitchen,
    "ballroom": _ballroom,
    "conservatory": _conservatory,
    "dining_room": _dining_room,
    "billiard_room": _billiard_room,
    "library": _library,
    "lounge": _lounge,
    "hall": _hall,
    "study": _study,
}
