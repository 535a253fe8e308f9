"""A maker with a ruler, a drill and a string of LEDs checks what came out of the printer."""

import re
from functools import cache
from io import BytesIO
from itertools import pairwise
from math import dist

import pdfplumber
import pytest
from PIL import ImageOps

from pi_app.app.settings import load_settings
from pi_app.config.settings import Settings
from pi_app.devices.led_layout import DICE_POSITIONS, reach, segments
from pi_app.games.cluedo.rules import board as floor
from pi_app.games.cluedo.ui import geometry as cluedo
from pi_app.games.quintet.ui import geometry as quintet
from pi_app.printing.kit import Kit
from pi_app.printing.pen import MM, Pen
from pi_app.printing.runner import documents
from pi_app.table import lights
from pi_app.testing import VirtualTable
from pi_app.words import Words

PLACES = {"quintet": quintet.LED_POSITIONS, "cluedo": cluedo.LED_POSITIONS, "dice": DICE_POSITIONS}
# From the top left of the edge that is cut out, seen from above.
ORIGINS = {"quintet": (200, quintet.RADIUS), "cluedo": (8, 8), "dice": (0, 0)}
SHEETS = [f"{game}-{side}" for game in ("cluedo", "quintet") for side in ("board", "backing")]


def printed(name, paper="poster", language="en", settings=None):
    settings = settings or Settings()
    kit, file = Kit(Words(language, settings.names), paper, settings), BytesIO()
    pen = Pen(file, (kit.width, kit.height))
    next(document for document in documents(kit) if document.name == name).draw(pen)
    pen.finish()
    return pdfplumber.open(file)


@cache
def poster(name):
    return printed(name).pages[0]


def middle(shape):
    return (shape["x0"] + shape["x1"]) / 2 / MM, (shape["top"] + shape["bottom"]) / 2 / MM


def edge(page):
    return max(page.curves + page.rects, key=lambda shape: shape["width"] * shape["height"])


def rings(page, diameter):
    wanted = pytest.approx((diameter * MM, diameter * MM), abs=0.05)
    return [middle(c) for c in page.curves if (c["width"], c["height"]) == wanted]


def numbered_holes(page):
    bold = page.filter(lambda thing: "Bold" in thing.get("fontname", ""))
    numbers = [word for word in bold.extract_words(use_text_flow=True) if word["text"].isdigit()]
    return {
        int(min(numbers, key=lambda word: dist(middle(word), hole))["text"]): hole
        for hole in rings(page, 8)
    }


def without_drawing(page):
    """A tile holds the whole drawing, clipped. This leaves what is printed round it."""
    page.page_obj.resources = {**page.page_obj.resources, "XObject": {}}
    return page


def test_the_pentagon_is_regular_and_40_cm_across():
    outline = edge(poster("quintet-board"))
    assert outline["width"] / MM == pytest.approx(400, abs=0.1)
    sides = [dist(a, b) / MM for a, b in pairwise(outline["pts"])]
    assert sides == pytest.approx([247.2] * 5, abs=0.1)


def test_each_quintet_room_is_named_where_its_light_is():
    page = poster("quintet-board")
    bold = [c for c in page.chars if "Bold" in c["fontname"]]
    labels = {a["text"] + b["text"]: middle(b) for a, b in pairwise(bold)}
    left, top = edge(page)["x0"] / MM + 200, edge(page)["top"] / MM + quintet.RADIUS
    for room in quintet.ROOM_AREAS:
        x, y = labels[room.name]
        assert min(quintet.ROOM_AREAS, key=lambda r: dist(r.centre, (x - left, y - top))) == room


def test_every_corridor_square_bears_the_name_that_the_pods_use():
    page = poster("cluedo-board")
    left, top = edge(page)["x0"] / MM + 8, edge(page)["top"] / MM + 8
    found = {}
    for word in page.extract_words(use_text_flow=True):
        if re.fullmatch(r"[A-X]\d+", word["text"]):
            x, y = middle(word)
            found[word["text"]] = (x - left) // cluedo.SQUARE, (y - top) // cluedo.SQUARE
    assert found == floor.SQUARES


@pytest.mark.parametrize("game", ["cluedo", "quintet"])
def test_each_hole_lies_under_a_mark_once_the_backing_is_turned_over(game):
    face, back = poster(f"{game}-board"), poster(f"{game}-backing")
    marks = [(x - edge(face)["x0"] / MM, y) for x, y in rings(face, 6.8)]
    right = edge(back)["x1"] / MM
    holes = [(right - x, y) for x, y in rings(back, 8)]
    assert len(marks) == len(holes) == len(PLACES[game])
    assert all(min(dist(mark, hole) for hole in holes) < 0.1 for mark in marks)
    assert "Seen from below" in back.extract_text()


