"""Says which LED of a bought string goes where, for both the driver and the printed holes.

`chain` is what the driver sees, and asks nothing of the wire's length, since a table that is
built must play. `route` is for whoever is about to build, and also checks that the wire reaches.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from math import ceil, dist

from pi_app.config.parse import WrongSetting, once_each, shown
from pi_app.config.settings import DEFAULT_SEGMENTS, LightSettings
from pi_app.devices.strip_layout import Point, pieces
from pi_app.games.registry import find_game, game_ids, is_built_in, load_failures, load_game
from pi_app.model.frozen import frozen
from pi_app.model.pictures import PIP_SPOTS
from pi_app.seats import SEATS

SLACK = 15.0
"""Millimetres of each hop's wire that go into bending it at the two LEDs."""
DIE_FACE = 50.0
PIP_PITCH = 14.0
DICE_POSITIONS: Mapping[str, Point] = {
    f"dice.{die}.{pip}": (
        DIE_FACE * (die - 0.5) + PIP_PITCH * (column - 1),
        DIE_FACE / 2 + PIP_PITCH * (row - 1),
    )
    for die in (1, 2)
    for pip, (column, row) in enumerate(PIP_SPOTS)
}
"""From the top left of the two faces, which lie side by side."""


@frozen
class Led:
    number: int
    """From 1 in its chain."""
    name: str | None
    """None for one that is skipped."""
    segment: str
    """A game's id, or "dice". A spare LED between two segments counts with the first."""
    xy: Point | None
    """Millimetres on its own board. None off the boards, and round a box of one's own."""
    piece: int | None = None
    """On a strip, the number of the first LED of the straight piece that this one is on."""


def reach(lights: LightSettings) -> float:
    """Returns the longest distance between two holes that the wire can span, in millimetres."""
    return lights.pitch_mm - SLACK


def default_segments() -> tuple[str, ...]:
    """Lists the boards whose games declare a place on the string, and the dice.

    Plug-ins come after the dice, so that installing one moves no LED of a table that is built.
    """
    games = map(load_game, game_ids())
    placed = sorted((game.led_place, game.id) for game in games if game.led_place is not None)
    built_in = [game_id for _, game_id in placed if is_built_in(game_id)]
    return *built_in, "dice", *(game_id for _, game_id in placed if game_id not in built_in)


def segments(lights: LightSettings) -> tuple[str, ...]:
    """Lists the parts of the string in the order that they are wired."""
    return default_segments() if lights.segments == DEFAULT_SEGMENTS else lights.segments


def boards(lights: LightSettings) -> tuple[str, ...]:
    """Lists the games that have a board on the string, less any that failed to load."""
    return tuple(segment for segment in segments(lights) if find_game(segment))


def route(lights: LightSettings) -> tuple[Led, ...]:
    """Lists every LED of the table once, and raises `WrongSetting` if the wire cannot reach."""
    leds = _fixed_part(lights)
    for segment in segments(lights):
        if not _is_known(segment):
            cause = f"the game {segment!r} could not be loaded: {load_failures()[segment]}"
            raise WrongSetting("lights.segments", cause)
    if lights.chip == "gpio":
        return leds
    _check_hops(lights, leds, "skip")
    fixed = len(leds)
    for board in boards(lights) if lights.swap_boards else ():
        own = chain(lights, board)[fixed:]
        _check_hops(lights, own, f"board_skip.{board}")
        leds += own
    return leds


def strip_pieces(lights: LightSettings) -> tuple[tuple[Led, ...], ...]:
    """Lists the straight pieces to cut a strip into, in wiring order. A string has none."""
    on_strip = (led for led in route(lights) if led.piece is not None)
    return tuple(tuple(leds) for _, leds in groupby(on_strip, lambda led: (led.segment, led.piece)))


