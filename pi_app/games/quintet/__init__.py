"""Quintet: five players hunt each other round a pentagon, and the survivor duels the sixth."""

from pi_app.games.protocol import Game
from pi_app.games.quintet.bots import levels
from pi_app.games.quintet.rules import referee
from pi_app.games.quintet.ui import (
    decisions,
    geometry,
    lights,
    menu,
    piece_moves,
    review,
    sounds,
    story,
    watching,
)
from pi_app.games.quintet.ui.things import THINGS

GAME = Game(
    id="quintet",
    rules=referee.RULES,
    bots={"novice": levels.novice, "regular": levels.regular, "expert": levels.expert},
    ask=decisions.ask,
    watch=watching.watch,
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
    linger=piece_moves.linger,
)
