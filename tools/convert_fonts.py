"""Converts X11's misc-fixed fonts to the files in `pi_app/display/fonts`.

    python tools/convert_fonts.py [FOLDER]

FOLDER holds the `.pcf.gz` files; Debian's `xfonts-base` puts them in the default one. Blank
columns are trimmed, which makes the fonts proportional. The first line of a converted file is
its height and the width of a space. Each other line is a character and its columns in
hexadecimal, with bit 0 on top.
"""

import gzip
import io
import sys
from dataclasses import dataclass
from pathlib import Path

import drawn_glyphs as drawn
from PIL import Image, ImageDraw, ImageFont

SOURCE = Path("/usr/share/fonts/X11/misc")
TARGET = Path(__file__).parent.parent / "pi_app" / "display" / "fonts"

_RANGES = (range(0x21, 0x7F), range(0xA1, 0xAD), range(0xAE, 0x180))
_GREEK = (range(0x388, 0x38B), range(0x38E, 0x3A2), range(0x3A3, 0x3CF))
_CYRILLIC = (range(0x401, 0x40D), range(0x40E, 0x450), range(0x451, 0x45D))
_OTHERS = "ȘșȚțƏəΆΌўџҐґ’‘“”«»…–—→←↔✓✗•€●▲■◆★✚"
CHARACTERS = "".join(chr(c) for span in (*_RANGES, *_GREEK, *_CYRILLIC) for c in span) + _OTHERS

Columns = list[int]
Sheet = tuple[str, str]


@dataclass(frozen=True)
class Recipe:
    source: str
    size: int
    above: int
    """Rows kept above the baseline."""
    below: int
    space: int
    sheets: tuple[Sheet, ...]


_STOPS = (drawn.STOPS, drawn.TAILED_STOPS)
_FOR_SMALL = (drawn.SIGNS_7, drawn.SMALL_LETTERS, drawn.SMALL_TAILED_STOPS)
_FOR_NORMAL = (drawn.MARKS_9, drawn.SIGNS_9, *_STOPS)

RECIPES = {
    "small": Recipe("5x8", 8, 7, 1, 2, _FOR_SMALL),
    "medium": Recipe("6x10", 10, 8, 2, 2, (drawn.SIGNS_7, *_STOPS)),
    "normal": Recipe("6x13", 13, 10, 2, 2, _FOR_NORMAL),
    "bold": Recipe("7x13B", 13, 10, 2, 3, (*_FOR_NORMAL, drawn.BOLD_LETTERS)),
    "large": Recipe("10x20", 20, 16, 4, 4, (drawn.MARKS_13,)),
}


def trimmed(columns: Columns) -> Columns:
    inked = [x for x, column in enumerate(columns) if column]
    return columns[inked[0] : inked[-1] + 1] if inked else []


def from_sheet(sheet: Sheet, above: int) -> dict[str, Columns]:
    characters, art = sheet
    rows = [line.split() for line in art.strip().splitlines()]
    standing = next((y for y, row in enumerate(rows) if "-" in row[0]), len(rows))
    del rows[standing : standing + 1]
    top = above - standing
    return {
        character: [
            sum(1 << top + y for y, dot in enumerate(column) if dot == "#")
            for column in zip(*picture, strict=True)
        ]
        for character, picture in zip(characters, zip(*rows, strict=True), strict=True)
    }


def from_font(font: ImageFont.FreeTypeFont, character: str, recipe: Recipe) -> Columns:
    """A glyph that pokes out above the rows kept is moved down rather than clipped."""
    margin = 4
    image = Image.new("1", (recipe.size + margin, margin + recipe.above + recipe.below))
    ImageDraw.Draw(image).text((1, margin + recipe.above), character, 1, font, anchor="ls")
    box = image.getbbox()
    top = min(margin, box[1]) if box else margin
    rows = range(recipe.above + recipe.below)
    return [sum(1 << y for y in rows if image.getpixel((x, top + y))) for x in range(image.width)]


def convert(recipe: Recipe, folder: Path) -> str:
    data = gzip.decompress((folder / f"{recipe.source}.pcf.gz").read_bytes())
    font = ImageFont.truetype(io.BytesIO(data), recipe.size, layout_engine=ImageFont.Layout.BASIC)
    absent = from_font(font, "\u4e00", recipe)
    glyphs = {character: from_font(font, character, recipe) for character in CHARACTERS}
    for sheet in recipe.sheets:
        glyphs |= from_sheet(sheet, recipe.above)
    if missing := [character for character, columns in glyphs.items() if columns == absent]:
        raise SystemExit(f"{recipe.source} lacks {' '.join(missing)}")
    lines = [f"{recipe.above + recipe.below} {recipe.space}"]
    for character, columns in sorted(glyphs.items()):
        lines.append(" ".join([character, *(f"{column:x}" for column in trimmed(columns))]))
    return "\n".join(lines) + "\n"


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else SOURCE
    for name, recipe in RECIPES.items():
        try:
            (TARGET / f"{name}.txt").write_text(convert(recipe, folder), encoding="utf-8")
        except FileNotFoundError as error:
            raise SystemExit(f"{error.filename} is missing: install xfonts-base.") from None


if __name__ == "__main__":
    main()
