"""`VirtualTable`: the real service on emulated hardware and a virtual clock, for tests.

Presses go in as edges on gpiozero's mock pins. Screens and lights are read back from chips
that decoded the drivers' bytes. Time passes only when a test lets it.
"""

import re
import time
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self
from uuid import uuid4

from pi_app.app.emulation import Emulation
from pi_app.app.runner import Clock
from pi_app.app.settings import load_settings
from pi_app.app.virtual_phone import VirtualPhone
from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.devices.drivers.readers.status import LOOK_AGAIN
from pi_app.display import Frame
from pi_app.games.protocol import Status
from pi_app.model.deadlines import soonest
from pi_app.model.faults import Fault
from pi_app.model.frozen import frozen
from pi_app.prompts import Choice, Page, route_to
from pi_app.seats import Colour
from pi_app.table.effects import Refusal
from pi_app.table.events import Event
from pi_app.table.scene import Scene
from pi_app.words import Words

if TYPE_CHECKING:
    from PIL.Image import Image

    from pi_app.devices.virtual.usb_pod import VirtualPod


PRESS_SECONDS = 0.04
MOST_CHOICES = 100
LONGEST_SETTLE = 100_000.0
"""Virtual seconds. A table that is still busy by then is wedged, and the test should say so."""


@frozen
class Screen:
    """What a screen showed at the moment it was read."""

    pixels: bytes
    text: list[str]

    @property
    def image(self) -> "Image":
        return Frame(self.pixels, ()).image


class _VirtualClock(Clock):
    now = 0.0

    def __call__(self) -> float:
        return self.now


