"""Reads the names file: `[rooms] study = "Den"` for every language, `[fr.rooms]` for one."""

import logging
import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from pi_app.config.naming import ARTICLE, SUSPECTS, Kind, clashes, tidy, why_not
from pi_app.config.parse import WrongSetting, shown
from pi_app.config.short_names import with_short_forms
from pi_app.config.source import reading
from pi_app.display.names import fits
from pi_app.errors import ParlourError
from pi_app.text import Name, Names, Renamed
from pi_app.words import LANGUAGES, Words
from pi_app.words.codes import with_parents

log = logging.getLogger("parlour")

_PARTS = ("name", "short", "article")
_LEADING_ARTICLE = re.compile(r"((?:[Tt]he|le|la|les|de|het) |l['’])(.+)")
_CAPITAL_ARTICLE = re.compile(r"((?:le|la|les|de|het) |l['’]).", re.IGNORECASE)
_SOMEONES = re.compile(r"\S+(?:['’]s|s['’]) ", re.IGNORECASE)
_USUAL_ARTICLES = {"fr": "le, la, les or l’", "nl": "de or het"}
_MOST_ERRORS = 25


class _Entry(NamedTuple):
    """Holds one entry of the file. Its short form is empty if one has yet to be found."""

    place: str
    kind: Kind
    own: Renamed
    takes_the: bool
    """Whether English gives it "the", the one article that needs no knowledge of the word."""
    lacks_article: bool


def load_names(
    path: Path, kinds: Sequence[Kind], ignored: Collection[str] = (), language: str = "en"
) -> Names:
    """Reads a names file, or raises all its errors at once. Warns of articles that the table's
    `language` misses. An id that is in `ignored` and in no kind is passed over."""
    errors: list[WrongSetting] = []
    with reading(path) as written:
        entries = list(_entries(_without(written, ignored, kinds), kinds, errors))
    places = _names(entries)
    places = dict(zip(with_short_forms(tuple(places), kinds), places.values(), strict=True))
    errors += _clashes(places, kinds, errors)
    if errors:
        raise ParlourError(_report(path, errors))
    _warn_of_articles(path, entries, language)
    return tuple(places)


def _report(path: Path, errors: Sequence[WrongSetting]) -> str:
    """Lists errors, each with the file and line that `reading` finds for it."""
    lines = []
    for error in errors[:_MOST_ERRORS]:
        try:
            with reading(path):
                raise error
        except ParlourError as placed:
            lines.append(str(placed))
    lines = list(dict.fromkeys(lines))
    if len(errors) > _MOST_ERRORS:
        lines.append(f"and {len(errors) - _MOST_ERRORS} more")
    return "\n".join(lines)


def _clashes(
    places: dict[Renamed, str], kinds: Sequence[Kind], errors: Sequence[WrongSetting]
) -> list[WrongSetting]:
    # A thing whose own entry was refused is not keeping its usual name.
    refused = {step for error in errors for step in error.key.split(".")}
    found: dict[tuple[str, str], WrongSetting] = {}
    for clash in clashes(tuple(places), kinds):
        # Of each thing's entries, the one that is heard in that language.
        heard = {
            own.key: place
            for language in (None, clash.language)
            for own, place in places.items()
            if own.language == language
        }
        other, blamed = sorted(clash.keys, key=heard.__contains__)
        thing = other.partition(".")[2]
        cause = f"{clash.name!r} is also the name of {thing}"
        if other not in heard:
            cause += f" in {LANGUAGES[clash.language]}; rename that too"
        if other in heard or thing not in refused:
            found.setdefault((heard[blamed], other), WrongSetting(heard[blamed], cause))
    return list(found.values())


def _warn_of_articles(path: Path, entries: Sequence[_Entry], language: str) -> None:
    codes = with_parents(language)
    usual = next((_USUAL_ARTICLES[code] for code in codes if code in _USUAL_ARTICLES), None)
    heard = {
        entry.own.key: entry
        for code in (None, *reversed(codes))
        for entry in entries
        if entry.own.language == code
    }
    for entry in heard.values():
        if usual and entry.lacks_article:
            advice = f'put {usual} before it, or write article = "" if it takes none'
            log.warning("%s: %s: %r has no article; %s", path, entry.place, entry.own.name, advice)


def _without(table: dict[str, Any], ids: Collection[str], kinds: Sequence[Kind]) -> dict[str, Any]:
    """Drops those of these ids that no kind has, and any section that this leaves empty."""
    unknown = set(ids).difference(_PARTS, *(kind.ids for kind in kinds))
    kept = {}
    for key, value in table.items():
        inner = _without(value, unknown, ()) if unknown and isinstance(value, dict) else value
        if _plain(key) not in unknown and (inner or not value):
            kept[key] = inner
    return kept


