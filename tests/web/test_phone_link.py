"""A page's connection: silence, a failed drawing, an old browser, and marks made while offline."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from pi_app.config.settings import Settings, TableSettings
from pi_app.web import channel
from tests.support.evening import cluedo_record
from tests.support.lan import Client, served_lan
from tests.support.phone import READY, Phone

NO_PODS = Settings(table=TableSettings(pace="fast", pods=()))

# Stands for a network that loses what is sent either way, and tells neither end.
FAULTY_NETWORK = """
window.lose = { sent: false, received: false };
window.sockets = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets++;
    this.addEventListener("message", (event) => lose.received && event.stopImmediatePropagation());
  }
  send(text) {
    if (!lose.sent) super.send(text);
  }
};
const every = setInterval;
window.setInterval = (work, wait) => every(work, wait / 3);
"""


def test_only_a_page_that_pings_is_answered_and_dropped_for_silence(monkeypatch):
    monkeypatch.setattr(channel, "SILENT_SECONDS", 0.2)
    with served_lan() as (_, url, _), Client(url, "/watch") as old, Client(url, "/watch") as new:
        new.socket.send("ping")
        heard = []
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                heard.append(new.socket.recv(10))

        assert "pong" in heard
        assert closed.value.rcvd.code == 1001
        old.send(do="anything")
        assert old.refusal() == "watching"


@pytest.fixture
def playing(browser, tmp_path):
    record = tmp_path / "game.jsonl"
    record.write_text("\n".join(map(json.dumps, cluedo_record(bots=(2, 3)))))
    with (
        served_lan(NO_PODS, record=record) as (_, url, code),
        Phone(browser, url, code, script=FAULTY_NETWORK) as phone,
    ):
        yield phone.sit(1)


@pytest.mark.long
def test_a_silent_connection_is_noticed_and_each_mark_made_meanwhile_counts_once(playing):
    page = playing.page
    playing.open("notebook")
    cells = [page.locator(f"#notebook tr:nth-child({row}) button").first for row in (3, 4, 5, 6)]
    cells[0].tap()
    page.wait_for_selector('#notebook [data-mark="✗"]')

    page.evaluate("lose.received = true")
    cells[1].tap()  # this one arrives, though the phone never hears so
    page.evaluate("lose.sent = true")
    cells[2].tap()
    page.wait_for_selector("#offline")
    for cell in (cells[0], cells[3], cells[3]):
        cell.tap()
    assert page.locator("#notebook [aria-busy=true]").count() == 4
    page.evaluate("lose = {}")
    page.wait_for_selector("#notebook [aria-busy=true]", state="detached")

    once, twice = "✗", cells[0].get_attribute("data-mark")
    assert twice not in ("", once)
    assert [cell.get_attribute("data-mark") for cell in cells] == [twice, once, once, twice]


@pytest.mark.long
def test_a_failed_drawing_says_so_keeps_the_connection_and_mends_itself(playing):
    page = playing.page
    sockets = page.evaluate("sockets")
    page.evaluate("() => { document.createElementNS = () => { throw new Error('broken'); }; }")
    page.tap("#menu")

    page.wait_for_selector("#broken >> text=This page could not be drawn.")
    assert page.is_hidden("#offline")
    page.evaluate("delete document.createElementNS")
    page.wait_for_selector(f"{READY}[data-prompt=menu]")
    assert page.is_hidden("#broken")
    assert page.evaluate("sockets") == sockets


@pytest.mark.long
def test_the_browsers_back_closes_a_tab_or_a_menu_and_stays_in_the_game(playing):
    turn = playing.question()["prompt"]
    playing.open("hand")
    playing.page.go_back()
    playing.page.wait_for_selector("#table[data-view=play]")
    playing.page.tap("#menu")
    playing.choose("menu.game", "help")
    for prompt in ("menu.game", "menu", turn):
        playing.page.wait_for_selector(READY)
        playing.page.go_back()
        playing.is_asked(prompt)


@pytest.mark.long
def test_every_page_tells_an_old_browser_so_in_its_language(browser):
    page = browser.new_page(locale="fr-BE")
    page.add_init_script("delete Object.hasOwn")
    with served_lan(every_pod=True) as (_, url, _):
        for path in ("", "kiosk", "phone"):
            page.goto(url + path)
            assert page.inner_text("body").startswith("Ce navigateur est trop ancien")
            assert page.inner_text("body").strip() == page.inner_text("#too-old").strip()
