"""The walk on the production drivers, outside the service: one thread, and no games."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Protocol

from pi_app.config.settings import Settings
from pi_app.devices.builder import build_devices
from pi_app.devices.drivers.wires import Wires
from pi_app.display import render
from pi_app.doctor.guided import GuidedTest
from pi_app.doctor.guided_steps import GuidedStep
from pi_app.model.glow import DARK

LEAST_BRIGHTNESS = 20
LONGEST_SLEEP = 0.005
"""Nothing wakes this loop, so it reads the devices after at most this many seconds."""


class Operator(Protocol):
    """Whoever is at the table, and their sense of time."""

    def now(self) -> float: ...

    def wait(self, test: GuidedTest, until: float) -> None:
        """Called when all is drawn. It may return early."""

    def pause(self, seconds: float) -> None:
        """Called while the doctor listens to a serial device."""


class HumanOperator:
    def now(self) -> float:
        return time.monotonic()

    def wait(self, test: GuidedTest, until: float) -> None:
        time.sleep(min(max(until - self.now(), 0), LONGEST_SLEEP))

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)


def run_guided_test(
    test: GuidedTest,
    settings: Settings,
    wires: Wires,
    operator: Operator,
    announce: Callable[[GuidedStep], None],
) -> None:
    """Until the summary, which the terminal gives. However it ends, everything goes dark."""
    brightness = max(settings.lights.brightness, LEAST_BRIGHTNESS)
    settings = replace(settings, lights=replace(settings.lights, brightness=brightness))
    with closing(build_devices(wires, settings, operator.now, lambda: None)) as devices:
        step, shown = None, None
        while True:
            now = operator.now()
            for event in devices.buttons.read(now):
                test.handle(event, now)
            for tap in devices.reader.read(now):
                test.handle(tap, now)
            test.tick(now)
            if (until := test.deadline()) is None or test.step.prompt.id == "summary":
                return
            if test.step is not step:
                announce(step := test.step)
                devices.sound.play(step.sounds, now)
                glows = test.glows()
                names = test.state.leds
                devices.lights.show(
                    [glows[n].colours[0] if n and n in glows else DARK for n in names]
                )
            if (pages := test.pages()) != shown:
                shown = pages
                for screen, page in pages.items():
                    devices.screens.show(
                        screen, page if isinstance(page, bytes) else render(page).pixels
                    )
            devices.tick(now)
            if not devices.screens.pump(now):
                dues = (until, devices.buttons.deadline(), devices.sound.deadline())
                operator.wait(test, min(due for due in dues if due is not None))
