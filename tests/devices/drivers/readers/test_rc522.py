"""An RC522 on the Pi's SPI, against the chip emulated at its registers."""

import errno
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from pi_app.cli import main
from pi_app.config.settings import ReaderSettings, Settings
from pi_app.devices.builder import build_reader
from pi_app.devices.drivers.readers import mfrc522
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.virtual.mfrc522_chip import crc_a
from pi_app.devices.virtual.rc522 import Rc522Module
from pi_app.doctor import readers
from pi_app.doctor.findings import CheckStatus
from pi_app.model.faults import Fault
from tests.support.pi import Clock

RC522 = 'table.kit = "breadboard"\nreader.kind = "rc522"\n'
FOUR, SEVEN, TEN = "CB98A605", "04416D412B0289", "0102030405060708090A"


@pytest.fixture
def table(evening):
    table = evening(None, RC522)
    table.wait(1)
    return table


def at_fault(table):
    return Fault("reader") in table.faults


def test_the_bridge_runs_the_same_file():
    bridge = Path(__file__).parents[4] / "firmware/bridge/mfrc522.py"
    assert bridge.read_bytes() == Path(mfrc522.__file__).read_bytes()


def test_both_sides_have_the_crc_of_the_standards_examples():
    for data, crc in ((b"\x00\x00", b"\xa0\x1e"), (b"\x12\x34", b"\x26\xcf")):
        assert (crc_a(data), mfrc522.with_crc(data)) == (crc, data + crc)


def test_the_emulated_chip_obeys_a_host_that_is_not_ours():
    """These are the registers and values that the Python package mfrc522 sends, in its order."""
    clock = Clock()
    module = Rc522Module(ReaderSettings("rc522"), clock)
    spi = module.open(0, 0)
    spi.max_speed_hz = 1_000_000
    module.hold(FOUR)

    def send(*transfers):
        answers = []
        for transfer in transfers:
            clock.now += 0.01
            answers.append(spi.xfer2(list(bytes.fromhex(transfer)))[1])
        return bytes(answers).hex().upper()

    send("020F", "548D", "563E", "5A1E", "5800", "2A40", "223D", "2883")
    send("1A07", "04F7", "0814", "1480", "0200", "1226", "020C", "1A87")
    assert send("8800", "8C00", "9400", "9200", "9200") == "6000020400"
    send("1A00", "04F7", "0860", "1480", "0200", "1293", "1220", "020C", "1A80")
    assert send("9400", *["9200"] * 5) == f"05{FOUR}F0"


def test_each_size_of_uid_is_one_tap_and_is_read_within_a_third_of_a_second(table):
    for tag in (FOUR, SEVEN, TEN):
        before = table.now
        table.tap(tag, settle=False)
        assert table.now - before < 0.33
    table.tap(TEN)
    assert table.tags_read == [FOUR, SEVEN, TEN, TEN]


def test_a_tag_left_lying_counts_once_and_two_together_not_at_all(table):
    for tags in ((FOUR,), (), (FOUR, SEVEN), (SEVEN,)):
        table.bench.reader.hold(*tags)
        table.wait(3)
    assert table.tags_read == [FOUR, SEVEN] and not at_fault(table)


def test_no_turn_of_the_loop_sleeps_or_makes_more_than_twenty_transfers(table, monkeypatch):
    module, reader = table.bench.reader, table.emulation.service.devices.reader
    transfers, xfer2, read = [], module.xfer2, reader.read

    def counted(data):
        transfers[-1] += 1
        return xfer2(data)

    monkeypatch.setattr(module, "xfer2", counted)
    monkeypatch.setattr(reader, "read", lambda now: transfers.append(0) or read(now))
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("it slept"))
    table.wait(1)
    assert len(transfers) <= 22, "an empty poll is two turns"
    table.tap(TEN)
    module.talking = False
    table.wait(2)
    assert 0 < max(transfers) <= 20


