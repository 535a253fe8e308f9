"""The pages' files: their fonts, their linters, and that none of them names a game."""

import json
import re
from pathlib import Path

import pytest

import pi_app
from pi_app.games import game_ids
from pi_app.seats import STYLES
from pi_app.words import LANGUAGES, topics

PACKAGE = Path(pi_app.__file__).parent
PROJECT = Path(__file__).parents[2]
FONTS = PACKAGE / "web/shared/static/fonts"
FACE = re.compile(r"font-weight: (\d+); font-style: (\w+); src: url\((.+?)\); unicode-range: (.+);")


def files(*suffixes):
    return sorted(path for path in PACKAGE.rglob("*") if path.suffix in suffixes)


def text_of(path):
    return path.read_text(encoding="utf-8")


def test_no_page_or_catalogue_outside_a_games_folder_names_a_game():
    game = re.compile("|".join(game_ids()), re.IGNORECASE)
    outside = [
        path
        for path in files(".js", ".ts", ".css", ".html", ".svg", ".toml")
        if path.relative_to(PACKAGE).parts[0] != "games"
        # These are the manual of the settings, some of which are about one game's box.
        and not path.match("config/example*.toml")
    ]

    assert len(outside) > 50
    assert [str(path) for path in outside if game.search(text_of(path))] == []


def test_no_html_is_a_static_file_since_a_pages_route_says_who_may_have_it():
    assert files(".html")
    assert [path for path in files(".html") if "static" in path.relative_to(PACKAGE).parts] == []


def test_no_style_sheet_asks_for_a_font_of_the_system():
    rules = "".join(text_of(path) for path in files(".css") if path.parent != FONTS)
    asked = re.findall(r"\bfont(?:-family)?:\s*([^;}]+)", rules)

    assert "--serif: Parlour, serif;" in rules
    assert len(asked) > 5
    assert [font for font in asked if not font.endswith(("var(--serif)", "inherit"))] == []


@pytest.mark.parametrize("face", ["400 normal", "700 normal", "400 italic", "700 italic"])
def test_each_face_is_declared_for_every_letter_and_sign_that_a_page_shows(face):
    declared = set()
    for weight, style, name, ranges in FACE.findall(text_of(FONTS / "fonts.css")):
        assert (FONTS / name).is_file()
        if f"{weight} {style}" == face:
            for first, last in re.findall(r"U\+(\w+)(?:-(\w+))?", ranges):
                declared |= set(map(chr, range(int(first, 16), int(last or first, 16) + 1)))
    catalogues = [folder / f"{code}.toml" for folder in topics().values() for code in LANGUAGES]
    shown = "".join(
        text_of(path) for path in files(".js", ".css", ".html") + catalogues if path.exists()
    )
    shown += "".join(style.mark for style in STYLES.values()) + "Ștefan Łukasz Nguyễn Ольга Ζωή"

    assert set(shown) - declared - {"\n"} == set()


def test_both_linters_leave_out_the_same_older_scripts():
    """A new script is in neither list, so it is checked."""
    biome = json.loads(text_of(PROJECT / "biome.json"))["files"]["includes"]
    unchecked = json.loads(text_of(PROJECT / "tsconfig.json"))["exclude"]

    assert [name[1:] for name in biome if name.startswith("!")] == unchecked
    assert [name for name in unchecked if not (PROJECT / name).is_file()] == []
