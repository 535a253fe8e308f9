"""Says which pieces an event moves: as an order to hands, or as something that has happened.

The table says which orders are still to be carried out. A prompt shows those and no other.
"""

from dataclasses import replace
from functools import partial

from pi_app.games.cluedo.rules.board import CORRIDOR, ROOM_BEHIND, is_room
from pi_app.games.cluedo.rules.cards import SUSPECTS
from pi_app.games.cluedo.rules.events import Accused, Dealt, Event, Moved, Suggested
from pi_app.games.cluedo.rules.state import View
from pi_app.games.cluedo.ui.phrases import name, text
from pi_app.games.protocol import PromptContext
from pi_app.prompts import Ask, Choice, Prompt, booklet
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name


def chores(view: View) -> tuple[Phrase, ...]:
    """Returns the orders that make a paper board follow the last action."""
    return orders(view.public.history[-1]) if view.public.history else ()


def on_paper(view: View) -> PromptContext:
    """Returns the context of a paper board on which only the last action is still to be made."""
    return PromptContext(paper=True, chores=chores(view))


def orders(event: Event) -> tuple[Phrase, ...]:
    match event:
        case Dealt(weapons=weapons):
            return tuple(text("chore.put", what=name(w), to=name(room)) for w, room in weapons)
        case Moved(seat=seat, towards=str(goal)):
            return (text("chore.head", what=_pawn(seat), to=name(goal)),)
        case Moved(seat=seat, to=to, by_hand=False):
            key = "chore.move" if is_room(to) else "chore.square"
            return (text(key, what=_pawn(seat), to=name(to)),)
        case Accused(seat=seat, doorway=str(square)):
            return (text("chore.aside", what=_pawn(seat), to=name(ROOM_BEHIND[square])),)
        case Suggested(cards=(suspect, weapon, room)):
            origins = ((suspect, event.pawn_from), (weapon, event.weapon_from))
            moved = [name(piece) for piece, origin in origins if origin != room]
            if len(moved) == 2:
                return (text("chore.both", who=moved[0], what=moved[1], to=name(room)),)
            return tuple(text("chore.move", what=piece, to=name(room)) for piece in moved)
    return ()


def due(event: Event, context: PromptContext) -> tuple[Phrase, ...]:
    """Returns those of an event's orders that hands have yet to carry out."""
    return tuple(order for order in orders(event) if order in context.chores)


def move_lines(event: Moved, context: PromptContext) -> tuple[Phrase, ...]:
    """Returns the order for a pawn's move if it is due, and otherwise tells of the move."""
    if event.towards:
        how = "headed"
    elif is_room(event.to):
        how = "entered"
    else:
        how = "corridor" if event.to == CORRIDOR else "walked"
    told = text(f"past.{how}", who=seat_name(event.seat), to=name(event.towards or event.to))
    return due(event, context) or (told,)


def with_earlier_chores(prompt: Prompt, context: PromptContext) -> Prompt:
    """Adds the chores that a prompt's lines lack, as news. A decision also lists them all."""
    earlier = tuple(chore for chore in context.chores if chore not in prompt.lines + prompt.news)
    if not earlier:
        return prompt
    title, pages = text("chore.title"), tuple((chore,) for chore in context.chores)
    listed = Choice("chores", title, Ask(partial(booklet, "chores", title, pages)))
    choices = (*prompt.choices, listed) if prompt.choices else ()
    return replace(prompt, news=(*prompt.news, *earlier), choices=choices)


def _pawn(seat: Seat) -> Phrase:
    """Names a pawn as the box does, whoever plays it."""
    return name(SUSPECTS[seat - 1])
