"""Builds the prompts that enter a card of a real row, for a person or for a bot.

The list always has all 21 cards, so presses tell nothing.
"""

from dataclasses import replace
from functools import partial
from random import Random

from pi_app.games.cluedo.rules.cards import CARDS, Card
from pi_app.games.cluedo.rules.state import View
from pi_app.games.cluedo.ui.card_choices import card_choice
from pi_app.games.cluedo.ui.mending import mend_choices
from pi_app.games.cluedo.ui.phrases import card_names, name, text
from pi_app.games.cluedo.ui.recap import mend_news
from pi_app.games.cluedo.ui.things import card_tag
from pi_app.prompts import Ask, Choice, Play, Prompt, Then, back_choice, confirmation
from pi_app.text import Phrase, seat_name


def enter_peek(view: View, rng: Random, orders: tuple[Phrase, ...] = ()) -> Prompt:
    """Asks a person to look at the next card of the row and enter it, after any orders to hands."""
    mend = tuple(replace(choice, lines=()) for choice in mend_choices(view, rng))

    def known() -> Prompt:
        lines = (text("entry.twice"),)
        return Prompt("row.twice", _title(view), lines, (back_choice(), *mend), secret=True)

    def choice(card: Card) -> Choice:
        if card in view.own_cards:
            return card_choice(card, Ask(known))
        return card_choice(card, Ask(partial(_read_back, view, card, _peek(view, card))))

    taps = _taps(view, Ask(known))
    cards = _list(tuple(map(choice, CARDS)), rng.randrange(len(CARDS)))
    pick = Choice("pick", text("real_row.enter"), Ask(lambda: replace(cards, taps=taps)))
    lines = (*orders, text("real_row.look", n=_number(view)))
    return Prompt(
        "row", text("row.no_answer"), lines, (pick,), news=mend_news(view.public), taps=taps
    )


def peek_for_bot(view: View) -> Prompt:
    """Asks a person to tap the bot's next card of the row, or else to look at it and enter it.

    The bot's own cards are refused only after they have been read back like any other.
    """
    title = text("entry.bot", who=seat_name(view.public.player))
    lines = (text("real_row.not_it", n=_number(view)),)
    refusal = Ask(lambda: Prompt("bot_row.other", title, lines, (back_choice(),), taps=taps))
    taps = _taps(view, refusal)

    def cards() -> Prompt:
        checks = (Ask(partial(_read_back, view, card, taps[card_tag(card)])) for card in CARDS)
        return _list(tuple(map(card_choice, CARDS, checks)))

    def warning() -> Prompt:
        lines = (text("real_row.unfair", n=_number(view)),)
        return confirmation("bot_row.sure", text("real_row.by_hand"), lines, Ask(cards))

    choices = (
        Choice("tap", text("entry.tap"), None),
        Choice("pick", text("real_row.by_hand"), Ask(warning)),
    )
    return Prompt("bot_row", title, (text("real_row.tap", n=_number(view)),), choices, taps=taps)


def _number(view: View) -> int:
    return view.public.peeks(view.public.player) + 1


def _title(view: View) -> Phrase:
    return text("real_row.title", n=_number(view))


def _peek(view: View, card: Card) -> Play:
    return Play({"do": "peek", "seat": view.public.player, "card": card})


def _taps(view: View, refusal: Ask) -> dict[str, Then]:
    return {card_tag(c): refusal if c in view.own_cards else _peek(view, c) for c in CARDS}


def _list(choices: tuple[Choice, ...], start: int = 0) -> Prompt:
    return Prompt("row.card", text("entry.which"), choices=choices, start=start, secret=True)


def _read_back(view: View, card: Card, yes: Then) -> Prompt:
    check = confirmation("row.check", _title(view), (text("real_row.sure", card=name(card)),), yes)
    return replace(check, secret=True, cards=card_names((card,)))
