"""What a card reader reports, and what a tag can stand for."""

from pi_app.model.frozen import frozen
from pi_app.text import Phrase


@frozen
class Tap:
    tag: str
    """Upper-case hex, with no separators or checksum."""
    again: bool = False
    """The second reading of a tag that is still held down. It is not another tap, but it tells a
    real tag from a reader's phantom."""
    doubtful: bool = False
    """The reader makes such readings out of noise too. A real tag is read `again`."""
    typed: bool = False
    """A keyboard-style reader typed it. That reader has checked it, and types it only once."""


@frozen
class Thing:
    """Something that a tag can be stuck on."""

    id: str
    """Game, kind and name, as in `cluedo.card.rope`. A tags file uses it."""
    name: Phrase
    group: Phrase
    """What it is enrolled with, such as "Cluedo cards"."""
    copies: int = 1
    """How many alike there are, each with a tag of its own."""
