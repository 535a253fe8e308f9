import errno
import os
import types
from pathlib import Path

import pytest
import smbus2

from pi_app.config.kits import kit_defaults
from pi_app.config.settings import ButtonSettings, LightSettings, Settings
from pi_app.devices.builder import build_devices, build_screens
from pi_app.devices.drivers.lights import LedChain
from pi_app.devices.drivers.multiplexer import Multiplexer
from pi_app.devices.drivers.wires import open_wires
from pi_app.devices.virtual.bench import Bench
from pi_app.errors import ParlourError
from tests.support.pi import PI_5, Clock, PretendPi

LGPIO = Settings()
RPIGPIO = Settings(buttons=ButtonSettings(library="rpigpio"))


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return PretendPi(tmp_path, monkeypatch)


def refuse(*arguments):
    raise PermissionError(errno.EACCES, "Permission denied")


def test_off_a_pi_the_error_points_to_the_browser(tmp_path):
    with pytest.raises(ParlourError, match=r"not a Raspberry Pi.*parlour play"):
        open_wires(LGPIO, tmp_path)


def test_another_board_is_not_a_pi(pi):
    (pi.root / "proc/device-tree/model").write_text("Pine64 RockPro64\0")
    with pytest.raises(ParlourError, match="not a Raspberry Pi"):
        open_wires(LGPIO, pi.root)


@pytest.mark.parametrize(
    ("module", "settings"), [("lgpio", LGPIO), ("RPi", RPIGPIO), ("spidev", LGPIO)]
)
def test_a_missing_package_names_the_extra(pi, module, settings):
    (pi.root / "dev/spidev0.0").touch()
    del pi.installed[module]
    with pytest.raises(ParlourError, match=rf"{module}.*`pi` extra"):
        open_wires(settings, pi.root)


def test_the_empty_lgpio_release_counts_as_missing(pi):
    pi.installed["lgpio"] = types.ModuleType("lgpio")
    with pytest.raises(ParlourError, match="apt install python3-lgpio"):
        open_wires(LGPIO, pi.root)


def test_rpigpio_is_refused_on_a_pi_5(tmp_path, monkeypatch):
    pi = PretendPi(tmp_path, monkeypatch, PI_5)
    with pytest.raises(ParlourError, match=r'Raspberry Pi 5.*library = "lgpio"'):
        open_wires(RPIGPIO, pi.root)


@pytest.mark.parametrize("settings", [LGPIO, RPIGPIO])
def test_pins_without_permission_name_the_group(pi, settings):
    pi.permitted = False
    with pytest.raises(ParlourError, match="usermod -aG gpio"):
        open_wires(settings, pi.root)


def test_i2c_without_permission_names_the_group(pi, monkeypatch):
    monkeypatch.setattr(smbus2, "SMBus", refuse)
    with pytest.raises(ParlourError, match=r"/dev/i2c-1.*usermod -aG i2c"):
        open_wires(LGPIO, pi.root)


def test_spi_without_permission_names_the_group(pi):
    (pi.root / "dev/spidev0.0").touch()
    pi.installed["spidev"].SpiDev = lambda: types.SimpleNamespace(open=refuse)
    with pytest.raises(ParlourError, match=r"/dev/spidev0\.0.*usermod -aG spi"):
        open_wires(LGPIO, pi.root)


def test_a_pin_that_spi_holds_names_the_overlay_and_nothing_stays_open(pi):
    pi.busy = {9}
    with pytest.raises(ParlourError, match=r"GPIO 9, the ok button of pod 3.*spi0-0cs,no_miso"):
        open_wires(LGPIO, pi.root)
    assert not pi.lgpio.handles


def test_a_header_that_cannot_be_found_lists_what_was(pi):
    pi.chips = {0: "raspberrypi-exp-gpio"}
    with pytest.raises(ParlourError, match="found: raspberrypi-exp-gpio"):
        open_wires(LGPIO, pi.root)


def test_lgpio_leaves_no_pipe_behind_and_does_not_move_us(pi, monkeypatch):
    monkeypatch.chdir(pi.root)
    monkeypatch.delenv("LG_WD", raising=False)
    open_wires(LGPIO, pi.root)
    assert Path.cwd() == pi.root.resolve()
    assert not list(pi.root.glob(".lgd*"))
    assert "LG_WD" not in os.environ


def test_the_table_goes_on_without_either_bus(pi, caplog):
    wires = open_wires(LGPIO, pi.root)
    screens, lights = build_screens(wires, LGPIO), LedChain(wires, LGPIO, 3)
    screens.show(1, bytes(1024))
    lights.show([(9, 9, 9)])

    assert (screens.pump(0), screens.deadline()) == (True, 0)
    assert screens.faults | lights.faults == set()
    assert "/dev/i2c-1" in caplog.text
    assert "/dev/spidev0.0" in caplog.text
    screens.close()
    lights.close()


def test_a_table_without_lights_does_not_miss_spi(pi, caplog):
    open_wires(Settings(lights=LightSettings(chip="none")), pi.root)
    assert "spidev" not in caplog.text


def test_both_buses_are_opened_as_the_settings_say(pi, monkeypatch):
    bench, opened = Bench(LGPIO, 1, Clock()), []
    (pi.root / "dev/spidev0.0").touch()
    bench.strip.open = lambda *device: opened.append(device)
    pi.installed["spidev"].SpiDev = lambda: bench.strip
    monkeypatch.setattr(smbus2, "SMBus", lambda path: opened.append(path) or bench.bus)

    wires = open_wires(LGPIO, pi.root)

    assert opened == [str(pi.root / "dev/i2c-1"), (0, 0)]
    assert (wires.i2c, wires.spi) == (bench.bus, bench.strip)


@pytest.mark.parametrize("settings", [LGPIO, RPIGPIO])
def test_the_multiplexer_is_let_out_of_reset(pi, settings):
    bus = Bench(settings, 0, Clock()).bus
    Multiplexer(bus, settings.screens, open_wires(settings, pi.root).pins, [2])
    assert pi.lgpio.outputs | pi.rpigpio.outputs == {8: 1}


def test_a_busy_reset_line_is_done_without(pi, caplog):
    pi.busy = {8}
    bench = Bench(LGPIO, 0, Clock())
    Multiplexer(bench.bus, LGPIO.screens, open_wires(LGPIO, pi.root).pins, [2]).select(2)
    assert bench.multiplexer.control == 0b100
    assert "GPIO 8" in caplog.text


def test_an_rpigpio_that_is_lgpio_underneath_makes_no_pipe_where_we_start(pi, monkeypatch):
    monkeypatch.chdir(pi.root)
    monkeypatch.delenv("LG_WD", raising=False)
    monkeypatch.setattr(pi, "exec_module", lambda module: pi.lgpio.on_import())
    open_wires(RPIGPIO, pi.root)
    assert Path.cwd() == pi.root.resolve()
    assert not list(pi.root.glob(".lgd*"))


def test_a_table_of_phones_opens_no_pin_and_no_bus(pi, caplog):
    del pi.installed["lgpio"]
    wires = open_wires(kit_defaults("screen-and-phones"), pi.root)
    build_devices(wires, kit_defaults("screen-and-phones"), Clock(), lambda: None).close()
    assert (wires.pins, wires.i2c, wires.spi, caplog.text) == (None, None, None, "")
