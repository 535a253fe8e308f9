"""This sends systemd the notifications of a `Type=notify` unit, one datagram at a time."""

import os
import socket
from contextlib import suppress

BEATS = 4
"""Each watchdog period has this many heartbeats, so that one late beat kills nothing."""


def under_systemd() -> bool:
    """Returns whether systemd started this process and listens to it."""
    return bool(os.environ.get("NOTIFY_SOCKET"))


def notify(*news: str) -> None:
    """Sends lines such as "READY=1". It does nothing outside systemd, and never blocks or fails."""
    if not (address := os.environ.get("NOTIFY_SOCKET")):
        return
    if address.startswith("@"):
        address = "\0" + address[1:]
    message = "\n".join(" ".join(line.split()) for line in news).encode(errors="replace")
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.sendto(message, socket.MSG_DONTWAIT, address)


def heartbeat_seconds() -> float | None:
    """Returns the time between heartbeats, or None if no watchdog watches this process."""
    period, watched = os.environ.get("WATCHDOG_USEC", ""), os.environ.get("WATCHDOG_PID")
    if not period.isdecimal() or not int(period) or watched not in (None, str(os.getpid())):
        return None
    return int(period) / 1e6 / BEATS
