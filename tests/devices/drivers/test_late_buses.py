"""Device files that udev makes after the table has started."""

import errno
import tomllib

import pytest
import smbus2

from pi_app.config.kits import from_tables
from pi_app.devices.builder import build_lights, build_screens
from pi_app.devices.drivers.buses import PATIENCE
from pi_app.devices.drivers.wires import open_wires
from pi_app.devices.virtual.bench import Bench
from pi_app.model.faults import Fault
from tests.support.builds import BREADBOARD, HAT
from tests.support.pi import Clock, PretendPi

PICTURE, RED = bytes(range(256)) * 4, (153, 0, 0)


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("", {Fault("multiplexer"), Fault("lights")}),
        (BREADBOARD, {Fault("screen", 1)}),
        (HAT, {Fault("screen", 1)}),
    ],
)
@pytest.mark.parametrize("delay", [3, PATIENCE + 3])
def test_a_late_bus_is_opened_and_is_a_fault_only_after_a_while(
    tmp_path, monkeypatch, text, faults, delay
):
    settings, pi = from_tables(tomllib.loads(text)), PretendPi(tmp_path, monkeypatch)
    bench, clock, error = Bench(settings, 63, Clock()), Clock(), errno.ENOENT

    def refuse_for_now(*arguments):
        if error:
            raise OSError(error, "not yet")

    spi = bench.wires.spi or bench.wires.spi_screens.get(1)
    if spi:
        spi.open = refuse_for_now
    pi.installed["spidev"].SpiDev = lambda: spi
    monkeypatch.setattr(smbus2, "SMBus", lambda path: refuse_for_now() or bench.bus)
    wires = open_wires(settings, pi.root)
    wires.pins = bench.wires.pins
    screens, lights = build_screens(wires, settings), build_lights(wires, settings)

    def wait(seconds):
        for _ in range(int(seconds * 10)):
            lights.tick(clock.now)
            lights.show([(255, 0, 0)])
            while screens.pump(clock.now):
                pass
            clock.now += 0.1

    screens.show(1, PICTURE, urgent=True)
    wait(delay)
    assert screens.faults | lights.faults == (faults if delay > PATIENCE else set())
    assert not screens.urgent
    (pi.root / "dev/spidev0.0").touch()
    error = errno.EACCES  # until udev gives the file its group
    wait(1)
    error = 0
    wait(1.5)
    assert bench.screen(1).pixels() == PICTURE
    assert (bench.colours()[0] == RED) == settings.lights.on_spi
    assert screens.faults | lights.faults == set()
