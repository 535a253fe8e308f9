"""Says what an entry of a catalogue is, and whether a translated one can replace the English.

An entry is a sentence or a name. A sentence is a string, a table of plural forms, or a table of
`long` and `short`; the two kinds of table can hold each other. Any other table groups entries.
"""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from pi_app.words.plurals import PLURAL_FORMS

Table: TypeAlias = dict[str, Any]
Key: TypeAlias = tuple[str, ...]
"""The steps from the top of a file to an entry."""

BLANK = re.compile(r"\{(\w+)(?:\.(short|the|mark|colour))?\}")
_LENGTHS = {"long", "short"}
_NAME_FIELDS = ("name", "short", "article", "short_article")


def is_plural(entry: object) -> bool:
    """Returns whether this is a table of plural forms."""
    return isinstance(entry, dict) and bool(entry) and set(entry) <= set(PLURAL_FORMS)


def is_name(key: Key) -> bool:
    """Returns whether this key is that of a name."""
    return len(key) == 2 and key[0] == "names"


def english_entries(table: Table, above: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Yields each entry of an English catalogue with its key."""
    for step, entry in table.items():
        key = (*above, step)
        has_forms = isinstance(entry, dict) and (
            set(entry) == _LENGTHS or (is_plural(entry) and "other" in entry)
        )
        if isinstance(entry, dict) and not has_forms and not is_name(key):
            yield from english_entries(entry, key)
        else:
            yield key, entry


def look_up(table: Table, key: Key) -> Any:
    """Returns what a table holds under a key, or None."""
    entry: Any = table
    for step in key:
        entry = entry.get(step) if isinstance(entry, dict) else None
    return entry


def parts(entry: object) -> Iterator[Any]:
    """Yields an entry and everything inside it."""
    yield entry
    for part in entry.values() if isinstance(entry, dict) else ():
        yield from parts(part)


def strings(entry: object) -> list[str]:
    """Lists every form of an entry."""
    return [part for part in parts(entry) if isinstance(part, str)]


def why_unusable(key: Key, entry: object, english: object) -> str | None:
    """Returns the reason that a translated entry cannot be used, or None if it can."""
    if entry == english == "":
        return None
    if is_name(key):
        return _name_fault(entry)
    if fault := _shape_fault(entry):
        return fault
    used, wanted = _blanks(entry), _blanks(english)
    given = wanted | {"count"} if any(map(is_plural, parts(english))) else wanted
    if unknown := used - given:
        return f"there is no blank {_listed(unknown)}; this sentence has {_listed(given) or 'none'}"
    if lacking := wanted - used:
        return f"it lacks the blank {_listed(lacking)}"
    if "count" not in given and any(map(is_plural, parts(entry))):
        return "it has plural forms, but this sentence has no count"
    return None


def _shape_fault(entry: object, depth: int = 0) -> str | None:
    if isinstance(entry, str):
        if stray := re.search(r"\{[^{}]*\}|[{}]", BLANK.sub("", entry)):
            return f"{stray[0]} is not a blank like {{who}}, {{who.short}}, .the or .mark"
        return None if entry.strip() else "it is empty"
    if not isinstance(entry, dict) or depth == 2:
        return "it must be text in quotes"
    if not is_plural(entry) and set(entry) != _LENGTHS:
        return f"its forms must be both long and short, or among {', '.join(PLURAL_FORMS)}"
    return next(filter(None, (_shape_fault(form, depth + 1) for form in entry.values())), None)


def _name_fault(entry: object) -> str | None:
    if not isinstance(entry, dict) or "name" not in entry:
        return 'a name is written { name = "...", short = "...", article = "..." }'
    for field, text in entry.items():
        if field not in _NAME_FIELDS:
            return f"a name has no {field}, only {', '.join(_NAME_FIELDS)}"
        if not isinstance(text, str) or not (text.strip() or field.endswith("article")):
            return f"its {field} must be text in quotes, and not empty"
    return None


def _blanks(entry: object) -> set[str]:
    """Collects the blanks of all forms, since a short form or a singular may leave one out."""
    return {blank[1] for text in strings(entry) for blank in BLANK.finditer(text)}


def _listed(blanks: set[str]) -> str:
    return ", ".join(f"{{{blank}}}" for blank in sorted(blanks))
