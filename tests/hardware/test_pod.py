"""The enclosures as a slicer gets them: each part is rendered once, and its triangles measured."""

import itertools
import json
import math
import re
import subprocess
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from pi_app.model.pictures import PIP_SPOTS
from tests.support.tools import require

POD = Path(__file__).parents[2] / "hardware" / "pod"
PARTS = [("pod", part) for part in ("shell", "base", "hood")] + [
    ("dice", part) for part in ("box", "base", "frame", "diffuser")
]
PARTS += [("pod:usb", "shell"), ("pod:usb", "base")]
# Written out again here, so that a slip in sizes.scad fails: board, glass, pixels, and how far
# the glass and the pixels lie below the board's top edge.
SCREENS = {
    "sh1106": ((35.4, 33.5), (34.5, 23), (29.42, 14.7), 5.25, 7.35),
    "ssd1306": ((27.3, 27.8), (26.7, 19.26), (21.74, 10.86), 4.3, 6.4),
}


@pytest.fixture(scope="module")
def scad(tmp_path_factory):
    folder, count = tmp_path_factory.mktemp("pod"), itertools.count()

    @cache
    def run(file, code="", part="none", screen="sh1106", kind="stl"):
        source = folder / f"{next(count)}.scad"
        file, _, link = file.partition(":")
        source.write_text(f"include <{POD / file}.scad>\n{code}")
        out = source.with_suffix(f".{kind}")
        options = ["-D", f'part="{part}"', "-D", f'screen="{screen}"']
        options += ["-D", f'link="{link}"'] if link else []
        done = subprocess.run(
            [require("openscad"), "-o", out, *options, source], capture_output=True, text=True
        )
        assert done.returncode == 0 and not re.search("WARNING|ERROR", done.stderr), done.stderr
        return out

    return run


def triangles(stl):
    points = [
        tuple(map(float, p)) for p in re.findall(r"vertex (\S+) (\S+) (\S+)", stl.read_text())
    ]
    return [points[i : i + 3] for i in range(0, len(points), 3)]


def value(scad, file, expression):
    echo = scad(file, f"echo({expression});", kind="echo").read_text()
    return json.loads(echo.removeprefix("ECHO: "))


def sub(a, b):
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def blocked(mesh, start, end):
    ray = sub(end, start)
    for triangle in mesh:
        a, b, c = (sub(p, start) for p in triangle)
        turns = [dot(ray, cross(p, q)) for p, q in ((a, b), (b, c), (c, a))]
        inside = min(turns) >= 0 or max(turns) <= 0
        if inside and abs(sum(turns)) > 1e-9 and 0 < dot(a, cross(b, c)) / sum(turns) < 1:
            return True
    return False


def overlap(scad, file, pairs, screen="sh1106"):
    """The volume that the pairs share. A 1 mm cube far away keeps the result from being empty."""
    code = "".join(f"intersection() {{ union() {{ {a} }} union() {{ {b} }} }}" for a, b in pairs)
    mesh = triangles(scad(file, code + "translate([0, 0, -20]) cube(1);", screen=screen))
    return sum(dot(a, cross(b, c)) for a, b, c in mesh) / 6 - 1


@pytest.mark.long
@pytest.mark.parametrize(("file", "part"), PARTS)
def test_each_part_is_one_closed_solid(scad, file, part):
    mesh = triangles(scad(file, part=part))
    edges = Counter((t[i - 1], t[i]) for t in mesh for i in range(3))
    assert all(n == 1 and edges[b, a] == 1 for (a, b), n in edges.items())
    reached, size = {mesh[0][0]}, 0
    while size < len(reached):
        size = len(reached)
        reached |= {b for a, b in edges if a in reached}
    assert reached == {a for a, _ in edges}


@pytest.mark.parametrize(("file", "part"), PARTS)
def test_each_part_lies_on_the_bed_and_needs_no_supports(scad, file, part):
    mesh = triangles(scad(file, part=part))
    assert min(p[2] for t in mesh for p in t) == pytest.approx(0, abs=0.01)
    for a, b, c in mesh:
        normal = cross(sub(b, a), sub(c, a))
        twice_area = math.hypot(*normal)
        if max(a[2], b[2], c[2]) > 0.01 and normal[2] < -0.72 * twice_area:
            span = twice_area / max(math.dist(a, b), math.dist(b, c), math.dist(c, a))
            assert span < 4.5, "an overhang past 45 degrees must be a ledge or a short bridge"


