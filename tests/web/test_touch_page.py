"""People play on one 800x480 touchscreen in real Chromium, with no pod and no phone."""

import json
import re
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from urllib.parse import urlsplit

import pytest

from pi_app.buttons import Button
from pi_app.config.settings import TableSettings
from pi_app.games.cluedo.rules.board import distance
from pi_app.games.cluedo.rules.cards import ROOMS
from pi_app.games.match import Match
from tests.support.browser import PATIENCE
from tests.support.evening import _route, cluedo_record, replayed
from tests.support.lan import served_lan
from tests.support.phone import HURRY, MIDDLE, READY
from tests.support.table_stages import bots_game
from tests.support.touch import ASKED, SETTINGS, record_file

SPEED = 12
# Whatever is drawn from a secret: a secret prompt, a hand, a notebook, and a screen reader's words.
SECRETS = """() => document.querySelectorAll("[data-secret=true], #notebook *").length
  + Number(document.querySelector("[data-prompt=covered]") !== null
    && !document.getElementById("spoken").textContent.startsWith("Only for"))"""

pytestmark = pytest.mark.long


class Players:
    """They only touch the screen. Every update is checked for a secret that nobody is holding."""

    def __init__(self, browser, served, query="", size=(800, 480)):
        self.table = served.emulation
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.page = page = browser.new_page(
            viewport=viewport, has_touch=True, reduced_motion="reduce"
        )
        self.faults, self.may_see = [], False
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda m: m.type == "error" and self.faults.append(m.text))
        page.on("websocket", lambda socket: socket.on("framereceived", self._received))
        page.add_init_script(f"({HURRY})({SPEED})")
        page.goto(served.url + query)
        page.wait_for_selector(READY)
        self._glass = page.context.new_cdp_session(page)

    def _received(self, text):
        update = {} if text == "pong" else json.loads(text)
        secret = update.get("prompt", {}).get("secret") or update.get("notebook")
        if (secret or update.get("marks", {}).get("byKey")) and not self.may_see:
            self.faults.append(f"sent unasked: {text}")

    @property
    def view(self):
        return self.table.service.table.touch_view()

    @property
    def match(self):
        return replayed(self.table.service.record())

    def until(self, check):
        for _ in range(PATIENCE * 50):
            if check():
                return
            self.page.wait_for_timeout(20)
        pytest.fail(f"stuck at {self.view.main.page.prompt.id}: {self.faults}")

    def caught_up(self):
        """Waits until the page shows the table's question, and takes a tap."""
        ready = "(wanted) => document.querySelector(wanted) !== null"
        self.until(
            lambda: self.page.evaluate(ready, f"{READY}[data-serial='{self.view.main.serial}']")
        )

    def where(self, selector):
        self.until(lambda: self.page.locator(selector).count())
        reach = f"(each) => (each.scrollIntoView({{ block: 'nearest' }}), ({MIDDLE})(each))"
        return self.page.eval_on_selector(selector, reach)

    def fingers(self, kind, *points):
        touches = [{"x": x, "y": y, "id": id} for id, (x, y) in points]
        self._glass.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def tap(self, selector):
        """Taps something that leads to another question."""
        self.caught_up()
        assert self.page.evaluate(SECRETS) == 0
        serial = self.view.main.serial
        self.page.touchscreen.tap(*self.where(selector))
        self.until(lambda: self.view.main.serial != serial)

    def choose(self, *ids):
        for id in ids:
            self.tap(f"[data-choice='{id}']")

    @contextmanager
    def holding(self, what="prompt", end="touchEnd"):
        """Yields the finger. The secret must leave the page as soon as it lifts."""
        self.caught_up()
        assert self.page.evaluate(SECRETS) == 0
        finger, self.may_see = (0, self.where(f"[data-hold='{what}']")), True
        self.fingers("touchStart", finger)
        self.page.wait_for_selector(f"{READY}[data-secret=true], #notebook table")
        yield finger
        self.page.wait_for_timeout(150)  # a finger comes to rest, or it would be a fling
        self.fingers(end)
        self.page.wait_for_selector("body:not(.holding)")
        assert self.page.evaluate(SECRETS) == 0
        self.until(lambda: not (self.view.peeking or self.view.main.page.prompt.secret))
        self.page.wait_for_timeout(300)  # for an update that was already on its way
        self.may_see = False

    def slide_to(self, selector):
        self.fingers("touchMove", (0, self.where(selector)))

    def tap_with_another_finger(self, first, selector):
        second = 1, self.where(selector)
        self.fingers("touchStart", first, second)
        self.fingers("touchEnd", second)

    def move_to(self, place):
        """Taps the board, and confirms."""
        self.caught_up()
        mark = f"#board :is([data-preview='{place}'], [data-square='{place}'])"
        self.page.touchscreen.tap(*self.page.eval_on_selector(mark, MIDDLE))
        self.page.wait_for_selector(f"#board .goal[data-preview='{place}']", state="attached")
        self.tap("#confirm")

    def enact(self, action):
        intent = {key: value for key, value in action.items() if key != "dice"}
        for index in _route(self.view.main.page, intent):
            self.caught_up()
            id = self.view.main.page.prompt.choices[index].id
            if self.page.locator(f"[data-way='{id}']").count():
                self.page.tap(f"[data-way='{id}']")
                self.page.wait_for_selector(f"[data-way='{id}'].current")
                self.tap("#confirm")
            else:
                self.choose(id)

    def to_act(self):
        """Waits for a person's decision, and returns its prompt, or None once the game is over."""
        prompt = None

        def asked():
            nonlocal prompt
            main, status = self.view.main, self.match.status
            prompt = None if status.over else main.page.prompt
            # A notice closes by itself, which a tap could cross.
            waiting = main.page.prompt.footnote or main.page.prompt.announcement
            return status.over or (status.to_act == main.seat and not waiting)

        self.until(asked)
        return prompt

    def see_the_winner(self):
        self.page.wait_for_selector("#finale .scores")
        assert self.page.text_content("#finale .laurel") == str(self.match.status.winner)
        assert self.faults == []
        self.page.context.close()


