"""The way into the table: `Table.handle` takes an event and returns its effects.

Pages, lights and the scene follow from the state, and the app reads them when it is ready to draw.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, assert_never

from pi_app.buttons import Button, Hold, Press
from pi_app.config.settings import Settings
from pi_app.games.entries import StoredState
from pi_app.games.randomness import RandomStreams
from pi_app.model.controllers import Device, Phone, Pod, PublicScreen
from pi_app.model.faults import Fault
from pi_app.model.glow import Glows
from pi_app.prompts import Page, Play, Run
from pi_app.seats import PUBLIC
from pi_app.table import bot_pace, events, game_prompts, lights, notebooks
from pi_app.table.consoles import Consoles
from pi_app.table.effects import Effect, LogFailure, Refuse, Refused, ShowFirst, StartJob, Store
from pi_app.table.idle import IdleTimer
from pi_app.table.jobs import JobResult
from pi_app.table.menus.lobby import game_under_cursor
from pi_app.table.notices import notice
from pi_app.table.phone_sessions import PhoneSessions
from pi_app.table.phone_view import PhoneView, PodNotebook, TouchView
from pi_app.table.public import PublicOutput
from pi_app.table.scene import Scene
from pi_app.table.state import TableState
from pi_app.table.touch_session import TouchSession
from pi_app.text import Text

TAP_LIGHT_SECONDS = 0.5
"""How long the dice light up for a tap: the same sign, whatever was tapped."""


class Table:
    """Routes each event to the owner of the state that it changes."""

    def __init__(
        self,
        settings: Settings,
        streams: RandomStreams,
        stored: StoredState,
        now: float,
        *,
        can_power_off: bool = False,
    ) -> None:
        self._state = TableState(settings, streams, stored, now, can_power_off=can_power_off)
        self._idle = IdleTimer(self._state.settings, now)
        self._consoles = Consoles(self._state)
        self._phones = PhoneSessions(self._state, self._consoles)
        touch = TouchSession(self._state, self._consoles)
        self._touch = touch if settings.web.touch else None
        self._touch_view: TouchView | None = None
        self._public = PublicOutput(self._state, self._consoles)
        self._notebooks: dict[int, PodNotebook] | None = None
        self._tap_light_until = 0.0
        self._page_turn_at: float | None = None
        with self._guarding_the_game():
            if stored.current:
                self._state.matches.restore(stored.current, now)
            self._state_changed()
            self._catch_up()

    def handle(self, event: events.Event, now: float) -> list[Effect]:
        """Applies an event, and returns what the app must do about it, in order.

        After a pod's input only that pod's page is up to date, and `ShowFirst` says so. The rest
        follows with the next event, for which `deadline` asks at once.
        """
        state = self._state
        with self._guarding_the_game():
            self._update(event, now)
        entries = tuple(state.take_entries())
        jobs = map(StartJob, state.live.jobs.take_new() if state.live else ())
        return [*([Store(entries)] if entries else []), *state.outbox.take_effects(), *jobs]

    def deadline(self) -> float | None:
        """Returns when the table next needs a `Tick`."""
        state, now = self._state, self._state.now
        if self._consoles.outdated:
            return now
        times = [console.deadline for console in self._consoles]
        times += [self._idle.deadline(now), state.takeovers.deadline, state.presence.deadline]
        if self.brightness:
            times += [lights.next_change(self.glows(), now), self._page_turn_at]
        if self._tap_light_until > now:
            times.append(self._tap_light_until)
        if self._touch:
            times.append(self._touch.deadline)
        if state.live:
            times.append(state.live.deadline)
        return min((time for time in times if time is not None), default=None)

    def page(self, screen: int) -> Page:
        """Returns the page of a pod, or with `PUBLIC` that of the table's own screen."""
        return self._consoles.page(PublicScreen() if screen == PUBLIC else Pod(screen))

    def phone_views(self) -> dict[str, PhoneView]:
        """Returns what each phone may be sent, by its key."""
        return self._phones.views

    def touch_view(self) -> TouchView | None:
        """Returns what the table's own screen may be sent, if it takes touches."""
        return self._touch_view

    def notebooks(self) -> dict[int, PodNotebook]:
        """Returns the notebook of whoever holds each pod, once `ShowNotebooks` has asked."""
        return self._notebooks or {}

    def in_menu(self, pod: int) -> bool:
        """Returns whether a pod is showing its menu."""
        return self._consoles[Pod(pod)].in_menu

    def places(self, pod: int) -> tuple[str, ...]:
        """Returns the places on the board that a pod's prompt can lead to."""
        return tuple(self._consoles[Pod(pod)].board_paths)

    def glows(self) -> Glows:
        """Returns what each LED should do."""
        tapped = self._state.now < self._tap_light_until
        return {**self._public.glows(), **lights.TAP_SIGN} if tapped else self._public.glows()

    def scene(self) -> Scene:
        """Returns what anyone standing by the table could know."""
        return self._public.scene(asleep=not self.brightness)

    def record(self) -> list[dict[str, Any]] | None:
        """Returns the current or latest match's record, or None if none has been played yet."""
        latest = self._state.matches.latest
        return latest.record() if latest else None

    @property
    def settings(self) -> Settings:
        """Returns the settings in force, with those that were changed from the menu."""
        return self._state.settings

    @property
    def faults(self) -> frozenset[Fault]:
        """Returns the faults that the table has been told of."""
        return self._state.hardware.faults

    @property
    def brightness(self) -> float:
        """Returns the share of their brightness that screens and lights have: 0 when asleep."""
        return self._idle.level(self._state.now)

    @property
    def busy(self) -> bool:
        """Returns whether more will be shown with no press."""
        return bool(self._state.live and self._state.live.busy)

    @property
    def ready_at(self) -> float:
        """Returns the time from which a press on any pod will count."""
        return max(console.ready_at for console in self._consoles)

    def _update(self, event: events.Event, now: float) -> None:
        state = self._state
        self._catch_up()
        state.set_time(now)
        if isinstance(event, events.Tick) and event.wall_time is not None:
            state.tonight.set_wall_time(event.wall_time)
        self._run_timers()
        if isinstance(used := self._apply(event), Pod):
            self._consoles.rebuild(used)
            if used.number in state.settings.screen_numbers:
                state.outbox.add(ShowFirst(used.number))
        else:
            self._catch_up()
            self._phones.update_views()
            if self._touch:
                if self._touch.menu_has_closed():
                    self._state_changed()
                    self._catch_up()
                self._touch_view = self._touch.view()
            if self._notebooks is not None:
                self._notebooks = notebooks.pod_notebooks(state)

    @contextmanager
    def _guarding_the_game(self) -> Iterator[None]:
        """Puts a match aside if it raises an error, which would otherwise recur at every start."""
        try:
            yield
        except Exception as error:
            if not (state := self._state).live:
                raise
            state.outbox.add(LogFailure("The game", error))
            state.matches.close()
            state.outbox.announce(notice(Text("faults.title"), Text("faults.game")))
            self._state_changed()
            self._catch_up()

    def _apply(self, event: events.Event) -> Device | None:
        """Returns the device that the event came from or went to, if any."""
        state, now = self._state, self._state.now
        match event:
            case events.Tick():
                return None
            case events.GoOnPod(pod, place):
                if Pod(pod) in state.seating.pods:
                    self._idle.touch(now)
                    self._consoles[Pod(pod)].point_towards(place, now)
                return None
            case events.Connection(key, opened=False):
                state.presence.disconnect(Phone(key), now)
                return None
            case events.KeepAwake():
                self._idle.touch(now)
                return None
            case Press() | Hold():
                return self._button(event)
            case events.TagTapped(thing):
                return self._tag(thing)
            case events.Sit() | events.Answer():
                self._phone(event)
                return None
            case events.Touch():
                self._touched(event)
                return None
            case JobResult():
                self._job_done(event)
                return None
            case events.Connection(key):
                self._phones.connect(Phone(key))
            case events.ShowNotebooks():
                self._notebooks = {}
            case events.MarkOnPod(pod, seat, key, value):
                if state.live and state.viewer(Pod(pod)) == seat:
                    state.live.marks.step(seat, key, value)
            case events.Invitation():
                state.hardware.invite(event)
            case events.FaultsChanged(faults):
                state.hardware.report(faults)
            case events.GameLoaded(saved):
                state.takeovers.resume(saved, now)
            case events.OpenMatch(match):
                state.matches.open(match, now)
            case events.Announce(title, text):
                state.outbox.announce(notice(title, text))
            case events.Prefer(key, value):
                state.preferences.prefer(key, value)
            case events.Suspend():
                if state.live:
                    state.live.pause(now)
                for console in self._consoles:
                    console.close_secrets()
            case _:
                assert_never(event)
        self._state_changed()
        return None

    def _run_timers(self) -> None:
        state, now = self._state, self._state.now
        for console in self._consoles:
            console.tick(now)
        if self._touch:
            self._touch.tick(now)
        lapsed = state.presence.tick(now) | state.takeovers.tick(now)
        played = bool(state.live and state.live.tick(now))
        if played:
            self._idle.touch(now)
        if lapsed or played or (self._page_turn_at is not None and now >= self._page_turn_at):
            self._state_changed()
            self._catch_up()

    def _button(self, event: Press | Hold) -> Pod | None:
        pod, now = Pod(event.pod), self._state.now
        if self._idle.only_wakes(event, now):
            for console in self._consoles:
                console.ignore_presses(now)
            return None
        if self._touch and not self._touch.takes_press(event):
            return None
        if isinstance(event, Press):
            self._follow(pod, self._consoles[pod].press(event.button, now))
        else:
            self._consoles[pod].hold(event.button, now)
            self._follow(pod, None)
            if event.button is Button.RIGHT:
                self._leave_time_to_undo(pod)
        return pod

    def _phone(self, event: events.Sit | events.Answer) -> None:
        try:
            if isinstance(event, events.Sit):
                self._phones.sit(event)
                self._state_changed()
            else:
                phone, command = Phone(event.key), self._phones.answer(event)
                self._follow(phone, command, changed=event.do == "mark")
                if event.do == "menu":
                    self._leave_time_to_undo(phone)
        except Refused as refused:
            self._state.outbox.add(Refuse(refused.reason))
        else:
            self._idle.touch(self._state.now)

    def _touched(self, event: events.Touch) -> None:
        if not (touch := self._touch):
            return
        if not self.brightness:
            self._idle.touch(self._state.now)  # like a press, it only wakes the table
            return
        if event.do == "menu" and not self._consoles[touch.shown].in_menu:
            touch.open_menu_for(event.value)
            self._state_changed()
            self._catch_up()
        try:
            device, command = touch.touch(event)
        except Refused as refused:
            self._state.outbox.add(Refuse(refused.reason))
            return
        self._idle.touch(self._state.now)
        self._follow(device, command, changed=event.do == "mark")
        if event.do == "menu":
            self._leave_time_to_undo(device)

    def _tag(self, thing: str | None) -> Device | None:
        device, now = self._state.answering_device(), self._state.now
        self._idle.touch(now)
        if thing is None:
            unknown = notice(Text("table.tag"), Text("table.unknown_tag"))
            for told in (device, PublicScreen()) if device else self._consoles.devices:
                self._consoles[told].announce([unknown], now, answerable=told != PublicScreen())
            return device
        self._tap_light_until = now + TAP_LIGHT_SECONDS
        if device and self._consoles[device].takes(thing):
            self._follow(device, self._consoles[device].tap(thing, now))
        elif device:
            no_use = notice(Text("table.tag"), Text("table.useless_tag"))
            self._consoles[device].announce([no_use], now, answerable=True)
        return device

    def _job_done(self, result: JobResult) -> None:
        if not (live := self._state.live):
            return
        if not live.jobs.deliver(result):
            changed = live.take_bots_decision(result, self._state.now)
        elif changed := result.error is not None:
            notebooks.job_failed(self._state, live, result)
        else:
            changed = result.job.kind != "sheet"  # no prompt shows a phone's sheet
        if changed:
            self._state_changed()

    def _follow(self, device: Device, command: Play | Run | None, *, changed: bool = False) -> None:
        """Carries out what a device has picked, or notes where its cursor has gone."""
        state = self._state
        if isinstance(command, Play):
            assert state.live
            state.live.play(command.action, state.now)
        elif command:
            command.command()
        elif not state.live:
            game = game_under_cursor(self._consoles[device].task) or state.matches.picked
            changed = game is not state.matches.picked
            state.matches.pick(game)
        if command or changed:
            self._state_changed(device)

    def _leave_time_to_undo(self, device: Device) -> None:
        live, seat = self._state.live, self._state.seating.holder(device)
        if live and seat and live.can_undo(seat):
            live.delay_bots(self._state.now + bot_pace.UNDO_MENU_SECONDS)

    def _state_changed(self, made_by: Device | None = None) -> None:
        state = self._state
        state.settle()
        if self._touch:
            self._touch.follow_the_turn()
        notices = state.outbox.take_notices()
        if state.live and notices:
            state.live.delay_bots(state.now + bot_pace.READING_SECONDS)
        self._consoles.state_changed(notices, made_by)

    def _catch_up(self) -> None:
        """Rebuilds whatever the last change of the state has outdated."""
        if self._consoles.outdated:
            self._consoles.rebuild_all()
            self._public.rebuild()
            self._page_turn_at = game_prompts.next_page_turn(self._state)
