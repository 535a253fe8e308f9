"""The drawer's tags, and the house's own names, in real Chromium."""

import json
import time
from random import Random

import pytest
from websockets.sync.client import connect

from pi_app.config.settings import ButtonSettings, ReaderSettings, Settings
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.devices.virtual.reader import frame
from pi_app.games import load_game
from pi_app.games.match import Header, Match
from pi_app.seats import SEATS, STYLES
from pi_app.text import Renamed
from pi_app.web.simulator.drawer import BLANK, stock_tags, tag_on, things
from tests.support.browser import PATIENCE, Visitor, served
from tests.support.evening import replayed
from tests.support.lan import Client, fetch

GUARD = 0.35


@pytest.fixture
def visit(browser):
    visitors = []

    def visit(url):
        visitors.append(Visitor(browser, url, has_touch=True))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.close()


def played_until(kind, game, seats, folder):
    """The record of a bots' game, up to the first time that a seat would do this."""
    match, rng = Match(Header(load_game(game), seats)), Random(1)
    match.deal(rng)
    while True:
        seat = match.status.to_act
        action = match.game.bots["novice"](match.view(seat), rng)
        if action["do"] == kind:
            break
        match.play(action, rng)
    return saved(match, folder), seat


def saved(match, folder):
    path = folder / "record.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in match.record()))
    return path


def peek_at_everything(page):
    page.wait_for_selector(".pile")
    assert page.locator("#tray .back").count() == 21
    for button in page.locator(".pile .turn").all():
        button.click()
    faces = "(pile) => [...pile.querySelectorAll('.thing')].map((card) => card.dataset.thing)"
    piles = page.locator(".pile").all()
    return [{card.rpartition(".")[2] for card in pile.evaluate(faces)} for pile in piles]


@pytest.mark.parametrize("kind", KINDS)
def test_each_thing_has_a_tag_of_its_own_that_the_reader_could_read(kind):
    settings = Settings(reader=ReaderSettings(kind))
    tags = stock_tags(settings)

    assert list(tags.values()) == [thing.id for thing in things()]
    assert tag_on(BLANK, settings) not in tags
    assert all(frame(kind, tag) for tag in tags)


def test_a_players_name_renames_nothing_in_the_drawer(tmp_path):
    match = Match(Header(load_game("cluedo"), (1, 3, 6), players={6: "Zoë"}))
    with served(record=saved(match, tmp_path)) as (_, url), Client(url, "/pods") as page:
        page.until(lambda parts: parts and parts["scene"]["status"])
        assert fetch(url, "/setting/cluedo/en")[1]["seats"]["6"]["name"] == "Zoë"
        drawer = fetch(url, "/drawer/en")[1]

    plums = [t["name"] for group in drawer for t in group["things"] if t["id"].endswith(".plum")]
    assert len(plums) == 3 and all("Plum" in name for name in plums)


def test_a_bad_tap_mark_move_or_deal_is_refused_with_its_cause():
    mark = {"do": "mark", "pod": 1, "seat": 1, "key": "rope:0"}
    commands = [
        *(
            ({"do": "tap", "thing": t}, "drawer")
            for t in ("cluedo.card.banana", "", None, ["blank"])
        ),
        ({**mark, "pod": 9}, "'pod'"),
        ({**mark, "seat": True}, "'seat'"),
        ({**mark, "key": ["rope"]}, "'key'"),
        ({**mark, "value": "<b>"}, "'value'"),
        ({"do": "go", "pod": 1}, "'place'"),
        ({"do": "deal", "number": 0, "seed": -1}, "'seed'"),
        ({"do": "deal", "number": 5, "seed": 1}, "'number'"),
    ]
    with served() as (_, url):
        for command, cause in commands:
            with connect(f"ws{url[4:]}pods", proxy=None) as page:
                page.send(json.dumps(command))
                while "refused" not in (update := json.loads(page.recv(PATIENCE))):
                    page.send("seen")

            assert cause in update["refused"]


@pytest.mark.long
def test_pieces_make_a_suggestion(visit, tmp_path):
    record, seat = played_until("suggest", "cluedo", (1, 3, 4), tmp_path)
    with served(record=record) as (table, url):
        visitor = visit(url)
        page = visitor.page
        page.keyboard.press(str(seat))
        assert page.is_hidden("#inside")
        page.click("#pull")
        page.click("#blank")
        visitor.sees("Unknown tag")

        visitor.tap("cluedo.piece.plum")
        visitor.sees("ith what?")  # in the long form or the short
        visitor.tap("cluedo.piece.rope", by="touch")
        visitor.sees("Ask the table")
        time.sleep(GUARD)
        visitor.press("ok")

        page.wait_for_selector(".suggestion [data-card=rope]")
        assert table.scene.view.public.suggestions[-1].cards[:2] == ("plum", "rope")
        assert not list(table.state_dir.glob("*tags*"))
        assert visitor.errors == []


