"""Which of Cluedo's actions the whole table hears."""

from pi_app.games.cluedo.rules.events import Accused
from pi_app.games.cluedo.rules.state import View


def sound(view: View) -> str | None:
    """With real cards, nothing is heard until the accuser has looked in the envelope."""
    history = view.public.history
    wrong = history and isinstance(history[-1], Accused) and not history[-1].right
    return "wrong" if wrong else None
