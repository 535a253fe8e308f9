"""Games from entry points: those that load, those that do not, and those that have gone."""

import json
from contextlib import closing

import pytest

from pi_app.cli import main
from pi_app.errors import ParlourError
from pi_app.games import load_game
from pi_app.games.entries import Acted, Began
from pi_app.games.protocol import bot_level_hint, bot_level_name, game_title
from pi_app.store.journal import Journal
from pi_app.text import Text
from tests.games.elsewhere import ROOT, Python, files_of, write_files

NIM = {
    name.removeprefix("nim/"): text
    for name, text in files_of((ROOT / "docs/develop/adding-a-game.md").read_text("utf-8")).items()
}
TITLE = 'title = "A game"\n'
RECORD = [{"format": 1, "game": "nim", "seats": [1, 2]}, {"do": "take", "seat": 1, "count": 2}]


def like_nim(game_id, changes=""):
    return (
        "import dataclasses, matches\nfrom pi_app.games.protocol import Renameable\n"
        f"GAME = dataclasses.replace(matches.GAME, id={game_id!r}, {changes})\n"
    )


# By id: the module, its English words, and what is said of it.
BROKEN = {
    "raises": ("raise OSError('no\\nboard')", TITLE, "raised OSError: no board"),
    "exits": ("print('bye'); raise SystemExit(3)", TITLE, "raised SystemExit: 3"),
    "empty": ("", TITLE, "has no GAME"),
    "number": ("GAME = 3", TITLE, "must be a Game"),
    "other": (like_nim("nim"), TITLE, "has the id 'nim', but is installed as 'other'"),
    "Big.Game": (like_nim("Big.Game"), TITLE, "must be small letters"),
    "cluedo": (like_nim("cluedo"), TITLE, "since pi_app.games.cluedo has 'cluedo'"),
    "lobby": (like_nim("lobby"), TITLE, "the table uses 'lobby' itself"),
    "dice": (like_nim("dice"), TITLE, "the table uses 'dice' itself"),
    "botless": (like_nim("botless", "bots={}"), TITLE, "needs at least one bot"),
    "untitled": (like_nim("untitled"), 'blurb = "Hm"', "en.toml has no title"),
    "garbled": (like_nim("garbled"), "title = ", "en.toml, line 1: not valid TOML"),
    "wordless": (like_nim("wordless"), None, "en.toml is missing"),
    "nameless": (
        like_nim("nameless", "renameable=(Renameable('ships', ('sloop', 'brig')),)"),
        TITLE + 'names.sloop.name = "Sloop"',
        "has no names.brig.name",
    ),
}
ABBEY = "leds=('abbey.a', 'abbey.b'), led_place=0, renameable=(Renameable('rooms', ('nave',)),)"
PAGE = """
from pi_app.printing.footer import footer
from pi_app.printing.kit import Document

def documents(kit):
    yield Document("abbey-board", lambda pen: (pen.page(), footer(pen, kit)))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Returns a folder that is laid out as pip would leave it."""
    points = ["nim = matches:GAME", "abbey = shelf.abbey:GAME", "solo = solo:GAME", "lost = lost:X"]
    files = NIM | {
        "shelf/__init__.py": "",
        "shelf/abbey.py": like_nim("abbey", ABBEY),
        "shelf/printing/board.py": PAGE,
        "shelf/web/scene.py": "1 / 0",
        "shelf/words/en.toml": TITLE
        + 'credit = "By the monks."\nnames.nave.name = "Hall"\nbots.novice.name = "monk"',
        "shelf/words/fr.toml": "title = ",
        "solo.py": like_nim("solo"),
        "words/en.toml": 'title = "Alone"',
        "unrelated-1.dist-info/entry_points.txt": "[console_scripts]\nnot an entry point",
    }
    for n, (game_id, (module, words, _)) in enumerate(BROKEN.items()):
        points.append(f"{game_id} = broken{n}:GAME")
        files[f"broken{n}/__init__.py"] = module
        files |= {f"broken{n}/words/en.toml": words} if words else {}
    files["games-1.dist-info/entry_points.txt"] = "\n".join(["[parlour.games]", *points])
    folder = tmp_path_factory.mktemp("site")
    write_files(folder, files)
    return folder


@pytest.fixture
def python(site, tmp_path):
    return Python(tmp_path, site)


