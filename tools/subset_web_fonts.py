#!/usr/bin/env python3
"""Writes the pages' fonts, and the style sheet that declares them, from Vollkorn and DejaVu Sans.

    sudo apt install fonts-vollkorn fonts-dejavu-core
    pip install fonttools brotli
    python3 tools/subset_web_fonts.py [/usr/share/fonts/truetype]

Each face is split by script, and a browser fetches only the files that a page's text needs.
The same sources and library versions give the same bytes.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

OUT = Path(__file__).parents[1] / "pi_app/web/shared/static/fonts"
FAMILY = "Parlour"

FACES = {
    "Regular": (400, "normal"),
    "Bold": (700, "normal"),
    "Italic": (400, "italic"),
    "BoldItalic": (700, "italic"),
}
SCRIPTS = {
    "latin": "20-7E,A0-FF,152-153,178,2009,2010-2015,2018-201E,2022,2026,202F,2039-203A,20AC,2212",
    "latin-extended": "100-151,154-177,179-17F,18F,1A0-1A1,1AF-1B0,1CD-1DC,218-21B,259,2BB-2BC,"
    "300-30C,323,326-328,1E80-1E85,1E9E,1EA0-1EF9",
    "greek": "384-3CE",
    "cyrillic": "400-45F,490-493,49A-49B,4A2-4A3,4AE-4B1,4BA-4BB,4D8-4D9,4E8-4E9,2116",
}
SIGNS = "2190-2193,25A0,25B2,25B6,25BC,25C0,25C6,25CF,2605,2713,2717,271A"
"""The arrows, the seats' shapes and the notebook's marks, which all come from DejaVu Sans."""

ASCENT, DESCENT = 0.91, 0.25
"""In ems. Vollkorn's own deep descent would lift text above the middle of every button."""


def use_lining_figures(font: TTFont) -> None:
    """Makes figures as tall as capitals by default, since canvas text cannot ask for that."""
    table = font["GSUB"].table
    lining = {}
    for record in table.FeatureList.FeatureRecord:
        if record.FeatureTag == "lnum":
            for index in record.Feature.LookupListIndex:
                for part in table.LookupList.Lookup[index].SubTable:
                    lining |= getattr(part, "ExtSubTable", part).mapping
    for cmap in font["cmap"].tables:
        for digit in b"0123456789":
            if digit in cmap.cmap:
                cmap.cmap[digit] = lining.get(cmap.cmap[digit], cmap.cmap[digit])


def write_subset(source: Path, ranges: str, name: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    if "0" in map(chr, subset.parse_unicodes(ranges)):
        use_lining_figures(font)
    options = subset.Options(layout_features=["kern", "ccmp", "locl", "mark"], hinting=False)
    options.drop_tables.append("FFTM")
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(ranges))
    subsetter.subset(font)
    em, hhea, os2 = font["head"].unitsPerEm, font["hhea"], font["OS/2"]
    hhea.ascent = os2.sTypoAscender = os2.usWinAscent = round(ASCENT * em)
    os2.usWinDescent = round(DESCENT * em)
    hhea.descent = os2.sTypoDescender = -os2.usWinDescent
    hhea.lineGap = os2.sTypoLineGap = 0
    font.flavor = "woff2"
    font.save(OUT / name)


def font_face(name: str, weight: int, style: str, ranges: str) -> str:
    listed = ", ".join(f"U+{span}" for span in ranges.split(","))
    face = f"font-family: {FAMILY}; font-weight: {weight}; font-style: {style};"
    return f"@font-face {{ {face} src: url({name}); unicode-range: {listed}; }}\n"


def main(sources: Path) -> None:
    OUT.mkdir(exist_ok=True)
    write_subset(sources / "dejavu/DejaVuSans.ttf", SIGNS, "signs.woff2")
    rules = ["/* Written by tools/subset_web_fonts.py. */\n"]
    for face, (weight, style) in FACES.items():
        for script, ranges in SCRIPTS.items():
            name = f"{face.lower()}-{script}.woff2"
            write_subset(sources / f"vollkorn/Vollkorn-{face}.ttf", ranges, name)
            rules.append(font_face(name, weight, style, ranges))
        rules.append(font_face("signs.woff2", weight, style, SIGNS))
    (OUT / "fonts.css").write_text("".join(rules), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts/truetype"))
