"""Finds what a game brings to the pages: its drawing, its static files and its captions.

docs/develop/pages.md describes them. A game that has none still plays, with no board.
"""

from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from pi_app.games.registry import find_game, game_folder, game_module
from pi_app.words import catalogue

_LAYOUTS = (("web/static", "web.scene"), ("static", "scene"))
"""Where the static files and the module may be. The first release had the second layout."""


def game_static(game_id: str) -> Path | None:
    """Returns the folder that is served as `/games/<id>/`, if the game has one."""
    if find_game(game_id) is None:
        return None
    folders = (game_folder(game_id) / static for static, _ in _LAYOUTS)
    return next((folder for folder in folders if folder.is_dir()), None)


def has_script(game_id: str, name: str) -> bool:
    """Returns whether the game's static files include this one."""
    static = game_static(game_id)
    return static is not None and (static / name).is_file()


@cache
def scene_module(game_id: str) -> ModuleType | None:
    """Returns the module with `board(words)` and `position(view)`, if the game draws a board."""
    if not has_script(game_id, "board.js"):
        return None
    return next(filter(None, (game_module(game_id, name) for _, name in _LAYOUTS)), None)


def game_words(game_id: str, table: str, language: str) -> dict[str, Any]:
    """Returns one table of a game's catalogue, or an empty one if it has no such table."""
    words = catalogue(game_id, language).get(table)
    return words if isinstance(words, dict) else {}
