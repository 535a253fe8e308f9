"""The settings that belong to one player: text size, how long secrets stay open, and lessons."""

from functools import partial
from typing import Any

from pi_app.prompts import Ask, Choice, Prompt, Run, back_choice
from pi_app.table.players import SECRET_SECONDS, Player
from pi_app.table.state import TableState
from pi_app.text import Phrase, Text


def own_settings(state: TableState, me: Player) -> list[Choice]:
    """Returns an item for each of a player's settings."""
    now = (Text("settings.now", value=_duration(me.secret_seconds)),)
    secrets = Choice("secrets", Text("menu.secrets"), Ask(partial(_secrets, state, me)), now)
    choices = [large_text_choice(state, me), secrets]
    if state.settings.table.lessons:
        hint = (Text("lessons.hint"),)
        choices.append(
            Choice("lessons", Text("lessons.title"), Ask(partial(_lessons, state, me)), hint)
        )
    return choices


def large_text_choice(state: TableState, me: Player) -> Choice:
    """Returns the switch for a player's text size."""
    label = Text("lobby.on" if me.large_text else "lobby.off", option=Text("players.large_text"))
    resize = _change(state, me, 0, large_text=not me.large_text)
    return Choice("large_text", label, resize, (Text("players.large_hint"),))


def _change(state: TableState, me: Player, back: int, **changes: Any) -> Run:
    def update() -> None:
        state.players.update(me.id, **changes)

    return Run(update, back)


def _duration(seconds: int) -> Phrase:
    if seconds >= 60:
        return Text("menu.minutes", number=seconds // 60)
    return Text("menu.seconds", number=seconds) if seconds else Text("menu.never")


def _secrets(state: TableState, me: Player) -> Prompt:
    choices = tuple(
        Choice(str(seconds), _duration(seconds), _change(state, me, 1, secret_seconds=seconds))
        for seconds in SECRET_SECONDS
    )
    start = SECRET_SECONDS.index(me.secret_seconds) if me.secret_seconds in SECRET_SECONDS else 0
    return Prompt("secrets", Text("menu.secrets"), (Text("menu.secrets_hint"),), choices, start)


def _lessons(state: TableState, me: Player) -> Prompt:
    label = Text("lobby.on" if me.lessons else "lobby.off", option=Text("lessons.title"))
    choices = [Choice("switch", label, _change(state, me, 0, lessons=not me.lessons))]
    if me.learned:
        again = _change(state, me, 0, lessons=True, learned=())
        choices.append(Choice("again", Text("lessons.again"), again))
    lines = (Text("lessons.read", number=len(me.learned)),)
    return Prompt("lessons", Text("lessons.title"), lines, (*choices, back_choice()))
