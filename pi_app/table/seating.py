"""Who sits where. A seat is not its controller: a person at some pod, or a bot, plays it.

Several people can share a pod. One of them *holds* it at a time, and it shows only their seat.
"""

from dataclasses import dataclass, field
from typing import Any

from pi_app.games.entries import Json
from pi_app.games.match import Header
from pi_app.games.protocol import AnyGame
from pi_app.seats import SEATS, Seat
from pi_app.table.phone_messages import PHONE
from pi_app.table.scene import SeatView


@dataclass
class Seating:
    pods: tuple[int, ...]
    language: str
    """The table's own, for the public screen and for seats that have picked none."""
    phones: bool = False
    """Whether a seat may be played on one."""
    pod_of: dict[Seat, int] = field(default_factory=dict)
    bots: dict[Seat, str] = field(default_factory=dict)
    languages: dict[Seat, str] = field(default_factory=dict)
    levels: dict[Seat, str] = field(default_factory=dict)
    """Of each notebook."""
    marks: dict[Seat, dict[str, str]] = field(default_factory=dict)
    _holders: dict[int, Seat] = field(default_factory=dict)

    @property
    def people(self) -> set[Seat]:
        return set(self.pod_of)

    def seats_on(self, pod: int) -> list[Seat]:
        return sorted(seat for seat, at in self.pod_of.items() if at == pod)

    def holder(self, pod: int) -> Seat | None:
        """None at the pod of a bot or an empty seat."""
        seats = self.seats_on(pod)
        return next((s for s in (self._holders.get(pod), pod, *seats) if s in seats), None)

    def face_of(self, pod: int) -> Seat:
        """The seat whose badge and language this pod shows."""
        return self.holder(pod) or pod

    def hand_to(self, seat: Seat) -> None:
        self._holders[self.pod_of[seat]] = seat

    def language_of(self, seat: Seat) -> str:
        return self.languages.get(seat, self.language)

    @property
    def public_language(self) -> str:
        """The language that everyone at the table reads, if there is one."""
        read = {self.language_of(seat) for seat in self.pod_of}
        return read.pop() if len(read) == 1 else self.language

    def level_of(self, seat: Seat, game: AnyGame) -> str | None:
        """None for a bot, and in a game with no notebook."""
        if seat not in self.pod_of or not (levels := game.notebook_levels):
            return None
        return self.levels[seat] if self.levels.get(seat) in levels else levels[:2][-1]

    def mark(self, seat: Seat, key: str, value: str) -> None:
        # A new dict, so that what was last stored is seen to differ.
        marks = self.marks.get(seat, {}) | {key: value}
        self.marks[seat] = {key: value for key, value in marks.items() if value}

    def seat_person(self, seat: Seat, pod: int) -> None:
        if (sharer := self.holder(pod)) is not None:
            self._holders[pod] = sharer
            if sharer in self.languages:
                self.languages.setdefault(seat, self.languages[sharer])
        self.pod_of[seat] = pod
        self.bots.pop(seat, None)

    def seat_bot(self, seat: Seat, level: str) -> None:
        self.pod_of.pop(seat, None)
        self.bots[seat] = level

    def clear(self, pod: int) -> None:
        for seat in self.seats_on(pod):
            del self.pod_of[seat]
            self.levels.pop(seat, None)

    def seats(self, game: AnyGame) -> tuple[SeatView, ...]:
        return tuple(
            SeatView(
                seat,
                self.language_of(seat),
                seat in self.pod_of,
                self.bots.get(seat),
                self.pod_of.get(seat),
                self.level_of(seat, game),
            )
            for seat in SEATS
        )

    def stored(self) -> Json:
        parts: dict[str, dict[Seat, Any]] = {
            "pods": self.pod_of,
            "bots": self.bots,
            "languages": self.languages,
            "levels": self.levels,
            "marks": self.marks,
        }
        return {name: {str(s): v for s, v in sorted(part.items())} for name, part in parts.items()}

    def arrange(self, header: Header, stored: Json) -> None:
        """Seats a game as it was stored or, failing that, as its header says."""

        def part(name: str) -> dict[Seat, Any]:
            return {int(seat): value for seat, value in stored.get(name, {}).items()}

        bots = part("bots") if "bots" in stored else header.bots
        pods, levels = part("pods"), header.game.bots
        self.languages.update(part("languages"))
        self.levels.update(part("levels"))
        self.marks = part("marks")
        self.pod_of.clear()
        self.bots.clear()
        self._holders.clear()
        for seat in header.seats:
            if seat in bots:
                self.bots[seat] = bots[seat] if bots[seat] in levels else next(iter(levels))
            else:
                # Someone whose pod has gone from the settings shares another.
                phone = PHONE + seat
                usable = (*self.pods, phone) if self.phones else self.pods
                wishes = (pods.get(seat), seat, *self.pods)
                self.pod_of[seat] = next((pod for pod in wishes if pod in usable), phone)
