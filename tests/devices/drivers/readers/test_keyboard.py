"""Keyboard-style readers. tests/kernel has the grab itself, through the real ioctl."""

import errno
import threading
from contextlib import closing
from random import Random

import pytest

from pi_app.cli import main
from pi_app.config.settings import ReaderSettings, Settings
from pi_app.devices.builder import build_reader
from pi_app.devices.drivers.readers.input_devices import SystemInputs
from pi_app.devices.drivers.readers.keystrokes import EVENT, LONGEST_LINE, TypedLines
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.virtual.keyboard import NAME, TypingReader, key_events
from pi_app.doctor import readers
from pi_app.doctor.findings import CheckStatus
from pi_app.model.faults import Fault
from pi_app.model.taps import Tap
from tests.support.input_devices import MOUSE_KEYS, add_input_device, remove_input_device

KEYBOARD = 'reader.kind = "keyboard"'


@pytest.fixture
def table(evening):
    return evening(None, KEYBOARD)


@pytest.mark.parametrize(
    ("typed", "tags"),
    [
        (b"0007412583\n", ["00711B67"]),
        (b"4294967295\r\n3373179736\r\n", ["FFFFFFFF", "C90EA358"]),
        (b"0007412583\n" * 5, ["00711B67"]),
        (b"4294967296\n", []),
        (b"007412583\n00007412583\n", []),
        (b"x0007412583\n00074A2583\n", []),
        (b"0007412583", []),
        (b"7" * 5000 + b"\n0007412583\n", ["00711B67"]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_ten_digits_and_enter_are_a_tag(table, typed, tags):
    table.serial(typed)
    assert table.tags_read == tags


def test_a_tap_is_the_tags_low_four_bytes_and_nothing_typed_is_logged(table, caplog):
    caplog.set_level("DEBUG")
    table.serial(b"C90EA358\n" * 3)
    for tag in ("C90EA358", "C90EA358", "4B00711B67", "0013530444"):
        table.tap(tag)
    assert table.tags_read == ["C90EA358", "C90EA358", "00711B67", "00CE754C"]
    assert caplog.text.count("ten digits") == 1 and "C90E" not in caplog.text


def test_digits_left_over_from_long_ago_do_not_spoil_the_next_tag(table):
    table.serial(b"00074")
    table.wait(2)
    table.tap("C90EA358")
    assert table.tags_read == ["C90EA358"]


def events(*triples):
    return b"".join(EVENT.pack(5, 0, *triple) for triple in triples)


def test_the_keypad_counts_and_releases_repeats_and_locks_do_not():
    """The codes are those of Linux's input-event-codes.h."""
    keys = (69, 82, 79, 80, 81, 75, 76, 77, 71, 72, 73, 96, 11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 28)
    data = events(*((1, key, value) for key in keys for value in (1, 2, 0)))
    assert TypedLines().feed(data) == ["0123456789"] * 2


def test_events_that_the_kernel_dropped_do_not_join_two_tags_into_one():
    data = key_events("00074", 5) + events((0, 3, 0)) + key_events("79736\n", 5)
    assert TypedLines().feed(data) == ["00074?79736"]


def test_any_events_leave_little_behind():
    rng, lines = Random(1), TypedLines()
    for _ in range(2000):
        lines.feed(events((rng.randrange(5), rng.randrange(120), rng.randrange(3))) * 30)
        assert len(lines.unfinished) <= LONGEST_LINE


def test_it_is_unplugged_in_mid_number_and_comes_back(table):
    table.serial(b"00074")
    table.bench.unplug_reader()
    table.wait(3)
    assert Fault("reader") in table.faults
    table.bench.plug_reader()
    table.tap("C90EA358")
    assert table.tags_read == ["C90EA358"] and Fault("reader") not in table.faults


def test_keys_wake_the_loop_and_an_idle_reader_costs_nothing():
    chip, woken = TypingReader(float), threading.Event()
    settings = Settings(reader=ReaderSettings("keyboard"))
    with closing(build_reader(Wires(None, inputs=chip), settings, float, woken.set)) as reader:
        reader.read(1)
        assert reader.deadline() is None and not woken.is_set()
        chip.tap("C90EA358")
        assert woken.wait(5)
        assert reader.read(1) == [Tap("C90EA358", typed=True)]
    assert not chip.connected


@pytest.mark.parametrize(
    ("name", "usb_id", "is_reader"),
    [
        (NAME, "ffff:0035", True),
        ("Sycreader USB Reader Keyboard", "ffff:0035", True),
        ("HID 08ff:0009", "08ff:0009", True),
        ("OEM RFID Keyboard Emulator", "1234:5678", True),
        ("IC Reader IC Reader", "1234:5678", True),
        ("Logitech HID compliant keyboard", "046d:c30e", False),
        ("Logitech K400", "046d:4024", False),
        ("Dell Smart Card Reader Keyboard", "413c:2101", False),
        ("Keyboard with RFID reader", "1234:5678", False),
        ("Barcode Reader", "13ba:0018", False),
        ("HID 413d:2107", "413d:2107", False),
        ("vc4-hdmi", "0000:0000", False),
    ],
)
def test_auto_takes_only_what_is_surely_a_reader(tmp_path, name, usb_id, is_reader):
    add_input_device(tmp_path, 0, name, usb_id)
    assert len(SystemInputs(tmp_path).find("auto")) == is_reader
    assert len(SystemInputs(tmp_path).find(name.upper())) == 1


def test_of_the_devices_with_one_name_those_that_can_type_are_taken(tmp_path):
    add_input_device(tmp_path, 0, "HID 413d:2107", keys=MOUSE_KEYS)
    for number in (1, 2):
        add_input_device(tmp_path, number, "HID 413d:2107")
    found = SystemInputs(tmp_path).find("HID 413d:2107")
    assert [device.path[-6:] for device in found] == ["event1", "event2"]


@pytest.mark.parametrize("wanted", ["/dev/input/event0", "/dev/input/by-id/usb-reader-event-kbd"])
def test_a_path_is_followed_by_name_when_a_keyboard_takes_its_number(tmp_path, wanted):
    add_input_device(tmp_path, 0, "HID 413d:2107")
    (tmp_path / "dev/input/by-id").mkdir()
    (tmp_path / "dev/input/by-id/usb-reader-event-kbd").symlink_to("../event0")
    inputs = SystemInputs(tmp_path)
    assert [device.name for device in inputs.find(wanted)] == ["HID 413d:2107"]
    remove_input_device(tmp_path, 0)
    add_input_device(tmp_path, 0, "USB Keyboard")
    assert inputs.find(wanted) == []
    assert SystemInputs(tmp_path).find("/dev/input/event0") == [], "nor after a restart"
    add_input_device(tmp_path, 1, "HID 413d:2107")
    assert [device.path[-6:] for device in inputs.find(wanted)] == ["event1"]


def probe(inputs, kind="keyboard", pause=lambda _: None):
    settings = Settings(reader=ReaderSettings(kind))
    return [check for check, _ in readers.probe(settings, Wires(None, inputs=inputs), pause)]


def test_the_doctor_reads_a_tag(tmp_path, capsys):
    (config := tmp_path / "table.toml").write_text(KEYBOARD)
    assert main(["doctor", "--virtual", "--only", "reader", "--config", str(config)]) == 0
    assert "It read a tag." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "status", "found"),
    [
        (b"0007412583\n", CheckStatus.OK, "typed a tag's number"),
        (b"c90ea358\n", CheckStatus.FAIL, 'It typed "C90EA358"'),
        (b"0007412583", CheckStatus.FAIL, 'It typed "0007412583'),
    ],
)
def test_the_doctor_shows_what_a_reader_types_in_another_form(typed, status, found):
    chip = TypingReader(float)
    [check] = probe(chip, pause=lambda _: chip.send(typed))
    assert check.status is status and found in check.found and not chip.connected


def test_the_doctor_says_how_to_name_a_device_and_points_out_a_reader(tmp_path):
    add_input_device(tmp_path, 0, "HID 413d:2107")
    note, verdict = probe(SystemInputs(tmp_path))
    assert 'device = "HID 413d:2107"' in note.fix and verdict.status is CheckStatus.FAIL
    add_input_device(tmp_path, 1, NAME)
    assert 'kind = "keyboard"' in probe(SystemInputs(tmp_path), "none")[0].fix


def test_the_doctor_names_the_group(monkeypatch):
    def refuse(device):
        raise OSError(errno.EACCES, "Permission denied")

    chip = TypingReader(float)
    monkeypatch.setattr(chip, "grab", refuse)
    assert "usermod -aG input" in probe(chip)[0].fix