@pytest.mark.parametrize(
    "wiring",
    [
        "",
        'segments = ["dice", "cluedo", "quintet"]\nskip = [1, 5, 17, 18, 28, 50]',
        'chip = "ws2812b"\nsegments = ["cluedo"]\npitch_mm = 100\n'
        "skip = [2, 4, 6, 8, 10, 12, 14, 16, 18]",
    ],
)
def test_a_place_lights_the_led_whose_number_is_beside_its_hole(wiring, tmp_path, monkeypatch):
    config = tmp_path / "parlour.toml"
    config.write_text(f"[lights]\n{wiring}\n")
    settings = load_settings(config)
    with VirtualTable(tmp_path / "state", config=config) as table:
        for segment in segments(settings.lights):
            page = printed(f"{segment}-backing", settings=settings).pages[0]
            holes, cut, (dx, dy) = numbered_holes(page), edge(page), ORIGINS[segment]
            assert len(holes) == len(PLACES[segment])
            for name, (x, y) in PLACES[segment].items():
                monkeypatch.setattr(lights, "colours_at", lambda *_, at=name: {at: (255, 0, 0)})
                table.press(1, "right")
                (lit,) = (n for n, colour in enumerate(table.bench.colours(), 1) if any(colour))
                under = cut["x1"] / MM - dx - x, cut["top"] / MM + dy + y
                assert dist(holes[lit], under) < 0.1, name
            for (a, start), (b, end) in pairwise(sorted(holes.items())):
                assert dist(start, end) <= (b - a) * reach(settings.lights)
                for spare in range(a + 1, b):
                    italic = page.filter(lambda thing: "Italic" in thing.get("fontname", ""))
                    assert str(spare) in [word["text"] for word in italic.extract_words()]


def window(page):
    """The part of the drawing that a tile shows: left, top, right and bottom, in mm."""
    stream = page.page_obj.contents[0].get_data().decode("latin-1")
    clip, shift = re.search(r"n ([-\d. ml]+) h\s+W\*? n\s+q\s+1 0 0 1 (.*) cm", stream).groups()
    left, top, _, _, right, bottom, _, _ = map(float, re.findall(r"[-\d.]+", clip))
    x, y = map(float, shift.split())
    return left - x, top - y, right - x, bottom - y


@pytest.mark.long
@pytest.mark.parametrize("paper, size", [("a4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize("name", SHEETS)
def test_tiles_cover_the_board_and_keep_inside_a_home_printers_margins(name, paper, size):
    pages, whole = printed(name, paper).pages, edge(poster(name))
    windows = {window(page) for page in pages[1:]}
    across, down = (sorted({(w[n], w[n + 2]) for w in windows}) for n in (0, 1))
    assert len(windows) == len(across) * len(down) == len(pages) - 1
    for spans, length in ((across, whole["width"] / MM), (down, whole["height"] / MM)):
        assert spans[0][0] <= 0 and spans[-1][1] >= length
        assert all(before[1] - after[0] >= 10 for before, after in pairwise(spans))
    for page in pages:
        assert (page.width / MM, page.height / MM) == pytest.approx(size, abs=0.01)
        ink = ImageOps.invert(page.to_image(resolution=25.4).original.convert("L")).getbbox()
        assert min(*ink[:2], size[0] - ink[2], size[1] - ink[3]) >= 8


def test_a_tile_shows_the_pentagon_at_its_real_size():
    assert edge(printed("quintet-backing", "letter").pages[2])["width"] / MM == pytest.approx(400)


@pytest.mark.parametrize("paper, language", [("a4", "fr"), ("letter", "nl"), ("a4", "en")])
def test_every_page_has_a_true_ruler_the_credit_and_no_word_off_the_edge(paper, language):
    for name in ("cluedo-backing", "dice-backing"):
        for page in map(without_drawing, printed(name, paper, language).pages):
            ruler = max(page.lines, key=lambda line: (round(line["bottom"]), line["width"]))
            assert ruler["width"] / MM == pytest.approx(100, abs=0.01)
            text = page.extract_text(use_text_flow=True)
            assert "100 mm" in text and "Hasbro" in text
            assert off_the_page(page) == ""


@pytest.mark.parametrize("name", SHEETS)
def test_no_word_falls_off_a_poster(name):
    assert off_the_page(poster(name)) == ""


def off_the_page(page):
    assert page.chars
    return "".join(
        c["text"]
        for c in page.chars
        if min(c["x0"], c["top"], page.width - c["x1"], page.height - c["bottom"]) < 9 * MM
    )