@pytest.mark.parametrize("miso", [0x00, 0xFF, "noise"])
def test_an_unplugged_module_is_a_fault_until_it_is_back(table, miso):
    table.bench.unplug_reader()
    table.bench.reader.chip.floating = miso
    table.wait(2)
    assert at_fault(table)
    table.bench.plug_reader()
    table.tap(SEVEN)
    assert table.tags_read == [SEVEN] and not at_fault(table)


@pytest.mark.parametrize(("part", "broken"), [("talking", False), ("device_present", False)])
def test_a_hung_chip_and_a_missing_bus_are_faults_until_they_are_back(table, part, broken):
    setattr(table.bench.reader, part, broken)
    table.wait(3)
    assert at_fault(table)
    setattr(table.bench.reader, part, not broken)
    table.tap(FOUR)
    assert table.tags_read == [FOUR] and not at_fault(table)


@pytest.mark.parametrize(("late", "faulty"), [(5, False), (15, True)])
def test_a_bus_that_comes_soon_after_the_start_is_never_a_fault(late, faulty):
    settings, clock = Settings(reader=ReaderSettings("rc522")), Clock(0.0)
    module, faults = Rc522Module(settings.reader, clock), set()
    module.device_present = False
    reader = build_reader(Wires(None, open_reader_spi=module.open), settings, clock, lambda: None)
    while clock.now < late + 2:
        clock.now = reader.deadline()
        module.device_present = clock.now >= late
        reader.read(clock.now)
        faults |= reader.faults
    assert bool(faults) == faulty and reader.heard and not reader.faults


@pytest.mark.parametrize("fault", [None, "latched"], ids=["a brown-out", "a latch-up"])
def test_what_one_restart_cures_is_no_fault(table, caplog, fault):
    chip = table.bench.reader.chip
    chip.reset()
    chip.fault = fault  # only the reset pin clears it
    table.tap(FOUR)
    assert table.tags_read == [FOUR] and "Card reader" not in caplog.text


def test_damaged_answers_give_no_false_tag(table):
    rng, module = Random(1), table.bench.reader
    for _ in range(40):
        module.chip.damage = rng.choice(["bit", "pair", "short", "long", "parity"]), 15, 0
        module.hold(rng.choice([FOUR, SEVEN]))
        table.wait(0.3)
    assert set(table.tags_read) == {FOUR, SEVEN}


def test_the_radio_is_off_once_the_table_has_stopped(table):
    chip = table.bench.reader.chip
    assert chip.registers[0x14] & 3
    table.close()
    assert not chip.registers[0x14] & 3


def test_it_shares_its_bus_with_an_spi_screen(evening):
    wiring = 'reader.kind = "rc522"\nreader.chip_select = 1\nreader.reset_pin = 22'
    table = evening(None, f'table.kit = "waveshare-oled-hat"\n{wiring}')
    table.tap(FOUR)
    assert table.tags_read == [FOUR] and table.says(1) and not table.faults


@pytest.mark.parametrize("more", ["", 'reader.reset_pin = "none"\nreader.chip_select = 1'])
def test_the_doctor_reads_a_tag(tmp_path, capsys, more):
    (config := tmp_path / "table.toml").write_text(RC522 + more)
    assert main(["doctor", "--virtual", "--only", "reader", "--config", str(config)]) == 0
    said = capsys.readouterr().out
    assert "The RC522 answers." in said and "It read a tag." in said


@pytest.mark.parametrize(
    ("error", "found"),
    [
        (None, "No RC522 answers on /dev/spidev0.0."),
        (OSError(errno.ENOENT, ""), "There is no /dev/spidev0.0"),
        (OSError(errno.EACCES, ""), "group spi"),
        (ImportError(), "python3-spidev"),
    ],
)
def test_the_doctor_says_why_it_does_not_work(error, found):
    settings = Settings(reader=ReaderSettings("rc522"))
    module = Rc522Module(settings.reader, Clock())
    module.unplug()

    def open_spi(*place):
        if error:
            raise error
        return module.open(*place)

    with closing(Wires(None, open_reader_spi=open_spi)) as wires:
        [(check, fault)] = readers.probe(settings, wires, lambda _: None)
    assert (check.status, fault) == (CheckStatus.FAIL, Fault("reader"))
    assert found in check.found and "no_miso" in check.fix
