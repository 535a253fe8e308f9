"""Turns entries into rows with a time and a checksum, and a game's rows back into the game.

SQLite notices a broken page but not a changed letter, and a changed die would replay happily.
"""

import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from pi_app.errors import ParlourError
from pi_app.games.entries import Entry, Json, PutAside, SavedGame
from pi_app.games.registry import describe, find_game, load_failures
from pi_app.store.record import play_lines

LOST = "lost"
"""The kind of a row that stands in for one that no file could give, so that ids have no gaps."""
_ENCODER = json.JSONEncoder(separators=(",", ":"), default=dict)


class Damage(Exception):
    """A file does not hold what was written to it."""


class Row(NamedTuple):
    id: int
    time: int
    number: int | None
    kind: str
    body: str
    checksum: int

    @property
    def intact(self) -> bool:
        return self == self.placed(self.id, self.number)

    def placed(self, id: int, number: int | None) -> "Row":
        checksum = zlib.crc32(f"{id}|{self.time}|{number}|{self.kind}|{self.body}".encode())
        return Row(id, self.time, number, self.kind, self.body, checksum)


ORIGIN = Row(0, 0, None, LOST, "{}", 0)
"""Comes before the first row of every history, and is never stored."""


def row_of(entry: Entry, time: float) -> Row:
    """Returns an entry's row, which has no id and no checksum until it is `placed`."""
    body = dict(vars(entry))
    number = body.pop("number", None)
    text = _ENCODER.encode(body)
    kind = "put aside" if isinstance(entry, PutAside) else type(entry).__name__.lower()
    return Row(0, int(time), number, kind, text, 0)


def following(last: Row, history: Sequence[Row]) -> Sequence[Row]:
    """Returns the rows of a history that come after a file's last row, if it is one of them."""
    if history and last.id + 1 < history[0].id:
        raise OSError("the file is too far behind")
    at = last.id - history[0].id if history else -1
    if at >= 0 and last not in history[at : at + 1]:
        raise Damage("it holds another history than the one in play")
    return history[at + 1 :]


def replay(number: int, rows: Sequence[Row]) -> SavedGame:
    """Plays one game's rows through its rules, however many they are. Raises `ParlourError`."""
    lines, seating, marks = contents(number, rows)
    name, game_id = f"stored game {number}", lines[0]["game"]
    if not find_game(game_id):
        cause = load_failures().get(game_id)
        state = f"could not be loaded ({cause})" if cause else "is not installed"
        raise ParlourError(f"{name} is kept, but cannot be opened: the game {game_id!r} {state}")
    try:
        return SavedGame(number, play_lines(enumerate(lines, 1), name), seating, marks)
    except ParlourError:
        raise
    except Exception as error:  # another version of a plug-in may have written these rows
        raise ParlourError(f"{name}: the rules of {game_id} raised {describe(error)}") from error


def contents(number: int, rows: Sequence[Row]) -> tuple[list[Any], Json, dict[int, Json]]:
    """Returns a game's record, latest seating and marks, without asking its rules."""
    if not rows:
        raise ParlourError(f"there is no stored game {number}")
    if rows[0].kind != "began":
        raise ParlourError(f"stored game {number} cannot be opened: its beginning was lost")
    lines, seating, marks = list[Any](), {}, {}
    for row in rows:
        body = json.loads(row.body)
        if row.kind == "began":
            lines = [body["header"]]
        elif row.kind == "acted":
            lines.append(body["action"])
        elif row.kind == "undone":
            del lines[1 + body["kept"] :]
        elif row.kind == "seated" and "marks" in (seating := body["seating"]):
            marks = {int(seat): dict(cells) for seat, cells in seating["marks"].items()}
        elif row.kind == "marked":
            marks.setdefault(body["seat"], {})[body["key"]] = body["value"]
    written = {seat: {k: v for k, v in cells.items() if v} for seat, cells in marks.items()}
    return lines, seating, {seat: cells for seat, cells in written.items() if cells}
