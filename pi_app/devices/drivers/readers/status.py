"""Every reader's driver keeps, logs and reports its trouble in the same way."""

import logging

from pi_app.model.faults import Fault

log = logging.getLogger(__name__)

LOOK_AGAIN = 1.0
"""A reader that is missing or broken is tried again after this many seconds."""
_FAULTY = frozenset({Fault("reader")})


class ReaderStatus:
    """This holds the parts of the `Reader` role that say how the reader is doing."""

    trouble = ""
    """This says in a sentence why the reader is at fault, and is empty if it is not."""
    device = ""
    """This names the device that is open."""
    heard = False
    """This is true once that device has shown itself to be a reader."""

    @property
    def faults(self) -> frozenset[Fault]:
        return _FAULTY if self.trouble else frozenset()

    def _report(self, trouble: str) -> None:
        if trouble and not self.trouble:
            log.warning("Card reader: %s", trouble)
        elif self.trouble and not trouble:
            log.info("The card reader is back, on %s.", self.device)
        self.trouble = trouble
