import re
import tomllib
from argparse import Namespace
from contextlib import closing
from dataclasses import asdict

import pytest

from pi_app.app.settings import load_settings
from pi_app.cli.options import settings_from
from pi_app.config.preferences import preference
from pi_app.config.settings import SECTIONS, Settings
from pi_app.games.entries import Noted
from pi_app.store.journal import Journal
from pi_app.system import paths

CHANGED = """
table = {language = "fr", pods = [1, 2]}
buttons = {hold_seconds = 1, pins = {2 = [5, 6, 12]}}
screens = {reset_pin = "none", address = 0x3D, public = false, controllers = {1 = "ssd1306"}}
"""


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "CONFIG", tmp_path / "parlour.toml")
    monkeypatch.setattr(paths, "SERVICE_STATE", tmp_path / "service")
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "own"))
    return paths.CONFIG


def test_the_example_lists_every_setting_with_its_default(parlour, installed):
    example = parlour("config", "--example").out
    uncommented = re.sub(r"(?m)^#(?!#)", "", example)
    for text in (example, uncommented):
        installed.write_text(text)
        assert load_settings(installed) == Settings()
    listed = {section: set(keys) for section, keys in tomllib.loads(uncommented).items()}
    assert listed == {section: set(asdict(Settings())[section]) for section in SECTIONS}


@pytest.mark.parametrize("written", ["", CHANGED])
def test_what_is_printed_reads_back_the_same(parlour, installed, tmp_path, written):
    installed.write_text(written)
    run = parlour("config")
    (tmp_path / "again.toml").write_text(run.out)
    assert load_settings(tmp_path / "again.toml") == load_settings(installed)
    assert run.out.count("# the default is") == (7 if written else 0)
    assert (run.code, run.err) == (0, "")
    assert not (tmp_path / "own").exists()


def test_a_change_made_at_the_table_is_marked(parlour, tmp_path):
    with closing(Journal(tmp_path / "own")) as journal:
        journal.write([Noted("table.pace", preference(Settings(), "table.pace", "fast"))])
    marked = r'pace = "fast" +# changed at the table, from "normal"'
    assert re.search(marked, parlour("config").out)


@pytest.mark.parametrize(
    "line",
    [
        "table.dim_minutes = -1",
        "table.sleep_minutes = 1441",
        "screens.brightness = 0",
        "lights.skip = [65]",
    ],
)
def test_a_wrong_setting_names_the_file_the_line_and_the_key(parlour, installed, line):
    installed.write_text(f"\n{line}")
    run = parlour("config", installed)
    assert (run.code, run.out) == (2, "")
    assert f"{installed}, line 2: {line.split()[0]}: must be" in run.err


def test_the_installed_file_is_for_every_command_but_play(installed):
    assert settings_from(Namespace(command="run", config=None)) == Settings()
    installed.write_text(CHANGED)
    assert settings_from(Namespace(command="run", config=None)).table.language == "fr"
    assert settings_from(Namespace(command="play", config=None)) == Settings()


def test_readers_prefer_the_services_games_once_there_are_any(tmp_path):
    paths.SERVICE_STATE.mkdir()
    assert paths.state_dir_to_read() == tmp_path / "own"
    (paths.SERVICE_STATE / "games").touch()
    assert paths.state_dir_to_read() == paths.SERVICE_STATE
