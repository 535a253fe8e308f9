"""The walk on the production drivers, outside the service: one thread, and no games."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Protocol

from pi_app.config.settings import Settings
from pi_app.devices.drivers.buttons import POLL, Buttons
from pi_app.devices.drivers.buzzer import Buzzer
from pi_app.devices.drivers.lights import Lights
from pi_app.devices.drivers.readers import Reader
from pi_app.devices.drivers.screens import Screens
from pi_app.devices.drivers.wires import Wires
from pi_app.display import render
from pi_app.doctor.steps import Step
from pi_app.doctor.walk import Walk
from pi_app.model.glow import DARK

LEAST_BRIGHTNESS = 20


class Tester(Protocol):
    """Whoever is at the table, and their sense of time."""

    def now(self) -> float: ...

    def wait(self, walk: Walk, until: float) -> None:
        """Called when all is drawn. It may return early."""

    def pause(self, seconds: float) -> None:
        """Called while the doctor listens to a serial device."""


class Person:
    def now(self) -> float:
        return time.monotonic()

    def wait(self, walk: Walk, until: float) -> None:
        time.sleep(min(max(until - self.now(), 0), POLL))

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)


def run_walk(
    walk: Walk,
    settings: Settings,
    leds: Sequence[str | None],
    wires: Wires,
    tester: Tester,
    announce: Callable[[Step], None],
) -> None:
    """Until the summary, which the terminal gives. However it ends, everything goes dark."""
    brightness = max(settings.lights.brightness, LEAST_BRIGHTNESS)
    settings = replace(settings, lights=replace(settings.lights, brightness=brightness))
    with ExitStack() as stack:
        screens = stack.enter_context(closing(Screens(wires, settings)))
        lights = stack.enter_context(closing(Lights(wires, settings, len(leds))))
        buttons = stack.enter_context(closing(Buttons(wires, settings, tester.now, lambda: None)))
        reader = stack.enter_context(closing(Reader(wires, settings, tester.now, lambda: None)))
        buzzer = stack.enter_context(closing(Buzzer(wires, settings)))
        step, shown = None, None
        while True:
            now = tester.now()
            for event in buttons.read(now):
                walk.handle(event, now)
            for tap in reader.read(now):
                walk.handle(tap, now)
            walk.tick(now)
            if (until := walk.deadline()) is None or walk.step.prompt.id == "summary":
                return
            if walk.step is not step:
                announce(step := walk.step)
                buzzer.play(step.sounds, now)
                glows = walk.glows()
                names = walk.notes.leds
                lights.show([glows[n].colours[0] if n and n in glows else DARK for n in names])
            if (pages := walk.pages()) != shown:
                shown = pages
                for screen, page in pages.items():
                    screens.show(screen, page if isinstance(page, bytes) else render(page).pixels)
            lights.tick(now)
            buzzer.tick(now)
            if not screens.pump(now):
                dues = (until, buttons.deadline(), buzzer.deadline())
                tester.wait(walk, min(due for due in dues if due is not None))
