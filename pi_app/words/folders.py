"""Finds the folder of each topic's catalogues, and so the folder of each game.

Nothing here imports a game, so a game's words can be read before, or without, its code.
"""

import importlib.util
import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

ENTRY_POINT_GROUP = "parlour.games"

_HERE = Path(__file__).parent
_TARGET = re.compile(r"([\w.]+)\s*(?::\s*([\w.]+))?\s*(?:\[.*\])?")


class GameSource(NamedTuple):
    """Says where a game is to be imported from."""

    id: str
    module: str
    attribute: str
    folder: Path | None
    """The folder that holds the module, `words/` and the assets. None if it cannot be found."""


def topics() -> dict[str, Path]:
    """Returns each topic's folder. Where two claim a name, the table's own comes first."""
    found = table_topics()
    first_claims = {source.id: source.folder for source in reversed(game_sources())}
    for game_id, folder in first_claims.items():
        if folder and (folder / "words" / "en.toml").is_file():
            found.setdefault(game_id, folder / "words")
    return found


def table_topics() -> dict[str, Path]:
    """Returns the folder of each topic that belongs to no game."""
    return {path.parent.name: path.parent for path in _HERE.glob("*/en.toml")}


@cache
def game_sources() -> tuple[GameSource, ...]:
    """Lists the folders under `pi_app/games/` by name, and then the entry points by name."""
    folders = sorted(path.parent for path in _HERE.parent.glob("games/*/__init__.py"))
    built_in = [GameSource(f.name, f"pi_app.games.{f.name}", "GAME", f) for f in folders]
    return (*built_in, *(_plug_in(name, target) for name, target in sorted(_entry_points())))


def _plug_in(name: str, target: str) -> GameSource:
    if not (parts := _TARGET.fullmatch(target)):
        return GameSource(name, target, "GAME", None)
    return GameSource(name, parts[1], parts[2] or "GAME", _folder_of(parts[1]))


def _folder_of(module: str) -> Path | None:
    # `find_spec` would import the packages above a dotted name, so it only gets the first.
    top, *below = module.split(".")
    try:
        spec = importlib.util.find_spec(top)
    except (ImportError, ValueError):
        return None
    if spec is None:
        return None
    if spec.submodule_search_locations is None:
        return Path(spec.origin).parent if spec.has_location and spec.origin else None
    for location in spec.submodule_search_locations:
        path = Path(location, *below)
        if (path / "__init__.py").is_file():
            return path
        if path.with_suffix(".py").is_file():
            return path.parent
    return None


def _entry_points() -> set[tuple[str, str]]:
    """Returns the name and target of each entry point in the group.

    `importlib.metadata` is slow to import, and one malformed package makes its search of all
    packages raise. So it is asked only about those whose list of entry points names the group.
    """
    found: set[tuple[str, str]] = set()
    seen: set[str] = set()
    for folder in _metadata_folders():
        # An earlier place on `sys.path` hides another version of the same package.
        package = folder.stem.partition("-")[0].lower()
        if package in seen:
            continue
        seen.add(package)
        with suppress(OSError, ValueError, TypeError):
            if ENTRY_POINT_GROUP.encode() in (folder / "entry_points.txt").read_bytes():
                from importlib.metadata import Distribution

                points = Distribution.at(folder).entry_points.select(group=ENTRY_POINT_GROUP)
                found |= {(point.name, point.value) for point in points}
    return found


def _metadata_folders() -> list[Path]:
    folders = []
    for place in sys.path:
        with suppress(OSError):
            names = os.listdir(place or ".")  # noqa: PTH208 - most names need no Path
            folders += [Path(place, n) for n in names if n.endswith((".dist-info", ".egg-info"))]
    return folders
