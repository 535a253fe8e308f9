"""Defines all that the table knows about a game.

A state is immutable and holds every secret. A view is built from it by allow-list, for one seat
or for the public, and it is all that prompts, lights and bots ever get.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from pi_app.games.notebook import NotebookContext, NotebookSheet
from pi_app.model.frozen import frozen
from pi_app.model.glow import Glows
from pi_app.model.taps import Thing
from pi_app.prompts import Action, Choice, Pages, Prompt
from pi_app.seats import Seat
from pi_app.text import Phrase, Text
from pi_app.words import Words

State = TypeVar("State")
View = TypeVar("View")

Options: TypeAlias = Mapping[str, Any]
"""The `options` of a record's header. Empty means the plain rules."""

READING_BEATS = 3.0
"""An action that a game gives this many beats is worth waiting for, though it moves nothing."""
SET_UP_BEATS = 7.0
"""An action that a game gives this many beats is work for everyone, whoever took it."""


@frozen
class Status:
    """Says who acts next in a position, or how the game ended."""

    to_act: Seat | None
    """None when chance acts next (the deal), and when the game is over."""
    over: bool = False
    winner: Seat | None = None
    turn: int = 0
    """How many turns have begun."""
    out: frozenset[Seat] = frozenset()
    """Seats that will take no more turns."""


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[State, View]):
    """Holds a game's rules as pure functions, with no I/O, clock, wording or randomness."""

    seat_counts: range
    usual_seats: int = 0
    """Bots fill the lobby's seats up to this many, unless people ask for a smaller game."""
    start: Callable[[tuple[Seat, ...], Options], State]
    """Raises `MalformedAction` for options that the game does not have."""
    read: Callable[[Mapping[str, Any]], Action]
    """An action as someone wrote it, to its one true spelling. Raises `MalformedAction`."""
    status: Callable[[State], Status]
    legal: Callable[[State], Sequence[Action]]
    """Every legal action once, less the details that chance or a free choice fills in."""
    chance: Callable[[State, Action, Random], Action]
    """The action with its dice or its deal filled in; any other action as it is."""
    apply: Callable[[State, Action], State]
    """Takes an action that `read` would leave unchanged. Raises `IllegalAction`."""
    view: Callable[[State, Seat | None], View]
    """None gives the public view."""
    pawns: Callable[[View], Mapping[Seat, Sequence[str]]]
    """The sorted places of each of the six seats' pawns."""
    undoable: frozenset[str] = frozenset()
    """The kinds of action that reveal nothing, and so could be taken back."""


@frozen
class Option:
    """Declares a switch in the lobby, which is stored as `true` in the header's `options`.

    The game's catalogue has a table `[options.<id>]` with a `name` and a `hint`.
    """

    id: str
    bots_need_reader: bool = False
    """With no card reader, it is for people only."""
    rules_out: tuple[str, ...] = ()
    """The options that cannot be on with this one, such as `real_dice`. A `clash` in its table
    may say why."""


@frozen
class Lesson:
    """Explains one idea, on a page or two, to a player who has not met it."""

    id: str
    title: Phrase
    pages: Pages


@frozen
class PromptContext:
    """Holds what a prompt may know of the table, beside its view of the game."""

    paper: bool = False
    """Whether hands move the pieces. If not, a prompt gives them no orders."""
    chores: tuple[Phrase, ...] = ()
    """Those of `Game.chores` that hands may have yet to do, oldest first. A prompt shows these
    and no other order. With none, it tells what happened, in the past tense."""
    notebook: NotebookContext | None = None
    """The help level and marks of the seat that is asked. A waiting seat has none."""
    awaits_ok: bool = False
    """Whether the last action stays up until someone presses OK, so the next has not begun."""


@frozen
class Renameable:
    """Lists things of one kind that a house's names file may rename."""

    section: str
    """The heading in the names file, such as `rooms`."""
    ids: tuple[str, ...]
    """Each has its usual name under `[names]` in the game's catalogue."""
    small: int = 40
    """The most pixels that the game's screens have for a short name in the small font."""
    normal: int = 50
    """The same, in the normal font."""


