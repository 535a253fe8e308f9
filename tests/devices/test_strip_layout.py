from itertools import pairwise
from math import dist
from random import Random

import pytest

from pi_app.config.settings import LightSettings
from pi_app.devices.drivers.lights import WS2812_MOST
from pi_app.devices.led_layout import chain, route, strip_pieces
from pi_app.devices.strip_layout import FURTHEST, pieces


@pytest.mark.parametrize(("pitch_mm", "per_metre"), [(33, 30), (17, 60), (7, 144)])
def test_a_strip_lights_every_place_in_the_order_of_a_string(pitch_mm, per_metre):
    lights, on_string = LightSettings(pitch_mm=pitch_mm), route(LightSettings())
    leds, cut = route(lights), strip_pieces(lights)
    lit = [led for led in leds if led.name]
    assert [led.number for led in leds] == list(range(1, len(leds) + 1))
    assert [led.name for led in lit] == [led.name for led in on_string]
    assert all(dist(a.xy, b.xy) <= FURTHEST for a, b in zip(lit, on_string, strict=True))
    assert tuple(led for piece in cut for led in piece) == leds == chain(lights)
    gaps = [dist(a.xy, b.xy) for piece in cut for a, b in pairwise(piece)]
    assert gaps == pytest.approx([1000 / per_metre] * len(gaps))
    assert len(leds) <= WS2812_MOST


def test_a_row_is_one_piece_and_a_corner_is_a_cut():
    row, corner = pieces(((0, 0), (50, 0), (100, 0), (100, 50)), 25.0)
    assert row == [(0, (0, 0)), (None, (25, 0)), (1, (50, 0)), (None, (75, 0)), (2, (100, 0))]
    assert corner == [(3, (100, 50))]


@pytest.mark.parametrize("seed", range(30))
def test_any_places_each_get_one_led_nearby(seed):
    rng = Random(seed)
    grid = [(x * 20.0, y * 20.0) for x in range(5) for y in range(5)]
    places = tuple(rng.sample(grid, 12))
    laid = [led for piece in pieces(places, rng.uniform(5, 49)) for led in piece]
    lit = [(index, xy) for index, xy in laid if index is not None]
    assert [index for index, _ in lit] == list(range(12))
    assert all(dist(places[index], xy) <= FURTHEST for index, xy in lit)
