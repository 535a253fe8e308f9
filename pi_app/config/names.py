"""The names file: `[rooms] study = "Den"` for every language, or `[fr.rooms]` for one."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path

from pi_app.config.naming import ARTICLE, KINDS, LONG, Limit, clash, short_form, tidy, why_not
from pi_app.config.parse import WrongSetting, shown
from pi_app.config.source import reading
from pi_app.text import Name, Names, Renamed
from pi_app.words import LANGUAGES, Words

_PARTS = ("name", "short", "article")
_LEADING_ARTICLE = re.compile(r"((?:[Tt]he|le|la|les|de|het) |l['’])(.+)")
_SOMEONES = re.compile(r"\S+(?:['’]s|s['’]) ", re.IGNORECASE)


def load_names(path: Path) -> Names:
    with reading(path) as written:
        places = dict(_names(written))
        names = tuple(places)
        if found := clash(names):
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


def _names(written: object) -> Iterator[tuple[Renamed, str]]:
    for section, value in _table(written, "", (*KINDS, *LANGUAGES)).items():
        language = section if section in LANGUAGES else None
        prefix = f"{language}." if language else ""
        kinds = _table(value, section, KINDS) if language else {section: value}
        for kind, things in kinds.items():
            for thing, entry in _table(things, prefix + kind, KINDS[kind].ids).items():
                place = f"{prefix}{kind}.{thing}"
                for own in _entry(entry, place, kind, thing, language):
                    if own.language == language or not _has_english(written, kind, thing):
                        yield own, place


def _has_english(written: object, kind: str, thing: str) -> bool:
    english = _table(written, "", (*KINDS, *LANGUAGES)).get("en", {})
    return thing in _table(
        _table(english, "en", KINDS).get(kind, {}), f"en.{kind}", KINDS[kind].ids
    )


def _entry(
    entry: object, place: str, kind: str, thing: str, language: str | None
) -> Iterator[Renamed]:
    if not isinstance(entry, str | dict):
        raise WrongSetting(place, f"must be a name in quotes, not {shown(entry)}")
    parts = {}
    given = {"name": entry} if isinstance(entry, str) else _table(entry, place, _PARTS)
    for part, value in given.items():
        if not isinstance(value, str):
            raise WrongSetting(f"{place}.{part}", f"must be text in quotes, not {shown(value)}")
        parts[part] = tidy(value)
    if "name" not in parts:
        raise WrongSetting(place, 'needs a name, as in { name = "...", short = "..." }')
    name, article = parts["name"], parts.get("article")
    is_thing = kind != "suspects"
    if is_thing and not article and (found := _LEADING_ARTICLE.fullmatch(name)):
        article, name = found[1].strip().lower(), found[2]
    limit = KINDS[kind].short
    _check(name, LONG, place)
    if short := parts.get("short"):
        _check(short, limit, f"{place}.short")
    elif cause := why_not(name, limit):
        example = f"{{ name = {shown(parts['name'])}, short = {shown(short_form(name, limit))} }}"
        raise WrongSetting(place, f"{cause}, or give it a short form: {example}")
    if article:
        _check(article, ARTICLE, f"{place}.article")
    own = Renamed(f"{KINDS[kind].topic}.{thing}", name, short or name, article or "", language)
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


def _table(value: object, place: str, known: Collection[str]) -> dict[str, object]:
    if not isinstance(value, dict):
        raise WrongSetting(place, f"must be a table, under [{place}], not {shown(value)}")
    table: dict[str, object] = {}
    for spelling, item in value.items():
        key = re.sub("[- ]", "_", tidy(spelling).lower())
        where = f"{place}.{key}".lstrip(".")
        if key not in known:
            raise WrongSetting(where[:60], f"no such id; {_advice(key, known)}")
        if key in table:
            raise WrongSetting(where, "set twice")
        table[key] = item
    return table


def _advice(key: str, known: Collection[str]) -> str:
    ids = {thing: thing for thing in known}
    for section, kind in KINDS.items():
        if key in kind.ids:
            return f"{key} belongs under [{section}]"
        if known == kind.ids:
            # People also write what is printed on the card.
            for language in LANGUAGES:
                say = Words(language).say
                ids |= {say(Name(f"{kind.topic}.{thing}")).lower(): thing for thing in known}
    if close := get_close_matches(key, ids, n=1):
        return f"did you mean {ids[close[0]]}?"
    return f"the ids here are {', '.join(known)}"