def no_chores(view: object) -> Sequence[Phrase]:
    """Stands for the chores of a game that does not say which of its actions move pieces."""
    return ()


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State, View]):
    """Declares a game to the table. The fields that have a default are optional."""

    id: str
    """The name of the game's folder or entry point. Its catalogue has a `title`, and may have a
    short `blurb` for the lobby and a `credit` for the foot of printed pages."""
    rules: Rules[State, View]
    bots: Mapping[str, Callable[[View, Random], Action]]
    """By level, weakest first. A bot is asked only when its seat is to act."""
    complete: Callable[[View, Action, Random], Action] = lambda view, action, rng: action
    """Fills in any free choice that `legal` leaves out and a bot of `--bots` did not make."""
    ask: Callable[[View, Random], Prompt]
    """The decision of the seat to act, from its own view. The first prompt is never secret."""
    watch: Callable[[View, Seat | None], Prompt]
    """From the public view, with no choices: what a waiting seat or the public screen shows.
    Once the game is over this is the finale, which leaves room for a row of choices."""
    ask_in_context: Callable[[View, Random, PromptContext], Prompt] | None = None
    watch_in_context: Callable[[View, Seat | None, PromptContext], Prompt] | None = None
    """If given, the table calls these two in place of `ask` and `watch`."""
    chores: Callable[[View], Sequence[Phrase]] = no_chores
    """From the public view: the orders to hands that make a paper board follow the last action."""
    said_by_chores: frozenset[str] = frozenset()
    """The keys of those sentences of the story that only say what `chores` orders. The narrator
    leaves them out when it gives the orders."""
    while_waiting: Callable[[View, NotebookContext], Choice | None] = lambda view, context: None
    """From a seat's view: what OK offers while that seat waits, such as a look at its hand.
    Others can see the label, so it must follow from the public view."""
    lessons: Callable[[View], Sequence[Lesson]] = lambda view: ()
    """From a seat's view: the ideas that matter to it now. A player is shown each of them once.
    Others can see a lesson, so it must follow from the seat and the public view."""
    rule_book: Pages = ()
    """The rules in brief, which can be read from the lobby."""
    has_secrets: bool = True
    """If not, nobody at a shared screen is asked to look away."""
    story: Callable[[View], Sequence[Phrase]]
    """All that has happened as this view saw it, a sentence an event. It only ever grows."""
    menu: Callable[[View], Sequence[Choice]] = lambda view: ()
    """The game's own items in a seat's menu. A pod with no player passes the public view."""
    where: Callable[[View], Pages] = lambda view: ()
    """From the public view: where every piece stands, three short lines to a page."""
    options: tuple[Option, ...] = ()
    things: tuple[Thing, ...] = ()
    """Everything that can carry a tag."""
    renameable: tuple[Renameable, ...] = ()
    ask_for_bot: Callable[[View], Prompt | None] = lambda view: None
    """From the view of a bot that is to act and needs a person's help, as when its real cards
    must be entered: what that person is asked. It must show none of the bot's secrets."""
    real_hands: Callable[[View], Mapping[Seat, int] | None] = lambda view: None
    """From the public view: how many cards people must deal to each seat, if they are real."""
    notebook_levels: tuple[str, ...] = ()
    """The levels of help, least first. The catalogue has `[levels.<id>]` with a `name` and a
    `hint`."""
    first_level: str | None = None
    """The level that a player starts on. With None, it is the second."""
    notebook: Callable[[View, NotebookContext], Sequence[Choice]] = lambda view, context: ()
    """More items for a player's menu."""
    sheet: Callable[[View, NotebookContext], NotebookSheet | None] = lambda view, context: None
    analysis: Callable[[View], Mapping[str, Any]] = lambda view: {}
    """From a seat's view: more keys for a position in `parlour replay --json`."""
    review: Callable[[Sequence[State]], Sequence[Phrase]] = lambda states: ()
    """From every position of a game that is over: findings, each short enough for one page.
    It may be slow."""
    sound: Callable[[View], str | None] = lambda view: None
    """From the public view: `murder` or `wrong`, if the last action deserves one."""
    leds: tuple[str, ...] = ()
    """The board's LED names, in the order of its string."""
    led_positions: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """Where each LED is on the printed board, in millimetres."""
    led_place: int | None = None
    """The board's rank on the string when `lights.segments` is not set, lowest first. With None,
    the board has lights only where that setting lists it."""
    optional_leds: tuple[str, ...] = ()
    """The LEDs that a box of one's own may do without."""
    lights: Callable[[View], Glows] = lambda view: {}
    """From the public view."""
    linger: Callable[[View], float] = lambda view: 1.0
    """From the public view: the beats that people need to follow the last action and move
    its pieces, before a bot acts. A beat is about a second. From `READING_BEATS` and
    `SET_UP_BEATS` on, a table that waits for OK may wait for the action too."""

    def decision(self, view: View, rng: Random, context: PromptContext) -> Prompt:
        """Returns the prompt of the seat to act, by whichever hook the game has."""
        if self.ask_in_context:
            return self.ask_in_context(view, rng, context)
        return self.ask(view, rng)

    def watching(self, view: View, seat: Seat | None, context: PromptContext) -> Prompt:
        """Returns the prompt of a seat that waits, by whichever hook the game has."""
        if self.watch_in_context:
            return self.watch_in_context(view, seat, context)
        return self.watch(view, seat)


AnyGame: TypeAlias = Game[Any, Any]

_USUAL_LEVELS = ("novice", "regular", "expert")


def game_title(game_id: str) -> Phrase:
    """Returns a game's title, or its plain id if the game is no longer installed."""
    return _if_written(f"{game_id}.title") or game_id


def game_blurb(game_id: str) -> Phrase | None:
    """Returns the sentence that introduces a game in the lobby, if it has one."""
    return _if_written(f"{game_id}.blurb")


def option_clash(game: AnyGame, option: Option) -> Phrase | None:
    """Returns the sentence that says why an option rules others out, if it has one."""
    return _if_written(f"{game.id}.options.{option.id}.clash")


def bot_level_name(game: AnyGame, level: str) -> Phrase:
    """Returns the game's own `[bots.<level>] name`, else the lobby's word, else the plain id."""
    usual = Text(f"lobby.{level}") if level in _USUAL_LEVELS else level
    return _if_written(f"{game.id}.bots.{level}.name") or usual


def bot_level_hint(game: AnyGame, level: str) -> Phrase | None:
    """Returns the game's own `[bots.<level>] hint`, else the lobby's, else None."""
    usual = Text(f"lobby.{level}_hint") if level in _USUAL_LEVELS else None
    return _if_written(f"{game.id}.bots.{level}.hint") or usual


def _if_written(key: str) -> Text | None:
    return Text(key) if Words("en").has(key) else None
