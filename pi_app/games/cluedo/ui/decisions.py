"""Builds the prompts of the seat to act. Only secret pages read more than public facts."""

from dataclasses import replace
from functools import partial
from random import Random

from pi_app.games.cluedo.rules.board import PASSAGES, SQUARES
from pi_app.games.cluedo.rules.cards import CARDS, SUSPECTS, Card
from pi_app.games.cluedo.rules.events import Dealt, Moved, Showed, Suggested
from pi_app.games.cluedo.rules.referee import open_actions
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.games.cluedo.ui.card_choices import accusation, card_choice, suggestion
from pi_app.games.cluedo.ui.lights import room_preview
from pi_app.games.cluedo.ui.minimap import minimap
from pi_app.games.cluedo.ui.moving import move_prompt, walk_prompt
from pi_app.games.cluedo.ui.phrases import (
    card_names,
    just_accused,
    last_turn,
    name,
    passes,
    piece_moves,
    question,
    text,
    weapon_places,
)
from pi_app.games.cluedo.ui.real_deck import enter_hand, verdict
from pi_app.games.cluedo.ui.things import card_tag, piece_tag
from pi_app.prompts import Ask, Choice, Play, Prompt, Then, back_choice
from pi_app.text import Phrase, seat_name


def ask(view: View, rng: Random) -> Prompt:
    public = view.public
    if public.phase is Phase.MOVE:
        return move_prompt(public)
    if public.phase is Phase.SHOW:
        return _must_show(view, start=rng.randrange(3))
    if public.phase is Phase.ENTRY:
        return enter_hand(view, rng)
    if public.phase is Phase.VERDICT:
        return verdict(public)
    prompt = _in_turn(view)
    if "suggest" not in open_actions(public):
        return prompt
    taps = {piece_tag(card): Ask(partial(suggestion, public, (card,))) for card in SUSPECTS}
    return replace(prompt, taps=taps)


def _in_turn(view: View) -> Prompt:
    public = view.public
    match event := public.history[-1]:
        case Dealt():
            return _first_turn(public)
        case Moved(origin=origin, to=to) if to in SQUARES:
            lines, picture = piece_moves(event), minimap(origin, to)
            return Prompt("moved", text("turn.pawn"), lines, _choices(public), picture=picture)
        case Moved(to=room):
            return Prompt("entered", name(room), piece_moves(event), _choices(public))
        case Suggested():
            lines, cards = (question(event.cards), *piece_moves(event)), card_names(event.cards)
            return Prompt("unrefuted", text("turn.unrefuted"), lines, _choices(public), cards=cards)
        case Showed():
            return _answered(view)
    return _turn(public)


def _choices(public: Public) -> tuple[Choice, ...]:
    # On their own board people roll for themselves, and say under "walk" that they are stuck.
    by_hand = ("roll", "end") if public.own_board and public.phase is Phase.START else ()
    return tuple(_choice(public, kind) for kind in open_actions(public) if kind not in by_hand)


def _choice(public: Public, kind: str) -> Choice:
    play = Play({"do": kind, "seat": public.player})
    if kind == "suggest":
        label = text("turn.suggest_here" if public.phase is Phase.START else "turn.suggest")
        return Choice(kind, label, Ask(partial(suggestion, public)))
    if kind == "accuse":
        return Choice(kind, text("turn.accuse"), Ask(partial(accusation, public)))
    if kind == "walk":
        return Choice(kind, text("own.walk"), Ask(partial(walk_prompt, public)))
    if kind == "passage":
        room = PASSAGES[public.place]
        label, glows = text("turn.passage", room=name(room)), room_preview(public.player, room)
        return Choice(kind, label, play, glows=glows, places=(room,))
    return Choice(kind, text(f"turn.{kind}"), play)


def _turn(public: Public) -> Prompt:
    lines, news = last_turn(public)
    kinds, here = open_actions(public), name(public.place)
    notes: tuple[Phrase, ...] = ()
    if public.turn <= len(public.seats):
        notes = (text("turn.cards"),)
    elif "roll" not in kinds:
        notes = (text("turn.blocked"),)
    elif "suggest" in kinds:
        notes = (text("turn.summoned", room=here),)
    # After a wrong accusation, that comes first.
    lines, news = (lines, notes) if lines else (notes, news)
    cards = just_accused(public)
    return Prompt("turn", text("turn.title"), lines, _choices(public), news=news, cards=cards)


def _first_turn(public: Public) -> Prompt:
    """Adds the weapons' starting rooms to the first turn, for a player with no other screen."""

    def page(first: int, then: Ask) -> Prompt:
        lines = weapon_places(public)[first : first + 3]
        done = Choice("next", text("setup.done" if first else "setup.next"), then)
        return Prompt(f"setup.{first}", text("setup.title"), lines, (done,))

    turn = _turn(public)
    pages = Ask(lambda: page(0, Ask(lambda: page(3, Ask(lambda: turn)))))
    choices = (Choice("setup", text("setup.open"), pages), *turn.choices)
    return replace(turn, id="first", lines=(text("setup.first"), *turn.lines), choices=choices)


def _must_show(view: View, start: int) -> Prompt:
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

    title, choices = text("show.which"), tuple(map(showing, asked.cards))
    # Every card's tap is taken, so that the table's sign is the same for all.
    taps: dict[str, Then] = {card_tag(card): Ask(another) for card in CARDS}
    taps |= {card_tag(choice.id): choice.then for choice in choices if choice.then}

    def cards() -> Prompt:
        return Prompt("show.card", title, choices=choices, start=start, taps=taps, secret=True)

    return Prompt(
        "show",
        text("show.title", who=who),
        (question(asked.cards), *piece_moves(asked)),
        (Choice("show", text("show.open"), Ask(cards)),),
        news=passes(asked),
        taps=taps,
        cards=named,
    )


def _answered(view: View) -> Prompt:
    public, shown = view.public, view.seen[-1]
    asked, who = public.suggestions[-1], seat_name(shown.by)
    lines = (*piece_moves(asked), *passes(asked), text("brief.showed", who=who))

    def card() -> Prompt:
        hide = Choice("hide", text("see.hide"), Ask(lambda: after))
        title = text("see.title", who=who)
        return Prompt(
            "see.card",
            title,
            choices=(hide,),
            headline=name(shown.card),
            secret=True,
            cards=card_names((shown.card,)),
        )

    after = Prompt("seen", text("turn.title"), (text("see.kept"),), _choices(public))
    choices = (Choice("see", text("see.open"), Ask(card)), *after.choices)
    return Prompt("see", text("turn.title"), lines, choices)
