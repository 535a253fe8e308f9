"""This checks that every installed game loads. The table leaves out any that does not."""

from collections.abc import Iterator

from pi_app.doctor.findings import Check, CheckStatus
from pi_app.games.registry import game_ids, load_failures

_FIX = (
    "Correct or upgrade its package, or remove that with `pip uninstall`, in the Python "
    "environment that runs Parlour. Then restart the table. Its stored games are kept."
)


def check_games() -> Iterator[Check]:
    """Yields a check that lists the games that load, and a failure for each one that does not."""
    if loaded := game_ids():
        yield Check(CheckStatus.OK, "Games", ", ".join(loaded))
    for name, cause in load_failures().items():
        found = f"It does not load, so it is left out: {cause.rstrip('.')}."
        yield Check(CheckStatus.FAIL, f"Game {name}", found, _FIX)
