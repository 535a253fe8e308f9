"""Tells one release of the pages from another, so that an open kiosk can load the new one."""

import zlib
from functools import cache
from pathlib import Path

from pi_app import __version__
from pi_app.games.registry import game_ids
from pi_app.web.shared.game_assets import game_static

_WEB = Path(__file__).parents[1]
_LOADED_ONCE = (".js", ".css", ".html", ".svg")


@cache
def release() -> str:
    """Returns a checksum of the files that a kiosk keeps until it is reloaded."""
    games = filter(None, map(game_static, game_ids()))
    return checksum(_WEB / "kiosk", _WEB / "shared", *games)


def checksum(*folders: Path) -> str:
    """Covers the contents too, since an upgrade from a checkout keeps the version number."""
    value = zlib.crc32(__version__.encode())
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.suffix in _LOADED_ONCE and path.is_file():
                value = zlib.crc32(path.read_bytes(), value)
    return f"{value:08x}"
