"""This works out what a serial device is from what it says unasked."""

from typing import Literal, NamedTuple

from pi_app.devices.drivers.usb.pod_protocol import HAS_READER, HAS_SCREEN, MOST_ID, VERSION

LISTEN = 2.5
"""A device that has not shown what it is after this many seconds is something else."""


class Found(NamedTuple):
    """This says what one serial device has turned out to be."""

    device: str
    kind: Literal["pod", "older", "newer", "bridge", "other", "unopenable"]
    """`older` and `newer` are pods with other firmware."""
    id: str = ""
    version: int = 0
    screen: bool = False
    reader: bool = False
    trouble: str = ""
    """This says in a sentence what is wrong and how to mend it, if anything is."""


def read_hello(device: str, payload: bytes) -> Found | None:
    """Returns the pod that a HELLO describes. Every version of the protocol lays it out alike."""
    if not 2 < len(payload) <= 2 + MOST_ID:
        return None
    version, flags, id = payload[0], payload[1], payload[2:].hex().upper()
    pod = Found(device, "pod", id, version, bool(flags & HAS_SCREEN), bool(flags & HAS_READER))
    if version == VERSION:
        return pod
    facts = f"The pod {id} on {device} speaks version {version}, and this table {VERSION}."
    fix = "Stop the table, and run `parlour firmware`"
    if version < VERSION:
        return pod._replace(kind="older", trouble=f"{facts} Its firmware is too old. {fix}.")
    fix = f"{fix}, or update Parlour"
    return pod._replace(kind="newer", trouble=f"{facts} Its firmware is too new. {fix}.")


def something_else(device: str) -> Found:
    """Returns the verdict on a device that has not greeted as a pod or as the bridge."""
    trouble = f"{device} is no pod. If it should be one, stop the table and run `parlour firmware`."
    return Found(device, "other", trouble=trouble)
