"""Collects the prompts of seeded games, and draws them in a language."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from random import Random

from pi_app.display import can_draw, render
from pi_app.display.dialogues import appearance, pages, required_phrases, walk
from pi_app.games import game_ids, load_game
from pi_app.games.match import Match
from pi_app.games.simulation import seat_bots, simulate
from pi_app.prompts import Page, Prompt, back_choice
from pi_app.text import Text, Value

_SEEDS = (1, 2, 3)
_WALKS_OF_EACH_QUESTION = 2
_PROMPTS_IN_A_WALK = 30


@dataclass
class ScreenReport:
    """Holds what was found by drawing the sample screens in one language."""

    drawn: int = 0
    examples: dict[tuple[str, ...], Page] = field(default_factory=dict)
    """One page for each combination of sentences, by their keys."""
    cut: dict[tuple[str, ...], Page] = field(default_factory=dict)
    """The same, for the pages that do not fit."""
    keys: set[str] = field(default_factory=set)
    """The keys of all sentences on those pages."""


def check_screens(language: str, prompts: Iterable[Prompt]) -> ScreenReport:
    """Draws each prompt at every place of its cursor."""
    report = ScreenReport()
    for prompt in {appearance(prompt): prompt for prompt in prompts}.values():
        for page in pages(prompt, languages=[language]):
            phrases = required_phrases(page)
            keys = tuple(dict.fromkeys(key for phrase in phrases for key in _keys(phrase)))
            report.drawn += 1
            report.keys.update(keys)
            report.examples.setdefault(keys, page)
            if keys not in report.cut and _is_cut(page):
                report.cut[keys] = page
    return report


def _is_cut(page: Page) -> bool:
    """A letter that the fonts lack is reported once for its file, and not for every screen."""
    frame = render(page)
    if frame.fits:
        return False
    return all(map(can_draw, frame.text)) or any(line.endswith("…") for line in frame.text)


def _keys(value: Value) -> Iterator[str]:
    if isinstance(value, Text):
        yield value.key
        for _, inner in value.values:
            yield from _keys(inner)
    elif isinstance(value, tuple):
        for item in value:
            yield from _keys(item)


def sample_prompts() -> Iterator[Prompt]:
    """Yields the prompts of each game from its start to its end."""
    for game in map(load_game, game_ids()):
        for seed in _SEEDS:
            counts = game.rules.seat_counts
            seats = counts[-1] if seed % 2 else counts[0]
            match = simulate(game, seat_bots(game, [next(iter(game.bots))] * seats), seed)
            yield from _game_prompts(match)


def _game_prompts(match: Match) -> Iterator[Prompt]:
    game, rules = match.game, match.game.rules
    asked: Counter[str] = Counter()
    for state in match.states:
        status = rules.status(state)
        if status.to_act is not None:
            yield game.watch(rules.view(state, None), match.header.seats[-1])
            prompt = game.ask(rules.view(state, status.to_act), Random(0))
            asked[prompt.id] += 1
            deep = asked[prompt.id] <= _WALKS_OF_EACH_QUESTION
            yield from walk(prompt, _PROMPTS_IN_A_WALK if deep else 1)
    back = (back_choice(),)
    events = list(game.story(match.view(match.header.seats[0])))
    if match.status.over:
        yield replace(game.watch(match.view(None), None), choices=back)
        events += game.review(match.states)
    for event in events:
        yield Prompt("story", Text("table.story"), (event,), back)
