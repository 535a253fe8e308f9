"""Who sits in each seat, and on which controller.

Several people can share a pod. One of them *holds* it at a time, and it shows only their seat.
"""

from collections.abc import Mapping
from typing import NamedTuple

from pi_app.model.controllers import Bot, Controller, Device, Input, Phone, Pod, Shared, Touchscreen
from pi_app.seats import Seat


class Occupant(NamedTuple):
    """What plays a seat, and the id of the player behind it. A bot has none."""

    controller: Controller
    player: int | None = None


class Seating:
    """Owns the occupant of each seat, and who holds each shared pod."""

    def __init__(self, pods: tuple[int, ...], *, touch: bool) -> None:
        self.pods = tuple(map(Pod, pods))
        self.shared: tuple[Shared, ...] = (*self.pods, *([Touchscreen()] if touch else []))
        """The devices that are always at the table."""
        self._occupants: dict[Seat, Occupant] = {}
        self._seats_on: dict[Controller | Device, list[Seat]] = {}
        self._holders: dict[Device, Seat] = {}
        self._last_to_play: dict[Device, Seat] = {}

    @property
    def occupants(self) -> dict[Seat, Occupant]:
        """Returns the occupant of each seat that has one, in seat order."""
        return dict(self._occupants)

    def controller(self, seat: Seat | None) -> Controller | None:
        """Returns what plays this seat, or None if it is empty."""
        return self._occupants[seat].controller if seat in self._occupants else None

    def player(self, seat: Seat | None) -> int | None:
        """Returns the id of the player in this seat, if there is one."""
        return self._occupants[seat].player if seat in self._occupants else None

    def device(self, seat: Seat) -> Input | None:
        """Returns the pod or phone of this seat's person, if there is one."""
        controller = self.controller(seat)
        return controller if isinstance(controller, Input) else None

    @property
    def people(self) -> set[Seat]:
        """Returns the seats that belong to people, present or not."""
        return {seat for seat, (_, player) in self._occupants.items() if player}

    @property
    def bots(self) -> dict[Seat, str]:
        """Returns the level of each seat that a bot plays."""
        return {seat: by.level for seat, (by, _) in self._occupants.items() if isinstance(by, Bot)}

    @property
    def phones(self) -> dict[Seat, Phone]:
        """Returns the phone of each seat that has one, in seat order."""
        return {seat: by for seat, (by, _) in self._occupants.items() if isinstance(by, Phone)}

    def seats_on(self, device: Device) -> list[Seat]:
        """Returns the seats that are played on this device."""
        return list(self._seats_on.get(device, ()))

    def holder(self, device: Device) -> Seat | None:
        """Returns the seat that this device acts for now, if any."""
        if len(seats := self._seats_on.get(device, ())) < 2:
            return seats[0] if seats else None
        wishes = (self._holders.get(device), _own_seat(device), *seats)
        return next((seat for seat in wishes if seat in seats), None)

    def seat_shown_on(self, device: Device) -> Seat | None:
        """Returns the seat whose badge this device shows, even if nobody holds it."""
        return self.holder(device) or _own_seat(device)

    def hand_to(self, seat: Seat) -> None:
        """Passes a shared pod to this seat."""
        if device := self.device(seat):
            self._holders[device] = seat
            if self._last_to_play.get(device) != seat:
                self._last_to_play.pop(device, None)

    def has_played(self, seat: Seat | None) -> None:
        """Notes that this seat's person has their pod in their hands."""
        if seat and (device := self.device(seat)):
            self._last_to_play[device] = seat

    def is_changing_hands(self, pod: Pod) -> bool:
        """Returns whether a pod is shared, and its holder has not played since getting it."""
        return len(self.seats_on(pod)) > 1 and self._last_to_play.get(pod) != self.holder(pod)

    def assign(self, seat: Seat, controller: Controller, player: int | None = None) -> None:
        """Gives a seat to a controller. Whoever holds that pod goes on holding it."""
        if isinstance(controller, Shared) and (holder := self.holder(controller)):
            self._holders[controller] = holder
        self._set_occupants({**self._occupants, seat: Occupant(controller, player)})

    def free(self, seat: Seat) -> None:
        """Leaves a seat empty."""
        del self._occupants[seat]
        self._set_occupants(self._occupants)

    def arrange(self, occupants: Mapping[Seat, Occupant]) -> None:
        """Replaces the whole seating, as when a game starts."""
        self._set_occupants(occupants)
        self._holders.clear()
        self._last_to_play.clear()

    def _set_occupants(self, occupants: Mapping[Seat, Occupant]) -> None:
        """Keeps the occupants in seat order, and indexed by device, which every page asks for."""
        self._occupants, self._seats_on = dict(sorted(occupants.items())), {}
        for seat, (controller, _) in self._occupants.items():
            self._seats_on.setdefault(controller, []).append(seat)


def _own_seat(device: Device) -> Seat | None:
    return device.number if isinstance(device, Pod) else None
