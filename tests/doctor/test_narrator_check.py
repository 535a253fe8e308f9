"""`parlour doctor --only narrator`, with the real espeak-ng."""

import json

import pytest

from pi_app.cli import main
from pi_app.config.settings import NarratorSettings, Settings
from pi_app.doctor.narrator import check_narrator
from tests.narrator.test_speaker import NO_CARD, machine, seconds  # noqa: F401

pytestmark = pytest.mark.usefixtures("machine")


@pytest.fixture
def doctor(tmp_path, capsys):
    def run(settings):
        (config := tmp_path / "parlour.toml").write_text(settings)
        code = main(["doctor", "--only", "narrator", "--json", "--config", str(config)])
        return code, json.loads(capsys.readouterr().out)["checks"]

    return run


def test_it_speaks_the_table_s_language_through_the_device_on_any_computer(doctor, tmp_path):
    code, [check] = doctor('table.language = "nl"\n[narrator]\non = true\ndevice = "plughw:1"')
    assert code == 0 and "verteller" in check["found"]
    assert seconds(tmp_path / "bin/0.wav") > 1
    assert "--device=plughw:1" in (tmp_path / "bin/0.args").read_text()


def test_one_that_is_off_stays_silent(doctor, tmp_path):
    code, [check] = doctor("")
    assert code == 0 and "off" in check["found"]
    assert not (tmp_path / "bin/0.wav").exists()


def test_a_missing_program_is_named(doctor, tmp_path):
    (tmp_path / "bin/espeak-ng").unlink()
    code, [check] = doctor("narrator.on = true")
    assert code == 1 and "apt install espeak-ng" in check["fix"]


def test_a_missing_voice_and_a_missing_sound_card_are_both_named(doctor, request):
    request.getfixturevalue("machine").install("aplay", NO_CARD)
    code, [voice, card] = doctor('[narrator]\non = true\nvoice = "gone.onnx"')
    assert code == 1 and "gone.onnx.json" in voice["found"]
    assert "audio open error" in card["found"] and "aplay -L" in card["fix"]


def test_the_service_needs_the_group_and_a_voice_outside_the_home_folders(tmp_path):
    def topics(voice):
        settings = Settings(narrator=NarratorSettings(on=True, voice=voice))
        return [check.topic for check in check_narrator(settings, tmp_path)][1:]

    (extra := tmp_path / "etc/systemd/system/parlour.service.d").mkdir(parents=True)
    assert topics("/home/me/voice.onnx") == []
    (tmp_path / "etc/passwd").write_text("parlour:x:999:999:::\n")
    assert topics("/home/me/voice.onnx") == ["Service sound", "Service voice"]
    (extra / "audio.conf").write_text("[Service]\nSupplementaryGroups=audio\n")
    assert topics("/opt/piper/voice.onnx") == []
