import tomllib

import pytest

from pi_app.app.settings import check_settings
from pi_app.config.kits import from_tables
from pi_app.devices.builder import build_lights
from pi_app.devices.drivers.wires import open_wires
from pi_app.errors import ParlourError
from pi_app.model.faults import Fault
from tests.support.builds import BREADBOARD, PLAIN_LEDS
from tests.support.pi import PretendPi

SETTINGS = from_tables(tomllib.loads(BREADBOARD + PLAIN_LEDS))
BLUE, FAINT = (0, 0, 255), (38, 38, 38)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return PretendPi(tmp_path, monkeypatch)


def test_an_led_is_on_unless_its_colour_is_faint_or_the_lights_are_off(pi):
    lights = build_lights(open_wires(SETTINGS, pi.root), SETTINGS)
    lights.show([BLUE, FAINT])
    assert pi.lgpio.outputs == {5: 1, 6: 0, 12: 0}
    lights.set_brightness(0)
    lights.show([BLUE, FAINT])
    assert pi.lgpio.outputs == {5: 0, 6: 0, 12: 0}


def test_a_busy_pin_holds_up_no_other_and_is_taken_when_it_is_free(pi):
    pi.busy = {5}
    lights = build_lights(open_wires(SETTINGS, pi.root), SETTINGS)
    lights.show([BLUE] * 3)
    assert (lights.faults, pi.lgpio.outputs) == ({Fault("lights")}, {6: 1, 12: 1})
    pi.busy = set()
    lights.tick(lights.deadline())
    assert (lights.faults, pi.lgpio.outputs) == (set(), {5: 1, 6: 1, 12: 1})
    lights.close()
    assert not any(pi.lgpio.outputs.values())


@pytest.mark.parametrize(
    ("name", "said"),
    [("hall", '"turn.", "cluedo."'), ("turn.7", "turn.6"), ("cluedo.attic", "cluedo.lounge")],
)
def test_an_unknown_name_is_refused_with_the_known_ones(name, said):
    text = f"{BREADBOARD}lights = {{ chip = 'gpio', pins.{name} = 5 }}"
    with pytest.raises(ParlourError, match=f"lights.pins.{name}: .*{said}"):
        check_settings(from_tables(tomllib.loads(text)))
