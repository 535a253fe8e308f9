"""Which USB pods are at the table, as their driver reports it."""

from collections.abc import Mapping
from dataclasses import field

from pi_app.model.frozen import frozen


@frozen
class PluggedPods:
    """These are the USB pods that answer, by their own ids."""

    ids: frozenset[str] = frozenset()
    screenless: frozenset[str] = frozenset()
    """Those of them that find no screen, such as a Pico that only carries the reader."""
    searching: bool = True
    """Whether the table has only just started, so that more may be about to answer."""
    seated: Mapping[str, int] = field(default_factory=dict)
    """Emulated pods come with seats, so that playing on them does not displace the real ones."""
