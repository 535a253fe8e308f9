"""One turn of the loop: gather events, let the table handle them, store, and only then show.

The service has no threads and never sleeps. `runner.py` drives it in real time, and
`pi_app.testing` on a virtual clock.
"""

import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias, assert_never

from pi_app.app import logs, modes
from pi_app.app.outputs import Outputs
from pi_app.app.wakeup import Wakeup
from pi_app.buttons import Hold, Press
from pi_app.config.settings import Settings
from pi_app.devices.builder import build_devices
from pi_app.devices.drivers.wires import Wires
from pi_app.errors import ParlourError
from pi_app.games.entries import Entry
from pi_app.games.match import Match
from pi_app.games.randomness import RandomStreams
from pi_app.model.deadlines import soonest
from pi_app.model.faults import Fault
from pi_app.model.glow import FASTEST_STEP
from pi_app.model.mode import Mode
from pi_app.model.taps import Tap
from pi_app.model.usb import PluggedPods
from pi_app.store.journal import Journal
from pi_app.store.tags import TagFile
from pi_app.table import effects, events, lights
from pi_app.table.jobs import Job
from pi_app.table.table import Table
from pi_app.tags.matching import counts_as_tap, enrolled_id
from pi_app.text import Text

Reply: TypeAlias = Callable[[effects.Refusal | None], None]
"""Called on the loop's thread, once an event's outcome has been stored and shown."""

log = logging.getLogger("parlour")

TAGS_KEPT = 10_000
FAILURES_KEPT = 8
PRESS_IS_NEAR, MOST_PUT_OFF = 0.004, 0.01
"""While a button is about to count, other work is put off, but for no longer than this."""
SAVE_AGAIN = 5.0
"""Seconds between tries at a disk that is full or read-only."""


