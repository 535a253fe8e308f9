"""The pod's own code under MicroPython, in real time, with the test as its table."""

import os
import select
import subprocess
import sys
import time
from random import Random

import pytest

from pi_app.devices.drivers.usb import pod_protocol as wire
from pi_app.devices.drivers.usb.pod_protocol import frame
from pi_app.devices.virtual.oled import Sh1106, Ssd1306
from pi_app.devices.virtual.strip import Sk9822, Ws2812b
from tests.support.live_pod import DARK, FIRMWARE, LivePod, until

ID = "E6605838832B1A2C"
PICTURE = Random(1).randbytes(1024)


class Line:
    """The table's end of the cable."""

    def __init__(self, pod):
        self.pod, self.end = pod, pod.host_end
        self.parser, self.frames, self.raw = wire.Parser(wire.MOST_FROM_POD), [], b""

    def write(self, data):
        while data:
            data = data[os.write(self.end, data) :]

    def listen(self):
        while select.select([self.end], [], [], 0)[0]:
            self.raw += (data := os.read(self.end, 4096))
            self.frames += self.parser.feed(data)

    def next(self, wanted):
        def found():
            self.listen()
            while self.frames:
                kind, payload = self.frames.pop(0)
                if kind == wanted:
                    return payload
            return None

        return until(found)

    def batch(self, *frames, before=b""):
        self.write(before + b"".join(frames) + frame(wire.END, bytes((7, len(frames), 75))))
        return self.next(wire.ACK)

    def show(self, first_column=0):
        spans = [
            frame(wire.SPAN, bytes((page, first_column)) + PICTURE[128 * page :][:128])
            for page in range(8)
        ]
        self.batch(frame(wire.OPEN, bytes.fromhex(ID)), *spans, before=wire.PADDING)
        assert self.pod.pixels() == PICTURE


@pytest.fixture
def plug(tmp_path):
    pods = []

    def plug(**parts):
        pods.append(LivePod(tmp_path / "flash", ID, **parts).plug(tmp_path / f"tty{len(pods)}"))
        line = Line(pods[-1])
        line.hello = line.next(wire.HELLO)
        return pods[-1], line

    yield plug
    for pod in pods:
        pod.unplug()


@pytest.mark.parametrize(("chip", "first_column"), [(Ssd1306, 0), (Sh1106, 2)])
def test_it_greets_and_then_draws_on_either_chip(plug, chip, first_column):
    pod, line = plug(oled=chip())
    assert line.hello == bytes((wire.VERSION, wire.HAS_SCREEN)) + bytes.fromhex(ID)
    assert pod.pixels() == DARK
    line.show(first_column)


def test_it_reports_each_edge_with_its_time(plug):
    pod, line = plug()
    line.show()
    pod.drive("right", True)
    down = line.next(wire.EDGE)
    time.sleep(0.05)
    pod.drive("right", False)
    up = line.next(wire.EDGE)

    assert (down[0], up[0]) == (0b100, 0)
    assert int.from_bytes(up[1:]) - int.from_bytes(down[1:]) >= 49


def test_it_draws_nothing_that_was_meant_for_another_pod(plug):
    pod, line = plug()
    span = frame(wire.SPAN, b"\0\0" + PICTURE[:128])
    line.write(frame(wire.OPEN, b"another!") + span + frame(wire.END, bytes((1, 2, 75))))
    line.batch(frame(wire.OPEN, bytes.fromhex(ID)))

    assert pod.pixels() == DARK and not any(any(row) for _, row in pod.rows)


@pytest.mark.long
@pytest.mark.parametrize("last_words", [b"", frame(wire.SPAN, bytes(130))[:50]], ids=["", "half"])
def test_it_goes_dark_when_the_table_falls_silent_even_in_mid_frame(plug, last_words):
    pod, line = plug()
    line.show()
    line.write(last_words)
    line.next(wire.HELLO)

    assert pod.pixels() == DARK
    line.show()


def test_the_lease_and_its_timer_come_to_under_two_seconds():
    timer = int((FIRMWARE / "main.py").read_text().partition("TIMER_MS = ")[2].split()[0])

    assert wire.LEASE_MS + timer < 2000


