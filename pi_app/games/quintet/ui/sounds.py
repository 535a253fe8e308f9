"""Says which of Quintet's actions the whole table hears."""

from pi_app.games.quintet.rules.view import View


def sound(view: View) -> str | None:
    event = view.history.latest
    return "murder" if event is not None and event.murders else None
