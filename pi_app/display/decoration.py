"""Draws what both text sizes put around their words: the title's rule, the bar and the picture."""

from pi_app.display.frame import HEIGHT, WIDTH, Bitmap, at, box, from_columns, rounded_box
from pi_app.model.pictures import Picture

BODY_TOP = 13
BAR_TOP = 50
MARGIN = 3
LABEL_TRIES = (("bold", False), ("normal", False), ("bold", True), ("normal", True))

_RULE = 11
_LARGEST_PICTURE = 48
_ARROW = (0x08, 0x1C, 0x3E, 0x7F)
_ARROWS = at(from_columns(_ARROW), 2, 0) | at(from_columns(_ARROW[::-1]), WIDTH - 6, 0)
_DOTS = from_columns((1 << _RULE, 0) * (WIDTH // 2))
_CHEQUER = from_columns((0x5555_5555_5555_5555, 0xAAAA_AAAA_AAAA_AAAA) * (WIDTH // 2))


def rule_ink(letters: Bitmap, width: int) -> Bitmap:
    """Draws the dotted rule under a title. It steps aside for the tails of g, p and y."""
    return _DOTS & box(0, _RULE, width, 1) & ~(letters << HEIGHT | letters >> HEIGHT)


def scroll_mark(cursor: int, choices: int, width: int) -> Bitmap:
    """Draws the cursor's place as a solid stretch of the title's rule, as on a scroll bar."""
    if choices < 2:
        return 0
    length = min(max(width // choices, 6), 24)
    return box((width - length) * cursor // (choices - 1), _RULE, length, 1)


def bar_ink(letters: Bitmap, top: int, *, can_pick: bool, arrows: bool) -> Bitmap:
    """Draws the current choice: lit if it can be picked, and otherwise in a dotted outline."""
    height = HEIGHT - top
    bar = rounded_box(0, top, WIDTH, height) if can_pick else dotted(top, WIDTH, height)
    return bar ^ (letters | (at(_ARROWS, 0, top + height // 2 - 4) if arrows else 0))


def dotted(top: int, width: int, height: int) -> Bitmap:
    """Draws the dotted outline of a choice that cannot be picked."""
    return (rounded_box(0, top, width, height) ^ box(1, top + 1, width - 2, height - 2)) & _CHEQUER


def text_width_beside(picture: Picture | None) -> int:
    """Returns the width that a picture leaves to the text."""
    return WIDTH - min(len(picture.columns), _LARGEST_PICTURE) - MARGIN if picture else WIDTH


def is_cropped(picture: Picture) -> bool:
    """Returns whether a picture is larger than a screen has room for."""
    return max(picture.height, len(picture.columns)) > _LARGEST_PICTURE


def picture_ink(picture: Picture, room: int) -> Bitmap:
    """Draws a picture beside a body of this height. A taller one also stands beside the title."""
    height = min(picture.height, _LARGEST_PICTURE)
    columns = [column & (1 << height) - 1 for column in picture.columns[:_LARGEST_PICTURE]]
    top = BODY_TOP + (room - height) // 2 if height <= room else (BODY_TOP + room - height) // 2
    return at(from_columns(columns), WIDTH - len(columns), top)
