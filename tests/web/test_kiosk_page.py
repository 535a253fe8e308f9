"""The kiosk in real Chromium, shown one moment after another of real games."""

import subprocess
from dataclasses import replace

import pytest

from pi_app.config.settings import Settings
from pi_app.seats import SEATS, STYLES
from pi_app.table.names import as_renamed
from pi_app.table.notices import notice
from pi_app.text import Renamed, Text, seat_name
from pi_app.web.invitation import qr_rows
from pi_app.web.kiosk.parts import kiosk_parts
from pi_app.words import Words
from tests.support.lan import join, served_lan
from tests.support.layout import FedPage, misfits
from tests.support.table_stages import INVITATION, PLAYERS, matches, on_the_kiosk, recorded
from tests.support.tools import require

NAME = "<b>Wilhelmina</b>"

pytestmark = pytest.mark.long


def moment(name):
    return recorded()[name].scene


def crowd(name):
    return recorded()[name].parts["en"][0]


class Screen(FedPage):
    def __init__(self, browser, url, query=""):
        viewport = {"width": 800, "height": 480}
        super().__init__(browser, f"{url}kiosk{query}", "**/watch", viewport=viewport)

    def see(self, scene, invitation=INVITATION):
        return self.show(on_the_kiosk(scene, invitation), scene.names)


def cards(page, box):
    return [card.get_attribute("data-card") for card in page.locator(f"{box} figure").all()]


@pytest.fixture(scope="module")
def table():
    with served_lan() as table:
        yield table


@pytest.fixture(scope="module")
def screen(browser, table):
    screen = Screen(browser, table.url)
    yield screen
    screen.page.close()


def test_a_suggestion_shows_its_cards_and_who_passed(screen):
    scene, words = moment("question"), Words("en")
    asked = scene.view.public.suggestions[-1]
    seats = (scene.seats[0], replace(scene.seats[1], person=False, bot="regular"), *scene.seats[2:])
    roll = {"dice": (3, 5), "roller": asked.seat, "roll_turn": asked.turn}

    page = screen.see(replace(scene, seats=seats, **roll))

    assert cards(page, "#now") == list(asked.cards)
    passed = [words.say(seat_name(seat), short=True) for seat in asked.passes]
    assert len(passed) == 5
    assert page.locator("#now .passes b").all_inner_texts() == passed
    assert "Nobody can show a card" in page.inner_text("#now")
    assert page.get_attribute("#dice", "aria-label") == "Dice: 3, 5"
    assert page.locator("#dice circle").count() == 8
    assert page.inner_text("#players [data-seat='2'] small") == "Bot, regular"
    assert page.inner_text("#players [data-seat='1'] small") == "Help: Odds"
    for seat, place in scene.view.public.pawns.items():
        assert page.get_attribute(f"[data-pawn='{seat}']", "data-place") == place


def test_a_wrong_accusation_takes_the_place_of_the_suggestion_before_it(screen):
    screen.see(moment("question"))

    page = screen.see(moment("accused"))

    assert cards(page, "#now") == ["mustard", "candlestick", "conservatory"]
    assert cards(page, "#board") == []
    assert page.inner_text("#now h2") == "Wrong accusation: Reverend Green"
    assert page.is_hidden("#dice")


def test_a_roll_in_the_duel_stands_beside_whoever_made_it(screen):
    roll = matches()["duel"].actions[-1]
    who = Words("en").say(seat_name(roll["seat"]))

    page = screen.see(moment("duel"))

    assert who not in page.inner_text("#turn") and page.is_hidden("#dice")
    assert f"{who} rolled" in page.inner_text("#now .rolled")
    assert page.locator("#now .die circle").count() == sum(roll["dice"])


def test_the_roll_that_wins_the_duel_is_shown(screen):
    page = screen.see(moment("survived"))

    pips = [die.locator("circle").count() for die in page.locator("#finale .die").all()]
    assert pips == list(matches()["survived"].actions[-1]["dice"])


def test_a_pause_and_an_announcement_lie_over_the_board_and_then_go(screen):
    taken = Text("table.seat", who=seat_name(1))
    announced = replace(moment("question"), prompt=notice(Text("table.seats"), taken, taken, taken))

    assert "Paused" in screen.see(moment("paused")).inner_text("#notice")
    assert "Seats" in screen.see(announced).inner_text("#notice")
    assert screen.page.locator("#notice .mark[aria-label=Scarlett]").count() == 3
    assert screen.see(moment("question")).is_hidden("#notice")


def test_a_request_shows_the_asker_and_counts_down(screen):
    scene = crowd("request")

    page = screen.see(scene)
    assert page.inner_text("#request h2") == f"{PLAYERS[1]} asks for a bot to replace {PLAYERS[3]}"
    assert page.inner_text("#request .countdown") == "27 s left"

    screen.see(replace(scene, request=scene.request._replace(seconds_left=26)))
    assert page.inner_text("#request .countdown") == "26 s left"
    screen.see(replace(scene, request=scene.request._replace(name="", for_bot=False)))
    assert page.inner_text("#request h2") == f"Someone asks for the seat of {PLAYERS[3]}"
    assert screen.see(replace(scene, request=None)).is_hidden("#request")


def test_a_bot_that_stands_in_says_for_whom(screen):
    page = screen.see(crowd("roll"))

    assert page.inner_text("#players [data-seat='6'] small") == "Bot for Christophe"


