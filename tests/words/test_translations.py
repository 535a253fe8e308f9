"""A translation that is partial, faulty or oddly saved still gives a sentence."""

import codecs
import unicodedata
from random import Random

import pytest

from pi_app.display import can_draw, text_width
from pi_app.text import Name, Renamed, Text, seat_name
from pi_app.words import Words, catalogue, catalogues, find_language
from pi_app.words.checks import check_files, completeness, widest_sentences
from pi_app.words.codes import standard_code
from pi_app.words.entries import why_unusable
from pi_app.words.plurals import cldr_rule, plural_form

JOIN = Text("lobby.join")
THIS_SEAT = Text("lobby.this_seat", who=seat_name(2))


def forget():
    catalogues.translated.cache_clear()
    catalogue.cache_clear()


@pytest.fixture
def write(tmp_path, monkeypatch):
    def write(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        forget()

    monkeypatch.setenv("PARLOUR_WORDS", str(tmp_path))
    yield write
    forget()


def faults(language="pl"):
    return "\n".join(check_files(language, can_draw).faults)


def bots(language, *counts):
    return [Words(language).say(Text("lobby.bot_count", count=count)) for count in counts]


def test_a_missing_sentence_topic_or_name_is_english(write):
    write("lobby/pl.toml", 'this_seat = "Grasz jako {who}."')
    say = Words("pl").say

    assert say(THIS_SEAT) == "Grasz jako Colonel Mustard."
    assert (say(JOIN), say(Text("common.yes"))) == ("Join", "Yes")
    assert completeness("pl")[0] == 1
    assert "join" in check_files("pl", can_draw).missing["lobby"]
    assert faults() == ""


def test_an_english_sentence_takes_the_english_plural(write):
    assert plural_form("ru", 21) == plural_form("pt", 0) == "one"
    assert bots("ru", 21) + bots("pt", 0) + bots("ja", 1) == ["21 bots", "0 bots", "1 bot"]


def test_all_six_plural_forms_are_chosen(write):
    forms = ("zero", "one", "two", "few", "many", "other")
    write("lobby/cy.toml", "\n".join(f'bot_count.{form} = "{form} {{count}}"' for form in forms))

    assert bots("cy", 0, 1, 2, 3, 6, 4) == [
        "zero 0",
        "one 1",
        "two 2",
        "few 3",
        "many 6",
        "other 4",
    ]


@pytest.mark.parametrize("language", ["en", "fr", "nl"])
def test_the_shipped_languages_count_as_cldr_says(language):
    counts = [*range(-2, 1100), 999_999, 1_000_000]
    assert [plural_form(language, n) for n in counts] == list(map(cldr_rule(language), counts))


def test_a_missing_plural_form_is_named_and_other_stands_in(write):
    write("lobby/pl.toml", 'bot_count = { other = "{count} botów", one = "{count} bot" }')

    assert bots("pl", 1, 2) == ["1 bot", "2 botów"]
    assert "bot_count: it lacks the plural form few (for 2, 3, 4, 22) and many" in faults()


def test_a_language_that_cldr_lacks_counts_like_english(write):
    write("lobby/qqq.toml", 'bot_count = { one = "a {count}", other = "b {count}" }')

    assert bots("qqq", 1, 2) == ["a 1", "b 2"]
    assert "CLDR has no language 'qqq'" in faults("qqq")


def test_a_region_falls_back_to_its_language(write):
    write("lobby/pt.toml", 'join = "Aderir"\nstart = "Começar"')
    write("lobby/pt_BR.toml", 'join = "Entrar"')
    say = Words("pt-BR", (Renamed("seats.mustard", "Rui", "Rui", language="pt"),)).say

    assert [say(JOIN), say(Text("lobby.start")), say(THIS_SEAT)] == [
        *("Entrar", "Começar", "You are Rui.")
    ]


def test_codes_are_read_however_they_are_typed():
    typed = ["PT_br", "sr_latn-rs", "es-419", "../en", ""]
    assert list(map(standard_code, typed)) == ["pt-BR", "sr-Latn-RS", "es-419", None, None]
    assert list(map(find_language, ["FR", "nl_BE", "qq", "French"])) == ["fr", "nl", None, None]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            'this_seat = "Jako {kto}."',
            "this_seat: there is no blank {kto}; this sentence has {who}",
        ),
        ('this_seat = "Jako ktoś."', "this_seat: it lacks the blank {who}"),
        ('this_seat = "Jako {who.long}."', "{who.long} is not a blank"),
        ('this_seat = "Jako {who"', "{ is not a blank"),
        ('this_seat = " "', "it is empty"),
        ("this_seat = 3", "it must be text in quotes"),
        ('this_seat = { long = "{who}" }', "both long and short"),
        ('this_seat = { one = "{who}", other = "{who}" }', "this sentence has no count"),
        ('this_saet = "{who}"', "English has no such sentence; did you mean this_seat?"),
        (
            '\nthis_seat = "{who}\njoin = "a"',
            "line 2: not valid TOML: 'this_seat = \"{who}': the clo",
        ),
        (
            "this_seat = „{who}”",
            "line 1: not valid TOML: 'this_seat = „{who}”': a sentence goes in",
        ),
        ('\nthis_seat = "Gość {who}"'.encode("cp1250"), "line 2: this is not UTF-8"),
        pytest.param("this_seat = " + "[\n" * 5000, "nested too deeply", id="deep"),
        pytest.param("[" + "a." * 3000 + "a]", "line 1: it is longer than", id="dotted"),
        pytest.param("#" * 200_001, "larger than the limit", id="large"),
    ],
)
def test_a_fault_is_named_and_english_is_said(write, content, cause):
    write("lobby/pl.toml", content)

    assert Words("pl").say(THIS_SEAT) == "You are Colonel Mustard."
    assert catalogue("lobby", "pl") == catalogue("lobby", "en")
    assert cause in faults()


