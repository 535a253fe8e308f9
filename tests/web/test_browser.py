"""Evenings at the virtual table, in real Chromium."""

import json
import time
from itertools import count, cycle
from random import Random

import pytest

from pi_app.config.settings import ButtonSettings, Settings
from pi_app.games import load_game
from pi_app.games.match import Header, Match
from pi_app.model.pictures import PIPS
from pi_app.seats import STYLES
from pi_app.text import Text
from pi_app.words import Words
from tests.support.browser import PATIENCE, Visitor, served

SPEED = 5
GUARD = 0.35
LONGEST_TURN = 90

NOT_HELD, SKIP, REMATCH = (
    Words("en").say(Text(key)).splitlines()[0]
    for key in ("cluedo.show.not_held", "table.skip", "table.rematch")
)

GLANCE = """() => ({
  screen: document.querySelector(".large canvas").ariaLabel,
  mine: document.querySelector("#turn").matches(".yours"),
  over: !document.querySelector("#finale").hidden,
})"""


@pytest.fixture
def visit(browser):
    visitors = []

    def visit(url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.close()


@pytest.fixture
def cluedo_record(tmp_path):
    match = Match(Header(load_game("cluedo"), (1, 3, 4)))
    match.deal(Random(1))
    path = tmp_path / "dealt.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in match.record()))
    return path


def soon(check, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (passed := check()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return passed


def choose(visitor, button, then, by="keys"):
    time.sleep(GUARD)
    visitor.press(button, by)
    visitor.sees(then)


def assert_page_shows_the_chips(visitor, table):
    canvases = {f'.small[data-pod="{pod}"] canvas': pod for pod in STYLES}
    for canvas, number in (canvases | {"#public canvas": 0, ".large canvas": 1}).items():
        chip = table.bench.screen(number)
        assert soon(lambda: visitor.pixels(canvas) == chip.pixels() != bytes(1024)), canvas  # noqa: B023
    ours = (table.scene.game.id, "dice")
    assert soon(
        lambda: visitor.lights() == {n: c for n, c in table.lights().items() if n.startswith(ours)}
    )


def play_to_the_end(visitor, table):
    """Takes the first choice of every prompt, by mouse, touch and keys in turn."""
    hands = cycle(["mouse", "touch", "keys"])
    deadlines = {}
    for press in count():
        deadline = deadlines.setdefault(table.scene.status.turn, time.monotonic() + LONGEST_TURN)
        glance = visitor.page.evaluate(GLANCE)
        screen = glance["screen"]
        if glance["over"]:
            return
        assert time.monotonic() < deadline, f"no winner yet, at {screen!r}"
        if NOT_HELD in screen:
            visitor.press("right", next(hands))
        elif SKIP in screen or (glance["mine"] and REMATCH not in screen):
            if press % 25 == 10 and glance["mine"]:
                assert_page_shows_the_chips(visitor, table)
            visitor.press("ok", next(hands))
        soon(lambda: visitor.screen() != screen, seconds=0.5)  # noqa: B023
        time.sleep(GUARD / SPEED)


@pytest.mark.long
@pytest.mark.parametrize("game", ["Cluedo", "Quintet"])
def test_one_person_plays_the_bots_to_a_winner(game, visit):
    # The clock is sped up, so on a busy machine an ordinary press would last into a hold.
    settings = Settings(buttons=ButtonSettings(hold_seconds=SPEED))
    with served(settings, seed=6, speed=SPEED) as (table, url):
        visitor = visit(url, has_touch=True, reduced_motion="reduce")
        page = visitor.page
        assert "Press OK" in page.inner_text("#welcome")
        choose(visitor, "ok", "Cluedo", by="mouse")
        if game == "Quintet":
            choose(visitor, "right", "Quintet")
        choose(visitor, "ok", "Start", by="touch")

        time.sleep(GUARD)
        visitor.press("ok")
        page.wait_for_selector(".small.acting")
        play_to_the_end(visitor, table)

        scene = table.scene
        assert scene.status.winner and scene.game.id == game.lower()
        assert page.text_content("#finale .laurel") == str(scene.status.winner)
        assert page.locator("#log li").count() == len(scene.game.story(scene.view))
        for seat, places in scene.game.rules.pawns(scene.view).items():
            pawns = page.locator(f'[data-pawn="{seat}"]:not(.gone)').all()
            assert len(pawns) == len(places)
            assert game == "Quintet" or pawns[0].get_attribute("data-place") == places[0]
        if game == "Cluedo":
            cards = [
                card.get_attribute("data-card") for card in page.locator("#finale figure").all()
            ]
            assert tuple(cards) == scene.view.solution
        assert_page_shows_the_chips(visitor, table)
        assert visitor.errors == []


@pytest.mark.long
def test_holds_by_finger_mouse_and_key(visit, cluedo_record):
    with served(record=cluedo_record) as (_, url):
        visitor = visit(url, has_touch=True)
        page = visitor.page
        with visitor.finger_on("right"):
            visitor.sees("Menu")
        page.keyboard.press("Escape")
        assert soon(lambda: not visitor.screen().startswith("Menu"))
        page.keyboard.press("m")
        visitor.sees("Menu")
        page.mouse.move(*visitor.where("left"))
        page.mouse.down()
        assert soon(lambda: not visitor.screen().startswith("Menu"))
        assert visitor.errors == []


@pytest.mark.long
def test_a_roll_lights_the_dice_and_previews_the_move(visit, cluedo_record):
    with served(record=cluedo_record, seed=1, speed=SPEED) as (table, url):
        visitor = visit(url)
        for then in "Next three", "Done", "Roll the dice", "olled":  # "You rolled", or "Rolled"
            choose(visitor, "ok", then)

        def lit():
            return {name for name, rgb in visitor.lights().items() if "dice" in name and any(rgb)}

        dice = enumerate(table.scene.view.public.dice, 1)
        pips = {f"dice.{die}.{pip}" for die, face in dice for pip in PIPS[face]}
        assert soon(lambda: lit() == pips)
        assert visitor.page.get_attribute(".goal", "data-preview") in table.scene.places
