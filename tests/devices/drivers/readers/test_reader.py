"""Readers at the table, through real pyserial on a pty."""

import logging
import select
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing

import pytest

from pi_app.cli import main
from pi_app.config.settings import ReaderSettings, Settings
from pi_app.devices.drivers.ports import SystemPorts
from pi_app.devices.drivers.readers.frames import PARSERS, Pn532, bridge_line
from pi_app.devices.drivers.readers.reader import PIECE, SerialReader
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.virtual import reader as emulated
from pi_app.devices.virtual.cable import PtyCable, SocketCable
from pi_app.devices.virtual.reader import CardReader, frame
from pi_app.display import render
from pi_app.doctor import self_test, serial_readers
from pi_app.doctor.findings import CheckStatus
from pi_app.doctor.guided import GuidedTest
from pi_app.model.faults import Fault
from pi_app.model.taps import Tap
from pi_app.testing import VirtualTable

ID_12 = b"\x023C00CE754CCB\r\n\x03"
NO_TAG = bytes.fromhex("00 00 ff 03 fd d5 4b 00 e0 00")
CAPTURED = [
    ("rdm6300", "02 33 43 30 30 43 45 37 35 34 43 43 42 03", "3C00CE754C"),
    ("rdm6300", "02 30 44 30 30 33 31 39 43 44 30 37 30 03", "0D00319CD0"),
    ("pn532", "00 00 ff 0c f4 d5 4b 01 01 00 04 08 04 cb 98 a6 05 c0 00", "CB98A605"),
    (
        "pn532",
        "00 00 ff 0f f1 d5 4b 01 01 00 44 00 07 04 41 6d 41 2b 02 89 ea 00",
        "04416D412B0289",
    ),
    ("pn532", NO_TAG.hex(), None),
]
WRITTEN = [
    ("rdm6300", ID_12.hex(), "3C00CE754C"),
    ("pn532", Pn532.ACK.hex() + CAPTURED[2][1], "CB98A605"),
    ("lines", b"Card UID: 45 C5 25 83\r\n".hex(), "45C52583"),
    ("lines", b"In hex:  45 C5 25 83\r\n".hex(), "45C52583"),
    ("bridge", bridge_line("TAG,CB98A605").hex(), "CB98A605"),
]
every_kind = pytest.mark.parametrize("kind", PARSERS)
needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")


def two_tags(kind):
    return ("3C00CE754C", "0D00319CD0") if kind == "rdm6300" else ("CB98A605", "04416D412B0289")


def settings_file(folder, kind):
    (folder / "table.toml").write_text(f'[reader]\nkind = "{kind}"\n')
    return folder / "table.toml"


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def table_with(tmp_path, stack):
    return lambda kind: stack.enter_context(
        VirtualTable(tmp_path / "state", config=settings_file(tmp_path, kind))
    )


def at_fault(table):
    return Fault("reader") in table.faults


@pytest.mark.long
@pytest.mark.parametrize(("kind", "data", "tag"), CAPTURED + WRITTEN)
def test_a_frame_split_at_every_byte_gives_its_id(table_with, kind, data, tag):
    table, data = table_with(kind), bytes.fromhex(data)
    for at in range(len(data)):
        table.serial(data[:at])
        table.serial(data[at:])
        table.wait(2)
    for byte in data:
        table.serial(bytes((byte,)))
    assert table.tags_read == ([tag] * (len(data) + 1) if tag else [])


@every_kind
def test_two_tags_lying_on_the_reader_count_once_each_until_lifted(table_with, kind):
    table, both = table_with(kind), two_tags(kind)
    for tag in both * 30:
        table.serial(frame(kind, tag), settle=False)
        table.wait(0.065)
    assert table.tags_read == [*both]
    table.wait(1.5)
    table.tap(both[0])
    table.tap(both[0])
    assert table.tags_read == [*both, both[0], both[0]]


def test_each_frame_of_an_id_12_is_a_tap(table_with):
    table = table_with("rdm6300")
    table.serial(ID_12 * 3)
    assert table.tags_read == ["3C00CE754C"] * 3


def test_a_pn532_says_when_the_tag_has_left(table_with):
    table, tag = table_with("pn532"), frame("pn532", "CB98A605")
    table.serial(tag + tag + NO_TAG + tag)
    assert table.tags_read == ["CB98A605"] * 2


