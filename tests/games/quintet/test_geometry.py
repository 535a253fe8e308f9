from itertools import combinations, pairwise
from math import atan2, dist, tau

import pytest

from pi_app.games.quintet import GAME
from pi_app.games.quintet.rules.board import ROOMS
from pi_app.games.quintet.ui import geometry


def inside(point, polygon):
    x, y = point
    edges = pairwise((*polygon, polygon[0]))
    crossings = [a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges if (b > y) != (d > y)]
    return sum(x < crossing for crossing in crossings) % 2 == 1


def test_the_pentagon_is_regular_and_40_cm_across():
    distances = sorted(dist(a, b) for a, b in combinations(geometry.OUTLINE, 2))
    assert distances == pytest.approx([247.21] * 5 + [400] * 5, abs=0.02)


def test_the_rooms_run_clockwise():
    angles = [atan2(x, -y) % tau for x, y in (geometry.AREAS[room].centre for room in ROOMS)]
    assert angles == sorted(angles)


def test_every_area_holds_its_centre_and_none_overlap():
    for area in geometry.AREAS.values():
        assert inside(area.centre, area.polygon)
        x, y = area.centre
        for corner in area.polygon:
            near = corner[0] * 0.98 + x * 0.02, corner[1] * 0.98 + y * 0.02
            assert inside(near, geometry.OUTLINE)
            others = (other for other in geometry.AREAS.values() if other is not area)
            assert not any(inside(near, other.polygon) for other in others)


def test_the_string_has_39_leds_and_no_hop_is_over_70_mm():
    names = [*ROOMS, *(f"limbo.{sector}" for sector in "ABCDE")]
    names += [f"circle.{n}" for n in range(1, 6)] + [f"centre.{n}" for n in range(1, 5)]
    assert sorted(GAME.leds) == sorted(f"quintet.{name}" for name in names)
    assert max(dist(*hop) for hop in pairwise(map(geometry.LED_POSITIONS.get, GAME.leds))) <= 70


def test_a_death_circle_light_is_clear_of_every_pawn_and_nearest_its_own():
    half_a_hole = 6
    for area in geometry.CIRCLE_AREAS:
        light = geometry.LED_POSITIONS[area.led]
        assert inside(light, area.polygon)
        assert min(geometry.AREAS.values(), key=lambda other: dist(other.centre, light)) == area
        assert dist(light, area.centre) >= geometry.SPOT_RADIUS + half_a_hole + 2
