import re
from itertools import pairwise
from random import Random

import pytest

from pi_app.buttons import Button, Hold, Press
from pi_app.config.settings import ReaderSettings, Settings, TableSettings
from pi_app.devices.led_layout import led_names
from pi_app.doctor import self_test
from pi_app.doctor.guided import GuidedTest
from pi_app.doctor.pattern import screen_pattern
from pi_app.model.faults import Fault
from pi_app.model.glow import FASTEST_STEP
from pi_app.prompts import Page
from pi_app.words import Words, catalogue
from tests.support.screens import assert_fits

LEDS = ("cluedo.hall", None, "cluedo.study")
TWO_PODS = Settings(table=TableSettings(pods=(1, 2)))
EVERY_FAULT = frozenset(
    [Fault("screen", 0), Fault("jam", 4), Fault("button", 6, Button.RIGHT)]
    + [Fault(kind) for kind in ("multiplexer", "lights", "saving")]
)


class Maker:
    def __init__(self, settings=TWO_PODS, leds=LEDS, faults=frozenset(), **options):
        self.walk, self.now = GuidedTest(settings, leds, {2: "fr"}, faults, 0.0, **options), 0.0
        self.seen = [self.walk.step]

    def press(self, pod, *buttons):
        for button in buttons:
            self.now += 0.5
            self.walk.handle(Press(pod, Button(button)), self.now)
            self.seen.append(self.walk.step)

    def wait(self, until=None):
        """For one step, or until this one."""
        while not self.walk.done and self.walk.step.prompt.id != until:
            self.now = self.walk.deadline()
            self.walk.tick(self.now)
            self.seen.append(self.walk.step)
            if until is None:
                return

    def problems(self):
        return [Words("en").say(problem.what) for problem in self.walk.state.problems]


def test_a_good_table_is_told_that_everything_works():
    maker = Maker()
    for pod in (1, 2):
        maker.press(pod, *Button)
    maker.press(1, "ok")
    assert maker.walk.pages() == {screen: screen_pattern(screen) for screen in (0, 1, 2)}
    assert len({screen_pattern(screen) for screen in range(7)}) == 7
    maker.press(2, *["ok"] * 6)
    assert list(maker.walk.glows()) == ["cluedo.hall"]
    maker.wait()
    assert Words("en").say(maker.walk.step.prompt.headline) == "LED 3 of 3"
    maker.wait()
    maker.press(1, "ok")
    assert maker.walk.step.sounds == ("win",)
    maker.press(1, "ok")
    page = maker.walk.pages()[2]
    assert Words(page.language).say(page.prompt.choices[0].lines[0]) == "Tout fonctionne."
    maker.press(1, "ok")
    assert maker.walk.done


def test_a_slip_is_forgiven_but_crossed_wires_and_a_dead_pod_are_named():
    maker = Maker()
    maker.press(1, "ok", "left", "right", "right", "ok", "ok")
    maker.wait("look")
    assert maker.problems() == [
        "The wire of pod 1 OK acts as pod 1 right.",
        "The wire of pod 1 right acts as pod 1 OK.",
        "No press from pod 2.",
    ]


def test_a_stuck_button_is_named_and_not_asked_for():
    maker = Maker(faults=frozenset([Fault("button", 1, Button.LEFT)]))
    assert maker.walk.step.button == (1, Button.OK)
    assert maker.problems() == ["Stuck down: pod 1 left."]


def test_with_nobody_there_it_ends_by_itself(tmp_path):
    settings = Settings()
    walk, now = self_test(settings, led_names(settings.lights), {}, frozenset(), 0.0, tmp_path), 0.0
    while not walk.done:
        walk.tick(now := walk.deadline())
    assert now < 240
    assert (walk.glows(), walk.deadline()) == ({}, None)


@pytest.mark.parametrize("step", ["button", "cards", "colour", "led", "summary"])
def test_holding_left_leaves(step):
    maker = Maker()
    maker.wait(step)
    maker.walk.handle(Hold(2, Button.RIGHT), maker.now)
    assert not maker.walk.done
    maker.walk.handle(Hold(2, Button.LEFT), maker.now)
    assert maker.walk.done


@pytest.mark.parametrize("seed", range(10))
def test_mashing_never_makes_the_lights_flash(seed):
    streams, maker = Random(seed), Maker(parts=["lights"])
    walk, now, changes = maker.walk, 0.0, [0.0]
    while not walk.done and now < 60:
        now += streams.uniform(0.01, 0.2)
        before = walk.glows()
        walk.handle(Press(1, streams.choice(list(Button))), now)
        walk.tick(now)
        changes += [now] * (walk.glows() != before)
    assert len(changes) > 5
    assert min(later - earlier for earlier, later in pairwise(changes)) >= FASTEST_STEP


def test_the_tune_is_played_again_on_request_and_a_table_without_a_buzzer_is_no_fault():
    maker = Maker(parts=["buzzer"])
    first = maker.walk.step
    maker.press(1, "right", "right", "ok")
    assert maker.walk.step is not first and maker.walk.step.sounds == ("win",)
    maker.press(1, "left", "ok")
    assert maker.walk.step.prompt.id == "summary" and maker.problems() == []


def every_prompt():
    settings = Settings()
    topics = list(catalogue("selftest", "en")["machine"])
    maker = Maker(settings, led_names(settings.lights), EVERY_FAULT, machine=topics)
    maker.wait("button")
    maker.press(1, "left", "ok")
    maker.press(2, "left", "left")
    maker.wait()
    maker.press(2, "ok", "right")
    for _ in range(3):
        maker.wait()
    maker.press(4, "left")
    maker.wait("screens")
    maker.press(1, "left", "ok", "ok", *["right", "ok"] * 4)
    maker.wait("order")
    maker.press(1, "right", "ok", "right", "ok")
    unwatched, happy = Maker(parts=["screens"]), Maker(parts=[])
    unwatched.wait("summary")
    with_reader = Settings(reader=ReaderSettings("pn532"))
    tagless = Maker(with_reader, parts=["reader"])
    tagless.wait("summary")
    unplugged = Maker(with_reader, (), frozenset({Fault("reader")}), parts=["reader"])
    on_usb = frozenset({Fault("unplugged", 2), Fault("old_pod"), Fault("new_pod")})
    usb = Maker(settings, (), on_usb, parts=[])
    steps = maker.seen + unwatched.seen + happy.seen + tagless.seen + unplugged.seen + usb.seen
    return [*dict.fromkeys(repr(p) for s in steps for p in (s.prompt, s.other_prompt) if p)], steps


def test_every_screen_fits_in_every_language():
    written, steps = every_prompt()
    shown = set(re.findall(r"selftest\.found\.(\w+)", "".join(written)))
    assert shown == set(catalogue("selftest", "en")["found"])
    assert_fits(prompt for step in steps for prompt in (step.prompt, step.other_prompt) if prompt)


def test_the_public_screen_has_no_badge_and_says_where_to_press():
    pages = Maker().walk.pages()
    assert all(isinstance(page, Page) for page in pages.values())
    assert (pages[0].seat, pages[1].seat) == (None, 1)
    assert Words("en").say(pages[0].prompt.lines[0]) == "Press pod 1 left."
