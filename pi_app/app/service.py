"""One turn of the loop: read the buttons, tell the table, store, and only then show.

The service has no threads and never sleeps. `pi_app.app.runner` drives it in real time, and
`pi_app.testing` on a virtual clock.
"""

import logging
import sqlite3
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

from pi_app.buttons import Hold, Press
from pi_app.config.preferences import COLOUR_ORDER
from pi_app.config.settings import Settings
from pi_app.devices.drivers.buttons import Buttons
from pi_app.devices.drivers.buzzer import Buzzer
from pi_app.devices.drivers.lights import Lights
from pi_app.devices.drivers.readers import Reader
from pi_app.devices.drivers.screens import Screens
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.led_layout import led_names
from pi_app.display import Frame, render
from pi_app.errors import ParlourError
from pi_app.games.entries import Acted, Began, Entry, Noted, Seated
from pi_app.games.match import Match
from pi_app.games.randomness import RandomStreams
from pi_app.model.faults import Fault
from pi_app.model.glow import DARK, FASTEST_STEP
from pi_app.model.mode import Mode
from pi_app.model.taps import Tap
from pi_app.prompts import Page
from pi_app.seats import PUBLIC
from pi_app.store.journal import Journal
from pi_app.store.tags import TagFile
from pi_app.table import lights
from pi_app.table.notices import notice
from pi_app.table.phone_messages import Answer, Invitation, PhoneView, Sit
from pi_app.table.scene import Cue, Scene
from pi_app.table.state import Enrol, Fetch, FindColours, PowerOff, Request, SelfTest, TableState
from pi_app.table.table import Event, Table
from pi_app.tags.ids import is_phantom
from pi_app.text import Text

Message = Event | Sit | Answer | Invitation

log = logging.getLogger("parlour")

TAGS_KEPT = 10_000
SAVE_AGAIN = 5.0
"""Seconds between tries at a disk that is full or read-only."""
FAINTEST_TEST = 20
"""Percent. The self-test shows the lights even at a table that plays without them."""


