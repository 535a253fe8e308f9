"""A game from another package gets its board, captions and bot levels onto the pages."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

GAME = """
from dataclasses import replace
from pi_app.games import load_game

base = load_game("quintet")
GAME = replace(base, id="pebbles", bots={"sly": base.bots["novice"]}, things=(), leds=())
"""
SCENE = "def board(words): return {'heaps': 3}\ndef position(view): return {'left': view}\n"
WORDS = 'title = "Pebbles"\n[web]\nheap = "Heap"\n[kiosk]\ntook = "Took"\n'
VISIT = """
import json
from urllib.request import urlopen
from pi_app.games import load_game
from pi_app.table.scene import Scene, SeatView
from pi_app.web.kiosk.parts import kiosk_parts
from tests.support.browser import served

with served() as (_, url):
    setting = json.load(urlopen(url + "setting/pebbles/fr"))
    script = urlopen(url + "games/pebbles/board.js").read().decode()
game = load_game("pebbles")
kiosk = kiosk_parts(Scene((SeatView(1, "fr", bot="sly"),), "fr", game))
print(json.dumps([setting, script, kiosk]))
"""


@pytest.mark.long
@pytest.mark.parametrize("folder", ["web", "."])
def test_a_plug_ins_board_is_served_in_either_layout(tmp_path, folder):
    package = {
        "stones/__init__.py": GAME,
        "stones/words/en.toml": WORDS,
        f"stones/{folder}/scene.py": SCENE,
        f"stones/{folder}/static/board.js": "// pebbles",
        "stones-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: stones\nVersion: 1\n",
        "stones-1.dist-info/entry_points.txt": "[parlour.games]\npebbles = stones:GAME\n",
    }
    for name, text in package.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    run = subprocess.run(
        [sys.executable, "-c", VISIT],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )

    assert run.returncode == 0, run.stderr
    setting, script, kiosk = json.loads(run.stdout)
    assert (setting["title"], setting["blurb"], setting["board"]) == ("Pebbles", "", {"heaps": 3})
    assert setting["words"]["pebbles"] == {"heap": "Heap"}
    assert script == "// pebbles"
    assert (kiosk["players"]["1"]["level"], kiosk["words"]["took"]) == ("sly", "Took")
