"""Estimates in bits what a question will teach about the envelope, over all its answers.

Each card's odds are exact; the three cards of a question are then treated as independent. An
answer teaches through the card that is shown, and through the passes that came before it. With
two players, a pass also earns a look at the row.

Only + - * / touch a float, in a fixed order, because every machine rounds those alike. That is not
so of `math.log`, or of `sum` from one Python to the next.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import frexp
from typing import NamedTuple

from pi_app.games.cluedo.deduction import ENVELOPE, ROW, Contradiction, Count, Evidence, count
from pi_app.games.cluedo.rules.cards import CARDS, ROOMS, SUSPECTS, WEAPONS, Card, Trio
from pi_app.model.frozen import frozen
from pi_app.seats import Seat

ROOM_WEIGHT = 1.5
"""News of a room is worth more, because it takes a walk to ask about one."""
HOLDER_WEIGHT = 0.1
"""Learning who holds a card helps to read that seat's answers to other players."""
SHORTLIST = 3
"""How many suspects, and how many weapons, are tried in each room, besides a bluff."""


class Question(NamedTuple):
    bits: float
    suspect: Card
    weapon: Card


@frozen
class Outlook:
    likeliest: Trio
    deals: int
    """How many of the `total` put that trio in the envelope."""
    total: int
    questions: Mapping[Card, Question]
    """The best one for each room."""

    @property
    def sure(self) -> bool:
        return self.deals == self.total


class _Asked(NamedTuple):
    """Holds the chances for one card of a question, at the moment that one seat is asked."""

    held: float
    """The chance that this seat holds it."""
    withheld: float
    """The chance that no earlier seat holds it, and that this one would show another instead."""
    if_shown: float
    if_not: float
    """The bits taught about this card, in either case."""


@lru_cache(maxsize=16)
def outlook(known: Evidence, asked: tuple[Seat, ...]) -> Outlook | None:
    """Finds the likeliest answer and each room's best question, or None if no deal fits.

    `asked` lists the other seats in the order that they answer.
    """
    try:
        odds = count(known)
    except Contradiction:
        return None
    if not odds.total:
        return None
    chances = {
        card: [odds.deals[card][holder] / odds.total for holder in (*asked, ENVELOPE)]
        for card in CARDS
    }
    row = {card: odds.deals[card].get(ROW, 0) / odds.total for card in CARDS}
    peek = _peek_bits(known, odds)
    suspects, weapons = _shortlist(SUSPECTS, chances), _shortlist(WEAPONS, chances)
    rounds = {card: _round(chances[card], row[card], 1.0) for card in (*suspects, *weapons)}
    questions = {}
    for room in ROOMS:
        here = _round(chances[room], row[room], ROOM_WEIGHT)
        tried = (
            Question(_bits(rounds[suspect], rounds[weapon], here, peek), suspect, weapon)
            for suspect in suspects
            for weapon in weapons
        )
        questions[room] = max(tried, key=lambda question: question.bits)
    deals, likeliest = max((deals, trio) for trio, deals in odds.envelopes.items())
    return Outlook(likeliest, deals, odds.total, questions)


def _shortlist(kind: Sequence[Card], chances: Mapping[Card, list[float]]) -> list[Card]:
    """Lists the cards worth asking about: a bluff, which nobody can show, and the likeliest.

    The bluff is a card of its own if it has one: naming the envelope's would give that away.
    """
    own = [card for card in kind if not any(chances[card])]
    possible = sorted((c for c in kind if chances[c][-1]), key=lambda c: -chances[c][-1])
    # A card that only the last seat can show is nearly as good as a bluff.
    late = [card for card in kind if chances[card][-2] == 1]
    return (own or late)[:1] + possible[:SHORTLIST]


def _peek_bits(known: Evidence, odds: Count) -> float:
    """Estimates what the next card of the row will teach. It is nothing if there is none."""
    seen = {clue.cards[0] for clue in known.clues if clue.seat == ROW}
    unseen = dict(known.sizes).get(ROW, 0) - len(seen)
    bits = 0.0
    for card in CARDS if unseen else ():
        deals, weight = odds.deals[card], ROOM_WEIGHT if card in ROOMS else 1.0
        if deals[ROW] and card not in seen:
            chance = deals[ROW] / odds.total / unseen
            bits -= chance * weight * _log2(1 - deals[ENVELOPE] / odds.total)
    return bits


def _round(chances: Sequence[float], row: float, weight: float) -> list[_Asked]:
    """Returns one entry for each seat asked, and a last one for when all have passed.

    `row` is the chance that the card lies in the row, where nobody can show it.
    """
    *seats, envelope = chances
    if not any(chances):
        return [_Asked(0.0, 1.0, 0.0, 0.0)] * len(chances)
    left = [envelope + row]
    for held in reversed(seats):
        left.insert(0, left[0] + held)
    entries = []
    for held, unmet in zip([*seats, 0.0], left, strict=True):
        # A seat that is known to hold a card is expected to show that very one.
        withheld = 0.0 if held == 1 else unmet - held / 2
        shown = -weight * _log2(1 - envelope) - HOLDER_WEIGHT * _log2(held) if held else 0.0
        passed = weight * _surprise(envelope * left[0] / unmet, envelope) if unmet else 0.0
        entries.append(_Asked(held, withheld, shown, passed))
    return entries


def _bits(suspect: list[_Asked], weapon: list[_Asked], room: list[_Asked], peek: float) -> float:
    bits = 0.0
    for a, b, c in zip(suspect, weapon, room, strict=True):
        bits += (
            a.held * b.withheld * c.withheld * (a.if_shown + b.if_not + c.if_not)
            + a.withheld * b.held * c.withheld * (a.if_not + b.if_shown + c.if_not)
            + a.withheld * b.withheld * c.held * (a.if_not + b.if_not + c.if_shown)
        )
    return bits + a.withheld * b.withheld * c.withheld * (a.if_not + b.if_not + c.if_not + peek)


def _surprise(after: float, before: float) -> float:
    """Returns the bits gained when a chance moves from one value to another."""
    if not 0 < before < 1:
        return 0.0
    bits = after * _log2(after / before)
    if after < 1:
        bits += (1 - after) * _log2((1 - after) / (1 - before))
    return max(bits, 0.0)


def _log2(x: float) -> float:
    """Computes log2 to five places, in a way that gives the same result on every machine."""
    half, exponent = frexp(x)
    z = (2 * half - 1) / (2 * half + 1)
    zz = z * z
    return exponent - 1 + 2.8853900817779268 * z * (1 + zz * (1 / 3 + zz * (1 / 5 + zz / 7)))