@every_kind
def test_a_reader_is_unplugged_in_mid_frame_and_comes_back_as_another_device(table_with, kind):
    table, (first, second) = table_with(kind), two_tags(kind)
    table.wait(30)
    assert not at_fault(table)
    device = table.emulation.service.devices.reader.device
    table.serial(frame(kind, first)[:9])
    table.bench.unplug_reader()
    table.wait(10)
    assert at_fault(table)
    table.bench.plug_reader()
    table.tap(second)
    table.wait(30)
    assert table.tags_read == [second] and not at_fault(table)
    assert table.emulation.service.devices.reader.device not in ("", device)


@pytest.mark.parametrize("kind", ["pn532", "bridge"])
def test_a_reader_that_hangs_is_a_fault_until_it_speaks(table_with, kind):
    table = table_with(kind)
    table.bench.reader.talking = False
    table.wait(3)
    assert not at_fault(table)
    table.wait(8)
    assert at_fault(table)
    table.bench.reader.talking = True
    table.wait(3)
    assert not at_fault(table)


def test_a_bridge_without_its_chip_and_one_from_the_future(table_with, caplog):
    table = table_with("bridge")
    table.serial(bridge_line("BEAT,NOCHIP"))
    assert at_fault(table)
    table.serial(bridge_line("BEAT,OK"))
    assert not at_fault(table)
    with caplog.at_level(logging.INFO):
        table.serial(bridge_line("TAG,CB98A605", 2) * 5)
    assert caplog.text.count("version 2") == 1 and "CB98" not in caplog.text
    assert table.tags_read == []


def test_far_more_than_a_pty_holds_arrives_whole(table_with):
    table = table_with("lines")
    table.serial(b"x" * 100_000 + b"\n" + frame("lines", "45C52583"))
    assert table.tags_read == ["45C52583"]


def driver(stack, ports, kind, device="auto", wake=lambda: None):
    settings = Settings(reader=ReaderSettings(kind, device))
    reader = SerialReader(Wires(None, serial=ports), settings, lambda: 0.0, wake)
    return stack.enter_context(closing(reader))


@pytest.mark.parametrize("cable", [pytest.param(PtyCable, marks=needs_pty), SocketCable])
def test_bytes_wake_the_loop_and_a_flood_is_read_a_piece_at_a_time(stack, monkeypatch, cable):
    monkeypatch.setattr(emulated, "new_cable", cable)
    chip, woken = stack.enter_context(closing(CardReader("rdm6300", float))), threading.Event()
    reader = driver(stack, chip, "rdm6300", wake=woken.set)
    assert reader.deadline() is None and not woken.wait(0.02)
    chip.tap("3C00CE754C")
    assert woken.wait(5)
    assert reader.read(0) == [Tap("3C00CE754C", again, doubtful=True) for again in (False, True)]
    chip.send(ID_12 * 1000)
    assert len(reader.read(0)) == PIECE // len(ID_12)
    chip.unplug()
    for _ in range(4):
        reader.read(0)
    assert reader.faults == {Fault("reader")}


