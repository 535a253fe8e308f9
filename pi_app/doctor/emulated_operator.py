"""This answers the guided test for `parlour doctor --virtual`."""

from collections.abc import Sequence

from pi_app.config.settings import Settings
from pi_app.devices.drivers.buzzer import TUNES
from pi_app.devices.led_layout import led_names
from pi_app.devices.virtual.bench import Bench
from pi_app.doctor.findings import PodButton
from pi_app.doctor.guided import GuidedTest
from pi_app.doctor.guided_steps import GuidedStep
from pi_app.doctor.pattern import screen_pattern
from pi_app.model.glow import DARK

_REACTION_SECONDS = 0.05


class EmulatedOperator:
    """This operator presses the bench's buttons, and answers from what its chips hold."""

    def __init__(self, settings: Settings) -> None:
        self._time = 0.0
        self.leds: Sequence[str | None] = led_names(settings.lights)
        self.bench = Bench(settings, len(self.leds), self.now)
        self._screens = settings.screen_numbers
        self._step: GuidedStep | None = None
        self._down: PodButton | None = None
        self._bad_screens: list[str] = []
        self._in_order = True

    def now(self) -> float:
        return self._time

    def wait(self, test: GuidedTest, until: float) -> None:
        if self._down:
            self._time += _REACTION_SECONDS
            self._drive(None)
        elif test.step is not self._step:
            self._step = test.step
            self._time += _REACTION_SECONDS
            self._act(test, test.step)
        elif test.step.sounds and until >= (test.deadline() or 0):  # no note is to come
            test.reply("yes" if self._heard(test.step) else "no", self._time)
        else:
            self._time = max(until, self._time + 0.001)

    def pause(self, seconds: float) -> None:
        self._time += seconds

    def _drive(self, key: PodButton | None) -> None:
        if key:
            self.bench.drive(*key, True)
        elif self._down:
            self.bench.drive(*self._down, False)
        self._down = key

    def _act(self, test: GuidedTest, step: GuidedStep) -> None:
        asked = step.prompt.id
        if step.button:
            self._drive(step.button)
        elif step.shows_pattern:
            held = {n: self.bench.screen(n).pixels() for n in self._screens}
            self._bad_screens = [
                str(n) for n, pixels in held.items() if pixels != screen_pattern(n)
            ]
        elif asked == "tap":
            self.bench.tap("3C00CE754C" if self.bench.reader.kind == "rdm6300" else "CB98A605")
        elif asked == "screens":
            bad = (choice.id for choice in step.prompt.choices if choice.id in self._bad_screens)
            test.reply(next(bad, "yes"), self._time)
        elif asked == "board":
            test.reply(step.prompt.choices[0].id, self._time)
            self.leds = test.state.leds
        elif asked == "colour":
            test.reply("yes" if self._lit_as_asked(step) else "no", self._time)
        elif asked == "led":
            self._in_order &= self._lit_as_asked(step)
        elif asked == "order":
            test.reply("yes" if self._in_order else "no", self._time)

    def _heard(self, step: GuidedStep) -> bool:
        tune = [hertz for sound in step.sounds for hertz, _ in TUNES[sound] if hertz]
        return [note.hertz for note in self.bench.buzzer.notes if note.hertz] == tune

    def _lit_as_asked(self, step: GuidedStep) -> bool:
        """Returns whether each LED has the hue that the step asks for, at any brightness."""
        asked = (step.glows[n].colours[0] if n and n in step.glows else DARK for n in self.leds)
        return all(
            list(map(bool, seen)) == list(map(bool, wanted))
            for seen, wanted in zip(self.bench.colours()[: len(self.leds)], asked, strict=True)
        )
