"""What the table can tell about a real envelope, from the cards that people have entered."""

from pi_app.games.cluedo.rules.cards import KINDS, Card, Trio
from pi_app.games.cluedo.rules.events import Accused
from pi_app.games.cluedo.rules.state import State


def unclaimed(state: State) -> list[list[Card]]:
    """Lists, for each kind, the cards that are in no hand and have not been seen in the row."""
    held = {card for hand in state.hands.values() for card in hand}
    held.update(shown.card for shown in state.peeked)
    return [[card for card in kind if card not in held] for kind in KINDS]


def envelope_left(state: State) -> Trio | None:
    """Returns the cards that nobody has entered, if they can be the envelope."""
    match unclaimed(state):
        case [[suspect], [weapon], [room]] if not _tried(state, (suspect, weapon, room)):
            return suspect, weapon, room
    return None


def finding(state: State, cards: Trio) -> bool | None:
    """Returns whether the table finds an accusation right, or None if it cannot tell."""
    if state.envelope or _tried(state, cards):
        return cards == state.envelope
    # Two players leave the row unentered, but a card that one of them has seen is still innocent.
    left = unclaimed(state)
    if state.public.row_size and any(c not in kind for c, kind in zip(cards, left, strict=True)):
        return False
    return None


def _tried(state: State, cards: Trio) -> bool:
    return any(isinstance(e, Accused) and e.cards == cards for e in state.public.history)
