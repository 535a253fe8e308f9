"""Sends what the table shows to the screens, the lights and whoever else is listening."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from math import ceil
from typing import TypeAlias

from pi_app.app.look_ahead import LookAhead
from pi_app.app.wakeup import Wakeup
from pi_app.devices.builder import Devices
from pi_app.devices.led_layout import led_names
from pi_app.display import Frame, render, seconds_to_read
from pi_app.model.deadlines import soonest
from pi_app.model.glow import DARK
from pi_app.model.mode import Mode
from pi_app.prompts import Page, Prompt
from pi_app.table import lights
from pi_app.table.phone_view import PhoneView
from pi_app.table.scene import Scene
from pi_app.table.table import Table
from pi_app.text import Text

FAINTEST_TEST = 20
"""Percent. The self-test shows the lights even at a table that plays without them."""

BLANK = bytes(1024)
NO_SEAT = -1
"""Listeners get this as the screen of every USB pod that has no seat."""

FrameListener: TypeAlias = Callable[[int, Frame], None]
SceneListener: TypeAlias = Callable[[Scene, Mapping[str, PhoneView]], None]


@dataclass
class _Parts:
    """Holds the parts of a page in large text, and which of them its screen shows."""

    frames: tuple[Frame, ...]
    subject: object
    """This is equal for two pages that differ only in a number, as the steps of a countdown do."""
    shown: int = 0
    turn_at: float | None = None


class Outputs:
    """Draws only what has changed. Listeners are called on the loop's thread."""

    def __init__(self, devices: Devices, table: Table) -> None:
        self.screens_wakeup = Wakeup()
        """Is set when the screens' `pump` has work."""
        self._devices, self._table = devices, table
        self._board = table.scene().game.id
        self.leds = led_names(table.settings.lights, self._board)
        """The name of each LED that is on the wire now."""
        self.look_ahead = LookAhead(table)
        self._pages: dict[int, Page | bytes] = {}
        self._parts: dict[int, _Parts] = {}
        self._brightness: tuple[int, int] | None = None
        self._frame_listeners: list[FrameListener] = []
        self._scene_listeners: list[SceneListener] = []
        self._new_pods: Mapping[str, Page] = {}
        if devices.usb:
            devices.usb.assign(table.usb_seats())

    def add_frame_listener(self, listener: FrameListener) -> None:
        """Passes on each screen's new frame, just before it is sent."""
        self._frame_listeners.append(listener)

    def add_scene_listener(self, listener: SceneListener) -> None:
        """Passes on the scene and the phones' views after every step, changed or not."""
        self._scene_listeners.append(listener)

    def show(self, now: float, mode: Mode | None, pressed: Collection[int]) -> None:
        """Shows the table, or the mode that has borrowed it. Pressed pods are drawn first."""
        table, scene = self._table, self._table.scene()
        borrowed = mode.pages() if mode else None
        if borrowed is not None:
            scene = replace(scene, prompt=_announcement(borrowed), asleep=False)
        for screen in sorted(table.settings.screen_numbers, key=lambda n: n not in pressed):
            page = table.page(screen) if borrowed is None else borrowed.get(screen, BLANK)
            self.draw(screen, page, urgent=screen in pressed)
        self._turn_parts(now)
        self._show_usb_pods()
        self._set_brightness(testing=mode is not None)
        self._follow_the_board(scene.game.id)
        self._devices.lights.set_order(table.settings.lights.wire_order)
        colours = lights.colours_at((mode or table).glows(), now)
        self._devices.lights.show([colours.get(name or "", DARK) for name in self.leds])
        for listener in self._scene_listeners:
            listener(scene, table.phone_views())

    def draw(self, screen: int, page: Page | bytes, *, urgent: bool) -> None:
        """Renders a page and queues it for a screen, unless that screen has it already."""
        if page != self._pages.get(screen):
            self._pages[screen] = page
            before = self._parts.pop(screen, None)
            if isinstance(page, bytes):
                frame = Frame(page, ())
                self.look_ahead.forget(screen)
            elif len(frames := self.look_ahead.frames(screen, page)) > 1:
                wording = [
                    re.sub(r"\d+", "", "".join(part.text)).replace(" ", "") for part in frames
                ]
                parts = _Parts(frames, (page.prompt.id, page.cursor, wording))
                if before and before.subject == parts.subject:
                    parts = replace(before, frames=frames)
                self._parts[screen], frame = parts, frames[parts.shown]
            else:
                frame = frames[0]
            self._send(screen, frame, urgent=urgent)

    def deadline(self) -> float | None:
        """Returns when a screen next turns to another part of its page."""
        return soonest(*(parts.turn_at for parts in self._parts.values()))

    def _show_usb_pods(self) -> None:
        """Comes after the drawing, so that a pod never gets what its new seat showed before."""
        if not (usb := self._devices.usb):
            return
        pages = self._table.new_pod_pages()
        for id, page in pages.items():
            if page != self._new_pods.get(id):
                frame = render(page)
                for listener in self._frame_listeners:
                    listener(NO_SEAT, frame)
                usb.show(id, frame.pixels)
        self._new_pods = pages
        usb.assign(self._table.usb_seats())

    def _turn_parts(self, now: float) -> None:
        """Turns each part that has had its time. A sleeping table goes back to its first parts."""
        for screen, parts in self._parts.items():
            before = parts.shown
            if not self._table.brightness:
                parts.shown, parts.turn_at = 0, None
            elif parts.turn_at is None or now >= parts.turn_at:
                if parts.turn_at is not None:
                    parts.shown = (before + 1) % len(parts.frames)
                parts.turn_at = now + seconds_to_read(parts.frames[parts.shown])
            if parts.shown != before:
                self._send(screen, parts.frames[parts.shown], urgent=False)

    def _send(self, screen: int, frame: Frame, *, urgent: bool) -> None:
        for listener in self._frame_listeners:
            listener(screen, frame)
        self._devices.screens.show(screen, frame.pixels, urgent)
        self.screens_wakeup.set()

    def _follow_the_board(self, board: str) -> None:
        wiring = self._table.settings.lights
        if wiring.swap_boards and board != self._board:
            self._devices.lights.show(())
            self._board, self.leds = board, led_names(wiring, board)

    def _set_brightness(self, *, testing: bool) -> None:
        settings, level = self._table.settings, self._table.brightness
        screens = ceil(settings.screens.brightness * level)
        leds = max(ceil(settings.lights.brightness * level), FAINTEST_TEST if testing else 0)
        if (screens, leds) != self._brightness:
            self._brightness = screens, leds
            self._devices.screens.set_brightness(screens)
            self._devices.lights.set_brightness(leds)
            self.screens_wakeup.set()


def _announcement(pages: Mapping[int, Page | bytes]) -> Prompt:
    """Returns what the kiosk shows of a mode. A mode has no secrets, so a pod's page will do."""
    prompts = [page.prompt for _, page in sorted(pages.items()) if isinstance(page, Page)]
    # The pod that leads the mode is the one with something to choose.
    leading = [prompt for prompt in prompts if prompt.choices]
    prompt = (*leading, *prompts, Prompt("mode", Text("kiosk.testing")))[0]
    return replace(prompt, choices=(), footnote=False, announcement=True)
