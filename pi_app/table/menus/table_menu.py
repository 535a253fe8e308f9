"""The part of the menu that is about the table itself: settings, wins, self-test and power."""

from functools import partial
from operator import attrgetter
from typing import Any

from pi_app.config.preferences import PREFERENCES
from pi_app.games import game_ids
from pi_app.model.controllers import Input, Pod
from pi_app.prompts import CLOSE_MENU, Ask, Choice, Prompt, Run, back_choice, booklet, confirmation
from pi_app.seats import SEATS, Seat
from pi_app.table.effects import PowerOff, Request, StartColourFinder, StartEnrolment, StartSelfTest
from pi_app.table.new_pods import move_choices
from pi_app.table.people import People
from pi_app.table.state import TableState
from pi_app.text import Phrase, Text, seat_name
from pi_app.words import LANGUAGES

_LANGUAGES_NAMED = 5
"""How many languages' names fit under the menu's item."""


def table_choice(state: TableState, device: Input) -> Choice:
    """Returns the item of a seat's menu that leads to the table's settings."""
    hint = (Text("settings.hint"),)
    return Choice("table", Text("settings.title"), Ask(partial(_table, state, device)), hint)


def language_choices(people: People, device: Input, back: int = 0) -> tuple[Choice, ...]:
    """Returns a choice for each language, which makes it this device's."""
    return tuple(
        Choice(code, name, Run(partial(people.set_language, device, code), back))
        for code, name in LANGUAGES.items()
    )


def language_choice(state: TableState, device: Input) -> Choice:
    """Returns the item that leads to this device's choice of language."""
    prompt = Prompt(
        "language",
        Text("table.language"),
        (Text("table.language_hint"),),
        language_choices(state.people, device, back=1),
        start=list(LANGUAGES).index(state.people.language_on(device)),
    )
    # The languages are named, for whoever cannot read the one that is set.
    names = (", ".join(list(LANGUAGES.values())[:_LANGUAGES_NAMED]),)
    return Choice("language", Text("table.language"), Ask(lambda: prompt), names)


def _table(state: TableState, device: Input) -> Prompt:
    def request(effect: Request, back: int = 0) -> Run:
        return Run(partial(state.outbox.add, effect), back)

    settings, test = state.settings, request(StartSelfTest())
    choices = [
        Choice("wins", Text("settings.wins"), Ask(partial(_wins, state))),
        *(_setting(state, key) for key in PREFERENCES),
        Choice("test", Text("settings.test"), test, (Text("settings.test_hint"),)),
    ]
    if settings.lights.on_spi and settings.lights.segments:
        find = request(StartColourFinder())
        choices.append(Choice("colours", Text("colours.menu"), find, (Text("colours.hint"),)))
    if settings.reader.kind != "none" and isinstance(device, Pod):
        enrol = request(StartEnrolment(device.number))
        choices.append(Choice("tags", Text("settings.tags"), enrol, (Text("settings.tags_hint"),)))
    choices += move_choices(state, device)
    if state.hardware.can_power_off:
        saving = all(fault.kind != "saving" for fault in state.hardware.faults)
        lines = (Text("settings.off_saved" if saving else "settings.off_unsaved"),)
        sure = partial(
            confirmation, "off", Text("settings.off_sure"), lines, request(PowerOff(), CLOSE_MENU)
        )
        choices.append(Choice("off", Text("settings.off"), Ask(sure)))
    return Prompt("table", Text("settings.title"), (), (*choices, back_choice()))


def _setting(state: TableState, key: str) -> Choice:
    title, values = Text(f"settings.{key.replace('.', '_')}"), PREFERENCES[key]
    current, label = attrgetter(key)(state.settings), _value
    if key == "lights.brightness" and state.settings.lights.chip == "gpio":  # they cannot dim
        values, current, label = (0, 100), 100 if current else 0, _on_or_off
    choices = tuple(
        Choice(str(value), label(value), Run(partial(state.preferences.prefer, key, value), back=1))
        for value in values
    )
    if current not in values:  # the file may give any percentage
        start = min(range(len(values)), key=lambda index: abs(values[index] - current))
    else:
        start = values.index(current)
    now = (Text("settings.now", value=label(current)),)
    return Choice(key, title, Ask(lambda: Prompt(key, title, now, choices, start)), now)


def _value(value: Any) -> Phrase:
    if isinstance(value, bool):
        return Text("settings.sounding" if value else "settings.muted")
    if isinstance(value, int):
        return Text("settings.percent", number=value)
    return LANGUAGES.get(value) or Text(f"settings.{value}")


def _on_or_off(value: Any) -> Phrase:
    return Text("settings.lit" if value else "settings.unlit")


def _wins(state: TableState) -> Prompt:
    def row(game: str, seats: tuple[Seat, ...]) -> Phrase:
        wins = state.matches.wins[game]
        scores = (Text("settings.score", who=seat_name(s), wins=wins[s]) for s in seats)
        return Text("settings.scores", scores=tuple(scores))

    pages = tuple(
        (Text(f"{game}.title"), row(game, SEATS[:3]), row(game, SEATS[3:])) for game in game_ids()
    )
    return booklet("wins", Text("settings.wins"), pages)
