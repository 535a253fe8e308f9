"""Which controller plays each seat.

Several people can share a pod. One of them *holds* it at a time, and it shows only their seat.
"""

from collections.abc import Mapping

from pi_app.model.controllers import Absent, Bot, Controller, Device, Phone, Pod
from pi_app.seats import Seat


class Seating:
    """Owns the controller of each seat, and who holds each shared pod."""

    def __init__(self, pods: tuple[int, ...]) -> None:
        self.pods = tuple(map(Pod, pods))
        self._controllers: dict[Seat, Controller] = {}
        self._holders: dict[Device, Seat] = {}

    def controller(self, seat: Seat | None) -> Controller | None:
        """Returns what plays this seat, or None if it is empty."""
        return self._controllers.get(seat) if seat else None

    def device(self, seat: Seat) -> Pod | Phone | None:
        """Returns the pod or phone of this seat's person, if there is one."""
        controller = self._controllers.get(seat)
        return controller if isinstance(controller, Pod | Phone) else None

    @property
    def people(self) -> set[Seat]:
        """Returns the seats that belong to people, present or not."""
        return {seat for seat, by in self._controllers.items() if not isinstance(by, Bot)}

    @property
    def bots(self) -> dict[Seat, str]:
        """Returns the level of each seat that a bot plays."""
        return {seat: by.level for seat, by in self._controllers.items() if isinstance(by, Bot)}

    @property
    def phones(self) -> dict[Seat, Phone]:
        """Returns the phone of each seat that has one, in seat order."""
        return {seat: by for seat, by in sorted(self._controllers.items()) if isinstance(by, Phone)}

    def seats_on(self, device: Device) -> list[Seat]:
        """Returns the seats that are played on this device."""
        return sorted(seat for seat, by in self._controllers.items() if by == device)

    def holder(self, device: Device) -> Seat | None:
        """Returns the seat whose secrets this device may show now, if any."""
        seats = self.seats_on(device)
        wishes = (self._holders.get(device), _own_seat(device), *seats)
        return next((seat for seat in wishes if seat in seats), None)

    def seat_shown_on(self, device: Device) -> Seat | None:
        """Returns the seat whose badge and language this device shows, even if nobody holds it."""
        return self.holder(device) or _own_seat(device)

    def hand_to(self, seat: Seat) -> None:
        """Passes a shared pod to this seat."""
        if device := self.device(seat):
            self._holders[device] = seat

    def assign(self, seat: Seat, controller: Controller) -> None:
        """Gives a seat to a controller. Whoever holds that pod goes on holding it."""
        if isinstance(controller, Pod) and (holder := self.holder(controller)):
            self._holders[controller] = holder
        self._controllers[seat] = controller

    def free(self, seat: Seat) -> None:
        """Leaves a seat empty."""
        del self._controllers[seat]

    def arrange(self, controllers: Mapping[Seat, Controller]) -> None:
        """Replaces the whole seating, as when a game starts."""
        self._controllers = dict(controllers)
        self._holders.clear()

    def keep_only_people(self) -> None:
        """Frees the seats of bots and of absent people, as when a game ends."""
        for seat, controller in list(self._controllers.items()):
            if isinstance(controller, Bot | Absent):
                self.free(seat)


def _own_seat(device: Device) -> Seat | None:
    return device.number if isinstance(device, Pod) else None
