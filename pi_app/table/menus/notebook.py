"""The menu in which a player picks how much their notebook helps. Everyone is told."""

from functools import partial

from pi_app.prompts import Ask, Choice, Prompt, Run
from pi_app.table.notebooks import SeatNotebook, level_name
from pi_app.table.notices import notice
from pi_app.text import Text, seat_name
from pi_app.words import Words


def level_choice(notebook: SeatNotebook) -> Choice:
    """Returns the item of a seat's menu that leads to the levels."""
    now = (Text("settings.now", value=level_name(notebook.live.game, notebook.level)),)
    return Choice("level", _title(notebook), Ask(partial(_levels, notebook)), now)


def _title(notebook: SeatNotebook) -> Text:
    """A game whose help is no notebook has its own `[levels] title`."""
    own = f"{notebook.live.game.id}.levels.title"
    return Text(own if Words("en").has(own) else "table.level")


def _levels(notebook: SeatNotebook) -> Prompt:
    game, state = notebook.live.game, notebook.state

    def choice(level: str) -> Choice:
        lines = [Text(f"{game.id}.levels.{level}.hint")]
        people = sorted(state.seating.people)
        if users := [seat for seat in people if state.people.level(seat, game) == level]:
            lines.append(Text("table.used_by", who=tuple(map(seat_name, users))))
        change = Run(partial(_set, notebook, level), back=1)
        return Choice(level, level_name(game, level), change, tuple(lines))

    choices, start = map(choice, game.notebook_levels), game.notebook_levels.index(notebook.level)
    return Prompt("level", _title(notebook), (), tuple(choices), start)


def _set(notebook: SeatNotebook, level: str) -> None:
    if level != notebook.level:
        notebook.state.people.set_level(notebook.seat, notebook.live.game, level)
        name = level_name(notebook.live.game, level)
        said = Text("table.level_set", who=seat_name(notebook.seat), level=name)
        notebook.state.outbox.announce(notice(_title(notebook), said))
