"""In enrolment, one pod names each thing in turn, and the next tag that is read twice is given to
it.

It does no I/O but `save`. A pod drives it through `handle`; a terminal shows `prompt` and answers
with `choose`.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pi_app.buttons import Button, Hold, Press
from pi_app.errors import ParlourError
from pi_app.model.glow import FASTEST_STEP, Glows
from pi_app.model.taps import Tap, Thing
from pi_app.prompts import Choice, Page, Prompt, Run
from pi_app.tags.ids import is_phantom, is_random
from pi_app.tags.matching import enrolled_id
from pi_app.tags.sequence import TagSequence
from pi_app.tags.things import all_things, groups, progress, tags_of
from pi_app.text import Names, Phrase, Text

log = logging.getLogger("parlour")

IDLE_SECONDS = 180.0
SECOND_READING = 10.0
"""A tag must be read again within this many seconds."""
_REMEMBERED = 4
"""This many first readings are kept, so that noise between a tag's two does not spoil them."""

_TITLE = Text("tags.title")


def _choice(id: str, label: Phrase, command: Callable[[], None], *lines: Phrase) -> Choice:
    return Choice(id, label, Run(command), lines)


class Enrolment:
    """This `Mode` holds the menus and questions of enrolment."""

    def __init__(
        self,
        tags: Mapping[str, str],
        save: Callable[[Mapping[str, str]], None],
        pod: int,
        screens: Sequence[int],
        languages: Mapping[int, str],
        names: Names,
        now: float,
    ) -> None:
        self.tags = dict(tags)
        self._save, self._pod, self._names = save, pod, names
        self._languages = {screen: languages.get(screen, "en") for screen in screens}
        self._now = self._last_input = now
        self._done = False
        self._sequence: TagSequence | None = None
        """This is set while a tap is wanted."""
        self._read_once: dict[str, float] = {}
        self.cursor, self._shown_at = 0, now
        self._menu()

    @property
    def done(self) -> bool:
        return self._done

    @property
    def wants_a_tap(self) -> bool:
        return self._sequence is not None

    def handle(self, event: Press | Hold | Tap, now: float) -> None:
        if self._done:
            return
        self._now = now
        if isinstance(event, Tap):
            self._tap(event)
        elif event.pod != self._pod:
            return
        elif isinstance(event, Hold):
            self._done = event.button is Button.LEFT
        elif event.button is not Button.OK:
            by = 1 if event.button is Button.RIGHT else -1
            self.cursor, self._last_input = (self.cursor + by) % len(self.prompt.choices), now
        elif now >= self._shown_at + FASTEST_STEP:  # a double press answers nothing unread
            self.choose(self.cursor, now)

    def choose(self, index: int, now: float) -> None:
        """Picks a choice of the current prompt."""
        self._now = self._last_input = now
        then = self.prompt.choices[index].then
        assert isinstance(then, Run)
        then.command()

    def tick(self, now: float) -> None:
        self._done |= now >= self._last_input + IDLE_SECONDS

    def deadline(self) -> float | None:
        return None if self._done else self._last_input + IDLE_SECONDS

    def pages(self) -> Mapping[int, Page | bytes]:
        have, of = progress(tuple(all_things().values()), self.tags)
        lines = Text("tags.elsewhere", pod=self._pod), Text("tags.have", have=have, of=of)
        elsewhere = Prompt("tags.elsewhere", _TITLE, lines)
        return {
            screen: Page(self.prompt, self.cursor, language, screen, self._names)
            if screen == self._pod
            else Page(elsewhere, 0, language, screen or None, self._names)
            for screen, language in self._languages.items()
        }

    def glows(self) -> Glows:
        return {}

    def _show(self, prompt: Prompt, sequence: TagSequence | None = None) -> None:
        self.prompt, self.cursor, self._sequence = prompt, prompt.start, sequence
        self._shown_at = self._now
        self._read_once.clear()

    def _have(self, things: Sequence[Thing]) -> Text:
        have, of = progress(things, self.tags)
        return Text("tags.have", have=have, of=of)

    def _menu(self, start: int = 0) -> None:
        choices = [
            _choice(f"group{n}", group, partial(self._begin, things), self._have(things))
            for n, (group, things) in enumerate(groups().items())
        ]
        choices += [
            _choice("replace", Text("tags.replace"), self._which_group, Text("tags.replace_hint")),
            _choice("done", Text("tags.done"), self._leave, Text("tags.done_hint")),
        ]
        self._show(Prompt("tags.menu", _TITLE, (Text("tags.pick"),), tuple(choices), start))

    def _leave(self) -> None:
        self._done = True

    def _which_group(self) -> None:
        choices = [
            _choice(f"group{n}", group, partial(self._which_thing, things))
            for n, (group, things) in enumerate(groups().items())
        ]
        self._which("tags.which_group", choices, self._menu)

    def _which_thing(self, things: Sequence[Thing]) -> None:
        choices = [_choice(t.id, t.name, partial(self._begin, [t])) for t in things]
        self._which("tags.which_thing", choices, self._which_group)

    def _which(self, id: str, choices: list[Choice], back: Callable[[], None]) -> None:
        choices.append(_choice("back", Text("common.back"), back))
        self._show(Prompt(id, Text("tags.replace"), (Text("tags.which"),), tuple(choices)))

    def _begin(self, things: Sequence[Thing]) -> None:
        self._ask_for_tag(TagSequence(things, self.tags, self._save))

    def _ask_for_tag(
        self, sequence: TagSequence, note: Text | None = None, cursor: str = "skip"
    ) -> None:
        if sequence.finished:
            self._finish(sequence, note)
            return
        thing = sequence.thing
        if thing.copies == 1:
            wanted = Text("tags.tap", thing=thing.name)
        else:
            number = len(sequence.tapped) + 1
            wanted = Text("tags.tap_copy", thing=thing.name, number=number, of=thing.copies)
        if not sequence.tapped and tags_of(thing, self.tags) and note != Text("tags.once_more"):
            note = Text("tags.has_one" if thing.copies == 1 else "tags.has_some")
        choices = [_choice("skip", Text("tags.skip"), partial(self._step, sequence, 1))]
        if sequence.index:
            choices.append(_choice("back", Text("common.back"), partial(self._step, sequence, -1)))
        choices.append(_choice("stop", Text("tags.stop"), self._menu))
        title = Text("tags.step", number=sequence.index + 1, of=len(sequence.things))
        if len(sequence.things) == 1:
            title = Text("tags.replace")
        lines = (wanted, note) if note else (wanted,)
        start = next((n for n, choice in enumerate(choices) if choice.id == cursor), 0)
        self._show(Prompt("tags.tap", title, lines, tuple(choices), start), sequence)

    def _step(self, sequence: TagSequence, by: int) -> None:
        sequence.step(by)
        self._ask_for_tag(sequence, cursor="skip" if by > 0 else "back")

    def _finish(self, sequence: TagSequence, note: Text | None) -> None:
        group = sequence.things[0].group
        lines = (*([Text("tags.all_saved")] if note else []), group, self._have(groups()[group]))
        onward = partial(self._menu, list(groups()).index(group) + 1)
        choices = (
            _choice("next", Text("tags.next"), onward),
            _choice("back", Text("common.back"), partial(self._step, sequence, -1)),
        )
        self._show(Prompt("tags.finished", _TITLE, lines, choices))

    def _tap(self, tap: Tap) -> None:
        sequence, tag = self._sequence, enrolled_id(tap.tag, self.tags)
        if not sequence or is_phantom(tap.tag):
            return
        first = self._read_once.get(tag)
        twice = first is not None and self._now - first <= SECOND_READING
        if tap.typed:
            # It may be a 125 kHz tag, or a UID from either end: only a second tap can tell.
            random = not twice and (is_random(tap.tag) or tap.tag.endswith("08"))
            sure = not (random or tap.again)
        else:
            random = is_random(tap.tag)
            sure = twice and not random
        if sure:
            self._last_input = self._now
            self._read_twice(sequence, tag)
        elif not tap.again:  # a tag that lies there from the last step is not offered to this one
            earlier = list(self._read_once.items())[1 - _REMEMBERED :]
            cursor, shown = self.prompt.choices[self.cursor].id, self._shown_at
            if random and (not tap.typed or is_random(tap.tag)):
                self._refuse_random(sequence, tap.typed)
            else:
                self._ask_for_tag(sequence, Text("tags.once_more"), cursor)
            self._read_once, self._shown_at = dict(earlier) | {tag: self._now}, shown

    def _refuse_random(self, sequence: TagSequence, may_be_a_tag: bool) -> None:
        """Says why a phone or a bank card is no use, and goes on waiting for a tag."""
        why = Text("tags.random_or_tag" if may_be_a_tag else "tags.random_why")
        retry = _choice("retry", Text("tags.retry"), partial(self._ask_for_tag, sequence))
        self._show(Prompt("tags.random", Text("tags.random"), (why,), (retry,)), sequence)

    def _read_twice(self, sequence: TagSequence, tag: str) -> None:
        its = self.tags.get(tag, sequence.thing.id)
        if tag in sequence.tapped:
            self._ask_for_tag(sequence, Text("tags.another"))
        elif its == sequence.thing.id:
            self._assign(sequence, tag)
        else:
            old = all_things().get(its)
            lines = (
                Text("tags.taken", thing=old.name, group=old.group) if old else Text("tags.other"),
            )
            choices = (
                _choice("no", Text("tags.leave_it"), partial(self._ask_for_tag, sequence)),
                _choice("yes", Text("tags.move_it"), partial(self._assign, sequence, tag)),
            )
            self._show(Prompt("tags.move", Text("tags.in_use"), lines, choices))

    def _assign(self, sequence: TagSequence, tag: str) -> None:
        try:
            sequence.assign(tag)
        except ParlourError as error:
            log.error("A tag was not saved: %s", error)
            choices = (
                _choice("retry", Text("tags.retry"), partial(self._assign, sequence, tag)),
                _choice("back", Text("common.back"), partial(self._ask_for_tag, sequence)),
            )
            lines = (Text("tags.unsaved_why"),)
            self._show(Prompt("tags.unsaved", Text("tags.unsaved"), lines, choices))
        else:
            self._ask_for_tag(sequence, Text("tags.saved"))
