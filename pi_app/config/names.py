"""Reads the names file: `[rooms] study = "Den"` for every language, `[fr.rooms]` for one."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pi_app.config.naming import (
    ARTICLE,
    LONG,
    SUSPECTS,
    Kind,
    Limit,
    first_clash,
    short_form,
    tidy,
    why_not,
)
from pi_app.config.parse import WrongSetting, shown
from pi_app.config.source import reading
from pi_app.text import Name, Names, Renamed
from pi_app.words import LANGUAGES, Words

_PARTS = ("name", "short", "article")
_LEADING_ARTICLE = re.compile(r"((?:[Tt]he|le|la|les|de|het) |l['’])(.+)")
_SOMEONES = re.compile(r"\S+(?:['’]s|s['’]) ", re.IGNORECASE)


def load_names(path: Path, kinds: Sequence[Kind], ignored: Collection[str] = ()) -> Names:
    """Reads and checks a names file. An id that is in `ignored` and in no kind is passed over."""
    with reading(path) as written:
        places = dict(_names(_without(written, ignored, kinds), kinds))
        names = tuple(places)
        if found := first_clash(names, kinds):
            # Of each thing's entries, the one that is heard in that language.
            heard = {
                own.key: places[own]
                for language in (None, found.language)
                for own in names
                if own.language == language
            }
            other, blamed = sorted(found.keys, key=heard.__contains__)
            cause = f"{found.name!r} is also the name of {other.partition('.')[2]}"
            if other not in heard:
                cause += f" in {LANGUAGES[found.language]}; rename that too"
            raise WrongSetting(heard[blamed], cause)
    return names


def _without(table: dict[str, Any], ids: Collection[str], kinds: Sequence[Kind]) -> dict[str, Any]:
    """Drops those of these ids that no kind has, and any section that this leaves empty."""
    unknown = set(ids).difference(_PARTS, *(kind.ids for kind in kinds))
    kept = {}
    for key, value in table.items():
        inner = _without(value, unknown, ()) if unknown and isinstance(value, dict) else value
        if _plain(key) not in unknown and (inner or not value):
            kept[key] = inner
    return kept


def _names(written: object, kinds: Sequence[Kind]) -> Iterator[tuple[Renamed, str]]:
    """Yields each new name with its key in the file."""
    entries = {place: rest for place, *rest in _entries(written, kinds)}
    for place, (language, section, thing, entry) in entries.items():
        has_english = f"en.{section}.{thing}" in entries
        for kind in kinds:
            if kind.section == section and thing in kind.ids:
                for own in _entry(entry, place, kind, thing, language):
                    if own.language == language or not has_english:
                        yield own, place


def _entries(written: object, kinds: Sequence[Kind]) -> Iterator[tuple[Any, ...]]:
    """Yields the key, language, section, id and value of each entry."""
    sections = dict.fromkeys(kind.section for kind in kinds)
    for heading, value in _table(written, "", (*sections, *LANGUAGES), kinds).items():
        language = None if heading in sections else heading
        tables = _table(value, heading, sections, kinds) if language else {heading: value}
        for section, things in tables.items():
            place = f"{language}.{section}" if language else section
            ids = dict.fromkeys(id for kind in kinds if kind.section == section for id in kind.ids)
            for thing, entry in _table(things, place, ids, kinds).items():
                yield f"{place}.{thing}", language, section, thing, entry


def _entry(
    entry: object, place: str, kind: Kind, thing: str, language: str | None
) -> Iterator[Renamed]:
    if not isinstance(entry, str | dict):
        raise WrongSetting(place, f"must be a name in quotes, not {shown(entry)}")
    parts = {}
    given = {"name": entry} if isinstance(entry, str) else _table(entry, place, _PARTS, (kind,))
    for part, value in given.items():
        if not isinstance(value, str):
            raise WrongSetting(f"{place}.{part}", f"must be text in quotes, not {shown(value)}")
        parts[part] = tidy(value)
    if "name" not in parts:
        raise WrongSetting(place, 'needs a name, as in { name = "...", short = "..." }')
    name, article = parts["name"], parts.get("article")
    is_thing = kind.section != SUSPECTS.section
    if is_thing and not article and (found := _LEADING_ARTICLE.fullmatch(name)):
        article, name = found[1].strip().lower(), found[2]
    limit = kind.short
    _check(name, LONG, place)
    if short := parts.get("short"):
        _check(short, limit, f"{place}.short")
    elif cause := why_not(name, limit):
        example = f"{{ name = {shown(parts['name'])}, short = {shown(short_form(name, limit))} }}"
        raise WrongSetting(place, f"{cause}, or give it a short form: {example}")
    if article:
        _check(article, ARTICLE, f"{place}.article")
    own = Renamed(f"{kind.topic}.{thing}", name, short or name, article or "", language)
    if language != "en":
        yield own
    # Only English has an article that needs no knowledge of the word.
    if is_thing and article is None and language in (None, "en") and not _SOMEONES.match(name):
        yield own._replace(article="the", language="en")
    elif language == "en":
        yield own


def _check(text: str, limit: Limit, place: str) -> None:
    if cause := why_not(text, limit):
        raise WrongSetting(place, cause)


def _table(
    value: object, place: str, known: Collection[str], kinds: Sequence[Kind] = ()
) -> dict[str, object]:
    """Returns a TOML table with its keys spelt as in `known`."""
    if not isinstance(value, dict):
        raise WrongSetting(place, f"must be a table, under [{place}], not {shown(value)}")
    spellings = {_plain(key): key for key in known}
    table: dict[str, object] = {}
    for typed, item in value.items():
        key = spellings.get(_plain(typed), _plain(typed))
        where = f"{place}.{key}".lstrip(".")
        if key not in known:
            raise WrongSetting(where[:60], f"no such id; {_advice(key, known, kinds)}")
        if key in table:
            raise WrongSetting(where, "set twice")
        table[key] = item
    return table


def _plain(key: str) -> str:
    return re.sub("[- ]", "_", tidy(key).lower())


def _advice(key: str, known: Collection[str], kinds: Sequence[Kind]) -> str:
    ids = {thing: thing for thing in known}
    for kind in kinds:
        if key in kind.ids:
            return f"{key} belongs under [{kind.section}]"
        if set(kind.ids) <= set(known):
            # People also write what is printed on the card.
            for language in LANGUAGES:
                say = Words(language).say
                ids |= {say(Name(f"{kind.topic}.{thing}")).lower(): thing for thing in kind.ids}
    if close := get_close_matches(key, ids, n=1):
        return f"did you mean {ids[close[0]]}?"
    return f"the ids here are {', '.join(known)}"
