"""Routes each event to the owner of the state that it changes, and rebuilds what that outdates."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import assert_never

from pi_app.buttons import Button, Hold, Press
from pi_app.config.settings import Settings
from pi_app.games.entries import StoredState
from pi_app.games.randomness import RandomStreams
from pi_app.model.controllers import Device, Phone, Pod, PublicScreen
from pi_app.model.usb import PluggedPods
from pi_app.prompts import Play, Run
from pi_app.seats import Seat
from pi_app.table import bot_pace, events, game_prompts, notebooks, shared_pods
from pi_app.table.consoles import Consoles
from pi_app.table.effects import LogFailure, Refuse, Refused, ShowFirst
from pi_app.table.idle import IdleTimer
from pi_app.table.jobs import JobResult
from pi_app.table.menus.lobby import game_under_cursor
from pi_app.table.new_pods import NewPods
from pi_app.table.notices import notice
from pi_app.table.phone_sessions import PhoneSessions
from pi_app.table.phone_view import PodNotebook, TouchView
from pi_app.table.public import PublicOutput
from pi_app.table.state import TableState
from pi_app.table.touch_session import TouchSession
from pi_app.text import Text

TAP_LIGHT_SECONDS = 0.5
"""How long the dice light up for a tap: the same sign, whatever was tapped."""


class Router:
    """Holds the parts of the table, and is the only code that changes them for an event."""

    def __init__(
        self,
        settings: Settings,
        streams: RandomStreams,
        stored: StoredState,
        now: float,
        *,
        can_power_off: bool = False,
    ) -> None:
        self.state = TableState(settings, streams, stored, now, can_power_off=can_power_off)
        self.idle = IdleTimer(self.state.settings, now)
        self.consoles = Consoles(self.state)
        self.new_pods = NewPods(self.state)
        self.phones = PhoneSessions(self.state, self.consoles)
        touch = TouchSession(self.state, self.consoles)
        self.touch = touch if settings.web.touch else None
        self.touch_view: TouchView | None = None
        self.public = PublicOutput(self.state, self.consoles)
        self.notebooks: dict[int, PodNotebook] | None = None
        self.tap_light_until = 0.0
        self.page_turn_at: float | None = None
        with self._guarding_the_game():
            if stored.current:
                self.state.matches.restore(stored.current, now)
            self._state_changed()
            self._catch_up()

    def route(self, event: events.Event, now: float) -> None:
        """Runs the timers that are due, and then applies the event."""
        with self._guarding_the_game():
            self._update(event, now)

    def _update(self, event: events.Event, now: float) -> None:
        state = self.state
        self._catch_up()
        state.set_time(now)
        if isinstance(event, events.Tick) and event.wall_time is not None:
            state.tonight.set_wall_time(event.wall_time)
        self._run_timers()
        if isinstance(used := self._apply(event), Pod):
            self.consoles.rebuild(used)
            if used.number in state.settings.screen_numbers:
                state.outbox.add(ShowFirst(used.number))
        else:
            self._catch_up()
            self.phones.update_views()
            if self.touch:
                if self.touch.menu_has_closed():
                    self._state_changed()
                    self._catch_up()
                self.touch_view = self.touch.view()
            if self.notebooks is not None:
                self.notebooks = notebooks.pod_notebooks(state)

    @contextmanager
    def _guarding_the_game(self) -> Iterator[None]:
        """Puts a match aside if it raises an error, which would otherwise recur at every start."""
        try:
            yield
        except Exception as error:
            if not (state := self.state).live:
                raise
            state.outbox.add(LogFailure("The game", error))
            state.matches.close()
            state.outbox.announce(notice(Text("faults.title"), Text("faults.game")))
            self._state_changed()
            self._catch_up()

    def _apply(self, event: events.Event) -> Device | None:
        """Returns the device that the event came from or went to, if any."""
        state, now = self.state, self.state.now
        match event:
            case events.Tick():
                return None
            case events.GoOnPod(pod, place):
                if Pod(pod) in state.seating.pods:
                    self.idle.touch(now)
                    self.consoles[Pod(pod)].point_towards(place, now)
                return None
            case events.Connection(key, opened=False):
                state.presence.disconnect(Phone(key), now)
                return None
            case events.KeepAwake():
                self.idle.touch(now)
                return None
            case events.Speaking(seconds):
                if state.live:
                    state.live.wait_for_speech(now + seconds)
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
                self.phones.connect(Phone(key))
            case events.ShowNotebooks():
                self.notebooks = {}
            case events.MarkOnPod(pod, seat, key, value):
                if state.live and state.viewer(Pod(pod)) == seat:
                    state.live.marks.step(seat, key, value)
            case events.Invitation():
                state.hardware.invite(event)
            case events.FaultsChanged(faults):
                state.hardware.report(faults)
            case PluggedPods():
                self._pods_plugged(event)
            case events.NewPodPress(id, button):
                if not self.idle.only_wakes(Press(0, button), now):
                    self.new_pods.press(id, button)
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
                for console in self.consoles:
                    console.close_secrets()
            case _:
                assert_never(event)
        self._state_changed()
        return None

    def _run_timers(self) -> None:
        state, now = self.state, self.state.now
        for console in self.consoles:
            console.tick(now)
        if self.touch:
            self.touch.tick(now)
        lapsed = state.presence.tick(now) | state.takeovers.tick(now)
        played = bool(state.live and state.live.tick(now))
        if played:
            self.idle.touch(now)
        page_turns = self.page_turn_at is not None and now >= self.page_turn_at
        if lapsed or played or page_turns or self._pod_to_pass():
            self._state_changed()
            self._catch_up()

    def _button(self, event: Press | Hold) -> Pod | None:
        pod, now = Pod(event.pod), self.state.now
        if self.idle.only_wakes(event, now):
            for console in self.consoles:
                console.ignore_presses(now)
            return None
        if self.touch and not self.touch.takes_press(event):
            return None
        if isinstance(event, Press):
            self._follow(pod, self.consoles[pod].press(event.button, now))
        else:
            self.consoles[pod].hold(event.button, now)
            self._follow(pod, None)
            if event.button is Button.RIGHT:
                self._leave_time_to_undo(pod)
        return pod

    def _pods_plugged(self, plugged: PluggedPods) -> None:
        usb = self.state.hardware.usb
        if plugged.ids - usb.plugged.ids:
            self.idle.touch(self.state.now)
        usb.report(plugged)
        for pod in usb.unplugged:  # or it would light up with them, in whoever's hands
            self.consoles[pod].close_secrets()

    def _phone(self, event: events.Sit | events.Answer) -> None:
        try:
            if isinstance(event, events.Sit):
                self.phones.sit(event)
                self._state_changed()
            else:
                phone, command = Phone(event.key), self.phones.answer(event)
                self._follow(phone, command, changed=event.do == "mark")
                if event.do == "menu":
                    self._leave_time_to_undo(phone)
        except Refused as refused:
            self.state.outbox.add(Refuse(refused.reason))
        else:
            self.idle.touch(self.state.now)

    def _touched(self, event: events.Touch) -> None:
        if not (touch := self.touch):
            return
        if not self.idle.level(self.state.now):
            self.idle.touch(self.state.now)  # like a press, it only wakes the table
            return
        if event.do == "menu" and not self.consoles[touch.shown].in_menu:
            touch.open_menu_for(event.value)
            self._state_changed()
            self._catch_up()
        try:
            device, command = touch.touch(event)
        except Refused as refused:
            self.state.outbox.add(Refuse(refused.reason))
            return
        self.idle.touch(self.state.now)
        self._follow(device, command, changed=event.do == "mark")
        if event.do == "menu":
            self._leave_time_to_undo(device)

    def _tag(self, thing: str | None) -> Device | None:
        device, now = self.state.answering_device(), self.state.now
        self.idle.touch(now)
        if thing is None:
            unknown = notice(Text("table.tag"), Text("table.unknown_tag"))
            for told in (device, PublicScreen()) if device else self.consoles.devices:
                self.consoles[told].announce([unknown], now, answerable=told != PublicScreen())
            return device
        self.tap_light_until = now + TAP_LIGHT_SECONDS
        if device and self.consoles[device].takes(thing):
            self._follow(device, self.consoles[device].tap(thing, now))
        elif device:
            no_use = notice(Text("table.tag"), Text("table.useless_tag"))
            self.consoles[device].announce([no_use], now, answerable=True)
        return device

    def _job_done(self, result: JobResult) -> None:
        if not (live := self.state.live):
            return
        if not live.jobs.deliver(result):
            changed = live.take_bots_decision(result, self.state.now)
        elif changed := result.error is not None:
            notebooks.job_failed(self.state, live, result)
        else:
            changed = result.job.kind != "sheet"  # no prompt shows a phone's sheet
        if changed:
            self._state_changed()

    def _follow(self, device: Device, command: Play | Run | None, *, changed: bool = False) -> None:
        """Carries out what a device has picked, or notes where its cursor has gone."""
        state = self.state
        if isinstance(command, Play):
            assert state.live
            state.live.play(command.action, state.now)
        elif command:
            command.command()
        elif not state.live:
            game = game_under_cursor(self.consoles[device].task) or state.matches.picked
            changed = game is not state.matches.picked
            state.matches.pick(game)
        if command or changed or self._pod_to_pass():
            self._state_changed(device)
        if look := state.outbox.take_look():
            self.consoles.rebuild(device)
            self.consoles[device].open_look(look, state.now)

    def _pod_to_pass(self) -> tuple[Pod, Seat] | None:
        """Returns a shared pod that another seat needs, unless its holder is in their menu."""
        due = shared_pods.awaited_elsewhere(self.state)
        return due if due and not self.consoles[due[0]].in_menu else None

    def _leave_time_to_undo(self, device: Device) -> None:
        live, seat = self.state.live, self.state.seating.holder(device)
        if live and seat and live.can_undo(seat):
            live.delay_bots(self.state.now + bot_pace.UNDO_MENU_SECONDS)

    def _state_changed(self, made_by: Device | None = None) -> None:
        state = self.state
        state.settle()
        if state.settings.usb.pods:
            state.takeovers.follow_usb_pods(state.now)
        if self.touch:
            self.touch.follow_the_turn()
        if due := self._pod_to_pass():
            pod, seat = due
            state.seating.hand_to(seat)
            self.consoles[pod].ignore_presses(state.now + shared_pods.PASSING_SECONDS)
        notices = state.outbox.take_notices()
        if state.live and notices:
            state.live.delay_bots(state.now + bot_pace.READING_SECONDS)
        self.consoles.state_changed(notices, made_by)

    def _catch_up(self) -> None:
        """Rebuilds whatever the last change of the state has outdated."""
        if self.consoles.outdated:
            self.consoles.rebuild_all()
            self.public.rebuild()
            self.new_pods.rebuild()
            self.page_turn_at = game_prompts.next_page_turn(self.state)
