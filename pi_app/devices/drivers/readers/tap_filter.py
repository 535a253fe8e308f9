"""A tag that lies on the reader is read many times a second, and is one tap."""

from pi_app.model.taps import Tap

MOST_TAGS = 32


class TapFilter:
    """This turns the repeated readings of each tag into one tap."""

    def __init__(self, gone_after: float) -> None:
        self._gone_after = gone_after
        self._tags: dict[str, tuple[float, int]] = {}
        """This holds when each tag was last read, and how often. The stalest comes first."""

    def read(self, tag: str, now: float) -> Tap | None:
        """Returns a tap for a tag's first reading, an `again` tap for its second, then None."""
        last, count = self._tags.pop(tag, (now, 0))
        if now - last >= self._gone_after:
            count = 0
        self._tags[tag] = now, min(count + 1, 2)
        if len(self._tags) > MOST_TAGS:
            del self._tags[next(iter(self._tags))]
        return Tap(tag, again=count == 1) if count < 2 else None

    def clear(self) -> None:
        """Forgets every tag, because the reader says that none is there."""
        self._tags.clear()
