"""The way into the table: `Table.handle` takes an event and returns its effects.

Pages, lights and the scene follow from the state, and the app reads them when it is ready to draw.
"""

from collections.abc import Iterator
from typing import Any

from pi_app.config.settings import Settings
from pi_app.games.entries import StoredState
from pi_app.games.randomness import RandomStreams
from pi_app.model.controllers import Pod, PublicScreen
from pi_app.model.deadlines import soonest
from pi_app.model.faults import Fault
from pi_app.model.glow import Glows
from pi_app.prompts import Page
from pi_app.seats import PUBLIC
from pi_app.table import events, lights
from pi_app.table.effects import Effect, StartJob, Store
from pi_app.table.phone_view import PhoneView, PodNotebook, TouchView
from pi_app.table.router import Router
from pi_app.table.scene import Scene


class Table:
    """All that the app knows of the table: one way to tell it things, and some to read it."""

    def __init__(
        self,
        settings: Settings,
        streams: RandomStreams,
        stored: StoredState,
        now: float,
        *,
        can_power_off: bool = False,
    ) -> None:
        self._router = Router(settings, streams, stored, now, can_power_off=can_power_off)
        self._state, self._consoles = self._router.state, self._router.consoles

    def handle(self, event: events.Event, now: float) -> list[Effect]:
        """Applies an event, and returns what the app must do about it, in order.

        After a pod's input only that pod's page is up to date, and `ShowFirst` says so. The rest
        follows with the next event, for which `deadline` asks at once.
        """
        state = self._state
        self._router.route(event, now)
        entries = tuple(state.take_entries())
        jobs = map(StartJob, state.live.jobs.take_new() if state.live else ())
        return [*([Store(entries)] if entries else []), *state.outbox.take_effects(), *jobs]

    def deadline(self) -> float | None:
        """Returns when the table next needs a `Tick`."""
        state, now = self._state, self._state.now
        if self._consoles.outdated:
            return now
        times = [console.deadline for console in self._consoles]
        times += [
            self._router.idle.deadline(now),
            state.takeovers.deadline,
            state.presence.deadline,
        ]
        if self.brightness:
            times += [lights.next_change(self.glows(), now), self._router.page_turn_at]
        if self._router.tap_light_until > now:
            times.append(self._router.tap_light_until)
        if self._router.touch:
            times.append(self._router.touch.deadline)
        if state.live:
            times.append(state.live.deadline)
        return soonest(*times)

    def page(self, screen: int) -> Page:
        """Returns the page of a pod, or with `PUBLIC` that of the table's own screen."""
        return self._consoles.page(PublicScreen() if screen == PUBLIC else Pod(screen))

    def next_pages(self, pod: int) -> Iterator[Page]:
        """Yields pages that a pod's next press may lead to, so that they can be drawn ahead."""
        return self._consoles.next_pages(Pod(pod))

    def new_pod_pages(self) -> dict[str, Page]:
        """Returns the page of each USB pod that has no seat, by its id."""
        return self._router.new_pods.pages

    def usb_seats(self) -> dict[str, int]:
        """Returns the pod that each USB id stands for, and whose page it alone may be sent."""
        return self._state.hardware.usb.numbers

    def phone_views(self) -> dict[str, PhoneView]:
        """Returns what each phone may be sent, by its key."""
        return self._router.phones.views

    def touch_view(self) -> TouchView | None:
        """Returns what the table's own screen may be sent, if it takes touches."""
        return self._router.touch_view

    def notebooks(self) -> dict[int, PodNotebook]:
        """Returns the notebook of whoever holds each pod, once `ShowNotebooks` has asked."""
        return self._router.notebooks or {}

    def in_menu(self, pod: int) -> bool:
        """Returns whether a pod is showing its menu."""
        return self._consoles[Pod(pod)].in_menu

    def places(self, pod: int) -> tuple[str, ...]:
        """Returns the places on the board that a pod's prompt can lead to."""
        return tuple(self._consoles[Pod(pod)].board_paths)

    def glows(self) -> Glows:
        """Returns what each LED should do."""
        tapped = self._state.now < self._router.tap_light_until
        return (
            {**self._router.public.glows(), **lights.TAP_SIGN}
            if tapped
            else self._router.public.glows()
        )

    def scene(self) -> Scene:
        """Returns what anyone standing by the table could know."""
        return self._router.public.scene(asleep=not self.brightness)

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
        """Returns the faults that the table knows of."""
        return self._state.hardware.faults

    @property
    def brightness(self) -> float:
        """Returns the share of their brightness that screens and lights have: 0 when asleep."""
        return self._router.idle.level(self._state.now)

    @property
    def busy(self) -> bool:
        """Returns whether more will be shown with no press."""
        return bool(self._state.live and self._state.live.busy)

    @property
    def ready_at(self) -> float:
        """Returns the time from which a press on any pod will count."""
        return max(self._router.new_pods.ready_at, *(each.ready_at for each in self._consoles))
