"""The kiosk in real Chromium, shown one moment after another of real games."""

import json
import subprocess
from dataclasses import replace
from itertools import cycle
from random import Random

import pytest

from pi_app.games import load_game
from pi_app.games.match import Header, Match
from pi_app.prompts import Prompt
from pi_app.seats import SEATS
from pi_app.table.notices import notice
from pi_app.table.scene import Scene, SeatView
from pi_app.text import Renamed, Text, seat_name
from pi_app.web.channel import changes
from pi_app.web.kiosk.parts import kiosk_parts
from pi_app.web.kiosk.socket import invitation_json
from pi_app.words import Words
from tests.support.axe import assert_accessible
from tests.support.browser import Visitor, served
from tests.support.lan import join, served_lan
from tests.support.tools import require

SIZES = [(800, 480), (480, 800), (1024, 768), (3840, 2160)]
INVITATION = invitation_json("http://192.168.178.120:8606", "482913")
MOMENTS = ["lobby", "roll", "question", "notice", "paused", "solved", "hunt", "survived"]
NAME = "<b>Wilhelmina</b>"

MISFITS = """() => {
  const inside = (a, b) => a.left >= b.left - 2 && a.right <= b.right + 2
    && a.top >= b.top - 2 && a.bottom <= b.bottom + 2;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const panels = "#turn, .paper, .card, #story, #players li, #side";
  return [...document.querySelectorAll("#side *, .card, .card :not(.confetti)")]
    .filter((each) => each.checkVisibility() && !each.closest(".unseen, svg *, #fault:empty"))
    .filter((each) => {
      const [box, panel] = [each.getBoundingClientRect(), each.parentElement.closest(panels)];
      const frame = panel?.getBoundingClientRect() ?? screen;
      return box.width && !(inside(box, screen) && inside(box, frame));
    })
    .map((each) => each.outerHTML.slice(0, 90));
}"""


def played(game_id, seats):
    game, streams = load_game(game_id), Random(3)
    match = Match(Header(game, seats))
    match.deal(streams)
    while not match.status.over:
        match.play(game.bots["novice"](match.view(match.status.to_act), streams), streams)
    return match


def scene_at(match, index, **facts):
    game, state = match.game, match.states[index]
    view, level = game.rules.view(state, None), next(reversed(game.notebook_levels), None)
    seats = tuple(
        SeatView(seat, "en", True, pod=seat, notebook=level)
        if seat % 2
        else SeatView(seat, "en", bot="regular")
        for seat in SEATS
    )
    prompt = game.watch(view, None)
    return Scene(seats, "en", game, 1, view, game.rules.status(state), prompt=prompt, **facts)


@pytest.fixture(scope="module")
def moments():
    cluedo, quintet = played("cluedo", tuple(SEATS)), played("quintet", tuple(SEATS))
    asked = [state.public.suggestions[-1:] for state in cluedo.states]
    most = max(range(len(asked)), key=lambda at: len(asked[at][0].passes) if asked[at] else -1)
    question = scene_at(cluedo, most, dice=(3, 5))
    taken = Text("players.wants_seat", asker=Text("players.a_pod", pod=2), who=seat_name(1))
    paused = Prompt("paused", Text("table.paused"), (Text("table.paused_hint"),), announcement=True)
    seats = (SeatView(1, "en", True, pod=1), *(SeatView(seat, "en") for seat in range(2, 7)))
    return {
        "lobby": Scene(seats, "en", cluedo.game),
        "roll": scene_at(cluedo, 2, dice=(6, 1)),
        "question": question,
        "notice": replace(question, prompt=notice(Text("table.seats"), taken, taken, taken)),
        "paused": replace(question, prompt=paused, paused=True),
        "solved": scene_at(cluedo, -1, review=tuple(cluedo.game.review(cluedo.states))),
        "hunt": scene_at(quintet, len(quintet.states) // 4, dice=(4,)),
        "survived": scene_at(quintet, -1, review=tuple(quintet.game.review(quintet.states))),
    }


class Screen:
    """The real page from the real server, with the test at the far end of its socket."""

    def __init__(self, browser, url, query=""):
        self.page = page = browser.new_page(reduced_motion="reduce")
        self.errors, self.sent, self.seen, self.socket = [], {}, [], None
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        page.route_web_socket("**/watch", self._accept)
        page.goto(f"{url}kiosk{query}")
        self._until(lambda: self.socket)

    def _accept(self, socket):
        self.socket = socket
        socket.on_message(lambda message: self.seen.append(message))

    def _until(self, check):
        for _ in range(1000):
            assert not self.errors
            if check():
                return
            self.page.wait_for_timeout(20)
        pytest.fail("the page did not answer")

    def show(self, scene, invitation=INVITATION):
        parts = {**kiosk_parts(scene), "invitation": invitation}
        self.seen.clear()
        self.socket.send(json.dumps(changes(self.sent, parts)))
        self.sent = parts
        self._until(lambda: self.seen)
        return self.page

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})


@pytest.fixture(scope="module")
def table():
    with served_lan() as table:
        yield table


@pytest.fixture(scope="module")
def screen(browser, table):
    return Screen(browser, table.url)


