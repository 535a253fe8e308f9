"""What a phone is sent, with no browser."""

import json
import re

import pytest

from pi_app.games import load_game
from pi_app.prompts import Back, Choice, Page, Prompt, booklet
from pi_app.table.phone_messages import PhoneView
from pi_app.table.scene import Scene, SeatView
from pi_app.text import Text
from pi_app.web.phone.parts import FOR_TOUCH, phone_parts
from pi_app.web.shared.pages import static_folder
from pi_app.words import catalogue, topics

SCENE = Scene((SeatView(1, "nl", person=True),), "en", load_game("cluedo"))
ABOUT_BUTTONS = re.compile(r"\bOK\b.|Hold (←|→|left|right)")
NEVER_ON_A_PHONE = {"web", "kiosk", "print", "pieces", "selftest", "tags", "doctor"}


def sent(prompt, language="en"):
    parts = phone_parts(SCENE, PhoneView(1, Page(prompt, 0, language, 1)), None)
    return json.loads(json.dumps(parts))


def sentences(table, prefix):
    for key, entry in table.items():
        if isinstance(entry, dict):
            yield from sentences(entry, f"{prefix}.{key}")
        else:
            yield f"{prefix}.{key}", entry


def test_a_phone_reads_its_seats_language_even_while_it_waits():
    assert sent(Prompt("p", Text("common.yes")), "fr")["prompt"]["title"] == "Oui"
    assert phone_parts(SCENE, PhoneView(1), None)["scene"]["language"] == "nl"


def test_no_sentence_tells_a_phone_to_press_a_pods_button():
    said = dict(
        pair
        for topic in topics().keys() - NEVER_ON_A_PHONE
        for pair in sentences(catalogue(topic, "en"), topic)
    )
    about_buttons = {key for key, text in said.items() if ABOUT_BUTTONS.search(text)}

    assert about_buttons - FOR_TOUCH.keys() == {"lobby.invite"}  # the public screen's
    assert {*FOR_TOUCH, *filter(None, FOR_TOUCH.values())} <= said.keys()
    lines = (Text("table.menu_hint"), Text("cluedo.book.mark", mark="✓"))
    assert sent(Prompt("p", "", lines))["prompt"]["lines"] == ["Tap to mark it ✓"]


@pytest.mark.parametrize(("secret", "order"), [(False, "abc"), (True, "bca")])
def test_only_a_secret_page_turns_its_choices_round(secret, order):
    choices = tuple(Choice(id, id, Back()) for id in "abc")
    prompt = sent(Prompt("p", "", choices=choices, start=1, secret=secret))["prompt"]

    assert "".join(choice["id"] for choice in prompt["choices"]) == order
    assert not prompt["booklet"]


def test_a_booklet_is_sent_whole():
    prompt = sent(booklet("b", "", (("one",), ("two", "three"))))["prompt"]

    assert prompt["booklet"]
    assert [choice["lines"] for choice in prompt["choices"]] == [["one"], ["two", "three"]]


def test_the_page_has_every_word_that_it_asks_for():
    files = [static_folder("phone").parent / "body.html", *static_folder("phone").glob("*.js")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    asked = set(re.findall(r'(?:say\(|data-say=|data-label=)"([\w.]+)"', source))
    known = {key.removeprefix(".") for key, _ in sentences(catalogue("phone", "en"), "")}

    assert len(asked) > 20
    assert asked <= known