class VirtualTable:
    """A whole table to test against. docs/develop/testing.md lists what it offers."""

    def __init__(
        self,
        state_dir: str | PathLike[str],
        seed: int | None = 1,
        config: str | PathLike[str] | None = None,
        record: str | PathLike[str] | None = None,
    ) -> None:
        self._clock, self._began = _VirtualClock(), time.time()
        self._closed = True
        self._tapped: dict[str, float] = {}
        self.switched_off = False
        """Whether the menu has asked for the Pi to be switched off."""
        self.failures: list[BaseException] = []
        """The errors of bots and notebooks, which the table has played on in spite of."""
        self.phones: list[VirtualPhone] = []
        self._state_dir, self._seed = Path(state_dir), seed
        self._config = Path(config) if config else None
        self._open(Path(record) if record else None)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._service.close()
            self.bench.wires.close()

    def restart(self) -> None:
        """Stops the table and starts it again on the same saved games, with fresh hardware.

        Every phone drops, and stays away until it reconnects.
        """
        for phone in self.phones:
            phone.lose_the_table()
        self.close()
        self._open(None)

    def press(self, seat: int, button: str, settle: bool = True) -> None:
        """Makes a short press of "left", "ok" or "right"."""
        self._push(seat, button, PRESS_SECONDS, settle)

    def hold(self, seat: int, button: str, settle: bool = True) -> None:
        seconds = self.emulation.settings.buttons.hold_seconds + PRESS_SECONDS
        self._push(seat, button, seconds, settle)

    def edge(self, seat: int, button: str, down: bool) -> None:
        """Makes one edge in no time, for bounce, spikes and presses on several pods at once."""
        pods = self.emulation.settings.table.pods
        if seat not in pods:
            raise ValueError(f"seat {seat!r} has no pod; the pods are {list(pods)}")
        if button not in tuple(Button):
            raise ValueError(f"no button {button!r}; the buttons are {', '.join(Button)}")
        self.bench.drive(seat, Button(button), down)

    def unplug(self, seat: int) -> None:
        """Pulls out the USB pod that lies at a seat."""
        self._usb_pods(seat)[seat].unplug()
        self.settle()

    def plug(self, seat: int, new: bool = False) -> None:
        """Plugs a seat's USB pod back in, or with `new` puts there one that the table never saw."""
        pods = self._usb_pods(seat)
        if new and self.bench.usb:
            pods[seat].unplug()
            pods[seat] = self.bench.usb.new_pod(seat)
        pods[seat].plug()
        self.wait(LOOK_AGAIN)
        self.settle()

    def serial(self, data: bytes, settle: bool = True) -> None:
        """Sends bytes from the card reader. They are all read before any time passes."""
        self.bench.reader.send(bytes(data))
        self._read_the_reader()
        if settle:
            self.settle()

    def tap(self, tag_id: str, settle: bool = True) -> None:
        """Touches the reader with a tag. If it was there a moment ago, it is first lifted."""
        tag = tag_id.upper()
        if tag in self._tapped:
            gone = self._tapped[tag] + KINDS[self.bench.reader.kind].gone_after + 0.001
            self.wait(max(0.0, gone - self._clock.now))
        self.bench.tap(tag)
        self._read_the_reader()
        self._tapped[tag] = self._clock.now
        if settle:
            self.settle()

    def wait(self, seconds: float) -> None:
        """Lets virtual time pass."""
        if not seconds >= 0:
            raise ValueError(f"cannot wait {seconds} seconds")
        end = self._clock.now + seconds
        self._step()
        while (due := self._deadline()) is not None and due <= end:
            self._clock.now = max(self._clock.now, due)
            self._step()
        self._clock.now = end

    def settle(self) -> None:
        """Waits until animations are over, bots are done, and the next press will count."""
        table, give_up = self._service.table, self._clock.now + LONGEST_SETTLE
        self._step()
        while table.busy:
            due = self._deadline()
            if due is None or due > give_up:
                raise RuntimeError("the table does not settle")
            self.wait(max(0.0, due - self._clock.now))
        self.wait(max(0.0, self._service.ready_at - self._clock.now) + 0.001)

    def screen(self, seat: int) -> Screen:
        """Returns a seat's screen, or with 0 the public one."""
        screens = self.emulation.settings.screen_numbers
        if seat not in screens:
            raise ValueError(f"there is no screen {seat!r}; the screens are {sorted(screens)}")
        return Screen(self.bench.screen(seat).pixels(), self.emulation.text(seat))

    def says(self, seat: int) -> str:
        """Returns all the words on a screen, as one line."""
        return " ".join(self.screen(seat).text).replace("\N{NO-BREAK SPACE}", " ")

    def choice(self, seat: int) -> str:
        """Returns the label of the choice that OK would pick, as the screen shows it."""
        return "".join(self.screen(seat).text[-1:]).replace("\N{NO-BREAK SPACE}", " ")

    def point_at(self, seat: int, label: str) -> None:
        """Presses right until the current choice matches this regular expression.

        It reads through any lesson that is in the way, and goes in and out of submenus.
        """
        self._go_to_prompt_with(seat, label)
        seen: list[str] = []
        while not re.search(label, self.choice(seat)):
            seen.append(self.choice(seat))
            if len(seen) > MOST_CHOICES:
                raise AssertionError(f"no {label!r} among {set(seen)} on {self.says(seat)!r}")
            self.press(seat, "right")

    def choose(self, seat: int, *labels: str, settle: bool = True) -> None:
        """Points at each label in turn, and presses OK on it."""
        for index, label in enumerate(labels, 1):
            self.point_at(seat, label)
            self.press(seat, "ok", settle=settle or index < len(labels))

    def pick(self, seat: int, *choice_ids: str) -> None:
        """Steps right to each of these choices in turn, and presses OK on it."""
        for id in choice_ids:
            page = self.page(seat)
            offered = [choice.id for choice in page.prompt.choices]
            if id not in offered:
                raise AssertionError(f"no choice {id!r} among {offered} on {self.says(seat)!r}")
            for _ in range((offered.index(id) - page.cursor) % len(offered)):
                self.press(seat, "right")
            self.press(seat, "ok")

    def menu(self, seat: int, *labels: str, settle: bool = True) -> None:
        """Holds right, which opens the menu, and then chooses."""
        self.hold(seat, "right")
        self.choose(seat, *labels, settle=settle)

    def start(self, game: str, *seats: int) -> None:
        """Joins at these pods, or at pod 1, and starts the game that has this title."""
        seats = seats or (1,)
        for seat in seats:
            self.press(seat, "ok")  # Join
        self.choose(seats[0], game)
        self.press(seats[0], "ok")  # Start

    def phone(self, key: str | None = None) -> VirtualPhone:
        """Returns a new phone with no seat, or the one that a store knows by this key.

        The settings must have `web.lan = true`.
        """
        if not self.emulation.settings.web.lan:
            raise ValueError("this table takes no phones; set web.lan = true")
        key = key or uuid4().hex
        phone = VirtualPhone(key, self.send, lambda key: self._service.table.phone_views().get(key))
        self.phones.append(phone)
        return phone

    def send(self, event: Event) -> Refusal | None:
        """Gives the table an event as the web server would, settles, and returns any refusal."""
        replies: list[Refusal | None] = []
        self._service.post(event, replies.append)
        self.settle()
        return replies[0]

    def page(self, seat: int) -> Page:
        """Returns the prompt and the cursor that a screen is drawn from."""
        return self._service.table.page(seat)

    @property
    def scene(self) -> Scene:
        """Returns what anyone standing by the table could know."""
        return self.emulation.scene

    @property
    def status(self) -> Status | None:
        """Returns whose turn it is and who has won, or None in the lobby."""
        return self.scene.status

    @property
    def settings(self) -> Settings:
        """Returns the settings in force, with those that were changed from the menu."""
        return self._service.table.settings

    @property
    def faults(self) -> frozenset[Fault]:
        """Returns the faults that the table knows of."""
        return self._service.table.faults

    @property
    def now(self) -> float:
        """Returns the virtual clock's time, in seconds."""
        return self._clock.now

    def lights(self) -> dict[str, Colour]:
        return self.emulation.lights()

    def record(self) -> list[dict[str, Any]]:
        """Returns the current or latest game, which is empty before the first."""
        return self._service.record()

    @property
    def i2c_bytes(self) -> int:
        return self.bench.i2c_bytes

    @property
    def tags_read(self) -> list[str]:
        """Returns one id for each presentation of a tag so far, enrolled or not."""
        return list(self._service.tags_read)

    def _go_to_prompt_with(self, seat: int, label: str) -> None:
        def matches(choice: Choice) -> bool:
            forms = (words.say(choice.label, short=short) for short in (False, True))
            return any(re.search(label, form.replace("\N{NO-BREAK SPACE}", " ")) for form in forms)

        for _ in range(MOST_CHOICES):
            page = self.page(seat)
            prompt, words = page.prompt, Words(page.language, page.names)
            route = route_to(prompt, matches)
            if len(route) > 1 or (not route and prompt.id.startswith("lesson.")):
                self.pick(seat, (route or prompt.choices)[0].id)
            elif not route and prompt.id.startswith("menu."):
                self.hold(seat, "left")
            else:
                return

    def _open(self, record: Path | None) -> None:
        self.emulation = Emulation(
            load_settings(self._config),
            seed=self._seed,
            state_dir=self._state_dir,
            record=record,
            clock=self._clock,
            wall_clock=lambda: self._began + self._clock.now,
            power_off=self._power_off,
        )
        self.bench = self.emulation.bench
        self.disk = self.emulation.disk
        self._service = self.emulation.service
        self._closed = False
        self.settle()

    def _usb_pods(self, seat: int) -> "dict[int, VirtualPod]":
        if not self.bench.usb or seat not in self.emulation.settings.usb.pods:
            raise ValueError(f"seat {seat!r} has no USB pod: set [usb] pods in the settings")
        return self.bench.usb.pods

    def _read_the_reader(self) -> None:
        reader = self.bench.reader
        self._step()
        if reader.unread and not reader.connected:  # just plugged in, and not yet found
            self.wait(LOOK_AGAIN)
        if reader.unread and not reader.connected:
            raise RuntimeError("the table does not open its card reader")
        give_up = self._clock.now + 3 * LOOK_AGAIN
        while reader.tag_waiting:  # an RC522 is polled
            if self._clock.now > give_up:
                raise RuntimeError("the table does not poll its card reader")
            self.wait(0.01)

    def _power_off(self) -> None:
        self.switched_off = True

    def _push(self, seat: int, button: str, seconds: float, settle: bool) -> None:
        self.edge(seat, button, True)
        self.wait(seconds)
        self.edge(seat, button, False)
        self.wait(PRESS_SECONDS)
        if settle:
            self.settle()

    def _step(self) -> None:
        self._service.step(self._send_urgent_screens)
        # Bytes on the line wake the real loop. Here nothing sleeps, so they are looked for.
        while self.bench.reader.connected and self.bench.reader.unread:
            self._service.step(self._send_urgent_screens)
        for job in self._service.take_jobs():
            self._service.post(job.run())
        while self._service.failures:
            self.failures.append(self._service.failures.popleft())
        while self._service.devices.screens.pump(self._clock.now):
            pass
        while self._service.draw_ahead():
            pass

    def _send_urgent_screens(self) -> None:
        screens = self._service.devices.screens
        while screens.urgent and screens.pump(self._clock.now):
            pass

    def _deadline(self) -> float | None:
        return soonest(self._service.deadline(), self._service.devices.screens.deadline())
