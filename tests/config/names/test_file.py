"""A family renames the house."""

import json
import re
import unicodedata
from pathlib import Path
from random import Random

import pytest

from pi_app.app.settings import load_settings
from pi_app.cli import main
from pi_app.config.names import load_names
from pi_app.config.naming import short_form, tidy, why_not
from pi_app.config.writing import EXAMPLE_NAMES
from pi_app.display import render
from pi_app.errors import ParlourError
from pi_app.games.naming import name_kinds
from pi_app.prompts import Page, Prompt
from pi_app.text import Name, Renamed, Text, seat_name
from pi_app.words import Words

EXAMPLE = re.sub(r"(?m)^#(?!#)", "", EXAMPLE_NAMES.read_text(encoding="utf-8"))
RECORD = Path(__file__).parents[2] / "fixtures" / "cluedo.jsonl"


@pytest.fixture
def house(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "names.toml").write_bytes(text.encode(encoding))
        (tmp_path / "parlour.toml").write_text('[table]\nnames = "names.toml"')
        return load_settings(tmp_path / "parlour.toml").names

    return load


def theory(names, language, weapon, room):
    cards = {"weapon": Name(f"cluedo.{weapon}"), "room": Name(f"cluedo.{room}")}
    return Words(language, names).say(Text("cluedo.theory", suspect=seat_name(1), **cards))


def test_the_example_renames_everything_with_the_right_articles(house):
    assert house(EXAMPLE_NAMES.read_text(encoding="utf-8")) == ()
    names = house(EXAMPLE)
    assert len({own.key for own in names}) == 21
    assert theory(names, "en", "dagger", "study") == "Zoë, with the Spatula, in the Den."
    assert theory(names, "en", "spanner", "library") == "Zoë, with Excalibur, in Granny's Room."
    assert theory(names, "fr", "dagger", "conservatory").endswith("dans l’Abri de jardin.")
    assert theory(names, "fr", "dagger", "billiard_room") == "Zoë, avec Spatula, dans le Grenier."
    assert theory(names, "nl", "dagger", "billiard_room").endswith("in de Zolder.")


@pytest.mark.parametrize("order", [1, -1])
def test_a_languages_own_entry_wins_wherever_it_stands(house, order):
    names = house("\n".join(['en.rooms.hall = "The Porch"', 'rooms.hall = "Stoep"'][::order]))
    assert theory(names, "en", "rope", "hall") == "Miss Scarlett, with the Rope, in the Porch."
    assert theory(names, "nl", "rope", "hall").endswith("in Stoep.")


def test_it_reads_the_same_however_it_was_saved(house):
    clean = house(EXAMPLE)
    assert house(EXAMPLE.replace("\n", "\r\n"), "utf-16") == clean
    assert house(EXAMPLE, "cp1252") == clean
    assert house(unicodedata.normalize("NFD", EXAMPLE), "utf-8-sig") == clean
    assert house(re.sub(r"(?m)^[\[\w.]+", lambda key: key[0].upper(), EXAMPLE)) == clean
    assert house(EXAMPLE.replace("lead_pipe", '"Lead Pipe"').replace('"Den"', '" Den "')) == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('rooms.libary = "Den"', "rooms.libary: no such id; did you mean library?"),
        ('rooms.cuisine = "Den"', "did you mean kitchen?"),
        ('rooms.rope = "Den"', "rope belongs under [weapons]"),
        ('room.hall = "Den"', "did you mean rooms?"),
        ('rooms = { hall = "Den", HALL = "Pit" }', "rooms.hall: set twice"),
        ('rooms = { hall = "Den", study = "den" }', "study: 'den' is also the name of hall"),
        ('rooms.hall = "Salon"', "rooms.hall: 'Salon' is also the name of lounge in Français"),
        ('suspects.plum = "Bo 🐶"', "cannot draw '🐶' (U+1F436)"),
        ('suspects.plum = " "', "at least one letter"),
        ('suspects = "Müller"', 'not "Müller"'),
        ("suspects.plum = 7", "must be a name in quotes, not 7"),
        ('rooms.hall.short = "Den"', "needs a name"),
        (
            f'rooms.hall = "{"ü" * 25}"',
            "üü' is too wide for the screens; make it 2 letters shorter",
        ),
        (f'rooms.hall = {{ name = "Den", short = "{"n" * 10}" }}', "make it 2 letters shorter"),
        ('rooms.hall = { name = "Den", article = "somebody" }', "rooms.hall.article: "),
    ],
)
def test_a_wrong_name_is_refused_with_its_place_and_cause(house, text, cause):
    with pytest.raises(ParlourError) as refusal:
        house(f"# Our house\n{text}")
    assert "names.toml, line 2: " in str(refusal.value)
    assert cause in str(refusal.value)


