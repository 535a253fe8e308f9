"""Every stage of both games, as the kiosk and the page with every pod are sent it.

A real table is taken to each stage once, on the virtual clock. The languages and a crowd of people
with long names are then laid over its scene.
"""

import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from pi_app.games import load_game
from pi_app.games.match import Header, Match
from pi_app.model.results import Standing
from pi_app.seats import SEATS, STYLES
from pi_app.table import events
from pi_app.table.names import as_renamed
from pi_app.table.scene import OpenRequest, Scene, Score
from pi_app.text import Renamed, Text
from pi_app.web.invitation import invitation_json, qr_rows
from pi_app.web.kiosk.parts import kiosk_parts
from pi_app.web.simulator.parts import SimulatorParts
from pi_app.words import LANGUAGES
from tests.support.evening import Evening
from tests.support.layout import Layout, Stage

INVITATION = invitation_json("http://192.168.178.120:8606", "482913")
WIFI = {"name": "Parlour", "password": "kq7m-x3tp-9fhw", "qr": qr_rows("WIFI:S:Parlour;;")}
PLAYERS = {1: "Wilhelmina Vandenberghe", 3: "Marie-Madeleine Dupont", 4: "Bartholomew", 5: "Даша"}
HOUSE = (
    Renamed("cluedo.hall", "Grandma's Sewing Room", "Sewing"),
    Renamed("cluedo.rope", "Skipping Rope", "Skipping"),
)
RESULTS = tuple(
    Standing(name, 124 - rank, 60 - rank, rank % 4, 12)
    for rank, name in enumerate([*PLAYERS.values(), *(f"Grandchild {n}" for n in range(16))])
)
TONIGHT = tuple(Score(seat, PLAYERS.get(seat, ""), 6 - seat) for seat in SEATS)


class Recorded(NamedTuple):
    scene: Scene
    """As the table had it."""
    parts: dict
    """For each language, the crowded scene and the parts of the page with every pod."""


def bots_game(game_id, seed=3, seats=SEATS):
    game, streams = load_game(game_id), Random(seed)
    match = Match(Header(game, tuple(seats)))
    match.deal(streams)
    while not match.status.over:
        match.play(game.bots["novice"](match.view(match.status.to_act), streams), streams)
    return match


def cut(match, test, bots=()):
    """A copy of the match, up to the first state that passes."""
    copy = Match(replace(match.header, bots=dict.fromkeys(bots, "novice")))
    for action in match.actions:
        copy.apply(action)
        if test(copy.state):
            return copy
    raise AssertionError("the game never gets there")


@cache
def matches():
    cluedo, quintet = bots_game("cluedo"), bots_game("quintet")
    most = max(cluedo.state.public.suggestions, key=lambda asked: len(asked.passes))

    def asked(state):
        return most in state.public.suggestions

    accused = cut(cluedo, asked)
    wrong = {"suspect": "mustard", "weapon": "candlestick", "room": "conservatory"}
    accused.apply({"do": "accuse", "seat": most.seat, **wrong})
    real = Match(Header(cluedo.game, tuple(SEATS), options={"real_cards": True}))
    real.deal(Random(1))
    return {
        "real_cards": real,
        "roll": cut(cluedo, lambda state: True),
        "move": cut(cluedo, lambda state: state.public.dice and state.public.player == 2),
        "showing": cut(cluedo, lambda state: state.public.phase == "show"),
        "question": cut(cluedo, asked),
        "accused": accused,
        "solved": cut(cluedo, lambda state: state.public.phase == "over"),
        "for_two": cut(bots_game("cluedo", seats=(1, 2)), lambda s: s.public.phase == "peek"),
        "wait_for_ok": cut(quintet, lambda state: state.history.latest.move, bots=SEATS[1:]),
        "draw": cut(quintet, lambda state: len(state.position.draw.faces) == 4),
        "order": cut(quintet, lambda state: state.position.phase.value == "order"),
        "hunt": cut(quintet, lambda state: state.position.phase.value == "move"),
        "duel": cut(quintet, lambda state: state.history.latest.before.phase.value == "duel"),
        "survived": cut(quintet, lambda state: state.position.phase.value == "over"),
    }


