"""The page with every pod, in real Chromium: the board, the large pod and the one notebook."""

import json
import time
import zlib
from contextlib import contextmanager

import pytest

from pi_app.config.settings import Settings, TableSettings
from pi_app.table import events
from tests.support.browser import Visitor, served
from tests.support.evening import DEAL, RED_IN_THE_LOUNGE, cluedo_record, replayed
from tests.support.layout import FedPage, misfits
from tests.support.table_stages import PLAYERS, recorded

pytestmark = pytest.mark.long

GUARD = 0.35
NO_BREAK = "\N{NO-BREAK SPACE}"
ROPE = "#notebook [data-key='rope:0']"
MARKS = """() => Object.fromEntries([...document.querySelectorAll("#notebook [data-mark]")]
  .map(({ dataset }) => [dataset.key, dataset.mark]).filter(([, mark]) => mark))"""


@pytest.fixture
def play(browser, tmp_path):
    """Serves a table that goes on from a record, and opens its page."""

    @contextmanager
    def play(record, settings=None, **options):
        (path := tmp_path / "record.jsonl").write_text("\n".join(map(json.dumps, record)))
        with served(settings, record=path, **options) as (table, url):
            visitor = Visitor(browser, url, reduced_motion="reduce")
            yield table, visitor
            assert visitor.errors == []
            visitor.page.close()

    return play


@pytest.fixture
def fed(browser):
    """The page, with recorded states in place of a table."""
    with served() as (_, url):
        fed = FedPage(browser, url, "**/pods", viewport={"width": 1366, "height": 641})
        yield fed
        fed.page.close()


def show(fed, stage, **changed):
    scene, parts = recorded()[stage].parts["en"]
    parts = {**parts, **{name: {**parts[name], **part} for name, part in changed.items()}}
    return fed.show(parts, scene.names)


def turn_of(seat):
    return {"status": {"toAct": seat, "over": False, "winner": None, "turn": 3, "out": []}}


def large_pod(page):
    return int(page.get_attribute(".large", "data-pod"))


def press_and_see(visitor, button, screen):
    """Waits for the press's own picture, so that the next is not read one press behind."""
    visitor.press(button)
    visitor.page.wait_for_function(
        "(old) => ![old, ''].includes(document.querySelector('.large canvas').ariaLabel)",
        arg=screen,
    )


def pick(visitor, *labels):
    for label in labels:
        passed = set()
        visitor.page.wait_for_function("() => document.querySelector('.large canvas').ariaLabel")
        while label not in (screen := visitor.screen()).replace(NO_BREAK, " ").splitlines()[-1]:
            assert screen not in passed, f"no {label!r} in {passed}"
            passed.add(screen)
            press_and_see(visitor, "right", screen)
        time.sleep(GUARD)
        press_and_see(visitor, "ok", screen)
        time.sleep(GUARD)


def test_one_tap_on_the_board_points_and_a_second_moves(play):
    with play(cluedo_record(RED_IN_THE_LOUNGE[0], bots=(2, 3))) as (table, visitor):
        page = visitor.page
        marked = "(all) => all.map(({ dataset }) => dataset.square ?? dataset.preview)"
        places = page.eval_on_selector_all(".reach-dot, .reach", marked)
        assert set(places) == set(table.service.table.places(1))
        square = page.locator(".reach-dot").last.bounding_box()
        sign = page.locator(".room-name:has-text('Lounge')").bounding_box()
        page.mouse.click(square["x"] + 3, square["y"] + 3)
        page.wait_for_selector(".goal:not([data-preview=lounge])")

        page.mouse.click(sign["x"], sign["y"])
        page.wait_for_selector(".goal[data-preview=lounge]")
        assert table.service.record()[-1]["do"] == "roll"

        time.sleep(GUARD)
        page.mouse.click(sign["x"], sign["y"])
        page.wait_for_selector("[data-pawn='1'][data-place=lounge]")


