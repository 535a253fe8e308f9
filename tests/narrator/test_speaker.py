"""The real espeak-ng, with a stand-in for the program that feeds the sound card."""

import json
import os
import queue
import sys
import time
import wave

import pytest

from pi_app.app.emulation import Emulation
from pi_app.app.settings import load_settings
from pi_app.config.settings import NarratorSettings
from pi_app.narrator import loudspeaker
from pi_app.narrator.script import Passage
from pi_app.narrator.speaker import Speaker
from tests.support.evening import RED_IN_THE_LOUNGE, cluedo_record
from tests.support.tools import require

KEEPS_THE_FILE = """
n = len(list(here.glob("*.wav")))
(here / f"{n}.args").write_text(" ".join(sys.argv[1:-1]))
shutil.copy(sys.argv[-1], here / "part")
(here / "part").rename(here / f"{n}.wav")
"""
HANGS = '(here / "part").write_text(str(os.getpid())); (here / "part").rename(here / "0.pid")\n'
HANGS += "time.sleep(600)"
NO_CARD = 'sys.exit("aplay: main:831: audio open error: No such file or directory")'
PIPER = """
print("started", file=open(here / "starts", "a"), flush=True)
for n, line in enumerate(sys.stdin):
    path = Path(sys.argv[sys.argv.index("--output_dir") + 1]) / f"{n}.wav"
    path.write_text("piper: " + line)
    print(f"INFO:__main__:Wrote {path}", file=sys.stderr, flush=True)
"""


class Machine:
    """A PATH with nothing on it but what a test installs."""

    def __init__(self, folder):
        self.folder, self.troubles, self.waits = folder, queue.Queue(), []

    def install(self, name, code):
        head = "import os, shutil, sys, time\nfrom pathlib import Path\n"
        head += "here = Path(__file__).parent\n"
        (self.folder / name).write_text(f"#!{sys.executable} -S\n{head}{code}")
        (self.folder / name).chmod(0o755)

    def speaker(self, **settings):
        return Speaker(NarratorSettings(on=True, **settings), self.troubles.put, self.waits.append)

    def wait_for(self, name):
        until(lambda: (self.folder / name).exists())
        return self.folder / name


def until(holds):
    give_up = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def seconds(file):
    with wave.open(str(file)) as sound:
        return sound.getnframes() / sound.getframerate()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "espeak-ng").symlink_to(require("espeak-ng"))
    monkeypatch.setenv("PATH", str(folder))
    machine = Machine(folder)
    machine.install("aplay", KEEPS_THE_FILE)
    return machine


@pytest.fixture
def voice(tmp_path):
    (tmp_path / "a voice.onnx.json").write_text(json.dumps({"espeak": {"voice": "en-us"}}))
    return str(tmp_path / "a voice.onnx")


@pytest.mark.parametrize("language", ["en", "fr", "nl"])
def test_each_sentence_is_played_on_the_chosen_device(machine, language):
    speaker = machine.speaker(device="plughw:1")
    with speaker.running():
        speaker.say(Passage(language, ("1.", "1, 2, 3, 4, 5, 6.")))
        machine.wait_for("1.wav")

    assert 0.2 < seconds(machine.folder / "0.wav") < seconds(machine.folder / "1.wav") / 2
    assert (machine.folder / "0.args").read_text() == "--quiet --device=plughw:1"
    assert machine.troubles.empty()


def test_a_name_that_looks_like_an_option_is_spoken(machine):
    speaker = machine.speaker()
    with speaker.running():
        speaker.say(Passage("en", ("--version",)))
        assert seconds(machine.wait_for("0.wav")) > 0.3


def test_with_no_espeak_it_says_so_once_and_speaks_when_that_is_mended(machine):
    (machine.folder / "espeak-ng").rename(machine.folder / "elsewhere")
    speaker = machine.speaker()
    with speaker.running():
        speaker.say(Passage("en", ("One.", "Two.", "Three.")))
        assert machine.troubles.get(timeout=60) == "no_program"
        (machine.folder / "elsewhere").rename(machine.folder / "espeak-ng")
        speaker.say(Passage("en", ("Four.",)))
        machine.wait_for("0.wav")

    assert machine.troubles.empty()


