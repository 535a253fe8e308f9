"""Discovers the languages: there is one for each code that names a file in the table's topics."""

from contextlib import suppress
from pathlib import Path

from pi_app.errors import ParlourError
from pi_app.words.codes import ENGLISH, with_parents
from pi_app.words.files import files_by_code, listing, outside_folder, read_file, translation_file

_HERE = Path(__file__).parent


def _discover() -> dict[str, str]:
    """A game's own folder adds no language, since the lobby could not speak it."""
    roots = filter(None, (_HERE, outside_folder()))
    folders = (root / name for root in roots for name in listing(root) if name.isidentifier())
    codes = {code for folder in folders for code in files_by_code(folder)}
    return {code: _own_name(code) for code in (ENGLISH, *sorted(codes - {ENGLISH}))}


def _own_name(code: str) -> str:
    """Reads what a language calls itself. Without that, the menus show its code."""
    with suppress(ParlourError):
        file = translation_file("language", _HERE / "language", code)
        name = read_file(file).get("name") if file else None
        if isinstance(name, str) and name.strip():
            return " ".join(name.split())
    return code


LANGUAGES = _discover()
"""Maps each language's code to its own name, with English first."""


def find_language(text: str) -> str | None:
    """Returns the offered language for a code as typed: `pt_br` is `pt-BR`, and `fr-CA` is `fr`."""
    return next((code for code in with_parents(text) if code in LANGUAGES), None)
