"""Builds a seat's notebook, at the level of help that its player chose.

Deduction is the game, so `notes` never runs the engine: it shows what the player has seen with
their own eyes, and their own marks. The pages are imported on first use, to keep them and the
engine out of the launch.
"""

from pi_app.games.cluedo.rules.state import View
from pi_app.games.notebook import NotebookContext, NotebookSheet
from pi_app.prompts import Choice

LEVELS = ("off", "notes", "deduce", "odds")


def notebook(view: View, context: NotebookContext) -> tuple[Choice, ...]:
    from pi_app.games.cluedo.ui.notebook import pages

    return pages.notebook(view, context)


def sheet(view: View, context: NotebookContext) -> NotebookSheet | None:
    from pi_app.games.cluedo.ui.notebook import grid

    return grid.sheet(view, context)
