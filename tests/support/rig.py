"""The screens' driver on the emulated bench, with nothing above it."""

from random import Random

import pytest

from pi_app.config.settings import ScreenSettings, Settings
from pi_app.devices.builder import build_screens
from pi_app.devices.virtual.bench import Bench
from tests.support.pi import Clock

MIXED = Settings(screens=ScreenSettings(controllers={2: "ssd1306", 4: "ssd1306", 0: "ssd1306"}))
BLANK = bytes(1024)
either_chip = pytest.mark.parametrize("seat", [1, 2], ids=["sh1106", "ssd1306"])


def picture(seed):
    return Random(seed).randbytes(1024)


def edited(pixels, at, patch):
    return (pixels[:at] + patch + pixels[at + len(patch) :])[:1024]


class Rig:
    def __init__(self, settings=MIXED, refreshing=False):
        self.now = 0.0
        self.bench = Bench(settings, 0, Clock())
        self.told = []
        self.screens = build_screens(
            self.bench.wires, settings, lambda: self.told.append(set(self.screens.faults))
        )
        self.screens.refreshing = refreshing
        self.show = self.screens.show

    def pump(self):
        return self.screens.pump(self.now)

    def drain(self):
        while self.pump():
            pass

    def wait(self, seconds):
        """Pumps only at the deadlines, as the bus's thread does."""
        end = self.now + seconds
        self.drain()
        while (due := self.screens.deadline()) is not None and due <= end:
            assert due > self.now, "the thread would spin"
            self.now = due
            self.drain()
        self.now = end

    def glass(self, number):
        return self.bench.screen(number).pixels()
