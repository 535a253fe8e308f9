"""Compares the files of a language with the English ones, and names what is wrong or missing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pi_app.errors import ParlourError
from pi_app.words.catalogues import english, find_entry, translated
from pi_app.words.codes import ENGLISH, standard_code, with_parents
from pi_app.words.entries import (
    BLANK,
    Key,
    Table,
    english_entries,
    is_name,
    is_plural,
    look_up,
    parts,
    strings,
    why_unusable,
)
from pi_app.words.files import listing, outside_folder, read_file, translation_file
from pi_app.words.folders import topics
from pi_app.words.languages import LANGUAGES
from pi_app.words.plurals import PLURAL_FORMS, cldr_rule, plural_form

_USUAL_COUNTS = range(200)
"""A form that only fractions or millions take is never needed at a table."""

_NOTABLY_WIDER = 1.3


@dataclass
class FileReport:
    """Holds what was found in the files of one language."""

    faults: list[str] = field(default_factory=list)
    """Each names a file, a line or a key, and a cause."""
    missing: dict[str, list[str]] = field(default_factory=dict)
    """The keys that are said in English, by topic."""


def completeness(language: str) -> tuple[int, int]:
    """Counts the entries that a language has in usable form, and those that English has."""
    total = sum(len(_originals(topic)) for topic in topics())
    if language == ENGLISH:
        return total, total
    return sum(len(translated(topic, language)) for topic in topics()), total


def plural_examples(language: str) -> dict[str, list[int]]:
    """Returns the plural forms that a language needs, each with its first few counts."""
    counts: dict[str, list[int]] = {form: [] for form in PLURAL_FORMS}
    for count in _USUAL_COUNTS:
        counts[plural_form(language, count)].append(count)
    return {form: found[:4] for form, found in counts.items() if found}


def check_files(language: str, can_draw: Callable[[str], bool]) -> FileReport:
    """Checks every file that a language uses, including those of `pt` for `pt-BR`."""
    report = FileReport(list(_misplaced(language)))
    forms = plural_examples(language)
    for topic, folder in sorted(topics().items()):
        for code in with_parents(language):
            if file := translation_file(topic, folder, code):
                report.faults += _file_faults(file, _originals(topic), forms, can_draw)
        if language != ENGLISH:
            usable = translated(topic, language)
            if missing := [".".join(key) for key in _originals(topic) if key not in usable]:
                report.missing[topic] = missing
    if cldr_rule(language) is None:
        report.faults.append(f"CLDR has no language {language!r}, so it gets English plural rules")
    return report


def widest_sentences(language: str, width: Callable[[str], int]) -> list[str]:
    """Lists the keys whose shortest form is notably wider than in every other language."""

    def least(entry: object) -> int:
        return min(width(BLANK.sub("", text)) for text in strings(entry))

    others = [code for code in LANGUAGES if code not in with_parents(language)]
    wide = []
    for topic in sorted(topics()):
        for steps, entry in translated(topic, language).items():
            key = ".".join((topic, *steps))
            usual = max((least(find_entry(key, code)[0]) for code in others), default=0)
            if not is_name(steps) and least(entry) > _NOTABLY_WIDER * usual > 0:
                wide.append(key)
    return wide


def _originals(topic: str) -> dict[Key, Any]:
    try:
        return dict(english_entries(english(topic)))
    except ParlourError:
        return {}  # `parlour languages en` names the cause


def _misplaced(language: str) -> Iterator[str]:
    """Names the files of this language that the table would never open."""
    folders = dict.fromkeys(topics().values(), True)
    if outside := outside_folder():
        folders |= {outside / name: name in topics() for name in listing(outside)}
    for folder, is_topic in folders.items():
        for name in listing(folder):
            stem, _, ending = name.lower().partition(".")
            if standard_code(stem) != language:
                continue
            if not is_topic:
                yield f"{folder / name}: there is no topic {folder.name!r}"
            elif ending in ("txt", "toml.txt", "toml.toml"):
                yield f"{folder / name}: it is not read until it is named {language}.toml"


def _file_faults(
    file: Path,
    originals: dict[Key, Any],
    forms: dict[str, list[int]],
    can_draw: Callable[[str], bool],
) -> Iterator[str]:
    try:
        written = read_file(file)
    except ParlourError as error:
        yield str(error)
        return
    known = [".".join(key) for key in originals]
    for key in _unknown_keys(written, originals):
        close = get_close_matches(".".join(key), known, n=1)
        advice = f"; did you mean {close[0]}?" if close else ""
        yield f"{file}: {'.'.join(key)}: English has no such sentence{advice}"
    for key, original in originals.items():
        if (entry := look_up(written, key)) is not None:
            fault = why_unusable(key, entry, original) or _plural_fault(entry, forms)
            if fault:
                yield f"{file}: {'.'.join(key)}: {fault}"
    if letters := sorted({c for text in strings(written) for c in text if not can_draw(c)}):
        named = ", ".join(f"{letter!r} (U+{ord(letter):04X})" for letter in letters[:8])
        more = f" and {len(letters) - 8} more" if len(letters) > 8 else ""
        yield f"{file}: the pods or the PDFs cannot draw {named}{more}"


def _unknown_keys(table: Table, originals: dict[Key, Any], above: Key = ()) -> Iterator[Key]:
    for step, entry in table.items():
        if (key := (*above, step)) in originals:
            continue
        if isinstance(entry, dict) and any(known[: len(key)] == key for known in originals):
            yield from _unknown_keys(entry, originals, key)
        else:
            yield key


def _plural_fault(entry: object, forms: dict[str, list[int]]) -> str | None:
    for plural in filter(is_plural, parts(entry)):
        if lacking := [form for form in forms if form not in plural]:
            named = (f"{form} (for {', '.join(map(str, forms[form]))})" for form in lacking)
            return f"it lacks the plural form {' and '.join(named)}"
        if unused := [form for form in plural if form not in (*forms, "other")]:
            return f"no usual count takes the plural form {unused[0]} in this language"
    return None