def test_the_large_pod_stays_with_someone_in_their_menu(play):
    with play(cluedo_record(*RED_IN_THE_LOUNGE)) as (table, visitor):
        page = visitor.page
        page.keyboard.press("3")
        page.keyboard.press("m")
        visitor.sees("Menu")

        suggest = {"do": "suggest", "seat": 1, "suspect": "plum", "weapon": "rope"}
        table.service.post(events.OpenMatch(replayed(cluedo_record(*RED_IN_THE_LOUNGE, suggest))))
        page.wait_for_selector(".small.acting[data-pod='2']")
        page.wait_for_timeout(1500)
        assert large_pod(page) == 3

        page.keyboard.press("m")
        page.wait_for_selector(".large[data-pod='2']")


def test_the_large_pod_waits_for_a_pause_after_a_press_or_a_secret(fed):
    page = show(fed, "roll")
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    page.keyboard.press("Enter")
    show(fed, "roll", scene=turn_of(2))
    page.clock.run_for(1000)
    page.keyboard.press("Enter")
    page.clock.run_for(1000)
    assert {command["pod"] for command in fed.commands} == {1} and large_pod(page) == 1
    page.clock.run_for(300)
    assert large_pod(page) == 2

    show(fed, "roll", scene=turn_of(3), pod2={"inUse": True})
    page.clock.run_for(10_000)
    show(fed, "roll", scene=turn_of(3))
    page.clock.run_for(1000)
    assert large_pod(page) == 2
    page.clock.run_for(300)
    assert large_pod(page) == 3

    # An uncovered notebook keeps the pod too, until it covers itself.
    page.keyboard.press("n")
    show(fed, "roll", scene=turn_of(5))
    page.clock.run_for(9000)
    assert large_pod(page) == 3 and page.locator("#notebook li").count() == 3
    page.clock.run_for(2300)
    assert large_pod(page) == 5 and page.locator("#notebook li").count() == 0


def test_a_request_is_large_and_brings_the_pod_that_must_agree(play):
    with play(cluedo_record()) as (_, visitor):
        page = visitor.page
        page.keyboard.press("4")
        page.keyboard.press("m")
        visitor.sees("Menu")
        pick(visitor, "Settings", "Seats", "White", "Take", "Yes")

        page.wait_for_selector(".large[data-pod='3']")
        assert page.inner_text("#request h2") == "Someone asks for the seat of Mrs White"
        assert page.inner_text("#request .countdown").endswith("s left")
        pick(visitor, "Yes")
        page.wait_for_selector("#request", state="hidden")


def test_the_finale_speaks_of_a_rematch_only_beside_a_pod_that_has_one(fed):
    page = show(fed, "solved", pod6={"rematch": False})
    assert page.is_visible("#finale .again")
    assert page.locator("#finale tbody span").first.inner_text() == PLAYERS[1]

    page.keyboard.press("6")
    assert page.is_hidden("#finale .again")


def test_the_lobby_names_everyone_and_says_who_is_away(fed):
    page = show(fed, "lobby")

    assert set(PLAYERS.values()) < set(page.locator("#lobby li b").all_inner_texts())
    assert page.inner_text("#lobby li:has(i) b") == "Bartholomew"
    assert page.locator("#lobby tbody tr").count() == 12


def test_the_story_follows_play_after_a_change_of_shape(fed):
    scene, parts = recorded()["question"].parts["en"]
    fed.resize(1920, 1080)
    page = fed.show({**parts, "story": parts["story"][:-3]}, scene.names)
    fed.resize(1024, 768)
    misfits(page)

    fed.show(parts, scene.names)

    assert misfits(page, ["#log li:last-child"]) == []


def test_a_phone_gets_the_board_and_the_pod_with_nothing_cut(fed):
    fed.resize(360, 740)

    assert misfits(show(fed, "question"), [".large .key", "#board"]) == []


def test_a_lone_player_sees_their_real_notebook_at_its_level_in_every_tab(play, browser):
    with play(cluedo_record(bots=(2, 3))) as (table, visitor):
        page = visitor.page
        page.wait_for_selector(ROPE)
        hand = [card.get_attribute("data-card") for card in page.locator("#notebook li").all()]
        assert sorted(hand) == sorted(DEAL["hands"]["1"])
        assert page.get_attribute("[data-key='kitchen:1']", "data-sign") == "✓"
        assert page.get_attribute(ROPE, "data-sign") == ""

        other = Visitor(browser, page.url, reduced_motion="reduce").page
        page.click(ROPE)
        other.click("[data-key='hall:2']")
        other.click("[data-key='hall:2']")
        for tab in page, other:
            tab.wait_for_selector("[data-key='hall:2'][data-mark='✓']")
            assert tab.evaluate(MARKS) == {"rope:0": "✗", "hall:2": "✓"}
        assert table.notebook(1).marks == {"rope:0": "✗", "hall:2": "✓"}
        other.close()

        page.keyboard.press("m")
        visitor.sees("Menu")
        pick(visitor, "This game", "Notebook level", "Odds")
        page.wait_for_selector(f"{ROPE}[data-sign$='%']")
        pick(visitor, "Notebook level", "Paper")
        page.wait_for_selector(ROPE, state="detached")
        assert page.locator("#notebook li").count() == 6


