"""Loads the shipped fonts, and measures words in them. A size is an em, in mm."""

import re
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

Face: TypeAlias = Literal["regular", "bold", "italic"]

CAPITAL = 0.676
"""The height of a capital letter, in ems."""
_FILES = {
    "regular": "Vollkorn-Regular",
    "bold": "Vollkorn-Bold",
    "italic": "Vollkorn-Italic",
    "signs": "Signs",
}
_SIGNS = re.compile("([●▲■◆★✚✓✗◀▶]+)")


@cache
def font(face: str) -> str:
    """Returns a face's name in reportlab, and loads it on first use."""
    name = _FILES[face]
    pdfmetrics.registerFont(TTFont(name, str(Path(__file__).parent / "fonts" / f"{name}.ttf")))
    return name


def runs(text: str, face: Face) -> list[tuple[str, str]]:
    """Splits text into stretches of one font each, since the serif lacks the seats' shapes."""
    parts = _SIGNS.split(text.replace("\u202f", "\u00a0"))
    return [(part, font("signs" if n % 2 else face)) for n, part in enumerate(parts) if part]


def width(text: str, size: float, face: Face = "regular", spacing: float = 0) -> float:
    letters = sum(pdfmetrics.stringWidth(part, name, size) for part, name in runs(text, face))
    return float(letters + spacing * max(len(text) - 1, 0))


def wrap(text: str, room: float, size: float, face: Face = "regular") -> list[str]:
    """Breaks at newlines and ordinary spaces. A word wider than `room` gets a line to itself."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        first, *rest = paragraph.split(" ")
        lines.append(first)
        for word in rest:
            if width(f"{lines[-1]} {word}", size, face) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines
