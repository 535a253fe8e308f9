"""gpiozero's real lgpio and RPi.GPIO factories, from `open_wires` to a `Press`."""

from random import Random

import pytest

from pi_app.buttons import Button, Hold, Press
from pi_app.config.settings import ButtonSettings, Settings
from pi_app.devices.drivers.buttons import GpioButtons
from pi_app.devices.drivers.debounce import Gesture
from pi_app.devices.drivers.wires import button_pins, open_wires
from pi_app.model.faults import Fault
from tests.support.contacts import noisy_presses
from tests.support.pi import PI_5, PretendPi

OK_1, LEFT_2 = 17, 22
either_library = pytest.mark.parametrize("library", ["lgpio", "rpigpio"])


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return PretendPi(tmp_path, monkeypatch)


class Loop:
    """Reads the buttons only when woken or at their deadline, as the service does."""

    def __init__(self, pi, library="lgpio", wake=None):
        self.pi, self.events, self.woken = pi, [], False
        settings = Settings(buttons=ButtonSettings(library=library))
        self.wires = open_wires(settings, pi.root)
        self.buttons = GpioButtons(self.wires, settings, pi.clock, wake or self.wake)

    def wake(self):
        self.woken = True

    def read(self):
        self.woken = False
        self.events += self.buttons.read(self.pi.clock.now)

    def wait(self, seconds, deliver=True):
        clock = self.pi.clock
        end = clock.now + seconds
        if deliver:
            self.pi.lgpio.deliver()
        if self.woken:
            self.read()
        while (due := self.buttons.deadline()) is not None and due <= end:
            clock.now = max(clock.now, due)
            self.read()
            assert self.buttons.deadline() != clock.now, "the loop would spin"
        clock.now = end

    def push(self, gpio, seconds):
        self.pi.contact(gpio, True)
        self.wait(seconds)
        self.pi.contact(gpio, False)
        self.wait(0.05)


@either_library
def test_every_button_is_on_its_pin(pi, library):
    loop = Loop(pi, library)
    for _, _, gpio in button_pins(Settings()):
        loop.push(gpio, 0.05)
    loop.push(21, 0.7)

    taps = [Press(pod, button) for pod in range(1, 7) for button in Button]
    assert loop.events == [*taps, Press(6, Button.RIGHT), Hold(6, Button.RIGHT)]


@pytest.mark.parametrize(("library", "seconds"), [("lgpio", 0.0031), ("rpigpio", 0.0081)])
def test_a_press_is_reported_while_the_finger_is_still_down(pi, library, seconds):
    loop = Loop(pi, library)
    loop.wait(0.0001)
    pi.contact(OK_1, True)
    loop.wait(seconds)
    assert loop.events == [Press(1, Button.OK)]


@either_library
def test_a_button_held_at_power_on_is_no_press(pi, library):
    pi.contact(OK_1, True)
    loop = Loop(pi, library)
    loop.push(OK_1, 2)
    assert loop.events == []
    loop.push(OK_1, 0.05)
    assert loop.events == [Press(1, Button.OK)]


def test_an_idle_table_sleeps(pi):
    loop = Loop(pi)
    assert loop.buttons.deadline() is None
    loop.push(OK_1, 0.05)
    assert loop.buttons.deadline() is None


def test_a_pi_5_has_its_header_found_by_label(tmp_path, monkeypatch):
    loop = Loop(PretendPi(tmp_path, monkeypatch, PI_5))
    loop.push(OK_1, 0.05)
    assert (loop.wires.pins.chip, loop.events) == (15, [Press(1, Button.OK)])


@pytest.mark.long
@pytest.mark.parametrize(
    ("library", "epoch", "lateness"),
    [
        ("lgpio", 0, 0),
        ("lgpio", 0, 0.5),
        ("lgpio", 1.8e9, 0),
        ("lgpio", 1.8e9, 0.5),
        ("lgpio", -990, 0.5),
        ("rpigpio", 0, 0),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_all_eighteen_at_once_through_noise_batches_and_stalls(pi, library, epoch, lateness, seed):
    rng = Random(seed)
    pi.lgpio.epoch = epoch
    loop = Loop(pi, library)
    timeline, meant = [], {}
    for pod, button, gpio in button_pins(Settings()):
        edges, gestures = noisy_presses(rng, 6, pi.clock.now)
        timeline += [(time, gpio, down) for time, down in edges]
        meant[pod, button] = [
            (Press if g is Gesture.PRESS else Hold)(pod, button) for g in gestures
        ]

    stalled_until = delivery_at = 0
    for time, gpio, down in sorted(timeline):
        if rng.random() < 0.01:
            stalled_until = time + rng.uniform(0, lateness)
        deliver = pi.clock.now >= delivery_at
        if deliver:
            delivery_at = pi.clock.now + rng.uniform(0, lateness / 25)
            pi.lgpio.deliver()
        if time < stalled_until:
            pi.clock.now = time
        else:
            loop.wait(time - pi.clock.now, deliver=False)
        pi.contact(gpio, down)
    loop.wait(1)

    assert {key: [e for e in loop.events if (e.pod, e.button) == key] for key in meant} == meant


def test_a_late_loop_hears_presses_in_the_order_they_were_made(pi):
    loop = Loop(pi)
    for gpio in (LEFT_2, OK_1, LEFT_2):
        for closed in (True, False):
            pi.contact(gpio, closed)
            pi.clock.now += 0.04
    loop.wait(1)
    assert loop.events == [Press(2, Button.LEFT), Press(1, Button.OK), Press(2, Button.LEFT)]


def test_a_spike_whose_end_is_delivered_late_is_no_press(pi):
    loop = Loop(pi)
    pi.contact(OK_1, True)
    loop.wait(0.001)
    pi.contact(OK_1, False)
    loop.wait(0.05, deliver=False)
    loop.wait(1)
    assert loop.events == []


def test_a_release_that_is_never_delivered_makes_no_hold(pi):
    loop = Loop(pi)
    pi.contact(OK_1, True)
    loop.wait(0.05)
    pi.contact(OK_1, False)
    pi.lgpio.batch.clear()
    loop.wait(2)
    assert loop.buttons.deadline() is None
    loop.push(OK_1, 0.05)
    assert loop.events == [Press(1, Button.OK)] * 2


def test_a_failing_wake_does_not_end_the_librarys_thread(pi):
    loop = Loop(pi, wake=lambda: 1 / 0)
    loop.push(OK_1, 0.05)
    loop.read()
    assert pi.lgpio.thread_alive
    assert loop.events == [Press(1, Button.OK)]


@either_library
def test_closing_gives_every_pin_back(pi, library):
    loop = Loop(pi, library)
    loop.buttons.close()
    loop.wires.close()
    assert loop.buttons.deadline() is None
    assert not (pi.lgpio.callbacks or pi.lgpio.handles or pi.rpigpio.setups)


@either_library
@pytest.mark.parametrize("from_start", [False, True])
def test_a_stuck_button_is_named_and_silent_until_it_is_freed(pi, library, from_start):
    loop = Loop(pi, library)
    pi.contact(OK_1, True)
    if from_start:
        loop.buttons.close()
        loop.wires.close()
        loop = Loop(pi, library)
    loop.wait(9.9)
    assert not loop.buttons.faults
    loop.wait(0.2)
    assert loop.buttons.faults == {Fault("button", 1, Button.OK)}

    loop.events.clear()
    pi.contact(OK_1, False)  # it crackles
    loop.wait(0.02)
    pi.contact(OK_1, True)
    loop.wait(1)
    loop.push(4, 0.05)
    assert loop.events == [Press(1, Button.LEFT)]
    assert loop.buttons.faults

    pi.contact(OK_1, False)
    loop.wait(0.05)
    assert not loop.buttons.faults
    loop.push(OK_1, 0.05)
    assert loop.events[1:] == [Press(1, Button.OK)]


def test_a_release_that_is_lost_after_a_hold_is_no_stuck_button(pi):
    loop = Loop(pi)
    pi.contact(OK_1, True)
    loop.wait(1)
    pi.contact(OK_1, False)
    pi.lgpio.batch.clear()
    loop.wait(11)
    assert (loop.buttons.faults, loop.buttons.deadline()) == (set(), None)
