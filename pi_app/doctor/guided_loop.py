"""This loop runs a guided test on the table's devices, outside the service and on one thread."""

import time
from collections.abc import Callable, Mapping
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
    """An operator answers the guided test, and supplies the clock that it runs on."""

    def now(self) -> float: ...

    def wait(self, test: GuidedTest, until: float) -> None:
        """Lets time pass, at most up to `until`. It is called once everything is drawn."""

    def pause(self, seconds: float) -> None:
        """Lets this much time pass, while the doctor listens to a serial device."""


class HumanOperator:
    """This operator is a person at a real table, so it only sleeps in real time."""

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
    usb_seats: Mapping[str, int],
) -> None:
    """Runs the test up to its summary. However it ends, everything goes dark."""
    brightness = max(settings.lights.brightness, LEAST_BRIGHTNESS)
    settings = replace(settings, lights=replace(settings.lights, brightness=brightness))
    with closing(build_devices(wires, settings, operator.now, lambda: None)) as devices:
        if devices.usb:
            devices.usb.assign(usb_seats)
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
                timed = (devices.buttons, devices.reader, devices.sound, devices.usb)
                dues = (until, *(device.deadline() for device in timed if device))
                operator.wait(test, min(due for due in dues if due is not None))
