"""These functions ask one question in the terminal, until they get an answer that they know."""

from collections.abc import Mapping
from typing import TypeVar

from pi_app.errors import ParlourError

Answer = TypeVar("Answer")


class Stopped(Exception):
    """The person has chosen not to go on."""


def confirm(question: str, default: bool) -> bool:
    """Asks for yes or no."""
    answers = {"": default, "y": True, "yes": True, "n": False, "no": False}
    while (typed := _read(f"{question} [{'yes' if default else 'no'}] ")) not in answers:
        print("Type yes or no, or q to stop.")
    return answers[typed]


def choose(question: str, choices: Mapping[str, Answer]) -> Answer:
    """Asks for one of some choices by its number. The first is the default."""
    print(question)
    answers = {"": next(iter(choices.values()))}
    for number, (label, answer) in enumerate(choices.items(), 1):
        print(f"  {number}. {label}")
        answers[str(number)] = answer
    while (typed := _read("Which? [1] ").rstrip(".")) not in answers:
        print(f"Type a number from 1 to {len(choices)}, or q to stop.")
    return answers[typed]


def _read(prompt: str) -> str:
    try:
        typed = input(prompt).strip().lower()
    except UnicodeDecodeError:
        return "?"
    except (EOFError, RuntimeError):  # the second, if there is no standard input at all
        print()
        raise ParlourError(
            "Setup got no answer, and has changed nothing. Run it in a terminal, "
            "or name a kit with --kit."
        ) from None
    if typed in ("q", "quit"):
        raise Stopped
    return typed
