"""Keeps a console for each device, and each console's prompt true to the state."""

from collections.abc import Hashable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from pi_app.display import reading_time
from pi_app.model.controllers import Device, Pod, PublicScreen
from pi_app.model.faults import Fault
from pi_app.model.frozen import frozen
from pi_app.prompts import Page, Prompt
from pi_app.seats import PUBLIC
from pi_app.table import game_prompts
from pi_app.table.console import Console
from pi_app.table.lessons import due_lessons
from pi_app.table.menus.lobby import Lobby
from pi_app.table.menus.seat_menu import seat_menu
from pi_app.table.menus.seats import consent_prompt
from pi_app.table.notices import outdated
from pi_app.table.players import SECRET_SECONDS
from pi_app.table.state import TableState
from pi_app.table.waiting import with_footnote
from pi_app.text import Names, Phrase


@frozen
class _Change:
    """A change of the state, as each console needs to hear of it."""

    at: float
    notices: list[Prompt]
    untrue: list[tuple[Phrase, ...]]
    new_position: bool
    made_by: Device | None


class Consoles:
    """Owns the consoles, and rebuilds them one by one so that a pressed pod can go first."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        self._lobby = Lobby(state)
        self._consoles: dict[Device, Console] = {}
        self._outdated: dict[Device, _Change] = {}
        self._position: Hashable = None
        self._names: Names = ()
        self._faults: frozenset[Fault] = frozenset()

    def __getitem__(self, device: Device) -> Console:
        return self._consoles[device]

    def __iter__(self) -> Iterator[Console]:
        return iter(self._consoles.values())

    @property
    def devices(self) -> tuple[Device, ...]:
        """Returns every device that has a console."""
        return tuple(self._consoles)

    @property
    def outdated(self) -> bool:
        """Returns whether some console has yet to be rebuilt."""
        return bool(self._outdated)

    def state_changed(self, notices: list[Prompt], made_by: Device | None) -> None:
        """Marks every console as outdated. A new phone gets a fresh one."""
        state, live = self._state, self._state.live
        devices: tuple[Device, ...] = (
            *state.seating.shared,
            PublicScreen(),
            *state.seating.phones.values(),
        )
        self._consoles = {
            device: self._consoles.get(device)
            or Console(
                partial(seat_menu, state, device),
                partial(self._reading_time, device),
                partial(self._secret_time, device),
            )
            for device in devices
        }
        self._names = state.public_names() + state.menu_names()
        position = (live.number, live.shown) if live else None
        untrue, self._faults = outdated(self._faults, state.hardware.faults), state.hardware.faults
        change = _Change(state.now, notices, untrue, position != self._position, made_by)
        self._position, self._outdated = position, dict.fromkeys(devices, change)

    def rebuild(self, device: Device) -> None:
        """Brings one console up to date, if it is outdated."""
        if (change := self._outdated.pop(device, None)) is None:
            return
        console, state = self._consoles[device], self._state
        console.belong_to(state.seating.holder(device), state.live.number if state.live else None)
        key, prompt = self._task(device)
        asked, lessons = device == change.made_by, due_lessons(state, device)
        console.set_task(key, prompt, change.at, asked=asked, lessons=lessons)
        console.set_urgent(state.takeovers.ends_at, consent_prompt(state, device), change.at)
        console.withdraw(change.untrue, change.at)
        if change.new_position:
            console.drop_read_notices(change.at)
        if device not in state.hardware.usb.unplugged:  # or it would come back to stale news
            console.announce(change.notices, change.at, answerable=device != PublicScreen())

    def rebuild_all(self) -> None:
        """Brings every outdated console up to date."""
        for device in list(self._outdated):
            self.rebuild(device)

    def page(self, device: Device) -> Page:
        """Returns all that this device shows."""
        people, top = self._state.people, self._consoles[device].top
        seat, player = self._state.seating.seat_shown_on(device), people.using(device)
        # In a game nobody is about to join, so a pod with no player reads as the public screen.
        public = isinstance(device, PublicScreen)
        onlooker = not player and (public or self._state.live is not None)
        language = people.language_on(device, people.public_language if onlooker else "")
        if isinstance(device, Pod) and not (player or self._state.matches.in_play):
            seat = self._state.arrivals.seat_for_pod(device) or seat  # the one that Join gives
        large = player.large_text if player else False
        if public:
            large = any(reader.large_text for reader in people.seated.values())
        return Page(top.prompt, top.cursor, language, seat, self._names, large)

    def next_pages(self, device: Device) -> Iterator[Page]:
        """Yields the pages that one press would lead to, of those that change no state."""
        page, top = self.page(device), self._consoles[device].top
        live, below = self._state.live, None
        # Jobs run in turn, so one that nobody has asked for would hold up one that somebody has.
        with live.jobs.starting_none() if live else nullcontext():
            below = top.prebuild_below()
        if below:
            yield replace(page, prompt=below, cursor=below.start)
        if (count := len(page.prompt.choices)) > 1:
            yield from (replace(page, cursor=(page.cursor + step) % count) for step in (1, -1))

    def _reading_time(self, device: Device) -> float:
        """Only the small screens show large text in parts."""
        public = device == PublicScreen() and PUBLIC in self._state.settings.screen_numbers
        return reading_time(self.page(device)) if public or isinstance(device, Pod) else 0.0

    def _secret_time(self, device: Device) -> float | None:
        """Even "never" ends when the table sleeps, or whoever woke it would see the secret."""
        player = self._state.people.using(device)
        seconds = player.secret_seconds if player else SECRET_SECONDS[0]
        return seconds or 60 * self._state.settings.table.sleep_minutes or None

    def _task(self, device: Device) -> tuple[Hashable, Prompt]:
        state = self._state
        if state.live:
            return game_prompts.task(state, state.live, device)
        if isinstance(device, PublicScreen):
            return "lobby", with_footnote(state, self._lobby.public(), None)
        return "lobby", self._lobby.prompt(device)