def crowded(scene, language, alone):
    """The scene with long names, someone away, bots, and a long history of results."""

    def sitter(view):
        if view.seat == 6 or (alone and view.seat != alone):
            stand_in = "Christophe-Alexandre" if view.seat == 6 else None
            bot = "regular" if scene.status else None
            return replace(view, person=False, bot=bot, pod=None, notebook=None, stand_in=stand_in)
        return replace(view, person=True, name=PLAYERS.get(view.seat, ""), away=view.seat == 4)

    names = HOUSE + tuple(as_renamed(STYLES[seat].id, name) for seat, name in PLAYERS.items())
    return replace(
        scene,
        language=language,
        seats=tuple(map(sitter, scene.seats)),
        names=names,
        tonight=TONIGHT,
        results=RESULTS,
    )


@cache
def recorded():
    """Each stage, by its name."""
    stages = {}
    with tempfile.TemporaryDirectory() as folder:
        settings = 'table.pace = "wait"\n[web]\nkiosk = true\n[reader]\nkind = "rdm6300"\n'
        with Evening(Path(folder), settings=settings) as table:
            simulator = SimulatorParts(table.emulation)

            def record(name, *, alone=None, empty=False, **facts):
                table.settle()
                real, parts = replace(table.scene, **facts), {}
                for language in LANGUAGES:
                    scene = crowded(real, language, alone)
                    table.emulation.scene = replace(real, language=language) if empty else scene
                    parts[language] = table.emulation.scene, simulator.current()
                table.emulation.scene = table.emulation.service.table.scene()
                stages[name] = Recorded(real, parts)

            record("welcome", empty=True)
            table.press(1, "ok")
            record("lobby")
            for name, match in matches().items():
                table.send(events.OpenMatch(match))
                if name == "question":
                    table.menu(1, "Notebook level", "Odds")
                    table.hold(1, "right")
                    table.wait(20)
                record(name, alone={"question": 1, "move": 2, "for_two": 1}.get(name))
                if name == "question":
                    record("request", request=OpenRequest(3, PLAYERS[1], True, 27))
                    table.send(events.Announce(Text("faults.title"), Text("faults.saving_fix")))
                    record("notice")
                    table.wait(20)
                    table.send(events.Suspend())
                    record("paused")
    return stages


def on_the_kiosk(scene, invitation=INVITATION):
    return {**kiosk_parts(scene), "invitation": invitation}


def kiosk_stages(language):
    mains = {
        "welcome": ("#invitation .qr",),
        "lobby": ("#invitation .qr", "#wifi .qr", "#players li", "#results tr"),
        "request": ("#request h2", "#request .countdown"),
        "wait_for_ok": ("#turn", "#now p"),
        "solved": ("#finale h2", "#scores tr"),
        "survived": ("#finale h2", "#finale .die", "#scores tr"),
    }
    for name, stage in recorded().items():
        scene = stage.parts[language][0]
        hotspot = {"wifi": WIFI} if name in ("lobby", "question", "hunt") else {}
        parts = on_the_kiosk(scene, {**INVITATION, **hotspot})
        yield Stage(name, parts, scene.names, mains.get(name, ("#turn", "#late .qr")))


def deal_the_deck(page):
    page.click("#pull")
    page.locator(".pile .turn").first.click()


def close_the_drawer(page):
    page.click("#pull")


def simulator_stages(language):
    always = (".large .key", ".large canvas", ".small canvas")
    mains = {
        "lobby": ("#lobby li",),
        "move": ("#notebook li", "#notebook tr"),
        "question": ("#notebook li", "#notebook tr"),
        "showing": ("#notebook .cover",),
        "request": ("#request h2", "#request .countdown"),
        "solved": ("#finale button", "#finale tr"),
        "survived": ("#finale button", "#finale .die"),
    }
    first = {"real_cards": deal_the_deck, "roll": close_the_drawer}
    for name, stage in recorded().items():
        scene, parts = stage.parts[language]
        story = ("#log li:last-child",) if len(parts["story"]) > 8 else ()
        parts = {**parts, "deck": {"number": scene.number, "seed": 1}}
        main = (*always, *story, *mains.get(name, ()))
        yield Stage(name, parts, scene.names, main, first.get(name))


KIOSK = Layout(
    "/kiosk", "**/watch", ((800, 480), (480, 800), (1024, 768), (1920, 1080)), kiosk_stages
)
SIMULATOR = Layout(
    "/",
    "**/pods",
    ((1366, 641), (1280, 720), (1024, 768), (768, 1024), (1920, 1080)),
    simulator_stages,
)