def test_marks_outlast_the_next_game(play):
    record = cluedo_record(bots=(2, 3))
    record[0]["players"] = {"1": "Zoë"}
    with play(record) as (table, visitor):
        page = visitor.page
        page.click(ROPE)
        page.wait_for_selector(f"{ROPE}[data-mark='✗']")

        table.service.post(events.OpenMatch(replayed(record)))
        page.wait_for_selector(f"{ROPE}[data-mark='']")
        page.click("[data-key='hall:0']")
        page.keyboard.press("m")
        visitor.sees("Menu")
        pick(visitor, "Stop or leave", "Leave", "aside", "Resume", "no. 1")

        page.wait_for_selector(f"{ROPE}[data-mark='✗']")
        assert page.evaluate(MARKS) == {"rope:0": "✗"}


def test_a_shared_pod_shows_its_holders_notebook_and_only_when_asked(play):
    settings = Settings(TableSettings(pods=(1,)))
    walk = {"do": "roll", "seat": 1, "dice": [1, 2]}, {"do": "move", "seat": 1, "to": "H22"}
    with play(cluedo_record(*walk), settings) as (_, visitor):
        page = visitor.page
        page.wait_for_selector("#notebook .cover")
        assert page.locator("#notebook :is(li, td)").count() == 0
        page.click("#notebook .cover")
        page.click(ROPE)
        page.wait_for_selector(f"{ROPE}[data-mark='✗']")

        pick(visitor, "End")
        page.wait_for_selector("#notebook h2:has-text('Mustard')")
        assert page.locator("#notebook :is(li, td)").count() == 0

        page.keyboard.press("n")
        assert page.evaluate(MARKS) == {}
        assert page.get_attribute("[data-key='rope:2']", "data-sign") == "✓"


def test_marks_that_the_first_release_kept_in_the_browser_are_taken_over(play, tmp_path):
    state_dir = tmp_path / "state"
    game = f"{zlib.crc32(bytes(state_dir.resolve())):08x}"
    marks = {"rope": "cleared", "hall": "doubted", "plum": "certain", "study": "blank"}
    kept = {
        "cluedo.notes.1": {"game": f"{game}.1", "marks": marks | {"dagger": "certain"}},
        "cluedo.notes.2": {"game": f"{game}.1", "marks": {"lounge": "doubted"}},
        "cluedo.notes.3": {"game": f"{game}.7", "marks": marks},
    }
    with play(cluedo_record(), state_dir=state_dir) as (table, visitor):
        page = visitor.page
        page.click("#notebook .cover")
        page.click("[data-key='dagger:0']")
        page.wait_for_selector("[data-key='dagger:0'][data-mark='✗']")
        page.evaluate(
            "(kept) => { for (const key in kept) localStorage[key] = JSON.stringify(kept[key]) }",
            kept,
        )

        page.reload()
        page.wait_for_function("() => Object.keys(localStorage).join() === 'cluedo.notes.3'")

        assert [dict(table.notebook(pod).marks) for pod in (1, 2, 3)] == [
            {"rope:0": "✗", "hall:0": "?", "plum:0": "✓", "dagger:0": "✗"},
            {"lounge:0": "?"},
            {},
        ]


def test_a_deck_is_not_offered_once_the_hands_are_in(fed):
    page = show(fed, "real_cards")
    page.click("#pull")
    page.wait_for_selector("#deal")

    show(fed, "real_cards", scene=turn_of(1))

    assert page.locator("#deal").count() == 0
    assert "dealt elsewhere" in page.inner_text("#tray")
