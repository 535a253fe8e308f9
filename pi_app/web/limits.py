"""Says how much a page may ask of the table. No honest page comes near these limits."""

from typing import NamedTuple

MESSAGE_BYTES = 256
MESSAGES_A_SECOND = 100
MESSAGE_BURST = 200
BODY_BYTES = 1024
PAGES = 16
"""This many simulator pages may be open."""
CONNECTIONS = 128
"""This counts connections of any kind. A browser opens about six to load one page."""
GUEST_CONNECTIONS = 96
"""Other machines may have only this many, so that some are always left for this one."""
CONNECTIONS_EACH = 16
ONLOOKERS = 32
"""This many kiosk pages may be open on other machines."""
ONLOOKERS_EACH = 4
REQUEST_SECONDS = 15.0
"""A client has this long to send a whole request and take its answer."""
TOKEN_SECONDS = 5.0
ADDRESSES_KEPT = 1024


class Rate(NamedTuple):
    burst: int
    a_second: float


MESSAGES = Rate(MESSAGE_BURST, MESSAGES_A_SECOND)
REQUESTS_EACH = Rate(200, 20)
ANSWERS_EACH = Rate(60, 20)
"""This limits one seat's answers, since each costs the table a turn of its loop."""
JOINS_EACH = Rate(20, 0.5)
GUESSES_EACH = Rate(5, 1 / 60)
GUESSES = Rate(30, 1 / 10)


class TokenBucket:
    """Limits a rate: each request spends a token, and tokens come back at a steady pace."""

    def __init__(self, now: float, rate: Rate = MESSAGES) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._then = now

    def any_left(self, now: float) -> bool:
        self._left = min(self._rate.burst, self._left + (now - self._then) * self._rate.a_second)
        self._then = now
        return self._left >= 1

    def spend(self, now: float) -> bool:
        if allowed := self.any_left(now):
            self._left -= 1
        return allowed


class TokenBuckets:
    """Keeps a bucket for each address. Past `ADDRESSES_KEPT`, it drops the least recently used."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, TokenBucket] = {}

    def __len__(self) -> int:
        return len(self._buckets)

    def of(self, address: str, now: float) -> TokenBucket:
        bucket = self._buckets.pop(address, None) or TokenBucket(now, self._rate)
        self._buckets[address] = bucket
        if len(self._buckets) > ADDRESSES_KEPT:
            del self._buckets[next(iter(self._buckets))]
        return bucket
