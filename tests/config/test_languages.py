"""A language that is only files can be the table's, a preference and a section of a names file."""

import json

from tests.games.elsewhere import ROOT, Python, write_files

ASK = """
import json, pathlib
from pi_app.app.settings import load_settings
from pi_app.config.preferences import PREFERENCES, preference, with_preferences
from pi_app.config.settings import Settings

settings = load_settings(pathlib.Path("parlour.toml"))
chosen = [
    with_preferences(Settings(), {"table.language": preference(Settings(), "table.language", code)})
    for code in ("pt-BR", "de")
]
print(json.dumps([
    settings.table.language,
    [(own.name, own.language) for own in settings.names],
    "pt-BR" in PREFERENCES["table.language"],
    [each.table.language for each in chosen],
]))
"""


def test_a_discovered_language_is_accepted_however_its_code_is_typed(tmp_path, monkeypatch):
    french = (ROOT / "pi_app/words/common/fr.toml").read_text(encoding="utf-8")
    files = {
        "words/common/pt-BR.toml": french.replace("Français", "Português"),
        "parlour.toml": '[table]\nlanguage = "PT_br"\nnames = "names.toml"',
        "names.toml": '[pt_br.rooms]\nstudy = "Toca"',
    }
    write_files(tmp_path, files)
    monkeypatch.setenv("PARLOUR_WORDS", str(tmp_path / "words"))

    answer = json.loads(Python(tmp_path)("-c", ASK))

    assert answer == ["pt-BR", [["Toca", "pt-BR"]], True, ["pt-BR", "en"]]
