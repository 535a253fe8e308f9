"""Spells a name with three buttons, a letter at a time."""

from collections.abc import Callable, Hashable
from functools import partial

from pi_app.prompts import Choice, Prompt, Run, Then
from pi_app.text import Text
from pi_app.words import Words

LONGEST = 12


class Drafts:
    """Owns the names that are being spelt."""

    def __init__(self) -> None:
        self._drafts: dict[Hashable, str] = {}

    def read(self, key: Hashable) -> str:
        return self._drafts.get(key, "")

    def write(self, key: Hashable, draft: str) -> None:
        self._drafts[key] = draft

    def discard(self, key: Hashable) -> None:
        self._drafts.pop(key, None)


def spelling_prompt(
    drafts: Drafts, key: Hashable, language: str, finish: Callable[[str], Then]
) -> Prompt:
    """Returns the letters, with Done and Delete just to the left of the first.

    `finish` says where a finished name leads. Each word gets a capital by itself.
    """
    draft = drafts.read(key)

    def to(text: str) -> Run | None:
        return Run(partial(drafts.write, key, text)) if len(text) <= LONGEST else None

    starts_word = draft[-1:] in ("", " ", "-")
    letters = Words(language).say(Text("players.letters"))
    choices = [
        Choice(f"u{ord(letter):x}", letter, to(draft + (letter if starts_word else letter.lower())))
        for letter in letters
    ]
    name = draft.strip(" -")
    choices += [
        Choice("hyphen", "-", None if starts_word else to(f"{draft}-")),
        Choice("space", Text("players.space"), None if starts_word else to(f"{draft} ")),
        Choice("delete", Text("players.delete"), to(draft[:-1]) if draft else None),
        Choice("done", Text("lobby.done"), finish(name) if name else None),
    ]
    lines = (Text("players.spell_hint"),)
    return Prompt(
        "players.spell", Text("players.spell"), lines, tuple(choices), headline=f"{draft}_"
    )
