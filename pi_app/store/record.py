"""The game record: JSON Lines, a header and then one action a line.

Reading a record is playing it: each action goes through the rules, so what comes back is a legal
game, and what does not is refused with its line.
"""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pi_app.errors import IllegalAction, MalformedAction, ParlourError
from pi_app.games import fields
from pi_app.games.match import FORMAT, Header, Match
from pi_app.games.protocol import AnyGame
from pi_app.games.registry import game_named
from pi_app.seats import Seat
from pi_app.store.jsonline import read_object
from pi_app.system.textfile import read_text

MAX_BYTES = 4_000_000
MAX_ACTIONS = 20_000
TIME_KEYS = frozenset({"time", "t", "at"})


def load_record(path: Path) -> Match:
    return parse_record(read_text(path, max_bytes=MAX_BYTES), str(path))


def parse_record(source: str | Iterable[str], name: str = "record") -> Match:
    """From a record's text or its lines. `name` stands for the file in errors."""
    lines = source.split("\n") if isinstance(source, str) else source
    written: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if len(written) > MAX_ACTIONS:
            raise ParlourError(
                f"{name}, line {number}: more actions than the limit of {MAX_ACTIONS:,}"
            )
        written.append((number, line))
    return play_lines(written, name)


def play_lines(written: Iterable[tuple[int, str | dict[str, Any]]], name: str) -> Match:
    """Plays numbered lines, each as text or already decoded, with no limit on their count."""
    match: Match | None = None
    for number, line in written:
        try:
            raw = read_object(line) if isinstance(line, str) else line
            if match is None:
                match = Match(_header(raw))
            else:
                _play(match, raw)
        except IllegalAction as error:
            raise ParlourError(f"{name}, line {number}: illegal action: {error}") from None
        except ParlourError as error:
            raise ParlourError(f"{name}, line {number}: {error}") from None
    if match is None:
        raise ParlourError(f"{name}, line 1: the record is empty; it needs at least a header")
    return match


def record_text(match: Match) -> str:
    return "".join(json.dumps(line) + "\n" for line in match.record())


def save_record(match: Match, path: Path) -> Path:
    """Writes the record and says where: beside `path` if some other file has that name."""
    data = record_text(match).encode()
    target, copy = path, 1
    try:
        while target.exists():
            if target.stat().st_size == len(data) and target.read_bytes() == data:
                return target
            copy += 1
            target = path.with_stem(f"{path.stem}-{copy}")
        with target.open("xb") as file:
            file.write(data)
    except OSError as error:
        raise ParlourError(f"{target}: cannot be written: {error.strerror}") from None
    return target


def _play(match: Match, raw: Mapping[str, Any]) -> None:
    if "format" in raw and "do" not in raw:
        raise MalformedAction("a second header; a record holds one game")
    action = {key: value for key, value in raw.items() if key not in TIME_KEYS}
    match.apply(match.game.rules.read(action))


def _header(raw: Mapping[str, Any]) -> Header:
    # The format comes first: a newer one may have other fields altogether.
    version = raw.get("format")
    if type(version) is int and version > FORMAT:
        raise MalformedAction(
            f"format {version} is newer than this release, which reads format {FORMAT}; "
            "upgrade Parlour"
        )
    for key in ("format", "game", "seats"):
        if key not in raw:
            raise MalformedAction(
                f'the header needs "{key}"; a record starts with "format", "game" and "seats"'
            )
    if type(version) is not int or version != FORMAT:
        raise MalformedAction(f'"format" must be {FORMAT}, not {fields.quoted(version)}')
    game = game_named(raw["game"])
    seats = _seats(raw["seats"], game)
    options = raw.get("options") or {}
    if not isinstance(options, dict):
        raise MalformedAction(f'"options" must be an object, not {fields.quoted(options)}')
    return Header(game, seats, _bots(raw.get("bots") or {}, seats), options, _players(raw, seats))


def _players(raw: Mapping[str, Any], seats: tuple[Seat, ...]) -> dict[Seat, str]:
    """Other programs may use this key in their own way, so what is not a name is passed over."""
    given = raw.get("players")
    names = {seat: given.get(str(seat)) for seat in seats} if isinstance(given, dict) else {}
    return {s: name for s, name in names.items() if isinstance(name, str) and name.isprintable()}


def _seats(value: object, game: AnyGame) -> tuple[Seat, ...]:
    seats = [fields.seat(seat) for seat in fields.items(value, "seats")]
    for seat in seats:
        if seats.count(seat) > 1:
            raise MalformedAction(f'"seats" has seat {seat} twice')
    counts = game.rules.seat_counts
    if len(seats) not in counts:
        wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise MalformedAction(f"{game.id} takes {wanted} seats, not {len(seats)}")
    return tuple(sorted(seats))


def _bots(value: object, seats: tuple[Seat, ...]) -> dict[Seat, str]:
    """Any level is kept: the rules do not depend on it, and a later release may have more."""
    if not isinstance(value, dict):
        raise MalformedAction(f'"bots" must be like {{"2": "novice"}}, not {fields.quoted(value)}')
    playing = [str(seat) for seat in seats]
    bots = {}
    for key, level in value.items():
        seat = int(fields.one_of(key, playing, 'a playing seat, in "bots"'))
        if isinstance(level, str):
            bots[seat] = level.strip().lower()
        elif level is not None:
            raise MalformedAction(f"{fields.quoted(level)} is not the name of a bot's level")
    return bots
