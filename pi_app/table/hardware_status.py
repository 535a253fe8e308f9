"""What the table has been told of the machine that it runs on."""

from collections.abc import Iterable

from pi_app.config.settings import Settings
from pi_app.model.controllers import Pod
from pi_app.model.faults import Fault
from pi_app.table import notices
from pi_app.table.events import Invitation
from pi_app.table.outbox import Outbox
from pi_app.table.usb_seats import UsbSeats


class HardwareStatus:
    """Owns the faults, the USB pods' seats, and the address at which phones can join."""

    def __init__(
        self, settings: Settings, outbox: Outbox, usb: UsbSeats, *, can_power_off: bool
    ) -> None:
        self.usb = usb
        self.can_power_off = can_power_off
        self.reported: frozenset[Fault] = frozenset()
        """The faults of the devices and the store."""
        self._missed: frozenset[Fault] = frozenset()
        self.invitation: Invitation | None = None
        self._reader_fitted = settings.reader.kind != "none"
        self._outbox = outbox

    @property
    def faults(self) -> frozenset[Fault]:
        """Returns all that is wrong."""
        return self.reported | self._missed

    @property
    def has_reader(self) -> bool:
        """Returns whether a card reader is fitted and working."""
        return self._reader_fitted and Fault("reader") not in self.faults

    @property
    def broken_pods(self) -> set[Pod]:
        """Returns the pods whose screen or buttons have a fault, and those that are unplugged."""
        faulty = {Pod(f.pod) for f in self.reported if f.kind in ("screen", "jam", "button")}
        return faulty | self.usb.unplugged

    def report(self, faults: frozenset[Fault]) -> None:
        """Takes the faults as they are now, and announces those that came or went."""
        self._outbox.announce(*notices.changes(self.reported, faults))
        self.reported = faults

    def miss(self, pods: Iterable[Pod]) -> None:
        """Takes the unplugged pods that someone plays on. Only those are faults."""
        missed, unplugged = (
            frozenset(Fault("unplugged", p.number) for p in pods),
            self.usb.unplugged,
        )
        # One that is no longer missed is not said to be back unless it is.
        before = frozenset(f for f in self._missed if f in missed or Pod(f.pod) not in unplugged)
        self._outbox.announce(*notices.changes(before, missed))
        self._missed = missed

    def invite(self, invitation: Invitation) -> None:
        """Takes the address and code that the screens should show."""
        self.invitation = invitation
