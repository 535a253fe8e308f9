"""Plays the table from its own screen, which everyone can see.

That screen has a console of its own, for the people who sit at it. It also shows the decision of a
player on a pod or a phone, and everything of a pod that has no screen. A secret reaches it only
while its owner holds it open, and never if the owner has a screen of their own.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Literal

from pi_app.buttons import Button, Hold, Press
from pi_app.model.controllers import Input, Pod, Touchscreen
from pi_app.prompts import Play, Prompt, Run
from pi_app.seats import SEATS, Seat
from pi_app.table import notebooks
from pi_app.table.consoles import Consoles
from pi_app.table.effects import Refused
from pi_app.table.events import Touch
from pi_app.table.page_input import PageInput, things_to_tap
from pi_app.table.phone_view import PhoneView, TouchView
from pi_app.table.state import TableState
from pi_app.text import Text

HOLD_SECONDS = 2.0
"""A page must repeat a hold within this time, so that one that freezes leaves no secret up."""

_SCREEN = Touchscreen()
_SEATS = {str(seat): seat for seat in SEATS}


class TouchSession:
    """Owns which console the table's screen shows, and which secret is being held open."""

    def __init__(self, state: TableState, consoles: Consoles) -> None:
        self._state, self._consoles = state, consoles
        self._own: list[Input] = [_SCREEN, *map(Pod, state.settings.table.screenless_pods)]
        """The devices that have no other screen."""
        self._last_used: Input = _SCREEN
        self._input = PageInput()
        self._menu_for: Seat | None = None
        self._uncovered: Hashable = None
        self._peeking: tuple[Hashable, Seat] | None = None
        self._held_until: float | None = None

    @property
    def shown(self) -> Input:
        """Returns the device whose console the screen shows."""
        consoles, answering = self._consoles, self._state.answering_device()
        for device in self._own:
            if consoles[device].must_answer:
                return device
        if consoles[self._last_used].in_menu or not answering:
            return self._last_used
        if answering in self._own:
            return answering
        # Nobody looks into another player's menu, and the screen's own notices come first.
        return answering if consoles[answering].on_task and consoles[_SCREEN].on_task else _SCREEN

    @property
    def deadline(self) -> float | None:
        """Returns when a hold that has not been repeated ends."""
        return self._held_until

    def tick(self, now: float) -> None:
        """Covers a secret whose hold has ended."""
        if self._held_until is not None and now >= self._held_until:
            self._release()

    def follow_the_turn(self) -> None:
        """Gives the screen to the seat that must act, unless another has its menu open."""
        state, seating = self._state, self._state.seating
        here = seating.seats_on(_SCREEN)
        awaited = (seat for seat in here if state.live and state.live.waits_for(seat))
        seat = self._menu_for if self._menu_for in here else next(awaited, None)
        if seat:
            seating.hand_to(seat)

    def open_menu_for(self, value: str) -> None:
        """Notes whose menu is about to be opened, so that the screen stays theirs meanwhile."""
        seat, seating = _SEATS.get(value), self._state.seating
        self._menu_for = seat if seat in seating.seats_on(_SCREEN) else seating.holder(_SCREEN)

    def menu_has_closed(self) -> bool:
        """Returns whether the screen has just stopped being one seat's for the sake of its menu."""
        closed = self._menu_for is not None and not self._consoles[_SCREEN].in_menu
        if closed:
            self._menu_for = None
        return closed

    def touch(self, touch: Touch) -> tuple[Input, Play | Run | None]:
        """Returns the device that a touch acts for, and what it asks for. Raises `Refused`."""
        state, now, device = self._state, self._state.now, self.shown
        console = self._consoles[device]
        if touch.do == "menu":
            device = self._last_used = device if console.in_menu else _SCREEN
            self._consoles[device].toggle_menu(now)
        elif touch.do == "release":
            self._release()
        elif touch.do == "sit":
            if state.live or not (free := _SEATS.get(touch.value)) or free in state.seating.people:
                raise Refused("taken")
            self._last_used = _SCREEN
            return _SCREEN, Run(partial(state.arrivals.join_at_pod, free, _SCREEN))
        elif touch.do == "peek":
            if (seat := _SEATS.get(touch.value)) not in self._private_seats():
                raise Refused("choice")
            assert seat
            self._peeking, self._held_until = (self._hand(seat), seat), now + HOLD_SECONDS
        elif touch.do == "mark":
            seat = self._peeked()
            if not (state.live and seat and state.live.marks.step(seat, touch.value)):
                raise Refused("choice")
        elif touch.do == "hold":
            if touch.serial != self._input.serial(console) or device not in self._own:
                raise Refused("stale")
            self._uncovered, self._held_until = self._secret(), now + HOLD_SECONDS
            console.keep_open(now)
        elif self._covered() and not (touch.do == "back" and device in self._own):
            raise Refused("choice")
        else:
            self._last_used = device if device in self._own else self._last_used
            return device, self._input.answer(console, touch.serial, touch.do, touch.value, now)
        return device, None

    def takes_press(self, event: Press | Hold) -> bool:
        """Returns whether a press should reach its console. One at a pod with no screen must not,
        unless the table's screen is showing that pod and nothing is covered."""
        pod = Pod(event.pod)
        if pod not in self._own:
            return True
        live, consoles = self._state.live, self._consoles
        if live and live.ok.waiting and consoles[self.shown].on_task and consoles[pod].on_task:
            self._last_used = pod  # every pod is asked the same, and anyone may answer
        holds, blind = isinstance(event, Hold), self.shown != pod
        if not blind or not self._consoles[self.shown].in_menu:
            self._last_used = pod
        if blind:
            return holds and event.button is Button.RIGHT and self._last_used == pod
        if self._covered() and holds and event.button is Button.OK:
            self._uncovered = self._secret()  # buttons tell of no release, so it stays until closed
            self._consoles[pod].keep_open(self._state.now)
        return holds or not self._covered()

    def view(self) -> TouchView:
        """Returns what the table's screen may be sent."""
        state, device = self._state, self.shown
        console, page = self._consoles[device], self._consoles.page(device)
        if self._uncovered != self._secret():
            self._uncovered = None
        cover: Literal["hold", "pod", "phone"] | None = None
        if self._covered():
            cover = "hold" if device in self._own else "pod" if isinstance(device, Pod) else "phone"
            page = replace(page, prompt=Prompt("covered", Text(f"touch.covered.{cover}")), cursor=0)
        live, seat, player = state.live, self._peeked(), state.people.using(device)
        main = PhoneView(
            state.seating.holder(device),
            page,
            self._input.serial(console),
            console.in_menu,
            console.can_go_back and cover in (None, "hold"),
            tuple(console.board_paths),
            live.marks.of(seat) if live and seat else {},
            notebooks.sheet(state, live, seat) if live and seat else None,
            console.must_answer,
            player.name if player else "",
            page.language,
        )
        buttons = device.number if isinstance(device, Pod) and device in self._own else None
        here = tuple(state.seating.seats_on(_SCREEN))
        things = things_to_tap(console)
        return TouchView(main, cover, here, self._private_seats(), seat, buttons, things)

    def _release(self) -> None:
        self._uncovered = self._peeking = self._held_until = None

    def _secret(self) -> Hashable:
        """Returns a value that stays the same while one seat goes from secret to secret."""
        console, seat = self._consoles[self.shown], self._state.seating.holder(self.shown)
        return (
            (self.shown, self._hand(seat), console.in_menu) if console.top.prompt.secret else None
        )

    def _covered(self) -> bool:
        return self._secret() not in (None, self._uncovered)

    def _hand(self, seat: Seat | None) -> Hashable:
        live = self._state.live
        return (live.number, seat, live.places.playing(seat)) if live and seat else None

    def _private_seats(self) -> tuple[Seat, ...]:
        """Returns the seats whose hand and notebook can only be read on the table's screen."""
        state, live = self._state, self._state.live
        if not (live and live.game.has_secrets and live.game.notebook_levels):
            return ()
        here = (seat for device in self._own for seat in state.seating.seats_on(device))
        return tuple(sorted(filter(state.has_own_place, here)))

    def _peeked(self) -> Seat | None:
        hand, seat = self._peeking or (None, None)
        return seat if seat in self._private_seats() and hand == self._hand(seat) else None