def chain(lights: LightSettings, board: str | None = None) -> tuple[Led, ...]:
    """Lists the LEDs that are connected while this game is played, or with none the most."""
    fixed = _fixed_part(lights)
    if not lights.swap_boards or lights.chip == "gpio":
        return fixed
    chains = {
        own: fixed
        + _number_leds(
            lights, (own,), lights.board_skip.get(own, ()), f"board_skip.{own}", len(fixed)
        )
        for own in boards(lights)
    }
    return chains.get(board, fixed) if board else max(chains.values(), key=len, default=fixed)


def _fixed_part(lights: LightSettings) -> tuple[Led, ...]:
    """Returns the LEDs that are never unplugged.

    The length of a board whose game failed to load is unknown, so the string ends before it.
    """
    if lights.chip == "gpio":
        return _plain_leds(lights)
    _check_parts(lights)
    fixed = [part for part in segments(lights) if part == "dice" or not lights.swap_boards]
    known, skip = list(takewhile(_is_known, fixed)), lights.skip
    if known != fixed:
        lit = sum(len(_places(lights, part)) for part in known)
        skip = tuple(number for n, number in enumerate(sorted(skip)) if number <= lit + n)
    return _number_leds(lights, known, skip, "skip", 0)


def _plain_leds(lights: LightSettings) -> tuple[Led, ...]:
    """Returns the LEDs that have a pin each, and raises `WrongSetting` for an unknown name."""
    leds: list[Led] = []
    for name in lights.pins:
        part = name.partition(".")[0]
        key, game = f"lights.pins.{name}", find_game(part)
        if part == "turn":
            once_each(key, [name], [f"turn.{seat}" for seat in SEATS])
        elif game or part == "dice":
            once_each(key, [name], game.leds if game else tuple(DICE_POSITIONS))
        elif part not in load_failures():
            starts = ", ".join(f'"{start}."' for start in ("turn", *game_ids(), "dice"))
            raise WrongSetting(key, f"an LED's name starts with one of {starts}")
        leds.append(Led(len(leds) + 1, name, part, None))
    return tuple(leds)


def _is_known(segment: str) -> bool:
    return segment == "dice" or find_game(segment) is not None


def _places(lights: LightSettings, segment: str) -> Mapping[str, Point | None]:
    if segment == "dice":
        return DICE_POSITIONS
    if box := lights.own_boxes.get(segment):
        return dict.fromkeys(f"{segment}.{place}" for place in box)
    game = load_game(segment)
    return {name: game.led_positions.get(name) for name in game.leds}


def _number_leds(
    lights: LightSettings, parts: Sequence[str], skip: Sequence[int], key: str, before: int
) -> tuple[Led, ...]:
    if (pitch := lights.strip_pitch) and not skip:
        return tuple(_lay_strip(lights, parts, pitch, before))
    places = [(name, part, xy) for part in parts for name, xy in _places(lights, part).items()]
    numbers = range(before + 1, before + len(places) + len(skip) + 1)
    spare: set[int] = set()
    for number in skip:
        if number in spare:
            raise WrongSetting(f"lights.{key}", f"{number} is listed twice")
        if number not in numbers:
            cause = f"must be from {numbers[0]} to {numbers[-1]}, counting those skipped; "
            cause += f"there is no LED {shown(number)}"
            if lights.swap_boards and key == "skip":
                cause += " before the plug, and a board's own go in lights.board_skip"
            raise WrongSetting(f"lights.{key}", cause)
        spare.add(number)

    leds, waiting, segment = [], iter(places), parts[0] if parts else "dice"
    for number in numbers:
        name, segment, xy = (None, segment, None) if number in spare else next(waiting)
        leds.append(Led(number, name, segment, xy))
    for first, last, (x0, y0), (x1, y1) in list(_hops(leds)):
        for number in range(first.number + 1, last.number):
            share, at = (number - first.number) / (last.number - first.number), number - numbers[0]
            leds[at] = replace(leds[at], xy=(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share))
    return tuple(leds)


