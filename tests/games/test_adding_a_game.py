"""A game is one folder: the guide's files go into a copy of the package, and nothing else does."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.browser import Visitor, chromium
from tests.support.phone import READY, Phone

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/develop/adding-a-game.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`(pi_app/\S+)`\n\n```\w+\n(.*?)```", GUIDE, re.S | re.M))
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

with served_lan(Settings(table=TableSettings(pace="fast")), every_pod=True, seed=1) as served:
    print(served.url, served.code, flush=True)
    sys.stdin.read()
"""


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    copy = tmp_path_factory.mktemp("with_nim")
    shutil.copytree(ROOT / "pi_app", copy / "pi_app")
    for name, text in FILES.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_text(text, encoding="utf-8")
    return copy


@pytest.fixture
def there(package, tmp_path):
    """How to start a Python that finds the copy first."""
    path = os.pathsep.join(map(str, (package, ROOT)))
    return {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": path}, "encoding": "utf-8"}


@pytest.fixture
def python(there):
    def run(*arguments):
        command = [sys.executable, *arguments]
        done = subprocess.run(command, capture_output=True, timeout=120, **there)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def test_the_guide_adds_one_folder():
    assert {Path(name).parts[:3] for name in FILES} == {("pi_app", "games", "nim")}


def test_the_guides_own_test_passes(python):
    example = re.findall(r"```python\n(.*?)```", GUIDE, re.S)[-1]

    assert "assert" in example
    python("-c", example)


@pytest.mark.parametrize(("language", "wins"), [("en", "wins"), ("fr", "gagne"), ("nl", "wint")])
def test_it_is_played_to_a_winner_by_buttons_and_replayed(python, tmp_path, language, wins):
    winner, screen, record = json.loads(python("-c", AN_EVENING, language))

    assert wins in screen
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


@pytest.mark.long
def test_a_phone_plays_it_while_the_page_looks_on(there):
    command, pipe = [sys.executable, "-c", A_SERVER], subprocess.PIPE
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
