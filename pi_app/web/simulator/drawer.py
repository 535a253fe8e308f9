"""Stocks the simulator's drawer with a tag for each of the games' things, and a blank tag.

Each tag's id follows from its thing's, so it is the same on every run and needs no enrolment.
These stock tags are never written to a tags file.
"""

from dataclasses import replace
from hashlib import blake2s
from typing import Any

from pi_app.config.settings import Settings
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.games import game_ids, load_game
from pi_app.model.taps import Thing
from pi_app.seats import Seat
from pi_app.table.scene import Scene
from pi_app.words import Words

BLANK = "blank"


def with_reader(settings: Settings) -> Settings:
    if settings.reader.kind != "none":
        return settings
    return replace(settings, reader=replace(settings.reader, kind="rdm6300"))


def things() -> list[Thing]:
    return [thing for game_id in game_ids() for thing in load_game(game_id).things]


def tag_on(thing_id: str, settings: Settings) -> str:
    """Returns an id that this kind of reader could report, of seven bytes if it reads those."""
    kind = KINDS.get(settings.reader.kind)
    maker, size = ("0F", kind.id_bytes[0] - 1) if kind and 7 not in kind.id_bytes else ("04", 6)
    return maker + blake2s(thing_id.encode(), digest_size=size).hexdigest().upper()


def stock_tags(settings: Settings) -> dict[str, str]:
    """Returns the id of the thing that each stock tag is on, by the tag's id."""
    return {tag_on(thing.id, settings): thing.id for thing in things()}


def shares(scene: Scene) -> list[tuple[Seat, int]] | None:
    """Returns how many cards must be dealt to each seat, or None unless the cards are real."""
    sizes = None if scene.view is None else scene.game.real_hands(scene.view)
    return None if sizes is None else sorted(sizes.items())


def drawer_json(words: Words) -> list[dict[str, Any]]:
    groups: dict[str, list[dict[str, str]]] = {}
    for thing in things():
        name, short = words.say(thing.name), words.say(thing.name, short=True)
        group = groups.setdefault(words.say(thing.group), [])
        group.append({"id": thing.id, "name": name, "short": short})
    return [{"name": name, "things": group} for name, group in groups.items()]
