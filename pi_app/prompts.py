"""Defines prompts as data: a question, its choices, and what each choice leads to.

Games and the table build prompts; a screen or a page renders them. A dialogue is a tree:
`Ask` leads one level down, and holding left goes one level up. The table remembers only the
ids chosen on the way down and builds the prompts again whenever the position changes, so the
functions behind `Ask` must be pure and ids must be stable.
"""

from collections.abc import Callable, Mapping
from dataclasses import field
from typing import Any, TypeAlias

from pi_app.model.frozen import frozen
from pi_app.model.glow import Glows
from pi_app.model.pictures import Picture
from pi_app.text import Name, Names, Phrase, Text

Action: TypeAlias = Mapping[str, Any]
"""An action is one line of the game record, such as `{"do": "move", "seat": 1, "to": "hall"}`."""

Pages: TypeAlias = tuple[tuple[Phrase, ...], ...]


@frozen
class Play:
    """Takes this action. The table adds what chance decides, so a roll has no dice yet."""

    action: Action


@frozen
class Ask:
    """Goes on to another prompt."""

    prompt: Callable[[], "Prompt"]


@frozen
class Back:
    """Returns to an earlier prompt, with its cursor where it was."""

    steps: int = 1


@frozen
class Run:
    """Changes the table itself. Games never use this."""

    command: Callable[[], None]
    back: int = 0
    """How many prompts to leave afterwards."""


@frozen
class Point:
    """Makes a tag's tap move the cursor to the next of these choices, and pick nothing."""

    choices: tuple[str, ...]


CLOSE_MENU = 99
"""Enough steps back to leave any menu or dialogue."""

Then: TypeAlias = Play | Ask | Back | Run


@frozen
class Choice:
    id: str
    label: Phrase
    then: Then | None
    """This is None for a choice that is listed but cannot be picked."""
    lines: tuple[Phrase, ...] = ()
    """These are shown under the prompt's own lines while the cursor is here."""
    picture: Picture | None = None
    """This replaces the prompt's picture while the cursor is here."""
    glows: Glows = field(default_factory=dict)
    """These are laid over the board's lights while the cursor is here. Everyone sees them."""
    places: tuple[str, ...] = ()
    """These are the places that this choice leads to, which a page marks for everyone."""
    card: Name | None = None
    """The card that this choice stands for, for a page that has pictures of cards."""
    columns: bool = False
    """Whether its lines are short cells, which a pod sets in columns, in place of all else."""


@frozen
class Prompt:
    id: str
    title: Phrase
    """The title takes one line."""
    lines: tuple[Phrase, ...] = ()
    """These are always shown whole, and each is wrapped as needed."""
    choices: tuple[Choice, ...] = ()
    """A pod lists up to four at once, on the rows that the lines of every choice leave free."""
    start: int = 0
    headline: Phrase | None = None
    """The headline is one line in large letters, under the title."""
    news: tuple[Phrase, ...] = ()
    """The oldest comes first. The room that is left goes to as many of the latest as fit."""
    picture: Picture | None = None
    taps: Mapping[str, Then | Point] = field(default_factory=dict)
    """This says what tapping a thing does, by `Thing.id`. The pod refuses any other without
    naming it. A card's tap may lead straight to a secret page, since it is a press."""
    footnote: bool = False
    """Whether the one choice is a hint in small letters, shown only if there is room to spare."""
    secret: bool = False
    """A secret prompt is reached only by `Ask`, and closes after the idle time that its player
    has set. With one choice, any button takes it. Going back never reopens a secret prompt."""
    dice: tuple[int, ...] = ()
    """The faces of the roll that this prompt is about. A pod draws them if there is no picture."""
    cards: tuple[Name, ...] = ()
    """The cards that this prompt is about, for a page that has pictures of them."""
    booklet: bool = False
    """Whether the choices are pages to read, which a larger screen may show all at once."""
    announcement: bool = False
    """Whether it holds up play for everyone, so that the kiosk lays it over the board."""
    on_text: Callable[[str], Then] | None = None
    """What a text leads to, on a device that has a keyboard. Games never use this."""
    text: str = ""
    """What that device's text box starts with."""
    submenus: tuple[str, ...] = ()
    """The ids of the choices that only group others. A page may pick those others from here."""


def route_to(prompt: Prompt, wanted: Callable[[Choice], bool]) -> tuple[Choice, ...]:
    """Returns the first wanted choice, after any submenus that lead to it. With none, it is empty.

    A submenu's own way back does not count, since it would mean something else from above.
    """
    if found := next(filter(wanted, prompt.choices), None):
        return (found,)
    for choice in prompt.choices:
        if choice.id in prompt.submenus and isinstance(choice.then, Ask):
            route = route_to(choice.then.prompt(), wanted)
            if route and route[-1].then != Back():
                return (choice, *route)
    return ()


def back_choice(steps: int = 1) -> Choice:
    return Choice("back", Text("common.back"), Back(steps))


def confirmation(id: str, title: Phrase, lines: tuple[Phrase, ...], yes: Then) -> Prompt:
    """Returns a question for what cannot be taken back, with the cursor on "No"."""
    choices = (Choice("no", Text("common.no"), Back()), Choice("yes", Text("common.yes"), yes))
    return Prompt(id, title, lines, choices)


def booklet(id: str, title: Phrase, pages: Pages, *, secret: bool = False) -> Prompt:
    """Returns a prompt of pages that left and right turn, and that OK closes."""
    choices = tuple(
        Choice(str(number), Text("common.page", number=number, of=len(pages)), Back(), lines)
        for number, lines in enumerate(pages, 1)
    )
    if len(pages) == 1:
        choices = (Choice("1", Text("common.close"), Back(), pages[0]),)
    return Prompt(id, title, choices=choices, secret=secret, booklet=True)


@frozen
class Page:
    """Holds all that one screen shows."""

    prompt: Prompt
    cursor: int
    language: str
    seat: int | None
    """This seat's shape and number stand in the corner."""
    names: Names = ()
    large: bool = False
    """Whether the reader has asked for large text."""
