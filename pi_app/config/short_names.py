"""Finds a short form for each name in a names file that needs one and was given none."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from pi_app.config.naming import Kind, folded
from pi_app.display.names import Limit, abbreviated, fits, start_within
from pi_app.text import Name, Names, Renamed
from pi_app.words import LANGUAGES, Words

_WORD = re.compile(r"(?:\b[dDlL]['’])?(\w[\w'’-]*)")
_FRENCH_ARTICLES = ("le", "la", "les", "l'")
_ARTICLES = (*_FRENCH_ARTICLES, "the", "het", "des", "van")


def with_short_forms(names: Names, kinds: Sequence[Kind]) -> Names:
    """Fills each empty short form with one that fits, and that no other thing goes by."""
    if all(own.short for own in names):
        return names
    limits = {f"{kind.topic}.{thing}": kind.short for kind in kinds for thing in kind.ids}
    in_use = {
        (key, folded(words.say(Name(key), short=short)))
        for words in (Words(language, names) for language in LANGUAGES)
        for key in limits
        for short in (False, True)
    }
    found: dict[tuple[str, str], str] = {}
    for own in names:
        if not own.short and (own.key, own.name) not in found:
            taken = {said for key, said in in_use if key != own.key}
            shared = {word for said in taken for word in _WORD.findall(said)}
            tries = _candidates(own, limits[own.key], shared)
            short = next(short for short in tries if folded(short) not in taken)
            found[own.key, own.name] = short
            in_use.add((own.key, folded(short)))
    return tuple(own._replace(short=own.short or found[own.key, own.name]) for own in names)


def _candidates(own: Renamed, limit: Limit, shared: Collection[str]) -> Iterator[str]:
    """Yields short forms, the best first: a word that is in no other name, such as `Music`."""
    every = _WORD.findall(own.name)
    words = [word for word in every if len(word) > 2 and folded(word) not in _ARTICLES] or every
    # A French article agrees with the first word, so that word must stay.
    french = folded(own.article) in _FRENCH_ARTICLES
    telling = [
        word for word in (words[:1] if french else words[::-1]) if folded(word) not in shared
    ]
    yield from (word for word in telling if fits(word, limit))
    yield from (abbreviated(word, limit) for word in telling)
    if len(words) > 1:
        yield abbreviated(f"{words[0][0]}. {words[-1]}", limit)
    yield abbreviated(" ".join(words), limit)
    for number in count(2):
        yield f"{start_within(words[0], limit, f' {number}')} {number}"
