"""Collects the prompts of seeded games and of the table's menus, and draws them in a language."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args

from pi_app.buttons import Button
from pi_app.display import Frame, can_draw, render_parts
from pi_app.display.dialogues import appearance, pages, required_phrases, walk
from pi_app.games import game_ids, load_game
from pi_app.games.match import REAL_DICE, Header, Match
from pi_app.games.protocol import AnyGame, PromptContext
from pi_app.games.simulation import seat_bots, simulate
from pi_app.model.faults import Fault, Kind
from pi_app.prompts import Choice, Page, Prompt, Run, back_choice, route_to
from pi_app.seats import PUBLIC, SEATS
from pi_app.table import notices
from pi_app.table.lessons import lesson_prompt
from pi_app.testing import VirtualTable
from pi_app.text import Text, Value

_SEEDS = (1, 2, 3)
_WALKS_OF_EACH_QUESTION = 2
_PROMPTS_IN_A_WALK = 30
_RANDOM_PRESSES = 120


@dataclass
class ScreenReport:
    """Holds what was found by drawing the sample screens in one language."""

    drawn: int = 0
    examples: dict[tuple[str, ...], Page] = field(default_factory=dict)
    """One page for each combination of sentences, by their keys."""
    cut: dict[tuple[str, ...], Page] = field(default_factory=dict)
    """The same, for the pages that do not fit in normal text, or else in large text."""
    most_parts: int = 1
    """The greatest number of parts that a page takes in large text."""
    keys: set[str] = field(default_factory=set)
    """The keys of all sentences on those pages."""


def check_screens(language: str, prompts: Iterable[Prompt]) -> ScreenReport:
    """Draws each prompt at every place of its cursor, in both text sizes."""
    report = ScreenReport()
    for prompt in {appearance(prompt): prompt for prompt in prompts}.values():
        for page in pages(prompt, languages=[language]):
            phrases = required_phrases(page)
            keys = tuple(dict.fromkeys(key for phrase in phrases for key in _keys(phrase)))
            report.drawn += 1
            report.keys.update(keys)
            report.examples.setdefault(keys, page)
            for sized in (page, replace(page, large=True)):
                parts = render_parts(sized)
                report.most_parts = max(report.most_parts, len(parts))
                if any(map(_is_cut, parts)):
                    report.cut.setdefault(keys, sized)
    return report


def _is_cut(frame: Frame) -> bool:
    """A letter that the fonts lack is reported once for its file, and not for every screen."""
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
    """Yields the prompts of the lobby, and of each game from its start to its end."""
    yield from _lobby_prompts()
    yield from _fault_prompts()
    for game in map(load_game, game_ids()):
        for seed in _SEEDS:
            counts = game.rules.seat_counts
            seats = counts[-1] if seed % 2 else counts[0]
            match = simulate(game, seat_bots(game, [next(iter(game.bots))] * seats), seed)
            yield from _game_prompts(match)
            yield from _lesson_prompts(match)
        yield from _menu_prompts(match, len(match.actions) // 2)
        yield from _menu_prompts(match, len(match.actions))
        yield from _option_prompts(game)


def _game_prompts(match: Match) -> Iterator[Prompt]:
    game, rules = match.game, match.game.rules
    asked: Counter[str] = Counter()
    for state in match.states:
        status = rules.status(state)
        if status.to_act is not None:
            public = rules.view(state, None)
            # Some positions are shown for a paper board, and the others for a screen.
            paper = asked.total() % 3 != 0
            context = PromptContext(paper, tuple(game.chores(public)) if paper else ())
            yield game.watching(public, match.header.seats[-1], context)
            prompt = game.decision(rules.view(state, status.to_act), Random(0), context)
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


def _lesson_prompts(match: Match) -> Iterator[Prompt]:
    game, nothing = match.game, Run(lambda: None)
    views = (game.rules.view(state, seat) for state in match.states for seat in match.header.seats)
    for lesson in dict.fromkeys(lesson for view in views for lesson in game.lessons(view)):
        yield from walk(lesson_prompt(lesson.id, lesson.title, lesson, nothing, nothing))


def _fault_prompts() -> Iterator[Prompt]:
    for kind in get_args(Kind):
        fault = frozenset({Fault(kind, SEATS[-1], Button.RIGHT)})
        yield from notices.changes(frozenset(), fault) + notices.changes(fault, frozenset())


def _lobby_prompts() -> Iterator[Prompt]:
    with TemporaryDirectory() as folder, VirtualTable(folder) as table:
        for seat in SEATS:
            yield from _reachable(table, seat)
            table.press(seat, "ok")
            yield from _reachable(table, SEATS[0])


def _menu_prompts(match: Match, actions: int) -> Iterator[Prompt]:
    """Seats people at a table where the match has got this far, and opens their menus."""
    header, *lines = match.record()
    del header["bots"]
    with _table_at([header, *lines[:actions]]) as table:
        yield from _reachable(table, SEATS[-1])
        yield from _reachable(table, SEATS[0])
        for level in match.game.notebook_levels:
            _pick_in_menu(table, SEATS[0], "level", level)
            yield from _reachable(table, SEATS[0])
        _pick_in_menu(table, SEATS[0], "pause")
        yield from _reachable(table, SEATS[0])


def _option_prompts(game: AnyGame) -> Iterator[Prompt]:
    """Presses at random with every option on, since bots alone never see those questions."""
    seats = SEATS[: game.rules.seat_counts[-1]]
    options = dict.fromkeys((REAL_DICE, *(option.id for option in game.options)), True)
    rng = Random(0)
    with _table_at([Header(game, seats, options=options).line()]) as table:
        for _ in range(_RANDOM_PRESSES):
            for seat in seats:
                prompt = table.page(seat).prompt
                yield prompt
                if prompt.choices and not prompt.footnote:
                    table.press(seat, rng.choice(("ok", "ok", "right")))


@contextmanager
def _table_at(record: Sequence[Mapping[str, object]]) -> Iterator[VirtualTable]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "record.jsonl")
        file.write_text("\n".join(map(json.dumps, record)), encoding="utf-8")
        settings = Path(folder, "settings.toml")
        settings.write_text("table.lessons = false", encoding="utf-8")  # they would cover the game
        with VirtualTable(Path(folder, "state"), config=settings, record=file) as table:
            yield table


def _pick_in_menu(table: VirtualTable, seat: int, *choice_ids: str) -> None:
    """Picks these choices, as far as the menu offers them, and leaves the menu closed."""
    table.hold(seat, "right")
    for wanted in choice_ids:
        route = route_to(table.page(seat).prompt, partial(_has_id, wanted))
        table.pick(seat, *(step.id for step in route))
    if table.page(seat).prompt.id.partition(".")[0] == "menu":
        table.hold(seat, "right")


def _has_id(id: str, choice: Choice) -> bool:
    return choice.id == id


def _reachable(table: VirtualTable, seat: int) -> Iterator[Prompt]:
    yield table.page(PUBLIC).prompt
    yield from walk(table.page(seat).prompt, _PROMPTS_IN_A_WALK)
    table.hold(seat, "right")
    # The first walk starts the slow work, such as a notebook's odds, and the second shows it.
    for _ in range(2):
        yield from walk(table.page(seat).prompt, 4 * _PROMPTS_IN_A_WALK)
        table.settle()
    table.hold(seat, "right")
