"""What a phone is sent, with no browser."""

import json
import re
from random import Random

import pytest

from pi_app.games import load_game
from pi_app.games.match import Header, Match
from pi_app.prompts import Back, Choice, Page, Prompt, booklet
from pi_app.table.phone_view import PhoneView
from pi_app.table.scene import Scene, SeatView
from pi_app.text import Name, Renamed, Text
from pi_app.web.phone.parts import phone_parts
from pi_app.web.phone.touch import touch_key
from pi_app.web.shared.pages import static_folder
from pi_app.words import catalogue, topics

SCENE = Scene((SeatView(1, "nl", person=True),), "en", load_game("cluedo"))
ABOUT_BUTTONS = re.compile(r"\bOK\b[^,]|Hold (←|→|left|right)")
"""A label such as "OK, done" is itself the button, on a phone too."""
PUBLIC_SCREEN_ONLY = {"lobby.invite", "table.ok_on"}
PODS_ONLY = {"table.look_or_skip.long", "table.look_or_skip.short"}
NEVER_ON_A_PHONE = {"web", "kiosk", "print", "pieces", "selftest", "tags", "doctor", "touch"}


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

    reworded = {key for key in said if touch_key(key) in said}
    assert about_buttons - reworded == PUBLIC_SCREEN_ONLY | PODS_ONLY
    variants = {key for key in said if key.split(".")[1] == "touch"}
    assert variants <= set(map(touch_key, said))
    lines = (Text("table.menu_hint"), Text("cluedo.book.mark", mark="✓"))
    assert sent(Prompt("p", "", lines))["prompt"]["lines"] == ["Tap to mark it ✓"]


@pytest.mark.parametrize(("secret", "order"), [(False, "abc"), (True, "bca")])
def test_only_a_secret_page_turns_its_choices_round(secret, order):
    choices = tuple(Choice(id, id, Back()) for id in "abc")
    prompt = sent(Prompt("p", "", choices=choices, start=1, secret=secret))["prompt"]

    assert "".join(choice["id"] for choice in prompt["choices"]) == order
    assert not prompt["booklet"]


def test_a_name_that_a_pod_shortens_is_whole_on_a_phone():
    names = (Renamed("players.1", "Marie-Antoinette", "Marie-Anto."),)
    page = Page(Prompt("p", Text("players.is_away", who=Name("players.1"))), 0, "en", 1, names)

    title = phone_parts(SCENE, PhoneView(1, page), None)["prompt"]["title"]

    assert title == "Marie-Antoinette is away."


def test_a_booklet_is_sent_whole():
    prompt = sent(booklet("b", "", (("one",), ("two", "three"))))["prompt"]

    assert prompt["booklet"]
    assert [choice["lines"] for choice in prompt["choices"]] == [["one"], ["two", "three"]]


def test_pages_of_numbers_are_no_booklet_unless_the_prompt_says_so():
    choices = tuple(Choice(id, id, Back()) for id in "12")

    assert not sent(Prompt("p", "", choices=choices))["prompt"]["booklet"]


def test_dice_and_cards_come_from_the_prompts_own_fields():
    rope, plum = Name("cluedo.rope"), Name("suspects.plum")
    choices = (Choice("first", rope, Back(), card=rope), Choice("rope", rope, Back()))
    prompt = sent(Prompt("p", "", choices=choices, dice=(2, 5), cards=(plum, rope)))["prompt"]
    plain = sent(Prompt("p", "", headline=rope))["prompt"]

    assert (prompt["dice"], prompt["cards"]) == ([2, 5], ["plum", "rope"])
    assert [choice["card"] for choice in prompt["choices"]] == ["rope", None]
    assert (plain["dice"], plain["cards"]) == ([], [])


@pytest.mark.parametrize("seed", range(3))
def test_a_cluedo_prompt_that_names_a_whole_theory_declares_its_cards(seed):
    game, rng, checked = load_game("cluedo"), Random(seed), set()
    match = Match(Header(game, (1, 2, 3)))
    match.deal(rng)
    while not match.status.over:
        view = match.view(match.status.to_act)
        wrong = {"do": "accuse", "seat": 1, "suspect": "plum", "weapon": "rope", "room": "hall"}
        asked = game.ask(view, rng)
        match.play(wrong if len(match.actions) == 1 else game.bots["novice"](view, rng), rng)
        for prompt in (asked, game.watch(match.view(None), None)):
            for line in prompt.lines:
                named = dict(line.values) if isinstance(line, Text) else {}
                # Another's question is only recalled, and its cards would cover the board.
                if {"suspect", "weapon", "room"} <= named.keys() and "asked" not in line.key:
                    assert prompt.cards == (named["suspect"], named["weapon"], named["room"])
                    checked.add(prompt.id)

    assert checked >= {"turn", "watch", "show", "finale"}


def test_the_page_has_every_word_that_it_asks_for():
    files = [static_folder("phone").parent / "body.html", *static_folder("phone").glob("*.js")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    asked = set(re.findall(r'(?:say\(|data-say=|data-label=)"([\w.]+)"', source))
    known = {key.removeprefix(".") for key, _ in sentences(catalogue("phone", "en"), "")}

    assert len(asked) > 20
    assert asked <= known
