"""`parlour setup` on the real lgpio, smbus2 and spidev, over the stand-in for the kernel."""

import os
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from pi_app.app.settings import load_settings
from pi_app.buttons import Button
from pi_app.config.kits import kit_defaults
from pi_app.setup.screens import picture
from tests.kernel.conftest import preloaded  # noqa: F401
from tests.support.pi import ZERO_2

pytestmark = pytest.mark.long


def questions(process):
    """Yields what setup prints, up to each place where it waits."""
    heard = ""
    while letter := process.stdout.read(1):
        heard += letter
        if re.search(r"(\[\w+\]|Press pod .* button[^.]*\.) $", heard):
            yield heard
            heard = ""


@pytest.mark.parametrize("kit", ["reference", "adafruit-oled-bonnet", "waveshare-oled-hat"])
def test_setup_finds_the_kit(preloaded, tmp_path, kit):  # noqa: F811
    from tests.kernel.kernel import Kernel

    wired, file, seen = kit_defaults(kit), tmp_path / "parlour.toml", []
    with closing(Kernel(tmp_path / "root", wired, ZERO_2)) as kernel:
        kernel.load_buses()
        # Setup would ask the system to turn a missing bus on, so it gets no commands to run.
        own = {"PARLOUR_LOCK": str(tmp_path / "lock"), "PATH": str(tmp_path)}
        with subprocess.Popen(
            [sys.executable, "-m", "pi_app", "setup", "--config", file],
            env=os.environ | preloaded | kernel.environment | own,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            for count, question in enumerate(questions(process)):
                assert count < 40 and "Nothing was pressed" not in question, question
                if press := re.search(r"Press pod (\d)'s (\w+)", question):
                    pins = dict(zip(Button, wired.buttons.pins[int(press[1])], strict=True))
                    with kernel.lock:
                        kernel.header.ground(pins[Button(press[2].lower())], True)
                    continue
                if "Can you read" in question:
                    seen = [kernel.bench.screen(n).pixels() for n in wired.screen_numbers]
                print("2" if "Waveshare" in question else "", file=process.stdin, flush=True)

    assert (process.returncode, kernel.mistakes) == (0, [])
    assert seen == [picture(number) for number in wired.screen_numbers]
    assert load_settings(file) == replace(wired, table=replace(wired.table, pace="wait"))
