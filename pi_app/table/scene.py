"""What anyone standing by the table could know. It holds no secret, so any page may have it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pi_app.games.protocol import AnyGame, Status
from pi_app.model.frozen import frozen
from pi_app.model.results import Standing
from pi_app.prompts import Prompt
from pi_app.seats import Seat
from pi_app.table.places import Handover
from pi_app.table.story import TurnStart, told, turn_of_each, with_turns
from pi_app.text import Names, Phrase


@frozen
class SeatView:
    """Who plays one seat, and on what."""

    seat: Seat
    language: str
    person: bool = False
    bot: str | None = None
    """The level, if a bot plays here. A seat with neither is empty."""
    pod: int | None = None
    """The pod that its person uses, which is not always the seat's own."""
    notebook: str | None = None
    """The level of help that its person has picked."""
    phone: bool = False
    """Whether its person plays on a phone."""
    name: str = ""
    """Its person's name, or empty for a guest or a bot."""
    away: bool = False
    touch: bool = False
    """Whether its person plays on the table's own screen."""
    stand_in: str | None = None
    """The name of the player for whom a bot stands in, which is empty for a guest."""


class Score(NamedTuple):
    """One person's wins this evening."""

    seat: Seat
    name: str
    wins: int


class OpenRequest(NamedTuple):
    """A takeover that waits for an answer."""

    seat: Seat
    name: str
    """The asker's name, or empty for a guest."""
    for_bot: bool
    seconds_left: int


@frozen
class Cue:
    """Sounds to make, in order, from public facts alone."""

    serial: int
    """Another number is another cue."""
    sounds: tuple[str, ...]
    """Of `dice`, `murder`, `wrong`, `win` and `turn`."""
    seat: Seat | None = None
    """Whose turn `turn` calls."""


@frozen
class Scene:
    """The seats, the public view of the game, and what the public screen says."""

    seats: tuple[SeatView, ...]
    language: str
    """The public screen's."""
    game: AnyGame
    """The game in play or, in the lobby, the one that is picked."""
    number: int = 0
    """The game's number in the journal, so that a page can tell it from the game before."""
    view: Any = None
    """The public view; None in the lobby."""
    status: Status | None = None
    rolling: bool = False
    """The dice are tumbling; `view` is still the position before the roll."""
    places: tuple[str, ...] = ()
    """Where the choice under the acting seat's cursor leads."""
    reach: tuple[str, ...] = ()
    """Where all the choices of that prompt lead."""
    paused: bool = False
    awaits_ok: bool = False
    """Whether the last action stays up until someone presses OK."""
    skipped: bool = False
    """Whether the bots' actions that led here went unseen."""
    chores: tuple[Phrase, ...] = ()
    """The orders that hands may have yet to carry out, oldest first."""
    names: Names = ()
    prompt: Prompt | None = None
    """What the public screen says, announcements included."""
    dice: tuple[int, ...] = ()
    """As they lie, or as they tumble."""
    review: tuple[Phrase, ...] = ()
    """Once the game is over, and only while the web is on."""
    cue: Cue | None = None
    muted: bool = False
    asleep: bool = False
    roller: Seat | None = None
    roll_turn: int = 0
    """Whose roll `dice` is, and in which turn it was made."""
    abandoned: bool = False
    """Whether all the people in this game have gone, so that a newcomer puts it aside."""
    handovers: tuple[Handover, ...] = ()
    turn_starts: tuple[TurnStart, ...] = ()
    request: OpenRequest | None = None
    tonight: tuple[Score, ...] = ()
    results: tuple[Standing, ...] = ()

    def story(self) -> Sequence[Phrase]:
        """Returns all that has happened in public, with turn numbers and changes of hands."""
        story = () if self.view is None else told(self.game.story(self.view), self.handovers)
        return with_turns(story, turn_of_each(len(story), self.turn_starts, self.handovers))
