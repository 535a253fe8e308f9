"""A prompt is data: a question, its choices, and what each choice leads to.

Games and the table build prompts; a screen or a page renders them. A dialogue is a tree:
`Ask` leads one level down, and holding left goes one level up. The table remembers only the
ids chosen on the way down and builds the prompts again whenever the position changes, so the
functions behind `Ask` must be pure and ids must be stable.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from pi_app.model.glow import Glows
from pi_app.model.pictures import Picture
from pi_app.text import Name, Names, Phrase, Text

Action: TypeAlias = Mapping[str, Any]
"""One line of the game record, such as `{"do": "move", "seat": 1, "to": "hall"}`."""

Pages: TypeAlias = tuple[tuple[Phrase, ...], ...]


@dataclass(frozen=True)
class Play:
    """Take this action. The table adds what chance decides, so a roll has no dice yet."""

    action: Action


@dataclass(frozen=True)
class Ask:
    """Go on to another prompt."""

    prompt: Callable[[], "Prompt"]


@dataclass(frozen=True)
class Back:
    """Return to an earlier prompt, with its cursor where it was."""

    steps: int = 1


@dataclass(frozen=True)
class Run:
    """Change the table itself. Games never use this."""

    command: Callable[[], None]
    back: int = 0
    """How many prompts to leave afterwards."""


@dataclass(frozen=True)
class Point:
    """For a tap: move the cursor to the next of these choices, and pick nothing."""

    choices: tuple[str, ...]


Then: TypeAlias = Play | Ask | Back | Run


@dataclass(frozen=True)
class Choice:
    id: str
    label: Phrase
    then: Then | None
    """None for a choice that is listed but cannot be picked."""
    lines: tuple[Phrase, ...] = ()
    """Shown under the prompt's own lines while the cursor is here."""
    picture: Picture | None = None
    """Replaces the prompt's picture while the cursor is here."""
    glows: Glows = field(default_factory=dict)
    """Laid over the board's lights while the cursor is here. Everyone sees them."""
    places: tuple[str, ...] = ()
    """Where on the board this choice leads, for a page that draws the board. Public too."""
    card: Name | None = None
    """The card that this choice stands for, for a page that has pictures of cards."""


@dataclass(frozen=True)
class Prompt:
    id: str
    title: Phrase
    """One line."""
    lines: tuple[Phrase, ...] = ()
    """Always shown whole; each is wrapped as needed."""
    choices: tuple[Choice, ...] = ()
    start: int = 0
    headline: Phrase | None = None
    """One line in large letters, under the title."""
    news: tuple[Phrase, ...] = ()
    """Oldest first. The room that is left goes to as many of the latest as fit."""
    picture: Picture | None = None
    taps: Mapping[str, Then | Point] = field(default_factory=dict)
    """What tapping a thing does, by `Thing.id`. Any other is of no use here, which the pod says
    without naming it. A card's tap may lead straight to a secret page, since it is a press."""
    footnote: bool = False
    """Its one choice is a hint in small letters, shown only if there is room to spare."""
    secret: bool = False
    """Reached only through `Ask`, and closed after ten idle seconds. With one choice, any
    button takes it. Going back never reopens a secret prompt."""
    dice: tuple[int, ...] = ()
    """The faces of the roll that this prompt is about. A pod draws them if there is no picture."""
    cards: tuple[Name, ...] = ()
    """The cards that this prompt is about, for a page that has pictures of them."""
    booklet: bool = False
    """Whether the choices are pages to read, which a larger screen may show all at once."""
    announcement: bool = False
    """Whether it holds up play for everyone, so that the kiosk lays it over the board."""


def back_choice(steps: int = 1) -> Choice:
    return Choice("back", Text("common.back"), Back(steps))


def confirmation(id: str, title: Phrase, lines: tuple[Phrase, ...], yes: Then) -> Prompt:
    """For what cannot be taken back: it starts on "No"."""
    choices = (Choice("no", Text("common.no"), Back()), Choice("yes", Text("common.yes"), yes))
    return Prompt(id, title, lines, choices)


def booklet(id: str, title: Phrase, pages: Pages, *, secret: bool = False) -> Prompt:
    """Pages to leaf through with left and right. OK closes it."""
    choices = tuple(
        Choice(str(number), Text("common.page", number=number, of=len(pages)), Back(), lines)
        for number, lines in enumerate(pages, 1)
    )
    if len(pages) == 1:
        choices = (Choice("1", Text("common.close"), Back(), pages[0]),)
    return Prompt(id, title, choices=choices, secret=secret, booklet=True)


@dataclass(frozen=True)
class Page:
    """All that one screen shows."""

    prompt: Prompt
    cursor: int
    language: str
    seat: int | None
    """Whose shape and number stand in the corner."""
    names: Names = ()
