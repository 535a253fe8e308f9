"""A match as the table plays it in time: dice tumble, bots wait their moment, people pause."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any

from pi_app.errors import MalformedAction
from pi_app.games.match import REAL_DICE, Match
from pi_app.games.protocol import Status
from pi_app.games.randomness import RandomStreams
from pi_app.model.controllers import Bot
from pi_app.model.frozen import frozen
from pi_app.prompts import Action, Pages, Prompt
from pi_app.seats import Seat
from pi_app.table import bot_pace, notices, undo
from pi_app.table.bot_fallback import BotChooser
from pi_app.table.chores import Chores
from pi_app.table.effects import LogFailure, StartJob
from pi_app.table.jobs import Job, JobResult, Jobs
from pi_app.table.marks import Marks
from pi_app.table.ok_wait import OkWait
from pi_app.table.outbox import Outbox
from pi_app.table.places import Places
from pi_app.table.preferences import Preferences
from pi_app.table.seating import Seating
from pi_app.text import Phrase, Text, seat_name

TUMBLE_FACES = ((3, 5), (6, 2))
"""The same for every roll, so that a tumble tells nothing."""
TUMBLE_STEP = 0.35


@frozen
class Dice:
    """A roll, and whose it is."""

    seat: Seat
    faces: tuple[int, ...]
    turn: int


@frozen
class Pause:
    """The game waits until someone goes on."""

    since: float
    after_a_break: bool = False
    """Whether the game comes from the store, so that the pieces may have been put away."""


class LiveMatch:
    """Owns the match in play: how much of it has been shown, and what it is waiting for."""

    def __init__(
        self,
        number: int,
        match: Match,
        places: Places,
        marks: Marks,
        seating: Seating,
        preferences: Preferences,
        streams: RandomStreams,
        outbox: Outbox,
    ) -> None:
        self.number = number
        self.match = match
        self.game = match.game
        self.places, self.marks = places, marks
        self.real_dice = match.header.options.get(REAL_DICE) is True
        self.skipping = False
        self.skipped = False
        """Whether the bots' actions that led here went unseen."""
        self.paused: Pause | None = None
        self.for_bot: Prompt | None = None
        """What a person must do for the bot that is to act."""
        self.jobs = Jobs()
        self._seating, self._preferences = seating, preferences
        self._streams, self._outbox = streams, outbox
        self._bots = BotChooser(match.game)
        self._chores = Chores(number, match, preferences)
        self.ok = OkWait(self._chores, seating, preferences)
        self._held = False
        self._tumble: int | None = None
        self._tumble_at = self._bot_at = self._silent_at = 0.0
        self._bot_job: Job | None = None
        self._decision: Action | None = None
        self._prompt_seed = self._undos = 0
        self._status: tuple[object, Status] | None = None
        self.stuck = False
        """Whether every bot has failed at the decision that is due, which now needs a person."""
        self.shown = len(match.actions)
        """How many actions people have seen. It lags while dice tumble or bots are skipped."""

    def begin(self, now: float) -> None:
        """Deals if need be, and puts the first decision to its seat."""
        self.match.deal(self._stream("dice"))
        self._next_decision(now)

    @property
    def status(self) -> Status:
        """Returns the status of the position that is being shown."""
        state = self.match.states[self.shown]
        if not self._status or self._status[0] is not state:  # one press asks a dozen times
            self._status = state, self.game.rules.status(state)
        return self._status[1]

    @property
    def position(self) -> tuple[int, int]:
        """Returns a value that differs for each position shown, even after an undo."""
        return self.shown, self._undos

    def view(self, seat: Seat | None) -> Any:
        """Returns what a seat, or with None the public, may know of the position being shown."""
        return self.game.rules.view(self.match.states[self.shown], seat)

    @property
    def story_length(self) -> int:
        """Returns how many events the game's own story has, shown or not."""
        return len(self.game.story(self.match.view(None)))

    def where(self) -> Pages:
        """Returns where every piece stands."""
        return self.game.where(self.view(None))

    @property
    def on_paper(self) -> bool:
        """Returns whether hands move the pieces."""
        return self._preferences.settings.on_paper

    @property
    def chores(self) -> tuple[Phrase, ...]:
        """Returns the orders that hands may have yet to carry out, oldest first."""
        return self._chores.outstanding(self.shown, self._seating.people) if self.on_paper else ()

    @property
    def typed_roll(self) -> Seat | None:
        """Returns the seat whose person entered the last action, if that was a roll."""
        last = self.match.actions[-1] if self.match.actions else {}
        typed = self.real_dice and last.get("do") == "roll" and last["seat"] in self._seating.people
        return last["seat"] if typed else None

    @property
    def rolling(self) -> bool:
        return self._tumble is not None

    @property
    def busy(self) -> bool:
        """Returns whether more will be shown with no press."""
        bot_is_due = self._bot_job is not None and not self._stopped
        return self.rolling or self.ok.just_confirmed or self.jobs.busy or bot_is_due

    @property
    def dice(self) -> Dice | None:
        """Returns the dice as they lie, or as they tumble."""
        if self._tumble is not None:
            roll = self.match.actions[-1]
            return Dice(
                roll["seat"], TUMBLE_FACES[self._tumble][: len(roll["dice"])], self.status.turn
            )
        for index in reversed(range(self.shown)):
            if "dice" in (roll := self.match.actions[index]):
                turn = self.game.rules.status(self.match.states[index]).turn
                return Dice(roll["seat"], tuple(roll["dice"]), turn)
        return None

    @property
    def deadline(self) -> float | None:
        """Returns when `tick` next has something to do."""
        if self.rolling:
            return self._tumble_at
        if self.ok.just_confirmed:
            return self.ok.quiet_until
        if self._decision is None or self._stopped:
            return None
        hurried = self.skipping or self._preferences.settings.table.pace == "fast"
        return self._bot_at if hurried else max(self._bot_at, self._silent_at)

    def waits_for(self, seat: Seat) -> bool:
        """Returns whether this seat's person has a decision to take now."""
        idle = not (self.rolling or self.skipping or self._stopped)
        return idle and self.status.to_act == seat and seat in self._seating.people

    def prompt_rng(self) -> Random:
        """Returns a random source that repeats until the position changes, as a prompt must."""
        return Random(self._prompt_seed)

    def play(self, intent: Action, now: float) -> None:
        """Plays an action, with any dice filled in."""
        self._seating.has_played(self.status.to_act)
        self._show(intent, self.match.play(intent, self._stream("dice")), now)

    def tick(self, now: float) -> bool:
        """Does what is due, and returns whether there was anything."""
        if self.deadline is None or now < self.deadline:
            return False
        if self._tumble is not None and self._tumble + 1 < len(TUMBLE_FACES):
            self._tumble, self._tumble_at = self._tumble + 1, now + TUMBLE_STEP
        elif self._tumble is not None:
            self._next_decision(now)
        elif self.ok.just_confirmed:
            self.ok.quiet_until = None
        elif self._decision is not None:
            self._play_for_bot(self._decision, now)
        return True

    def take_bots_decision(self, result: JobResult, now: float) -> bool:
        """Keeps a bot's decision until its moment, and returns whether the bot has failed."""
        if result.job is not self._bot_job:
            return False
        if result.error is None and isinstance(result.value, Mapping):
            self._decision = result.value
            return False
        self._bot_failed(result.error or MalformedAction("the bot returned no action"), now)
        return True

    def skip(self) -> None:
        """Lets the bots play unseen and at once, up to a person's next decision."""
        self.skipping, self._bot_at = True, 0.0
        self.ok.cancel()

    def confirm(self, now: float) -> None:
        """Takes someone's word that the board follows the game, and lets play go on."""
        self.ok.confirm(now)
        self._bot_at = now + 2 * bot_pace.AFTER_OK_SECONDS

    def lay_out_afresh(self) -> None:
        """Drops every order, since the board is about to be set up from where the pieces stand."""
        self._chores.mark_done()
        self.ok.cancel()

    def pause(self, now: float, *, after_a_break: bool = False) -> None:
        """Stops the game until `go_on`, unless it is over."""
        if not self.status.over:
            self.paused = Pause(now, after_a_break)

    def go_on(self, now: float) -> None:
        """Ends a pause."""
        self.paused = None
        self.delay_bots(now + bot_pace.READING_SECONDS)

    def hold(self, held: bool) -> None:
        """Stops or restarts the game, while the table settles who plays a seat."""
        self._held = held

    def delay_bots(self, until: float) -> None:
        """Keeps the bot that is to act from doing so before this time."""
        self._bot_at = max(self._bot_at, until)

    def wait_for_speech(self, until: float) -> None:
        """Keeps bots from acting before this time, which a later call may bring forward."""
        self._silent_at = until

    def controller_changed(self, seat: Seat, now: float) -> None:
        """Puts the decision to the seat's new controller, if it is that seat's."""
        self.skipping = False
        if seat in self._seating.bots:  # or all its past moves would now count as a bot's
            self._chores.forget_seen(self.shown, self._seating.people | {seat})
        behind = self.shown < len(self.match.actions)
        if not self.rolling and (seat == self.match.status.to_act or behind):
            self._next_decision(now)

    def can_undo(self, seat: Seat) -> bool:
        """Returns whether this seat may take its last step back now."""
        if self.shown < len(self.match.actions) or self.skipping or self._held or self.status.over:
            return False
        return undo.undo_point(self.match, seat, self._seating.people) is not None

    def undo(self, seat: Seat, now: float) -> None:
        """Takes this seat's last step back, and tells everyone which pieces to put back."""
        kept = undo.undo_point(self.match, seat, self._seating.people)
        assert kept is not None
        before, last = self.where(), self.match.actions[-1]
        self.match.rewind(kept)
        self._chores.mark_done()
        self._undos += 1
        self.places.story_shrank(self.story_length)
        self._next_decision(now)
        told = undo.undo_notices(seat, last, before, self.where(), paper=self.on_paper)
        self._outbox.announce(*told)

    @property
    def _stopped(self) -> bool:
        return self._held or self.paused is not None or self.ok.waiting or self.ok.just_confirmed

    def _show(self, intent: Action, action: Action, now: float) -> None:
        self.match.deal(self._stream("dice"))
        if "dice" in action and "dice" not in intent and not self.skipping:
            self._bot_job = self._decision = self.for_bot = None
            self.ok.cancel()
            self._tumble, self._tumble_at = 0, now + TUMBLE_STEP
        else:
            self._next_decision(now)

    def _next_decision(self, now: float) -> None:
        """Shows the position, and starts its bot thinking if it has one."""
        seat = self.match.status.to_act
        self._tumble = self._bot_job = self._decision = None
        self.stuck = self.skipped = False
        if self.skipping:
            self.ok.cancel()
        else:
            self.ok.after_action()
        self._prompt_seed = self._stream("prompt").getrandbits(64)
        bot = self._seating.controller(seat)
        self.for_bot = (
            self.game.ask_for_bot(self.match.view(seat)) if isinstance(bot, Bot) else None
        )
        if seat is not None and isinstance(bot, Bot) and not self.for_bot:
            work = partial(
                self._bots.bot(seat, bot.level), self.match.view(seat), self._stream("bot")
            )
            self._bot_job = Job("bot", work, seat)
            self._outbox.add(StartJob(self._bot_job))
            self._bot_at = now if self.skipping else now + self._bot_delay()
        else:
            self.skipped, self.skipping = self.skipping, False
        if not self.skipping:
            self.shown = len(self.match.actions)

    def _play_for_bot(self, intent: Action, now: float) -> None:
        rules = self.game.rules
        try:
            # Reading it as a record's line makes sure that whatever is stored will replay.
            action = rules.read(rules.chance(self.match.state, intent, self._stream("dice")))
            self.match.apply(action)
        except Exception as error:
            self._bot_failed(error, now)
        else:
            self._show(intent, action, now)

    def _bot_failed(self, error: BaseException, now: float) -> None:
        seat = self.match.status.to_act
        assert seat is not None
        self._outbox.add(LogFailure(f"The bot in seat {seat}", error))
        self.skipping, first_time = False, not self._bots.has_failed(seat)
        if self._bots.drop_a_level(seat, self._seating.bots[seat]):
            self._next_decision(now)
        else:
            self._bot_job = self._decision = None
            self.shown, self.stuck = len(self.match.actions), True
        if first_time:
            said = Text("faults.bot_simpler", who=seat_name(seat))
            self._outbox.announce(notices.notice(Text("faults.title"), said))

    def _bot_delay(self) -> float:
        people = self._seating.people
        last = self.match.actions[-1] if self.match.actions else {}
        undoable = last.get("seat") in people and undo.is_undoable(self.match, last, people)
        beats = self.game.linger(self.match.view(None))
        delay = bot_pace.bot_delay(self._preferences.settings.table.pace, beats, undoable=undoable)
        return max(delay, bot_pace.TYPED_ROLL_SECONDS) if self.typed_roll else delay

    def _stream(self, use: str) -> Random:
        return self._streams.stream(self.number, use, len(self.match.actions))
