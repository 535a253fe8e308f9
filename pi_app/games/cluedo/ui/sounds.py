"""Says which of Cluedo's actions the whole table hears."""

from pi_app.games.cluedo.rules.events import Accused
from pi_app.games.cluedo.rules.state import View


def sound(view: View) -> str | None:
    """Returns `wrong` after a wrong accusation, which with real cards is after the verdict."""
    history = view.public.history
    wrong = history and isinstance(history[-1], Accused) and not history[-1].right
    return "wrong" if wrong else None
