"""What the running table writes to its log. Whoever reads it must learn no secret."""

import logging

from pi_app.games.entries import Acted, Began, Entry, Marked, Noted, Seated

log = logging.getLogger("parlour")


def log_entry(entry: Entry) -> None:
    """Logs who did what kind of thing, and never the details: they include cards."""
    if isinstance(entry, Began):
        log.info("game %d: %s begins", entry.number, entry.header["game"])
    elif isinstance(entry, Acted):
        seat, kind = entry.action.get("seat", "-"), entry.action["do"]
        log.info("game %d: seat %s: %s", entry.number, seat, kind)
    elif not isinstance(entry, Marked | Noted | Seated):
        log.info("game %d: %s", entry.number, type(entry).__name__)


def log_failure(what: str, error: BaseException, how: str = "failed") -> None:
    """Logs where an error was raised, and not its message: a `KeyError` can name a card."""
    import traceback

    places = "".join(traceback.format_tb(error.__traceback__))
    cause = f" ({error.strerror})" if isinstance(error, OSError) and error.strerror else ""
    log.error("%s has %s: %s%s, at\n%s", what, how, type(error).__name__, cause, places)
