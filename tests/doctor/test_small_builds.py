"""The doctor's probes of screens with no multiplexer, and of plain LEDs, with something wrong."""

import tomllib

import pytest

from pi_app.config.kits import from_tables
from pi_app.devices.drivers.wires import open_wires
from pi_app.devices.virtual.bench import Bench
from pi_app.doctor import probes
from pi_app.doctor.findings import CheckStatus
from pi_app.doctor.screens import probe_screens
from tests.support.builds import BREADBOARD, HAT, PLAIN_LEDS
from tests.support.pi import Clock, PretendPi


def settings(text):
    return from_tables(tomllib.loads(text))


def failure(probed):
    (check,) = (check for check, _ in probed if check.status is CheckStatus.FAIL)
    return f"{check.topic}: {check.found} {check.fix}"


@pytest.mark.parametrize(
    ("believed", "built", "said"),
    [
        ("", BREADBOARD, 'set screens.multiplexer = "none"'),
        (BREADBOARD, "", "set screens.multiplexer = 0x70"),
        (BREADBOARD, BREADBOARD + "screens.address = 0x3D", "It answers at 0x3D"),
        (
            BREADBOARD + "screens.public = true",
            BREADBOARD,
            "Public screen: Nothing answers at 0x3D",
        ),
    ],
)
def test_settings_that_are_not_the_build_get_the_fix(believed, built, said):
    wires = Bench(settings(built), 0, Clock()).wires
    assert said in failure(probe_screens(settings(believed), wires))


@pytest.mark.parametrize(
    ("text", "probe", "busy", "said"),
    [
        (BREADBOARD, probe_screens, 0, "Screen 1: /dev/i2c-1 cannot be opened. Run `sudo parlour"),
        (HAT, probe_screens, 0, "Screen 1: /dev/spidev0.0 takes no data. Run `sudo parlour"),
        (HAT, probe_screens, 24, "GPIO 24, the screens' DC, is busy"),
        (BREADBOARD + PLAIN_LEDS, probes.lights, 6, "GPIO 6, the LED turn.2, is busy"),
    ],
)
def test_a_missing_bus_or_a_busy_pin_is_named(tmp_path, monkeypatch, text, probe, busy, said):
    pi = PretendPi(tmp_path, monkeypatch)
    pi.busy = {busy}
    assert said in failure(probe(settings(text), open_wires(settings(text), pi.root)))
