"""Quintet: five players hunt each other round a pentagon, and the survivor duels the sixth."""

from pi_app.games.protocol import Game
from pi_app.games.quintet.bots import levels
from pi_app.games.quintet.rules import referee
from pi_app.games.quintet.ui import (
    chores,
    decisions,
    geometry,
    lights,
    menu,
    moving,
    review,
    sounds,
    story,
    teaching,
    watching,
)
from pi_app.games.quintet.ui.things import THINGS

GAME = Game(
    id="quintet",
    rules=referee.RULES,
    bots={"novice": levels.novice, "regular": levels.regular, "expert": levels.expert},
    ask=lambda view, rng: decisions.ask(view, rng, chores.on_paper(view)),
    watch=lambda view, seat: watching.watch(view, seat, chores.on_paper(view)),
    ask_in_context=decisions.ask,
    watch_in_context=watching.watch,
    chores=chores.chores,
    said_by_chores=frozenset({"story.move", "story.move_both", "story.hides", "story.returns"}),
    lessons=teaching.lessons,
    rule_book=teaching.RULE_BOOK,
    has_secrets=False,
    notebook_levels=moving.LEVELS,
    first_level=moving.NO_HELP,
    story=story.story,
    menu=menu.menu,
    where=menu.where,
    review=review.review,
    sound=sounds.sound,
    things=THINGS,
    leds=geometry.LEDS,
    led_positions=geometry.LED_POSITIONS,
    led_place=1,
    lights=lights.lights,
    linger=chores.linger,
)
