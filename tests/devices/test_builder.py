"""Only the builder names drivers, and `open_hardware` opens only the wires that are needed."""

import ast
from contextlib import closing
from pathlib import Path

import pytest

import pi_app
from pi_app.buttons import Button, Press
from pi_app.config.settings import Settings
from pi_app.devices.builder import build_devices
from pi_app.devices.hardware import open_hardware
from pi_app.devices.virtual.bench import Bench
from pi_app.errors import ParlourError
from pi_app.model.faults import Fault
from pi_app.system.lock import HardwareBusy, hardware_lock
from tests.support.pi import Clock, PretendPi

ROOT = Path(pi_app.__file__).parent
DRIVERS, BUILDER = ROOT / "devices/drivers", ROOT / "devices/builder.py"


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def driver_classes():
    """A driver is a class that holds something open. `Wires` and the protocols only carry one."""
    return {
        node.name
        for path in DRIVERS.rglob("*.py")
        for node in nodes(path)
        if isinstance(node, ast.ClassDef)
        and "Protocol" not in map(ast.unparse, node.bases)
        and any(getattr(member, "name", "") == "close" for member in node.body)
    } - {"Wires"}


def names_in(path, wanted):
    text = path.read_text(encoding="utf-8")
    if not any(name in text for name in wanted):
        return set()
    imported = {node.name for node in nodes(path) if isinstance(node, ast.alias)}
    return imported | {node.attr for node in nodes(path) if isinstance(node, ast.Attribute)}


def test_no_module_but_the_builder_names_a_driver():
    drivers = driver_classes()
    users = {
        path: names_in(path, drivers) & drivers
        for path in ROOT.rglob("*.py")
        if not path.is_relative_to(DRIVERS)
    }

    assert {"GpioButtons", "OledScreens", "LedChain", "SerialReader", "Buzzer"} <= users[BUILDER]
    assert [path for path, named in users.items() if named] == [BUILDER]


@pytest.fixture(autouse=True)
def lock(tmp_path, monkeypatch):
    monkeypatch.setenv("PARLOUR_LOCK", str(tmp_path / "lock"))


def test_the_devices_wake_the_loop_report_their_faults_and_go_dark():
    clock, woken = Clock(), []
    bench = Bench(Settings(), 1, clock)
    with closing(build_devices(bench.wires, Settings(), clock, lambda: woken.append(1))) as devices:
        assert (devices.faults, devices.deadline()) == (frozenset(), None)
        bench.unplug_screen(2)
        devices.screens.show(1, b"\xff" * 1024)
        for _ in range(3):
            while devices.screens.pump(clock.now):
                pass
            clock.now += 0.02
        assert (devices.faults, woken) == ({Fault("screen", 2)}, [1])

        bench.drive(3, Button.OK, True)
        assert devices.buttons.read(clock.now) == []
        assert devices.buttons.read(devices.deadline()) == [Press(3, Button.OK)]
        devices.lights.show([(255, 0, 0)])
        devices.sound.play(["win"], clock.now)
        assert bench.screen(1).on and any(bench.colours()[0]) and bench.buzzer.energised

    assert not (bench.screen(1).on or any(bench.colours()[0]) or bench.buzzer.energised)


def test_real_wires_are_locked_while_they_are_open(tmp_path, monkeypatch):
    pi = PretendPi(tmp_path / "pi", monkeypatch)
    with open_hardware(Settings(), root=pi.root):
        assert pi.lgpio.handles
        with pytest.raises(HardwareBusy), open_hardware(Settings(), "reader"):
            pass

    with hardware_lock():
        assert not pi.lgpio.handles


def test_a_busy_button_does_not_keep_the_outputs_from_opening(tmp_path, monkeypatch):
    pi = PretendPi(tmp_path / "pi", monkeypatch)
    pi.busy.add(4)
    with pytest.raises(ParlourError, match="GPIO 4"), open_hardware(Settings(), root=pi.root):
        pass

    with open_hardware(Settings(), "outputs", root=pi.root) as wires:
        assert wires.pins is not None


def test_off_a_pi_only_the_reader_s_wires_open(tmp_path):
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/ttyUSB0").touch()
    with open_hardware(Settings(), "reader", root=tmp_path) as wires:
        assert wires.serial.find("auto", False) == [str(tmp_path / "dev/ttyUSB0")]

    refused = pytest.raises(ParlourError, match="not a Raspberry Pi")
    with refused, open_hardware(Settings(), "outputs", root=tmp_path):
        pass
