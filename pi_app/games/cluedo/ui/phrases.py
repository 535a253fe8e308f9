"""Builds the short phrases that screens have room for: names, hands and questions."""

from collections.abc import Iterable

from pi_app.games.cluedo.rules.board import SQUARES, Place
from pi_app.games.cluedo.rules.cards import CARDS, KINDS, SEAT_OF, Card, Trio
from pi_app.games.cluedo.rules.events import Suggested
from pi_app.games.cluedo.rules.state import Public
from pi_app.text import Name, Phrase, Text, Value, seat_name


def text(key: str, /, **values: Value) -> Text:
    return Text(f"cluedo.{key}", **values)


def name(thing: Card | Place) -> Phrase:
    return thing if thing in SQUARES else card_name(thing)


def card_name(card: Card) -> Name:
    return Name(f"suspects.{card}" if card in SEAT_OF else f"cluedo.{card}")


def card_names(cards: Iterable[Card]) -> tuple[Name, ...]:
    return tuple(map(card_name, cards))


def blanks(cards: Trio) -> dict[str, Phrase]:
    return dict(zip(("suspect", "weapon", "room"), map(name, cards), strict=True))


def hand_lines(hand: tuple[Card, ...]) -> tuple[Phrase, ...]:
    """Lists a hand, a kind to a line. The seven cards of a game for two need every pixel."""
    groups = KINDS if len(hand) < 7 else (CARDS,)
    kinds = (tuple(name(card) for card in kind if card in hand) for kind in groups)
    return tuple(text("menu.list", cards=cards) for cards in kinds if cards)


def question(cards: Trio) -> Text:
    return text("brief.question", **blanks(cards))


def passes(event: Suggested, in_words: int = 1) -> tuple[Phrase, ...]:
    """Names those who passed. For more than `in_words`, a tight screen may use their shapes."""
    who = tuple(map(seat_name, event.passes))
    key = "brief.many_passed" if len(who) > in_words else "brief.passed"
    return (text(key, who=who, count=len(who)),) if who else ()


def weapon_places(public: Public) -> tuple[Phrase, ...]:
    return tuple(
        text("menu.weapon", what=name(weapon), to=name(room))
        for weapon, room in public.weapons.items()
    )