@pytest.mark.long
def test_the_sixth_player_taps_out_the_death_circle_by_keys(visit, tmp_path):
    record, sixth = played_until("order", "quintet", SEATS, tmp_path)
    circle = [seat for seat in reversed(SEATS) if seat != sixth]
    with served(record=record) as (table, url):
        visitor = visit(url)
        visitor.page.keyboard.press(str(sixth))
        visitor.page.keyboard.press("t")
        for seat in circle:
            visitor.tap(f"quintet.pawn.{STYLES[seat].id}", by="keys")
        visitor.sees("Each hunts the next")
        time.sleep(2 * GUARD)
        visitor.press("ok")

        visitor.page.wait_for_selector("#log li:has-text('sets the order')")
        assert table.scene.view.position.circle == (circle[-1], *circle[:-1])
        assert visitor.errors == []


@pytest.mark.long
def test_the_deck_is_dealt_as_the_table_asks_and_tapped_in_face_down(visit, tmp_path):
    bots = dict.fromkeys((3, 4, 6), "novice")
    match = Match(Header(load_game("cluedo"), (1, 3, 4, 6), bots, {"real_cards": True}))
    match.deal(Random(2))
    # The clock is sped up, so on a busy machine an ordinary press would last into a hold.
    settings = Settings(buttons=ButtonSettings(hold_seconds=3))
    with served(settings, record=saved(match, tmp_path), speed=3) as (table, url):
        visitor = visit(url)
        page = visitor.page
        page.click("#pull")
        page.click("#deal")
        dealt = peek_at_everything(page)
        second = visit(url).page
        second.click("#pull")
        assert peek_at_everything(second) == dealt
        second.close()
        page.reload()
        page.click("#pull")

        def press_ok_at(*texts):
            for text in texts:
                visitor.sees(text)
                time.sleep(GUARD / 2)
                visitor.press("ok")

        press_ok_at("They are dealt")
        for seat in match.header.seats:
            visitor.sees("Cards in: 0")
            for number, card in enumerate(page.locator(f"[data-pile='{seat}'] .back").all(), 1):
                card.click()
                visitor.sees(f"Cards in: {number}")
            press_ok_at(*(("Done",) if seat in bots else ("Check my hand", "Yes, it is")))
        visitor.sees("You start")

        assert peek_at_everything(page) == dealt
        state = replayed(table.service.record()).state
        assert dealt == [set(pile) for pile in (*state.hands.values(), state.envelope)]
        assert visitor.errors == []


@pytest.mark.long
def test_a_houses_own_names_are_text_and_fit_their_signs(visit, tmp_path):
    record, _ = played_until("roll", "cluedo", (1, 3, 4), tmp_path)
    names = (
        Renamed("cluedo.hall", "Grandma's Sewing Room", "Sewing"),
        Renamed("cluedo.study", "WWWWWWWWWWWW", "WWW"),
        Renamed("cluedo.rope", "<u>Yarn</u>", "<u>Yarn"),
        Renamed("seats.scarlett", "Aunt <u>Mina</u>", "<u>Mina"),
    )
    spilling = """(names) => names.filter((name) => {
      const [text, sign] = [name, name.previousSibling].map((each) => each.getBBox());
      return text.x < sign.x || text.x + text.width > sign.x + sign.width;
    }).length"""
    with served(Settings(names=names), record=record) as (_, url):
        page = visit(url).page
        page.click("#pull")

        assert page.inner_text("[data-thing='cluedo.piece.rope']") == "<u>Yarn</u>"
        assert "<u>Yarn</u>" in page.inner_text("#log")
        assert "Aunt <u>Mina</u>" in page.inner_text("#turn")
        assert "Grandma's Sewing Room" in page.locator(".room-name").all_text_contents()
        assert page.eval_on_selector_all(".room-name", spilling) == 0
        assert page.locator("u").count() == 0


@pytest.mark.long
def test_a_deck_for_two_lays_out_a_row_whose_cards_turn_one_at_a_time(visit, tmp_path):
    match = Match(Header(load_game("cluedo"), (1, 2), options={"real_cards": True}))
    with served(record=saved(match, tmp_path)) as (_, url):
        visitor = visit(url)
        visitor.page.click("#pull")
        visitor.page.click("#deal")
        piles = peek_at_everything(visitor.page)

        assert [len(pile) for pile in piles] == [7, 7, 1, 1, 1, 1, 3]
        assert "Card 4 of the row" in visitor.page.inner_text("[data-pile=row4]")
        assert visitor.errors == []
