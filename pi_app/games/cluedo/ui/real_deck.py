"""Builds the prompts for a real deck: dealing it, and entering the hands.

The list always has all 21 cards and starts on a random one, so presses tell nothing.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from random import Random

from pi_app.games.cluedo.rules.cards import CARDS, Card
from pi_app.games.cluedo.rules.events import Misfit
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.games.cluedo.ui.card_choices import card_choice
from pi_app.games.cluedo.ui.phrases import hand_lines, text
from pi_app.games.cluedo.ui.real_row import peek_for_bot
from pi_app.games.cluedo.ui.things import card_tag
from pi_app.games.cluedo.ui.verdict import verdict_for_bot
from pi_app.prompts import Ask, Choice, Play, Prompt, Then, back_choice
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name


def enter_hand(view: View, rng: Random) -> Prompt:
    return _after_dealing(view.public, _own_hand(view, start=rng.randrange(len(CARDS))))


def ask_for_bot(view: View) -> Prompt | None:
    """Returns what a person must do with real cards for the bot whose view this is, if anything."""
    public = view.public
    if public.phase is Phase.ENTRY:
        return _after_dealing(public, _bots_hand(public))
    if public.phase is Phase.PEEK and public.real_cards:
        return peek_for_bot(view)
    if public.phase is Phase.VERDICT:
        return verdict_for_bot(view)
    return None


def watch_entry(public: Public) -> Prompt:
    if public.entered is None:
        return _misfit() if isinstance(public.history[-1], Misfit) else how_to_deal(public)
    lines = (text("entry.watch", who=seat_name(public.player)), text("entry.wait"))
    return Prompt("watch", text("entry.hands"), lines)


def real_hands(view: View) -> Mapping[Seat, int] | None:
    return view.public.hand_sizes if view.public.real_cards else None


def how_to_deal(public: Public) -> Prompt:
    sizes = public.hand_sizes
    counts = sorted(set(sizes.values()), reverse=True)
    shares = tuple(
        text("entry.share", count=size, who=tuple(seat_name(s) for s in sizes if sizes[s] == size))
        if len(counts) > 1
        else text("entry.equal_shares", count=size)
        for size in counts
    )
    row = (text("entry.row", n=public.row_size),) if public.row_size else ()
    return Prompt("deal", text("entry.deal"), (text("entry.envelope"), *row, *shares))


def _misfit() -> Prompt:
    return Prompt("misfit", text("entry.misfit"), (text("entry.all_again"),))


def _after_dealing(public: Public, entry: Prompt) -> Prompt:
    if public.entered is not None:
        return entry
    if isinstance(public.history[-1], Misfit):
        kept = Choice("dealt", text("entry.next"), Ask(lambda: entry))
        check = Prompt("check", text("entry.hands"), (text("entry.same_cards"),), (kept,))
        return replace(_misfit(), choices=(Choice("next", text("entry.next"), Ask(lambda: check)),))
    dealt = Choice("dealt", text("entry.dealt"), Ask(lambda: entry))
    return replace(how_to_deal(public), choices=(dealt,))


def _play(public: Public, kind: str, **details: object) -> Play:
    return Play({"do": kind, "seat": public.player, **details})


def _again(public: Public) -> Choice:
    return Choice("clear", text("entry.again"), _play(public, "clear"))


def _count(public: Public) -> Phrase:
    return text("entry.count", number=public.entered or 0, of=public.hand_sizes[public.player])


def _own_hand(view: View, start: int) -> Prompt:
    public, title = view.public, text("entry.title")
    if len(view.hand) == public.hand_sizes[public.player]:
        check = Choice("check", text("entry.check"), Ask(partial(_read_back, view)))
        return Prompt("hand.full", title, (_count(public), text("menu.secret")), (check,))

    def twice() -> Prompt:
        lines = (text("entry.twice"),)
        return Prompt("hand.twice", title, lines, (back_choice(),), taps=taps, secret=True)

    def choice(card: Card) -> Choice:
        if card in view.hand:
            return card_choice(card, None, text("entry.twice"))
        return card_choice(card, _play(public, "hold", card=card), _count(public))

    every = tuple(map(choice, CARDS))
    taps: dict[str, Then] = {card_tag(card.id): card.then or Ask(twice) for card in every}
    cards = Prompt(
        "hand.card", text("entry.which"), choices=every, start=start, taps=taps, secret=True
    )
    pick = Choice("pick", text("entry.pick"), Ask(lambda: cards))
    choices = (pick, _again(public)) if view.hand else (pick,)
    return Prompt("hand", title, (_count(public), text("entry.how")), choices, taps=taps)


def _read_back(view: View) -> Prompt:
    right = Choice("ready", text("entry.right"), _play(view.public, "ready"))
    choices = (right, _again(view.public))
    return Prompt("hand.check", text("entry.yours"), hand_lines(view.hand), choices, secret=True)


def _bots_hand(public: Public) -> Prompt:
    title = text("entry.bot", who=seat_name(public.player))
    if public.entered == public.hand_sizes[public.player]:
        done = Choice("ready", text("setup.done"), _play(public, "ready"))
        lines = (_count(public), text("entry.aside"))
        return Prompt("bot_hand.full", title, lines, (done, _again(public)))
    waiting = Choice("tap", text("entry.tap"), None)
    return Prompt(
        "bot_hand",
        title,
        (_count(public), text("entry.face_down")),
        (waiting, _again(public)) if public.entered else (waiting,),
        taps={card_tag(card): _play(public, "hold", card=card) for card in CARDS},
    )
