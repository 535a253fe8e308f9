"""Which USB pod stands at which seat. The store keeps that, so a pod is known in any port."""

from collections.abc import Mapping
from typing import NamedTuple

from pi_app.model.controllers import Pod
from pi_app.model.usb import PluggedPods
from pi_app.seats import Seat
from pi_app.table.preferences import Preferences

_SEATS, _LEFT = "usb.seats", "usb.left"


class LeftPlace(NamedTuple):
    """A place in a match whose USB pod was unplugged."""

    game: int
    player: int
    pod_ids: list[str]


class UsbSeats:
    """Owns the number of each USB pod, which of them are plugged in, and the places they left."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._numbers = preferences.settings.usb.pods
        self.plugged = PluggedPods(searching=bool(self._numbers))

    @property
    def numbers(self) -> dict[str, int]:
        """Returns the pod number of each id that has one, plugged in or not."""
        known = {**self.plugged.seated, **self._preferences.notes.get(_SEATS, {})}
        return {id: number for id, number in known.items() if number in self._numbers}

    @property
    def unplugged(self) -> set[Pod]:
        """Returns the USB pods that are not here, including those that never were."""
        if self.plugged.searching or not self._numbers:
            return set()
        here = {number for id, number in self.numbers.items() if id in self.plugged.ids}
        return {Pod(number) for number in self._numbers if number not in here}

    @property
    def newcomers(self) -> list[str]:
        """Returns the ids of the pods that are here with a screen and no number."""
        if self.plugged.searching:
            return []
        return sorted(self.plugged.ids - self.plugged.screenless - self.numbers.keys())

    @property
    def left(self) -> dict[Seat, LeftPlace]:
        """Returns the places that go back to a pod as soon as it is plugged in again."""
        noted = self._preferences.notes.get(_LEFT, {})
        return {int(seat): LeftPlace(*place) for seat, place in noted.items()}

    def report(self, plugged: PluggedPods) -> None:
        """Takes the pods that are plugged in now."""
        self.plugged = plugged

    def give(self, pod: Pod, id: str | None) -> None:
        """Gives a pod's number to an id, or to none. Whichever had it is new from then on."""
        stored = dict(self._preferences.notes.get(_SEATS, {}))
        for other, number in {**self.plugged.seated, **stored}.items():
            if number == pod.number:
                stored[other] = 0
        stored |= {id: pod.number} if id else {}
        kept = {id: number for id, number in stored.items() if number or id in self.plugged.seated}
        self._preferences.note(_SEATS, kept or None)

    def note_left(self, left: Mapping[Seat, LeftPlace]) -> None:
        """Replaces the places that wait for their pods."""
        self._preferences.note(_LEFT, {str(s): list(place) for s, place in left.items()} or None)
