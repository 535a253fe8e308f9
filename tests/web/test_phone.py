"""One phone in Chromium, stage by stage."""

import json

import pytest

from pi_app.config.settings import Settings, TableSettings
from pi_app.text import seat_name
from pi_app.words import Words
from tests.support.axe import assert_accessible
from tests.support.browser import chromium
from tests.support.evening import cluedo_record
from tests.support.lan import served_lan
from tests.support.phone import READY, Phone

NO_PODS = Settings(table=TableSettings(pace="fast", pods=()))
FIRST_LOAD_BYTES = 300_000

LOADED = """() => [...performance.getEntriesByType("navigation"),
  ...performance.getEntriesByType("resource")].map((file) => [file.name, file.decodedBodySize])"""

# In the page, so that a busy machine cannot make the second tap late.
TAP_AT_ONCE = """() => new Promise((resolve) => {
  const [box, sent, send] = [document.getElementById("prompt"), [], WebSocket.prototype.send];
  WebSocket.prototype.send = function (text) {
    if (text.startsWith("{")) sent.push(JSON.parse(text).value);
    send.call(this, text);
  };
  new MutationObserver(() => {
    box.querySelector("[data-choice=start]").click();
    resolve(sent);
  }).observe(box, { childList: true });
  box.querySelector("[data-choice=cluedo]").click();
})"""

SLEEP_AND_WAKE = """() => [true, false].forEach((value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
})"""


@pytest.fixture(scope="module")
def shared_browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(shared_browser):
    yield shared_browser
    for context in shared_browser.contexts:
        context.close()


def suits_everyone(phone):
    assert_accessible(phone.page)
    assert phone.small_targets() == []
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
    assert phone.errors == []


@pytest.mark.long
def test_a_guest_types_the_code_and_sits_down_in_dutch(browser):
    with served_lan(NO_PODS) as (table, url, code):
        phone = Phone(browser, url, locale="nl-BE")
        phone.page.fill("#code", "x")
        phone.page.keyboard.press("Enter")
        phone.page.wait_for_selector("text=Dat is niet de code van de tafel. >> visible=true")
        suits_everyone(phone)
        phone.page.fill("#code", code)
        phone.page.keyboard.press("Enter")
        phone.ask_for(4, "W" * 41, "nl")
        phone.page.wait_for_selector("#sit >> text=Die naam is te lang.")
        assert Words("nl").say(seat_name(1)) in phone.says("#seats")
        suits_everyone(phone)
        phone.sit(4, language="nl")

        assert table.scene.seats[3].language == "nl"
        assert phone.says("#menu") == "Menu"
        assert "Kies een spel" in phone.says()
        suits_everyone(phone)
        files = phone.page.evaluate(LOADED)
        assert all(name.startswith(url) for name, _ in files)
        for part in ("rooms.js", "cards.svg", ".woff2"):
            assert any(name.endswith(part) and size for name, size in files)
        assert sum(size for _, size in files) < FIRST_LOAD_BYTES


@pytest.mark.long
def test_a_name_with_markup_stays_text(browser):
    name = "<b>A&amp;"
    with served_lan(NO_PODS, speed=5) as (_, url, code):
        phone = Phone(browser, url, code, speed=5).sit(1, name)
        assert code not in phone.page.url
        other = Phone(browser, url, code, locale="de-DE")
        other.page.wait_for_selector("#seats input")
        assert other.says("#seats label") == f"1\n{name}\nOn a phone"
        phone.choose("cluedo", "start", "roll")
        phone.is_asked("move")
        phone.open("story")

        assert f"{name} rolls" in phone.says("#log")
        assert phone.says("#me .name") == name
        assert phone.page.locator("#log b, #me b, #board b, #players b *").count() == 0


@pytest.mark.long
def test_a_double_tap_answers_one_question_and_keys_keep_the_focus(browser):
    with served_lan(NO_PODS) as (table, url, code):
        phone = Phone(browser, url, code).sit(1)
        assert phone.page.evaluate(TAP_AT_ONCE) == ["cluedo"]
        phone.is_asked("lobby.cluedo")
        assert table.scene.status is None

        phone.page.press("[data-choice=options]", "Enter")
        phone.is_asked("lobby.options")
        assert phone.says(":focus") == phone.page.text_content("#spoken") == "Options"
        phone.page.press("[data-choice=real_dice]", "Enter")
        phone.page.wait_for_selector(f"{READY} :focus:has-text('✓ Real dice')")
        phone.page.keyboard.press("Escape")
        phone.is_asked("lobby.cluedo")