def test_no_reader_costs_no_import(tmp_path):
    code = (
        "import sys; from pi_app.testing import VirtualTable; VirtualTable(sys.argv[1]).close();"
        "sys.exit('serial' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)


class Dev:
    """A /dev of our own, with ptys behind its names."""

    def __init__(self, root):
        self.root, self.plugged = root, {}
        (root / "dev/serial/by-id").mkdir(parents=True)

    def plug(self, name, by_id=None):
        cable = PtyCable()
        links = [self.root / "dev" / n for n in (name, by_id and f"serial/by-id/{by_id}") if n]
        for link in links:
            link.symlink_to(cable.device)
        self.plugged[name] = cable, links
        return cable

    def unplug(self, name):
        cable, links = self.plugged.pop(name)
        cable.close()
        for link in links:
            link.unlink()

    def close(self):
        for name in [*self.plugged]:
            self.unplug(name)


@pytest.fixture
def dev(tmp_path, stack):
    if sys.platform == "win32":
        pytest.skip("Windows has no pty")
    return stack.enter_context(closing(Dev(tmp_path)))


def hear(reader, cable, data, now):
    cable.send(data)
    assert select.select([reader._port], [], [], 5)[0]
    return reader.read(now)


@pytest.mark.parametrize("device", ["auto", "/dev/ttyUSB0", "/dev/serial/by-id/usb-CH340"])
def test_a_usb_reader_is_followed_to_its_new_name(dev, stack, device):
    dev.plug("serial0")
    dev.plug("ttyUSB0", "usb-CH340")
    reader = driver(stack, SystemPorts(dev.root), "rdm6300", device)
    dev.unplug("ttyUSB0")
    for now in range(4):
        reader.read(now)
        assert reader.faults  # the header's UART does not stand in for it
    cable = dev.plug("ttyUSB1", "usb-CH340")
    reader.read(5)
    assert hear(reader, cable, ID_12, 5) == [Tap("3C00CE754C")] and not reader.faults


def test_a_usb_reader_plugged_in_late_is_preferred_to_a_silent_header(dev, stack):
    dev.plug("serial0")
    reader = driver(stack, SystemPorts(dev.root), "rdm6300")
    assert reader.device.endswith("serial0")
    dev.plug("ttyUSB0")
    reader.read(1)
    assert reader.device.endswith("ttyUSB0")


def test_the_bridge_is_found_behind_a_device_that_says_nothing(dev, stack):
    dev.plug("ttyACM0")
    cable = dev.plug("ttyACM1")
    reader = driver(stack, SystemPorts(dev.root), "bridge")
    for now in range(8):
        reader.read(now)
    assert reader.faults and reader.device.endswith("ttyACM1")
    hear(reader, cable, bridge_line("BEAT,OK"), 8)
    assert not reader.faults


@pytest.mark.parametrize("first_read", [0.02, 3], ids=["a prompt loop", "a late one"])
@pytest.mark.parametrize("lines", [1, 20])
def test_the_lines_that_a_bridge_kept_for_its_next_host_are_no_tap(dev, stack, first_read, lines):
    cable, tag = dev.plug("ttyACM0"), b"$PARLOUR,1,TAG,04416D412B0289*0BE2\n"
    reader = driver(stack, SystemPorts(dev.root), "bridge")
    backlog = b"89*0BE2\n$PARLOUR,1,BEAT,NOCHIP*0926\n" + tag * lines
    cable.send(backlog)
    while reader._port.in_waiting < len(backlog):
        time.sleep(0.001)
    assert [reader.read(first_read) for _ in range(4)] == [[]] * 4 and not reader.faults
    assert reader.read(now := max(first_read, 0.25)) == []
    assert hear(reader, cable, tag, now) == [Tap("04416D412B0289")]


def test_a_quiet_bridge_has_the_loop_look_once_more_so_that_its_first_tag_counts(dev, stack):
    dev.plug("ttyACM0")
    reader = driver(stack, SystemPorts(dev.root), "bridge")
    assert reader.deadline() == 0.25
    reader.read(0.25)
    assert reader.deadline() == 5


@pytest.mark.parametrize(("kind", "data", "tag"), CAPTURED[:4])
def test_the_emulated_readers_send_what_real_ones_did(kind, data, tag):
    assert frame(kind, tag) == bytes.fromhex(data)


def test_the_emulated_pn532_obeys_a_host_that_is_not_ours(stack):
    chip = stack.enter_context(closing(CardReader("pn532", float)))
    port = stack.enter_context(closing(chip.open(chip.find("auto", True)[0], 115200)))

    def answer(command):
        port.write(bytes.fromhex(command))
        return port.read(99).hex()

    normal_mode, poll, ack = "0000ff03fdd414011700", "0000ff04fcd44a0100e100", "0000ff00ff00"
    assert answer(normal_mode) == "", "asleep"
    assert answer("5555000000") == answer(poll) == "", "awake, and not set up"
    assert answer("0000ff03fdd414011800") == answer("0000ff03fcd414011700") == "", "a wrong sum"
    assert answer(normal_mode) == ack + "0000ff02fed5151600"
    assert answer(poll) == answer(poll) == ack, "the second replaces the first"


def test_a_pn532_is_woken_configured_and_polled(dev, stack):
    cable = dev.plug("ttyUSB0")
    reader = driver(stack, SystemPorts(dev.root), "pn532")
    reader.read(0)
    assert cable.receive(99).hex() == "5555" + "00" * 14 + "0000ff05fbd4140114010200"
    hear(reader, cable, bytes.fromhex("0000ff00ff00 0000ff02fed5151600"), 0)
    reader.read(reader.deadline())
    assert cable.receive(99).hex() == "0000ff04fcd44a0100e100"


def test_a_sketch_that_sounds_like_noise_is_tried_at_the_other_speed(dev, stack):
    cable = dev.plug("ttyACM0")
    reader = driver(stack, SystemPorts(dev.root), "lines")
    hear(reader, cable, b"\xfe\x80" * 5, 0)
    hear(reader, cable, frame("lines", "45C52583"), 0)
    hear(reader, cable, b"\xfe\x80" * 5, 0)
    assert reader._port.baudrate == 115200


def test_a_label_in_another_alphabet_is_not_taken_for_the_wrong_speed(dev, stack):
    cable = dev.plug("ttyACM0")
    reader = driver(stack, SystemPorts(dev.root), "lines")
    line = "Поднесите метку\r\nUID метки: 7C 2E 91 D4\r\n".encode()
    taps = []
    for byte in line:
        taps += hear(reader, cable, bytes((byte,)), 0)
        assert reader._port.baudrate == 9600
    assert taps == [Tap("7C2E91D4")]


def test_a_device_that_is_missing_taken_or_no_port_is_named(dev, stack):
    dev.plug("ttyUSB0")
    (dev.root / "dev/file").touch()
    names = ("ttyUSB0", "ttyUSB0", "ttyUSB9", "file")
    found = [driver(stack, SystemPorts(dev.root), "lines", f"/dev/{n}").trouble for n in names]
    assert found[0] == "" and found[1].startswith("Another program has")
    assert found[2] == "There is no /dev/ttyUSB9." and "no serial port" in found[3]


@every_kind
def test_the_doctor_names_the_kind_and_the_setting(dev, kind):
    cable = dev.plug("ttyUSB0", "usb-thing")

    def pause(_):
        cable.send(frame(kind, two_tags(kind)[0]))
        time.sleep(0.01)

    wrong = Settings(reader=ReaderSettings("pn532" if kind == "bridge" else "bridge"))
    (seen, _), (verdict, fault) = serial_readers.probe(wrong, SystemPorts(dev.root), pause)
    assert f'kind = "{kind}" and device = "{dev.root}/dev/serial/by-id/usb-thing"' in seen.fix
    assert verdict.status is CheckStatus.FAIL and fault == Fault("reader")


@pytest.mark.parametrize("kind", ["none", *PARSERS])
@pytest.mark.parametrize(
    ("data", "sample"),
    [
        (b"\xaa\x00\x06\x00\x00\xc9\x0e\xa3\x58\x3a\xbb", "AA 00 06 00 00 C9 0E A3 58 3A BB"),
        (b"Number 3373179736 \x1b[2J\r\n", r"Number 3373179736 \x1b[2J"),
    ],
)
def test_the_doctor_shows_what_an_unknown_device_says(dev, kind, data, sample):
    cable = dev.plug("ttyUSB0")
    settings = Settings(reader=ReaderSettings(kind))
    results = list(
        serial_readers.probe(settings, SystemPorts(dev.root), lambda _: send(cable, data))
    )
    seen = results[0][0]
    assert seen.status is CheckStatus.NOTE and "talks" in seen.found and sample in seen.found
    assert all(f'"{name}"' in seen.fix for name in PARSERS)
    assert any(fault for _, fault in results) == (kind not in ("none", "lines"))


def send(cable, data):
    cable.send(data)
    time.sleep(0.001)


@every_kind
def test_the_doctors_walk_asks_for_a_tag(tmp_path, capsys, kind):
    config = str(settings_file(tmp_path, kind))
    assert main(["doctor", "--virtual", "--only", "reader", "--config", config]) == 0
    assert "It read a tag." in capsys.readouterr().out


@pytest.mark.parametrize("language", ["en", "fr", "nl"])
def test_the_self_test_reports_a_reader_that_reads_nothing(tmp_path, language):
    settings = Settings(reader=ReaderSettings("rdm6300"))
    walk = GuidedTest(settings, (), {1: language}, frozenset(), 0.0, parts=["reader"])
    for step in ("tap", "summary"):
        assert walk.step.prompt.id == step
        assert "…" not in "".join(render(walk.pages()[1]).text)
        walk.tick(walk.deadline())
    assert [problem.kind for problem in walk.state.problems] == ["no_tag"]
    broken = self_test(settings, (), {}, frozenset({Fault("reader")}), 0.0, tmp_path)
    assert [problem.part for problem in broken.state.problems] == ["reader"]
