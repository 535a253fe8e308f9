"""Finds the folder of each topic's catalogues."""

from pathlib import Path

_HERE = Path(__file__).parent


def topics() -> dict[str, Path]:
    """Each topic's folder."""
    own = {path.parent.name: path.parent for path in _HERE.glob("*/en.toml")}
    games = _HERE.parent.glob("games/*/words/en.toml")
    return own | {path.parent.parent.name: path.parent for path in games}
