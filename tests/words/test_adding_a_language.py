"""Follows docs/develop/translating.md on a copy of the package, changing no code."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from PIL import Image

import pi_app
from pi_app.cli import main

GUIDE = Path(__file__).parents[2] / "docs/develop/translating.md"

AT_A_POD = """
import json, sys, tempfile
from pi_app.testing import VirtualTable
from pi_app.text import Text
from pi_app.words import LANGUAGES, Words

def point_at(label):
    for _ in range(20):
        if table.screen(1).text[-1] == label:
            return
        table.press(1, "right")
    sys.exit(f"no {label} on {table.screen(1).text}")

with tempfile.TemporaryDirectory() as folder, VirtualTable(folder) as table:
    point_at("Polski")
    table.press(1, "ok")
    point_at("Dołącz")
    screens = [" ".join(table.screen(seat).text) for seat in (1, 2)]
bots = [Words("pl").say(Text("lobby.bot_count", count=n)) for n in (1, 2, 5, 22)]
print(json.dumps([LANGUAGES, screens, bots]))
"""


def python(*arguments, cwd=None, **variables):
    command = [sys.executable, *map(str, arguments)]
    env = os.environ | {"PYTHONUTF8": "1"} | variables
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")


@pytest.fixture
def checkout(tmp_path):
    """Holds a copy of the package, with the files that the guide tells a translator to write."""
    shutil.copytree(Path(pi_app.__file__).parent, tmp_path / "pi_app")
    steps = re.findall(r"`(pi_app/\S+)`:\s+```toml\n(.*?)```", GUIDE.read_text("utf-8"), re.S)
    assert len(steps) == 2
    for name, content in steps:
        (tmp_path / name).write_text(textwrap.dedent(content), encoding="utf-8")
    return tmp_path


@pytest.mark.long
def test_polish_is_offered_at_a_pod_speaks_and_falls_back(checkout):
    (checkout / "pi_app/words/table/pl.toml").write_text("menu = broken")

    done = python("-c", AT_A_POD, cwd=checkout)

    assert done.returncode == 0, done.stderr
    languages, (polish, english), bots = json.loads(done.stdout)
    assert next(iter(languages)) == "en" and languages["pl"] == "Polski"
    assert "Grasz jako" in polish and "OK picks" in polish
    assert "You are" in english
    assert bots == ["1 bot", "2 boty", "5 botów", "22 boty"]


@pytest.mark.long
def test_the_check_names_a_sentence_that_does_not_fit(checkout):
    check = ("-m", "pi_app", "languages", "PL")
    assert python(*check, "--files-only", cwd=checkout).stdout.endswith("Found no faults.\n")
    wordy = "Zamknij to menu i wróć do swojej gry"
    (checkout / "pi_app/words/table/pl.toml").write_text(f'close_menu = "{wordy}"', "utf-8")

    done = python(*check, "--pictures", "sheets", cwd=checkout)

    assert done.returncode == 1, done.stderr
    screens = done.stdout.split("\nThe screen ")[1:]
    assert screens and all(f"table.close_menu: {wordy}" in screen for screen in screens)
    assert re.search(r"\| Zamknij.*…", screens[0])
    assert re.search(r"cluedo \d\d", done.stdout) and re.search(r"quintet \d\d", done.stdout)
    with Image.open(checkout / "sheets/pl-01.png") as sheet:
        assert (255, 80, 80) in {colour for _, colour in sheet.getcolors(100_000)}


def test_a_language_outside_the_package_is_listed(tmp_path):
    (tmp_path / "common").mkdir()
    (tmp_path / "common/pt_BR.toml").write_text('yes = "Sim"')

    listed = python("-m", "pi_app", "languages", PARLOUR_WORDS=str(tmp_path)).stdout

    assert re.match(r"en +English +100%", listed)
    assert re.search(r"^pt-BR +pt-BR +0% +1 of", listed, re.M)


def test_an_unknown_language_is_refused(capsys):
    assert main(["languages", "qq"]) == 2
    assert "no language 'qq'; there are files for en, " in capsys.readouterr().err


def test_the_shipped_languages_never_load_babel():
    script = (
        "import sys; from pi_app.text import Text; from pi_app.words import Words\n"
        "for code in 'en', 'fr', 'nl': Words(code).say(Text('lobby.bot_count', count=2))\n"
        "print('babel' in sys.modules)"
    )
    assert python("-c", script).stdout == "False\n"
