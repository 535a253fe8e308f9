"""Builds the kiosk's `invitation` part, which says how a phone joins."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from pi_app.errors import ParlourError
from pi_app.system import hotspot, paths


def invitation_json(url: str, code: str) -> dict[str, Any]:
    """Returns the address and the code and, while the Pi is its own hotspot, how to join that."""
    invitation: dict[str, Any] = {"url": url, "code": code, "qr": qr_rows(join_url(url, code))}
    if urlsplit(url).hostname == hotspot.ADDRESS:
        with suppress(ParlourError):  # `parlour invite` names the fault
            if wifi := hotspot.read_hotspot(paths.HOTSPOT):
                rows = qr_rows(wifi.qr_text())
                invitation["wifi"] = {"name": wifi.name, "password": wifi.password, "qr": rows}
    return invitation


def join_url(url: str, code: str) -> str:
    return f"{url}/phone#{code}"


def qr_rows(text: str) -> list[list[int]]:
    """Returns a QR code's rows, with 1 for a dark square and no margin."""
    import segno

    return [list(row) for row in segno.make_qr(text, error="m").matrix]
