"""A phone plays a whole game of Cluedo by taps on the board, in each browser engine."""

import time
from collections import Counter
from contextlib import contextmanager
from random import Random
from types import SimpleNamespace

import pytest

from pi_app.config.settings import Settings, TableSettings
from tests.support.browser import PATIENCE, chromium
from tests.support.evening import replayed
from tests.support.lan import served_lan
from tests.support.phone import HURRY, QUESTION
from tests.support.webkit import webkit

SPEED = 6  # a secret page closes after ten of the table's seconds
SETTINGS = Settings(table=TableSettings(pace="fast", pods=(), dim_minutes=0, sleep_minutes=0))
MOVES = 5

WATCH_FOR_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  console.error = (error) => errors.push(String(error));
  document.getElementById("board").style.transition = "none";
}"""

# Only where a finger would meet it. A board's mark lies under pieces, so the stage stands for it.
SPOT = """(selector) => {
  const element = document.querySelector(selector);
  if (!element) return null;
  if (element.matches("button")) element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const spot = [x + width / 2, y + height / 2];
  const meant = element.closest("#stage") ?? element;
  return width && meant.contains(document.elementFromPoint(...spot)) ? spot : null;
}"""

BOARD = """() => {
  const all = (selector, name) =>
    [...document.querySelectorAll(selector)].map(({ dataset }) => dataset[name]);
  return {
    squares: all(".reach-dot", "square"),
    rooms: all(".reach", "preview"),
    goal: all(".goal", "preview"),
    zoom: new DOMMatrix(getComputedStyle(document.getElementById("board")).transform).a,
  };
}"""


@contextmanager
def chromium_phone():
    with chromium() as browser:
        size = {"width": 390, "height": 844}
        page = browser.new_page(viewport=size, has_touch=True, is_mobile=True)
        yield SimpleNamespace(goto=page.goto, evaluate=page.evaluate, tap=page.touchscreen.tap)


@contextmanager
def webkit_phone():
    with webkit() as page:
        page.resize(450, 880)
        yield page


def until(check):
    deadline = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def tap(page, selector):
    page.tap(*until(lambda: page.evaluate(SPOT, selector)))


def aim(page, place):
    """Taps the board once, and waits until the table has marked just that place."""
    until(lambda: page.evaluate(QUESTION))
    tap(page, f'.reach-dot[data-square="{place}"], .reach[data-preview="{place}"]')
    until(lambda: page.evaluate(BOARD)["goal"] == [place])
    until(lambda: page.evaluate(QUESTION))


def choose(page, asked, choice):
    """Taps a choice, unless its question is a secret one that has closed by itself meanwhile."""
    selector = f'[data-serial="{asked["serial"]}"] [data-choice="{choice}"]'
    if spot := page.evaluate(SPOT, selector):
        page.tap(*spot)


def next_question(page, last):
    def is_new():
        asked = page.evaluate(QUESTION)
        return asked and asked["kind"] != "watch" and asked["serial"] != last and asked

    return until(is_new)


@pytest.mark.long
@pytest.mark.parametrize("phone", [chromium_phone, webkit_phone])
def test_a_whole_game_of_cluedo_is_won_by_taps_on_the_board(phone):
    rng, seen, zooms, aimed = Random(1), Counter(), [], []
    with phone() as page, served_lan(SETTINGS, seed=1, speed=SPEED) as (table, url, code):
        page.goto(f"{url}phone#{code}")
        page.evaluate(HURRY, SPEED)
        page.evaluate(WATCH_FOR_ERRORS)
        tap(page, '#seats [value="1"]')
        tap(page, "#sit .choice")
        asked = {"serial": None}
        while (asked := next_question(page, asked["serial"]))["kind"] != "finale":
            prompt, choices = asked["prompt"], asked["choices"]
            seen[prompt] += 1
            if asked["kind"] == "aim":
                board = page.evaluate(BOARD)
                zooms.append(board["zoom"])
                places = rng.sample(board["squares"], min(2, len(board["squares"])))
                for place in places + board["rooms"][:1]:
                    aim(page, place)
                aimed.append(place)
                asked = page.evaluate(QUESTION)
                tap(page, "#confirm")
                continue
            wanted = ["cluedo", "start", "roll", "suggest", "yes"]
            seen_enough = len(aimed) >= MOVES and seen["show.card"] and seen["see.card"]
            if seen_enough or prompt.startswith("accuse"):
                wanted = ["accuse", "yes", *replayed(table.service.record()).state.envelope]
            elif "accuse" in choices:
                choices.remove("accuse")
            choose(page, asked, next((c for c in wanted if c in choices), choices[0]))

        moves = [a for a in table.service.record() if a.get("do") == "move" and a["seat"] == 1]
        assert [move["to"] for move in moves] == aimed
        assert max(zooms) > 1.5
        assert {"suggest.weapon", "show.card", "see.card", "accuse.room"} <= set(seen)
        assert table.scene.status.winner == 1
        assert page.evaluate("() => document.querySelector('.laurel').textContent") == "1"
        assert page.evaluate("() => errors") == []
