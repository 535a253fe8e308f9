"""Gives `config.naming` the things that the installed games let a house rename."""

from contextlib import suppress

from pi_app.config.naming import SUSPECTS, Clash, Kind, first_clash
from pi_app.errors import ParlourError
from pi_app.games.registry import game_ids, load_failures, load_game
from pi_app.text import Names
from pi_app.words.catalogues import english


def name_kinds() -> tuple[Kind, ...]:
    """Lists the suspects, who are the seats of every game, and then each game's own kinds."""
    own = (
        Kind(kind.section, game.id, kind.ids, {"small": kind.small, "normal": kind.normal})
        for game in map(load_game, game_ids())
        for kind in game.renameable
    )
    return SUSPECTS, *own


def ids_of_failed_games() -> frozenset[str]:
    """Returns the ids under `[names]` in the words of the games that did not load."""
    ids: set[str] = set()
    for game_id in load_failures():
        with suppress(KeyError, ParlourError, TypeError):
            ids.update(english(game_id)["names"])
    return frozenset(ids)


def clash(names: Names) -> Clash | None:
    """Returns the first name that two things of one installed game would share."""
    return first_clash(names, name_kinds())
