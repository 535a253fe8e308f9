from contextlib import closing
from random import Random

import pytest

from pi_app.app.shutdown_screen import blank_outputs
from pi_app.config.settings import ButtonSettings, Settings, SoundSettings
from pi_app.devices.drivers.buzzer import TUNES, Buzzer
from pi_app.devices.drivers.wires import open_wires
from pi_app.devices.virtual.bench import Bench
from pi_app.devices.virtual.buzzer import REMEMBERED
from tests.support.pi import Clock, PretendPi


def laid(settings=None):
    settings, clock = settings or Settings(), Clock(0.0)
    bench = Bench(settings, 1, clock)
    return Buzzer(bench.wires, settings), bench, clock


def ticks(buzzer, clock):
    while (due := buzzer.deadline()) is not None:
        yield
        clock.now = due
        buzzer.tick(due)


@pytest.fixture(params=["lgpio", "rpigpio"])
def on_a_pi(request, tmp_path, monkeypatch):
    pi = PretendPi(tmp_path, monkeypatch)
    pi.settings = Settings(buttons=ButtonSettings(library=request.param))
    pi.library = getattr(pi, request.param)
    with closing(open_wires(pi.settings, pi.root)) as pi.wires:
        yield pi


def test_the_turn_is_two_rising_notes_and_then_silence():
    buzzer, bench, clock = laid()
    buzzer.play(["turn", "no such sound"], 0.0)
    list(ticks(buzzer, clock))
    assert [(round(t, 3), hz) for t, hz in bench.buzzer.notes] == [
        (0, 784),
        (0.08, 1047),
        (0.22, 0),
    ]


@pytest.mark.parametrize("sound", TUNES)
def test_each_tune_is_short_and_plays_twice_on_both_libraries(on_a_pi, sound):
    pi, buzzer = on_a_pi, Buzzer(on_a_pi.wires, on_a_pi.settings)
    for _ in range(2):
        buzzer.play([sound], began := pi.clock())
        waves = [pi.library.waves[18] for _ in ticks(buzzer, pi.clock)]
        assert [hz if duty == 50 else duty for hz, duty in waves] == [hz for hz, _ in TUNES[sound]]
        assert pi.clock() - began < 1.2
        assert (pi.library.waves, pi.library.outputs[18]) == ({}, 0)


def test_closing_in_mid_note_leaves_the_pin_low_for_good(on_a_pi):
    buzzer = Buzzer(on_a_pi.wires, on_a_pi.settings)
    buzzer.play(["win"], 0.0)
    assert on_a_pi.library.waves
    buzzer.close()
    buzzer.play(["win"], 0.0)
    assert (on_a_pi.library.waves, on_a_pi.library.outputs[18], buzzer.deadline()) == ({}, 0, None)


def test_blanking_lowers_a_pin_that_a_crash_left_high(on_a_pi):
    on_a_pi.library.outputs[18] = 1
    blank_outputs(on_a_pi.wires, on_a_pi.settings)
    assert on_a_pi.library.outputs[18] == 0


@pytest.mark.parametrize("when", ["at the start", "in mid-tune"])
def test_a_pin_that_fails_is_logged_once_and_left_alone(tmp_path, monkeypatch, caplog, when):
    pi = PretendPi(tmp_path, monkeypatch)
    with closing(open_wires(Settings(), pi.root)) as wires:
        caplog.clear()
        pi.busy |= {18} if when == "at the start" else set()
        buzzer = Buzzer(wires, Settings())
        buzzer.play(["win"], pi.clock())
        pi.lgpio.modes.pop(18, None)
        list(ticks(buzzer, pi.clock))
        buzzer.play(["win"], pi.clock())
        assert buzzer.deadline() is None
    assert [message[:18] for message in caplog.messages] == ["No buzzer: GPIO 18"]


@pytest.mark.parametrize("pin", [None, 17])
def test_with_no_pin_or_a_button_s_pin_nothing_is_driven(pin):
    buzzer, bench, _ = laid(Settings(sound=SoundSettings(buzzer_pin=pin)))
    buzzer.play(["win"], 0.0)
    assert buzzer.deadline() is None and not bench.buzzer.notes
    assert bench.wires.pins.pin(17).function == "input"


def test_a_stalled_loop_drops_the_rest_of_the_tune():
    buzzer, bench, _ = laid()
    buzzer.play(["win"], 0.0)
    buzzer.tick(3.0)
    assert [note.hertz for note in bench.buzzer.notes] == [784, 0]


def test_whatever_is_played_over_whatever_it_never_sounds_without_a_deadline():
    (buzzer, bench, clock), rng = laid(), Random(1)
    for _ in range(6000):
        clock.now += rng.choice([0.01, 0.05, 0.1, 0.2, 1])
        if rng.random() < 0.3:
            buzzer.play(rng.sample(sorted(TUNES), rng.randrange(3)), clock.now)
        buzzer.tick(clock.now)
        assert buzzer.deadline() is not None or not bench.buzzer.energised
    assert len(bench.buzzer.notes) == REMEMBERED
