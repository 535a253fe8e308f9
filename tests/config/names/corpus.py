"""Screens of both games and the table, one for each way that names can stand on them."""

import re
from dataclasses import replace
from itertools import product

from pi_app.games.cluedo import GAME as CLUEDO
from pi_app.games.cluedo.rules.cards import CARDS, ROOMS, SUSPECTS, WEAPONS
from pi_app.games.cluedo.rules.events import Accused, Moved, Showed, Suggested
from pi_app.games.cluedo.rules.state import Phase, Shown
from pi_app.games.quintet import GAME as QUINTET
from pi_app.prompts import Prompt, back_choice
from pi_app.table.notices import notice
from pi_app.table.places import Handover
from pi_app.table.story import handover_text
from pi_app.text import Text, seat_name
from tests.games.cluedo.evening import bot_game
from tests.games.cluedo.test_screens import after, first_screens, views
from tests.games.quintet import test_screens as quintet
from tests.support.evening import RED, RED_IN_THE_LOUNGE, cluedo_record
from tests.support.screens import walk
from tests.table.test_screens_fit import everything_on

KINDS = {"suspect": SUSPECTS, "weapon": WEAPONS, "room": ROOMS}
KIND_OF = {thing: kind for kind, things in KINDS.items() for thing in things}
WIDE = ("candlestick", "dining_room", "study")
"""In some language, the game's own short form is wider than a house's may be."""
KIND_OF |= {thing: thing for thing in WIDE}
NAME = re.compile(rf"Name\(key='\w+\.({'|'.join(CARDS)})'[^)]*\)")


def story(sentences):
    return (Prompt("story", "", (line,), (back_choice(),)) for line in sentences)


def cluedo():
    for seed in range(3):
        match = bot_game(seed, rashness=0.08)
        prompts = [prompt for view in views(match) for prompt in first_screens(view)]
        yield from prompts
        for root in {prompt.id: prompt for prompt in prompts}.values():
            yield from walk(root, limit=12)
        view = match.view(match.header.seats[0])
        yield from story(CLUEDO.story(view))
        everything = tuple(Shown(1, by, 1, card) for card in CARDS for by in (2, 4, 5))
        for hand in view.hand, ROOMS[:6], SUSPECTS, WEAPONS, CARDS[::4], CARDS[5:7] + ROOMS[:4]:
            for item in CLUEDO.menu(replace(view, hand=hand, seen=everything)):
                yield item.then.prompt()
    rooms = "hall", "lounge", "study", "dining_room"
    for weapon, room, *origins in product(("rope", "candlestick"), rooms, rooms, rooms):
        cards = "green", weapon, room
        asked = Suggested(1, 1, cards, *origins, (2, 3, 4, 5), 6)
        unrefuted = replace(asked, passes=(2, 3, 4, 5, 6), shower=None)
        yield from first_screens(after(asked, phase=Phase.SHOW))
        yield from first_screens(after(asked, Showed(1, 1, 6), phase=Phase.FINISH))
        yield from first_screens(after(unrefuted, phase=Phase.FINISH))
    yield from first_screens(after(Moved(1, 1, "hall", "W14"), phase=Phase.FINISH))
    yield from first_screens(after(Moved(1, 1, "hall", "lounge"), phase=Phase.ENTERED, dice=(6, 6)))
    yield from first_screens(after(Accused(1, 1, cards, False, "G17")))
    over = replace(after(phase=Phase.OVER, winner=1), solution=cards)
    yield replace(CLUEDO.watch(over, None), choices=(back_choice(),))


def quintet_games():
    plays = list(quintet.all_plays())
    for play in plays:
        yield from quintet.screens(play)
    for play in plays[::10]:
        yield from (item.then.prompt() for item in QUINTET.menu(play.view))
        yield from story(QUINTET.story(play.view))


def the_table(evening):
    table = evening()
    for seat in range(1, 7):
        table.choose(seat, "Join")
        if seat in (1, 6):
            yield from everything_on(table)
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), folder="playing")
    for pod, labels in [
        (RED, ("Take it back",)),
        (6, ("Seats", "Mustard", "Take this seat", "Yes")),
        (6, ("Pause",)),
    ]:
        table.menu(pod, *labels)
        yield from everything_on(table)
    blanks = {"who": seat_name(4), "pod": 6}
    for kind in ("left", "stand_in", "back", "taken", "moved"):
        yield notice(Text("table.seats"), handover_text(0, Handover(0, 4, kind, "", "")))
    for key in ("refused", "pass_pod"):
        yield notice(Text("table.took_back", **blanks), Text(f"table.{key}", **blanks))


def distinct(prompts):
    """Each choice as a prompt of its own. With every name at the limit, one room is as another."""
    found = {}
    for prompt in prompts:
        for choice in prompt.choices or (None,):
            own = (choice.label, choice.lines) if choice else ()
            look = repr((prompt.title, prompt.headline, prompt.lines, own))
            if NAME.search(look):
                picture = (choice and choice.picture) or prompt.picture
                shape = NAME.sub(lambda name: KIND_OF[name[1]], look)
                key = shape, picture and len(picture.columns), len(prompt.choices) > 1
                key += (len(prompt.dice),)
                if key not in found:
                    choices = (choice,) * min(len(prompt.choices), 2)
                    found[key] = replace(prompt, choices=choices)
    return list(found.values())
