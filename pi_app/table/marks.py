"""The marks that players write in their notebooks during one match."""

import re
from collections.abc import Mapping

from pi_app.games.notebook import MARKS
from pi_app.seats import Seat

MOST_MARKS = 200
_KEY = re.compile(r"[\w:.]{1,40}", re.ASCII)


class Marks:
    """Owns each seat's marks. A seat's mapping is replaced, never changed, so it can be shared."""

    def __init__(self, by_seat: Mapping[Seat, Mapping[str, str]]) -> None:
        self.by_seat = dict(by_seat)

    def of(self, seat: Seat) -> Mapping[str, str]:
        """Returns one seat's marks, by the key of their cell."""
        return self.by_seat.get(seat, {})

    def write(self, seat: Seat, key: str, value: str) -> None:
        """Writes a mark, or with an empty value rubs it out."""
        marks = {**self.of(seat), key: value}
        self.by_seat[seat] = {key: value for key, value in marks.items() if value}

    def step(self, seat: Seat, key: str, value: str | None = None) -> bool:
        """Changes a cell to the next of `MARKS` or, if it is empty, to `value`.

        Returns False, and changes nothing, for a bad key or value, or for one mark too many.
        """
        marks = self.of(seat)
        if not _KEY.fullmatch(key) or (key not in marks and len(marks) >= MOST_MARKS):
            return False
        if value is not None:
            if allowed := value in MARKS and key not in marks:
                self.write(seat, key, value)
            return allowed
        at = MARKS.index(marks[key]) if marks.get(key) in MARKS else 0
        self.write(seat, key, MARKS[(at + 1) % len(MARKS)])
        return True
