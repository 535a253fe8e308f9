"""The row of a game for two: four cards lie face down, and each player looks at them in order."""

from random import Random

from pi_app.errors import IllegalAction
from pi_app.games.cluedo.rules.cards import Card
from pi_app.games.cluedo.rules.real_deck import any_that_fits
from pi_app.games.cluedo.rules.state import State


def next_card(state: State, rng: Random) -> Card:
    """Returns the card that the player is due to see. A simulation's real row is made up here."""
    public = state.public
    number = public.peeks(public.player)
    known = state.row or [shown.card for shown in state.peeked if shown.to != public.player]
    if number < len(known):
        return known[number]
    return any_that_fits(state, rng)


def check_peek(state: State, card: Card) -> None:
    """Refuses a card that the player cannot have seen.

    A real card is refused only for what the player knows already, or the refusal would be a clue.
    """
    seat = state.public.player
    seen = [shown.card for shown in state.peeked if shown.to == seat]
    if card in seen:
        raise IllegalAction(f"seat {seat} has already seen {card} in the row")
    if state.row and card != (due := state.row[len(seen)]):
        raise IllegalAction(
            f"the first card of the row that seat {seat} has not seen is {due}, not {card}"
        )
    if card in state.hands[seat]:
        raise IllegalAction(f"seat {seat} holds {card}, so it is not in the row")
