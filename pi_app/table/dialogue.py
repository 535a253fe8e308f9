"""Remembers the path down a tree of prompts, with a cursor at each level."""

from dataclasses import dataclass

from pi_app.prompts import Ask, Choice, Prompt


@dataclass
class OpenPrompt:
    """A prompt on the path, and where its cursor is."""

    prompt: Prompt
    cursor: int
    tapped: str | None = None
    """The thing whose tap led here, if it was not a choice."""

    @property
    def choice(self) -> Choice | None:
        return self.prompt.choices[self.cursor] if self.prompt.choices else None

    @property
    def choice_id(self) -> str | None:
        return self.choice.id if self.choice else None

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
        self.enter(root)

    @property
    def top(self) -> OpenPrompt:
        return self.stack[-1]

    def enter(self, prompt: Prompt, tapped: str | None = None) -> None:
        self.stack.append(OpenPrompt(prompt, prompt.start, tapped))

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

    def close_secrets(self) -> None:
        while len(self.stack) > 1 and self.top.prompt.secret:
            self.stack.pop()

    def rebuild(self, root: Prompt) -> None:
        """Follows the same path down a fresh tree, as far as it still leads."""
        old, self.stack = self.stack, []
        self.enter(root)
        for before, below in zip(old, [*old[1:], None], strict=True):
            same = before.prompt.id == self.top.prompt.id and self.top.point_at(before.choice_id)
            if not (same and below and (choice := self.top.choice)):
                break
            then = self.top.prompt.taps.get(below.tapped) if below.tapped else choice.then
            if not isinstance(then, Ask) or (prompt := then.prompt()).id != below.prompt.id:
                break
            self.enter(prompt, below.tapped)
        if len(self.stack) < len(old):
            self.close_secrets()
