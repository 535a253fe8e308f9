import pytest

from pi_app import words
from pi_app.text import Name, Text, seat_name
from pi_app.words import Words, catalogues

TOY = """
took = "{who} took {what.the}"
lies = "{what.the} lies here"
brief = "{who.short} is {who.mark}"
steps = { one = "{count} step", other = "{count} steps" }
roll = { long = "Roll the dice", short = "Roll" }
left.one = "one left"
left.other = { long = "{count} are left", short = "{count} left" }
help.goal = "Goal: {what}"

[names]
pipe = { name = "Lead Pipe", short = "Pipe", article = "the" }
key = { name = "Clé", article = "la" }
office = { name = "Office", article = "l’" }
plum = { name = "Plum" }
"""
PIPE, KEY, OFFICE, PLUM = (Name(f"toy.{key}") for key in ("pipe", "key", "office", "plum"))

say = Words("en").say


@pytest.fixture(autouse=True)
def toy_topic(monkeypatch, tmp_path):
    for language in ("en", "fr"):
        (tmp_path / f"{language}.toml").write_text(TOY, encoding="utf-8")
    monkeypatch.setattr(catalogues, "topics", lambda: words.topics() | {"toy": tmp_path})


def test_each_reader_gets_their_own_language():
    said = [Words(code).say(Text("common.yes")) for code in ("en", "fr", "nl")]
    assert said == ["Yes", "Oui", "Ja"]


@pytest.mark.parametrize(
    ("what", "wanted"),
    [
        (PIPE, "the Lead Pipe"),
        (OFFICE, "l’Office"),
        (PLUM, "Plum"),
        ((PIPE, KEY), "the Lead Pipe, la Clé"),
    ],
)
def test_a_name_takes_its_article(what, wanted):
    assert say(Text("toy.took", who="I", what=what)) == f"I took {wanted}"


def test_an_article_that_opens_a_sentence_takes_a_capital():
    assert say(Text("toy.lies", what=PIPE)) == "The Lead Pipe lies here"
    assert say(Text("toy.lies", what=OFFICE)) == "L’Office lies here"


def test_a_seat_has_a_short_name_and_a_mark():
    assert say(Text("toy.brief", who=seat_name(2))) == "Mustard is ▲2"


def test_the_short_form_reaches_every_part_of_a_sentence():
    text = Text("toy.help.goal", what=(Text("toy.roll"), PIPE, KEY))
    assert say(text) == "Goal: Roll the dice, Lead Pipe, Clé"
    assert say(text, short=True) == "Goal: Roll, Pipe, Clé"


@pytest.mark.parametrize(
    ("language", "count", "wanted"),
    [("en", 0, "0 steps"), ("en", 1, "1 step"), ("fr", 0, "0 step"), ("fr", 2, "2 steps")],
)
def test_plurals_follow_the_language(language, count, wanted):
    assert Words(language).say(Text("toy.steps", count=count)) == wanted


def test_a_plural_can_have_a_short_form():
    assert say(Text("toy.left", count=3), short=True) == "3 left"


def test_plain_text_stays_text():
    assert say(Text("toy.help.goal", what=r"{what} \1")) == r"Goal: {what} \1"


def test_an_unknown_key_or_an_unfilled_blank_is_an_error():
    with pytest.raises(KeyError, match="nonsense"):
        say(Text("toy.nonsense"))
    with pytest.raises(KeyError, match="what"):
        say(Text("toy.help.goal"))
