"""Every stage on the table's own screen, in each language, with long names.

Set PARLOUR_PICTURES to a folder to get a picture of each.
"""

import os
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from pi_app.table import events
from pi_app.web.touch.parts import touch_parts
from pi_app.words import LANGUAGES
from tests.support.axe import assert_accessible
from tests.support.evening import RED_IN_THE_LOUNGE, Evening, cluedo_record, replayed
from tests.support.lan import served_lan
from tests.support.layout import FedPage, misfits
from tests.support.phone import TOO_SMALL
from tests.support.table_stages import INVITATION, WIFI, crowded, matches
from tests.support.touch import ALONE, SETTINGS, Screen
from tests.web.test_layout import PLAIN

PHONES = ALONE + "\nweb.lan = true\ntable.pace = 'wait'\ntable.board = 'paper'"
PICTURES = os.environ.get("PARLOUR_PICTURES")
# The page is scaled as a whole, so only its shape can change the layout. Each language takes one.
OTHER_SIZES = dict(zip(LANGUAGES, ((1920, 1080), (480, 800), (1024, 768)), strict=False))
MAIN = {
    "lobby": ("#invitation .qr", "#wifi .qr", "[data-choice=cluedo]"),
    "request": ("#prompt .choice",),
    "spell": ("#prompt .choice",),
    "move": ("#confirm",),
    "hunt": ("#confirm",),
    "rooms": ("#prompt .playing-card",),
    "covered": ("#hold", "#done"),
    "show": ("#hold", "#prompt .playing-card"),
    "seen": ("#hold", "#prompt .playing-card"),
    "notebook-3": ("#notebook td button", "#notebook .playing-card"),
    "notebook-6": ("#notebook td button", "#notebook .playing-card", "[role=tab]"),
    "wait_for_ok": ("[data-choice=done]",),
    "order": ("[data-drag]", "#prompt button"),
    "dragged": ("#prompt button",),
    "solved": ("#finale h2", "#finale tr", "#prompt .choice"),
    "survived": ("#finale h2", "#finale tr", "#prompt .choice"),
}

pytestmark = pytest.mark.long


@cache
def sights():
    """The scene and the screen's view at each stage, by its name."""
    seen, quiet = {}, f"table.lessons = false\n{PHONES}"
    with tempfile.TemporaryDirectory() as folder, Evening(Path(folder), settings=quiet) as table:
        screen = Screen(table)

        def keep(name, *picks):
            screen.pick(*picks)
            table.settle()
            seen[name] = table.scene, screen.view

        def held(name, *command):
            assert screen.send(*command) is None
            keep(name)

        keep("welcome")
        for seat in range(1, 5):
            screen.send("sit", seat)
        keep("lobby")
        keep("spell", "players", "name", "new", "u57")
        table.send(events.OpenMatch(replayed(cluedo_record(*RED_IN_THE_LOUNGE))))
        table.wait(30)
        held("notebook-3", "peek", 2)
        screen.send("release")
        keep("rooms", "accuse", "mustard", "candlestick")
        keep("accuse", "conservatory")
        for _ in range(4):
            screen.send("back")
        keep("asked", "suggest", "white", "rope", "yes")
        keep("covered", "show")
        held("show", "hold")
        screen.pick("rope", "see")
        held("seen", "hold")
        screen.send("release")
        asker = table.phone()
        asker.join(1, "Bartholomeus")
        keep("request")
        screen.pick("yes")
        table.wait(15)
        keep("on-phone", "see")
        asker.send("menu")
        keep("watching")
        assert seen["on-phone"][1].cover == "phone" and screen.view.main.page.prompt.footnote
        asker.send("menu")
        for name, match in matches().items():
            table.send(events.OpenMatch(match))
            table.wait(30)
            keep(name)
            if name == "order":
                held("dragged", "tap", " ".join(screen.view.things[1:]))
            if name == "question":
                held("notebook-6", "peek", 3)
                screen.send("release")
                held("menu", "menu", 3)
                keep("help", "help")
                screen.send("back")
                screen.pick(screen.view.main.page.prompt.choices[1].id)
                held("secret-menu", "hold")
                screen.send("release")
                screen.send("menu")
                table.send(events.Suspend())
                keep("paused")
    return seen


def parts_of(name, language):
    scene, view = sights()[name]
    long = crowded(scene, language, None)
    people = (
        replace(named, person=real.person, bot=real.bot, away=False)
        for real, named in zip(scene.seats, long.seats, strict=True)
    )
    scene = replace(long, seats=tuple(people))
    page = replace(view.main.page, language=language, names=scene.names + view.main.page.names)
    view = replace(view, main=replace(view.main, page=page))
    invitation = {**INVITATION, "wifi": WIFI} if name == "lobby" else None
    return touch_parts(scene, view, invitation), scene.names


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_stage_fits_and_can_be_touched(browser, language):
    faults, sizes = {}, [(800, 480), OTHER_SIZES.get(language, (1366, 641))]
    with served_lan(SETTINGS) as table:
        fed = FedPage(browser, f"{table.url}kiosk", "**/touch/socket")
        if not PICTURES:
            fed.page.evaluate(PLAIN)
        for number, name in enumerate(sights()):
            parts, names = parts_of(name, language)
            what = parts["touch"]["peeking"] or (parts["prompt"]["secret"] and "prompt")
            page = fed.show(parts, names)
            if what:
                page.dispatch_event(f"[data-hold='{what}']", "pointerdown")
            for width, height in sizes:
                fed.resize(width, height)
                page.evaluate("dispatchEvent(new Event('resize'))")
                fed.show({**parts, "redraw": width}, names)
                main = MAIN.get(name, ("#prompt h2", "#prompt .first, #prompt h2"))
                found = misfits(page, ("#plates li", *main)) + page.evaluate(TOO_SMALL)
                if found:
                    faults[f"{name} at {width}x{height}"] = found
                if PICTURES:
                    page.screenshot(path=Path(PICTURES) / f"{language}-{name}-{width}.png")
            if number % len(LANGUAGES) == list(LANGUAGES).index(language):
                assert_accessible(page)
            page.dispatch_event("body", "pointerup")
            sizes.reverse()
        fed.page.close()

    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())
    assert fed.errors == []
