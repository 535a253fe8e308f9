"""Whatever else is on USB, and whatever a pod sends, the other pods play on."""

import os
import select
import threading
import time
import tty
from contextlib import closing
from random import Random

import pytest

from pi_app.config.kits import from_tables
from pi_app.devices.builder import build_devices
from pi_app.devices.drivers.readers.frames import bridge_line
from pi_app.devices.drivers.usb import pod_protocol as wire
from pi_app.devices.drivers.usb.pod_protocol import frame
from pi_app.devices.drivers.usb.ports import SystemPodPorts
from pi_app.devices.drivers.usb.probe import probe
from pi_app.devices.drivers.wires import open_wires
from pi_app.devices.virtual.bench import Bench
from pi_app.model.faults import Fault
from tests.support.evening import RED, YELLOW, cluedo_record
from tests.support.live_pod import until

KIT = '[table]\nkit = "usb-pods"\n'


def hello(version=wire.VERSION, flags=wire.HAS_SCREEN):
    return frame(wire.HELLO, bytes((version, flags)) + b"\xe6" * 8)


class Devices:
    """Ptys in a folder, each of which says the same thing whenever `speak` is called."""

    def __init__(self, folder):
        self.folder, self.ends, self.words, self.now = folder, {}, {}, 0.0

    def add(self, name, words=b""):
        self.ends[name], self.words[name] = os.openpty(), words
        tty.setraw(self.ends[name][1])
        os.set_blocking(self.ends[name][0], False)
        (self.folder / name).symlink_to(os.ttyname(self.ends[name][1]))

    def settings(self, **tables):
        usb = {"devices": f"{self.folder}/tty*"}
        return from_tables({"table": {"kit": "usb-pods"}, "usb": usb, **tables})

    def speak(self, seconds):
        self.now += seconds
        for name, (far, near) in self.ends.items():
            if self.words[name] and not select.select([near], [], [], 0)[0]:
                os.write(far, self.words[name])
                select.select([near], [], [], 0.02)

    def heard(self, name):
        far = self.ends[name][0]
        return os.read(far, 4096) if select.select([far], [], [], 0.02)[0] else b""


@pytest.fixture
def devices(tmp_path):
    made = Devices(tmp_path)
    yield made
    for end in (end for pair in made.ends.values() for end in pair):
        os.close(end)


def test_the_probe_tells_each_kind_of_device_and_writes_to_none(devices):
    said = {
        "pod": hello(flags=wire.HAS_READER),
        "older": hello(wire.VERSION - 1),
        "newer": hello(wire.VERSION + 1),
        "bridge": bridge_line("BEAT,OK"),
        "other": b"ok T:210.0 /210.0\n",
    }
    for kind, words in said.items():
        devices.add(f"tty-{kind}", words)
    found = probe(SystemPodPorts(devices.settings()), lambda: devices.now, devices.speak)

    assert {each.device.rpartition("-")[2]: each.kind for each in found} == {k: k for k in said}
    pod = next(each for each in found if each.kind == "pod")
    assert (pod.id, pod.screen, pod.reader, pod.trouble) == ("E6" * 8, False, True, "")
    assert not any(devices.heard(name) for name in devices.ends)


def test_auto_finds_only_picos_and_never_the_readers_port(tmp_path):
    (tmp_path / "dev").mkdir()
    for number, ids in enumerate(("2e8a 0005", "2341 0043", "2e8a 0005")):
        (interface := tmp_path / f"sys/devices/1-{number}/1.0").mkdir(parents=True)
        for name, id in zip(("idVendor", "idProduct"), ids.split(), strict=True):
            (interface.parent / name).write_text(f"{id}\n")
        (device := tmp_path / f"sys/class/tty/ttyACM{number}").mkdir(parents=True)
        (device / "device").symlink_to(interface)
    reader = {"kind": "bridge", "device": "/dev/ttyACM2"}
    ports = SystemPodPorts(from_tables({"table": {"kit": "usb-pods"}, "reader": reader}), tmp_path)

    assert [found.name for found in ports.find()] == [f"{tmp_path}/dev/ttyACM0"]