def test_a_missing_file_is_blamed_on_the_setting(tmp_path):
    (tmp_path / "p.toml").write_text('[table]\nnames = "gone.toml"')
    with pytest.raises(ParlourError, match=r"line 2: table\.names: .*gone\.toml: no such file"):
        load_settings(tmp_path / "p.toml")


@pytest.mark.parametrize("name", ["{room}", "<b>Al</b>", "=1+1", r"\1 %s"])
def test_a_name_stays_text(house, name):
    names = house(f"suspects.scarlett = {json.dumps(name)}")
    assert theory(names, "en", "rope", "hall") == f"{name}, with the Rope, in the Hall."


def test_the_screen_follows_a_change_of_name():
    prompt = Prompt("name", seat_name(1), (seat_name(1),))
    names = ()
    for name in "Ada", "Bea":
        names += (Renamed("seats.scarlett", name, name),)
        assert render(Page(prompt, 0, "en", 1, names)).text == (name, name)
    assert render(Page(prompt, 0, "en", 1)).text[0] == "Miss Scarlett"


def test_any_usable_name_has_a_usable_short_form():
    assert short_form("Auntie Margaret") == "Margaret"
    rng = Random(0)
    for _ in range(1000):
        name = tidy("".join(rng.choices("WmiléZ7  -.'", k=rng.randint(1, 24))))
        for kind in name_kinds() if why_not(name) is None else ():
            assert why_not(short_form(name, kind.short), kind.short) is None, name


def test_the_story_has_the_houses_names_and_the_positions_keep_ids(house, tmp_path, capsys):
    def replay(*options):
        assert main(["replay", str(RECORD), *options]) == 0
        return capsys.readouterr().out

    house(EXAMPLE)
    config = "--config", str(tmp_path / "parlour.toml")
    story = replay(*config)
    assert "the Spatula" in story
    assert not re.search("Scarlett|Dagger|Study", story)
    assert replay("--json", *config) == replay("--json")


def shorts(names, language="en"):
    return [
        Words(language, names).say(Name(key), short=True)
        for key in dict.fromkeys(own.key for own in names)
    ]


def test_short_forms_need_no_asking(house):
    names = house("""
        suspects.green = "Herr Pfarrer Müller"
        rooms.ballroom = "Music Room"
        rooms.billiard_room = "Games Room"
        rooms.hall = "Winter Garden"
        rooms.study = "la Salle de jeux"
        rooms.lounge = "Le Jardin d’hiver"
    """)
    assert shorts(names) == ["Müller", "Music", "Games", "Garden", "S. jeux", "Jardin"]
    room = Text("cluedo.theory", suspect="A", weapon="B", room=Name("cluedo.lounge"))
    assert Words("fr", names).say(room).endswith("dans le Jardin d’hiver.")


