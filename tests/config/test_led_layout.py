import re
import tomllib
from itertools import pairwise
from math import dist
from pathlib import Path
from random import Random

import pytest

from pi_app.app.settings import known_wiring, load_settings
from pi_app.cli import main
from pi_app.config.settings import LightSettings
from pi_app.devices.led_layout import led_names, reach, route
from pi_app.errors import ParlourError
from pi_app.games.cluedo.rules import board
from pi_app.games.cluedo.ui import geometry

SWAP = 'swap_boards = true\nsegments = ["dice", "cluedo"]\n'


def test_the_reference_string_needs_no_spare_led():
    leds = route(LightSettings())
    assert [led.segment for led in leds] == ["quintet"] * 39 + ["cluedo"] * 10 + ["dice"] * 14
    assert [(led.number, led.name) for led in leds] == list(
        enumerate(led_names(LightSettings()), 1)
    )
    assert dist(leds[-1].xy, leds[-2].xy) == 14


def test_each_cluedo_hole_is_well_inside_its_room():
    for name, (x, y) in geometry.LED_POSITIONS.items():
        cells = board.ROOM_CELLS.get(name.removeprefix("cluedo."), board.CELLAR)
        for dx, dy in ((-8, -8), (8, -8), (8, 8), (-8, 8)):
            assert ((x + dx) // geometry.SQUARE, (y + dy) // geometry.SQUARE) in cells, name


def test_the_advice_for_a_short_string_mends_it():
    random, mended = Random(1), 0
    for _ in range(60):
        swap = random.random() < 0.5
        games = random.sample(["quintet", "cluedo"], 2)
        wired = {
            "pitch_mm": random.randint(50, 160),
            "swap_boards": swap,
            "segments": ("dice", *games) if swap else (*games, "dice"),
            "skip": tuple(random.sample(range(1, 15), random.randrange(4))),
        }
        for _ in range(3):
            try:
                leds = route(LightSettings(**wired))
                break
            except ParlourError as error:
                advice = tomllib.loads(str(error).partition(", set ")[2])
                wired["skip"] = tuple(advice.get("skip", wired["skip"]))
                wired["board_skip"] = wired.get("board_skip", {}) | advice.get("board_skip", {})
                mended += 1
        else:
            pytest.fail(f"the advice did not mend {wired}")
        for one, other in pairwise(leds):
            if one.segment == other.segment and one.xy and other.xy:
                assert dist(one.xy, other.xy) <= reach(LightSettings(**wired)) + 1e-9
    assert mended > 30


def test_a_spare_led_lies_along_its_hop_and_one_outside_has_no_place():
    leds = route(LightSettings(segments=("cluedo",), skip=(1, 3)))
    assert [led.xy for led in leds[:4]] == [None, (90, 360), (90, 297), (90, 234)]


def test_config_names_the_hop_and_gives_the_list_that_the_manual_has(tmp_path, capsys):
    path = tmp_path / "parlour.toml"
    path.write_text("lights.pitch_mm = 100")
    assert main(["config", str(path)]) != 0
    said = capsys.readouterr().err
    assert "cluedo.lounge to cluedo.dining_room is 126 mm" in said
    assert re.search(r"skip = \[.*\]", said)[0] in manual()


def manual():
    return (Path(__file__).parents[2] / "docs/build/lights.md").read_text(encoding="utf-8")


def test_every_example_in_the_manual_can_be_built(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", manual(), re.DOTALL)
    assert len(examples) >= 3
    for example in examples:
        (tmp_path / "parlour.toml").write_text(example)
        assert route(load_settings(tmp_path / "parlour.toml").lights)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("pitch_mm = 4", "pitch_mm: must be 5 to 1000"),
        ("skip = [65]", "from 1 to 64.*no LED 65"),
        ("swap_boards = true", r'set segments = \["dice", "quintet", "cluedo"\]'),
        ("board_skip.cluedo = [3]", "is for swap_boards = true"),
        (SWAP + "board_skip.quintet = [20]", "'quintet' is not one of cluedo"),
        (SWAP + "board_skip.cluedo = [3]", "from 15 to 25.*no LED 3"),
        (SWAP + "board_skip.cluedo = [16, 16]", "16 is listed twice"),
        (SWAP + "skip = [20]", "go in lights.board_skip"),
        ('cluedo_box = ["attic"]', "'attic' is not one of lounge"),
        ('cluedo_box = ["hall", "hall"]', "hall is listed twice"),
        ('cluedo_box = ["hall"]', "lacks lounge, .*study; only the cellar"),
        ('cluedo_box = ["hall"]\nsegments = ["dice"]', 'needs "cluedo"'),
    ],
)
def test_an_impossible_layout_is_refused_with_its_line(tmp_path, written, cause):
    path = tmp_path / "parlour.toml"
    path.write_text(f"[lights]\n{written}")
    with pytest.raises(ParlourError, match=rf"line \d: lights\..*{cause}"):
        load_settings(path)


def test_a_refused_file_gives_its_wiring_but_not_an_impossible_string(tmp_path):
    path = tmp_path / "parlour.toml"
    path.write_text('[lights]\nchip = "ws2812b"\nsegments = ["chess"]')

    assert known_wiring(path).lights == LightSettings(chip="ws2812b")
