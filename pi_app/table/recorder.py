"""Works out what the store has yet to be told of a match, so that no command can forget to."""

from collections.abc import Iterator, Mapping, Sequence

from pi_app.games.entries import Acted, Ended, Entry, Json, Marked, SavedGame, Seated, Undone
from pi_app.games.protocol import Status
from pi_app.prompts import Action
from pi_app.seats import Seat


class Recorder:
    """Compares a match with what was last stored of it."""

    def __init__(self, saved: SavedGame, *, from_store: bool) -> None:
        self.ended = False
        self._number = saved.number
        self._actions = list(saved.match.actions if from_store else ())
        self._seating = saved.seating
        self._marks = dict(saved.marks)

    def new_entries(
        self,
        actions: Sequence[Action],
        seating: Json,
        marks: Mapping[Seat, Mapping[str, str]],
        shown: Status,
    ) -> list[Entry]:
        """Returns the entries that bring the store up to date, and takes them to be stored."""
        number = self._number
        entries: list[Entry] = []
        if seating != self._seating:
            self._seating = seating
            entries.append(Seated(number, seating))
        entries += self._new_marks(marks)
        kept = min(len(actions), len(self._actions))
        while kept and actions[kept - 1] is not self._actions[kept - 1]:
            kept -= 1
        if kept < len(self._actions):
            entries.append(Undone(number, kept))
        entries += [Acted(number, action) for action in actions[kept:]]
        self._actions[kept:] = actions[kept:]
        # Only once it has been shown: a game cut off on its last roll comes back to its finale.
        if shown.over:
            self.ended = True
            entries.append(Ended(number, shown.winner))
        return entries

    def _new_marks(self, marks: Mapping[Seat, Mapping[str, str]]) -> Iterator[Marked]:
        for seat, now in marks.items():
            if (before := self._marks.get(seat, {})) is not now:
                self._marks[seat] = now
                changed = (key for key in {**before, **now} if before.get(key) != now.get(key))
                yield from (Marked(self._number, seat, key, now.get(key, "")) for key in changed)