class Service:
    def __init__(
        self,
        settings: Settings,
        wires: Wires,
        clock: Callable[[], float],
        *,
        state_dir: Path,
        seed: int | None = None,
        match: Match | None = None,
        power_off: Callable[[], None] | None = None,
        stock_tags: Mapping[str, str] | None = None,
        connect: Callable[..., sqlite3.Connection] = sqlite3.connect,
    ) -> None:
        self.clock = clock
        self.wake: Callable[[], None] = lambda: None
        """Called from any thread when `step` has work."""
        self.wake_bus: Callable[[], None] = lambda: None
        """Called when `screens.pump` has work."""
        self.yield_to_bus: Callable[[], None] = lambda: None
        """Called when nothing matters more than `screens.pump`, for as long as it is `urgent`."""
        self.on_frame: Callable[[int, Frame], None] = lambda screen, frame: None
        self.on_scene: Callable[[Scene], None] = lambda scene: None
        self.on_handsets: Callable[[Mapping[str, PhoneView]], None] | None = None
        self._cue: Cue | None = None
        self._power_off = power_off
        self._screen_numbers = settings.screen_numbers
        self._inbox: deque[Message] = deque()
        self._requests: deque[Request] = deque()
        self._pages: dict[int, Page | bytes] = {}
        self._brightness: tuple[int, int] | None = None
        self._interlude: Mode | None = None
        self._save_at = 0.0
        self._tag_book = TagFile(state_dir)
        self._stock_tags = stock_tags or {}
        self.tags_read: deque[str] = deque(maxlen=TAGS_KEPT)
        with ExitStack() as parts:
            self.journal = Journal(state_dir, connect=connect)
            parts.callback(self.journal.close)
            host = TableState(
                settings, RandomStreams(seed), self.journal.memory(), clock(), bool(power_off)
            )
            if self.journal.recovered:
                host.announce(notice(Text("faults.title"), Text("faults.recovered")))
            if match:
                host.open(match)
            self.table = Table(host)
            self.table.on_answer = self._answer
            self.screens = Screens(wires, settings)
            parts.callback(self.screens.close)
            self.screens.on_faults = lambda: self.wake()
            self._board = host.picked.id
            self.leds = led_names(settings.lights, self._board)
            """The name of each LED that is on the wire now."""
            self.lights = Lights(wires, settings, len(led_names(settings.lights)))
            parts.callback(self.lights.close)
            self.buttons = Buttons(wires, settings, clock, lambda: self.wake())
            parts.callback(self.buttons.close)
            self.reader = Reader(wires, settings, clock, lambda: self.wake())
            parts.callback(self.reader.close)
            self.buzzer = Buzzer(wires, settings)
            parts.callback(self.buzzer.close)
            self.close = parts.pop_all().close

    def post(self, event: Message) -> None:
        """From any thread."""
        self._inbox.append(event)
        self.wake()

    def step(self) -> None:
        now = self.clock()
        events: list[Message] = [*self.buttons.read(now)]
        while self._inbox:
            events.append(self._inbox.popleft())
        replies = []
        for event in events:
            if isinstance(event, Invitation):
                self.table.host.invitation = event
                self.table.refresh()
            elif isinstance(event, Sit | Answer):
                refusal = "busy" if self._interlude else self.table.call(event, now)
                replies.append(partial(event.reply, refusal))
            elif self._interlude and isinstance(event, Press | Hold):
                self._interlude.handle(event, now)
            else:
                self.table.handle(event, now)
        pressed = {event.pod for event in events if isinstance(event, Press | Hold)}
        for tap in self.reader.read(now):
            pressed.add(self._tap(tap, now) or PUBLIC)
        self.table.tick(now)
        self._empty_the_outbox(now)
        self._run_the_interlude(now)
        self.lights.tick(now)
        self.buzzer.tick(now)
        self._report_faults()
        self._show(now, pressed)
        for reply in replies:
            reply()
        self.journal.mirror()

    def deadline(self) -> float | None:
        """When `step` next has work if nothing wakes it."""
        if self._inbox or self._faults() != self.table.host.faults:
            return self.clock()
        parts = self.buttons, self.lights, self.reader, self.buzzer, self.table
        times = [part.deadline() for part in parts]
        if self._interlude:
            times += [
                self._interlude.deadline(),
                lights.next_change(self._interlude.glows(), self.table.host.now),
            ]
        if not self.journal.saving:
            times.append(self._save_at)
        return min((time for time in times if time is not None), default=None)

    @property
    def ready_at(self) -> float:
        """From when a press on any pod will count."""
        return self.table.host.now + FASTEST_STEP if self._interlude else self.table.ready_at

    def record(self) -> list[dict[str, Any]]:
        """The current or latest game; empty before the first."""
        host = self.table.host
        if host.latest:
            return host.latest.record()
        return self.journal.load(host.last_number).match.record() if host.last_number else []

    def _tap(self, tap: Tap, now: float) -> int | None:
        """Never logged: a card's tag is as good as its name."""
        if not tap.again:
            self.tags_read.append(tap.tag)
        if self._interlude:
            self._interlude.handle(tap, now)
        elif not (tap.again or is_phantom(tap.tag)) and (tags := self._tags()) is not None:
            return self.table.tap(tags.get(tap.tag) or self._stock_tags.get(tap.tag), now)
        return None

    def _tags(self) -> Mapping[str, str] | None:
        try:
            return self._tag_book.read()
        except ParlourError:
            log.error("The tags file cannot be read: try `parlour tags`")
            self.table.host.announce(notice(Text("faults.title"), Text("faults.tags_unreadable")))
            self.table.refresh()
            return None

    def _empty_the_outbox(self, now: float) -> None:
        if not self.journal.saving and now >= self._save_at:
            self._store([], now)
        self._take_the_outbox(now)
        while self._requests:
            self._grant(self._requests.popleft(), now)
            self.table.refresh()
            self._take_the_outbox(now)

    def _take_the_outbox(self, now: float) -> None:
        """Stores its entries, and sets its requests aside."""
        outbox = self.table.host.take_outbox()
        self._requests += (item for item in outbox if isinstance(item, Request))
        if entries := [item for item in outbox if not isinstance(item, Request)]:
            self._store(entries, now)

    def _answer(self, pod: int) -> None:
        """Stores what a pod did and sends its screen, before the rest is even worked out."""
        if pod not in self._screen_numbers or self._interlude:
            return
        self._take_the_outbox(self.table.host.now)
        # A request or a new fault is about to change the page again.
        if not self._requests and self.journal.saving:
            self._draw(pod, self.table.page(pod), urgent=True)
            self.yield_to_bus()

    def _store(self, entries: list[Entry], now: float) -> None:
        self.journal.write(entries)
        self._save_at = now + SAVE_AGAIN
        for entry in entries:
            _log(entry)

    def _grant(self, request: Request, now: float) -> None:
        host = self.table.host
        match request:
            case Fetch(number):
                try:
                    host.resume(self.journal.load(number))
                except ParlourError:
                    # The cause may name a card, so it is left to `parlour export`.
                    log.error("Game %d cannot be read: try `parlour export %d`", number, number)
                    host.announce(notice(Text("faults.title"), Text("faults.unreadable")))
            case SelfTest():
                from pi_app.doctor import self_test

                languages = self._clear_the_table()
                self._interlude = self_test(host.settings, self.leds, languages, host.faults, now)
            case FindColours():
                from pi_app.doctor.colours import ColourFinder

                languages, keep = self._clear_the_table(), partial(host.prefer, COLOUR_ORDER)
                self._interlude = ColourFinder(host.settings, self.leds, languages, now, keep)
            case Enrol(pod) if self._tags() is not None:
                from pi_app.tags.enrolment import Enrolment

                languages, (tags, save) = self._clear_the_table(), self._tag_book.edit()
                self._interlude = Enrolment(
                    tags, save, pod, self._screen_numbers, languages, host.names, now
                )
            case PowerOff() if self._power_off:
                log.info("Switching off, as asked from the menu")
                host.pause()
                try:
                    self._power_off()
                    host.announce(notice(Text("settings.off"), Text("settings.going_off")))
                except (OSError, ParlourError) as error:
                    log.error("Cannot switch off: %s", error)
                    host.announce(notice(Text("faults.title"), Text("settings.off_failed")))

    def _clear_the_table(self) -> dict[int, str]:
        """For an interlude. Gives each screen's language."""
        self.table.host.pause()
        self.table.put_secrets_away()
        return {screen: page.language for screen, page in self.table.pages().items()}

    def _run_the_interlude(self, now: float) -> None:
        if self._interlude:
            self._interlude.tick(now)
            self.table.rest.stir(now)
            if self._interlude.done:
                self._interlude = None

    def _faults(self) -> frozenset[Fault]:
        unsaved = frozenset(() if self.journal.saving else (Fault("saving"),))
        return unsaved.union(
            *(p.faults for p in (self.screens, self.lights, self.buttons, self.reader))
        )

    def _report_faults(self) -> None:
        if (faults := self._faults()) != self.table.host.faults:
            self.table.host.report(faults)
            self.table.refresh()

    def _show(self, now: float, pressed: set[int]) -> None:
        source = self._interlude or self.table
        pages: Mapping[int, Page | bytes] = source.pages()
        for screen in sorted(self._screen_numbers, key=lambda screen: screen not in pressed):
            self._draw(screen, pages[screen], urgent=screen in pressed)
        self._set_brightness(self.table.rest.level(now))
        self._follow_the_board()
        self.lights.set_order(self.table.host.settings.lights.wire_order)
        colours = lights.colours_at(source.glows(), now)
        self.lights.show([colours.get(name or "", DARK) for name in self.leds])
        scene = self.table.scene()
        if scene.cue and scene.cue is not self._cue and not scene.muted:
            self.buzzer.play(scene.cue.sounds, now)
        self._cue = scene.cue
        self.on_scene(scene)
        if self.on_handsets:
            self.on_handsets(self.table.phone_views())

    def _draw(self, screen: int, page: Page | bytes, *, urgent: bool) -> None:
        if page != self._pages.get(screen):
            self._pages[screen] = page
            frame = Frame(page, ()) if isinstance(page, bytes) else render(page)
            self.on_frame(screen, frame)
            self.screens.show(screen, frame.pixels, urgent)
            self.wake_bus()

    def _follow_the_board(self) -> None:
        host = self.table.host
        if host.settings.lights.swap_boards and host.picked.id != self._board:
            self.lights.show(())
            self._board = host.picked.id
            self.leds = led_names(host.settings.lights, self._board)

    def _set_brightness(self, level: float) -> None:
        settings = self.table.host.settings
        screens, lights = (
            ceil(part.brightness * level) for part in (settings.screens, settings.lights)
        )
        if self._interlude:
            lights = max(lights, FAINTEST_TEST)
        if (screens, lights) != self._brightness:
            self._brightness = screens, lights
            self.screens.set_brightness(screens)
            self.lights.set_brightness(lights)
            self.wake_bus()


def _log(entry: Entry) -> None:
    """Who did what kind of thing, and never the details: they include cards."""
    if isinstance(entry, Began):
        log.info("game %d: %s begins", entry.number, entry.header["game"])
    elif isinstance(entry, Acted):
        seat, kind = entry.action.get("seat", "-"), entry.action["do"]
        log.info("game %d: seat %s: %s", entry.number, seat, kind)
    elif not isinstance(entry, Noted | Seated):
        log.info("game %d: %s", entry.number, type(entry).__name__)
