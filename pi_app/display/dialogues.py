"""Lists every screen that a dialogue can show, so that each can be checked or looked at."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator

from pi_app.prompts import Ask, Page, Prompt
from pi_app.text import Phrase
from pi_app.words import LANGUAGES


def walk(prompt: Prompt, limit: int = 500) -> Iterator[Prompt]:
    """Yields the prompts of a dialogue, nearest first and at most `limit`.

    A prompt that looks like an earlier one is yielded once, but still followed: it may lead
    somewhere else. Ten times `limit` prompts are built at most, which ends any cycle.
    """
    waiting: deque[Callable[[], Prompt]] = deque([lambda: prompt])
    seen: set[Hashable] = set()
    for _ in range(10 * limit):
        if not waiting or len(seen) == limit:
            return
        current = waiting.popleft()()
        if (look := appearance(current)) not in seen:
            seen.add(look)
            yield current
        waiting += [c.then.prompt for c in current.choices if isinstance(c.then, Ask)]


def appearance(prompt: Prompt) -> Hashable:
    """Returns a value that is equal for two prompts that look alike."""
    choices = tuple((c.id, c.label, c.lines, c.picture, c.then is None) for c in prompt.choices)
    shared = (prompt.title, prompt.headline, prompt.lines, prompt.news, prompt.picture)
    return prompt.id, shared, prompt.dice, choices


def pages(prompt: Prompt, seat: int | None = 1, languages: Iterable[str] = LANGUAGES) -> list[Page]:
    """Returns a page for each language and each place of the cursor."""
    cursors = range(len(prompt.choices) or 1)
    return [Page(prompt, cursor, language, seat) for language in languages for cursor in cursors]


def required_phrases(page: Page) -> list[Phrase]:
    """Lists what a page must show whole, from the title down. News may be left out."""
    prompt = page.prompt
    phrases = [prompt.title, prompt.headline, *prompt.lines]
    for choice in prompt.choices[page.cursor : page.cursor + 1]:
        phrases += [*choice.lines, choice.label]
    return [phrase for phrase in phrases if phrase]
