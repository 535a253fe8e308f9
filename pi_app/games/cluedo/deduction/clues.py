"""Extracts from a view all that its seat has learnt about the cards."""

from typing import Literal, TypeAlias

from pi_app.games.cluedo.rules.cards import ROW, Card
from pi_app.games.cluedo.rules.events import Accused, Mended, Suggested
from pi_app.games.cluedo.rules.state import View
from pi_app.model.frozen import frozen
from pi_app.seats import Seat

Holder: TypeAlias = int
"""A seat, `ENVELOPE`, or in a game for two `ROW`."""
ENVELOPE: Holder = 0


@frozen
class Clue:
    turn: int
    kind: Literal["passed", "showed", "seen", "wrong"]
    """The seat has none of the cards; has at least one; has this one; accused them wrongly."""
    seat: Holder
    """`ROW` for a card that was seen in the row."""
    cards: tuple[Card, ...]


@frozen
class Evidence:
    seat: Seat | None
    """None for an onlooker, who has no hand."""
    hand: tuple[Card, ...]
    sizes: tuple[tuple[Holder, int], ...]
    """Each playing seat with the size of its hand, and then any row with its size."""
    clues: tuple[Clue, ...] = ()


def evidence(view: View) -> Evidence:
    """Collects a seat's clues in the order of play. A refuter counts as soon as it is known."""
    seen = {shown.turn: shown for shown in view.seen + view.peeked}
    clues: list[Clue] = []
    for event in view.public.history:
        if isinstance(event, Suggested):
            turn, asked = event.turn, view.public.standing(event)
            clues += [Clue(turn, "passed", seat, asked.cards) for seat in asked.passes]
            if asked.shower is not None:
                clues.append(Clue(turn, "showed", asked.shower, asked.cards))
            if turn in seen:
                clues.append(Clue(turn, "seen", seen[turn].by, (seen[turn].card,)))
        elif isinstance(event, Mended):
            # The suggestion is put again, and only its new answers count.
            clues = [clue for clue in clues if clue.turn != event.turn]
        elif isinstance(event, Accused) and not event.right:
            clues.append(Clue(event.turn, "wrong", event.seat, event.cards))
    sizes = tuple(sorted(view.public.hand_sizes.items()))
    if sizes and view.public.row_size:
        sizes += ((ROW, view.public.row_size),)
    return Evidence(view.seat, tuple(view.hand), sizes, tuple(clues))
