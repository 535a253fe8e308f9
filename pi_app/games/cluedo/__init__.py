"""Cluedo, on the classic floor plan."""

from collections.abc import Sequence
from typing import Any

from pi_app.games.cluedo.bots import BOTS
from pi_app.games.cluedo.bots.completion import complete
from pi_app.games.cluedo.rules.cards import WEAPONS
from pi_app.games.cluedo.rules.referee import OPTIONS, RULES
from pi_app.games.cluedo.rules.state import State, View
from pi_app.games.cluedo.ui.chores import chores, on_paper
from pi_app.games.cluedo.ui.decisions import ask
from pi_app.games.cluedo.ui.geometry import LED_POSITIONS
from pi_app.games.cluedo.ui.lessons import RULE_BOOK, lessons
from pi_app.games.cluedo.ui.lights import CELLAR, LEDS, lights
from pi_app.games.cluedo.ui.menu import menu, where, while_waiting
from pi_app.games.cluedo.ui.notebook import LEVELS, notebook, sheet
from pi_app.games.cluedo.ui.real_deck import ask_for_bot, real_hands
from pi_app.games.cluedo.ui.sounds import sound
from pi_app.games.cluedo.ui.story import story
from pi_app.games.cluedo.ui.things import THINGS
from pi_app.games.cluedo.ui.watching import linger, watch
from pi_app.games.protocol import Game, Renameable
from pi_app.text import Phrase

# The rooms are in reading order, which is how an error in a names file lists them.
_ROOMS = (
    *("kitchen", "ballroom", "conservatory", "dining_room", "billiard_room"),
    *("library", "lounge", "hall", "study"),
)


# These two need the counting engine, which a launch does not.
def _analysis(view: View) -> dict[str, Any]:
    from pi_app.games.cluedo.deduction import analysis

    return analysis(view)


def _review(states: Sequence[State]) -> Sequence[Phrase]:
    from pi_app.games.cluedo.ui.review import review

    return review(states)


GAME: Game[State, View] = Game(
    id="cluedo",
    rules=RULES,
    bots=BOTS,
    complete=complete,
    ask=lambda view, rng: ask(view, rng, on_paper(view)),
    watch=lambda view, seat: watch(view, seat, on_paper(view)),
    ask_in_context=ask,
    watch_in_context=watch,
    chores=chores,
    said_by_chores=frozenset(
        f"story.{key}" for key in ("weapon", "walked", "entered", "headed", "brought", "aside")
    ),
    while_waiting=while_waiting,
    lessons=lessons,
    rule_book=RULE_BOOK,
    story=story,
    menu=menu,
    where=where,
    options=OPTIONS,
    things=THINGS,
    renameable=(
        Renameable("weapons", WEAPONS, small=47, normal=58),
        Renameable("rooms", _ROOMS, small=40, normal=50),
    ),
    ask_for_bot=ask_for_bot,
    real_hands=real_hands,
    notebook_levels=LEVELS,
    notebook=notebook,
    sheet=sheet,
    analysis=_analysis,
    review=_review,
    sound=sound,
    leds=LEDS,
    led_positions=LED_POSITIONS,
    led_place=2,
    optional_leds=(CELLAR,),
    lights=lights,
    linger=linger,
)
