"""Loads a bot that somebody wrote in a file of their own, and checks what it plays."""

import json
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout, suppress
from dataclasses import field
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from pi_app.errors import IllegalAction, MalformedAction, ParlourError
from pi_app.games import fields
from pi_app.games.match import Match
from pi_app.games.registry import describe
from pi_app.model.frozen import frozen
from pi_app.prompts import Action
from pi_app.seats import Seat
from pi_app.system.textfile import read_text

MAX_BYTES = 4_000_000


@frozen
class Turn:
    """Holds all that a bot is told. docs/develop/writing-a-bot.md describes it to authors."""

    seat: Seat
    legal: list[dict[str, Any]]
    """The legal actions, spelt as `parlour replay --json` spells them."""
    pawns: dict[Seat, list[str]]
    view: Any = field(repr=False)
    """The game's own view for this seat, which holds no other seat's secrets."""
    rng: Random = field(repr=False)
    analysis: Callable[[], Mapping[str, Any]] = field(repr=False)
    """Works out the keys that `parlour replay --json --seat` adds for this seat."""


@frozen
class OwnBot:
    name: str
    """`FILE.py:FUNCTION`, as it was typed."""
    path: Path
    function: Callable[[Turn], object]

    def play(self, match: Match, seat: Seat, rng: Random, dice: Random) -> None:
        """Asks the bot and applies its action. Any fault of the bot raises `ParlourError`."""
        game, view = match.game, match.view(seat)
        pawns = {owner: list(places) for owner, places in game.rules.pawns(view).items()}
        turn = Turn(seat, _legal(match), pawns, view, rng, lambda: game.analysis(view))
        who = f"{self.name}, in seat {seat} on turn {match.status.turn},"
        try:
            # A bot may print to debug itself, and standard output may be JSON.
            with redirect_stdout(sys.stderr):
                answer = self.function(turn)
        except (Exception, SystemExit) as error:
            raise ParlourError(f"{who} raised {_located(error, self.path)}") from None
        try:
            intent = game.complete(view, _as_action(answer), rng)
            match.apply(_with_chance(match, intent, dice))
        except (MalformedAction, IllegalAction) as error:
            raise ParlourError(
                f"{who} returned an illegal action, {answer!r:.200}: {error}"
            ) from None


def is_own_bot(name: str) -> bool:
    """Returns whether a word of `--bots` is meant as `FILE.py:FUNCTION`, and not as a level."""
    return ":" in name or name.lower().endswith(".py")


def load_own_bots(names: list[str]) -> dict[str, OwnBot]:
    """Returns the bot for each `FILE.py:FUNCTION`. Each file is run once."""
    modules: dict[Path, ModuleType] = {}
    bots = {}
    for name in names:
        file, _, function_name = name.rpartition(":")
        if not (file and function_name.isidentifier()):
            raise ParlourError(f"{name!r:.200} must name a file and a function: FILE.py:FUNCTION")
        path = Path(file)
        if file.startswith("~"):  # a shell leaves the `~` after a comma as it is
            with suppress(RuntimeError):
                path = path.expanduser()
        if path not in modules:
            modules[path] = _run_file(path, f"parlour_bot_{len(modules)}")
        function = getattr(modules[path], function_name, None)
        if not callable(function):
            raise ParlourError(f"{path} has no function {function_name}{_offer(modules[path])}")
        bots[name] = OwnBot(name, path, function)
    return bots


def _run_file(path: Path, module_name: str) -> ModuleType:
    source = read_text(path, max_bytes=MAX_BYTES)
    module = sys.modules[module_name] = ModuleType(module_name)
    module.__file__ = str(path)
    # The bot may import the files beside it, as a script may.
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise ParlourError(f"{path} could not be loaded: {_located(error, path)}") from None
    return module


def _offer(module: ModuleType) -> str:
    own = [
        name
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    return f"; it has {', '.join(own[:12])}" if own else ""


def _located(error: BaseException, path: Path) -> str:
    """Describes an exception, with the last line of the bot's file that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    return describe(error) + (f" ({path.name}, line {lines[-1]})" if lines else "")


def _legal(match: Match) -> list[dict[str, Any]]:
    legal: list[dict[str, Any]] = _through_json(list(match.game.rules.legal(match.state)))
    return legal


def _through_json(value: object) -> Any:
    """Returns a copy with lists for tuples and dicts for mappings, as a record would read."""
    return json.loads(json.dumps(value, default=dict))


def _as_action(answer: object) -> Action:
    if isinstance(answer, Mapping):
        with suppress(TypeError, ValueError, RecursionError):
            action: Action = _through_json(answer)
            return action
    raise MalformedAction("an action is a dict of plain values, such as one of turn.legal")


def _with_chance(match: Match, intent: Action, dice: Random) -> Action:
    """Returns the action as a record spells it, with the dice that only the table may throw."""
    rules, state = match.game.rules, match.state
    with suppress(MalformedAction):  # an action that still lacks its dice cannot be read yet
        intent = rules.read(intent)
    for offered in _legal(match):
        if offered.items() <= _through_json(intent).items():
            by_chance = rules.chance(state, offered, Random(0)).keys() - offered.keys()
            if chosen := sorted(by_chance & intent.keys()):
                raise IllegalAction(f"leave out {fields.quoted(chosen[0])}: the table fills it in")
            return rules.read(rules.chance(state, intent, dice))
    raise IllegalAction(_why_illegal(match, intent))


def _why_illegal(match: Match, intent: Action) -> str:
    """Says why an action is not among the legal ones, unless the rules raise a better reason."""
    legal, rules = _legal(match), match.game.rules
    for key in ("do", "seat"):
        allowed = dict.fromkeys(fields.quoted(offered.get(key)) for offered in legal)
        if fields.quoted(intent.get(key)) not in allowed:
            return f'"{key}" must now be {" or ".join(allowed)}'
    rules.apply(match.state, rules.read(intent))
    return "it is not one of turn.legal"