def test_three_people_play_cluedo_from_the_lobby_to_a_winner(browser):
    # In real time, since a hold ends by the table's clock.
    with served_lan(SETTINGS, seed=1) as served:
        players = Players(browser, served)
        page = players.page
        for seat in (1, 2, 3):
            page.tap(f"#plates [data-seat='{seat}'][data-role=empty] button")
        page.wait_for_selector("#plates [data-seat='3'][data-role=person]")
        players.tap("#plates [data-seat='2'] button")
        players.choose("players", "name", "new", "u4a", "u4f", "done")
        players.tap("#menu")
        assert "Jo" in page.inner_text("#plates [data-seat='2']")
        players.choose("cluedo", "start")

        while (prompt := players.to_act()).id != "show":
            open_ids = [choice.id for choice in prompt.choices]
            if prompt.id == "move":
                places = players.view.main.places
                players.move_to(min(places, key=lambda p: min(distance(p, r) for r in ROOMS)))
            elif "suggest" in open_ids:
                players.choose("suggest", "white", "rope", "yes")
            else:
                players.choose(next(id for id in ("roll", "end") if id in open_ids))

        players.choose("show")
        with players.holding():
            card = page.get_attribute("#prompt .playing-card:enabled", "data-choice")
            players.slide_to(f"[data-choice='{card}']")
        players.until(lambda: players.match.actions[-1].get("card") == card)
        players.choose("see")
        with players.holding():
            assert page.get_attribute("#prompt .playing-card", "data-card") == card
        assert card not in page.inner_html("#asking")
        players.tap("#done")
        players.choose("accuse", *players.match.state.envelope, "yes")
        players.see_the_winner()


def late_quintet():
    """Returns a game up to its last circle of three, with those three as people."""
    whole = bots_game("quintet")
    match, record = Match(whole.header), None
    for action in whole.actions:
        match.apply(action)
        position = match.state.position
        if position.phase.value == "order" and len(position.living) == 3:
            people = {position.actor, *position.living[:2]}
            header, *actions = match.record()
            bots = {str(seat): "novice" for seat in range(1, 7) if seat not in people}
            record = [{**header, "bots": bots}, *actions]
    return record


def test_three_people_drag_the_death_circle_and_play_quintet_to_a_winner(browser, tmp_path):
    record, rng = record_file(tmp_path, late_quintet()), Random(1)
    with served_lan(SETTINGS, record=record, seed=1, speed=SPEED) as served:
        players = Players(browser, served)
        assert len(players.view.seats) == 3
        pawns = "(all) => all.map(({ dataset }) => Number(dataset.drag))"
        first, second, third = players.page.eval_on_selector_all("[data-drag]", pawns)
        players.fingers("touchStart", (0, players.where(f"[data-drag='{second}']")))
        players.slide_to(f"[data-drag='{third}']")
        players.fingers("touchEnd")
        players.page.wait_for_selector("[data-choice=set]")
        assert players.page.is_visible("[data-drag]")  # the circle can still be changed
        players.choose("set")
        circle = next(a for a in reversed(players.match.actions) if a["do"] == "order")["circle"]
        assert circle[(circle.index(first) + 1) % 3] == third

        while players.to_act():
            match = players.match
            players.enact(match.game.bots["novice"](match.view(match.status.to_act), rng))
        players.see_the_winner()