def test_a_suggestion_shows_its_cards_and_who_passed(screen, moments):
    scene, words = moments["question"], Words("en")
    asked = scene.view.public.suggestions[-1]

    page = screen.show(scene)

    cards = [card.get_attribute("data-card") for card in page.locator("#now figure").all()]
    assert cards == list(asked.cards)
    passed = [words.say(seat_name(seat), short=True) for seat in asked.passes]
    assert len(passed) == 5
    assert page.locator("#now .passes b").all_inner_texts() == passed
    assert "Nobody can show a card" in page.inner_text("#now")
    assert page.get_attribute("#dice", "aria-label") == "Dice: 3, 5"
    assert page.locator("#dice circle").count() == 8
    assert page.inner_text("#players [data-seat='2'] small") == "Bot, regular"
    assert page.inner_text("#players [data-seat='1'] small") == "Notebook: Odds"
    for seat, place in scene.view.public.pawns.items():
        assert page.get_attribute(f"[data-pawn='{seat}']", "data-place") == place


def test_a_pause_and_an_announcement_lie_over_the_board_and_then_go(screen, moments):
    assert "Paused" in screen.show(moments["paused"]).inner_text("#notice")
    assert "wants to play" in screen.show(moments["notice"]).inner_text("#notice")
    assert screen.page.locator("#notice .mark[aria-label=Scarlett]").count() == 3
    assert screen.show(moments["question"]).is_hidden("#notice")


@pytest.mark.parametrize("moment", ["solved", "survived"])
def test_the_finale_names_the_winner_beside_the_review(screen, moments, moment):
    scene, words = moments[moment], Words("en")

    page = screen.show(scene)

    assert page.inner_text("#finale h2") == f"{words.say(seat_name(scene.status.winner))} wins!"
    assert scene.review
    assert page.locator("#findings li").all_text_contents() == list(map(words.say, scene.review))


def test_a_typed_name_is_text_and_leaves_the_cards_alone(screen, moments):
    names = tuple(Renamed(seat_name(seat).key, NAME, NAME) for seat in SEATS)

    page = screen.show(replace(moments["question"], names=names))

    for part in ("#turn", "#players", "#now h2", "#log"):
        assert NAME in page.inner_text(part)
    assert NAME not in page.inner_text("#now .cards")
    assert page.evaluate(MISFITS) == []


@pytest.mark.long
@pytest.mark.parametrize(("moment", "language"), [*zip(MOMENTS, cycle(["fr", "nl", "en"]))])
def test_every_stage_fits_every_screen_and_is_accessible(screen, moments, moment, language):
    for size in reversed(SIZES):
        screen.resize(*size)
        page = screen.show(replace(moments[moment], language=language))
        assert page.evaluate(MISFITS) == [], size
    assert page.get_attribute("html", "lang") == language
    assert_accessible(page)


def test_a_screen_on_its_side_is_turned_and_still_fits(browser, table, moments):
    turned = Screen(browser, table.url, "?rotate=90")
    page = turned.show(moments["question"])

    assert page.evaluate(MISFITS) == []
    assert page.locator("#side").bounding_box()["x"] < page.locator("#stage").bounding_box()["x"]
    page.close()


def test_with_phones_off_the_lobby_points_to_the_pods(screen, moments):
    page = screen.show(moments["lobby"], invitation=None)

    assert "Press OK on your pod" in page.inner_text("#invitation")
    assert page.locator(".qr").count() == 0


def scanned(page, folder):
    require("zbarimg")
    page.screenshot(path=folder / "screen.png")
    command = ["zbarimg", "-q", "--raw", "--nodbus", folder / "screen.png"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def test_the_small_code_can_be_scanned_during_play(screen, moments, tmp_path):
    screen.resize(1920, 1080)

    assert scanned(screen.show(moments["roll"]), tmp_path) == f"{INVITATION['url']}/phone#482913"


def test_a_guest_scans_the_smallest_screen_and_is_seen_to_sit_down(browser, table, tmp_path):
    page = browser.new_page(viewport={"width": 800, "height": 480})
    page.goto(f"{table.url}kiosk")
    assert page.inner_text("#invitation .code") == table.code
    assert scanned(page, tmp_path) == f"{table.url}phone#{table.code}"

    join(table.url, table.code, 4, "Zoë")

    page.wait_for_selector("#players [data-seat='4'][data-role=person]:has-text('Zoë')")
    page.close()


@pytest.mark.long
def test_the_virtual_table_is_accessible(browser, tmp_path):
    match = Match(Header(load_game("cluedo"), (1, 3, 4)))
    match.deal(Random(1))
    record = tmp_path / "dealt.jsonl"
    record.write_text("\n".join(map(json.dumps, match.record())))
    with served(record=record) as (_, url):
        page = Visitor(browser, url).page
        assert_accessible(page)
        page.click("#pull")
        page.wait_for_selector("#tray button")
        page.wait_for_function("() => !document.getElementById('inside').getAnimations().length")
        assert_accessible(page)
        page.close()


def test_axe_can_fail(screen, moments):
    page = screen.show(moments["lobby"])
    page.evaluate("document.body.append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)
    page.evaluate("document.body.lastChild.remove()")