@pytest.mark.parametrize(("kind", "words"), [("bridge", bridge_line("BEAT,OK")), ("rdm6300", b"")])
def test_a_reader_and_a_pod_each_get_their_own_port_on_any_computer(tmp_path, kind, words):
    (tmp_path / "dev").mkdir()
    devices = Devices(tmp_path / "dev")
    devices.add("ttyACM0", hello())
    devices.add("ttyACM1", words)
    devices.add("ttyS9", b"not on USB")
    tables = {"usb": {"devices": "/dev/ttyACM*"}, "reader": {"kind": kind}}
    settings, faults = devices.settings(**tables), set()
    with (
        closing(open_wires(settings, tmp_path)) as wires,
        closing(build_devices(wires, settings, lambda: devices.now, lambda: None)) as table,
    ):
        while devices.now < 6:
            devices.speak(0.25)
            table.buttons.read(devices.now)
            table.reader.read(devices.now)
            faults |= table.faults

        assert table.reader.device.endswith("ttyACM1") and not faults
        assert frame(wire.OPEN, b"\xe6" * 8) in devices.heard("ttyACM0")
        assert not devices.heard("ttyACM1") and not devices.heard("ttyS9")


@pytest.mark.parametrize("seed", range(3))
def test_no_noise_or_nonsense_from_a_pod_stops_the_table(evening, seed):
    table, rng = evening(cluedo_record(), KIT), Random(seed)
    pod = table.bench.usb.pods[6]
    for _ in range(150):
        good = frame(rng.choice(b"haetSO"), rng.randbytes(rng.choice((0, 1, 4, 5, 7, 10, 40))))
        pod.send(rng.choice((good, good[:-2], rng.randbytes(30))))
        table.wait(0.02)
    table.wait(5)
    table.bench.usb.pods[6].unplug()
    table.wait(60)
    table.play_like_novices(rng, 2)

    assert len(table.record()) == 4 and not table.faults


def test_half_a_frame_costs_no_press_after_it(evening):
    table = evening(cluedo_record(), KIT)
    table.bench.usb.pods[RED].send(frame(wire.EDGE, bytes(5))[:6])
    table.menu(RED, "My cards")

    assert "Candlestick" in table.says(RED)


def test_a_pod_that_floods_is_left_out_for_a_while(evening, caplog):
    table = evening(cluedo_record(), KIT)
    pod = table.bench.usb.pods[YELLOW]
    pod.send(bytes(1_000_000))
    table.play_like_novices(Random(1), 1)
    assert table.faults == {Fault("unplugged", 2)} and "floods" in caplog.text
    table.wait(12)

    assert table.says(YELLOW) and not table.faults


def on_a_bench(clock):
    settings = from_tables({"table": {"kit": "usb-pods", "pods": [1, 2]}})
    bench = Bench(settings, 0, clock)
    return bench, build_devices(bench.wires, settings, clock, lambda: None)


def test_a_slow_pod_skips_pictures_and_delays_no_other():
    bench, table = on_a_bench(lambda: 0.0)
    with closing(bench.wires), closing(table):
        while table.screens.pump(0.0):
            pass
        slow, held = bench.usb.pods[1], []
        slow.hear = held.append
        for n in range(1, 100):
            table.screens.show(1, bytes((n,)) * 1024)
            table.screens.show(2, bytes((n,)) * 1024)
            table.screens.pump(0.0)
            assert bench.screen(2).pixels() == bytes((n,)) * 1024
        assert len(held) == 1
        del slow.hear
        slow.hear(*held)
        table.screens.pump(0.0)

        assert bench.screen(1).pixels() == bytes((99,)) * 1024


def test_a_port_that_hangs_while_it_opens_delays_no_other():
    bench, table = on_a_bench(time.monotonic)
    with closing(bench.wires), closing(table):
        hung, let_go = bench.usb.pods[1], threading.Event()
        hung.open = lambda: let_go.wait(30) / 0
        table.usb.assign(bench.usb.seats)
        table.usb.start()
        table.screens.show(2, b"\xff" * 1024)
        until(lambda: bench.screen(2).pixels() == b"\xff" * 1024)
        let_go.set()


def test_a_list_of_ports_that_fails_or_hangs_delays_no_pod():
    bench, table = on_a_bench(time.monotonic)
    with closing(bench.wires), closing(table):
        hung, let_go, found = threading.Event(), threading.Event(), bench.usb.find()
        answers = [lambda: 1 / 0, lambda: found, lambda: hung.set() or (let_go.wait(30) and [])]
        bench.usb.slow_to_find, bench.usb.find = True, lambda: answers.pop(0)() if answers else []
        table.usb.assign(bench.usb.seats)
        table.usb.start()
        assert hung.wait(20)
        table.screens.show(2, b"\xff" * 1024)
        until(lambda: bench.screen(2).pixels() == b"\xff" * 1024)
        assert table.usb.plugged.ids == bench.usb.seats.keys()
        let_go.set()
