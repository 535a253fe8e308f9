"""The part of the menu that is about the table itself: settings, wins, self-test and power."""

from functools import partial
from operator import attrgetter
from typing import Any

from pi_app.config.preferences import PREFERENCES
from pi_app.games import game_ids
from pi_app.prompts import Ask, Choice, Prompt, Run, back_choice, booklet, confirmation
from pi_app.seats import SEATS, Seat
from pi_app.table.seating import Seating
from pi_app.table.state import Enrol, FindColours, PowerOff, SelfTest, TableState
from pi_app.text import Phrase, Text, seat_name
from pi_app.words import LANGUAGES


def table_choice(host: TableState, pod: int) -> Choice:
    return Choice("table", Text("settings.title"), Ask(partial(_table, host, pod)))


def language_choices(seating: Seating, seat: Seat, back: int = 0) -> tuple[Choice, ...]:
    return tuple(
        Choice(code, name, Run(partial(seating.languages.__setitem__, seat, code), back))
        for code, name in LANGUAGES.items()
    )


def language_choice(seating: Seating, seat: Seat) -> Choice:
    prompt = Prompt(
        "language",
        Text("table.language"),
        (Text("table.language_hint"),),
        language_choices(seating, seat, back=1),
        start=list(LANGUAGES).index(seating.language_of(seat)),
    )
    # Every language is named, for whoever cannot read the one that is set.
    every = (", ".join(LANGUAGES.values()),)
    return Choice("language", Text("table.language"), Ask(lambda: prompt), every)


def _table(host: TableState, pod: int) -> Prompt:
    test = Run(partial(host.request, SelfTest()))
    choices = [
        Choice("wins", Text("settings.wins"), Ask(partial(_wins, host))),
        *(_setting(host, key) for key in PREFERENCES),
        Choice("test", Text("settings.test"), test, (Text("settings.test_hint"),)),
    ]
    if host.settings.lights.chip != "none" and host.settings.lights.segments:
        find = Run(partial(host.request, FindColours()))
        choices.append(Choice("colours", Text("colours.menu"), find, (Text("colours.hint"),)))
    if host.settings.reader.kind != "none":
        enrol = Run(partial(host.request, Enrol(pod)))
        choices.append(Choice("tags", Text("settings.tags"), enrol, (Text("settings.tags_hint"),)))
    if host.can_power_off:
        saving = all(fault.kind != "saving" for fault in host.faults)
        lines = (Text("settings.off_saved" if saving else "settings.off_unsaved"),)
        off = Run(partial(host.request, PowerOff()), back=3)
        sure = partial(confirmation, "off", Text("settings.off_sure"), lines, off)
        choices.append(Choice("off", Text("settings.off"), Ask(sure)))
    lines = (Text("settings.hint"),)
    return Prompt("table", Text("settings.title"), lines, (*choices, back_choice()))


def _setting(host: TableState, key: str) -> Choice:
    title, values = Text(f"settings.{key.replace('.', '_')}"), PREFERENCES[key]
    current = attrgetter(key)(host.settings)
    choices = tuple(
        Choice(str(value), _value(value), Run(partial(host.prefer, key, value), back=1))
        for value in values
    )
    if current not in values:  # the file may give any percentage
        start = min(range(len(values)), key=lambda index: abs(values[index] - current))
    else:
        start = values.index(current)
    now = (Text("settings.now", value=_value(current)),)
    return Choice(key, title, Ask(lambda: Prompt(key, title, now, choices, start)), now)


def _value(value: Any) -> Phrase:
    if isinstance(value, bool):
        return Text("settings.sounding" if value else "settings.muted")
    if isinstance(value, int):
        return Text("settings.percent", number=value)
    return LANGUAGES.get(value) or Text(f"settings.{value}")


def _wins(host: TableState) -> Prompt:
    def row(game: str, seats: tuple[Seat, ...]) -> Phrase:
        wins = host.wins[game]
        scores = (Text("settings.score", who=seat_name(s), wins=wins[s]) for s in seats)
        return Text("settings.scores", scores=tuple(scores))

    pages = tuple(
        (Text(f"{game}.title"), row(game, SEATS[:3]), row(game, SEATS[3:])) for game in game_ids()
    )
    return booklet("wins", Text("settings.wins"), pages)
