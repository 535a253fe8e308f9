"""The guided test has a person try every part. The doctor's output calls it the walk."""

from collections.abc import Collection, Mapping, Sequence

from pi_app.buttons import Button, Hold, Press
from pi_app.config.settings import Settings
from pi_app.doctor import guided_steps
from pi_app.doctor.findings import problem_of
from pi_app.doctor.pattern import screen_pattern
from pi_app.model.faults import Fault
from pi_app.model.glow import FASTEST_STEP, Glows
from pi_app.model.taps import Tap
from pi_app.prompts import Page
from pi_app.seats import PUBLIC


class GuidedTest:
    """This `Mode` steps through the questions about each part. It does no I/O, and each times
    out."""

    def __init__(
        self,
        settings: Settings,
        leds: Sequence[str | None],
        languages: Mapping[int, str],
        faults: frozenset[Fault],
        now: float,
        *,
        machine: Sequence[str] = (),
        parts: Collection[str] = tuple(guided_steps.PARTS),
        ask_board: bool = False,
    ) -> None:
        """`machine` is the topics of the Pi's failed checks."""
        self.state = guided_steps.GuidedState(
            settings, leds, faults, [*map(problem_of, sorted(faults))]
        )
        self.state.ask_board = ask_board
        self.finished: list[str] = []
        """These parts were tested to their end."""
        self._languages = {
            screen: languages.get(screen, settings.table.language)
            for screen in (*settings.table.pods, PUBLIC)
        }
        self._script = self._all_steps(machine, parts)
        self._done = False
        self.step = next(self._script)
        self._cursor, self._since, self._until = 0, now, now + self.step.seconds

    @property
    def done(self) -> bool:
        return self._done

    def handle(self, event: Press | Hold | Tap, now: float) -> None:
        if isinstance(event, Tap):
            if (
                self.step.prompt.id == "tap"
                and not self._done
                and (event.again or not event.doubtful)
            ):
                self.reply("tapped", now)
            return
        if isinstance(event, Hold):
            self._done |= event.button is Button.LEFT
            return
        # A double press answers nothing unread, and mashing cannot make the lights flash.
        if self._done or (self.step.button is None and now < self._since + FASTEST_STEP):
            return
        choices = self.step.prompt.choices
        if not choices:
            self.reply((event.pod, event.button), now)
        elif event.button is Button.OK:
            self.reply(choices[self._cursor].id, now)
        else:
            self._cursor = (self._cursor + (1 if event.button is Button.RIGHT else -1)) % len(
                choices
            )
            self._until = now + self.step.seconds

    def reply(self, reply: guided_steps.Reply, now: float) -> None:
        """Answers the current step, and moves on to the next."""
        try:
            self.step = self._script.send(reply)
        except StopIteration:
            self._done = True
        self._cursor, self._since, self._until = 0, now, now + self.step.seconds

    def tick(self, now: float) -> None:
        if not self._done and now >= self._until:
            self.reply(None, now)

    def deadline(self) -> float | None:
        return None if self._done else self._until

    def pages(self) -> Mapping[int, Page | bytes]:
        return {screen: self._page(screen) for screen in self._languages}

    def glows(self) -> Glows:
        return {} if self._done else self.step.glows

    def _page(self, screen: int) -> Page | bytes:
        step = self.step
        if step.shows_pattern:
            return screen_pattern(screen)
        prompt = step.prompt
        if step.button and step.other_prompt and screen != step.button[0]:
            prompt = step.other_prompt
        return Page(prompt, self._cursor, self._languages[screen], screen or None)

    def _all_steps(self, machine: Sequence[str], parts: Collection[str]) -> guided_steps.Steps:
        yield from guided_steps.machine(machine)
        for name, part in guided_steps.PARTS.items():
            if name in parts:
                yield from part(self.state)
                self.finished.append(name)
        yield from guided_steps.summary(self.state, bool(machine))
