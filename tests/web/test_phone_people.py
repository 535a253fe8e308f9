"""Players on phones in Chromium: coming, going, asking for a seat, and being told why not."""

import json
import typing

import pytest

from pi_app.config.settings import Settings, TableSettings
from pi_app.table.presence import Exit
from pi_app.web.phone.join import NAME_CAUSES, REASONS
from pi_app.words import catalogue
from tests.support.axe import assert_accessible
from tests.support.evening import cluedo_record
from tests.support.lan import join, served_lan
from tests.support.layout import misfits
from tests.support.phone import READY, Phone
from tests.support.phone_stages import NAMES, SIZES

NO_PODS = Settings(table=TableSettings(pace="fast", pods=()))


def test_the_page_has_a_sentence_for_every_refusal_and_every_way_to_lose_a_seat():
    words = catalogue("phone", "en")

    assert set(words["lost"]) == {*typing.get_args(Exit), "other"} - {"stranger"}
    assert set(words["bad_name"]) == {*NAME_CAUSES, "other"}
    assert set(REASONS) - set(words["refused"]) == {"name", "stranger"}


def sit_anywhere(phone, name=None):
    if name is not None:
        phone.page.fill("#name", name)
    phone.page.tap("#sit .choice")


def is_told(phone, text):
    phone.page.wait_for_selector(f"#sit .fault >> text={text}")


@pytest.mark.long
def test_two_phones_sit_down_together_and_each_keeps_its_player(browser):
    with served_lan(NO_PODS) as (table, url, code), Phone(browser, url, code, speed=5) as ann:
        bob = Phone(browser, url, code, speed=5)
        bob.page.wait_for_selector("#seats input")
        sit_anywhere(ann, "Ann")
        ann.page.wait_for_selector(READY)
        for name, cause in (
            ("ann", "Someone else has"),
            ("?!", "A name needs"),
            ("W" * 41, "long"),
        ):
            sit_anywhere(bob, name)
            is_told(bob, cause)
        sit_anywhere(bob, "Papa 😀")
        ann.page.wait_for_selector("#prompt >> text=Papa 😀")
        assert [seat.name for seat in table.scene.seats[:2]] == ["Ann", "Papa 😀"]

        bob.page.tap("#menu")
        bob.is_asked("menu")  # the lobby has "players" too
        bob.choose("players", "large_text")
        bob.page.wait_for_selector("html.large")
        bob.choose("rename")
        assert bob.page.input_value("#prompt input") == "Papa 😀"
        bob.page.fill("#prompt input", "Bob")
        ann.choose("stand", wait=False)
        is_told(ann, "You have left the table.")
        bob.page.wait_for_selector(READY)
        bob.page.keyboard.press("Enter")
        bob.page.wait_for_selector("#me >> text=Bob")
        bob.page.reload()
        bob.page.wait_for_selector("html.large #me >> text=Bob")

        ann.page.wait_for_selector("#pick >> text=Welcome back, Ann")
        ann.page.wait_for_selector("#seats label:has-text('Bob') input:disabled")
        token = ann.page.evaluate("localStorage['parlour.token']")
        sit_anywhere(ann)
        ann.page.wait_for_selector(READY)
        assert ann.page.evaluate("localStorage['parlour.token']") == token
        assert table.scene.seats[0].name == "Ann"
        assert ann.errors == bob.errors == []
        bob.close()


@pytest.mark.long
def test_a_request_shows_over_the_notebook_and_the_asker_learns_how_it_ended(browser, tmp_path):
    record = tmp_path / "game.jsonl"
    record.write_text("\n".join(map(json.dumps, cluedo_record(bots=(2, 3)))))
    with (
        served_lan(NO_PODS, record=record) as (_, url, code),
        Phone(browser, url, code).sit(1, "Ann") as ann,
        Phone(browser, url, code) as eve,
    ):
        ann.open("notebook")
        assert "Miss Scarlett" in ann.says("#notebook tbody")
        assert "Ann" in ann.says("#notebook thead")
        ann.page.evaluate("document.getElementById('notebook').scrollTop = 200")
        sit_anywhere(eve, "Eve")
        is_told(eve, "Pick the seat")

        eve.ask_for(1, "Eve")
        yes = ann.page.wait_for_selector(".urgent:has(#notebook table) [data-choice=yes]")
        assert "Eve wants to play" in ann.says()
        assert misfits(ann.page, ("[data-choice=yes]", "[data-choice=no]")) == []
        assert_accessible(ann.page)
        # The countdown moves on both, and leaves the buttons alone.
        for phone in (eve, ann):
            phone.page.wait_for_selector("#prompt >> text=/\\d\\ss\\b/")
            changed = "(text) => document.getElementById('prompt').textContent !== text"
            phone.page.wait_for_function(changed, arg=phone.page.text_content("#prompt"))
        assert yes.evaluate("(button) => button.isConnected")
        eve.page.tap("#cancel")
        is_told(eve, "Your request was cancelled.")
        ann.page.wait_for_selector("#table:not(.urgent)[data-view=notebook]")
        assert ann.page.evaluate("document.getElementById('notebook').scrollTop") == 200

        ann.page.tap("#menu")
        ann.is_asked("menu")
        eve.ask_for(1, "Eve")
        ann.choose("no")
        is_told(eve, "The answer was no")
        ann.is_asked("menu")

        eve.ask_for(1, "Eve")
        ann.choose("yes", wait=False)
        is_told(ann, "Someone else has taken over your seat.")
        assert ann.says("#prompt") == ann.says("#notebook") == ""
        eve.open("hand")
        assert "Miss Scarlett" in eve.says("#hand")
        assert ann.errors == eve.errors == []


@pytest.mark.long
def test_the_join_page_lists_everyone_and_fits_in_each_language(browser):
    with served_lan(NO_PODS, speed=60) as (_, url, code), Phone(browser, url, code) as phone:
        for seat, name in enumerate(NAMES[:3], 1):
            join(url, code, seat, name)
        phone.page.wait_for_selector("#seats label:has-text('Maximiliaan'):has-text('Away')")
        assert all(name in phone.says("#seats") for name in NAMES[:3])
        for language in ("fr", "nl", "en"):
            phone.page.tap(f"#languages [lang={language}]")
            phone.page.wait_for_selector(f"html[lang={language}]")
            for width, height in SIZES:
                phone.page.set_viewport_size({"width": width, "height": height})
                assert misfits(phone.page, ("#sit .choice",)) == []
        assert_accessible(phone.page)