def test_whatever_the_names_their_short_forms_fit_and_differ(house):
    rng = Random(0)
    rooms = next(kind for kind in name_kinds() if kind.section == "rooms")
    words = ["Hall", "Room", "Mmmmmmm", "Mmmmmmmm", "la", "de", "Salon", "7", "-"]
    for _ in range(20):
        typed = {f"Mmmm {rng.choice(words)} {rng.choice(words[:2] + words[4:])}" for _ in rooms.ids}
        names = house(
            "\n".join(
                f'rooms.{id} = "{name}"' for id, name in zip(rooms.ids, sorted(typed), strict=False)
            )
        )
        assert len(set(shorts(names))) == len(typed)
        assert not any(why_not(short, rooms.short) for short in shorts(names))


def test_all_errors_come_at_once(house):
    with pytest.raises(ParlourError) as refusal:
        house("""[rooms]
            libary = "Den"
            hall = 7
            lounge = { name = "Bü 🐶", short = "Wohnzimmerchen" }
            study = "Salon"
            kitchen = "Küche"
            ballroom = "küche"
        """)
    errors = re.findall(r"line (\d): rooms\.([\w.]+): ", str(refusal.value))
    places = ["libary", "hall", "lounge", "lounge.short", "ballroom"]
    assert errors == list(zip("23447", places, strict=True))
    assert "'küche' is also the name of kitchen" in str(refusal.value)


def test_a_flood_of_errors_is_counted(house):
    with pytest.raises(ParlourError, match=r"\nand 975 more$"):
        house("\n".join(f'rooms.r{n} = "Den"' for n in range(1000)))


@pytest.mark.parametrize(
    ("typed", "language", "ending"),
    [
        ('"Le Garage"', "fr", "dans le Garage."),
        ('"L\'Atelier"', "fr", "dans l'Atelier."),
        ('"Le Salon"', "fr", "dans le Salon."),
        ('{ name = "La Cave", article = "la" }', "fr", "dans la Cave."),
        ('{ name = "Le Mans", article = "" }', "fr", "dans Le Mans."),
        ('"Het Hok"', "nl", "in het Hok."),
        ('"THE DEN"', "en", "in the DEN."),
    ],
)
def test_an_article_is_said_once_and_in_small_letters(house, typed, language, ending):
    assert theory(house(f"rooms.hall = {typed}"), language, "rope", "hall").endswith(ending)


@pytest.mark.parametrize(
    ("text", "language", "warned"),
    [
        ('rooms.kitchen = "Garage"', "fr", True),
        ('nl.weapons.rope = "Garage"', "nl", True),
        ('rooms.kitchen = "Garage"', "en", False),
        ('rooms.kitchen = "Le Garage"', "fr", False),
        ('rooms.kitchen = { name = "Garage", article = "" }', "fr", False),
        ('rooms.kitchen = "Garage"\nfr.rooms.kitchen = "le Garage"', "fr", False),
        ('suspects.plum = "Garage"', "fr", False),
    ],
)
def test_a_missing_article_is_warned_of(tmp_path, caplog, text, language, warned):
    (tmp_path / "names.toml").write_text(text)
    assert load_names(tmp_path / "names.toml", name_kinds(), language=language)
    assert ("'Garage' has no article" in caplog.text) == warned


def test_a_name_takes_a_capital_only_where_it_starts_a_sentence(house):
    names = house('suspects.scarlett = "le Docteur Orchidée"\nsuspects.plum = "iPad"')
    say = Words("fr", names).say

    def accusing(suspect):
        return say(Text("cluedo.theory", suspect=suspect, weapon=seat_name(1), room="C"))

    assert accusing(seat_name(1)) == "Le Docteur Orchidée, avec le Docteur Orchidée, dans C."
    assert accusing(seat_name(6)).startswith("iPad, ")


def test_the_tables_language_decides_the_warning(tmp_path, caplog):
    (tmp_path / "names.toml").write_text('rooms.kitchen = "Garage"')
    (tmp_path / "p.toml").write_text('[table]\nnames = "names.toml"\nlanguage = "fr"')
    load_settings(tmp_path / "p.toml")
    assert "rooms.kitchen: 'Garage' has no article; put le, la" in caplog.text
