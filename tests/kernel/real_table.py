"""`parlour run` as a process on the stand-in kernel, beside a twin that says what to expect.

The twin is a `VirtualTable` with the same settings and seed. Each press and tap goes to both, and
the real table's chips must then come to hold the twin's pixels.
"""

import json
import os
import subprocess
import sys
import time

from pi_app.buttons import Button
from pi_app.testing import VirtualTable
from tests.kernel.files import RISING
from tests.kernel.kernel import Kernel

SEED = 1
PATIENCE = 30.0
READ_ONLY = "/proc"
"""The table runs in this folder, where not even root can make lgpio's pipe."""


class RealTable:
    def __init__(self, folder, settings, board, environment):
        self.folder, self._log, self._process = folder, folder / "log", None
        config = folder / "parlour.toml"
        # On a busy machine, a press must not last long enough to be a hold.
        config.write_text(f"buttons.hold_seconds = 5\n{settings}\n")
        self.options = ["--config", config, "--state-dir", folder / "state"]
        self.twin = VirtualTable(folder / "twin", seed=SEED, config=config)
        self.settings = self.twin.emulation.settings
        self.kernel = Kernel(folder / "root", self.settings, board)
        self.bench = self.kernel.bench
        self._settling = self.twin.now  # a new question ignores presses for a moment
        lock = {"PARLOUR_LOCK": str(folder / "lock")}
        self._environment = os.environ | environment | self.kernel.environment | lock

    @property
    def log(self):
        return self._log.read_text()

    @property
    def pid(self):
        return self._process.pid

    def start(self, *options, buses=True):
        if buses:
            self.kernel.load_buses()
        self.launch("run", "--seed", str(SEED), *options)
        self.until("it is ready", lambda: "The table is ready." in self.log)

    def launch(self, *words):
        """Starts a command on this Pi, and returns its process."""
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                self._command(*words),
                env=self._environment,
                cwd=READ_ONLY,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                bufsize=0,
            )
        return self._process

    def run(self, *words):
        """Runs another command on this Pi to its end, and returns what it printed."""
        done = subprocess.run(
            self._command(*words),
            env=self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def until(self, what, test):
        give_up = time.monotonic() + PATIENCE
        while not (result := test()):
            assert self._process.poll() is None, f"The table ended before {what}:\n{self.log}"
            if self.kernel.mistakes:
                raise self.kernel.mistakes[0]
            assert time.monotonic() < give_up, f"Still waiting until {what}:\n{self.log}"
            time.sleep(0.01)
        return result

    def shows_the_same(self):
        for number in self.settings.screen_numbers:
            chip, wanted = self.bench.screen(number), self.twin.screen(number)
            assert any(wanted.pixels)
            what = f"screen {number} shows {wanted.text}"
            self.until(what, lambda chip=chip, wanted=wanted: chip.pixels() == wanted.pixels)

    def lights_the_same(self):
        wanted = self.twin.bench.colours()
        assert any(map(any, wanted))
        self.until("the lights agree", lambda: self.bench.colours() == wanted)

    def press(self, pod, button):
        self.both(lambda: self.twin.press(pod, button), lambda: self._push(pod, button))

    def dismiss_faults(self):
        """Presses OK at pod 1 for each notice of a fault, which the twin has not had."""
        chip = self.bench.screen(1)

        def still_picture():
            before = chip.pixels()
            time.sleep(0.7)
            return any(before) and before == chip.pixels() and before

        for _ in range(4):
            if self.until("screen 1 is drawn", still_picture) == self.twin.screen(1).pixels:
                return
            self._push(1, "ok")
        raise AssertionError(f"The notices do not end:\n{self.log}")

    def choose(self, pod, label):
        passed = set()
        while label not in (choice := self.twin.choice(pod)):
            assert choice not in passed, f"{label!r} is not among {sorted(passed)}"
            passed.add(choice)
            self.press(pod, "right")
        self.press(pod, "ok")

    def both(self, on_twin, on_real):
        """Does one thing at both tables once they will take a press, and waits until they agree."""
        self.shows_the_same()
        time.sleep(self._settling)
        before = self.twin.now
        on_twin()
        on_real()
        self.shows_the_same()
        self._settling = min(self.twin.now - before, 2)

    def stop(self):
        """Ends the table as systemd does, checks that it left all dark, and returns its record."""
        self._process.terminate()
        assert self._process.wait(PATIENCE) == 0, self.log
        assert "Traceback" not in self.log and not self.kernel.mistakes
        assert not any(any(self.bench.screen(n).pixels()) for n in self.settings.screen_numbers)
        assert not any(map(any, self.bench.colours()))
        store = ["--state-dir", self.folder / "state"]
        export = [sys.executable, "-m", "pi_app", "export", "1", *store]
        lines = subprocess.run(export, capture_output=True, text=True, check=True).stdout
        return [json.loads(line) for line in lines.splitlines()]

    def close(self):
        if self._process:
            self._process.kill()
            self._process.communicate()
        self.kernel.close()
        self.twin.close()

    def _push(self, pod, button):
        number = self.settings.buttons.pins[pod][list(Button).index(Button(button))]
        line = self.kernel.header.lines[number]
        for closed in (True, False):
            with self.kernel.lock:
                self.kernel.header.ground(number, closed)
                enough = line.reads + (0 if line.flags & RISING else 12)
            time.sleep(0.04)
            self.until("the pin is polled", lambda enough=enough: line.reads >= enough)

    def _command(self, *words):
        return [sys.executable, "-m", "pi_app", *words, *self.options]
