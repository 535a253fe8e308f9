"""Defines a finished screen, and the bitmaps that it is made of.

A bitmap is one big integer in which bit `64 * x + y` is the pixel at (x, y). Moving a whole
line of text is then one shift, and drawing it is one `|`.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from pi_app.model.frozen import frozen

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH = 128
HEIGHT = 64
_PAGES = HEIGHT // 8

Bitmap: TypeAlias = int


def from_columns(columns: Iterable[int]) -> Bitmap:
    """Builds a bitmap from columns, in each of which bit 0 is the top pixel."""
    return int.from_bytes(
        b"".join(column.to_bytes(_PAGES, "little") for column in columns), "little"
    )


def at(ink: Bitmap, x: int, y: int) -> Bitmap:
    """Moves a bitmap right by `x` and down by `y`."""
    return ink << x * HEIGHT + y


def box(x: int, y: int, width: int, height: int) -> Bitmap:
    """Returns a filled rectangle."""
    column = ((1 << height) - 1).to_bytes(_PAGES, "little")
    return at(int.from_bytes(column * width, "little"), x, y)


def rounded_box(x: int, y: int, width: int, height: int) -> Bitmap:
    """Returns a filled rectangle without its four corner pixels."""
    return box(x + 1, y, width - 2, height) | box(x, y + 1, width, height - 2)


def pack(ink: Bitmap) -> bytes:
    """Converts a bitmap to the bytes of `Frame.pixels`."""
    by_column = ink.to_bytes(WIDTH * _PAGES, "little")
    return b"".join(by_column[page::_PAGES] for page in range(_PAGES))


@frozen
class Frame:
    """Holds the pixels of one screen, and the text that they show."""

    pixels: bytes
    """In the controllers' order: 8 pages of 128 columns, with bit 0 on top."""
    text: tuple[str, ...] = ()
    """The lines drawn, from the title down. The current choice is last, wherever it stands."""
    fits: bool = True
    """False if anything was cut, or a letter was missing."""
    news_shown: int = 0
    secret: bool = False
    """Whether this is a part of a secret, whose length its time on screen must not tell."""

    @cached_property
    def image(self) -> "Image":
        """Returns the screen as a one-bit Pillow image."""
        from PIL import Image

        by_column = b"".join(self.pixels[x::WIDTH] for x in range(WIDTH))
        sideways = Image.frombytes("1", (HEIGHT, WIDTH), by_column, "raw", "1;R")
        return sideways.transpose(Image.Transpose.TRANSPOSE)


BLANK = Frame(bytes(WIDTH * _PAGES))
