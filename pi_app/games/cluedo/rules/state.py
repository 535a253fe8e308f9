"""A position in two halves: what the whole table knows, and the secrets.

Nothing secret is ever put in `Public`, so a view can share it whole and add only what one seat
has a right to.
"""

from collections.abc import Mapping
from dataclasses import field, replace
from enum import StrEnum

from pi_app.games.cluedo.rules.board import SQUARES, STARTS, Place, distance, is_room
from pi_app.games.cluedo.rules.cards import ROOMS, Card, Trio, row_size
from pi_app.games.cluedo.rules.events import Event, Peeked, Suggested
from pi_app.games.cluedo.rules.moves import Reach, reach, rooms_in_reach
from pi_app.model.frozen import frozen
from pi_app.seats import Seat


class Phase(StrEnum):
    DEAL = "deal"
    ENTRY = "entry"
    """With real cards: the player enters a hand."""
    START = "start"
    MOVE = "move"
    ENTERED = "entered"
    SHOW = "show"
    PEEK = "peek"
    """With two players: the other could not answer, so the suggester looks at a card of the row."""
    FINISH = "finish"
    """After a corridor move or an answered suggestion: accuse, or end the turn."""
    VERDICT = "verdict"
    """With real cards: the accuser looks in the envelope."""
    OVER = "over"


@frozen
class Public:
    seats: tuple[Seat, ...]
    player: Seat
    """Whose turn it is, even while another seat shows a card."""
    phase: Phase = Phase.DEAL
    turn: int = 0
    pawns: Mapping[Seat, Place] = field(default_factory=lambda: dict(STARTS))
    weapons: Mapping[Card, Place] = field(default_factory=dict)
    hand_sizes: Mapping[Seat, int] = field(default_factory=dict)
    dice: tuple[int, ...] = ()
    """This turn's roll, if there has been one."""
    summoned: frozenset[Seat] = frozenset()
    """Pawns that a suggestion has brought to their room since their last turn."""
    out: frozenset[Seat] = frozenset()
    winner: Seat | None = None
    history: tuple[Event, ...] = ()
    suggestions: tuple[Suggested, ...] = ()
    """Those of the history, which is what deduction reads most."""
    real_cards: bool = False
    entered: int | None = None
    """How many cards of the player's hand are in. None until the first seat has begun."""
    mended: Mapping[Seat, int] = field(default_factory=dict)
    """The last turn in which each seat corrected a real card."""
    own_board: bool = False
    progress: Mapping[Seat, Place] = field(default_factory=lambda: dict(STARTS))
    """On the players' own board: where on the classic one each pawn in the corridors would be."""

    @property
    def to_act(self) -> Seat | None:
        if self.phase is Phase.SHOW:
            return self.suggestions[-1].shower
        return None if self.phase in (Phase.DEAL, Phase.OVER) else self.player

    @property
    def row_size(self) -> int:
        """Returns how many cards lie face down in the row: four with two players, else none."""
        return row_size(self.seats)

    def peeks(self, seat: Seat) -> int:
        """Counts the cards of the row that a seat has looked at."""
        return sum(isinstance(event, Peeked) and event.seat == seat for event in self.history)

    def standing(self, asked: Suggested) -> Suggested:
        """Returns a suggestion without the answers of seats that have mended a card since.

        All of those go, true or not, for a choice among them would tell which card it was.
        """
        if not self.mended:
            return asked
        void = {seat for seat, turn in self.mended.items() if turn > asked.turn}
        passes = tuple(seat for seat in asked.passes if seat not in void)
        return replace(asked, passes=passes, shower=None if asked.shower in void else asked.shower)

    @property
    def place(self) -> Place:
        """Returns where the player's pawn is."""
        return self.pawns[self.player]

    @property
    def bearing(self) -> Place:
        """Returns the place on the classic board from which the player's steps are counted."""
        lost = self.own_board and not is_room(self.place)
        return self.progress[self.player] if lost else self.place

    @property
    def rooms_ahead(self) -> tuple[Place, ...]:
        """Lists the rooms that the roll falls short of, on the players' own board."""
        return tuple(room for room in ROOMS if distance(self.bearing, room) > sum(self.dice))

    @property
    def blocked(self) -> frozenset[Place]:
        """Returns the squares that the player's pawn may not cross."""
        return frozenset(p for s, p in self.pawns.items() if s != self.player and p in SQUARES)

    @property
    def reach(self) -> Reach:
        """Returns where the roll can take the player."""
        if self.own_board:
            return Reach(self.rooms_in_reach, ())
        return reach(self.place, sum(self.dice), self.blocked)

    @property
    def rooms_in_reach(self) -> tuple[Place, ...]:
        """Returns the same as `reach.rooms`, without the search for squares."""
        if self.own_board:
            beyond = (self.place, *self.rooms_ahead)
            return tuple(room for room in ROOMS if room not in beyond)
        return rooms_in_reach(self.place, sum(self.dice), self.blocked)


@frozen
class Shown:
    """A card that one seat showed to another. Only those two know it."""

    turn: int
    by: Seat
    """`ROW` for a card that was looked at in the row."""
    to: Seat
    card: Card


@frozen
class State:
    public: Public
    envelope: Trio | None = None
    hands: Mapping[Seat, tuple[Card, ...]] = field(default_factory=dict)
    shown: tuple[Shown, ...] = ()
    row: tuple[Card, ...] = ()
    """In order. It is empty with real cards, of which the table knows only `peeked`."""
    peeked: tuple[Shown, ...] = ()
    finding: bool | None = None
    """While a real envelope is opened: whether the table finds the accusation right."""


@frozen
class View:
    public: Public
    seat: Seat | None = None
    """None in the public view, which is also all that a seat outside the game gets."""
    hand: tuple[Card, ...] = ()
    seen: tuple[Shown, ...] = ()
    showed: tuple[Shown, ...] = ()
    solution: Trio | None = None
    """Only once the game is over, and not if the table was overruled and nobody has won."""
    peeked: tuple[Shown, ...] = ()
    """The cards of the row that this seat has looked at, in order."""
    finding: bool | None = None
    """For the accuser alone, while a real envelope is opened. None if the table cannot tell."""

    @property
    def own_cards(self) -> tuple[Card, ...]:
        """Lists the cards that nobody can show this seat: its hand, then what it saw in the row."""
        return (*self.hand, *(shown.card for shown in self.peeked))


def view(state: State, seat: Seat | None) -> View:
    solution = state.envelope if state.public.phase is Phase.OVER else None
    if seat is None or seat not in state.public.seats:
        return View(state.public, solution=solution)
    return View(
        state.public,
        seat,
        hand=state.hands.get(seat, ()),
        seen=tuple(shown for shown in state.shown if shown.to == seat),
        showed=tuple(shown for shown in state.shown if shown.by == seat),
        solution=solution,
        peeked=tuple(shown for shown in state.peeked if shown.to == seat),
        finding=state.finding if seat == state.public.player else None,
    )
