"""The public story with the changes of hands in it. Each move keeps the name of whoever made it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from pi_app.table.names import as_renamed
from pi_app.table.places import Handover
from pi_app.text import Name, Names, Phrase, Text, Value, seat_name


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
