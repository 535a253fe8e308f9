"""Whether each player's device is here.

A phone is present while it is connected, away after 30 seconds without a connection, and gone
after 30 minutes or if it has not been seen since the table started. A pod is away while it is
faulty.
"""

from collections import Counter
from typing import Literal, TypeAlias

from pi_app.model.controllers import Absent, Controller, Phone, Pod
from pi_app.table.hardware_status import HardwareStatus

AWAY_SECONDS = 30.0
GONE_SECONDS = 30 * 60.0
EXITS_KEPT = 64

Exit: TypeAlias = Literal[
    "stranger", "left", "replaced", "bot", "freed", "not_playing", "declined", "no_answer",
    "cancelled",
]  # fmt: skip
"""Why a phone has no seat. docs/reference/phone-protocol.md explains each."""


class Presence:
    """Owns each phone's connections, when it was last seen, and why it lost its seat."""

    def __init__(self, hardware: HardwareStatus) -> None:
        self._hardware = hardware
        self._connections = Counter[Phone]()
        self._last_seen: dict[Phone, float] = {}
        """Only for phones that have no connection and are not gone."""
        self._away: set[Phone] = set()
        self.exits: dict[Phone, Exit] = {}

    def is_away(self, controller: Controller | None) -> bool:
        """Returns whether this is a person's controller that is away or gone."""
        if isinstance(controller, Pod):
            return controller in self._hardware.broken_pods
        return controller in self._away or self.is_gone(controller)

    def is_gone(self, controller: Controller | None) -> bool:
        """Returns whether this is a person's controller that has been away for too long."""
        if isinstance(controller, Phone):
            return controller not in self._connections and controller not in self._last_seen
        return isinstance(controller, Absent)

    def connect(self, phone: Phone) -> None:
        """Counts a new connection. A phone may have several, one for each tab."""
        self._connections[phone] += 1
        self._last_seen.pop(phone, None)
        self._away.discard(phone)

    def disconnect(self, phone: Phone, now: float) -> None:
        """Counts a connection's end."""
        self._connections -= Counter([phone])
        self.see(phone, now)

    def see(self, phone: Phone, now: float) -> None:
        """Notes that a phone has been heard from, so that it is present for a while."""
        if phone not in self._connections:
            self._last_seen[phone] = now
            self._away.discard(phone)

    def dismiss(self, controller: Controller | None, why: Exit) -> None:
        """Notes why a controller is losing its seat or its request, if it is a phone."""
        if isinstance(controller, Phone):
            self.exits.pop(controller, None)
            self.exits[controller] = why
            if len(self.exits) > EXITS_KEPT:
                del self.exits[next(iter(self.exits))]

    @property
    def deadline(self) -> float | None:
        """Returns when a phone next becomes away or gone."""
        return min(map(self._due, self._last_seen), default=None)

    def tick(self, now: float) -> bool:
        """Moves phones on to away or gone, and returns whether there were any."""
        due = [phone for phone in self._last_seen if now >= self._due(phone)]
        for phone in due:
            self._away.add(phone)
            if now >= self._due(phone):
                self._away.discard(phone)
                del self._last_seen[phone]
        return bool(due)

    def _due(self, phone: Phone) -> float:
        return self._last_seen[phone] + (GONE_SECONDS if phone in self._away else AWAY_SECONDS)
