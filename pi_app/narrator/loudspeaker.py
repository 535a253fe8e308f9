"""Plays a WAV file with whichever program this system has for it."""

import sys
from pathlib import Path

from pi_app.narrator.programs import Programs, find_program

SLOWEST_BYTES_A_SECOND = 32_000
"""That of a 16 kHz voice. With `SPARE_SECONDS` it gives the time after which a player has hung."""
SPARE_SECONDS = 10.0

_PLAY_ON_WINDOWS = "import sys, winsound; winsound.PlaySound(sys.argv[1], winsound.SND_FILENAME)"


def play(programs: Programs, file: Path, device: str) -> None:
    """Returns once the file has been played. `device` is an ALSA device, or "" for the default."""
    seconds = file.stat().st_size / SLOWEST_BYTES_A_SECOND + SPARE_SECONDS
    programs.run([*_player(device), str(file)], "no_sound", seconds)


def _player(device: str) -> list[str]:
    if device:
        return ["aplay", "--quiet", f"--device={device}"]
    players = (["aplay", "--quiet"], ["pw-play"], ["paplay"], ["afplay"])
    last = [sys.executable, "-c", _PLAY_ON_WINDOWS] if sys.platform == "win32" else players[0]
    return next((player for player in players if find_program(player[0])), last)
