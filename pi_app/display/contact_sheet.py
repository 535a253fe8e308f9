"""Writes many screens into one picture."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from pi_app.display.frame import HEIGHT, WIDTH
from pi_app.display.screen import render_parts
from pi_app.prompts import Page

_MARGIN = 10
_CAPTION = 14


def write_contact_sheet(
    pages: Sequence[Page], path: Path, columns: int = 4, scale: int = 3
) -> None:
    """Writes a PNG of enlarged screens, part by part. One that is cut has a red border."""
    screens = [(page, *part) for page in pages for part in enumerate(render_parts(page), 1)]
    width, height = WIDTH * scale, HEIGHT * scale
    across, down = width + 2 * _MARGIN, height + 2 * _MARGIN + _CAPTION
    sheet = Image.new("RGB", (across * columns, down * -(-len(screens) // columns)), "#3a3a40")
    pen = ImageDraw.Draw(sheet)
    for index, (page, part, frame) in enumerate(screens):
        x, y = index % columns * across + _MARGIN, index // columns * down + _MARGIN + _CAPTION
        label = f"{page.prompt.id}  {page.language}  {page.cursor}" + f"  part {part}" * page.large
        alarm = None if frame.fits else "#ff5050"
        pen.text((x, y - _CAPTION - 5), f"{label}  CUT" if alarm else label, alarm or "#cccccc")
        pen.rectangle((x - 5, y - 5, x + width + 4, y + height + 4), "black", alarm)
        lit = frame.image.resize((width, height), Image.Resampling.NEAREST)
        sheet.paste("#dff2ff", (x, y), lit)
    sheet.save(path)
