"""The table: it hands each press to its pod, and keeps every screen's question up to date."""

from collections.abc import Callable, Hashable
from functools import partial

from pi_app.buttons import Button, Hold, Press
from pi_app.games import game_ids, load_game
from pi_app.model.glow import Glows
from pi_app.prompts import Page, Play, Prompt, Run
from pi_app.seats import PUBLIC
from pi_app.table import game_prompts, lights
from pi_app.table.console import Console
from pi_app.table.cues import Cues
from pi_app.table.dialogue import OpenPrompt
from pi_app.table.idle import IdleTimer
from pi_app.table.jobs import Job, JobResult
from pi_app.table.menus.lobby import Lobby
from pi_app.table.menus.seat_menu import menu
from pi_app.table.notices import notice
from pi_app.table.phone_messages import PHONE, Answer, PhoneView, Refusal, Sit
from pi_app.table.phone_sessions import PhoneSessions
from pi_app.table.scene import Scene
from pi_app.table.state import TableState
from pi_app.text import Text

Event = Press | Hold | JobResult

SIGN_SECONDS = 0.5
"""How long the dice light up for a tap: the same sign, whatever was tapped."""


class Table:
    def __init__(self, host: TableState) -> None:
        self.host = host
        self.on_answer: Callable[[int], None] = lambda pod: None
        """Called as soon as `page` is up to date for a pod that acted, before any other's is."""
        self.rest = IdleTimer(host.settings, host.now)
        self._lobby = Lobby(host)
        self._consoles: dict[int, Console] = {}
        self._phone_keys: dict[int, str] = {}
        self._switchboard = PhoneSessions(host, self._consoles, self._act)
        self._cues = Cues()
        self._woken_by: Press | None = None
        self._sign_until = 0.0
        self._position: Hashable = None
        self._leaf_at: float | None = None
        self.refresh()

    def handle(self, event: Event, now: float) -> None:
        self.tick(now)
        sitting = self.host.sitting
        if isinstance(event, JobResult):
            if sitting and sitting.errands.deliver(event):
                self.refresh()
            elif sitting:
                sitting.decide(event)
            return
        if self._only_wakes(event, now):
            return
        console = self._consoles[event.pod]
        if isinstance(event, Press):
            self._act(event.pod, console.press(event.button, now))
            return
        console.hold(event.button, now)
        seat = self.host.seating.holder(event.pod)
        if event.button is Button.RIGHT and sitting and seat and sitting.can_undo(seat):
            sitting.give_time_to_undo(now)

    def call(self, call: Sit | Answer, now: float) -> Refusal | None:
        """From a phone."""
        self.tick(now)
        if isinstance(call, Answer):
            refusal = self._switchboard.answer(call)
        elif not (refusal := self._switchboard.sit(call)):
            self.refresh()
        if not refusal:
            self.rest.stir(now)
        return refusal

    def phone_views(self) -> dict[str, PhoneView]:
        return self._switchboard.phone_views(self.pages())

    def tap(self, thing: str | None, now: float) -> int | None:
        """A tag, or None for one that is not enrolled. Says which pod it went to."""
        self.tick(now)
        self.rest.stir(now)
        pod = self.host.answering_pod()
        if thing is None:
            unknown = notice(Text("table.tag"), Text("table.unknown_tag"))
            for screen in (pod, PUBLIC) if pod else self._consoles:
                self._consoles[screen].announce([unknown], now, answerable=screen != PUBLIC)
            return pod
        self._sign_until = now + SIGN_SECONDS
        if pod and self._consoles[pod].takes(thing):
            self._act(pod, self._consoles[pod].tap(thing, now))
        elif pod:
            no_use = notice(Text("table.tag"), Text("table.useless_tag"))
            self._consoles[pod].announce([no_use], now, answerable=True)
        return pod

    def tick(self, now: float) -> None:
        host = self.host
        host.now = now
        for console in self._consoles.values():
            console.tick(now)
        if host.claim and now >= host.claim.until:
            host.claim_lapses()
            self.refresh()
        if host.sitting and host.sitting.tick(now):
            self.rest.stir(now)
            self.refresh()
        elif self._leaf_at is not None and now >= self._leaf_at:
            self.refresh()

    def deadline(self) -> float | None:
        """When `tick` or `glows` next has something new."""
        host = self.host
        times = [console.deadline for console in self._consoles.values()]
        times += [self.rest.deadline(host.now), host.claim.until if host.claim else None]
        if self.rest.level(host.now):
            times += [lights.next_change(self.glows(), host.now), self._leaf_at]
        if self._sign_until > host.now:
            times.append(self._sign_until)
        if host.sitting:
            times.append(host.sitting.deadline)
        return min((time for time in times if time is not None), default=None)

    @property
    def busy(self) -> bool:
        """Something more will be shown with no press."""
        sitting = self.host.sitting
        return bool(sitting and (sitting.busy or sitting.errands.busy))

    @property
    def ready_at(self) -> float:
        """From when a press on any pod will count."""
        return max(console.ready_at for console in self._consoles.values())

    def put_secrets_away(self) -> None:
        for console in self._consoles.values():
            console.put_secrets_away()

    def take_thoughts(self) -> list[Job]:
        if not (sitting := self.host.sitting):
            return []
        thoughts, sitting.errands.thoughts = sitting.errands.thoughts, []
        return thoughts

    def page(self, pod: int) -> Page:
        seating, step = self.host.seating, self._consoles[pod].step
        seat = None if pod == PUBLIC else seating.face_of(pod)
        language = seating.language_of(seat) if seat else seating.public_language
        return Page(step.prompt, step.cursor, language, seat, self.host.names)

    def pages(self) -> dict[int, Page]:
        return {pod: self.page(pod) for pod in self._consoles}

    def glows(self) -> Glows:
        step = self._previewed()
        preview = step.choice.glows if step and step.choice else {}
        sign = lights.TAP_SIGN if self.host.now < self._sign_until else {}
        return {**self._glows, **preview, **sign}

    def scene(self) -> Scene:
        host, sitting = self.host, self.host.sitting
        scene = partial(
            Scene,
            host.seating.seats(host.picked),
            host.seating.public_language,
            names=host.names,
            prompt=self._consoles[PUBLIC].step.prompt,
            cue=self._cues.latest,
            muted=not host.settings.sound.on,
            asleep=not self.rest.level(host.now),
        )
        if not sitting:
            return scene(host.picked, host.last_number)
        step = self._previewed()
        choices = step.prompt.choices if step else ()
        return scene(
            sitting.game,
            sitting.number,
            self._public_view,
            sitting.status,
            sitting.rolling,
            places=step.choice.places if step and step.choice else (),
            reach=tuple(dict.fromkeys(place for choice in choices for place in choice.places)),
            paused=sitting.paused is not None,
            dice=self._dice.faces if self._dice else (),
            review=self._review,
        )

    def refresh(self, asked_by: int | None = None) -> None:
        """After anything that may have changed the host."""
        host, sitting = self.host, self.host.sitting
        host.check_phones()
        self._lay_consoles()
        position = (sitting.number, sitting.shown) if sitting else None
        moved_on, self._position = position != self._position, position
        announcements, host.announcements = host.announcements, []
        for pod in sorted(self._consoles, key=lambda pod: pod != asked_by):
            console = self._consoles[pod]
            console.belong_to(host.seating.holder(pod), sitting.number if sitting else None)
            key, prompt = self._task(pod)
            console.refresh(key, prompt, host.now, asked=pod == asked_by)
            if moved_on:
                console.drop_read_notices(host.now)
            console.announce(announcements, host.now, answerable=pod != PUBLIC)
            if pod == asked_by:
                self.on_answer(pod)
        self._cues.listen(sitting)
        self._leaf_at = game_prompts.next_leaf(sitting, host.now) if sitting else None
        if sitting is None:
            self._glows = lights.lobby_glows(host.picked, host.seating.people)
        else:
            self._public_view = sitting.view(None)
            board = sitting.game.lights(self._public_view)
            self._dice = sitting.dice
            self._glows = {**board, **lights.dice_glows(self._dice)}
            wanted = sitting.status.over and host.settings.web.on
            self._review = tuple(sitting.review() or ()) if wanted else ()

    def _lay_consoles(self) -> None:
        """One for each pod, each seated phone and the public screen. A new phone starts afresh."""
        seating = self.host.seating
        keys = {PHONE + seat: phone.key for seat, phone in self.host.phones.items()}
        wanted = (*seating.pods, PUBLIC, *(pod for pod in seating.pod_of.values() if pod > PHONE))
        for pod in list(self._consoles):
            if pod not in wanted or keys.get(pod) != self._phone_keys.get(pod):
                del self._consoles[pod]
        self._phone_keys = keys
        for pod in wanted:
            if pod not in self._consoles:
                self._consoles[pod] = Console(partial(menu, self.host, pod))

    def _act(self, pod: int, then: Play | Run | None) -> None:
        if then is None:
            self.on_answer(pod)
            self._follow_the_cursor(self._consoles[pod].step)
            return
        if isinstance(then, Play):
            assert self.host.sitting
            self.host.sitting.play(then.action, self.host.now)
        else:
            then.command()
        self.refresh(asked_by=pod)

    def _only_wakes(self, event: Press | Hold, now: float) -> bool:
        """Nobody could read what a press on a dark pod would answer."""
        asleep = not self.rest.level(now)
        self.rest.stir(now)
        if isinstance(event, Hold):
            return self._woken_by == Press(event.pod, event.button)
        self._woken_by = event if asleep else None
        if asleep:
            for console in self._consoles.values():
                console.deafen(now)
        return asleep

    def _follow_the_cursor(self, step: OpenPrompt) -> None:
        """In the lobby, the board of the game that someone is looking at lights up."""
        host = self.host
        game_id = step.choice_id if step.prompt.id == "lobby.games" else None
        if game_id in game_ids() and game_id != host.picked.id:
            host.picked = load_game(game_id)
            self._glows = lights.lobby_glows(host.picked, host.seating.people)

    def _previewed(self) -> OpenPrompt | None:
        """The decision that the whole table may watch being made."""
        if (pod := self.host.answering_pod()) is None:
            return None
        console = self._consoles[pod]
        return console.step if console.on_task and not console.step.prompt.secret else None

    def _task(self, pod: int) -> tuple[Hashable, Prompt]:
        host = self.host
        if host.sitting:
            return game_prompts.task(host, host.sitting, pod)
        if pod == PUBLIC:
            return "lobby", game_prompts.with_footnote(host, self._lobby.public(), None)
        return "lobby", self._lobby.prompt(pod)
