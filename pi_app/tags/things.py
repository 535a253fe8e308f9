"""This lists everything that can carry a tag, across the games."""

from collections.abc import Mapping, Sequence
from functools import cache

from pi_app.games import game_ids, load_game
from pi_app.model.taps import Thing
from pi_app.text import Phrase


@cache
def all_things() -> Mapping[str, Thing]:
    """Returns every thing of every installed game, by its id."""
    return {thing.id: thing for game in game_ids() for thing in load_game(game).things}


def groups() -> Mapping[Phrase, Sequence[Thing]]:
    """Returns the things by the group that they are enrolled with."""
    found: dict[Phrase, list[Thing]] = {}
    for thing in all_things().values():
        found.setdefault(thing.group, []).append(thing)
    return found


def tags_of(thing: Thing, tags: Mapping[str, str]) -> list[str]:
    """Returns the tags that are stuck on this thing."""
    return [tag for tag, its in tags.items() if its == thing.id]


def progress(things: Sequence[Thing], tags: Mapping[str, str]) -> tuple[int, int]:
    """Returns how many tags these things have, and how many they take."""
    have = sum(min(len(tags_of(thing, tags)), thing.copies) for thing in things)
    return have, sum(thing.copies for thing in things)


def in_order(tags: Mapping[str, str]) -> list[tuple[str, str]]:
    """Returns the tags and their things as the games list them, with unknown things last."""
    place = {id: n for n, id in enumerate(all_things())}
    return sorted(tags.items(), key=lambda item: (place.get(item[1], len(place)), item[0]))


def merged(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """Returns the old and the new tags. A thing that would have too many keeps only its new
    ones."""
    both = {**old, **new}
    named = (all_things()[id] for id in set(new.values()))
    full = {thing.id for thing in named if len(tags_of(thing, both)) > thing.copies}
    return {tag: id for tag, id in both.items() if tag in new or id not in full}
