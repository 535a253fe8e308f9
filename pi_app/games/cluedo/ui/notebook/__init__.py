"""Builds a seat's notebook, at the level of help that its player chose.

Deduction is the game, so `notes` never runs the engine: it shows what the player has seen with
their own eyes, and their own marks. The pages are imported on first use, to keep them and the
engine out of the launch.
"""

from pi_app.games.cluedo.rules.cards import Card
from pi_app.games.cluedo.rules.state import Phase, View
from pi_app.games.cluedo.ui.phrases import text
from pi_app.games.notebook import NotebookContext, NotebookSheet
from pi_app.prompts import Ask, Choice, Prompt

LEVELS = ("off", "notes", "deduce", "odds")


def notebook(view: View, context: NotebookContext) -> tuple[Choice, ...]:
    from pi_app.games.cluedo.ui.notebook import pages

    return pages.notebook(view, context)


def is_dealt(view: View) -> bool:
    return view.seat is not None and view.public.phase not in (Phase.DEAL, Phase.ENTRY)


def notebook_choice(view: View, context: NotebookContext) -> Choice:
    def opened() -> Prompt:
        from pi_app.games.cluedo.ui.notebook import pages

        return pages.opened(view, context)

    return Choice("notebook", text("book.title"), Ask(opened))


def glance_choice(view: View, context: NotebookContext, kind: tuple[Card, ...]) -> Choice:
    """Returns the choice that shows the notebook at one kind of card, and that OK closes."""

    def opened() -> Prompt:
        from pi_app.games.cluedo.ui.notebook import pages

        return pages.glance(view, context, kind)

    return Choice("notebook", text("book.title"), Ask(opened))


def sheet(view: View, context: NotebookContext) -> NotebookSheet | None:
    from pi_app.games.cluedo.ui.notebook import grid

    return grid.sheet(view, context)
