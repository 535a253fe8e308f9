"""Decides who may join: first by a code shown at the table, and then by each phone's token."""

import hashlib
import hmac
import secrets
from contextlib import suppress
from pathlib import Path

from pi_app.errors import ParlourError
from pi_app.system.invite_code import lasting_code, read_code
from pi_app.web import limits
from pi_app.web.channel import Refusal

CODE_DIGITS = 6


def new_token() -> str:
    return secrets.token_urlsafe(32)


def key_of(token: str) -> str:
    """Returns a token's hash, which is all that the table knows or stores of it."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class JoinCode:
    """The codes that let a phone in, and the limits on guessing them.

    `code` is shown at the table, and is new at each start. With a state folder, the longer code of
    `parlour invite` works too. It is made here, since only the service may write in its folder.
    """

    def __init__(self, now: float, state_dir: Path | None = None) -> None:
        self._state_dir = state_dir
        if state_dir:
            with suppress(ParlourError):  # `parlour invite` names the fault
                lasting_code(state_dir)
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}d}"
        self._each = limits.TokenBuckets(limits.GUESSES_EACH)
        self._all = limits.TokenBucket(now, limits.GUESSES)

    def admit(self, code: object, address: str, now: float) -> None:
        """Raises `Refusal` for a wrong code, and for any code once the guesses are used up."""
        if not isinstance(code, str):
            raise Refusal("'code' is the code shown at the table, as text", "malformed")
        buckets = self._each.of(address, now), self._all
        if not all(bucket.any_left(now) for bucket in buckets):
            raise Refusal("too many wrong codes; wait a minute", "guesses")
        typed = "".join(code.split()).replace("-", "").encode(errors="replace")
        if not any(hmac.compare_digest(typed, right.encode()) for right in self._codes()):
            for bucket in buckets:
                bucket.spend(now)
            raise Refusal("that is not the code shown at the table", "code")

    def _codes(self) -> list[str]:
        """Reads the lasting code afresh, so that a change counts at once."""
        with suppress(ParlourError):
            if self._state_dir and (lasting := read_code(self._state_dir)):
                return [self.code, lasting]
        return [self.code]
