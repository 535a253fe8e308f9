"""The cardboard pod, measured on the sheet that a maker prints."""

import math
import runpy
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

import pytest

POD = Path(__file__).parents[2] / "hardware" / "pod"
PIXELS = {"sh1106": (29.42, 14.7), "ssd1306": (21.74, 10.86)}
DRAWING = runpy.run_path(str(POD / "cardboard.py"))
pytestmark = pytest.mark.parametrize("name", DRAWING["NETS"])


def sheet(name):
    return ElementTree.parse(POD / name).getroot()


def ends(line):
    return [(float(line.get(f"x{n}")), float(line.get(f"y{n}"))) for n in (1, 2)]


def test_the_sheet_is_drawn_from_the_printed_pods_sizes(name):
    assert (POD / name).read_text() == DRAWING["net"](*DRAWING["NETS"][name]), "run cardboard.py"


def test_edges_that_are_glued_together_are_equally_long(name):
    edges = defaultdict(list)
    for line in sheet(name).findall("{*}line[@class]"):
        edges[line.get("class")].append(math.dist(*ends(line)))
    assert len(edges) == 9
    for letter, (one, other) in edges.items():
        assert one == pytest.approx(other, abs=0.03), letter


def test_it_prints_true_size_inside_10_mm_margins_on_a4_and_letter(name):
    svg = sheet(name)
    _, _, width, height = map(int, svg.get("viewBox").split())
    assert (svg.get("width"), svg.get("height")) == (f"{width}mm", f"{height}mm")
    assert width <= 210 - 20 and height <= 279.4 - 20
    points = [p for line in svg.findall("{*}line") for p in ends(line)]
    for tab in svg.findall("{*}polyline"):
        points += [tuple(map(float, p.split(","))) for p in tab.get("points").split()]
    assert all(0 < x < width and 0 < y < height for x, y in points)
    assert math.dist(*ends(svg.find("*[@id='ruler']"))) == 100


def test_the_window_is_larger_than_the_pixels(name):
    screen, _ = DRAWING["NETS"][name]
    window = sheet(name).find("*[@id='window']")
    assert float(window.get("width")) >= PIXELS[screen][0] + 2
    assert float(window.get("height")) >= PIXELS[screen][1] + 2


def test_a_usb_pod_s_notch_is_on_the_floor_s_edge_beside_the_pico(name):
    notch = sheet(name).find("*[@id='usb']")
    assert (notch is not None) == ("usb" in name)
    if notch is not None:
        near, *_, far = (tuple(map(float, p.split(","))) for p in notch.get("points").split())
        front, back = ends(sheet(name).findall("{*}line[@class='edge-F']")[1])
        assert (math.dist(front, near), math.dist(front, far)) == pytest.approx((42.5, 55.5), 1e-3)
        assert math.dist(far, back) == pytest.approx(math.dist(front, back) - 55.5, 1e-3)
