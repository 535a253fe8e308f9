"""Loads the games: the folders beside this module, and the entry points `parlour.games`.

A game is imported when it is first asked for. One that fails is left out, and `load_failures`
says why, so that somebody else's package can never keep the table from starting.
"""

import importlib
import logging
import re
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import cache
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from pi_app.errors import ParlourError
from pi_app.games import fields
from pi_app.games.protocol import AnyGame, Game
from pi_app.words.catalogues import english
from pi_app.words.entries import look_up
from pi_app.words.folders import GameSource, game_sources, table_topics

log = logging.getLogger("parlour")

_ID = re.compile(r"[a-z][a-z0-9_-]*")
# The first two are values of `lights.segments`, and the others begin the keys of names.
_RESERVED_IDS = {"auto", "dice", "players", "suspects"}


def game_ids() -> tuple[str, ...]:
    """Lists the games that load: the built-in folders by name, and then the plug-ins by name."""
    return tuple(source.id for source in game_sources() if isinstance(_load(source), Game))


def find_game(game_id: str) -> AnyGame | None:
    """Returns the game, or None if it is not installed or does not load. It imports no other."""
    source = _source(game_id)
    loaded = _load(source) if source else None
    return loaded if isinstance(loaded, Game) else None


def load_game(game_id: str) -> AnyGame:
    """Returns the game, or raises a `ParlourError` that says why there is none."""
    if game := find_game(game_id):
        return game
    if cause := load_failures().get(game_id):
        raise ParlourError(f"the game {game_id!r} could not be loaded: {cause}")
    raise ParlourError(f"unknown game {game_id!r}; the games are {', '.join(game_ids())}")


def game_named(typed: object) -> AnyGame:
    """Returns the game whose id somebody wrote, in any letter case, or raises `ParlourError`."""
    if isinstance(typed, str) and _source(game_id := typed.strip().lower()):
        return load_game(game_id)
    return load_game(fields.one_of(typed, game_ids(), "a game"))


def is_built_in(game_id: str) -> bool:
    """Returns whether the game is a folder under `pi_app/games/`. It imports nothing."""
    source = _source(game_id)
    return source is not None and source.module == f"pi_app.games.{game_id}"


def load_failures() -> Mapping[str, str]:
    """Says, in a line for each, why a folder or an entry point of this name was left out."""
    failures: dict[str, str] = {}
    for source in game_sources():
        if isinstance(cause := _load(source), str):
            earlier = failures.get(source.id)
            failures[source.id] = f"{earlier}; {cause}" if earlier else cause
    return failures


def game_folder(game_id: str) -> Path:
    """Returns the folder that holds a game's module, its `words/` and its assets."""
    load_game(game_id)
    source = _source(game_id)
    assert source and source.folder
    return source.folder


@cache
def game_module(game_id: str, name: str) -> ModuleType | None:
    """Imports an optional module of a game's folder, such as `web.scene`.

    Returns None if the game has no such module. One that fails to import is logged, and counts
    as missing.
    """
    source = _source(game_id)
    if not (source and source.folder and find_game(game_id)):
        return None
    path = source.folder.joinpath(*name.split("."))
    if not (path.with_suffix(".py").is_file() or (path / "__init__.py").is_file()):
        return None
    package = sys.modules[source.module].__package__
    try:
        return importlib.import_module(f"{package}.{name}" if package else name)
    except (Exception, SystemExit) as error:
        log.error("The module %s of the game %s is left out: %s", name, game_id, describe(error))
        return None


def describe(error: BaseException) -> str:
    """Puts an exception from somebody else's code on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")[:300]


def _source(game_id: str) -> GameSource | None:
    return next((source for source in game_sources() if source.id == game_id), None)


@cache
def _load(source: GameSource) -> AnyGame | str:
    """Returns the game, or the reason that it is left out."""
    target = f"{source.module}:{source.attribute}"
    if not _ID.fullmatch(source.id):
        return f"the id of {target} must be small letters, digits, _ or -, and start with a letter"
    if source.id in _RESERVED_IDS or source.id in table_topics():
        return f"{target} needs another id, since the table uses {source.id!r} itself"
    if (first := _source(source.id)) and first != source:
        return f"{target} needs another id, since {first.module} has {source.id!r}"
    try:
        # What a module prints must not end up in a command's JSON.
        with redirect_stdout(sys.stderr):
            module = importlib.import_module(source.module)
    except (Exception, SystemExit) as error:
        return f"importing {source.module} raised {describe(error)}"
    try:
        game = attrgetter(source.attribute)(module)
    except AttributeError:
        return f"{source.module} has no {source.attribute}"
    if not isinstance(game, Game):
        return f"{target} must be a Game, not a {type(game).__name__}"
    if game.id != source.id:
        return f"{target} has the id {game.id!r}, but is installed as {source.id!r}"
    if not game.bots:
        return f"{target} needs at least one bot"
    return _fault_in_words(source, game) or game


def _fault_in_words(source: GameSource, game: AnyGame) -> str | None:
    """Says what is wrong with a game's English words. A faulty translation falls back on them."""
    if source.folder is None:
        return f"{source.module} is not in a folder, so it has no words"
    path = source.folder / "words" / "en.toml"
    if not path.is_file():
        return f"{path} is missing"
    try:
        entries = english(source.id)
    except ParlourError as error:
        return str(error)
    names = (("names", thing, "name") for kind in game.renameable for thing in kind.ids)
    for key in (("title",), *names):
        entry = look_up(entries, key)
        if not (entry and isinstance(entry, str | dict)):
            return f"{path} has no {'.'.join(key)}"
    return None
