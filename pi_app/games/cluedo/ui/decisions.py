"""Builds the prompts of the seat to act. Only secret pages read more than public facts."""

from dataclasses import replace
from functools import partial
from random import Random

from pi_app.games.cluedo.rules.board import PASSAGES, SQUARES
from pi_app.games.cluedo.rules.cards import CARDS, SUSPECTS, Card
from pi_app.games.cluedo.rules.events import Dealt, Moved, Peeked, Showed, Suggested
from pi_app.games.cluedo.rules.referee import open_actions
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.games.cluedo.ui.card_choices import Glance, accusation, card_choice, suggestion
from pi_app.games.cluedo.ui.chores import due, move_lines, with_earlier_chores
from pi_app.games.cluedo.ui.lights import room_preview
from pi_app.games.cluedo.ui.mending import mend_choices
from pi_app.games.cluedo.ui.menu import glance, hand_choice, hand_page, in_first_round
from pi_app.games.cluedo.ui.minimap import minimap
from pi_app.games.cluedo.ui.moving import move_prompt, walk_prompt
from pi_app.games.cluedo.ui.phrases import card_names, name, question, text, weapon_places
from pi_app.games.cluedo.ui.real_deck import enter_hand
from pi_app.games.cluedo.ui.real_row import enter_peek
from pi_app.games.cluedo.ui.recap import aftermath, answer, mend_news, recap_of_round
from pi_app.games.cluedo.ui.things import card_tag, piece_tag
from pi_app.games.cluedo.ui.verdict import verdict
from pi_app.games.protocol import PromptContext
from pi_app.prompts import Ask, Choice, Play, Prompt, Then, back_choice
from pi_app.text import Phrase, seat_name


def ask(view: View, rng: Random, context: PromptContext) -> Prompt:
    public = view.public
    if public.phase is Phase.ENTRY:
        return enter_hand(view, rng)
    if public.phase is Phase.VERDICT:
        return verdict(view)
    if isinstance(public.history[-1], Dealt):
        return _first_turn(view, context)
    if public.phase is Phase.MOVE:
        prompt = move_prompt(public, glance(view, context.notebook))
    elif public.phase is Phase.SHOW:
        prompt = _must_show(view, context, rng.randrange(3), mend_choices(view, rng))
    elif public.phase is Phase.PEEK and public.real_cards:
        prompt = enter_peek(view, rng, due(public.suggestions[-1], context))
    elif public.phase is Phase.PEEK:
        prompt = _may_peek(view, context)
    else:
        prompt = _in_turn(view, context)
    if "suggest" in open_actions(public):
        suggest = partial(suggestion, public, glance(view, context.notebook))
        prompt = replace(prompt, taps={piece_tag(c): Ask(partial(suggest, (c,))) for c in SUSPECTS})
    return with_earlier_chores(prompt, context)


def _in_turn(view: View, context: PromptContext) -> Prompt:
    choices = _choices(view, context)
    match event := view.public.history[-1]:
        case Moved(origin=origin, to=to) if to in SQUARES:
            lines, picture = move_lines(event, context), minimap(origin, to)
            return Prompt("moved", text("turn.pawn"), lines, choices, picture=picture)
        case Moved(to=room):
            return Prompt("entered", name(room), move_lines(event, context), choices)
        case Suggested():
            lines, cards = (question(event.cards), *due(event, context)), card_names(event.cards)
            title = text("row.no_answer" if view.public.row_size else "turn.unrefuted")
            news = mend_news(view.public)
            return Prompt("unrefuted", title, lines, choices, news=news, cards=cards)
        case Showed():
            return _answered(view, context, choices)
        case Peeked(number=number):
            return _peeked(view, number, choices)
    return _turn(view, context, choices)


def _choices(view: View, context: PromptContext) -> tuple[Choice, ...]:
    public, look = view.public, glance(view, context.notebook)
    # On their own board people roll for themselves, and say under "walk" that they are stuck.
    by_hand = ("roll", "end") if public.own_board and public.phase is Phase.START else ()
    return tuple(
        _choice(public, kind, look) for kind in open_actions(public) if kind not in by_hand
    )


def _choice(public: Public, kind: str, look: Glance) -> Choice:
    play = Play({"do": kind, "seat": public.player})
    if kind == "suggest":
        label = text("turn.suggest_here" if public.phase is Phase.START else "turn.suggest")
        return Choice(kind, label, Ask(partial(suggestion, public, look)))
    if kind == "accuse":
        return Choice(kind, text("turn.accuse"), Ask(partial(accusation, public, look)))
    if kind == "walk":
        return Choice(kind, text("own.walk"), Ask(partial(walk_prompt, public, look)))
    if kind == "passage":
        room = PASSAGES[public.place]
        label, glows = text("turn.passage", room=name(room)), room_preview(public.player, room)
        return Choice(kind, label, play, glows=glows, places=(room,))
    return Choice(kind, text(f"turn.{kind}"), play)