def _lay_strip(
    lights: LightSettings, parts: Sequence[str], pitch: float, before: int
) -> Iterator[Led]:
    """Yields a strip's LEDs, with the spare ones that its straight pieces have."""
    number = before
    for part in parts:
        for placed, run in groupby(_places(lights, part).items(), lambda item: bool(item[1])):
            names, points = zip(*run, strict=True)
            if not placed:
                yield from (Led(number + n, name, part, None) for n, name in enumerate(names, 1))
                number += len(names)
                continue
            for piece in pieces(points, pitch):
                for n, (index, xy) in enumerate(piece, 1):
                    yield Led(
                        number + n, None if index is None else names[index], part, xy, number + 1
                    )
                number += len(piece)


def _hops(leds: Sequence[Led]) -> Iterator[tuple[Led, Led, Point, Point]]:
    """Yields each pair of neighbouring holes on one board. Leads between boards are any length."""
    for first, last in pairwise(led for led in leds if led.name):
        if first.segment == last.segment and first.xy and last.xy:
            yield first, last, first.xy, last.xy


def _check_hops(lights: LightSettings, leds: Sequence[Led], key: str) -> None:
    if lights.strip_pitch:  # it is cut wherever it does not reach
        return
    lacking = {
        first.number: (more, f"{first.name} to {last.name} is {dist(start, end):.0f} mm")
        for first, last, start, end in _hops(leds)
        if (more := ceil(dist(start, end) / reach(lights)) - (last.number - first.number)) > 0
    }
    if not lacking:
        return
    skip: list[int] = []
    added = 0
    for led in leds:
        if led.name is None:
            skip.append(led.number + added)
        elif led.number in lacking:
            for _ in range(lacking[led.number][0]):
                added += 1
                skip.append(led.number + added)
    others = f" (one of {len(lacking)} hops that are too long)" if len(lacking) > 1 else ""
    raise WrongSetting(
        "lights.pitch_mm",
        f"a string with {lights.pitch_mm} mm between LEDs reaches {reach(lights):.0f} mm, "
        f"but {next(iter(lacking.values()))[1]}{others}. "
        f"Leave spare LEDs on the way: under [lights], set {key} = {skip}",
    )


def _check_parts(lights: LightSettings) -> None:
    parts = segments(lights)
    failed = [part for part in parts if not _is_known(part) and part in load_failures()]
    once_each("lights.segments", parts, (*game_ids(), *failed, "dice"))
    if lights.swap_boards and "dice" in parts[1:]:
        order = ", ".join(f'"{part}"' for part in ("dice", *boards(lights)))
        cause = f"with swap_boards, the dice come before the plug: set segments = [{order}]"
        raise WrongSetting("lights.segments", f"{cause}, or leave them out", "lights.swap_boards")
    if lights.board_skip and not lights.swap_boards:
        cause = "is for swap_boards = true; on a single chain, use lights.skip"
        raise WrongSetting("lights.board_skip", cause)
    once_each("lights.board_skip", tuple(lights.board_skip), (*boards(lights), *failed))
    for game_id, box in lights.own_boxes.items():
        _check_box(game_id, box, parts)


def _check_box(game_id: str, box: Sequence[str], parts: Sequence[str]) -> None:
    key, game = f"lights.{game_id}_box", load_game(game_id)
    if game_id not in parts:
        raise WrongSetting(key, f'needs "{game_id}" in lights.segments')
    places = [name.removeprefix(f"{game_id}.") for name in game.leds]
    optional = [name.removeprefix(f"{game_id}.") for name in game.optional_leds]
    once_each(key, box, places)
    if missing := [place for place in places if place not in (*box, *optional)]:
        cause = f"lacks {', '.join(missing)}; only the {', '.join(optional)} may be left out"
        raise WrongSetting(key, cause)


def led_names(lights: LightSettings, board: str | None = None) -> tuple[str | None, ...]:
    """Returns the name of each LED in wiring order, with None for one that is skipped."""
    return tuple(led.name for led in chain(lights, board))
