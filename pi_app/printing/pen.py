"""A vector pen over reportlab, in millimetres, with y running down and angles clockwise.

Every shape takes the keywords of `Paint`. With neither `fill` nor `stroke` it is outlined in ink.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO, Literal, TypeAlias, TypedDict, Unpack

from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from pi_app.printing import lettering
from pi_app.printing.lettering import CAPITAL, Face
from pi_app.printing.palette import INK, WHITE
from pi_app.printing.paths import Point, polar, star, steps
from pi_app.seats import STYLES, Seat

MM = 72 / 25.4
Align: TypeAlias = Literal["left", "centre", "right"]
Outline: TypeAlias = str | Sequence[Point]
"""SVG path data without arcs, or the corners of a polygon."""

_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_ARM = (0.36, 0.95), (0.36, 0.36), (0.95, 0.36)
_SHAPES: dict[str, Sequence[Point]] = {
    "triangle": [polar(1.2, 120 * n, 0, 0.2) for n in range(3)],
    "square": [polar(1.17, 45 + 90 * n) for n in range(4)],
    "diamond": [polar(1.1, 90 * n) for n in range(4)],
    "star": star(0, 0.08, 1.15, 0.6),
    "cross": [((z := complex(*p) * (-1j) ** n).real, z.imag) for n in range(4) for p in _ARM],
}


class Paint(TypedDict, total=False):
    fill: str | None
    stroke: str | None
    width: float
    dash: Sequence[float]


class Pen:
    def __init__(self, file: BinaryIO, size: Point, title: str = "") -> None:
        self.canvas: Any = Canvas(
            file, invariant=True, pageCompression=1, initialFontName=lettering.font("regular")
        )
        """Already in millimetres with y down, so text drawn straight on it is upside down."""
        self.canvas.setTitle(title)
        self.canvas.setAuthor("Parlour")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self._usual = size
        self.width, self.height = size
        self.pages = 0

    def page(self, width: float | None = None, height: float | None = None) -> None:
        """Starts a page, the first one too. It is the kit's paper unless a size is given."""
        if self.pages:
            self.canvas.showPage()
        self.pages += 1
        self.width, self.height = width or self._usual[0], height or self._usual[1]
        self.canvas.setPageSize((self.width * MM, self.height * MM))
        self.canvas.transform(MM, 0, 0, -MM, 0, self.height * MM)
        self.canvas.setLineJoin(1)

    def finish(self) -> None:
        self.canvas.save()

    @contextmanager
    def at(self, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1) -> Iterator[None]:
        """Moves the origin to (x, y), then turns and scales about it."""
        self.canvas.saveState()
        self.canvas.translate(x, y)
        if turn:
            self.canvas.rotate(turn)
        if scale != 1:
            self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    @contextmanager
    def clip(self, outline: Outline) -> Iterator[None]:
        with self.at():
            self.canvas.clipPath(self._path(outline), stroke=0, fill=0)
            yield

    def stamp(self, name: str, draw: Callable[["Pen"], None]) -> None:
        """Draws at the origin something that the file holds once, however often it is used."""
        if not self.canvas.hasForm(name):
            self.canvas.beginForm(name, -2000, -2000, 2000, 2000)
            draw(self)
            self.canvas.endForm()
        self.canvas.doForm(name)

    def path(self, outline: Outline, **paint: Unpack[Paint]) -> None:
        self.canvas.drawPath(self._path(outline), fillMode=FILL_NON_ZERO, **self._load(paint))

    def polygon(self, points: Sequence[Point], **paint: Unpack[Paint]) -> None:
        self.path(points, **paint)

    def polyline(self, points: Sequence[Point], **paint: Unpack[Paint]) -> None:
        self.canvas.drawPath(self._path(points, close=False), **self._load(paint))

    def line(self, x1: float, y1: float, x2: float, y2: float, **paint: Unpack[Paint]) -> None:
        self._load(paint)
        self.canvas.line(x1, y1, x2, y2)

    def rect(
        self, x: float, y: float, w: float, h: float, radius: float = 0, **paint: Unpack[Paint]
    ) -> None:
        if radius:
            self.canvas.roundRect(x, y, w, h, radius, **self._load(paint))
        else:
            self.canvas.rect(x, y, w, h, **self._load(paint))

    def circle(self, x: float, y: float, radius: float, **paint: Unpack[Paint]) -> None:
        self.ellipse(x, y, radius, radius, **paint)

    def ellipse(self, x: float, y: float, rx: float, ry: float, **paint: Unpack[Paint]) -> None:
        self.canvas.ellipse(x - rx, y - ry, x + rx, y + ry, **self._load(paint))

    def seat(self, seat: Seat, x: float, y: float, radius: float, *, number: bool = True) -> None:
        """Draws a seat's shape in its colour, with its number."""
        style = STYLES[seat]
        with self.at(x, y, scale=radius):
            if style.shape == "circle":
                self.circle(0, 0, 0.95, fill=style.ink, stroke=INK, width=0.07)
            else:
                self.polygon(_SHAPES[style.shape], fill=style.ink, stroke=INK, width=0.07)
            if number:
                colour = INK if style.colour in ("white", "yellow") else WHITE
                low = {"triangle": 0.52, "star": 0.42}.get(style.shape, 0.33)
                self.text(0, low, str(seat), 1, face="bold", colour=colour, align="centre")

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        *,
        face: Face = "regular",
        colour: str = INK,
        align: Align = "left",
        fit: float | None = None,
        spacing: float = 0,
        middle: bool = False,
    ) -> float:
        """Draws one line, shrunk to the width `fit` if need be. Returns its width.

        `y` is the baseline, or with `middle` half way up a capital. `size` is the em, in mm.
        """
        wide = lettering.width(text, size, face, spacing)
        if fit is not None and wide > fit:
            size, spacing, wide = size * fit / wide, spacing * fit / wide, fit
        line = self.canvas.beginText()
        line.setTextTransform(
            1, 0, 0, -1, x - wide * _SHARE[align], y + middle * size * CAPITAL / 2
        )
        line.setFillColor(_rgb(colour))
        line.setCharSpace(spacing)
        for part, font in lettering.runs(text, face):
            line.setFont(font, size)
            line.textOut(part)
        self.canvas.drawText(line)
        return wide

    def paragraph(
        self,
        x: float,
        y: float,
        w: float,
        text: str,
        size: float,
        *,
        height: float | None = None,
        face: Face = "regular",
        colour: str = INK,
        align: Align = "left",
        leading: float = 1.28,
        middle: bool = False,
    ) -> float:
        """Wraps in a box whose top left is (x, y), and returns the y under the last line.

        With a `height` the letters shrink until they fit, and `middle` centres them in it.
        """
        lines = lettering.wrap(text, w, size, face)
        while height and len(lines) * size * leading > height:
            size *= 0.97
            lines = lettering.wrap(text, w, size, face)
        step = size * leading
        if height and middle:
            y += (height - len(lines) * step) / 2
        for n, line in enumerate(lines):
            at = x + w * _SHARE[align], y + (n + 0.5) * step
            self.text(*at, line, size, face=face, colour=colour, align=align, fit=w, middle=True)
        return y + len(lines) * step

    text_width = staticmethod(lettering.width)

    def _path(self, outline: Outline, close: bool = True) -> Any:
        path = self.canvas.beginPath()
        if isinstance(outline, str):
            for call, numbers in steps(outline):
                getattr(path, call)(*numbers)
            return path
        path.moveTo(*outline[0])
        for point in outline[1:]:
            path.lineTo(*point)
        if close:
            path.close()
        return path

    def _load(self, paint: Paint) -> dict[str, int]:
        fill = paint.get("fill")
        stroke = paint.get("stroke", None if fill else INK)
        if fill:
            self.canvas.setFillColorRGB(*_rgb(fill))
        if stroke:
            self.canvas.setStrokeColorRGB(*_rgb(stroke))
            self.canvas.setLineWidth(paint.get("width", 0.25))
            self.canvas.setDash(list(paint.get("dash", ())))
        return {"fill": int(bool(fill)), "stroke": int(bool(stroke))}


def box(x: float, y: float, w: float, h: float) -> list[Point]:
    """Returns a rectangle's corners, to clip to."""
    return [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]


def _rgb(colour: str) -> tuple[float, ...]:
    return tuple(part / 255 for part in bytes.fromhex(colour[1:]))
