"""This checks the narrator by having it speak, and checks that the service may do the same."""

import stat
from collections.abc import Iterator
from pathlib import Path

from pi_app.config.settings import Settings
from pi_app.doctor.access import service_groups
from pi_app.doctor.findings import Check, CheckStatus
from pi_app.narrator.programs import CannotSpeak
from pi_app.narrator.speaker import open_voice
from pi_app.text import Text
from pi_app.words import Words

_FIXES = {
    "no_program": "Run `sudo apt install espeak-ng alsa-utils`, or your system's equivalent.",
    "no_voice": "Install Piper, and keep the voice's .onnx and .onnx.json files together. "
    "Until then espeak-ng speaks.",
    "no_sound": "Plug in a loudspeaker, and set narrator.device to a name that `aplay -L` lists. "
    "It takes the package alsa-utils, and the group audio.",
}
_HIDDEN_FROM_SERVICE = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")


def check_narrator(settings: Settings, root: Path) -> Iterator[Check]:
    """Speaks one sentence in the table's language, and names whatever stands in the way."""
    if not settings.narrator.on:
        yield Check(CheckStatus.OK, "Narrator", "The settings say that it is off.")
        return
    language = settings.table.language
    sentence = Words(language).say(Text("selftest.speaking"))
    failures: list[CannotSpeak] = []
    try:
        with open_voice(settings.narrator, failures.append) as speak:
            speak(sentence, language)
    except CannotSpeak as error:
        failures.append(error)
    for failure in failures:
        found = f"It failed: {str(failure).rstrip('.')}."
        yield Check(CheckStatus.FAIL, "Narrator", found, _FIXES[failure.trouble])
    if not failures:
        hint = "If you heard nothing, set narrator.device to another name that `aplay -L` lists."
        yield Check(CheckStatus.OK, "Narrator", f'It said "{sentence}"', hint)
    yield from _for_the_service(settings.narrator.voice, root)


def _for_the_service(voice: str, root: Path) -> Iterator[Check]:
    if (groups := service_groups(root)) is None:
        return
    if "audio" not in groups:
        fix = "Run `sudo parlour setup --apply`."
        yield Check(CheckStatus.FAIL, "Service sound", "The service is not in audio.", fix)
    if voice and _is_out_of_reach(Path(voice).resolve()):
        fix = "Move the voice's two files to /opt/piper, and let every user read them."
        yield Check(CheckStatus.FAIL, "Service voice", f"The service cannot read {voice}.", fix)


def _is_out_of_reach(voice: Path) -> bool:
    if any(map(voice.is_relative_to, _HIDDEN_FROM_SERVICE)):
        return True
    try:
        return not voice.stat().st_mode & stat.S_IROTH
    except OSError:
        return False  # speaking has said so already
