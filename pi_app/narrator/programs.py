"""Runs the programs that make and play speech, so that none can hang or outlive the table."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Lock, Timer
from typing import Literal, TypeAlias

from pi_app.errors import ParlourError

Trouble: TypeAlias = Literal["no_program", "no_voice", "no_sound"]
"""The key of the sentence that tells the screens."""
Process: TypeAlias = "subprocess.Popen[str]"


class CannotSpeak(ParlourError):
    """Says why the narrator failed: in a word for the screens, and in full for the log."""

    def __init__(self, trouble: Trouble, cause: str) -> None:
        super().__init__(cause)
        self.trouble = trouble


class Interrupted(Exception):
    """Is raised when `Programs.interrupt` has cut a sentence short."""


def find_program(name: str) -> str | None:
    """Returns a program's path, from beside this Python, where pip puts it, or from the PATH."""
    return shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)


def start(command: Sequence[str], trouble: Trouble) -> Process:
    """Starts a program with no shell, to be given text on its input."""
    if (program := find_program(command[0])) is None:
        raise CannotSpeak(trouble, f"{command[0]} is not installed")
    try:
        return subprocess.Popen(
            [program, *command[1:]],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        raise CannotSpeak(trouble, f"{command[0]} does not start: {error.strerror}") from None


def kill(process: Process) -> None:
    """Kills a program and those that it started, which would otherwise keep its output open."""
    if sys.platform == "win32":
        process.kill()
    elif process.returncode is None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)


def end(process: Process) -> None:
    """Kills a program, and closes its pipes."""
    kill(process)
    with suppress(OSError), process:
        pass


def last_line(output: str) -> str:
    """Returns the end of a program's output, which is where it says why it failed."""
    return output.strip().rpartition("\n")[2] or "it gave no reason"


class Programs:
    """Waits for one program at a time. Any thread may interrupt the wait."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._process: Process | None = None
        self._interrupted = False

    def interrupt(self) -> None:
        """Kills the program that is waited for, and any other until `resume`."""
        with self._lock:
            self._interrupted = True
            if self._process:
                kill(self._process)

    def resume(self) -> None:
        """Lets programs run again."""
        self._interrupted = False

    def run(self, command: Sequence[str], trouble: Trouble, seconds: float, text: str = "") -> None:
        """Runs a program to its end, and raises `CannotSpeak` if it fails or takes too long."""
        process, began = start(command, trouble), time.monotonic()
        with self.waiting_for(process, seconds):
            output, _ = process.communicate(text)
        if process.returncode and time.monotonic() - began >= seconds:
            raise CannotSpeak(trouble, f"{command[0]} did not finish in {seconds:.0f} seconds")
        if process.returncode:
            raise CannotSpeak(trouble, f"{command[0]} failed: {last_line(output)}")

    @contextmanager
    def waiting_for(self, process: Process, seconds: float) -> Iterator[None]:
        """Kills the program if the block takes too long, or is interrupted."""
        timer = Timer(seconds, kill, [process])
        timer.start()
        with self._lock:
            self._process = process
            if self._interrupted:
                kill(process)
        try:
            yield
        finally:
            timer.cancel()
            with self._lock:
                self._process = None
        if self._interrupted:
            raise Interrupted
