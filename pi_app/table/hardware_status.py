"""What the table has been told of the machine that it runs on."""

from pi_app.config.settings import Settings
from pi_app.model.controllers import Pod
from pi_app.model.faults import Fault
from pi_app.table import notices
from pi_app.table.events import Invitation
from pi_app.table.outbox import Outbox


class HardwareStatus:
    """Owns the faults, and the address at which phones can join."""

    def __init__(self, settings: Settings, outbox: Outbox, *, can_power_off: bool) -> None:
        self.can_power_off = can_power_off
        self.faults: frozenset[Fault] = frozenset()
        self.invitation: Invitation | None = None
        self._reader_fitted = settings.reader.kind != "none"
        self._outbox = outbox

    @property
    def has_reader(self) -> bool:
        """Returns whether a card reader is fitted and working."""
        return self._reader_fitted and Fault("reader") not in self.faults

    @property
    def broken_pods(self) -> set[Pod]:
        """Returns the pods whose screen or buttons have a fault."""
        return {Pod(f.pod) for f in self.faults if f.kind in ("screen", "jam", "button")}

    def report(self, faults: frozenset[Fault]) -> None:
        """Takes the faults as they are now, and announces those that came or went."""
        self._outbox.announce(*notices.changes(self.faults, faults))
        self.faults = faults

    def invite(self, invitation: Invitation) -> None:
        """Takes the address and code that the screens should show."""
        self.invitation = invitation
