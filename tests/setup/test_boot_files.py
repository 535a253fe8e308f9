"""The boot files that each set of parts gets, and what the doctor says of other people's lines."""

import pytest

from pi_app.doctor.findings import CheckStatus
from pi_app.doctor.machine import check_pi
from pi_app.setup import boot_files
from pi_app.setup.settings_file import settings_of
from pi_app.setup.settings_text import values_in
from tests.support.installer import CMDLINE, CONFIG, PROJECT, Pi

BOOT = boot_files.CONFIG
I2C = "dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000"
UART = "enable_uart=1 dtoverlay=uart0-pi5"
BREADBOARD = 'table.kit = "breadboard"\n'
PHONES = 'table.kit = "screen-and-phones"\n'
TIMED = 'lights.chip = "ws2812b"\n'


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def apply(pi, text):
    settings = settings_of(values_in(text))
    changes = boot_files.plan(settings, pi.root)
    warnings = list(boot_files.warnings(settings, pi.root, changes))
    boot_files.write(changes)
    return warnings


def doctor(pi, text, topic):
    checks = check_pi(settings_of(values_in(text)), pi.root)
    found = [c for c in checks if c.topic == topic and c.status is CheckStatus.FAIL]
    return " ".join(f"{check.found} {check.fix}" for check in found)


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ("", f"{I2C} dtoverlay=spi0-0cs,no_miso"),
        ('lights.chip = "none"', I2C),
        (BREADBOARD, I2C),
        ('table.kit = "adafruit-oled-bonnet"', I2C),
        ('table.kit = "waveshare-oled-hat"', "dtparam=spi=on"),
        (PHONES, ""),
        (PHONES + 'reader.kind = "rc522"', "dtparam=spi=on"),
        (PHONES + 'reader.kind = "rdm6300"', UART),
        (PHONES + 'reader = {kind = "lines", device = "/dev/serial0"}', UART),
        (PHONES + 'reader = {kind = "pn532", device = "/dev/ttyUSB0"}', ""),
        (PHONES + 'reader.kind = "bridge"', ""),
        (PHONES + 'lights = {chip = "apa102", bus = 1}', "dtoverlay=spi1-1cs"),
        (BREADBOARD + 'reader.kind = "rc522"\nsound.buzzer_pin = 7', f"{I2C} dtoverlay=spi0-1cs"),
    ],
)
def test_a_table_gets_just_what_its_parts_need_whatever_it_had_before(pi, settings, lines):
    apply(pi, TIMED + 'reader.kind = "pn532"')

    assert apply(pi, settings) == []

    assert pi.added() == lines.split()
    assert (pi.read(boot_files.CMDLINE) == CMDLINE) == (UART not in lines)
    assert (pi.root / boot_files.MODULES).exists() == (I2C in lines)
    assert boot_files.plan(settings_of(values_in(settings)), pi.root) == {}
    boot_files.write(boot_files.plan(None, pi.root))
    assert (pi.read(BOOT), pi.read(boot_files.CMDLINE)) == (CONFIG, CMDLINE)


def test_the_file_for_copying_by_hand_is_what_the_fullest_table_gets(pi):
    apply(pi, TIMED + 'reader.kind = "pn532"')

    assert (PROJECT / "firmware/config.txt").read_text() in pi.read(BOOT)


def test_only_a_keyboard_style_reader_gives_the_service_the_keyboards(pi):
    apply(pi, PHONES + 'reader.kind = "keyboard"')
    assert "SupplementaryGroups=input" in pi.read(boot_files.INPUT_GROUP)

    apply(pi, PHONES)

    assert not (pi.root / boot_files.INPUT_GROUP).exists()


def test_other_bytes_stay_as_they_are_and_the_block_keeps_its_place(pi):
    theirs = b"\xef\xbb\xbf# caf\xe9\r\ngpu_mem=16\r\n"
    (pi.root / BOOT).write_bytes(theirs)
    apply(pi, "")
    (pi.root / BOOT).write_bytes((pi.root / BOOT).read_bytes() + b"arm_boost=1\n")

    apply(pi, BREADBOARD)
    assert (pi.root / BOOT).read_bytes().endswith(b"# END Parlour\narm_boost=1\n")
    apply(pi, PHONES)
    assert (pi.root / BOOT).read_bytes() == theirs + b"arm_boost=1\n"


def test_spi_that_someone_else_turned_on_gives_up_only_the_pins_of_the_table(pi):
    pi.write(BOOT, "dtparam=spi=on\n")

    assert apply(pi, 'lights.chip = "none"\nscreens.reset_pin = "none"') == []
    assert pi.added()[2:] == ["dtoverlay=spi0-1cs,no_miso"]
    assert apply(pi, BREADBOARD + 'reader.kind = "rc522"') == []
    assert pi.added() == I2C.split()


@pytest.mark.parametrize(
    ("line", "settings", "topic", "words"),
    [
        ("dtoverlay=pps-gpio,gpiopin=4", "", "Pins", "GPIO 4, which this table uses for pod 1's"),
        ("dtoverlay=gpio-ir", "", "Pins", "GPIO 18, which this table uses for the buzzer"),
        ("dtoverlay=hifiberry-dac", "", "Pins", "GPIO 18, 19, 20, 21,"),
        ("dtoverlay=gpio-shutdown", BREADBOARD, "Pins", "GPIO 3, which this table uses for the sc"),
        ("dtparam=spi=on", BREADBOARD + "sound.buzzer_pin = 10", "Overlay", "GPIO 10,"),
        ("dtoverlay=spi0-1cs,no_miso", PHONES + 'reader.kind = "rc522"', "Overlay", "9 (MISO)"),
    ],
)
def test_the_installer_and_the_doctor_name_a_line_in_the_way(pi, line, settings, topic, words):
    pi.write(BOOT, f"# theirs\n{line}\n")

    (warning,) = apply(pi, settings)

    assert warning == doctor(pi, settings, topic)
    assert f"`{line}` (/boot/firmware/config.txt, line 2)" in warning
    assert words in warning
    assert "Put a # before that line" in warning
    pi.write(BOOT, pi.read(BOOT).replace(line, f"#{line}", 1))
    assert apply(pi, settings) == []


@pytest.mark.parametrize("other", ["pi5", "pi0", "cm4", "pi400", "pi3+", "none"])
def test_a_line_for_another_model_counts_for_nothing_on_a_pi_4(pi, other):
    pi.write(BOOT, f"[{other}]\ndtoverlay=w1-gpio\ncore_freq=500\ncore_freq_min=500\n")

    assert not doctor(pi, TIMED, "Pins")
    assert "not fixed" in doctor(pi, TIMED, "Core clock")


@pytest.mark.parametrize("model", ["4 Model B", "400", "3 Model B Plus", "Zero 2 W"])
def test_the_core_clock_is_fixed_until_a_later_line_frees_it(pi, model):
    pi.write("proc/device-tree/model", f"Raspberry Pi {model} Rev 1.0\0")
    apply(pi, TIMED)
    assert not doctor(pi, TIMED, "Core clock")

    pi.write(BOOT, pi.read(BOOT) + "core_freq_min=200\n")

    assert "Put a # before `core_freq_min=200`" in doctor(pi, TIMED, "Core clock")


def test_the_doctor_asks_nothing_of_the_pins_for_a_table_of_phones(pi):
    checks = check_pi(settings_of(values_in(PHONES)), pi.root)

    assert [check.topic for check in checks] == ["Serial console", "Power"]
