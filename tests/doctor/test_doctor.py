"""The command, on pretend Pis and on the emulated bench with something broken."""

import shutil
from types import SimpleNamespace

import pytest

from pi_app.buttons import Button
from pi_app.cli import main
from pi_app.config.settings import LightSettings, Settings
from pi_app.devices.virtual.oled import Ssd1306
from pi_app.display import render
from pi_app.doctor import access, emulated_operator, machine, self_test
from pi_app.doctor.findings import CheckStatus
from pi_app.doctor.report import Report
from pi_app.doctor.run import DoctorRun
from pi_app.store.journal import Journal
from pi_app.system import paths
from pi_app.system.lock import hardware_lock
from tests.support.pi import PretendPi

BOOT = "boot/firmware/config.txt"
SPEED = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
THROTTLED = "sys/devices/platform/soc/soc:firmware/get_throttled"
UNIT = "etc/systemd/system/parlour.service"
HEALTHY = {
    BOOT: "dtparam=i2c_arm=on\r\n#dtparam=spi=on\r\ndtoverlay=spi0-0cs,no_miso\r\n",
    SPEED: (400_000).to_bytes(4),
    THROTTLED: "0\n",
    UNIT: "[Service]\nSupplementaryGroups=gpio i2c spi\n",
    "dev/i2c-1": "",
    "dev/spidev0.0": "",
    "proc/cmdline": "console=tty1 root=PARTUUID=1",
    "sys/bus/gpio/devices/gpiochip0/of_node/compatible": "brcm,bcm2835-gpio\0",
    "etc/passwd": "parlour:x:990:990::/:/usr/sbin/nologin\n",
    "etc/group": "gpio:x:1:pi\ni2c:x:2:pi\nspi:x:3:\n",
}


def write(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink()
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture(autouse=True)
def nothing_installed(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "CONFIG", tmp_path / "absent.toml")
    monkeypatch.setenv("PARLOUR_LOCK", str(tmp_path / "lock"))


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = PretendPi(tmp_path / "pi", monkeypatch)
    write(pi.root, HEALTHY)
    return pi


def failures(checks):
    return {c.topic: f"{c.found} {c.fix}" for c in checks if c.status is CheckStatus.FAIL}


def test_a_healthy_pi_passes_every_check(pi):
    checks = [
        *machine.check_pi(Settings(), pi.root),
        *access.check_groups(Settings(), pi.root, access.User("pi", 1000, frozenset({1, 2, 3}))),
    ]
    assert [check.status for check in checks] == [CheckStatus.OK] * 9


@pytest.mark.parametrize(
    ("files", "topic", "words"),
    [
        ({"dev/i2c-1": None}, "I2C", "do_i2c 0"),
        ({SPEED: (100_000).to_bytes(4)}, "I2C speed", "Add `dtparam=i2c_arm_baudrate=400000`"),
        ({"dev/spidev0.0": None}, "SPI", "reboot to put it in force"),
        ({BOOT: "dtparam=spi=on"}, "Overlay", "GPIO 7, 8, 9"),
        ({BOOT: "dtoverlay=spi0-0cs"}, "Overlay", "GPIO 9,"),
        ({BOOT: "dtparam=spi=on\n[pi5]\ndtoverlay=spi0-0cs,no_miso"}, "Overlay", "GPIO 7"),
        ({BOOT: "include x.txt", "boot/firmware/x.txt": "dtparam=spi=on"}, "Overlay", "GPIO 7"),
        ({"dev/gpiochip0": None}, "GPIO chip", "kernel"),
        ({THROTTLED: "50005"}, "Power", "too low now"),
        ({THROTTLED: "50000"}, "Power", "has been too low"),
        (
            {"sys/class/hwmon/h/name": "rpi_volt\n", "sys/class/hwmon/h/in0_lcrit_alarm": "1\n"},
            "Power",
            "too low now",
        ),
    ],
)
def test_each_fault_of_the_pi_is_named_in_the_terminal_and_on_the_pods(pi, files, topic, words):
    write(pi.root, files)
    found = failures(machine.check_pi(Settings(), pi.root))
    assert list(found) == [topic]
    assert words in found[topic]
    pages = self_test(Settings(), [], {}, frozenset(), 0.0, pi.root).pages()
    assert render(pages[1]).text[0] == "The Pi"


def test_the_serial_console_and_core_clock_fail_only_a_table_that_they_harm(pi):
    write(pi.root, {"proc/cmdline": "console=serial0,115200 console=tty1"})
    assert not failures(machine.check_pi(Settings(), pi.root))
    settings = Settings(lights=LightSettings(chip="ws2812b"))
    settings.buttons.pins[1] = (14, 17, 27)
    assert set(failures(machine.check_pi(settings, pi.root))) == {"Serial console", "Core clock"}


@pytest.mark.parametrize(("gids", "fix"), [({3}, "Log out"), ({1, 2}, "usermod -aG spi pi")])
def test_groups(pi, gids, fix):
    write(pi.root, {UNIT: "SupplementaryGroups=gpio spi"})
    user = access.User("pi", 1000, frozenset(gids))
    found = failures(access.check_groups(Settings(), pi.root, user))
    assert fix in found["Groups"]
    assert "usermod -aG i2c parlour" in found["Service user"]


def test_a_state_folder_that_cannot_take_games(pi, monkeypatch):
    write(pi.root, {"file": "", "var/lib/parlour/x": ""})
    for name, words in (("file/games", "not a folder"), ("var/lib/parlour", "chown")):
        assert words in failures(access.check_state(pi.root / name, pi.root))["State folder"]
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=3_000_000))
    assert "3 MB" in failures(access.check_state(pi.root / "new", pi.root))["State folder"]


