"""Changing keys in a settings file that a person wrote."""

import random

import pytest

from pi_app.config.writing import EXAMPLE
from pi_app.setup.settings_text import values_in, with_values

OURS = """# our table
screens.public = false
[Table]
language = "fr"  # for Mamie
pods = [
  1,  # red
  2,
]
[buttons.pins]
1 = [5, 6, 12]
[web]
lan = false # not yet
"""
POOL = {
    "table.kit": "breadboard",
    "table.pods": [3],
    "table.names": 'a "#" b.toml',
    "buttons.pins.1": [4, 17, 27],
    "buttons.hold_seconds": 0.5,
    "screens.controllers.0": "ssd1306",
    "screens.multiplexer": 0x71,
    "web.lan": True,
}


def test_lines_that_need_no_change_stay_and_so_do_comments():
    wanted = values_in(OURS) | {"table.pods": [1], "web.lan": True, "screens.address": 0x3D}

    text = with_values(OURS, wanted)

    assert values_in(text) == wanted
    kept = {"# our table", 'language = "fr"  # for Mamie', "# not yet", "screens.address = 0x3D"}
    assert kept <= set(text.splitlines())


def test_a_new_key_goes_under_the_example_of_it():
    text = with_values(EXAMPLE.read_text(), {"table.pods": [1], "buttons.pins.2": [5, 6, 12]})

    assert "#pods = [1, 2, 3, 4, 5, 6]\npods = [1]\n" in text
    assert "#2 = [22, 23, 24]\n2 = [5, 6, 12]\n" in text


@pytest.mark.parametrize("start", ["", OURS, "web.port = 1\nscreens.bus = 0\n[table]"])
def test_any_run_of_changes_reads_back_as_asked(start):
    chance, text = random.Random(1), start
    for _ in range(20):
        have = {key: value for key, value in values_in(text).items() if chance.random() < 0.7}
        wanted = have | dict(chance.sample(list(POOL.items()), 3))

        text = with_values(text, wanted)

        assert values_in(text) == wanted
