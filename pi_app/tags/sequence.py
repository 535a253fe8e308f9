"""This goes through some things in turn, and gives each the tags that are tapped for it.

Where there are several alike, all of them are tapped, old and new in any order. The tag that was
not tapped is then the lost one, so nobody has to know an id.
"""

from collections.abc import Callable, Mapping, Sequence

from pi_app.model.taps import Thing
from pi_app.tags.things import tags_of


class TagSequence:
    """This tracks which of some things is being enrolled, and saves each tag that it gets."""

    def __init__(
        self,
        things: Sequence[Thing],
        tags: dict[str, str],
        save: Callable[[Mapping[str, str]], None],
    ) -> None:
        """Starts at the first thing that lacks a tag. `tags` changes only once it is saved."""
        self.things, self._tags, self._save = things, tags, save
        lacking = (n for n, thing in enumerate(things) if len(tags_of(thing, tags)) < thing.copies)
        self.index = next(lacking, 0)
        self.tapped: list[str] = []
        """These tags were tapped for the current thing."""

    @property
    def finished(self) -> bool:
        return self.index == len(self.things)

    @property
    def thing(self) -> Thing:
        return self.things[self.index]

    def step(self, by: int) -> None:
        self.index, self.tapped = max(0, self.index + by), []

    def assign(self, tag: str) -> None:
        """Gives a tag to the current thing, and moves on once that has all of its tags.

        If saving raises, nothing has changed.
        """
        thing = self.thing
        if self._tags.get(tag) != thing.id:
            old = [other for other in tags_of(thing, self._tags) if other not in self.tapped]
            room = thing.copies - len(self.tapped) - 1
            dropped = {tag, *old[room:]}
            after = {t: its for t, its in self._tags.items() if t not in dropped} | {tag: thing.id}
            self._save(after)
            self._tags.clear()
            self._tags.update(after)
        self.tapped.append(tag)
        if len(self.tapped) == thing.copies:
            self.step(1)
