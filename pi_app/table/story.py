"""The public story, with its turns and changes of hands. Each move keeps its maker's name."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from pi_app.games.match import Match
from pi_app.table.names import as_renamed
from pi_app.table.places import Handover
from pi_app.text import Name, Names, Phrase, Text, Value, seat_name

MOST_ACTIONS_NUMBERED = 600
"""A game that is opened further on than this has turn numbers for its latest actions only: as many
as take the same time, since each turn's place is found by telling the whole story up to it."""


class TurnStart(NamedTuple):
    """Says how many actions, and how many of the game's own events, came before a turn."""

    turn: int
    actions: int
    events: int


class TurnStarts:
    """Owns the places at which the live match's turns begin, and works each out only once."""

    def __init__(self) -> None:
        self._match: Match | None = None
        self._starts: tuple[TurnStart, ...] = ()
        self._read = 0

    def of(self, match: Match, shown: int) -> tuple[TurnStart, ...]:
        """Returns the starts up to this position. It must be called after every undo."""
        if match is not self._match:
            self._match, self._starts = match, ()
            self._read = isqrt(max(0, shown**2 - MOST_ACTIONS_NUMBERED**2))
        if shown < self._read - 1:
            self._starts = tuple(start for start in self._starts if start.actions <= shown)
        rules = match.game.rules
        for at in range(self._read, shown + 1):
            turn = rules.status(state := match.states[at]).turn
            if not self._starts or turn != self._starts[-1].turn:
                events = len(match.game.story(rules.view(state, None)))
                self._starts += (TurnStart(turn, at, events),)
        self._read = shown + 1
        return self._starts


def turn_of_each(
    length: int, starts: Sequence[TurnStart], handovers: Sequence[Handover]
) -> list[int]:
    """Returns the turn of each sentence of what `told` returns, or 0 for one before the first."""
    turns: list[int] = []
    turn = 0
    for start in starts:
        before = start.events + sum(handover.at <= start.events for handover in handovers)
        turns += [turn] * (before - len(turns))
        turn = start.turn
    return turns + [turn] * (length - len(turns))


def with_turns(story: Sequence[Phrase], turns: Sequence[int]) -> list[Phrase]:
    """Returns the story with each turn's number in front of its first sentence."""
    return [
        Text("menu.in_turn", turn=turn, event=event) if turn not in (0, before) else event
        for event, turn, before in zip(story, turns, (0, *turns), strict=False)
    ]


def told(events: Sequence[Phrase], handovers: Sequence[Handover]) -> Sequence[Phrase]:
    """Returns a game's own events, with a sentence for each handover in its place."""
    if not handovers:
        return events
    story: list[Phrase] = []
    start = 0
    for index, handover in enumerate(handovers):
        # Up to here, each seat was played by whoever next gave it up.
        later = reversed(list(enumerate(handovers))[index:])
        earlier = tuple({seat_name(h.seat): _before(n, h) for n, h in later}.items())
        story += (_with_names(event, earlier) for event in events[start : handover.at])
        story.append(handover_text(index, handover))
        start = handover.at
    return [*story, *events[start:]]


def handover_text(index: int, handover: Handover) -> Text:
    """Returns the sentence that announces a handover, and then stays in the story."""
    after = replace(seat_name(handover.seat), player=f"players.after{index}")
    kind = "taken_by_guest" if handover.kind == "taken" and not handover.after else handover.kind
    return Text(f"players.handover.{kind}", who=_before(index, handover), new=after)


@lru_cache(maxsize=4)
def former_names(handovers: tuple[Handover, ...]) -> Names:
    """Returns the names that `told` refers to."""
    return tuple(
        as_renamed(f"{side}{index}", name)
        for index, handover in enumerate(handovers)
        for side, name in (("before", handover.before), ("after", handover.after))
        if name
    )


def _before(index: int, handover: Handover) -> Name:
    return replace(seat_name(handover.seat), player=f"players.before{index}")


@lru_cache(maxsize=2048)
def _with_names(phrase: Phrase, names: tuple[tuple[Name, Name], ...]) -> Phrase:
    def changed(value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(_with_names(item, names) for item in value)
        return value if isinstance(value, int) else _with_names(value, names)

    if isinstance(phrase, Text):
        return Text(phrase.key, **{blank: changed(value) for blank, value in phrase.values})
    return dict(names).get(phrase, phrase) if isinstance(phrase, Name) else phrase
