"""Whole evenings in Chromium: two phones, a pod and bots, with the kiosk open."""

import time
from collections import Counter
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from pi_app.buttons import Button
from pi_app.config.settings import ButtonSettings, Settings, TableSettings
from tests.support.axe import assert_accessible
from tests.support.browser import PATIENCE, chromium
from tests.support.evening import replayed
from tests.support.lan import served_lan
from tests.support.phone import Phone

SPEED = 12
POD = 3
# On a busy machine a press may last long, and it must not become a hold.
SETTINGS = Settings(
    table=TableSettings(pace="fast", pods=(POD,), dim_minutes=0, sleep_minutes=0),
    buttons=ButtonSettings(hold_seconds=60),
)
TURNS_OF_CLUEDO = 16


def match_of(table):
    return replayed(table.service.record())


def press(table, button):
    for down in (True, False):
        table.bench.drive(POD, button, down)
        time.sleep(0.012)


def play_the_pod(table):
    text = " ".join(table.text(POD))
    press(table, Button.RIGHT if "Not in your hand" in text or "Accuse" in text[-8:] else Button.OK)


def play_the_phone(phone, table, seen):
    """Takes the first choice, and aims on the board. In the end it knows the answer."""
    asked = phone.question()
    if not asked or asked["kind"] in ("watch", "finale"):
        return
    prompt, choices, scene = asked["prompt"], asked["choices"], table.scene
    seen[prompt] += 1
    if asked["kind"] == "aim":
        target = "#board .goal" if seen[prompt] == 1 else "#confirm"
    elif scene.game.id == "cluedo" and scene.status.turn > TURNS_OF_CLUEDO:
        wanted = ("accuse", "yes", *match_of(table).state.envelope)
        target = f'[data-choice="{next((c for c in choices if c in wanted), choices[0])}"]'
    elif prompt.startswith("accuse"):  # a secret page closed under the finger
        target = "#prompt .back"
    else:
        choice = next(c for c in choices if c not in ("accuse", "setup"))
        target = f'[data-choice="{choice}"]'
    phone.touch(target)
    phone.pause_until_answered(asked)


def play(table, phones, seen, until):
    progress, since = None, time.monotonic()
    while not until(table.scene):
        scene = table.scene
        if (now := (len(match_of(table).actions), scene.paused)) != progress:
            progress, since = now, time.monotonic()
        assert time.monotonic() - since < PATIENCE, [p.says() for p in phones.values()]
        if scene.paused:
            play_the_phone(phones[1], table, seen)
        elif scene.status.to_act == POD:
            play_the_pod(table)
        elif scene.status.to_act in phones:
            play_the_phone(phones[scene.status.to_act], table, seen)
        else:
            time.sleep(0.01)


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "bots", "seed", "prompts"),
    [
        ("cluedo", 1, 1, {"move", "suggest.weapon", "show.card", "see.card", "accuse.room"}),
        ("quintet", 3, 1, {"quintet.draw", "quintet.roll", "quintet.move"}),
    ],
)
def test_a_whole_game_outlives_a_reload_and_a_restart(tmp_path, game, bots, seed, prompts):
    options = {"state_dir": tmp_path, "seed": seed, "speed": SPEED}
    seen = Counter()
    with chromium() as browser, ExitStack() as service:
        table, url, code = service.enter_context(served_lan(SETTINGS, **options))
        kiosk = browser.new_page(viewport={"width": 800, "height": 480}, reduced_motion="reduce")
        kiosk.goto(f"{url}kiosk")
        red = Phone(browser, url, code, speed=SPEED).sit(1, "Red")
        yellow = Phone(browser, url, code, (390, 844), SPEED).sit(2, language="fr")
        phones = {1: red, 2: yellow}
        deadline = time.monotonic() + PATIENCE
        while not table.scene.seats[POD - 1].person:
            assert time.monotonic() < deadline
            press(table, Button.OK)
            time.sleep(0.2)
        red.choose(game, *(("bots", str(bots)) if game == "cluedo" else ()), "start")
        assert sum(bool(seat_view.bot) for seat_view in table.scene.seats) == bots

        play(table, phones, seen, lambda scene: scene.status.turn > 4)
        yellow.page.reload()
        play(table, phones, seen, lambda scene: scene.status.turn > 8)
        so_far = list(match_of(table).actions)
        service.close()
        red.page.wait_for_selector("#offline")
        table, *_ = service.enter_context(served_lan(SETTINGS, port=urlsplit(url).port, **options))
        red.is_asked("paused")
        play(table, phones, seen, lambda scene: scene.status.over)

        assert list(match_of(table).actions)[: len(so_far)] == so_far
        assert prompts <= set(seen)
        for phone in phones.values():
            phone.page.wait_for_selector("#prompt[data-kind=finale] .laurel")
            assert phone.page.text_content(".laurel") == str(table.scene.status.winner)
            assert phone.errors == []
        assert "Rejouer" in yellow.says()
        kiosk.wait_for_selector("#finale .laurel")
        assert_accessible(red.page)
