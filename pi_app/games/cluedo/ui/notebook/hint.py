"""Tells a player what the expert bot would do with their seat's knowledge."""

from dataclasses import replace
from functools import partial

from pi_app.games.cluedo.bots import advice
from pi_app.games.cluedo.deduction import Contradiction, count, evidence
from pi_app.games.cluedo.rules.cards import Card
from pi_app.games.cluedo.rules.state import View
from pi_app.games.cluedo.ui.notebook.book import overruled_in
from pi_app.games.cluedo.ui.phrases import blanks, card_names, text
from pi_app.games.notebook import NotebookContext
from pi_app.prompts import Prompt, booklet
from pi_app.text import Phrase


def hint(view: View, context: NotebookContext) -> Prompt:
    public = view.public
    key = "hint", evidence(view), len(public.history), tuple(public.pawns.items()), public.dice
    said, cards = context.later(key, partial(_advise, view)) or (text("book.thinking"), ())
    page = booklet("hint", text("hint.title"), ((said,),), secret=True)
    return replace(page, cards=card_names(cards))


def _advise(view: View) -> tuple[Phrase, tuple[Card, ...]]:
    """Returns the advice, and the cards that it names."""
    if (turn := overruled_in(view)) is not None:
        return text("book.overruled", turn=turn), ()
    try:
        count(evidence(view))
    except Contradiction as slip:
        return text("book.misfit", turn=slip.turn), ()
    best = advice(view)
    if best.accuse:
        return text("hint.accuse", **blanks(best.accuse)), best.accuse
    here = view.seat is not None and view.public.pawns[view.seat] == best.room
    cards = best.suspect, best.weapon, best.room
    return text("hint.ask" if here else "hint.head", **blanks(cards)), cards
