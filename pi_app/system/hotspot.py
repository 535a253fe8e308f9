"""This describes the Wi-Fi network that the Pi offers when it finds none that it knows."""

import json
import re
import secrets
import tomllib
import uuid
from pathlib import Path

from pi_app.errors import ParlourError
from pi_app.model.frozen import frozen
from pi_app.system.textfile import read_text

ADDRESS = "10.42.86.1"
"""This is the Pi's address on its own network."""
CONNECTION = "parlour-hotspot"

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
_RULES = {
    "name": (r"[!-~]([ -~]{0,30}[!-~])?", "1 to 32"),
    "password": (r"[!-~][ -~]{6,61}[!-~]", "8 to 63"),
}


@frozen
class Hotspot:
    name: str
    password: str

    def qr_text(self) -> str:
        """Returns the text of a QR code that makes a phone join this network."""
        name, password = (re.sub(r'[\\;,:"]', r"\\\g<0>", t) for t in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"

    def as_toml(self) -> str:
        return (
            "# The Wi-Fi that the Pi offers when it finds no network that it knows.\n"
            "# After a change, run `sudo systemd/install.sh --hotspot`, and print a new card.\n"
            f"name = {json.dumps(self.name)}\npassword = {json.dumps(self.password)}\n"
        )

    def profile(self) -> str:
        """Returns NetworkManager's keyfile. It does not connect by itself: hotspot.sh decides."""
        # As a list of bytes, a name needs no escaping. Only WPA2 suits every Pi's radio.
        ssid = "".join(f"{byte};" for byte in self.name.encode())
        password = self.password.replace("\\", "\\\\")
        return (
            f"[connection]\nid={CONNECTION}\nuuid={uuid.uuid5(uuid.NAMESPACE_DNS, CONNECTION)}\n"
            "type=wifi\nautoconnect=false\n\n"
            f"[wifi]\nmode=ap\nband=bg\nssid={ssid}\n\n"
            "[wifi-security]\nkey-mgmt=wpa-psk\nproto=rsn\npairwise=ccmp\ngroup=ccmp\npmf=1\n"
            f"psk={password}\n\n"
            f"[ipv4]\nmethod=shared\naddress1={ADDRESS}/24\n\n"
            "[ipv6]\nmethod=disabled\n"
        )


def new_hotspot() -> Hotspot:
    groups = ("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(3))
    return Hotspot("Parlour", "-".join(groups))


def read_hotspot(path: Path) -> Hotspot | None:
    """Returns the hotspot in this file, or None if there is no file. Raises if it is faulty."""
    try:
        path.lstat()
    except OSError:
        return None
    try:
        written = tomllib.loads(read_text(path, max_bytes=2000))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ParlourError(f"{path}: not valid TOML: {error}") from None
    for key, (pattern, length) in _RULES.items():
        if not (isinstance(value := written.get(key), str) and re.fullmatch(pattern, value)):
            raise ParlourError(
                f"{path}: {key} must be {length} characters in quotes, with no accent, "
                "and no space at either end"
            )
    return Hotspot(written["name"], written["password"])