def test_a_damaged_store_is_named_and_left_as_it_is(tmp_path):
    Journal(tmp_path).close()
    assert [check.status for check in access.check_state(tmp_path, tmp_path)] == [
        CheckStatus.OK
    ] * 2
    write(tmp_path, {"games.db": b"noise" * 1000})
    assert "games.db is damaged" in failures(access.check_state(tmp_path, tmp_path))["Store"]
    assert (tmp_path / "games.db").read_bytes() == b"noise" * 1000


def run_doctor(root, *only, guided=False, **options):
    doctor = DoctorRun(Settings(), Report(), only, guided, root, **options)
    doctor.check_machine(None, root / "state", virtual=False)
    doctor.check_real_parts()
    return doctor.report


def test_off_a_pi_it_points_to_the_emulator(tmp_path):
    assert "--virtual" in failures(run_doctor(tmp_path, "machine", "buttons").checks)["Board"]


def test_while_the_service_runs_the_machine_is_checked_and_the_pins_left_alone(pi, capsys):
    with hardware_lock():
        report = run_doctor(pi.root, "machine", "buttons")
        assert "Hardware" not in failures(report.checks)
        assert "Power" in [check.topic for check in report.checks]
        assert "`sudo systemctl stop parlour`" in capsys.readouterr().out
        assert run_doctor(pi.root, "buttons").finish() == 1
    assert not pi.lgpio.modes


def test_on_a_pis_pins_a_short_is_found_and_a_walk_with_nobody_there_ends(pi, capsys):
    class Nobody:
        now = pi.clock

        def wait(self, walk, until):
            pi.clock.now = until

    write(pi.root, {"dev/i2c-1": None, "dev/spidev0.0": None})
    pi.grounded.add(23)
    found = failures(run_doctor(pi.root, "buttons", guided=True, operator=Nobody()).checks)
    assert "The OK button, on GPIO 23, is down" in found["Pod 2"]
    assert "No press at all from pod 1 left on" in found["Buttons"]
    assert "Press pod 1 left." in capsys.readouterr().out
    assert not pi.lgpio.handles


@pytest.fixture
def virtual(capsys, monkeypatch, tmp_path):
    def virtual(*options, damage=lambda bench: None):
        def damaged(*arguments, bench=emulated_operator.Bench):
            damage(built := bench(*arguments))
            return built

        monkeypatch.setattr(emulated_operator, "Bench", damaged)
        code = main(["doctor", "--virtual", "--state-dir", str(tmp_path), *options])
        lines = capsys.readouterr().out.splitlines()
        return code, [" ".join(line.split()[1:]) for line in lines if line.startswith("  FAIL")]

    return virtual


def test_the_emulated_table_is_well(virtual):
    assert virtual() == (0, [])


def test_a_small_table_of_other_parts_is_well(virtual, tmp_path):
    settings = (
        'table.pods = [3]\nscreens = {public = false, controller = "ssd1306"}\n'
        'lights = {chip = "ws2812b", brightness = 0, colour_order = "brg", skip = [2]}'
    )
    write(tmp_path, {"small.toml": settings})
    assert virtual("--config", str(tmp_path / "small.toml")) == (0, [])


def cut_wire(bench):
    bench._buttons[4, Button.OK] = SimpleNamespace(ground=lambda down: None)


def crossed_wires(bench):
    bench._buttons[5, Button.OK] = bench._buttons[6, Button.OK]


def swapped_plugs(bench):
    channels = bench.multiplexer.channels
    channels[0], channels[1] = channels[1], channels[0]


def other_controller(bench):
    bench.multiplexer.channels[2][0x3C] = bench._screens[3] = Ssd1306(3)


def broken_joint(bench):
    decode = bench.strip._decode
    bench.strip._decode = lambda data: decode(data)[:20]


@pytest.mark.parametrize(
    ("part", "damage", "expected"),
    [
        ("buttons", cut_wire, ["No press from pod 4 OK"]),
        ("buttons", crossed_wires, ["pod 5 OK acts as pod 6 OK"]),
        ("buttons", lambda bench: bench.drive(1, Button.LEFT, True), ["GPIO 4, is down"]),
        ("screens", lambda bench: bench.unplug_screen(0), ["Public screen"]),
        ("screens", lambda bench: setattr(bench.bus, "_address", 0x72), ["Multiplexer"]),
        ("screens", lambda bench: bench.jam(2), ["Screen 2 The bus jams"]),
        ("screens", lambda bench: bench.break_multiplexer(), ["Multiplexer Nothing"]),
        ("lights", lambda bench: bench.break_lights(silently=True), ["Not right", "dark"]),
        ("screens", swapped_plugs, ["on screen 1", "on screen 2"]),
        ("screens", other_controller, ["on screen 3"]),
        ("lights", lambda bench: bench.break_lights(), ["LED chain"]),
        ("lights", broken_joint, ["red, green, blue, white", "dark or out of place"]),
    ],
)
def test_each_broken_part_fails_the_doctor_by_name(virtual, part, damage, expected):
    code, failed = virtual("--only", part, damage=damage)
    assert (code, len(failed)) == (1, len(expected)), failed
    assert all(words in line for words, line in zip(expected, failed, strict=True)), failed


def test_bad_input_exits_2(virtual, tmp_path):
    write(tmp_path, {"bad.toml": "lights.chp = 1"})
    assert virtual("--config", str(tmp_path / "bad.toml"))[0] == 2
    assert virtual("--only", "kettle")[0] == 2
