"""Speaks passages on a thread of its own, so that the table never waits for speech."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Condition, Thread

from pi_app.config.settings import NarratorSettings
from pi_app.narrator.backlog import Backlog
from pi_app.narrator.loudspeaker import play
from pi_app.narrator.programs import CannotSpeak, Interrupted, Programs, Trouble
from pi_app.narrator.script import Passage
from pi_app.narrator.voices import Espeak, Piper

log = logging.getLogger("parlour")

SECONDS_A_LETTER, SPARE_SECONDS = 0.12, 3.0
"""These give the longest that a bot waits for one sentence, which is over twice what it takes."""


class Speaker:
    """Owns the backlog and the speech programs.

    It reports each kind of trouble once. It goes on trying, so a loudspeaker can be plugged in
    later, and espeak-ng takes over from a Piper that has failed.
    """

    def __init__(
        self,
        settings: NarratorSettings,
        report: Callable[[Trouble], None],
        speaking: Callable[[float], None] = lambda seconds: None,
    ) -> None:
        """`speaking` is told the most seconds to wait for each sentence, and 0 after the last."""
        self._settings, self._report, self._speaking = settings, report, speaking
        self._works = True
        """Whether the last sentence was spoken. Nobody waits for a narrator that fails."""
        self._backlog, self._programs = Backlog(), Programs()
        self._changed = Condition()
        self._stopping = False
        self._reported: set[Trouble] = set()

    def say(self, passage: Passage) -> None:
        """Queues a passage and returns at once. Any thread may call this."""
        with self._changed:
            self._backlog.add(passage, time.monotonic())
            if passage.interrupts:
                self._programs.interrupt()
            self._changed.notify()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Speaks for as long as the block runs, and then stops in mid-sentence."""
        thread = Thread(target=self._speak_all, name="narrator", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping = True
            self.say(Passage("", (), interrupts=True))
            thread.join()

    def _speak_all(self) -> None:
        with ExitStack() as voices:
            speak = None
            while sentence := self._next_sentence():
                self._speaking(self._works * (SPARE_SECONDS + SECONDS_A_LETTER * len(sentence[0])))
                try:
                    speak = speak or voices.enter_context(
                        open_voice(self._settings, self._failed, self._programs)
                    )
                    with suppress(Interrupted):
                        speak(*sentence)
                        self._works = True
                except CannotSpeak as error:
                    self._failed(error)

    def _next_sentence(self) -> tuple[str, str] | None:
        with self._changed:
            while not self._stopping:
                if sentence := self._backlog.take(time.monotonic()):
                    self._programs.resume()
                    return sentence
                self._speaking(0)
                self._changed.wait()
        return None

    def _failed(self, error: CannotSpeak) -> None:
        self._works = False
        if error.trouble not in self._reported:
            self._reported.add(error.trouble)
            log.warning("The narrator: %s", error)
            self._report(error.trouble)


@contextmanager
def open_voice(
    settings: NarratorSettings,
    piper_failed: Callable[[CannotSpeak], None],
    programs: Programs | None = None,
) -> Iterator[Callable[[str, str], None]]:
    """Yields a function that speaks a sentence in a language, or raises `CannotSpeak`."""
    programs = programs or Programs()
    with (
        _file_errors_as_cannot_speak(),
        TemporaryDirectory(prefix="parlour-", ignore_cleanup_errors=True) as folder,
    ):
        espeak = Espeak(programs, Path(folder))
        piper = Piper(programs, Path(folder), Path(settings.voice).absolute())
        use_piper = bool(settings.voice)

        def record(sentence: str, language: str) -> Path:
            nonlocal use_piper
            try:
                if use_piper and piper.speaks(language):
                    return piper.record(sentence)
            except CannotSpeak as error:
                use_piper = False
                piper_failed(error)
            return espeak.record(sentence, language)

        @_file_errors_as_cannot_speak()
        def speak(sentence: str, language: str) -> None:
            file = record(sentence, language)
            try:
                play(programs, file, settings.device)
            finally:
                file.unlink(missing_ok=True)

        try:
            yield speak
        finally:
            piper.close()


@contextmanager
def _file_errors_as_cannot_speak() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotSpeak("no_sound", f"cannot keep speech in a file: {error}") from error
