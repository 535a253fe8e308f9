"""Remembers the path down a tree of prompts, with a cursor at each level."""

from dataclasses import dataclass, field, replace
from itertools import zip_longest

from pi_app.prompts import Ask, Choice, Point, Prompt, Then, route_to


@dataclass
class OpenPrompt:
    """A prompt on the path, and where its cursor is."""

    prompt: Prompt
    cursor: int
    tapped: str | None = None
    """The thing whose tap led here, if it was not a choice."""
    shortcut: str | None = None
    """The id of the choice that led here, if it was picked from above its submenu."""
    _below: tuple[Ask, Prompt] | None = field(default=None, init=False)

    @property
    def choice(self) -> Choice | None:
        return self.prompt.choices[self.cursor] if self.prompt.choices else None

    @property
    def choice_id(self) -> str | None:
        return self.choice.id if self.choice else None

    def prebuild_below(self) -> Prompt | None:
        """Builds the prompt that the current choice leads to, and keeps it for `below`."""
        if not (self.choice and isinstance(ask := self.choice.then, Ask)):
            return None
        self._below = ask, self.below(ask)
        return self._below[1]

    def below(self, ask: Ask) -> Prompt:
        """Returns the prompt that one of this prompt's answers leads to."""
        kept, self._below = self._below, None
        return kept[1] if kept and kept[0] is ask else ask.prompt()

    def point_at(self, choice_id: str | None) -> bool:
        """Moves the cursor to a choice, and returns whether there is one with this id."""
        for index, choice in enumerate(self.prompt.choices):
            if choice.id == choice_id:
                self.cursor = index
                return True
        return False


class Dialogue:
    """A stack of open prompts, from the root to the one on top."""

    def __init__(self, root: Prompt) -> None:
        self.stack: list[OpenPrompt] = []
        self._closed: list[OpenPrompt] = []
        """The whole path as it was when its secrets were closed unasked."""
        self.resumed_at: int | None = None
        """The depth of the secret that has just reopened, if it went on to a page below it."""
        self.enter(root)

    @property
    def top(self) -> OpenPrompt:
        return self.stack[-1]

    def enter(self, prompt: Prompt, tapped: str | None = None, shortcut: str | None = None) -> None:
        """Opens a prompt. A secret that was closed unasked opens where its reader was."""
        self.stack.append(OpenPrompt(prompt, prompt.start, tapped, shortcut))
        depth, self.resumed_at = len(self.stack), None
        closed, self._closed = self._closed, []
        if prompt.secret and not tapped:
            self._retrace(closed[depth - 1 :])
            self.resumed_at = depth if len(self.stack) > depth else None

    def leave_resumed_page(self) -> None:
        """Goes up to the first page of a secret that has just reopened further down."""
        if self.resumed_at:
            del self.stack[self.resumed_at :]

    def point_at_next(self, choice_ids: tuple[str, ...]) -> None:
        """Moves the cursor to the one of these choices that follows the current one."""
        here = self.top.choice_id
        after = choice_ids.index(here) + 1 if here in choice_ids else 0
        if choice_ids:
            self.top.point_at(choice_ids[after % len(choice_ids)])

    def move(self, by: int) -> None:
        if self.top.prompt.choices:
            self.top.cursor = (self.top.cursor + by) % len(self.top.prompt.choices)

    def back(self, steps: int = 1) -> None:
        """Goes back some prompts. It stops at the root, and never on a secret."""
        del self.stack[max(1, len(self.stack) - steps) :]
        self.close_secrets()

    def close_secrets(self, *, keep_place: bool = False) -> None:
        if self.top.prompt.secret:
            self._closed = list(self.stack) if keep_place else []
        while len(self.stack) > 1 and self.top.prompt.secret:
            self.stack.pop()

    def rebuild(self, root: Prompt) -> None:
        """Follows the same path down a fresh tree, as far as it still leads."""
        old, self.stack = self.stack, [OpenPrompt(root, root.start)]
        self._retrace(old)
        if len(self.stack) < len(old):
            self.close_secrets()

    def forget_place(self) -> None:
        """Makes the next secret open at its start."""
        self._closed = []

    def _retrace(self, path: list[OpenPrompt]) -> None:
        """Follows an earlier path that starts at the prompt on top."""
        for before, below in zip_longest(path, path[1:]):
            same = before.prompt.id == self.top.prompt.id and self.top.point_at(before.choice_id)
            if not (same and below and isinstance(then := self._way_to(below), Ask)):
                break
            if (prompt := then.prompt()).id != below.prompt.id:
                break
            self.stack.append(replace(below, prompt=prompt, cursor=prompt.start))

    def _way_to(self, below: OpenPrompt) -> Then | Point | None:
        if below.tapped:
            return self.top.prompt.taps.get(below.tapped)
        if below.shortcut:
            route = route_to(self.top.prompt, lambda choice: choice.id == below.shortcut)
            return route[-1].then if route else None
        return self.top.choice.then if self.top.choice else None
