"""Turns each change of the public scene into sentences to speak."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from pi_app.model.frozen import frozen
from pi_app.prompts import Prompt
from pi_app.table.scene import Cue, Scene
from pi_app.text import Phrase, Text, seat_name
from pi_app.words import Words

EVENTS_AFTER_SKIPPING = 5
"""After skipping ahead only this many events are told, which is enough for one action."""

_PUNCTUATION = frozenset(".,:;!?'’-")


@frozen
class Passage:
    """Holds the sentences that belong to one moment of the game."""

    language: str
    sentences: tuple[str, ...]
    interrupts: bool = False
    """Whether all that came before is no longer true or wanted, as after an undo."""
    call: str = ""
    """Says whose turn it is. It comes last, and is no longer true once the game has moved on."""


class Script:
    """Remembers how much of the game has been told."""

    def __init__(self) -> None:
        self._game: int | None = None
        self._view: object = None
        self._told = 0
        self._cue: Cue | None = None
        self._notice: Prompt | None = None
        self._quiet = False

    def follow(self, scene: Scene, *, paper: bool) -> Passage | None:
        """Returns what there is to say about this scene that was not true of the last one."""
        game, told, was_quiet = self._game, self._told, self._quiet
        self._quiet = scene.muted or scene.paused
        news = [*self._events(scene, paper), *self._announcement(scene)]
        call = self._call(scene, again=was_quiet)
        jumped = self._told < told or (scene.skipped and self._told > told)
        interrupts = self._game != game or jumped or self._quiet > was_quiet
        if self._quiet:
            news, call = [], ()
        if not (news or call or interrupts):
            return None
        called = "".join(_sentences(call, scene))
        return Passage(scene.language, _sentences(news, scene), interrupts, called)

    def _events(self, scene: Scene, paper: bool) -> Sequence[Phrase]:
        if scene.view is self._view:
            return ()
        game, self._view = None if scene.view is None else scene.number, scene.view
        story = () if game is None else scene.game.story(scene.view)
        # A game that is opened in mid-play is not told again from its start.
        begun = scene.status is not None and scene.status.turn > 1
        start = self._told if game == self._game else len(story) if begun else 0
        self._game, self._told = game, len(story)
        if not (events := story[start:]):
            return ()
        if scene.skipped:
            catch_up = [Text("narrator.skipped")] if paper else []
            return [*catch_up, *events[-EVENTS_AFTER_SKIPPING:]]
        if not (paper and (orders := scene.game.chores(scene.view))):
            return events
        repeated = {f"{scene.game.id}.{key}" for key in scene.game.said_by_chores}
        return [*(e for e in events if not (isinstance(e, Text) and e.key in repeated)), *orders]

    def _announcement(self, scene: Scene) -> Sequence[Phrase]:
        """Returns a notice in a game, such as which pawn to put back, when it first shows."""
        before, prompt = self._notice, scene.prompt
        self._notice = prompt if prompt and prompt.id == "notice" else None
        if self._notice is None or self._notice == before or self._game is None:
            return ()
        return self._notice.title, *self._notice.lines

    def _call(self, scene: Scene, *, again: bool) -> Sequence[Phrase]:
        """Calls a person when the game comes to them, or `again` if it is still with them."""
        before, cue = self._cue, scene.cue
        self._cue = cue
        if not (cue and cue.seat and scene.status and scene.status.to_act == cue.seat):
            return ()
        if not again and (cue == before or "turn" not in cue.sounds):
            return ()
        return (Text("narrator.over_to", who=seat_name(cue.seat)),)


def speakable(text: str) -> str:
    """Returns only the letters, digits and plain punctuation of a text, on one line.

    Speech programs read brackets, tags and control characters as commands, and spell out signs.
    """
    kept = (
        letter if letter in _PUNCTUATION or unicodedata.category(letter)[0] in "LMN" else " "
        for letter in re.sub(r"\s*→", ",", text)
    )
    return " ".join("".join(kept).split())


def _sentences(phrases: Iterable[Phrase], scene: Scene) -> tuple[str, ...]:
    words = Words(scene.language, scene.names, marks=False)
    spoken = dict.fromkeys(speakable(words.say(phrase)) for phrase in phrases)
    return tuple(sentence for sentence in spoken if any(map(str.isalnum, sentence)))
