"""What was written against the release d66bb42 still runs, and a seed gives the same games."""

import hashlib
import json
import re
import shutil

import pytest

from pi_app.cli import main
from tests.games.elsewhere import RELEASED, ROOT, Python, files_of, write_files

# From that release: `parlour simulate GAME --games 3 --seed 11 --bots LEVEL,... --records DIR`,
# and then `cat DIR/* | sha256sum`.
CHECKSUMS = """
cluedo novice 8e7970a330fc28c581baafc68e7d9f786dcf50749d46392a16813179aa8969f3
cluedo regular b8032c31e4fc10ae82391db26f792057e4c0c3be73544c48a3047d4a56e5bcb0
cluedo expert b947d7951c67f704c0b179cff590c75460d90ef4a4f78a004c21661d44d06c8a
quintet novice 9a51781a9dfd7d27b2aefefb8f9a62e931ee45a863352552a039be4b7863fd69
quintet regular 327007016ea6b03ca063bd83b880c300fb6f7ed7c40d040a6e009deffd8b2953
quintet expert c4679f5f1a3533f4cd2125f31440110982077826f83183411e61acd38eba9491
"""
SEATS = {"cluedo": 4, "quintet": 6}


def page(name):
    return (RELEASED / f"{name}.md").read_text(encoding="utf-8")


def examples(name):
    return re.findall(r"```python\n(.*?)```", page(name), re.S)


@pytest.mark.parametrize("row", CHECKSUMS.strip().split("\n"), ids=lambda row: row[:-65])
def test_a_seed_gives_the_released_records(row, tmp_path):
    game, level, checksum = row.split()
    options = ["--games", "3", "--seed", "11", "--bots", ",".join([level] * SEATS[game])]

    assert main(["simulate", game, *options, "--records", str(tmp_path)]) == 0

    written = b"".join(path.read_bytes() for path in sorted(tmp_path.iterdir()))
    assert hashlib.sha256(written).hexdigest() == checksum


@pytest.mark.parametrize("name", ["testing", "faults"])
def test_the_released_example_runs(name):
    (example,) = examples(name)

    assert "assert" in example
    exec(example, {})


@pytest.mark.long
def test_the_released_nim_is_found_as_a_folder_and_played(tmp_path):
    copy = tmp_path / "copy"
    shutil.copytree(ROOT / "pi_app", copy / "pi_app")
    write_files(copy, files_of(page("adding-a-game")))
    python = Python(tmp_path, copy)

    python("-c", examples("adding-a-game")[-1])
    python("-c", examples("testing")[0])

    simulate = ["simulate", "nim", "--seed", "1", "--records", ".", "--json"]
    assert json.loads(python("-m", "pi_app", *simulate))["finished"] == 10
    for language, took in {"en": "took", "fr": "en prend", "nl": "pakte er"}.items():
        assert took in python("-m", "pi_app", "replay", "nim-seed1-0001.jsonl", "--lang", language)
