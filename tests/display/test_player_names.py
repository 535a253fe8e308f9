"""Any ordinary name is accepted, and a pod shows as much of it as it can."""

from random import Random

import pytest

from pi_app.config.naming import LONG, SUSPECTS, player_name_fault, short_form, tidy
from pi_app.display import render
from pi_app.display.font import in_fonts
from pi_app.display.names import fits
from pi_app.display.wording import words_for
from pi_app.prompts import Page, Prompt
from pi_app.text import Name, Renamed, Text, seat_name
from pi_app.words import Words

FAMILY = "👨\u200d👩\u200d👧"


def player(name, key="players.scarlett"):
    return (Renamed(key, name, short_form(name)),)


def on_a_pod(phrase, names):
    frame = render(Page(Prompt("name", "Title", (phrase,)), 0, "en", 1, names))
    assert frame.fits
    return " ".join(frame.text[1:])


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        *((name, name) for name in ("Ștefania", "Dănuț", "Даша", "Νίκος", "Rose", "{who}", "le")),
        ("Thảo", "Thao"),
        ("Nguyễn Hương", "Nguyen Huong"),
        ("Ɔsɛi", "Osei"),
        ("Papa 😀", "Papa"),
        ("Ann❤\ufe0fBob", "Ann Bob"),
        ("李 Ming", "Ming"),
        *((name, "Miss Scarlett") for name in ("さくら", "محمد 2", "प्रिया", "민준", FAMILY)),
    ],
)
def test_a_page_shows_a_name_as_typed_and_a_pod_what_it_can(typed, drawn):
    assert (tidy(typed), player_name_fault(typed)) == (typed, None)
    assert Words("fr", player(typed)).say(seat_name(1)) == typed
    assert on_a_pod(seat_name(1), player(typed)) == drawn
    assert on_a_pod(Name("suspects.scarlett"), player(typed)) == "Miss Scarlett"


def test_what_cannot_be_seen_is_dropped():
    assert tidy("\u202eAn\x00n\u2066\t\n Le\u0301a\u200d ") == "Ann Léa"
    faults = [player_name_fault(tidy(name)) for name in ("A\ud800", "\u3164", "...", "a" * 41)]
    assert faults == ["empty", "empty", "empty", "long"]
    assert player_name_fault("a" * 40) is None


def test_a_name_in_a_list_needs_no_seat():
    names = player("Thảo", "players.7") + player("さくら", "players.8")
    assert [Words("en", names).say(Name(f"players.{n}")) for n in (7, 8)] == ["Thảo", "さくら"]
    assert [on_a_pod(Name(f"players.{n}"), names) for n in (7, 8, 9)] == ["Thao", "?", "?"]
    assert on_a_pod(Name("seats.plum", "players.8"), names) == "Professor Plum"


def test_a_name_is_neither_a_blank_nor_an_article():
    cards = {"weapon": Name("cluedo.rope"), "room": Name("cluedo.hall")}
    for name in "{room}", "le Chat", "l’":
        words = Words("fr", player(name, "players.plum"))
        assert words.say(Text("cluedo.theory", suspect=seat_name(6), **cards)).startswith(
            name + ","
        )


def test_a_family_is_told_apart():
    words = words_for("en", player("Anna Smithson") + player("Benjamin Smithson", "players.plum"))
    assert [words.say(seat_name(seat), short=True)[:4] for seat in (1, 6)] == ["Anna", "Benj"]


def test_on_a_pod_every_accepted_name_is_within_the_limits_of_a_seats_name():
    rng = Random(0)
    for _ in range(500):
        name = tidy("".join(rng.choices("WWmiéЖảǆ李😀\u200d\u0301ि7  -.'★", k=rng.randint(1, 40))))
        if player_name_fault(name) is None:
            assert short_form(name)
            say = words_for("en", player(name)).say
            long, short = say(seat_name(1)), say(seat_name(1), short=True)
            assert fits(long, LONG) and fits(short, SUSPECTS.short), name
            assert in_fonts(long + short) and any(map(str.isalnum, short)), name
