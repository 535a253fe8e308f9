"""This keeps the join code that lasts until it is changed, for `parlour invite` and its card."""

import re
import secrets
from pathlib import Path

from pi_app.errors import ParlourError
from pi_app.system.paths import INVITE_CODE
from pi_app.system.replacing import replace_file
from pi_app.system.textfile import read_text

DIGITS = 10
"""A year of guessing at this code is less likely to succeed than an evening at six digits."""


def read_code(state_dir: Path) -> str | None:
    """Returns the code, or None if there is none. Raises `ParlourError` if its file is faulty."""
    path = state_dir / INVITE_CODE
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        pass  # reading it names the cause
    code = re.sub(r"[\s-]", "", read_text(path, max_bytes=200))
    if not re.fullmatch(rf"[0-9]{{{DIGITS}}}", code):
        raise ParlourError(
            f"{path} does not hold a code of {DIGITS} digits. Make one with: parlour invite --new"
        )
    return code


def new_code(state_dir: Path) -> str:
    """Stores a new code in place of the old one, and returns it."""
    code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}d}"
    try:
        replace_file(state_dir / INVITE_CODE, f"{code}\n".encode())
    except OSError as error:
        fix = " Run this with sudo." if isinstance(error, PermissionError) else ""
        raise ParlourError(f"Cannot store a code in {state_dir}: {error.strerror}.{fix}") from None
    return code


def lasting_code(state_dir: Path) -> str:
    """Returns the code, which is made if there is none yet."""
    return read_code(state_dir) or new_code(state_dir)


def spaced(code: str) -> str:
    """Returns a code in groups, for people to read. The table ignores the spaces."""
    return f"{code[:3]} {code[3:6]} {code[6:]}"
