"""A maker with a strip or plain LEDs checks the backing sheet against them."""

import re
from math import dist
from pathlib import Path

import pytest

from pi_app.config.kits import from_tables
from pi_app.devices.led_layout import route, strip_pieces
from pi_app.printing.kit import Kit
from pi_app.printing.palette import GOLD
from pi_app.printing.pen import MM
from pi_app.printing.runner import documents
from pi_app.printing.strips import covers
from pi_app.words import Words
from tests.printing.test_boards import ORIGINS, PLACES, edge, middle, numbered_holes, printed, rings

PITCHES = {30: 33, 60: 17, 144: 7}
BOARDS_PAGE = (Path(__file__).parents[2] / "docs/build/boards.md").read_text("utf-8")


def lit_by(**lights):
    return from_tables({"table": {"kit": "breadboard"}, "lights": lights})


def backing(segment, settings):
    return printed(f"{segment}-backing", settings=settings).pages[0]


def on_sheet(page, segment, xy):
    cut, (dx, dy) = edge(page), ORIGINS[segment]
    return cut["x1"] / MM - dx - xy[0], cut["top"] / MM + dy + xy[1]


def is_gold(shape):
    return "#" + bytes(round(255 * part) for part in shape["stroking_color"]).hex() == GOLD


@pytest.mark.long
@pytest.mark.parametrize("segment", ["quintet", "cluedo"])
@pytest.mark.parametrize("per_metre", PITCHES)
def test_a_strip_s_pieces_are_drawn_at_real_size_and_each_led_shows_in_its_hole(per_metre, segment):
    settings = lit_by(chip="ws2812b", pitch_mm=PITCHES[per_metre])
    page = backing(segment, settings)
    holes = numbered_holes(page)
    lit = [led for led in route(settings.lights) if led.name and led.segment == segment]
    assert sorted(holes) == [led.number for led in lit]
    for led in lit:
        assert dist(holes[led.number], on_sheet(page, segment, PLACES[segment][led.name])) < 0.1
        assert dist(holes[led.number], on_sheet(page, segment, led.xy)) <= 5.1

    pieces = [piece for piece in strip_pieces(settings.lights) if piece[0].segment == segment]
    gold = [c["pts"] for c in page.curves + page.rects if c["stroke"] and is_gold(c)]
    sides = [dist(p[n], p[n + 1]) / MM for p in gold for n in (0, 1)]
    wanted = [side for piece in pieces for side in (10, len(piece) * 1000 / per_metre)]
    assert sorted(sides) == pytest.approx(sorted(wanted), abs=0.1)
    text = " ".join(page.extract_text(use_text_flow=True).split())
    assert f"{per_metre} LEDs a metre" in text
    assert ", ".join(str(len(piece)) for piece in pieces) in text


@pytest.mark.parametrize("per_metre", PITCHES)
def test_the_manual_s_counts_of_pieces_are_the_sheets(per_metre):
    settings = lit_by(chip="ws2812b", pitch_mm=PITCHES[per_metre])
    counts = [
        str(sum(piece[0].segment == segment for piece in strip_pieces(settings.lights)))
        for segment in PLACES
    ]
    if "does not fit" in backing("dice", settings).extract_text():
        counts[-1] = "does not fit"
    assert f"| {per_metre} | {' | '.join(counts)} |" in BOARDS_PAGE


def test_a_piece_covers_only_what_lies_within_its_outline():
    points = (10, 4.9), (10, -4.9), (10, 5.1), (-1, 0), (21, 0)
    assert [covers((0, 0), (20, 0), point) for point in points] == [True, True, False, False, False]


def test_a_plain_led_s_hole_bears_its_pin_and_other_boards_get_no_sheet():
    pins = {"cluedo.hall": 5, "cluedo.kitchen": 6, "turn.1": 12}
    settings = lit_by(chip="gpio", pins=pins)
    names = [document.name for document in documents(Kit(Words("en", ()), "a4", settings))]
    assert [name for name in names if "backing" in name] == ["cluedo-backing"]
    page = backing("cluedo", settings)
    assert len(rings(page, 8)) == 2
    labels = page.search(re.compile(r"GPIO (\d+)"))
    for name in ("cluedo.hall", "cluedo.kitchen"):
        hole = on_sheet(page, "cluedo", PLACES["cluedo"][name])
        assert min(dist(hole, ring) for ring in rings(page, 8)) < 0.1
        assert min(labels, key=lambda x: dist(middle(x), hole))["text"] == f"GPIO {pins[name]}"


@pytest.mark.parametrize("chip", ["ws2811", "ws2801"])
def test_these_strings_get_the_reference_string_s_holes(chip):
    usual = numbered_holes(backing("cluedo", lit_by(chip="sk9822")))
    assert numbered_holes(backing("cluedo", lit_by(chip=chip))) == usual
