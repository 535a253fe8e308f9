"""Tells a game in whole sentences, as one seat or the public saw it."""

from collections.abc import Iterator, Mapping

from pi_app.games.cluedo.rules.board import CORRIDOR, ROOM_BEHIND, is_room
from pi_app.games.cluedo.rules.cards import Card
from pi_app.games.cluedo.rules.events import (
    Accused,
    Claimed,
    Dealt,
    Ended,
    Event,
    HandIn,
    Mended,
    Misfit,
    Moved,
    Peeked,
    Rolled,
    SetUp,
    Showed,
    Suggested,
)
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.games.cluedo.ui.phrases import blanks, name, text
from pi_app.text import Phrase, seat_name


def story(view: View) -> list[Phrase]:
    known = {shown.turn: shown.card for shown in view.seen + view.showed + view.peeked}
    public = view.public
    told = [line for event in public.history for line in _tell(event, known, public)]
    if public.phase is Phase.OVER and public.winner is None:
        told.append(text("story.nobody"))
    if view.solution:
        told.append(text("story.solution", **blanks(view.solution)))
    return told


def _tell(event: Event, known: Mapping[int, Card], public: Public) -> Iterator[Phrase]:
    match event:
        case SetUp(sizes=sizes):
            for seat, size in sizes:
                yield text("story.share", who=seat_name(seat), count=size)
        case HandIn(seat=seat):
            yield text("story.hand_in", who=seat_name(seat))
        case Misfit():
            yield text("story.misfit")
        case Mended(seat=seat):
            yield text("mend.story", who=seat_name(seat))
        case Claimed(seat=seat, cards=cards):
            yield text("story.accused", who=seat_name(seat), **blanks(cards))
        case Dealt(weapons=weapons):
            key = "story.fit" if public.real_cards else "story.dealt"
            yield text(f"{key}_row" if public.row_size else key)
            for weapon, room in weapons:
                yield text("story.weapon", what=name(weapon), to=name(room))
        case Rolled(seat=seat, dice=(first, second)):
            yield text("story.rolled", who=seat_name(seat), first=first, second=second)
        case Moved(seat=seat, towards=str(room)):
            yield text("story.headed", who=seat_name(seat), room=name(room))
        case Moved(seat=seat, to=to) if to == CORRIDOR:
            yield text("story.corridor", who=seat_name(seat))
        case Moved(seat=seat, origin=origin, to=to):
            how = "passage" if event.by_passage else "entered" if is_room(to) else "walked"
            yield text(f"story.{how}", who=seat_name(seat), origin=name(origin), to=name(to))
        case Suggested():
            yield from _suggestion(event)
        case Showed(seat=seat, to=to) if event.turn in known:
            card = name(known[event.turn])
            yield text("story.showed_card", who=seat_name(seat), to=seat_name(to), card=card)
        case Showed(seat=seat, to=to):
            yield text("story.showed", who=seat_name(seat), to=seat_name(to))
        case Peeked(seat=seat, number=number) if event.turn in known:
            card = name(known[event.turn])
            yield text("story.peeked_card", who=seat_name(seat), number=number, card=card)
        case Peeked(seat=seat, number=number):
            yield text("story.peeked", who=seat_name(seat), number=number)
        case Accused(seat=seat, cards=cards, doorway=doorway):
            who = seat_name(seat)
            if not public.real_cards:
                yield text("story.accused", who=who, **blanks(cards))
            if event.overruled:
                yield text("story.overruled")
            yield text("story.right" if event.right else "story.wrong", who=who)
            if doorway:
                yield text("story.aside", who=who, origin=doorway, to=name(ROOM_BEHIND[doorway]))
        case Ended(seat=seat, stuck=True):
            yield text("story.stuck", who=seat_name(seat))


def _suggestion(event: Suggested) -> Iterator[Phrase]:
    suspect, weapon, room = event.cards
    yield text("story.suggested", who=seat_name(event.seat), **blanks(event.cards))
    for piece, origin in ((suspect, event.pawn_from), (weapon, event.weapon_from)):
        if origin != room:
            yield text("story.brought", what=name(piece), origin=name(origin), to=name(room))
    if event.passes:
        who = tuple(map(seat_name, event.passes))
        if len(who) == 1:
            yield text("story.passed", who=who)
        else:
            yield text("story.several_passed", who=who[:-1], last=who[-1])
    if event.shower is None:
        yield text("story.unrefuted")
