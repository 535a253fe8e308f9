"""Finds this machine's names and addresses by asking the system, without sending a packet."""

import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

from starlette.types import Scope

LOOPBACK = "127.0.0.1"
SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921
ROUTES = Path("/proc/net/route")


def peer(scope: Scope) -> str:
    """Returns the client's address from the socket, since a header could be forged."""
    return str(scope["client"][0]) if scope.get("client") else ""


def is_local(scope: Scope) -> bool:
    return peer(scope) == LOOPBACK


def own_names() -> tuple[str, ...]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return "localhost", name, short, f"{short}.local"


def url_at(host: str, port: int) -> str:
    return f"http://{host}" if port == 80 else f"http://{host}:{port}"


def home_address() -> str | None:
    """Returns the address at which a phone would find this machine, or None with no network."""
    found = map(IPv4Address, _addresses())
    usable = [address for address in found if not address.is_loopback]
    # A link-local address is what a cable gets when no router has answered.
    return next((str(a) for a in sorted(usable, key=lambda a: a.is_link_local)), None)


def _addresses() -> list[str]:
    found: list[str] = []
    with suppress(OSError):
        if sys.platform == "win32":  # which answers for its own name by itself
            return socket.gethostbyname_ex(socket.gethostname())[2]
        import fcntl

        routed = _routed_interfaces()
        names = sorted((name for _, name in socket.if_nameindex()), key=lambda n: n not in routed)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for name in names:
                with suppress(OSError):  # it is down, or has no address
                    answer = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("256s", name.encode()))
                    found.append(socket.inet_ntoa(answer[20:24]))
    return found


def _routed_interfaces() -> set[str]:
    """Returns the interfaces that lead to a router, which a container's bridge does not."""
    try:
        rows = [line.split() for line in ROUTES.read_text().splitlines()]
    except OSError:
        return set()
    return {row[0] for row in rows if row[1:2] == ["00000000"]}
