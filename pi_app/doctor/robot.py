"""Emulated fingers, eyes and ears. They press the mock pins, and answer from the chips."""

from collections.abc import Sequence

from pi_app.config.settings import Settings
from pi_app.devices.drivers.buzzer import TUNES
from pi_app.devices.led_layout import led_names
from pi_app.devices.virtual.bench import Bench
from pi_app.doctor.card import card
from pi_app.doctor.findings import Key
from pi_app.doctor.steps import Step
from pi_app.doctor.walk import Walk
from pi_app.model.glow import DARK

_BEAT = 0.05


class Robot:
    def __init__(self, settings: Settings) -> None:
        self._time = 0.0
        self.leds: Sequence[str | None] = led_names(settings.lights)
        self.bench = Bench(settings, len(self.leds), self.now)
        self._screens = settings.screen_numbers
        self._step: Step | None = None
        self._down: Key | None = None
        self._bad_screens: list[str] = []
        self._in_order = True

    def now(self) -> float:
        return self._time

    def wait(self, walk: Walk, until: float) -> None:
        if self._down:
            self._time += _BEAT
            self._drive(None)
        elif walk.step is not self._step:
            self._step = walk.step
            self._time += _BEAT
            self._act(walk, walk.step)
        elif walk.step.sounds and until >= (walk.deadline() or 0):  # no note is to come
            walk.reply("yes" if self._heard(walk.step) else "no", self._time)
        else:
            self._time = max(until, self._time + 0.001)

    def pause(self, seconds: float) -> None:
        self._time += seconds

    def _drive(self, key: Key | None) -> None:
        if key:
            self.bench.drive(*key, True)
        elif self._down:
            self.bench.drive(*self._down, False)
        self._down = key

    def _act(self, walk: Walk, step: Step) -> None:
        asked = step.prompt.id
        if step.key:
            self._drive(step.key)
        elif step.cards:
            held = {n: self.bench.screen(n).pixels() for n in self._screens}
            self._bad_screens = [str(n) for n, pixels in held.items() if pixels != card(n)]
        elif asked == "tap":
            self.bench.tap("3C00CE754C" if self.bench.reader.kind == "rdm6300" else "CB98A605")
        elif asked == "screens":
            bad = (choice.id for choice in step.prompt.choices if choice.id in self._bad_screens)
            walk.reply(next(bad, "yes"), self._time)
        elif asked == "board":
            walk.reply(step.prompt.choices[0].id, self._time)
            self.leds = walk.notes.leds
        elif asked == "colour":
            walk.reply("yes" if self._lit_as_asked(step) else "no", self._time)
        elif asked == "led":
            self._in_order &= self._lit_as_asked(step)
        elif asked == "order":
            walk.reply("yes" if self._in_order else "no", self._time)

    def _heard(self, step: Step) -> bool:
        tune = [hertz for sound in step.sounds for hertz, _ in TUNES[sound] if hertz]
        return [note.hertz for note in self.bench.buzzer.notes if note.hertz] == tune

    def _lit_as_asked(self, step: Step) -> bool:
        """Like an eye, it judges hue and not brightness."""
        asked = (step.glows[n].colours[0] if n and n in step.glows else DARK for n in self.leds)
        return all(
            list(map(bool, seen)) == list(map(bool, wanted))
            for seen, wanted in zip(self.bench.colours()[: len(self.leds)], asked, strict=True)
        )
