"""A part fails in mid-game, is named, comes back, and the game is played to its end."""

from random import Random

import pytest

from pi_app.buttons import Button
from tests.support.evening import RED, RED_IN_THE_LOUNGE, WHITE, YELLOW, cluedo_record, replayed

A_WHILE = 20
"""Seconds: long enough to visit every screen, and for a button to count as stuck."""
FAULTS = {
    "screen": (
        lambda bench: bench.unplug_screen(YELLOW),
        "Screen 2 does not answer",
        lambda bench: bench.plug_screen(YELLOW),
        "Screen 2 is back",
    ),
    "public screen": (
        lambda bench: bench.unplug_screen(0),
        "public screen is off",
        lambda bench: bench.plug_screen(0),
        "public screen is back",
    ),
    "jam": (
        lambda bench: bench.jam(WHITE),
        "Pod 3 jams the screens",
        lambda bench: bench.unjam(WHITE),
        "Pod 3 is back",
    ),
    "lights": (
        lambda bench: bench.break_lights(),
        "lights have failed",
        lambda bench: bench.mend_lights(),
        "lights are back",
    ),
    "button": (
        lambda bench: bench.drive(YELLOW, Button.LEFT, True),
        "Pod 2: left button stuck",
        lambda bench: bench.drive(YELLOW, Button.LEFT, False),
        "Pod 2: left button is free",
    ),
}


@pytest.fixture
def table(evening):
    record = cluedo_record(*RED_IN_THE_LOUNGE, bots=(YELLOW, WHITE))
    table = evening(record, settings='[table]\npace = "fast"')
    table.play_like_novices(Random(1), actions=2)
    return table


def read_the_notice(table, words):
    for _ in range(A_WHILE):
        if words not in table.says(RED):
            table.wait(1)
    assert words in table.says(RED)
    table.settle()
    table.press(RED, "ok")
    assert words not in table.says(RED)


def finish_with_every_part_working(table):
    table.wait(1)
    assert not table.faults
    assert all(table.screen(number).text for number in range(7))
    assert any(map(any, table.lights().values()))
    assert not table.status.over
    table.play_like_novices(Random(2))
    assert table.status.over
    replayed(table.record())


@pytest.mark.long
@pytest.mark.parametrize("part", FAULTS)
def test_a_fault_is_named_played_through_and_mended(table, part):
    breaks, named, mends, back = FAULTS[part]
    breaks(table.bench)
    read_the_notice(table, named)
    before = len(table.record())
    table.play_like_novices(Random(3), actions=2)
    assert len(table.record()) > before

    mends(table.bench)
    read_the_notice(table, back)
    finish_with_every_part_working(table)


@pytest.mark.long
def test_a_dead_multiplexer_is_named_once_there_is_a_screen_to_name_it_on(table, caplog):
    table.bench.break_multiplexer()
    table.wait(A_WHILE)
    assert [fault.kind for fault in table.faults] == ["multiplexer"]
    assert "multiplexer does not answer" in caplog.text

    table.bench.mend_multiplexer()
    read_the_notice(table, "multiplexer")
    finish_with_every_part_working(table)


@pytest.mark.long
def test_a_brown_out_and_a_loose_string_mend_with_no_word_said(table):
    before = table.screen(RED)
    table.bench.brown_out(RED)
    table.bench.break_lights(silently=True)
    table.bench.mend_lights()
    assert table.screen(RED).text == []
    table.wait(A_WHILE)
    assert table.screen(RED) == before
    finish_with_every_part_working(table)