class Service:
    """Joins the devices and the store to the table, and carries out the table's effects."""

    def __init__(
        self,
        settings: Settings,
        wires: Wires,
        clock: Callable[[], float],
        *,
        state_dir: Path,
        wall_clock: Callable[[], float] = time.time,
        seed: int | None = None,
        match: Match | None = None,
        power_off: Callable[[], None] | None = None,
        stock_tags: Mapping[str, str] | None = None,
        connect: Callable[..., sqlite3.Connection] = sqlite3.connect,
        progress: Callable[[], None] = lambda: None,
    ) -> None:
        """`progress` is called again and again while a long repair delays the start."""
        self.wakeup = Wakeup()
        """Is set, from any thread, when `step` has work."""
        self.tags_read: deque[str] = deque(maxlen=TAGS_KEPT)
        self.failures: deque[BaseException] = deque(maxlen=FAILURES_KEPT)
        """The latest errors of bots and notebooks."""
        self._clock, self._now = clock, clock()
        self._wall_clock, self._power_off = wall_clock, power_off
        self._inbox: deque[tuple[events.Event, Reply | None]] = deque()
        self._jobs: list[Job] = []
        self._mode: Mode | None = None
        self._told_faults: frozenset[Fault] = frozenset()
        self._told_pods = PluggedPods()
        self._save_at, self._told_of_damage = 0.0, False
        self._put_off_since: float | None = None
        self.state_dir = state_dir
        self._tag_file = TagFile(state_dir)
        self._stock_tags, self._seated_pods = stock_tags or {}, wires.seated_pods
        with ExitStack() as parts:
            self.journal = Journal(state_dir, connect, self.wakeup.set, progress)
            parts.callback(self.journal.close)
            stored, streams = self.journal.memory(), RandomStreams(seed)
            self.table = Table(settings, streams, stored, self._now, can_power_off=bool(power_off))
            self.devices = build_devices(wires, settings, clock, self.wakeup.set)
            parts.callback(self.devices.close)
            self.outputs = Outputs(self.devices, self.table)
            self._last_stored = stored.last_number
            self.close = parts.pop_all().close
        if stored.unreadable:
            self.post(_unreadable(stored.unreadable))
        if match:
            self.post(events.OpenMatch(match))

    def post(self, event: events.Event, reply: Reply | None = None) -> None:
        """Queues an event for the next step. Any thread may call this."""
        self._inbox.append((event, reply))
        self.wakeup.set()

    def step(self, send_first: Callable[[], None] = lambda: None) -> None:
        """Handles all that has happened since the last step, and shows the outcome.

        `send_first` is called when a pressed pod's picture is ready, and should return once it
        has been sent: drawing the other screens meanwhile would slow it down.
        """
        self._now = now = self._clock()
        presses = self.devices.buttons.read(now)
        if not presses and self._press_is_near():
            self._put_off_since = now if self._put_off_since is None else self._put_off_since
            return
        self._put_off_since = None
        if not self.journal.saving and now >= self._save_at:
            self._store(())
        if self.journal.recovered and not self._told_of_damage:
            self._told_of_damage = True
            self.post(_trouble("faults.recovered"))
        pressed, replies = set[int](), []
        for press in presses:
            pressed.add(press.pod)
            self._press(press, send_first)
        self._follow_usb()
        for tap in self.devices.reader.read(now):
            self._tap(tap, send_first)
        while self._inbox:
            event, reply = self._inbox.popleft()
            busy = self._mode and isinstance(event, events.Sit | events.Answer | events.Touch)
            refusal = "busy" if busy else self._handle(event)
            if reply:
                replies.append((reply, refusal))
        self._tick_mode()
        self.devices.tick(now)
        self._handle(events.Tick(self._wall_clock()))
        if (faults := self._faults()) != self._told_faults:
            self._told_faults = faults
            self._handle(events.FaultsChanged(faults))
        self.outputs.show(now, self._mode, pressed)
        for reply, refusal in replies:
            reply(refusal)
        self.journal.mirror()

    def draw_ahead(self) -> bool:
        """Draws one page that a press may soon ask for, and returns whether there may be more."""
        return self._put_off_since is None and self.outputs.look_ahead.draw_one()

    def take_jobs(self) -> list[Job]:
        """Returns the jobs to run beside the loop. Each one's result must be posted."""
        jobs, self._jobs = self._jobs, []
        return jobs

    def deadline(self) -> float | None:
        """Returns when `step` next has work if nothing wakes it."""
        if self._put_off_since is not None:
            return self.devices.buttons.deadline() or self._clock()
        if self._inbox or self._faults() != self._told_faults:
            return self._clock()
        if (usb := self.devices.usb) and usb.plugged != self._told_pods:
            return self._clock()
        times = [self.devices.deadline(), self.table.deadline(), self.outputs.deadline()]
        if self._mode:
            times += [self._mode.deadline(), lights.next_change(self._mode.glows(), self._now)]
        if not self.journal.saving:
            times.append(self._save_at)
        return soonest(*times)

    @property
    def ready_at(self) -> float:
        """Returns the time from which a press on any pod will count."""
        return self._now + FASTEST_STEP if self._mode else self.table.ready_at

    def record(self) -> list[dict[str, Any]]:
        """Returns the record of the current or latest game, which is empty before the first."""
        if (record := self.table.record()) is not None:
            return record
        return self.journal.load(self._last_stored).match.record() if self._last_stored else []

    def _handle(
        self, event: events.Event, send_first: Callable[[], None] = lambda: None
    ) -> effects.Refusal | None:
        """Gives the table an event, carries out its effects, and returns any refusal."""
        refusal: effects.Refusal | None = None
        requests: list[effects.Request] = []
        for effect in self.table.handle(event, self._now):
            match effect:
                case effects.Store(entries):
                    self._store(entries)
                case effects.ShowFirst(pod):
                    # A request or a new fault is about to change the page again.
                    if not requests and self.journal.saving:
                        self.outputs.draw(pod, self.table.page(pod), urgent=True)
                        send_first()
                case effects.Refuse(reason):
                    refusal = reason
                case effects.StartJob(job):
                    self._jobs.append(job)
                case effects.LogFailure(what, error):
                    logs.log_failure(what, error)
                    self.failures.append(error)
                case effects.PlaySounds(sounds):
                    self.devices.sound.play(sounds, self._now)
                case _:
                    requests.append(effect)
        for request in requests:
            self._grant(request)
        return refusal

    def _press_is_near(self) -> bool:
        """Returns whether a button's debounce ends so soon that other work would delay it."""
        due, since = self.devices.buttons.deadline(), self._put_off_since
        soon = due is not None and self._now < due <= self._now + PRESS_IS_NEAR
        return soon and (since is None or self._now < since + MOST_PUT_OFF)

    def _press(self, press: Press | Hold, send_first: Callable[[], None]) -> None:
        if self._mode:
            self._mode.handle(press, self._now)
        else:
            self._handle(press, send_first)

    def _follow_usb(self) -> None:
        if not (usb := self.devices.usb):
            return
        if (plugged := usb.plugged) != self._told_pods:
            self._told_pods = plugged
            self._handle(replace(plugged, seated=self._seated_pods))
        for id, button in usb.take_seatless_presses():
            if not self._mode:
                self._handle(events.NewPodPress(id, button))

    def _tap(self, tap: Tap, send_first: Callable[[], None]) -> None:
        # A tap is never logged: a card's tag is as good as its name.
        if not tap.again:
            self.tags_read.append(tap.tag)
        if self._mode:
            self._mode.handle(tap, self._now)
        elif (tags := self._tags(quietly=not counts_as_tap(tap, enrolled=False))) is not None:
            thing = tags.get(enrolled_id(tap.tag, tags)) or self._stock_tags.get(tap.tag)
            if counts_as_tap(tap, enrolled=thing is not None):
                self._handle(events.TagTapped(thing), send_first)

    def _tags(self, quietly: bool = False) -> Mapping[str, str] | None:
        try:
            return self._tag_file.read()
        except ParlourError:
            if not quietly:
                log.error("The tags file cannot be read: try `parlour tags`")
                self._handle(_trouble("faults.tags_unreadable"))
            return None

    def _store(self, entries: tuple[Entry, ...]) -> None:
        was_saving = self.journal.saving
        self.journal.write(entries)
        if was_saving or not entries:
            self._save_at = self._now + SAVE_AGAIN
        for entry in entries:
            logs.log_entry(entry)

    def _grant(self, request: effects.Request) -> None:
        table, leds = self.table, self.outputs.leds
        match request:
            case effects.LoadGame(number):
                self._load(number)
            case effects.StartSelfTest():
                self._handle(events.Suspend())
                self._mode = modes.self_test(table, leds, self._now, self.devices)
            case effects.StartColourFinder():
                self._handle(events.Suspend())
                self._mode = modes.colour_finder(table, leds, self._now, self.post)
            case effects.StartEnrolment(pod):
                if self._tags() is not None:
                    self._handle(events.Suspend())
                    self._mode = modes.enrolment(table, self._tag_file, pod, self._now)
            case effects.PowerOff():
                self._switch_off()
            case _:
                assert_never(request)

    def _load(self, number: int) -> None:
        try:
            saved = self.journal.load(number)
        except ParlourError:
            # The cause may name a card, so it is left to `parlour export` and `replay`.
            log.error("Game %d cannot be opened: export it, and replay that", number)
            self._handle(_unreadable(number))
        else:
            self._handle(events.GameLoaded(saved))

    def _switch_off(self) -> None:
        assert self._power_off
        log.info("Switching off, as asked from the menu")
        self._handle(events.Suspend())
        try:
            self._power_off()
        except (OSError, ParlourError) as error:
            log.error("Cannot switch off: %s", error)
            self._handle(_trouble("settings.off_failed"))
        else:
            self._handle(events.Announce(Text("settings.off"), Text("settings.going_off")))

    def _tick_mode(self) -> None:
        if self._mode:
            self._mode.tick(self._now)
            self._handle(events.KeepAwake())
            if self._mode.done:
                self._mode = None

    def _faults(self) -> frozenset[Fault]:
        return self.devices.faults | frozenset(() if self.journal.saving else (Fault("saving"),))


def _unreadable(number: int) -> events.Announce:
    return events.Announce(Text("faults.title"), Text("faults.unreadable", number=number))


def _trouble(key: str) -> events.Announce:
    return events.Announce(Text("faults.title"), Text(key))
