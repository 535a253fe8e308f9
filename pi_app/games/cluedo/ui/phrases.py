"""Builds the short phrases that screens have room for: names, and which pieces to move."""

from collections.abc import Iterable

from pi_app.games.cluedo.rules.board import ROOM_BEHIND, SQUARES, Place
from pi_app.games.cluedo.rules.cards import KINDS, SEAT_OF, Card, Trio
from pi_app.games.cluedo.rules.events import Accused, Ended, Event, Moved, Showed, Suggested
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


def just_accused(public: Public) -> tuple[Name, ...]:
    """Returns the cards of the last action if it was an accusation, and otherwise none."""
    last = public.history[-1]
    return card_names(last.cards) if isinstance(last, Accused) else ()


def blanks(cards: Trio) -> dict[str, Phrase]:
    return dict(zip(("suspect", "weapon", "room"), map(name, cards), strict=True))


def hand_lines(hand: tuple[Card, ...]) -> tuple[Phrase, ...]:
    kinds = (tuple(name(card) for card in hand if card in kind) for kind in KINDS)
    return tuple(text("menu.list", cards=cards) for cards in kinds if cards)


def question(cards: Trio) -> Text:
    return text("brief.question", **blanks(cards))


def piece_moves(event: Event) -> tuple[Phrase, ...]:
    """Says which pieces this event moves, from where to where."""
    match event:
        case Moved(seat=seat, to=to, by_hand=True):
            return (text("menu.pawn", who=seat_name(seat), place=name(to)),)
        case Moved(seat=seat, towards=str(goal)):
            return (text("own.head", who=seat_name(seat), room=name(goal)),)
        case Moved(seat=seat, origin=origin, to=to):
            return (text("hands.walk", who=seat_name(seat), origin=name(origin), to=name(to)),)
        case Accused(seat=seat, doorway=str(square)):
            room = name(ROOM_BEHIND[square])
            return (text("hands.pawn", who=seat_name(seat), origin=square, to=room),)
        case Suggested():
            return _summons(event)
    return ()


def _summons(event: Suggested) -> tuple[Phrase, ...]:
    suspect, weapon, room = event.cards
    who, what, to = name(suspect), name(weapon), name(room)
    pawn_from, weapon_from = name(event.pawn_from), name(event.weapon_from)
    if pawn_from != to and weapon_from != to:
        return (text("hands.both", who=who, origin=pawn_from, what=what, rack=weapon_from, to=to),)
    if pawn_from != to:
        return (text("hands.pawn", who=who, origin=pawn_from, to=to),)
    if weapon_from != to:
        return (text("hands.weapon", what=what, origin=weapon_from, to=to),)
    return ()


def passes(event: Suggested) -> tuple[Phrase, ...]:
    who = tuple(map(seat_name, event.passes))
    return (text("brief.passes", who=who, count=len(who)),) if who else ()


def brief(event: Event) -> tuple[Phrase, ...]:
    """Tells an event briefly. The last phrase is the one to keep if there is room for no more."""
    match event:
        case Suggested(shower=shower):
            unrefuted = (text("brief.unrefuted"),) if shower is None else ()
            return (question(event.cards), *piece_moves(event), *(unrefuted or passes(event)))
        case Showed(seat=seat):
            return (text("brief.showed", who=seat_name(seat)),)
        case Accused(seat=seat, cards=cards, right=False):
            return (text("brief.wrong", who=seat_name(seat), **blanks(cards)), *piece_moves(event))
        case Ended(seat=seat, stuck=True):
            return (text("brief.stuck", who=seat_name(seat)),)
    return piece_moves(event)


def last_turn(public: Public) -> tuple[tuple[Phrase, ...], tuple[Phrase, ...]]:
    """Sums up the turn before this one, as lines that must be read and news that may be cut."""
    last = public.history[-1]
    if isinstance(last, Accused):
        return brief(last), ()
    events = [event for event in public.history[-6:] if event.turn == last.turn]
    return (), tuple(phrase for event in events for phrase in brief(event))


def weapon_places(public: Public) -> tuple[Phrase, ...]:
    return tuple(
        text("hands.place", what=name(weapon), to=name(room))
        for weapon, room in public.weapons.items()
    )
