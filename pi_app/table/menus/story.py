"""The public story in a seat's menu, an event to a page."""

from functools import partial
from itertools import groupby

from pi_app.model.controllers import Input, Pod
from pi_app.prompts import Ask, Back, Choice, Prompt
from pi_app.table.live_match import LiveMatch
from pi_app.table.state import TableState
from pi_app.table.story import told, turn_of_each, with_turns
from pi_app.text import Text

EVENTS_KEPT = 300
"""Enough for a whole ordinary game, any turn of which a notebook may cite."""


def story_choice(state: TableState, live: LiveMatch, device: Input) -> Choice:
    """Returns the item that opens the story at its latest event. Left goes back in time."""
    return Choice("story", Text("table.story"), Ask(partial(_story, state, live, device)))


def _story(state: TableState, live: LiveMatch, device: Input) -> Prompt:
    events, handovers = live.game.story(live.view(None)), live.places.handovers
    starts = state.turn_starts.of(live.match, live.shown)
    story = told(events, handovers)
    turns = turn_of_each(len(story), starts, handovers)
    # A larger screen shows the pages all at once, and without their labels.
    lines = story if isinstance(device, Pod) else with_turns(story, turns)
    choices = []
    for turn, group in groupby(range(len(story))[-EVENTS_KEPT:], turns.__getitem__):
        indexes = list(group)
        for number, index in enumerate(indexes, 1):
            key = "menu.turn_part" if len(indexes) > 1 else "menu.turn"
            label = Text(key, turn=turn, number=number, of=len(indexes))
            if not turn:
                label = Text("table.event", number=index + 1)
            choices.append(Choice(str(index + 1), label, Back(), (lines[index],)))
    nothing = Choice("none", Text("common.close"), Back(), (Text("table.nothing_yet"),))
    pages = tuple(choices) or (nothing,)
    return Prompt("story", Text("table.story"), (), pages, len(pages) - 1, booklet=bool(story))