def _names(entries: Sequence[_Entry]) -> dict[Renamed, str]:
    """Maps each new name to its key in the file."""
    in_english = {entry.own.key for entry in entries if entry.own.language == "en"}
    places = {}
    for place, _, own, takes_the, _ in entries:
        if not (takes_the and own.language == "en"):
            places[own] = place
        if takes_the and (own.language == "en" or own.key not in in_english):
            places[own._replace(article="the", language="en")] = place
    return places


def _entries(
    written: object, kinds: Sequence[Kind], errors: list[WrongSetting]
) -> Iterator[_Entry]:
    """Yields the usable entries, and adds what is wrong with the others to `errors`."""
    sections = dict.fromkeys(kind.section for kind in kinds)
    for heading, value in _table(written, "", (*sections, *LANGUAGES), kinds, errors).items():
        language = None if heading in sections else heading
        tables = _table(value, heading, sections, kinds, errors) if language else {heading: value}
        for section, things in tables.items():
            place = f"{language}.{section}" if language else section
            here = [kind for kind in kinds if kind.section == section]
            ids = dict.fromkeys(id for kind in here for id in kind.ids)
            for thing, entry in _table(things, place, ids, kinds, errors).items():
                for kind in (kind for kind in here if thing in kind.ids):
                    if parts := _parts(entry, f"{place}.{thing}", kind, errors):
                        yield from _entry(parts, f"{place}.{thing}", kind, language, errors)


def _parts(entry: object, place: str, kind: Kind, errors: list[WrongSetting]) -> dict[str, str]:
    """Returns an entry's name, short form and article as given, or nothing if it has no name."""
    if not isinstance(entry, str | dict):
        errors.append(WrongSetting(place, f"must be a name in quotes, not {shown(entry)}"))
        return {}
    before = len(errors)
    given = (
        {"name": entry} if isinstance(entry, str) else _table(entry, place, _PARTS, (kind,), errors)
    )
    parts = {}
    for part, value in given.items():
        if isinstance(value, str):
            parts[part] = tidy(value)
        else:
            errors.append(
                WrongSetting(f"{place}.{part}", f"must be text in quotes, not {shown(value)}")
            )
    if "name" not in parts and len(errors) == before:
        errors.append(WrongSetting(place, 'needs a name, as in { name = "...", short = "..." }'))
    return parts if "name" in parts else {}


def _entry(
    parts: dict[str, str], place: str, kind: Kind, language: str | None, errors: list[WrongSetting]
) -> Iterator[_Entry]:
    name, short, article = parts["name"], parts.get("short", ""), parts.get("article")
    is_thing = kind.section != SUSPECTS.section
    if is_thing and not article and (found := _LEADING_ARTICLE.fullmatch(name)):
        article, name = found[1].strip().lower(), found[2]
    unsaid = is_thing and article is None
    takes_the = unsaid and language in (None, "en") and not _SOMEONES.match(name)
    # "Le Salon" stays whole, since without its article it could be another room's name.
    if unsaid and language != "en" and (found := _CAPITAL_ARTICLE.match(name)):
        article = found[1].strip().lower()
    checks = (
        (place, why_not(name)),
        (f"{place}.short", short and why_not(short, kind.short)),
        (f"{place}.article", article and why_not(article, ARTICLE)),
    )
    if wrong := [WrongSetting(where, cause) for where, cause in checks if cause]:
        errors += wrong
        return
    key = f"{kind.topic}.{place.rpartition('.')[2]}"
    short = short or (name if fits(name, kind.short) else "")
    own = Renamed(key, name, short, article or "", language)
    yield _Entry(place, kind, own, takes_the, is_thing and article is None)


def _table(
    value: object,
    place: str,
    known: Collection[str],
    kinds: Sequence[Kind],
    errors: list[WrongSetting],
) -> dict[str, object]:
    """Returns a TOML table with its keys spelt as in `known`, less those that are wrong."""
    if not isinstance(value, dict):
        errors.append(WrongSetting(place, f"must be a table, under [{place}], not {shown(value)}"))
        return {}
    spellings = {_plain(key): key for key in known}
    table: dict[str, object] = {}
    for typed, item in value.items():
        key = spellings.get(_plain(typed), _plain(typed))
        where = f"{place}.{key}".lstrip(".")
        if key not in known:
            # Advice is slow to find, and nobody sees that of the errors which are only counted.
            advice = _advice(key, known, kinds) if len(errors) < _MOST_ERRORS else ""
            errors.append(WrongSetting(where[:60], f"no such id; {advice}"))
        elif key in table:
            errors.append(WrongSetting(where, "set twice"))
        else:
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
