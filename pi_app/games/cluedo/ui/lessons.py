"""Teaches the game: a lesson when an idea first matters, and all the rules as a booklet."""

from pi_app.games.cluedo.rules.referee import open_actions
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.games.cluedo.ui.phrases import text
from pi_app.games.protocol import Lesson
from pi_app.prompts import Pages
from pi_app.seats import Seat

_RULES = ("goal", "cards", "move", "passage", "suggest", "show", "summoned", "accuse")
_LESSONS = {
    "goal": ("goal", "cards"),
    "row": ("row", "peek"),
    "move": ("rooms",),
    "passage": ("passage",),
    "suggest": ("suggest", "show"),
    "show": ("answer",),
    "summoned": ("summoned",),
    "notebook": ("notebook",),
    "accuse": ("accuse",),
}


def _pages(*topics: str) -> Pages:
    return tuple((text(f"help.{topic}"),) for topic in topics)


RULE_BOOK = _pages(*_RULES, "row", "peek")


def help_pages(public: Public) -> Pages:
    """Returns the rules as they apply to this game, and then the buttons."""
    rules = ("walk" if topic == "move" and public.own_board else topic for topic in _RULES)
    return _pages(*rules, *(("row", "peek") if public.row_size else ()), "buttons")


def lessons(view: View) -> tuple[Lesson, ...]:
    """Returns the lessons for this moment only, so that they never pile up."""
    public, seat = view.public, view.seat
    if seat is None or seat in public.out or not public.turn or public.phase is Phase.OVER:
        return ()
    matters = _what_matters(public, seat)
    return tuple(
        Lesson(id, text(f"lesson.{id}"), _pages(*topics))
        for id, topics in _LESSONS.items()
        if matters[id]
    )


def _what_matters(public: Public, seat: Seat) -> dict[str, bool]:
    kinds = open_actions(public) if public.to_act == seat else ()
    between_turns = public.phase is Phase.START
    starting = between_turns and public.turn <= public.seats.index(seat) + 1
    questions = sum(question.seat == seat for question in public.suggestions)
    return {
        "goal": starting,
        "row": starting and public.row_size > 0,
        "move": "move" in kinds or "walk" in kinds,
        "passage": "passage" in kinds,
        "suggest": "suggest" in kinds,
        "show": "show" in kinds,
        "summoned": seat in public.summoned and between_turns and not starting,
        "notebook": between_turns and questions == 1,
        "accuse": between_turns and questions > 1,
    }