def test_the_lobby_names_everyone_says_who_is_away_and_has_their_results(screen):
    scene = crowd("lobby")
    last_first = replace(scene, tonight=(), results=scene.results[::-1])

    page = screen.see(last_first)

    for seat, name in PLAYERS.items():
        assert page.inner_text(f"#players [data-seat='{seat}'] b") == name
    assert page.locator("#players [data-role=away]").all_inner_texts() == ["4\nBartholomew\nAway"]
    listed = page.locator("#results tbody th").all_inner_texts()
    assert len(listed) == 12 and set(PLAYERS.values()) < set(listed)
    assert page.locator("#results tr:last-child td").all_inner_texts() == ["124", "60", "0", "12"]


@pytest.mark.parametrize("name", ["solved", "survived"])
def test_the_finale_names_the_winner_beside_the_review(screen, name):
    scene, words = moment(name), Words("en")

    page = screen.see(scene)

    assert page.inner_text("#finale h2") == f"{words.say(seat_name(scene.status.winner))} wins!"
    assert scene.review
    assert page.locator("#findings li").all_text_contents() == list(map(words.say, scene.review))


def test_the_finale_has_tonights_scores_for_players_and_guests(screen):
    page = screen.see(crowd("solved"))

    rows = page.locator("#scores tbody tr").all()
    assert rows[0].locator("span, td").all_inner_texts() == [
        PLAYERS[1],
        "5",
        "124",
        "60",
        "0",
        "12",
    ]
    assert rows[1].locator("span, td").all_inner_texts() == ["Colonel Mustard", "4", *"––––"]


def test_a_typed_name_is_text_and_leaves_the_cards_and_pieces_alone(screen):
    names = tuple(as_renamed(STYLES[seat].id, NAME)._replace(short=NAME) for seat in SEATS)

    page = screen.see(replace(moment("question"), names=names))

    for part in ("#turn", "#players", "#now h2", "#log"):
        assert NAME in page.inner_text(part)
    assert "Colonel Mustard" in page.inner_text("#now .cards")
    assert "Colonel Mustard" in page.text_content("[data-pawn='2']")
    assert NAME not in page.text_content("#now .cards") + page.text_content("#board")
    assert misfits(page) == []


def test_a_screen_on_its_side_is_turned_and_still_fits(browser, table):
    page = Screen(browser, table.url, "?rotate=90").see(crowd("question"))

    assert misfits(page) == []
    assert page.locator("#side").bounding_box()["x"] < page.locator("#stage").bounding_box()["x"]
    page.close()


def test_a_restart_with_phones_off_points_to_the_pods(screen):
    screen.see(moment("welcome"))
    screen.reconnect()

    page = screen.show(kiosk_parts(moment("welcome")))

    assert "Press OK on your pod" in page.inner_text("#invitation")
    assert page.locator(".qr").count() == 0


def test_only_a_new_release_reloads_the_page(screen):
    parts = on_the_kiosk(moment("welcome"))
    screen.page.evaluate("window.loadedBefore = true")
    screen.reconnect()
    assert screen.show(parts).evaluate("window.loadedBefore")

    screen.reconnect()
    with screen.page.expect_navigation():
        screen.send({**parts, "release": "another"})

    assert screen.page.evaluate("window.loadedBefore") is None
    screen.page.wait_for_function("() => document.readyState === 'complete'")
    screen.reconnect()
    assert screen.show(parts).is_visible("#invitation")


def test_an_open_kiosk_follows_a_restart_with_new_house_names(browser):
    page = browser.new_page(reduced_motion="reduce")
    with served_lan() as table:
        page.goto(f"{table.url}kiosk")
        page.wait_for_selector(".room-name:has-text('Kitchen')")

    settings = Settings(names=(Renamed("cluedo.kitchen", "Pantry", "Pantry"),))
    with served_lan(settings, port=int(table.url.strip("/").rpartition(":")[2])):
        page.wait_for_selector(".room-name:has-text('Pantry')")
        assert "Kitchen" not in page.text_content("#board")
    page.close()


def scanned(page, folder):
    require("zbarimg")
    page.screenshot(path=folder / "screen.png")
    command = ["zbarimg", "-q", "--raw", "--nodbus", folder / "screen.png"]
    return subprocess.run(command, capture_output=True, text=True).stdout.split()


def test_both_codes_of_a_hotspot_can_be_scanned_beside_the_results(screen, tmp_path):
    text = "WIFI:T:WPA;S:Parlour;P:kq7m-x3tp-9fhw;;"
    wifi = {"name": "Parlour", "password": "kq7m-x3tp-9fhw", "qr": qr_rows(text)}

    page = screen.see(crowd("lobby"), {**INVITATION, "wifi": wifi})

    assert set(scanned(page, tmp_path)) == {text, f"{INVITATION['url']}/phone#482913"}
    screen.see(moment("roll"), {**INVITATION, "wifi": wifi})
    assert "Password kq7m-x3tp-9fhw" in page.inner_text("#late")


def test_the_small_code_can_be_scanned_during_play(screen, tmp_path):
    screen.resize(1920, 1080)

    assert scanned(screen.see(moment("roll")), tmp_path) == [f"{INVITATION['url']}/phone#482913"]


def test_a_guest_scans_the_smallest_screen_and_is_seen_to_sit_down(browser, table, tmp_path):
    page = browser.new_page(viewport={"width": 800, "height": 480})
    page.goto(f"{table.url}kiosk")
    assert page.inner_text("#invitation .code") == table.code
    assert scanned(page, tmp_path) == [f"{table.url}phone#{table.code}"]

    join(table.url, table.code, 4, "Zoë")

    page.wait_for_selector("#players [data-seat='4'][data-role=person]:has-text('Zoë')")
    page.close()