def test_with_no_sound_card_it_says_so_once(machine, caplog):
    machine.install("aplay", KEEPS_THE_FILE + NO_CARD)
    speaker = machine.speaker()
    with speaker.running():
        speaker.say(Passage("en", ("One.", "Two.", "Three.")))
        machine.wait_for("2.wav")

    assert list(machine.troubles.queue) == ["no_sound"]
    assert "audio open error" in caplog.text


def test_bots_wait_for_each_sentence_and_no_longer(machine):
    speaker = machine.speaker()
    speaker.say(Passage("en", ("One.", "Move the Rope to the Lounge.")))
    with speaker.running():
        until(lambda: len(machine.waits) == 3)

    assert machine.waits[0] > seconds(machine.folder / "0.wav")
    assert machine.waits[1] > seconds(machine.folder / "1.wav")
    assert machine.waits[2] == 0


def test_bots_do_not_wait_for_a_narrator_that_fails(machine):
    machine.install("aplay", NO_CARD)
    speaker = machine.speaker()
    speaker.say(Passage("en", ("One.", "Two.", "Three.")))
    with speaker.running():
        until(lambda: len(machine.waits) == 4)

    assert machine.waits[1:] == [0, 0, 0]


@pytest.mark.parametrize("child", ["", "os.fork()\n"], ids=["alone", "with a child"])
def test_a_player_that_hangs_is_killed(machine, monkeypatch, caplog, child):
    monkeypatch.setattr(loudspeaker, "SPARE_SECONDS", 0.0)
    machine.install("aplay", child + "time.sleep(90)")
    speaker = machine.speaker()
    with speaker.running():
        speaker.say(Passage("en", ("A.",)))
        assert machine.troubles.get(timeout=60) == "no_sound"

    assert "aplay did not finish in" in caplog.text


def test_stopping_ends_the_sentence_and_is_no_trouble(machine):
    machine.install("aplay", HANGS)
    speaker = machine.speaker()
    with speaker.running():
        speaker.say(Passage("en", ("One.",)))
        player = int(machine.wait_for("0.pid").read_text())

    with pytest.raises(ProcessLookupError):
        os.kill(player, 0)
    assert machine.troubles.empty()


def test_piper_is_started_once_and_leaves_other_languages_to_espeak(machine, voice):
    machine.install("piper", PIPER)
    speaker = machine.speaker(voice=voice)
    with speaker.running():
        speaker.say(Passage("en", ("One.", "Two.")))
        machine.wait_for("1.wav")
        speaker.say(Passage("fr", ("Trois.",)))
        machine.wait_for("2.wav")

    assert (machine.folder / "1.wav").read_text() == "piper: Two.\n"
    assert (machine.folder / "starts").read_text() == "started\n"
    assert seconds(machine.folder / "2.wav") > 0.2


@pytest.mark.parametrize("fault", ["no voice", "fails"])
def test_espeak_takes_over_from_a_piper_that_does_not_work(machine, voice, fault):
    machine.install("piper", 'sys.exit("ValueError: Unable to find voice")')
    speaker = machine.speaker(voice=voice + "x" * (fault == "no voice"))
    with speaker.running():
        speaker.say(Passage("en", ("One.", "Two.")))
        assert seconds(machine.wait_for("1.wav")) > 0.2

    assert list(machine.troubles.queue) == ["no_voice"]


def running_table(tmp_path, settings):
    (tmp_path / "settings.toml").write_text(settings)
    lines = map(json.dumps, cluedo_record(*RED_IN_THE_LOUNGE))
    (tmp_path / "game.jsonl").write_text("\n".join(lines))
    return Emulation(
        load_settings(tmp_path / "settings.toml"),
        state_dir=tmp_path / "state",
        record=tmp_path / "game.jsonl",
    )


def test_the_running_table_speaks(machine, tmp_path):
    with running_table(tmp_path, "[narrator]\non = true").running():
        assert seconds(machine.wait_for("0.wav")) > 1


def test_the_screens_say_that_there_is_no_loudspeaker(machine, tmp_path):
    machine.install("aplay", NO_CARD)
    table = running_table(tmp_path, "[narrator]\non = true")
    with table.running():
        until(lambda: "loudspeaker" in " ".join(table.text(0)))

    assert not table.scene.paused


def test_a_voice_is_found_beside_the_settings_file(tmp_path):
    (tmp_path / "settings.toml").write_text('[narrator]\nvoice = "john.onnx"')

    assert load_settings(tmp_path / "settings.toml").narrator.voice == str(tmp_path / "john.onnx")
