"""The pod's real firmware under MicroPython, on a pty, with its chips emulated at the wire."""

import os
import socket
import subprocess
import threading
import time
import tty
from pathlib import Path

from pi_app.devices.virtual.oled import Ssd1306
from tests.support.tools import require

ROOT = Path(__file__).parents[2]
FIRMWARE, PICO = ROOT / "firmware/pod", ROOT / "tests/firmware/live_pico"
PINS = {"left": 10, "ok": 11, "right": 12}
DARK = bytes(1024)
HEAP = "170k"
"""A Pico has more memory than this, and its objects are half the size."""


def until(condition, seconds=20):
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up, "waited in vain"
        time.sleep(0.005)
    return found


class LivePod:
    """`flash` is the Pico's own folder. `rows` is every page of pixels that was ever lit."""

    def __init__(self, flash, id, oled=None, strip=None):
        flash.mkdir(exist_ok=True)
        self.flash, self.id, self.oled, self.strip = flash, id, oled or Ssd1306(), strip
        self.address, self.rows, self.process = 0x3C, set(), None
        self.lock = threading.Lock()

    def plug(self, name):
        """Starts the Pico, and makes `name` its serial device."""
        usb, self.host_end = os.openpty()
        tty.setraw(self.host_end)
        (self._buses, their_buses), (their_hands, self._hands) = socket.socketpair(), os.pipe()
        self.oled.power_up()
        self.process = subprocess.Popen(
            [
                require("micropython"),
                "-X",
                f"heapsize={HEAP}",
                PICO / "boot.py",
                FIRMWARE / "main.py",
            ],
            env={
                "MICROPYPATH": f"{PICO}:{FIRMWARE}:{ROOT / 'pi_app/devices/virtual'}",
                "POD": f"{self.id} {their_buses.fileno()} {their_hands}",
            },
            cwd=self.flash,
            stdin=usb,
            stdout=usb,
            pass_fds=(their_buses.fileno(), their_hands),
        )
        for theirs in (usb, their_hands, their_buses.detach()):
            os.close(theirs)
        self._chips = threading.Thread(target=self._be_the_chips, daemon=True)
        self._chips.start()
        self.name = name
        name.symlink_to(os.ttyname(self.host_end))
        return self

    def unplug(self):
        if process := self.process:
            self.process = None
            self.name.unlink()
            process.kill()
            process.wait()
            self._chips.join()
            for ours in (self.host_end, self._hands, self._buses.detach()):
                os.close(ours)
            self.oled.power_up()

    def do(self, what, value):
        os.write(self._hands, f"{what} {value}\n".encode())

    def drive(self, button, down):
        self.do(PINS[button], int(not down))

    def pixels(self):
        with self.lock:
            return self.oled.pixels()

    def _be_the_chips(self):
        try:
            with self._buses.makefile("rb") as messages:
                while len(head := messages.read(7)) == 7:
                    data = messages.read(int.from_bytes(head[5:]))
                    with self.lock:
                        answer = self._take(head[:1], int.from_bytes(head[1:5]), data)
                    self._buses.sendall(bytes(answer))
        except ConnectionError:
            pass

    def _take(self, what, number, data):
        if what == b"S":
            if self.strip:
                self.strip.max_speed_hz = number
                self.strip.writebytes2(data)
            return True, 0
        if number != self.address:
            return False, 0
        self.oled.receive(data)
        glass = self.oled.pixels()
        self.rows.update(rows_of(glass))
        return True, self.oled.answer()


def rows_of(pixels):
    return {(at, pixels[at : at + 128]) for at in range(0, 1024, 128)}
