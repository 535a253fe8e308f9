"""Holds one game in play: its header, the actions so far and the position after each."""

from collections.abc import Mapping
from dataclasses import field
from random import Random
from typing import Any

from pi_app.errors import MalformedAction
from pi_app.games.positions import Positions
from pi_app.games.protocol import AnyGame, Options, Status
from pi_app.model.frozen import frozen
from pi_app.prompts import Action
from pi_app.seats import Seat

FORMAT = 1
REAL_DICE = "real_dice"
"""An option of every game. Rules never see it: a roll is the same whoever threw it."""


@frozen
class Header:
    game: AnyGame
    seats: tuple[Seat, ...]
    bots: Mapping[Seat, str] = field(default_factory=dict)
    options: Options = field(default_factory=dict)
    players: Mapping[Seat, str] = field(default_factory=dict)
    """The names that people typed."""

    def line(self) -> dict[str, Any]:
        line: dict[str, Any] = {"format": FORMAT, "game": self.game.id, "seats": list(self.seats)}
        if self.bots:
            line["bots"] = {str(seat): level for seat, level in sorted(self.bots.items())}
        if self.options:
            line["options"] = dict(self.options)
        if self.players:
            line["players"] = {str(seat): name for seat, name in sorted(self.players.items())}
        return line


class Match:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.game = header.game
        self.actions: list[Action] = []
        if not isinstance(header.options.get(REAL_DICE, False), bool):
            raise MalformedAction(f'the option "{REAL_DICE}" is true or false')
        options = {key: value for key, value in header.options.items() if key != REAL_DICE}
        rules = self.game.rules
        self.states = Positions(rules.start(header.seats, options), self.actions, rules.apply)

    @property
    def state(self) -> Any:
        return self.states[-1]

    @property
    def status(self) -> Status:
        return self.game.rules.status(self.state)

    def view(self, seat: Seat | None) -> Any:
        return self.game.rules.view(self.state, seat)

    def apply(self, action: Action) -> None:
        """Applies an action, or raises `IllegalAction` and changes nothing."""
        self.states.append(self.game.rules.apply(self.state, action))
        self.actions.append(action)

    def rewind(self, kept: int) -> None:
        del self.actions[kept:]
        self.states.cut(kept + 1)

    def play(self, intent: Action, dice: Random) -> Action:
        """Fills in an action's dice or deal, applies it and returns it."""
        action = self.game.rules.chance(self.state, intent, dice)
        self.apply(action)
        return action

    def deal(self, dice: Random) -> None:
        """Plays the actions that belong to no seat, such as the deal."""
        while self.status.to_act is None and not self.status.over:
            self.play(self.game.rules.legal(self.state)[0], dice)

    def record(self) -> list[dict[str, Any]]:
        return [self.header.line(), *map(dict, self.actions)]
