"""Builds the prompts for opening a real envelope.

Only secret pages depend on what the table finds, so nobody but the accuser learns it early.
"""

from dataclasses import replace

from pi_app.games.cluedo.rules.cards import Trio
from pi_app.games.cluedo.rules.events import Claimed
from pi_app.games.cluedo.rules.state import Public, View
from pi_app.games.cluedo.ui.phrases import blanks, card_names, text
from pi_app.prompts import Ask, Choice, Play, Prompt, confirmation
from pi_app.text import Phrase, seat_name

_FINDINGS = {True: "right", False: "wrong", None: "unsure"}


def claim_lines(public: Public) -> tuple[Phrase, ...]:
    """Tells everyone what was accused, and that the envelope has yet to speak."""
    return _trio(public), text("verdict.waiting")


def verdict(view: View) -> Prompt:
    """Asks the accuser what the envelope holds, and offers the table's finding in private."""
    public = view.public
    answers = _answers(public, view.finding)

    def finding() -> Prompt:
        lines = (text(f"verdict.table_{_FINDINGS[view.finding]}"), text("verdict.now_look"))
        return Prompt("verdict.finding", text("verdict.title"), lines, answers, secret=True)

    return _question(public, (Choice("finding", text("verdict.finding"), Ask(finding)), *answers))


def verdict_for_bot(view: View) -> Prompt | None:
    """Asks a person to open the envelope for a bot, unless the table finds the bot wrong.

    Whoever checked a wrong guess would know the answer, and have to stop playing.
    """
    if view.finding is False:
        return None
    return _question(view.public, _answers(view.public, view.finding))


def _question(public: Public, choices: tuple[Choice, ...]) -> Prompt:
    lines, cards = (_trio(public),), card_names(_accused(public))
    return Prompt("verdict", text("verdict.title"), lines, choices, cards=cards)


def _answers(public: Public, found: bool | None) -> tuple[Choice, ...]:
    """Offers "right" and "wrong", in that order. One that the table did not find is read back."""

    def choice(right: bool) -> Choice:
        key = _FINDINGS[right]
        play = Play({"do": "verdict", "seat": public.player, "right": right})
        title = text("verdict.sure" if found is None else "verdict.overrule")
        lines = (text(f"verdict.if_{key}", who=seat_name(public.player)),)

        def check() -> Prompt:
            return replace(confirmation("verdict.check", title, lines, play), secret=True)

        return Choice(key, text(f"verdict.{key}"), play if right is found else Ask(check))

    return choice(True), choice(False)


def _accused(public: Public) -> Trio:
    event = public.history[-1]
    assert isinstance(event, Claimed)
    return event.cards


def _trio(public: Public) -> Phrase:
    return text("verdict.trio", **blanks(_accused(public)))