def test_a_lost_frame_makes_it_start_afresh(plug):
    pod, line = plug()
    line.show()
    line.write(frame(wire.END, bytes((8, 1, 75))))
    line.next(wire.HELLO)

    assert pod.pixels() == DARK


@pytest.mark.parametrize("seed", range(2))
def test_no_noise_or_nonsense_stops_it(plug, seed):
    (pod, line), rng = plug(strip=Sk9822(3)), Random(seed)
    for _ in range(300):
        size = rng.choice((0, 1, 2, 3, 4, 9, rng.randrange(wire.MOST_FROM_TABLE + 1)))
        good = frame(rng.choice(b"SKLECah\x03"), rng.randbytes(size))
        lights = frame(wire.LIGHTS, rng.randbytes(2) + b"sk9822")
        noise = rng.choice((good, good, lights, good[:-3], rng.randbytes(size), b"\r\x03\x03\x04"))
        line.write(frame(wire.OPEN, bytes.fromhex(ID)) + noise)
        line.listen()

    line.show()
    assert b"Traceback" not in line.raw and pod.process.poll() is None


def test_mpremote_gets_in_and_the_screen_goes_dark(plug):
    pod, line = plug()
    line.show()
    time.sleep(0.6)
    line.write(b"\r\x03\r\x01")

    until(lambda: line.listen() or b"raw REPL" in line.raw)
    assert pod.pixels() == DARK


def test_an_sh1106_s_pixels_are_not_taken_for_its_status(plug):
    pod, line = plug(oled=Sh1106())
    line.show(2)
    for _ in range(12):  # long enough for the pod to check its screen twice
        line.batch(frame(wire.SPAN, b"\0\2\xff"))
        time.sleep(0.1)

    assert pod.pixels() == b"\xff" + PICTURE[1:]


def test_a_screen_that_lost_its_power_is_set_up_again(plug):
    pod, line = plug()
    line.show()
    with pod.lock:
        pod.oled.power_up()
        pod.address = 0x3D
    until(lambda: line.next(wire.HELLO)[1] & wire.HAS_SCREEN)
    line.show()


@pytest.mark.parametrize(("chip", "name"), [(Sk9822, b"sk9822"), (Ws2812b, b"ws2812b")])
def test_it_drives_the_lights_and_darkens_them_with_the_screen(plug, chip, name):
    pod, line = plug(strip=chip(2, order="rgb"))
    line.show()
    line.batch(frame(wire.COLOURS, b"\0\0\1\2\3\4\5\6"), frame(wire.LIGHTS, b"\0\2" + name))
    assert pod.strip.colours == [(1, 2, 3), (4, 5, 6)]
    line.write(frame(wire.CLOSE))
    line.next(wire.HELLO)

    assert pod.strip.colours == [(0, 0, 0)] * 2


def test_it_has_the_memory_for_the_longest_chain(plug):
    (_, line), rng = plug(), Random(1)
    line.show()
    for _ in range(40):
        starts = range(0, 3 * wire.MOST_LEDS, 192)
        colours = [frame(wire.COLOURS, at.to_bytes(2) + rng.randbytes(192)) for at in starts]
        line.batch(*colours, frame(wire.LIGHTS, wire.MOST_LEDS.to_bytes(2) + b"ws2812b"))

    assert b"Error" not in line.raw


def test_it_reads_a_tag(plug):
    pod, line = plug()
    pod.do("reader", 1)
    pod.do("hold", "04416D412B0289")
    until(lambda: line.next(wire.HELLO)[1] & wire.HAS_READER)
    line.show()

    assert line.next(wire.TAG).hex().upper() == "04416D412B0289"


def test_a_new_id_outlasts_the_power(plug):
    pod, line = plug()
    line.write(frame(wire.RENAME, b"new name"))
    until(lambda: line.next(wire.HELLO)[2:] == b"new name")
    pod.unplug()

    assert plug()[1].hello[2:] == b"new name"


@pytest.mark.parametrize("source", sorted(FIRMWARE.glob("*.py")), ids=lambda path: path.name)
def test_it_compiles_for_the_pico(source, tmp_path):
    compiled = tmp_path / "out.mpy"
    command = [sys.executable, "-m", "mpy_cross", "-march=armv6m", "-o", compiled, source]
    subprocess.run(command, check=True)
    assert compiled.read_bytes().startswith(b"M")
