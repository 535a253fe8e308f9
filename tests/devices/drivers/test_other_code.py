"""Our drivers and emulated chips, each against somebody else's code for the other side."""

import subprocess
import tomllib
from importlib.metadata import version
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from luma.core.interface.serial import spi
from luma.oled.device import sh1106
from packaging.requirements import Requirement
from PIL import Image

from pi_app.config.kits import kit_defaults
from pi_app.config.settings import LightSettings, Settings
from pi_app.devices.builder import build_lights, build_screens
from pi_app.devices.virtual.bench import Bench
from tests.support.pi import Clock
from tests.support.tools import require

PI_HERTZ = 6_250_000
"""This is what a Pi's divisor makes of the 6.4 MHz that the driver asks for."""


def test_sigrok_reads_the_colours_that_a_ws2812b_is_sent(tmp_path):
    rng = Random(1)
    colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255), *(tuple(rng.randbytes(3)) for _ in range(60))]
    settings = Settings(lights=LightSettings("ws2812b", brightness=100, max_milliamps=20_000))
    bench, frames = Bench(settings, len(colours), Clock()), []
    bench.strip.writebytes2 = frames.append
    build_lights(bench.wires, settings).show(colours)
    capture = tmp_path / "mosi.bin"
    samples = (byte >> bit & 1 for byte in frames[0] for bit in range(7, -1, -1) for _ in range(4))
    capture.write_bytes(bytes(samples))

    source = f"binary:numchannels=1:samplerate={4 * PI_HERTZ}"
    decoder = ["-P", "rgb_led_ws281x:din=0", "-A", "rgb_led_ws281x=rgb"]
    command = [require("sigrok-cli"), "-i", capture, "-I", source, *decoder]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert bench.strip.max_speed_hz == 6_400_000
    assert [tuple(bytes.fromhex(line[-6:])) for line in said.splitlines()] == colours


def test_the_hat_shows_what_luma_draws_on_it_turned_as_its_makers_do(monkeypatch):
    monkeypatch.setattr("atexit.register", lambda hook: None)
    settings = kit_defaults("waveshare-oled-hat")
    picture = Random(1).randbytes(1024)
    image = Image.new("1", (128, 64))
    image.putdata([picture[y // 8 * 128 + x] >> y % 8 & 1 for y in range(64) for x in range(128)])

    theirs = Bench(settings, 0, Clock())
    pins, port = theirs.wires.pins, theirs.wires.spi_screens[1]
    port.open, port.writebytes = (lambda bus, select: None), port.writebytes2
    gpio = SimpleNamespace(LOW=0, HIGH=1, OUT=0, setup=lambda pin, mode: None)
    gpio.output = lambda pin, level: pins.pin(pin).output_with_state(level)
    sh1106(spi(port, gpio, gpio_DC=24, gpio_RST=25), rotate=2).display(image)

    ours = Bench(settings, 0, Clock())
    screens = build_screens(ours.wires, settings)
    screens.show(1, picture)
    while screens.pump(0):
        pass

    assert ours.screen(1).pixels() == theirs.screen(1).pixels() == picture
    ours.screen(1).upside_down = False
    assert ours.screen(1).pixels() != picture


@pytest.mark.parametrize("name", ["luma.core", "luma.oled"])
def test_luma_is_pinned_to_the_release_that_these_tests_run_on(name):
    """`drivers/panels.py` sets its private fields, which any other release may change."""
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    needed = map(Requirement, project["project"]["dependencies"])
    (allowed,) = (each.specifier for each in needed if each.name == name)
    major, minor = map(int, version(name).split(".")[:2])
    releases = [f"{major}.{minor - 1}.0", version(name), f"{major}.{minor + 1}.0"]
    assert list(allowed.filter(releases)) == [version(name)]