@pytest.mark.long
def test_a_new_phone_takes_over_and_plays_a_turn_by_touch(browser, tmp_path):
    record = tmp_path / "game.jsonl"
    lines = cluedo_record({"do": "roll", "seat": 1, "dice": [4, 4]}, bots=(2, 3))
    record.write_text("\n".join(map(json.dumps, lines)))
    with served_lan(NO_PODS, record=record, speed=2) as (table, url, code):
        lost = Phone(browser, url, code).sit(1)
        phone = Phone(browser, url, code, speed=5)
        phone.ask_for(1)
        lost.choose("yes", wait=False)
        lost.page.wait_for_selector("#sit >> text=Someone else has taken over your seat.")
        lost.page.close()
        phone.is_asked("move")
        suits_everyone(phone)

        # A finger lands beside the dot, and nothing moves until it is confirmed.
        phone.touch("#board .reach-dot:last-of-type", off=(4, 3))
        phone.page.wait_for_selector("#board .goal:not([data-preview=lounge])")
        square = phone.page.get_attribute("#board .goal", "data-preview")
        assert square in phone.says("#confirm")
        assert table.scene.view.public.pawns[1] == "H25"
        phone.page.wait_for_selector(READY)
        phone.touch("#board [data-preview=lounge]")
        phone.page.wait_for_selector(f"{READY} #confirm b:text-is('Lounge')").tap()
        phone.choose("suggest", "plum")
        suits_everyone(phone)
        phone.choose("dagger", "yes", "see")
        assert phone.says("#prompt .playing-card") == "Lounge"
        suits_everyone(phone)

        assert phone.says("#hand") == phone.says("#notebook") == ""
        phone.open("hand")
        hand = phone.page.eval_on_selector_all("#hand b", "(all) => all.map((b) => b.textContent)")
        assert hand[2:] == ["Candlestick", "Kitchen", "Ballroom", "Conservatory"]
        suits_everyone(phone)
        phone.open("notebook")
        phone.page.wait_for_selector('[aria-label="Lounge, Colonel Mustard: yes"]')
        phone.page.tap('[aria-label="Study, Envelope: not known"]')
        phone.page.wait_for_selector('[aria-label="Study, Envelope: not known, your mark: no"]')
        suits_everyone(phone)
        phone.open("story")
        assert phone.says("#notebook") == ""
        suits_everyone(phone)

        phone.page.tap("#menu")
        phone.choose("menu.game", "help")
        assert phone.page.locator(".leaf").count() == 8
        suits_everyone(phone)


@pytest.mark.long
def test_a_latecomer_waits_for_consent_and_wakes_with_the_hand_closed(browser):
    with served_lan(NO_PODS, seed=1) as (_, url, code):
        host = Phone(browser, url, code, speed=5).sit(1)
        host.choose("cluedo", "start")
        late = Phone(browser, url, code, speed=5).sit(2, language="fr")
        assert "On demande aux autres" in late.says()
        assert not late.page.is_visible("[data-view=hand]")
        suits_everyone(late)
        host.choose("yes")
        late.open("hand")
        assert late.page.locator("#hand .playing-card").count() == 6

        with late.page.expect_websocket():
            late.page.evaluate(SLEEP_AND_WAKE)
        assert late.page.locator("#hand .playing-card").count() == 0
        late.page.wait_for_selector(READY)
        late.page.tap("#menu")
        late.is_asked("menu")


@pytest.mark.long
def test_nothing_of_the_question_shows_through_the_notebook(browser):
    with (
        served_lan(NO_PODS, seed=1) as (_, url, code),
        Phone(browser, url, code, (640, 360)) as phone,
    ):
        phone.sit(1).choose("cluedo", "start", "roll")
        phone.page.wait_for_selector("#play .more")
        phone.open("notebook")
        notebook = phone.page.wait_for_selector("#notebook.more")
        before = notebook.screenshot()
        phone.page.evaluate("document.getElementById('play').style.opacity = 0")

        assert notebook.screenshot() == before
