"""This draws the test pattern. A wrong controller shifts or scrambles it, and dead pixels show."""

from functools import cache

from pi_app.display.font import draw_line
from pi_app.display.frame import HEIGHT, WIDTH, at, box, pack

_SQUARE, _ZOOM = 7, 4


@cache
def screen_pattern(screen: int) -> bytes:
    """Draws the screen's number between two chessboards, in a frame on the outermost pixels."""
    ink = box(0, 0, WIDTH, HEIGHT) ^ box(1, 1, WIDTH - 2, HEIGHT - 2)
    for left in (4, WIDTH - 4 - 4 * _SQUARE):
        for row in range(8):
            for column in range(row % 2, 4, 2):
                ink |= box(left + column * _SQUARE, 4 + row * _SQUARE, _SQUARE, _SQUARE)
    digit = draw_line(str(screen), "bold", WIDTH).ink
    dots = [divmod(bit, HEIGHT) for bit in range(digit.bit_length()) if digit >> bit & 1]
    xs, ys = zip(*dots, strict=True)
    left = (WIDTH - (min(xs) + max(xs) + 1) * _ZOOM) // 2
    top = (HEIGHT - (min(ys) + max(ys) + 1) * _ZOOM) // 2
    for x, y in dots:
        ink |= at(box(0, 0, _ZOOM, _ZOOM), left + x * _ZOOM, top + y * _ZOOM)
    return pack(ink)