def test_a_faulty_name_is_english_and_only_a_seat_has_a_mark(write):
    write("seats/pl.toml", '[names]\nmustard = { short = "M" }\nplum = { name = "Profesor" }')
    write("lobby/pl.toml", 'this_seat = "{who.mark}"')
    say = Words("pl").say

    assert [say(seat_name(2)), say(seat_name(6))] == ["Colonel Mustard", "Profesor"]
    assert say(Text("lobby.this_seat", who=Name("cluedo.lead_pipe"))) == "Pipe"
    assert "names.mustard: a name is written" in faults()


def test_a_sentence_may_be_empty_only_where_the_english_is():
    assert why_unusable(("touch", "hint"), "", "") is None
    assert why_unusable(("touch", "hint"), "", "Tap") == "it is empty"


def test_a_page_gets_every_key_and_plain_strings(write):
    write("phone/pl.toml", 'page = 3\n[join]\nsit = { long = "Usiądź", short = "Siad" }')
    english = catalogue("phone", "en")

    assert catalogue("phone", "pl") == english | {"join": english["join"] | {"sit": "Usiądź"}}


def test_misplaced_files_missing_letters_and_wide_sentences_are_named(write):
    write("lobby/pl.toml.txt", "")
    write("loby/pl.toml", "")
    write("common/pl.toml", 'yes = "Да"\nno = "Nie, w żadnym wypadku"')

    assert "pl.toml.txt: it is not read until it is named pl.toml" in faults()
    assert "there is no topic 'loby'" in faults()
    assert "cannot draw 'Д' (U+0414), 'а' (U+0430)" in faults()
    assert widest_sentences("pl", text_width) == ["common.no"]


CLEAN = '# Polski\nstart = "Graj"\njoin = "Dołącz\xa0się"\n'


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        *(CLEAN.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\xa0\xa0")),
        CLEAN.replace(" = ", "\xa0=\xa0"),
        unicodedata.normalize("NFD", CLEAN),
    ],
    ids=range(11),
)
def test_a_file_reads_the_same_however_it_was_saved(write, saved):
    write("lobby/pl.toml", saved)

    assert Words("pl").say(JOIN) == "Dołącz\xa0się"


def test_no_slip_of_the_keyboard_makes_a_sentence_raise(write):
    clean = 'this_seat = "A {who.the}"\n'
    clean += 'bot_count = { one = "b", few.long = "{count}", few.short = "c" }'
    rng = Random(0)
    said = set()
    for _ in range(150):
        at = rng.randrange(len(clean))
        write("lobby/pl.toml", clean[:at] + rng.choice(["", *'{}."=x\n']) + clean[at + 1 :])
        said |= {Words("pl").say(THIS_SEAT), *bots("pl", 1, 2, 5)}

    assert {"A Colonel Mustard", "You are Colonel Mustard.", "b", "1 bot"} <= said