def ask(python, code):
    """Runs code that leaves its findings in `answer`, and returns them."""
    head = "import json, pathlib\nfrom pi_app.games.registry import *\n"
    done = python.run("-c", f"{head}{code}\nprint(json.dumps(answer))")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_those_that_load_follow_the_built_in_games_and_the_rest_are_named(python, site):
    ids, failures, folders, said, scene = ask(
        python,
        "from pi_app.games.protocol import bot_level_name, game_title\n"
        "from pi_app.words import Words\n"
        "level = bot_level_name(load_game('abbey'), 'novice')\n"
        "said = game_title('cluedo'), game_title('solo'), game_title('abbey'), level\n"
        "answer = [game_ids(), load_failures(), [str(game_folder(id)) for id in game_ids()[2:]],"
        " list(map(Words('fr').say, said)), game_module('abbey', 'web.scene')]",
    )

    assert ids == ["cluedo", "quintet", "abbey", "nim", "solo"]
    assert folders == [str(site / "shelf"), str(site / "matches"), str(site)]
    assert (said, scene) == (["Cluedo", "Alone", "A game", "monk"], None)
    assert "No module named 'lost'" in failures.pop("lost")
    assert failures.keys() == BROKEN.keys()
    for game_id, (_, _, cause) in BROKEN.items():
        assert cause in failures[game_id]


def test_a_command_says_why_a_game_did_not_load(python):
    done = python.run("-m", "pi_app", "simulate", "Raises")

    assert done.returncode == 2
    assert "the game 'raises' could not be loaded: importing broken0 raised OSError" in done.stderr


def test_a_launch_with_no_plug_in_does_not_import_the_slow_search(tmp_path):
    code = "import sys\ngame_ids()\nanswer = 'importlib.metadata' in sys.modules"

    assert ask(Python(tmp_path), code) is False


def test_a_plug_in_has_lights_and_names_and_a_broken_one_stops_no_table(python, tmp_path):
    files = {
        "named.toml": 'table.names = "names.toml"',
        "names.toml": 'rooms.nave = "Crypt"\nrooms.study = "Crypt"\nfr.ships.sloop = "Barque"',
        "broken.toml": 'lights = {segments = ["dice", "raises", "cluedo"], skip = [2, 15, 30]}',
    }
    write_files(tmp_path, files)

    usual, renamed, cut_short = ask(
        python,
        "from pi_app.app.settings import load_settings\n"
        "from pi_app.devices.led_layout import led_names\n"
        "named, broken = (load_settings(pathlib.Path(f'{n}.toml')) for n in ('named', 'broken'))\n"
        "answer = led_names(named.lights), [n.key for n in named.names], led_names(broken.lights)",
    )

    assert (len(usual), usual[-3:]) == (65, ["dice.2.6", "abbey.a", "abbey.b"])
    assert set(renamed) == {"abbey.nave", "cluedo.study"}
    assert [name for name in cut_short if name] == usual[49:63]
    assert [number for number, name in enumerate(cut_short, 1) if not name] == [2, 15]
    refusal = python.run("-m", "pi_app", "config", "broken.toml").stderr
    assert "lights.segments: the game 'raises' could not be loaded" in refusal


@pytest.mark.long
def test_a_plug_in_prints_its_own_pages_with_its_own_credit(python, tmp_path):
    import pdfplumber

    assert python.run("-m", "pi_app", "print", "--out", ".", "--paper", "poster").returncode == 0

    with pdfplumber.open(tmp_path / "abbey-board.pdf") as pdf:
        text = pdf.pages[0].extract_text()
    assert "By the monks." in text
    assert "Hasbro" not in text


def test_a_game_whose_plug_in_is_gone_is_kept_until_it_returns(python, tmp_path, capsys):
    with closing(Journal(tmp_path)) as journal:
        journal.write([Began(1, RECORD[0]), Acted(1, RECORD[1])])

    with closing(Journal(tmp_path)) as journal:
        stored = journal.memory()
        assert stored.current is None
        assert [(game.number, game.game) for game in stored.aside] == [(1, "nim")]
        with pytest.raises(ParlourError, match=r"game 1 is kept.*'nim' is not installed"):
            journal.load(1)
    assert main(["history", "--state-dir", str(tmp_path)]) == 0
    assert "Nim is not installed" in capsys.readouterr().out
    assert main(["export", "1", "--state-dir", str(tmp_path)]) == 0
    exported = capsys.readouterr().out
    assert list(map(json.loads, exported.splitlines())) == RECORD
    (tmp_path / "nim.jsonl").write_text(exported)
    assert main(["replay", str(tmp_path / "nim.jsonl")]) == 2
    assert '"nim" is not a game' in capsys.readouterr().err

    code = "from pi_app.store.journal import Journal\nnow = Journal(pathlib.Path()).memory()\n"
    assert ask(python, code + "answer = now.current.match.record(), now.aside") == [RECORD, []]


def test_a_title_or_level_with_no_words_is_its_id():
    cluedo = load_game("cluedo")

    assert [game_title("cluedo"), game_title("nim")] == [Text("cluedo.title"), "nim"]
    assert bot_level_name(cluedo, "expert") == Text("lobby.expert")
    assert bot_level_hint(cluedo, "expert") == Text("lobby.expert_hint")
    for level in ("wizard", "start", "bot.py:choose"):
        assert (bot_level_name(cluedo, level), bot_level_hint(cluedo, level)) == (level, None)