@pytest.mark.long
@pytest.mark.parametrize("screen", SCREENS)
def test_the_screen_buttons_filters_and_case_all_clear_each_other(scad, screen):
    (bw, bh), (gw, gh), (pw, ph), glass_down, pixels_down = SCREENS[screen]
    top = f"screen_at + {ph / 2 + pixels_down}"
    module = f"""on_face() {{
        slab([{bw}, {bh}, 1.2], {top} - {bh}, board_front - 1.21);
        slab([{gw}, {gh}, 1.6], {top} - {glass_down + gh}, board_front - 0.02);
        slab([10.2, 2.6, 10], {top} - 3, board_front - 10.2); // the header's pins
        slab([{pw + 2}, {ph + 2}, 60], screen_at - {ph / 2 + 1}, board_front + 1); // the view
    }}"""
    buttons = """on_face() at(buttons) {
        translate([0, 0, 0.01]) cylinder(d = 18, h = 8, $fn = 12);
        translate([0, 0, -18]) cylinder(d = 12, h = 19, $fn = 12);
        translate([0, 0, -wall - 3.01]) cylinder(d = 18, h = 3, $fn = 12); // the nut
    }"""
    filters = "slab([40, 20, 12], filter_at, 0.01);"
    rest = "translate([0, 0, -0.01]) base(); on_face() translate([0, 0, 0.01]) hood();"
    pairs = [(module, buttons + filters), (buttons, filters)]
    if screen == "sh1106":  # only the shell changes with the screen
        pairs += [
            ("shell();", module + buttons + filters + rest),
            (rest, module + buttons + filters),
        ]
    else:
        pairs += [("shell();", module)]
    assert overlap(scad, "pod", pairs, screen) == pytest.approx(0, abs=0.01)


@pytest.mark.long
def test_a_usb_pod_takes_its_pico_its_cable_and_a_plug_on_every_pin(scad):
    (bw, bh), _, (_, ph), _, pixels_down = SCREENS["sh1106"]
    top = f"screen_at + {ph / 2 + pixels_down}"
    on_face = f"""on_face() {{
        slab([{bw}, {bh}, 1.2], {top} - {bh}, board_front - 1.21);
        slab([10.2, 2.6, 18], {top} - 3, board_front - 19.2); // four plugs of 14 mm, on the header
        at(buttons) translate([0, 0, -18]) cylinder(d = 12, h = 19, $fn = 12);
    }}"""
    pico = """translate(pico_middle) {
        slab([51, 21, 1], -10.5, post + 0.01);
        for (y = [-10.2, 7.6]) slab([51, 2.6, 22], y, post + 1); // plugs, and their wires' bends
        translate([24, 0]) slab([5.6, 8, 2.7], -4, post - 2.7); // the socket
        translate([41.8, 0]) slab([30, 12, 8], -6, post - 5.35); // the cable's plug
    }"""
    base = "translate([0, 0, -0.01]) base();"
    pairs = [("shell();", on_face + pico + base), (pico, on_face + base)]
    assert overlap(scad, "pod:usb", pairs) == pytest.approx(0, abs=0.01)


@pytest.mark.long
def test_the_dice_box_takes_its_pixels_base_diffuser_and_frame(scad):
    pixels = "at(pips) translate([0, 0, height - 46]) cylinder(d = 12, h = 45, $fn = 6);"
    base = "translate([0, 0, -0.01]) base();"
    sheet = "translate([0, 0, height + 0.01]) diffuser();"
    frame = "translate([0, 0, 0.02]) frame_in_place();"
    pairs = [("box();", pixels + base + sheet + frame), (sheet, frame)]
    assert overlap(scad, "dice", pairs) == pytest.approx(0, abs=0.01)


def test_the_pips_are_the_ones_that_the_table_lights(scad):
    pips = value(scad, "dice", "pips")
    assert pips == [[x + 14 * (c - 1), 14 * (1 - r)] for x in (-28, 28) for c, r in PIP_SPOTS]


@pytest.fixture(scope="module")
def pixels_seen(scad):
    """How many of 15 points over the screen show from an eye at (right, ahead, up) of the pod."""
    tilt, front, screen_at = value(scad, "pod", "[tilt, front, screen_at]")
    sin, cos = math.sin(math.radians(tilt)), math.cos(math.radians(tilt))
    hood = triangles(scad("pod", "seat = 0; hood();"))
    # The shell was rendered face down; only what touches its upper face can hide a pixel.
    shell = [[(x, -y, -z) for x, y, z in t] for t in triangles(scad("pod", part="shell"))]
    bezel = [t for t in shell if any(y > 40 and z > -2.1 for _, y, z in t)]
    spots = [(x * 7.355, screen_at + y * 7.35, -2.2) for x in range(-2, 3) for y in (-1, 0, 1)]

    def count(x, y, z):
        eye = (x, y * cos + (z - front) * sin, (z - front) * cos - y * sin)
        return sum(eye[2] > 0 and not blocked(hood + bezel, spot, eye) for spot in spots)

    return count


def test_a_child_and_an_adult_see_their_whole_screen(pixels_seen):
    for eye in itertools.product((-30, 0, 30), (-200, -300, -400), (250, 350, 500)):
        assert pixels_seen(*eye) == 15, eye


@pytest.mark.parametrize("radius", [450, 600, 750])
def test_nobody_else_at_the_table_sees_a_pixel(pixels_seen, radius):
    pod = radius - 120
    for seat, up, lean in itertools.product(range(1, 6), (250, 350, 500), (-150, 0, 150)):
        sin, cos = math.sin(math.radians(60 * seat)), math.cos(math.radians(60 * seat))
        x, y = (radius + 100) * sin + lean * cos, (radius + 100) * cos - lean * sin
        assert pixels_seen(x, pod - y, up) == 0, (seat, up, lean)


def test_someone_standing_behind_the_player_does_see(pixels_seen):
    assert pixels_seen(200, -700, 850) > 0
