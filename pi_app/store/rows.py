"""An entry as it lies on disk: a row with a time and a checksum.

SQLite notices a broken page but not a changed letter, and a changed die would replay happily.
"""

import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pi_app.errors import ParlourError
from pi_app.games import entries
from pi_app.games.entries import Entry, Json, SavedGame
from pi_app.games.registry import describe, find_game, load_failures
from pi_app.store.record import parse_record

KINDS: dict[type, str] = {
    entries.Began: "began",
    entries.Acted: "acted",
    entries.Undone: "undone",
    entries.Seated: "seated",
    entries.Marked: "marked",
    entries.Ended: "ended",
    entries.PutAside: "put aside",
    entries.Resumed: "resumed",
    entries.Noted: "noted",
}


class Damage(Exception):
    """A copy does not hold what was written to it."""


class Row(NamedTuple):
    id: int
    time: int
    number: int | None
    kind: str
    body: str
    checksum: int

    @property
    def intact(self) -> bool:
        return self.checksum == self._sum()

    def placed(self, id: int, number: int | None) -> "Row":
        row = self._replace(id=id, number=number)
        return row._replace(checksum=row._sum())

    def _sum(self) -> int:
        return zlib.crc32(f"{self.id}|{self.time}|{self.number}|{self.kind}|{self.body}".encode())


def row_of(entry: Entry, time: float) -> Row:
    """It has no id and no checksum until it is `placed`."""
    body = {field.name: getattr(entry, field.name) for field in fields(entry)}
    number = body.pop("number", None)
    text = json.dumps(body, separators=(",", ":"), default=dict)
    return Row(0, int(time), number, KINDS[type(entry)], text, 0)


def replay(number: int, rows: Sequence[Row]) -> SavedGame:
    """Plays one game's rows through its rules. Raises `ParlourError`."""
    lines, seating = record_of(number, rows)
    name, game_id = f"stored game {number}", lines[0]["game"]
    if not find_game(game_id):
        cause = load_failures().get(game_id)
        state = f"could not be loaded ({cause})" if cause else "is not installed"
        raise ParlourError(f"{name} is kept, but cannot be opened: the game {game_id!r} {state}")
    try:
        return SavedGame(number, parse_record(map(json.dumps, lines), name), seating, _marks(rows))
    except ParlourError:
        raise
    except Exception as error:  # another version of a plug-in may have written these rows
        raise ParlourError(f"{name}: the rules of {game_id} raised {describe(error)}") from error


def record_of(number: int, rows: Iterable[Row]) -> tuple[list[Any], Json]:
    """Returns the lines of one game's record and its latest seating, without asking its rules."""
    lines: list[Any] = []
    seating = {}
    for row in rows:
        body = json.loads(row.body)
        if row.kind == "began":
            lines = [body["header"]]
        elif row.kind == "acted":
            lines.append(body["action"])
        elif row.kind == "undone":
            del lines[1 + body["kept"] :]
        elif row.kind == "seated":
            seating = body["seating"]
    if not lines:
        raise ParlourError(f"there is no stored game {number}")
    return lines, seating


def _marks(rows: Iterable[Row]) -> dict[int, dict[str, str]]:
    marks: dict[int, dict[str, str]] = {}
    for row in rows:
        body = json.loads(row.body)
        if row.kind == "seated" and "marks" in body["seating"]:
            marks = {int(seat): cells for seat, cells in body["seating"]["marks"].items()}
        elif row.kind == "marked":
            marks.setdefault(body["seat"], {})[body["key"]] = body["value"]
    written = {seat: {k: v for k, v in cells.items() if v} for seat, cells in marks.items()}
    return {seat: cells for seat, cells in written.items() if cells}


def day(time: int) -> str:
    """In the machine's own time zone: an evening's game belongs to that evening."""
    return datetime.fromtimestamp(time, UTC).astimezone().date().isoformat()
