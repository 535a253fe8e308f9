"""Idle CPU of the unchanged `parlour run` on the real lgpio, smbus2 and spidev.

It needs what tests/kernel/README.md lists. The stand-in kernel's own time is not counted.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.report import Row
from pi_app.config.settings import Settings
from pi_app.devices.drivers.wires import button_pins
from tests.kernel.kernel import Kernel
from tests.kernel.libraries import MISSING, are_installed, preloading
from tests.kernel.real_table import RealTable
from tests.support.pi import ZERO_2

SPELLS, SECONDS = 5, 4
BUTTONS = """
import sys, gpiozero
from gpiozero.pins.lgpio import LGPIOFactory
factory = LGPIOFactory(chip=0)
buttons = [gpiozero.Button(int(pin), pin_factory=factory) for pin in sys.argv[1:]]
print("ready", flush=True)
sys.stdin.read()
"""


def cpu_seconds(pid: int) -> float:
    """Returns the time for which a process's threads have run, as the scheduler counts it."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def percents(pids: list[int]) -> list[float]:
    """Returns each process's share of one core, over the same spell."""
    before, start = [cpu_seconds(pid) for pid in pids], time.monotonic()
    time.sleep(SECONDS)
    spent = [cpu_seconds(pid) - then for pid, then in zip(pids, before, strict=True)]
    return [100 * seconds / (time.monotonic() - start) for seconds in spent]


def measure() -> Iterator[Row]:
    if sys.platform != "linux" or not are_installed():
        print(f"Left out. {MISSING}")
        return
    pins = [str(number) for *_, number in button_pins(Settings())]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        preloaded = preloading(folder, "gcc")
        with (
            closing(RealTable(folder, "", ZERO_2, preloaded)) as table,
            closing(Kernel(folder / "theirs", Settings(), ZERO_2)) as kernel,
            subprocess.Popen(
                [sys.executable, "-c", BUTTONS, *pins],
                env=os.environ | preloaded | kernel.environment,
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            ) as buttons,
        ):
            if not buttons.stdout.readline():
                raise SystemExit("gpiozero's Buttons did not start.")
            table.start()
            for _ in range(3):
                table.press(1, "ok")
            time.sleep(SECONDS)
            spells = [percents([table.pid, buttons.pid]) for _ in range(SPELLS)]
    ours, theirs = map(median, zip(*spells, strict=True))
    baseline = f"{len(pins)} gpiozero Buttons on it"
    yield Row("Idle CPU on the real lgpio", ours, baseline, theirs, "% of a core")
