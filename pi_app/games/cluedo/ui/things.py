"""Lists what a tag can be stuck on: the 21 cards, and the suspects' and weapons' pieces."""

from pi_app.games.cluedo.rules.cards import CARDS, SUSPECTS, WEAPONS, Card
from pi_app.games.cluedo.ui.phrases import name, text
from pi_app.model.taps import Thing

PIECES = SUSPECTS + WEAPONS


def card_tag(card: Card) -> str:
    return f"cluedo.card.{card}"


def piece_tag(piece: Card) -> str:
    return f"cluedo.piece.{piece}"


THINGS = (
    *(Thing(card_tag(card), name(card), text("things.cards")) for card in CARDS),
    *(Thing(piece_tag(piece), name(piece), text("things.pieces")) for piece in PIECES),
)
