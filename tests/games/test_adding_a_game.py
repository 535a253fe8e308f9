"""The guide's Nim is installed with pip, as a package of its own, and played in every way."""

import json
import re
import subprocess
import sys

import pytest

from tests.games.elsewhere import ROOT, Python, files_of, write_files
from tests.support.browser import Visitor, chromium
from tests.support.phone import READY, Phone

pytestmark = pytest.mark.long

GUIDE = (ROOT / "docs/develop/adding-a-game.md").read_text(encoding="utf-8")
FILES = files_of(GUIDE)
TURN_OR_END = f"{READY}:is([data-prompt=take], :has([data-choice=rematch]))"

AN_EVENING = """
import json, sys
from pathlib import Path
from tests.support.evening import Evening

settings = f'[table]\\nlanguage = "{sys.argv[1]}"'
with Evening(Path("evening"), settings=settings) as table:
    table.press(1, "ok")
    table.choose(1, "Nim")
    table.press(1, "ok")
    table.press(1, "ok")
with Evening(Path("evening"), settings=settings) as table:  # after a power cut
    for _ in range(20):
        if not (table.status and table.status.over):
            table.press(1, "ok")
    print(json.dumps([table.status.winner, table.says(1), table.record()]))
"""

A_SERVER = """
import sys
from pi_app.config.settings import Settings, TableSettings
from tests.support.lan import served_lan

settings = Settings(table=TableSettings(pace="fast", language=sys.argv[1]))
with served_lan(settings, every_pod=True, seed=1) as served:
    print(served.url, served.code, flush=True)
    sys.stdin.read()
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("with_nim")
    write_files(folder, FILES)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", "site", "./nim"]
    subprocess.run(pip, cwd=folder, check=True, timeout=300)
    (folder / "nim").rename(folder / "gone")
    return folder / "site"


@pytest.fixture
def python(installed, tmp_path):
    return Python(tmp_path, installed)


def test_the_package_has_english_words_only(installed):
    assert [path.name for path in installed.glob("matches/words/*")] == ["en.toml"]


def test_the_guides_own_test_passes(python):
    example = re.findall(r"```python\n(.*?)```", GUIDE, re.S)[-1]

    assert "assert" in example
    python("-c", example)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_it_is_played_to_a_winner_by_buttons_and_replayed(python, tmp_path, language):
    winner, screen, record = json.loads(python("-c", AN_EVENING, language))

    assert "wins!" in screen
    assert sum(action["count"] for action in record[1:]) == 15
    assert winner == record[-1]["seat"]

    (tmp_path / "nim.jsonl").write_text("\n".join(map(json.dumps, record)))
    replayed = python("-m", "pi_app", "replay", "nim.jsonl", "--json")
    assert json.loads(replayed.splitlines()[-1])["winner"] == winner


def test_the_commands_take_it_in_their_stride(python, tmp_path):
    def parlour(*arguments):
        return python("-m", "pi_app", *arguments)

    results = json.loads(parlour("simulate", "nim", "--games", "20", "--seed", "1", "--json"))
    assert (results["game"], results["games"]) == ("nim", 20)

    (tmp_path / "settings.toml").write_text('[lights]\nsegments = ["nim", "dice"]')
    assert 'segments = ["nim", "dice"]' in parlour("config", "--config", "settings.toml")

    parlour("print", "--out", "kit")
    assert list(tmp_path.glob("kit/*.pdf"))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_phone_plays_it_while_the_page_looks_on(python, language):
    command, pipe, there = (
        [sys.executable, "-c", A_SERVER, language],
        subprocess.PIPE,
        python.options,
    )
    with chromium() as browser, subprocess.Popen(command, stdin=pipe, stdout=pipe, **there) as host:
        url, code = host.stdout.readline().split()
        visitor, phone = Visitor(browser, url), Phone(browser, url, code).sit(1)
        phone.choose("nim", "start")
        while phone.page.wait_for_selector(TURN_OR_END).get_attribute("data-prompt") == "take":
            phone.choose(phone.question()["choices"][-1])

        assert "wins!" in phone.says()
        visitor.page.wait_for_selector("#finale:visible")
        assert "Take the last match" in visitor.page.inner_text("#board")
        assert "took 3" in visitor.page.inner_text("#log")
        assert visitor.errors == phone.errors == []
