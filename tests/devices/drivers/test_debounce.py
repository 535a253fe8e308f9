from random import Random

import pytest

from pi_app.devices.drivers.debounce import Debouncer, Gesture
from tests.support.contacts import HOLD_SECONDS, noisy_presses

PRESS, HOLD = Gesture.PRESS, Gesture.HOLD


def gestures(*milliseconds, down=False):
    """The level flips at each of these times."""
    contact, found = Debouncer(HOLD_SECONDS, down), []
    for time in milliseconds:
        down = not down
        found += contact.edge(time / 1000, down)
    found += contact.advance(60)
    return [(round(time * 1000), gesture) for time, gesture in found]


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        pytest.param((0, 80), [(3, PRESS)], id="a tap counts after 3 ms"),
        pytest.param((0, 1), [], id="a spike"),
        pytest.param((0, 1, 2, 3, 4, 5), [], id="a burst of spikes"),
        pytest.param((0, 700), [(3, PRESS), (600, HOLD)], id="a hold"),
        pytest.param((0,), [(3, PRESS), (600, HOLD)], id="a stuck button holds once"),
        pytest.param((0, 300, 301, 700), [(3, PRESS), (600, HOLD)], id="a spike in a hold"),
        pytest.param((0, 599.8, 600.8, 700), [(3, PRESS), (601, HOLD)], id="a spike at the hold"),
        pytest.param((0, 599), [(3, PRESS)], id="let go just in time"),
        pytest.param((0, 80, 86, 92), [(3, PRESS)], id="a worn switch closes again"),
        pytest.param((0, 30, 50, 80), [(3, PRESS), (53, PRESS)], id="a double press"),
        pytest.param((0, 30, 40, 41, 50, 80), [(3, PRESS), (53, PRESS)], id="a spike between two"),
    ],
)
def test_gestures(flips, expected):
    assert gestures(*flips) == expected


def test_a_button_that_is_down_at_the_start_counts_only_once_pressed_again():
    assert gestures(100, 101, 2000, 2001, 2002, 3000, 3050, down=True) == [(3003, PRESS)]


def test_a_wall_clock_that_is_set_back_does_not_deafen_the_button():
    assert [gesture for _, gesture in gestures(9000, 9050, 1000, 1050)] == [PRESS, PRESS]


def test_a_spike_that_one_late_sample_catches_is_no_press():
    contact = Debouncer(HOLD_SECONDS)
    assert contact.sample(1.0, True) + contact.sample(1.2, False) + contact.advance(9) == []


@pytest.mark.parametrize("seed", range(100))
def test_noise_adds_and_loses_nothing_however_often_time_is_looked_at(seed):
    rng = Random(seed)
    edges, meant = noisy_presses(rng, 20)
    prompt, late, seen, seen_late = Debouncer(HOLD_SECONDS), Debouncer(HOLD_SECONDS), [], []
    for time, down in edges:
        while (due := prompt.due()) is not None and due < time:
            seen += prompt.advance(due)
        seen += prompt.edge(time, down)
        seen_late += late.edge(time, down)

    assert [found.gesture for found in seen] == meant
    assert seen_late == seen
