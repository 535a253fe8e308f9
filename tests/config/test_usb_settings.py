"""Which pods are on USB, and what such a table needs of its computer."""

import pytest

from pi_app.app.settings import load_settings
from pi_app.config.wiring import wiring
from pi_app.errors import ParlourError

KIT = 'table.kit = "usb-pods"\n'


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "parlour.toml").write_text(text)
        return load_settings(tmp_path / "parlour.toml")

    return load


@pytest.mark.parametrize(
    ("text", "wired", "on_usb"),
    [
        (KIT, (), (1, 2, 3, 4, 5, 6)),
        (KIT + "table.pods = [1, 4]", (), (1, 4)),
        (KIT + "usb.pods = [1, 4]", (), (1, 4)),
        (
            KIT + "table.pods = [1, 2, 3, 4, 5, 6]\nusb.pods = [2, 3, 4, 5, 6]",
            (1,),
            (2, 3, 4, 5, 6),
        ),
        ('table.kit = "breadboard"\nusb.pods = [2, 3]', (1,), (2, 3)),
        ('table.kit = "screen-and-phones"\nusb.pods = [2]', (), (2,)),
        ("usb.pods = [5, 6]", (1, 2, 3, 4), (5, 6)),
    ],
)
def test_a_list_of_pods_that_is_not_written_follows_the_one_that_is(load, text, wired, on_usb):
    settings = load(text)

    assert (settings.wired_pods, settings.usb.pods) == (wired, on_usb)
    assert settings.on_paper


def test_the_kit_needs_no_pi_even_with_lights_and_a_reader(load):
    needs = wiring(load(KIT + 'lights.chip = "ws2812b"\nreader.kind = "pod"'))

    assert not needs.header and needs.groups == ("dialout",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("table.pods = [1]\nusb.pods = [2]", "usb.pods: 2 must be in table.pods too"),
        ("usb.pods = [7]", "usb.pods: must be 1 to 6"),
        ("usb.pods = [1, 1]", "usb.pods: 1 is listed twice"),
        (KIT + 'usb.devices = " "', 'usb.devices: must be "auto" or a pattern'),
        (KIT + "table.screenless_pods = [1]\nweb.touch = true", "needs a screen"),
    ],
)
def test_wrong_usb_settings_are_named(load, text, cause):
    with pytest.raises(ParlourError, match=cause):
        load(text)
