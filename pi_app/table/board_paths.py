"""Finds the choices that lead to each place on the board, so that a tap there can pick one."""

from collections.abc import Iterator

from pi_app.prompts import Ask, Play, Prompt

_DEPTH = 2
"""How far below a prompt to look for places: an exact square is a column and then a row."""

Path = tuple[str, ...]
"""The ids of the choices that lead down from a prompt."""


def shortest_paths(prompt: Prompt) -> dict[str, list[Path]]:
    """Returns, for each place that a decision can lead to, the shortest paths that get there."""
    paths: dict[str, list[Path]] = {}
    for place, path in sorted(_places(prompt, ()), key=lambda found: len(found[1])):
        # Only the shortest, so that a square is not also offered by column and row.
        if place not in paths or len(paths[place][0]) == len(path):
            paths.setdefault(place, []).append(path)
    return paths


def _places(prompt: Prompt, path: Path) -> Iterator[tuple[str, Path]]:
    for choice in () if prompt.secret else prompt.choices:
        if isinstance(choice.then, Play):
            yield from ((place, (*path, choice.id)) for place in choice.places)
        elif isinstance(choice.then, Ask) and len(path) < _DEPTH:
            yield from _places(choice.then.prompt(), (*path, choice.id))
