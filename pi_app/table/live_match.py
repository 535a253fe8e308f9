"""A match as the table plays it: dice that tumble, and bots that wait their moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from pi_app.games.match import REAL_DICE, Match
from pi_app.games.protocol import Status
from pi_app.games.randomness import RandomStreams
from pi_app.model.glow import FASTEST_STEP
from pi_app.prompts import Action, Prompt
from pi_app.seats import Seat
from pi_app.table.jobs import Job, JobResult, Jobs
from pi_app.table.seating import Seating
from pi_app.text import Phrase

BEATS = {"slow": 1.7, "normal": 1.0, "fast": 0.5}
"""Seconds in a beat, at each pace."""
TAKE_BACK_BEATS = 3.0
READING_SECONDS = 3.0
UNDO_SECONDS = 6.0
"""How long bots hold back for someone who opens a menu with something to take back."""
TUMBLE_FACES = ((3, 5), (6, 2))
"""The same for every roll, so that a tumble tells nothing."""
TUMBLE_STEP = 0.35


@dataclass(frozen=True)
class Dice:
    seat: Seat
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Pause:
    since: float
    after_a_break: bool = False
    """The pieces may have been put away since."""


class LiveMatch:
    def __init__(
        self,
        number: int,
        match: Match,
        seating: Seating,
        streams: RandomStreams,
        pace: str,
        now: float,
    ) -> None:
        self.number = number
        self.match = match
        self.game = match.game
        self.pace = pace
        self.skipping = False
        self.skipped = False
        """Nobody saw the bots' actions that led here."""
        self.paused: Pause | None = None
        self.held = False
        """The table is settling who plays a seat."""
        self.real_dice = match.header.options.get(REAL_DICE) is True
        self.for_bot: Prompt | None = None
        """What a person must do for the bot that is to act."""
        self.errands = Jobs()
        self._seating = seating
        self._streams = streams
        self._tumble: int | None = None
        self._tumble_at = 0.0
        self._thought: Job | None = None
        self._decision: Action | None = None
        self._bot_at = 0.0
        self._salt = 0
        match.deal(self._stream("dice"))
        self.shown = len(match.actions)
        """How many actions people have seen. It lags while dice tumble or bots are skipped."""
        self.turn_to_next(now)

    @property
    def status(self) -> Status:
        return self.game.rules.status(self.match.states[self.shown])

    def view(self, seat: Seat | None) -> Any:
        return self.game.rules.view(self.match.states[self.shown], seat)

    @property
    def rolling(self) -> bool:
        return self._tumble is not None

    @property
    def busy(self) -> bool:
        return self.rolling or (self._thought is not None and not self._stopped)

    @property
    def _stopped(self) -> bool:
        return self.held or self.paused is not None

    @property
    def dice(self) -> Dice | None:
        """The dice as they lie, or as they tumble."""
        if self._tumble is not None:
            roll = self.match.actions[-1]
            return Dice(roll["seat"], TUMBLE_FACES[self._tumble][: len(roll["dice"])])
        for index in reversed(range(self.shown)):
            if "dice" in (roll := self.match.actions[index]):
                return Dice(roll["seat"], tuple(roll["dice"]))
        return None

    @property
    def deadline(self) -> float | None:
        if self.rolling:
            return self._tumble_at
        return None if self._decision is None or self._stopped else self._bot_at

    def waits_for(self, seat: Seat) -> bool:
        """Whether this seat's person has a decision to take now."""
        idle = not (self.rolling or self.skipping or self._stopped)
        return idle and self.status.to_act == seat and seat in self._seating.pod_of

    def prompt_luck(self) -> Random:
        """The same for as long as the position is, so that a rebuilt prompt is the same one."""
        return Random(self._salt)

    def review(self) -> Sequence[Phrase] | None:
        """None until it has been worked out."""
        work = partial(self.game.review, self.match.states)
        findings: Sequence[Phrase] | None = self.errands.ask("review", work)
        return findings

    def dice_to_roll(self, seat: Seat) -> int:
        """How many dice this seat would roll now; 0 if it may not."""
        rules, state = self.game.rules, self.match.state
        roll = {"do": "roll", "seat": seat}
        return (
            len(rules.chance(state, roll, Random(0))["dice"]) if roll in rules.legal(state) else 0
        )

    def play(self, intent: Action, now: float) -> None:
        action = self.match.play(intent, self._stream("dice"))
        self.match.deal(self._stream("dice"))
        if "dice" in action and "dice" not in intent and not self.skipping:
            self._thought = self._decision = self.for_bot = None
            self._tumble, self._tumble_at = 0, now + TUMBLE_STEP
        else:
            self.turn_to_next(now)

    def decide(self, decided: JobResult) -> None:
        if decided.thought is self._thought:
            self._decision = decided.result

    def skip(self) -> None:
        self.skipping = True
        self._bot_at = 0.0

    def pause(self, pause: Pause) -> None:
        self.paused = pause

    def go_on(self, now: float) -> None:
        self.paused = None
        self.give_time_to_read(now)

    def give_time_to_read(self, now: float) -> None:
        self._bot_at = max(self._bot_at, now + READING_SECONDS)

    def give_time_to_undo(self, now: float) -> None:
        self._bot_at = max(self._bot_at, now + UNDO_SECONDS)

    def changed_hands(self, seat: Seat, now: float) -> None:
        self.skipping = False
        if not self.rolling and (seat == self.match.status.to_act or self._behind):
            self.turn_to_next(now)

    def can_undo(self, seat: Seat) -> bool:
        return self._undo_point(seat) is not None

    def undo(self, seat: Seat, now: float) -> None:
        kept = self._undo_point(seat)
        assert kept is not None
        self.match.rewind(kept)
        self.turn_to_next(now)

    def tick(self, now: float) -> bool:
        """Does what is due, and says whether there was anything."""
        if self.deadline is None or now < self.deadline:
            return False
        if self._tumble is not None and self._tumble + 1 < len(TUMBLE_FACES):
            self._tumble, self._tumble_at = self._tumble + 1, now + TUMBLE_STEP
        elif self._tumble is not None:
            self.turn_to_next(now)
        elif self._decision is not None:
            self.play(self._decision, now)
        return True

    def turn_to_next(self, now: float) -> None:
        """Shows the position, and sets its bot thinking if it has one."""
        seat = self.match.status.to_act
        self._tumble = self._thought = self._decision = None
        self._salt = self._stream("prompt").getrandbits(64)
        bots_turn = seat in self._seating.bots
        self.for_bot = self.game.ask_for_bot(self.match.view(None)) if bots_turn else None
        if seat is not None and bots_turn and not self.for_bot:
            bot = self.game.bots[self._seating.bots[seat]]
            self._thought = Job(partial(bot, self.match.view(seat), self._stream("bot")))
            self.errands.thoughts.append(self._thought)
            self._bot_at = now if self.skipping else now + self._linger()
        else:
            self.skipped, self.skipping = self.skipping, False
        if not self.skipping:
            self.shown = len(self.match.actions)

    @property
    def _behind(self) -> bool:
        return self.shown < len(self.match.actions)

    def _undo_point(self, seat: Seat) -> int | None:
        """Just before this seat's last action, if nothing since has shown anyone anything and no
        other person has acted."""
        if self._behind or self.skipping or self.held or self.status.over:
            return None
        for index in reversed(range(self.shown)):
            action = self.match.actions[index]
            if not self._can_be_taken_back(action):
                break
            if action["seat"] == seat:
                return index
            if action["seat"] not in self._seating.bots:
                break
        return None

    def _can_be_taken_back(self, action: Action) -> bool:
        """A roll of real dice was seen on the table, so correcting its entry rolls nothing anew."""
        typed = self.real_dice and action["do"] == "roll" and action["seat"] in self._seating.pod_of
        return typed or action["do"] in self.game.rules.undoable

    def _linger(self) -> float:
        """From public facts alone, so that a bot's timing is no tell."""
        beats = self.game.linger(self.match.view(None))
        last = self.match.actions[-1] if self.match.actions else {}
        if last.get("seat") in self._seating.pod_of and self._can_be_taken_back(last):
            beats = max(beats, TAKE_BACK_BEATS)
        return max(FASTEST_STEP, beats * BEATS[self.pace])

    def _stream(self, use: str) -> Random:
        return self._streams.stream(self.number, use, len(self.match.actions))
