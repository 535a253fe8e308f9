"""This says what each serial device that may be a pod is. It only listens."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing

from pi_app.devices.drivers.ports import why_not
from pi_app.devices.drivers.usb.greeting import Found, something_else
from pi_app.devices.drivers.usb.link import Link
from pi_app.devices.drivers.usb.ports import PodPorts

__all__ = ["Found", "probe"]

_STEP = 0.02


def probe(
    ports: PodPorts,
    clock: Callable[[], float] = time.monotonic,
    sleep: Callable[[float], None] = time.sleep,
) -> list[Found]:
    """Listens to every device at once, for 2.5 seconds at most, and returns what each is."""
    found: list[Found] = []
    with ExitStack() as opened:
        links = []
        for device, _ in ports.find():
            try:
                port = opened.enter_context(closing(ports.open(device)))
            except Exception as error:  # pyserial raises several kinds
                found.append(Found(device, "unopenable", trouble=why_not(device, error)))
            else:
                links.append(Link(device, port, clock()))
        while links:
            for link in links:
                try:
                    link.read(clock())
                except Exception:  # it floods, or has been pulled out
                    link.found = link.found or something_else(link.device)
            found += (link.found for link in links if link.found)
            if links := [link for link in links if not link.found]:
                sleep(_STEP)
    return sorted(found)
