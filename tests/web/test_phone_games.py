"""A whole game of Quintet in Chromium: two phones, a pod and bots, with the kiosk open."""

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
LABEL_PIXELS = "(text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"


def match_of(table):
    return replayed(table.service.record())


def press(table, button):
    for down in (True, False):
        table.bench.drive(POD, button, down)
        time.sleep(0.012)


def play_the_phone(phone, seen):
    """Takes the first choice, and aims on the board."""
    asked = phone.question()
    if not asked or asked["kind"] in ("watch", "finale"):
        return
    prompt, choices = asked["prompt"], asked["choices"]
    seen[prompt] += 1
    if asked["kind"] == "aim":
        target = "#board .goal" if seen[prompt] == 1 else "#confirm"
    else:
        choice = next(c for c in choices if c != "setup")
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
            play_the_phone(phones[1], seen)
        elif scene.status.to_act == POD:
            press(table, Button.OK)
        elif scene.status.to_act in phones:
            play_the_phone(phones[scene.status.to_act], seen)
        else:
            time.sleep(0.01)


@pytest.mark.long
def test_a_whole_game_outlives_a_reload_and_a_restart(tmp_path):
    options = {"state_dir": tmp_path, "seed": 1, "speed": SPEED, "lessons": True}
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
        red.choose("quintet", "start")
        assert sum(bool(seat_view.bot) for seat_view in table.scene.seats) == 3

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
        assert {"quintet.draw", "quintet.roll", "quintet.move"} <= set(seen)
        for phone in phones.values():
            phone.page.wait_for_selector("#prompt[data-kind=finale] .laurel")
            assert phone.page.text_content(".laurel") == str(table.scene.status.winner)
            assert phone.errors == []
        assert "Rejouer" in yellow.says()
        kiosk.wait_for_selector("#finale .laurel")
        assert_accessible(red.page)
        red.page.set_viewport_size({"width": 640, "height": 360})
        assert red.page.eval_on_selector(".room-name", LABEL_PIXELS) >= 10