def test_every_way_of_holding_and_letting_go(browser, tmp_path):
    record = record_file(tmp_path, cluedo_record(*ASKED))
    with served_lan(SETTINGS, record=record) as served:
        players = Players(browser, served)
        page = players.page
        with players.holding(2) as finger:
            players.tap_with_another_finger(finger, "[data-key='dagger:0']")
            page.wait_for_selector("[data-key='dagger:0'][data-mark='✗']")
            page.wait_for_timeout(2500)  # longer than a hold that is not repeated
            assert "Revolver" in page.inner_text("#notebook .hand")
            players.slide_to("[data-key='plum:0']")
        with players.holding(2, end="touchCancel"):
            assert players.view.main.marks == {"dagger:0": "✗", "plum:0": "✗"}
        with players.holding(1):
            assert players.view.main.marks == {}
            assert page.evaluate(f"dispatchEvent(new Event('blur')), ({SECRETS})()") == 0

        players.choose("show")
        with players.holding() as finger:
            players.tap_with_another_finger(finger, "[data-choice=rope]")
            # The finger is still down when the next player asks for the card.
            page.wait_for_selector(f"{READY} [data-choice=see]")
            page.click("[data-choice=see]")
            page.wait_for_timeout(1000)
            assert (players.view.cover, page.evaluate(SECRETS)) == ("hold", 0)
        assert players.faults == []

        players.may_see = True
        page.mouse.move(*players.where("[data-hold='3']"))
        page.mouse.down()
        page.mouse.move(*players.where("[data-key='study:0']"))
        page.mouse.up()
        page.mouse.move(*players.where("[data-hold='3']"))
        page.mouse.down()
        page.wait_for_selector("[data-key='study:0'][data-mark='✗']")
        page.mouse.up()
        page.mouse.move(*players.where("#hold"))
        page.mouse.down()
        page.wait_for_selector("#prompt [data-card=rope]")
    page.wait_for_selector("#offline")
    assert page.evaluate(SECRETS) == 0
    page.context.close()


def test_buttons_show_their_cursor_and_how_to_uncover(browser, tmp_path):
    settings = replace(SETTINGS, table=TableSettings(pods=(1, 2, 3), screenless_pods=(1, 2, 3)))
    record = record_file(tmp_path, cluedo_record(*ASKED))
    with served_lan(settings, record=record) as served:
        players, bench = Players(browser, served), served.emulation.bench
        page = players.page
        page.wait_for_selector(".cursor[data-choice=show]")
        players.choose("show")
        page.wait_for_selector("#prompt :text('hold OK on pod 2')")
        bench.drive(2, Button.OK, True)
        page.wait_for_selector("[data-secret=true] .playing-card.cursor")
        bench.drive(2, Button.OK, False)
        page.context.close()


def test_a_tap_only_wakes_a_sleeping_table_and_a_turned_board_aims_true(browser, tmp_path):
    settings = replace(SETTINGS, table=TableSettings(pods=(), sleep_minutes=1, dim_minutes=1))
    record = record_file(tmp_path, cluedo_record(ASKED[0]))
    with served_lan(settings, record=record, speed=SPEED) as served:
        players = Players(browser, served, "kiosk?rotate=90", (480, 800))
        page = players.page
        page.wait_for_selector("#veil")
        page.touchscreen.tap(*players.where("#confirm"))
        page.wait_for_selector("#veil", state="hidden")
        assert players.match.actions[-1]["do"] == "roll"

        square = max(place for place in players.view.main.places if re.search(r"\d", place))
        players.move_to(square)
        assert players.match.actions[-1]["to"] == square
        page.context.close()


def test_an_open_screen_follows_the_setting_on_and_off(browser):
    page, port = browser.new_page(), 0
    for settings, name in ((None, "kiosk"), (SETTINGS, "touch"), (None, "kiosk")):
        with served_lan(settings, port=port) as served:
            if not port:
                port = urlsplit(served.url).port
                page.goto(f"{served.url}kiosk?rotate=180")
            page.wait_for_selector(f"[data-page={name}][data-rotate='180'] [data-link=up]")
    page.close()
