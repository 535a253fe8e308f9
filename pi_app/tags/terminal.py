"""This runs enrolment in a terminal, with the pod's prompts as text and numbers for its buttons."""

import os
import select
import sys
import time
from contextlib import ExitStack, closing, suppress

from pi_app.config.settings import Settings
from pi_app.devices.builder import build_reader
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.roles import Reader
from pi_app.errors import ParlourError
from pi_app.prompts import Prompt
from pi_app.store.tags import TagFile
from pi_app.tags.enrolment import Enrolment
from pi_app.words import Words

READER_TIMEOUT = 11.0
"""A reader has this many seconds to answer, which is time to try two devices."""


def enrol(tag_file: TagFile, settings: Settings, wires: Wires) -> None:
    """Enrols tags from the reader on these wires, until the user stops."""
    with ExitStack() as stack:
        wake_out, wake_in = os.pipe()
        stack.callback(os.close, wake_out)
        stack.callback(os.close, wake_in)
        os.set_blocking(wake_in, False)

        def wake() -> None:
            with suppress(OSError):  # a full pipe wakes the loop already
                os.write(wake_in, b".")

        reader = stack.enter_context(closing(build_reader(wires, settings, time.monotonic, wake)))
        if reader.trouble:
            raise _no_reader(reader)
        tags, save = tag_file.edit()
        tag_file.write(tags)  # to hear of a folder that is not ours before the first tag
        enrolment = Enrolment(tags, save, 0, (), {}, settings.names, time.monotonic())
        print(f"Reading tags on {reader.device}. Type a number and Enter to choose, or q to stop.")
        _run_prompts(enrolment, reader, Words(settings.table.language, settings.names), wake_out)
        print(f"Tags enrolled in {tag_file.path}: {len(enrolment.tags)}.")


def _no_reader(reader: Reader) -> ParlourError:
    return ParlourError(
        f"No card reader: {reader.trouble} Check its cable and the [reader] settings; "
        "`parlour doctor` looks for it."
    )


def _run_prompts(enrolment: Enrolment, reader: Reader, words: Words, wake_out: int) -> None:
    keyboard = [sys.stdin.fileno()] if sys.stdin else []
    started, heard, trouble, typed = time.monotonic(), False, "", b""
    shown: Prompt | None = None
    while not enrolment.done:
        if enrolment.prompt is not shown:
            shown = enrolment.prompt
            _print(shown, words)
        if not keyboard and not enrolment.wants_a_tap:
            return  # piped answers have run out
        wake_at = min(at for at in (enrolment.deadline(), reader.deadline()) if at is not None)
        ready = select.select([wake_out, *keyboard], [], [], max(0, wake_at - time.monotonic()))[0]
        now = time.monotonic()
        if wake_out in ready:
            os.read(wake_out, 4096)
        if keyboard and keyboard[0] in ready:
            data = os.read(keyboard[0], 4096)
            if not data and os.isatty(keyboard.pop()):
                return
            *lines, typed = (typed[-80:] + data).split(b"\n")
            for line in lines:
                answer = line.decode(errors="replace").strip().lower()
                if answer == "q" or enrolment.done:
                    return
                _answer(enrolment, answer, now)
        for tap in reader.read(now):
            enrolment.handle(tap, now)
        heard |= reader.heard
        if reader.trouble and not heard and now > started + READER_TIMEOUT:
            raise _no_reader(reader)
        if reader.trouble != trouble:
            trouble = reader.trouble
            print(trouble or "The reader is back.", flush=True)
        enrolment.tick(now)


def _answer(enrolment: Enrolment, answer: str, now: float) -> None:
    numbers = [str(n) for n in range(1, len(enrolment.prompt.choices) + 1)]
    if answer in numbers:
        enrolment.choose(numbers.index(answer), now)
    else:
        print(f"Type a number from 1 to {len(numbers)}, or q to stop.", flush=True)


def _print(prompt: Prompt, words: Words) -> None:
    print(f"\n{words.say(prompt.title)}", *map(words.say, prompt.lines), sep="\n")
    for number, choice in enumerate(prompt.choices, 1):
        # What is said under "Done" is about a pod's buttons.
        notes = [f"({words.say(line)})" for line in choice.lines if choice.id != "done"]
        print(f"{number:4}", words.say(choice.label), *notes)
    sys.stdout.flush()
