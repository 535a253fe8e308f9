"""The table's side of a notebook: the level, which everyone can see, and the player's marks."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import partial

from pi_app.games.notebook import Result
from pi_app.games.protocol import AnyGame
from pi_app.prompts import Ask, Choice, Prompt, Run, Then
from pi_app.seats import Seat
from pi_app.table.live_match import LiveMatch
from pi_app.table.notices import notice
from pi_app.table.state import TableState
from pi_app.text import Text, seat_name


@dataclass(frozen=True)
class SeatDesk:
    host: TableState
    sitting: LiveMatch
    seat: Seat

    @property
    def level(self) -> str:
        return self.host.seating.level_of(self.seat, self.sitting.game) or ""

    @property
    def marks(self) -> Mapping[str, str]:
        return self.host.seating.marks.get(self.seat, {})

    def mark(self, key: str, value: str, back: int = 0) -> Then:
        return Run(partial(self.host.seating.mark, self.seat, key, value), back)

    def later(
        self, key: Hashable, work: Callable[[], Result], slot: Hashable = None
    ) -> Result | None:
        # Results are kept apart by seat and level, so no slip in a game's keys can leak one.
        mine = self.seat, self.level
        result: Result | None = self.sitting.errands.ask((mine, key), work, slot and (mine, slot))
        return result


def level_choice(desk: SeatDesk) -> Choice:
    now = (Text("settings.now", value=level_name(desk.sitting.game, desk.level)),)
    return Choice("level", Text("table.level"), Ask(partial(_levels, desk)), now)


def level_name(game: AnyGame, level: str) -> Text:
    return Text(f"{game.id}.levels.{level}.name")


def _levels(desk: SeatDesk) -> Prompt:
    game, seating = desk.sitting.game, desk.host.seating

    def choice(level: str) -> Choice:
        lines = [Text(f"{game.id}.levels.{level}.hint")]
        if users := [s for s in sorted(seating.people) if seating.level_of(s, game) == level]:
            lines.append(Text("table.used_by", who=tuple(map(seat_name, users))))
        return Choice(level, level_name(game, level), Run(partial(_set, desk, level), 1), (*lines,))

    choices = tuple(map(choice, game.notebook_levels))
    return Prompt("level", Text("table.level"), (), choices, game.notebook_levels.index(desk.level))


def _set(desk: SeatDesk, level: str) -> None:
    if level != desk.level:
        desk.host.seating.levels[desk.seat] = level
        name = level_name(desk.sitting.game, level)
        said = Text("table.level_set", who=seat_name(desk.seat), level=name)
        desk.host.announce(notice(Text("table.level"), said))
