"""The settings for phones, the kiosk and the buzzer."""

import pytest

from pi_app.app.settings import load_settings
from pi_app.errors import ParlourError


def load(tmp_path, text, **options):
    (tmp_path / "s.toml").write_text(text)
    return load_settings(tmp_path / "s.toml", **options)


def test_the_web_is_off_until_asked_for():
    assert not load_settings(None).web.on
    assert load_settings(None, lan=True).web.lan


def test_a_table_with_the_web_on_needs_no_pods(tmp_path):
    assert load(tmp_path, "table.pods = []\nweb.lan = true").table.pods == ()
    assert load(tmp_path, "table.pods = []", lan=True).web.lan


def test_a_table_with_no_buzzer_has_its_pin_free(tmp_path):
    settings = load(tmp_path, 'sound.buzzer_pin = "none"\nscreens.reset_pin = 18')
    assert (settings.sound.buzzer_pin, settings.screens.reset_pin) == (None, 18)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("table.pods = []", "at least one pod, or web.lan"),
        ("web.port = 65536", "web.port.*0 to 65535"),
        ('web.lan = "yes"', "web.lan"),
        ("sound.buzzer_pin = 28", "sound.buzzer_pin.*0 to 27"),
        ("sound.buzzer_pin = 17", "GPIO 17 is both.*the buzzer"),
        ("screens.reset_pin = 18", "GPIO 18 is both the buzzer"),
    ],
)
def test_wrong_settings_are_named(tmp_path, text, cause):
    with pytest.raises(ParlourError, match=cause):
        load(tmp_path, text)
