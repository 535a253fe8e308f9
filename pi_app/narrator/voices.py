"""Turns a sentence into a WAV file, with espeak-ng or with Piper.

A sentence reaches either on its standard input, so no name can be taken for an option.
"""

import json
from contextlib import suppress
from pathlib import Path

from pi_app.narrator.programs import CannotSpeak, Process, Programs, end, last_line, start

WORDS_A_MINUTE = 165
ESPEAK_SECONDS = 10.0
PIPER_SECONDS = 90.0
"""The longest wait for a sentence. The first includes loading the voice."""


class Espeak:
    """Runs espeak-ng once for each sentence."""

    def __init__(self, programs: Programs, folder: Path) -> None:
        self._programs, self._file = programs, folder / "espeak.wav"

    def record(self, sentence: str, language: str) -> Path:
        """Returns a file of this sentence, spoken."""
        voice = language.replace("_", "-").lower()
        options = ["-v", voice, "-s", str(WORDS_A_MINUTE), "-b", "1", "-w", str(self._file)]
        command = ["espeak-ng", *options, "--stdin"]
        self._programs.run(command, "no_program", ESPEAK_SECONDS, sentence + "\n")
        return self._file


class Piper:
    """Keeps Piper running, since loading a voice takes far longer than a sentence."""

    def __init__(self, programs: Programs, folder: Path, voice: Path) -> None:
        self._programs, self._folder, self._voice = programs, folder, voice
        self._process: Process | None = None

    def speaks(self, language: str) -> bool:
        """Returns whether the voice is for this language, as the file beside it says."""
        about = Path(f"{self._voice}.json")
        try:
            code = str(json.loads(about.read_bytes())["espeak"]["voice"])
        except OSError as error:
            raise CannotSpeak("no_voice", f"cannot read {about}: {error.strerror}") from None
        except (ValueError, LookupError, TypeError):
            raise CannotSpeak("no_voice", f"{about} does not describe a Piper voice") from None
        return _family(code) == _family(language)

    def record(self, sentence: str) -> Path:
        """Returns a file of this sentence, spoken."""
        if self._process and self._process.poll() is not None:
            self.close()
        command = ["piper", "--model", str(self._voice), "--output_dir", str(self._folder)]
        process = self._process = self._process or start(command, "no_voice")
        assert process.stdin and process.stdout
        said = ""
        with self._programs.waiting_for(process, PIPER_SECONDS):
            with suppress(OSError):  # if it has died, its output says why
                print(sentence, file=process.stdin, flush=True)
            for said in process.stdout:
                # Piper names each file once it has written it.
                if said.rstrip().endswith(".wav"):
                    break
        if not said.rstrip().endswith(".wav"):
            raise CannotSpeak("no_voice", f"piper failed: {last_line(said)}")
        return self._folder / Path(said.split()[-1]).name

    def close(self) -> None:
        """Ends the program."""
        if self._process:
            end(self._process)
            self._process = None


def _family(language: str) -> str:
    return language.replace("_", "-").partition("-")[0].lower()