def _turn(view: View, context: PromptContext, choices: tuple[Choice, ...]) -> Prompt:
    public = view.public
    lines, news, cards = recap_of_round(public, context)
    kinds = open_actions(public)
    if "roll" not in kinds:
        news += (text("turn.blocked"),)
    elif "suggest" in kinds:
        news += (text("turn.summoned", room=name(public.place)),)
    if in_first_round(view):
        choices = (choices[0], hand_choice(view), *choices[1:])
    return Prompt("turn", text("turn.title"), lines, choices, news=news, cards=cards)


def _first_turn(view: View, context: PromptContext) -> Prompt:
    """Offers the hand and the weapons' starting rooms. Each leads on to the turn itself."""
    turn = _turn(view, context, _choices(view, context))
    turn = replace(turn, lines=(text("setup.first"),))
    on = Ask(lambda: turn)
    title = text("setup.title" if context.chores else "setup.where")
    weapons = context.chores or weapon_places(view.public)

    def page(first: int) -> Prompt:
        last = first + 3 >= len(weapons)
        label = text(("setup.done" if context.chores else "entry.next") if last else "setup.next")
        onward = Choice("next", label, on if last else Ask(partial(page, first + 3)))
        return Prompt(f"setup.{first}", title, weapons[first : first + 3], (onward,))

    def hand() -> Prompt:
        shown = hand_page(view)
        return replace(shown, choices=(replace(shown.choices[0], then=on),))

    if context.chores:
        setup = Choice("setup", text("setup.open"), Ask(partial(page, 0)))
        cards = [choice for choice in turn.choices if choice.id == "cards"]
        choices = (setup, *cards, *(choice for choice in turn.choices if choice.id != "cards"))
    else:
        cards = [replace(c, then=Ask(hand)) for c in turn.choices if c.id == "cards"]
        rest = (choice for choice in turn.choices if choice.id != "cards")
        choices = (*cards, *rest, Choice("setup", title, Ask(partial(page, 0))))
    return replace(turn, id="first", choices=choices)


def _must_show(view: View, context: PromptContext, start: int, mend: tuple[Choice, ...]) -> Prompt:
    asked = view.public.suggestions[-1]
    who, named = seat_name(asked.seat), card_names(asked.cards)

    def showing(card: Card) -> Choice:
        if card not in view.hand:
            return card_choice(card, None, text("show.not_held"))
        again = any(shown.card == card and shown.to == asked.seat for shown in view.showed)
        lines = (text("show.held"), text("show.again" if again else "show.only", who=who))
        return card_choice(card, Play({"do": "show", "seat": view.seat, "card": card}), *lines)

    def another() -> Prompt:
        lines = (text("show.another"), question(asked.cards))
        return Prompt(
            "show.another", title, lines, (back_choice(),), taps=taps, secret=True, cards=named
        )

    title, choices = text("show.which"), (*map(showing, asked.cards), *mend)
    # Every card's tap is taken, so that the table's sign is the same for all.
    taps: dict[str, Then] = {card_tag(card): Ask(another) for card in CARDS}
    taps |= {card_tag(c.id): c.then for c in choices if c.card and c.then}

    def cards() -> Prompt:
        return Prompt("show.card", title, choices=choices, start=start, taps=taps, secret=True)

    return Prompt(
        "show",
        text("show.title", who=who),
        (question(asked.cards), *due(asked, context)),
        (Choice("show", text("show.open"), Ask(cards)),),
        news=aftermath(view.public),
        taps=taps,
        cards=named,
    )


def _answered(view: View, context: PromptContext, onward: tuple[Choice, ...]) -> Prompt:
    public, shown = view.public, view.seen[-1]
    asked = public.suggestions[-1]
    see = _see(text("see.title", who=seat_name(shown.by)), shown.card, onward)
    lines = (*due(asked, context), answer(public))
    return Prompt("see", text("turn.title"), lines, (see, *onward), news=aftermath(view.public))


def _may_peek(view: View, context: PromptContext) -> Prompt:
    asked = view.public.suggestions[-1]
    look = Choice("peek", text("row.look"), Play({"do": "peek", "seat": view.seat}))
    lines, cards = (question(asked.cards), *due(asked, context)), card_names(asked.cards)
    return Prompt("peek", text("row.no_answer"), lines, (look,), cards=cards)


def _peeked(view: View, number: int, onward: tuple[Choice, ...]) -> Prompt:
    """Offers the card of the row. A real one has been seen already."""
    if view.public.real_cards:
        asked = view.public.suggestions[-1].cards
        lines, cards = (question(asked),), card_names(asked)
        return Prompt("unrefuted", text("row.no_answer"), lines, onward, cards=cards)
    see = _see(text("row.card", number=number), view.peeked[-1].card, onward)
    line = text("row.yours", number=number, of=view.public.row_size)
    return Prompt("see", text("turn.title"), (line,), (see, *onward))


def _see(title: Phrase, card: Card, onward: tuple[Choice, ...]) -> Choice:
    """Returns the choice that shows one card in secret, and then goes on with the turn."""
    after = Prompt("seen", text("turn.title"), (text("see.kept"),), onward)
    hide = Choice("hide", text("see.hide"), Ask(lambda: after))
    face = Prompt(
        "see.card", title, (), (hide,), headline=name(card), secret=True, cards=card_names((card,))
    )
    return Choice("see", text("see.open"), Ask(lambda: face))
