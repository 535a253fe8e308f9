"""Turns one device's presses into choices, and keeps track of what it shows.

A device has a task, which the table sets. A lesson lies on top of that, then notices, then the
menu, and on top of all a question that needs an answer.
The task can change at any moment; the menu closes only when its owner says so, or the device
changes hands. Whatever lay underneath comes back as it was.
A look is a choice that is opened in place of the menu, such as a waiting player's hand.
"""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from pi_app.buttons import Button
from pi_app.prompts import Ask, Back, Choice, Play, Point, Prompt, Run, Then
from pi_app.table.board_paths import Path, shortest_paths
from pi_app.table.dialogue import Dialogue, OpenPrompt
from pi_app.table.lessons import DueLessons
from pi_app.text import Phrase

GUARD = 0.3
"""Seconds before a new prompt can be answered, so that a double press answers only one."""
NOTICE_SECONDS = 10.0
NOTICE_READ = 2.5
"""After this many seconds, a notice makes way for the game as soon as that moves on."""
MOST_NOTICES = 8


class Console:
    """Owns one device's task, notices and menu, and the cursor in each."""

    def __init__(
        self,
        menu: Callable[[], Prompt],
        reading_time: Callable[[], float],
        secret_time: Callable[[], float | None],
    ) -> None:
        """`reading_time` gives the seconds that the top prompt takes to show all its parts, and
        `secret_time` the idle seconds after which a secret closes, if it ever does."""
        self._secret_time = secret_time
        self._lesson: Dialogue | None = None
        self._lessons_put_off = False
        self._menu_root, self._reading_time = menu, reading_time
        self._task = Dialogue(Prompt("none", ""))
        self._task_key: Hashable = None
        self._menu: Dialogue | None = None
        self._urgent: Dialogue | None = None
        self._urgent_key: Hashable = None
        self._paths: tuple[Prompt | None, dict[str, list[Path]]] = None, {}
        self._notices: deque[Dialogue] = deque(maxlen=MOST_NOTICES)
        self._notice_since = 0.0
        self._owner: int | None = None
        self._game: int | None = None
        self._ignore_until = 0.0
        self._answer_from = 0.0
        self._touched = 0.0
        self._before_press: dict[Button, tuple[str, str | None]] = {}
        self._press_left_a_page = False
        self._look: Callable[[], Choice | None] | None = None
        """What is open in place of the menu, if anything."""
        self._look_dialogues: dict[str, Dialogue] = {}

    @property
    def top(self) -> OpenPrompt:
        """Returns the prompt that is being shown."""
        return self._open.top

    @property
    def task(self) -> OpenPrompt:
        """Returns the task's open prompt, even under a notice or the menu."""
        return self._task.top

    @property
    def first_prompt(self) -> Prompt:
        """Returns the prompt that the task starts with."""
        return self._task.stack[0].prompt

    @property
    def on_task(self) -> bool:
        return self._open is self._task

    @property
    def in_menu(self) -> bool:
        return self._open is self._menu

    @property
    def in_lesson(self) -> bool:
        return self._open is self._lesson

    @property
    def must_answer(self) -> bool:
        """Returns whether a question that needs an answer lies over everything else."""
        return self._urgent is not None

    @property
    def can_go_back(self) -> bool:
        return not self._urgent and (not self.on_task or len(self._task.stack) > 1)

    @property
    def question(self) -> Hashable:
        """Returns a value that changes whenever another prompt comes to the top."""
        notice = self._notices[0] if self._reading else None
        lesson = self._lesson if self.in_lesson else None
        key = self._task_key if self.on_task else self._urgent_key or notice or lesson
        return key, len(self._open.stack), self.top.prompt.id

    @property
    def board_paths(self) -> dict[str, list[Path]]:
        """Returns the paths to each place that the task can lead to, while the task is in sight."""
        root = self._task.stack[0].prompt
        in_sight = self.on_task and not self.top.prompt.secret
        if not (in_sight and any(choice.places for choice in root.choices)):
            return {}
        if root is not self._paths[0]:
            self._paths = root, shortest_paths(root)
        return self._paths[1]

    @property
    def ready_at(self) -> float:
        """Returns the time from which any press will count."""
        return max(self._ignore_until, self._answer_from)

    @property
    def deadline(self) -> float | None:
        if self._reading:
            return self._notice_since + NOTICE_SECONDS + self._reading_time()
        if self.top.prompt.secret and (seconds := self._secret_time()):
            return self._touched + seconds + self._reading_time()
        return None

    @property
    def _open(self) -> Dialogue:
        if above := self._urgent or self._menu or (self._notices[0] if self._notices else None):
            return above
        # A lesson waits for whoever is in the middle of answering.
        free = len(self._task.stack) == 1 and not self._lessons_put_off
        return self._lesson if self._lesson and free else self._task

    @property
    def _reading(self) -> bool:
        return bool(self._notices) and not (self._menu or self._urgent)

    def belong_to(self, seat: int | None, game: int | None) -> None:
        """Notes whose console this is. Secrets close when the seat or the game changes."""
        if seat != self._owner:
            self._menu = None
        if (seat, game) != (self._owner, self._game):
            self.close_secrets()
            self._lesson, self._lessons_put_off = None, False
            for dialogue in filter(None, (self._task, self._menu)):
                dialogue.forget_place()
            self._look_dialogues.clear()
        self._owner, self._game = seat, game

    def announce(self, notices: list[Prompt], now: float, *, answerable: bool) -> None:
        """Queues notices. Someone in their menu gets them when they close it."""
        waiting = [notice.top.prompt.lines for notice in self._notices][-1:]
        if not notices or [notice.lines for notice in notices] == waiting:
            return
        self._task.close_secrets(keep_place=True)
        if not self._notices:
            self._notice_since = now
            if not self._menu:
                self.ignore_presses(now)
        self._notices += (Dialogue(n if answerable else replace(n, choices=())) for n in notices)

    def withdraw(self, untrue: Collection[tuple[Phrase, ...]], now: float) -> None:
        """Drops the notices that have these lines, whether they have been read or not."""
        while self._notices and self._notices[0].top.prompt.lines in untrue:
            if self._reading:
                self.ignore_presses(now)
            self._next_notice(now)
        for notice in [n for n in self._notices if n.top.prompt.lines in untrue]:
            self._notices.remove(notice)

    def drop_read_notices(self, now: float) -> None:
        """Drops the notice on top if it has been up for long enough to be read."""
        if self._reading and now >= self._notice_since + max(NOTICE_READ, self._reading_time()):
            self._next_notice(now)
            self.ignore_presses(now)

    def ignore_presses(self, now: float) -> None:
        self._ignore_until = max(self._ignore_until, now + GUARD)

    def set_task(
        self, key: Hashable, task: Prompt, now: float, *, asked: bool, lessons: DueLessons
    ) -> None:
        """Brings the task, the lesson and the menu up to date. A new key starts the task afresh."""
        before = self._question()
        self._update_lesson(lessons, new_task=key != self._task_key)
        if key == self._task_key:
            self._task.rebuild(task)
        else:
            self._task_key, self._task = key, Dialogue(task)
        if self._menu:
            self._menu.rebuild(self._look_root() if self._look else self._menu_root())
            self._end_finished_look()
        if self._question() != before:
            self._answer_from = now + GUARD
            if not asked:
                self.ignore_presses(now)

    def set_urgent(self, key: Hashable, prompt: Prompt | None, now: float) -> None:
        """Lays a question over everything else, brings it up to date, or with None removes it."""
        if prompt and self._urgent and key == self._urgent_key:
            self._urgent.rebuild(prompt)
        elif prompt or self._urgent:
            self._urgent, self._urgent_key = (Dialogue(prompt), key) if prompt else (None, None)
            self._notice_since = self._touched = now
            self.close_secrets()
            self.ignore_presses(now)

    def tick(self, now: float) -> None:
        """Closes a notice or a secret whose time is up."""
        if self.deadline is not None and now >= self.deadline:
            if self._reading:
                self._next_notice(now)
            else:
                self.close_secrets()
            self.ignore_presses(now)

    def press(self, button: Button, now: float) -> Play | Run | None:
        """Takes a press, and returns what it asks the table to do, if anything."""
        self._before_press.pop(button, None)
        self._press_left_a_page = False
        if now < self._ignore_until:
            return None
        self._touched = now
        shown = self.top
        glimpse = shown.prompt.secret and len(shown.prompt.choices) == 1
        if button is Button.OK or glimpse:
            if shown.choice is None or now < self._answer_from:
                return None
            self._press_left_a_page = button is Button.LEFT
            return self._follow(shown.choice.then, now)
        self._before_press[button] = (shown.prompt.id, shown.choice_id)
        self._open.move(-1 if button is Button.LEFT else 1)
        return None

    def hold(self, button: Button, now: float) -> None:
        """Takes a hold: left goes back, and right opens or closes the menu."""
        if button is Button.OK:
            return
        self._touched = now
        prompt_id, choice_id = self._before_press.pop(button, (None, None))
        if prompt_id == self.top.prompt.id:
            self.top.point_at(choice_id)
        if button is Button.RIGHT:
            self.toggle_menu(now)
        elif not self._press_left_a_page:
            self.go_back(now)

    def toggle_menu(self, now: float) -> None:
        if self._urgent:
            return
        self._task.close_secrets()
        self._menu = None if self._menu else Dialogue(self._menu_root())
        self._notice_since = self._touched = now
        self._look = None

    def open_look(self, look: Callable[[], Choice | None], now: float) -> None:
        """Opens what a choice leads to in place of the menu, so that it outlasts the task."""
        self._look, self._touched = look, now
        root = self._look_root()
        if root.choices:
            self._menu = self._look_dialogues.setdefault(root.choices[0].id, Dialogue(root))
            self._menu.back(len(self._menu.stack))
            self._menu.rebuild(root)
            self.pick(now)
        self._end_finished_look()

    def _look_root(self) -> Prompt:
        choice = self._look() if self._look else None
        return Prompt("look", "", choices=(choice,) if choice else ())

    def _end_finished_look(self) -> None:
        if self._look and not (self._menu and len(self._menu.stack) > 1):
            self._menu = self._look = None

    def go_back(self, now: float) -> None:
        self._touched = now
        self._back(1, now)

    def point_at(self, choice_id: str, now: float) -> None:
        self._touched = now
        self.top.point_at(choice_id)

    def keep_open(self, now: float) -> None:
        """Counts as a press for the timeout of a secret."""
        self._touched = now

    def pick(self, now: float) -> Play | Run | None:
        return self._follow(self.top.choice.then if self.top.choice else None, now)

    def pick_in_submenu(self, choice: Choice, now: float) -> Play | Run | None:
        """Picks a choice of a submenu as if it were listed here. Going back returns here."""
        return self._follow(choice.then, now, shortcut=choice.id)

    def leave_resumed_page(self) -> None:
        """Goes up to the first page of a secret that has just reopened further down."""
        self._open.leave_resumed_page()

    @contextmanager
    def past_the_lesson(self) -> Iterator[None]:
        """Puts lessons off until the next task, unless what is done meanwhile raises an error."""
        before, self._lessons_put_off = self._lessons_put_off, True
        try:
            yield
        except Exception:
            self._lessons_put_off = before
            raise

    def point_towards(self, place: str, now: float) -> bool:
        """Points at the next choice that leads to a place, and returns whether there is one."""
        if not (paths := self.board_paths.get(place)):
            return False
        here = tuple(shown.choice_id for shown in self._task.stack)
        *through, last = paths[
            next((n + 1 for n, path in enumerate(paths) if path == here), 0) % len(paths)
        ]
        self._task.back(len(self._task.stack))
        for choice_id in through:
            self.point_at(choice_id, now)
            self.pick(now)
        self.point_at(last, now)
        return True

    def enter_text(self, text: str, now: float) -> Play | Run | None:
        """Answers a prompt that takes a text."""
        assert self.top.prompt.on_text
        return self._follow(self.top.prompt.on_text(text), now)

    def takes(self, thing: str) -> bool:
        """Returns whether the task has a use for a tag on this thing."""
        return thing in self._task.top.prompt.taps

    def tap(self, thing: str, now: float) -> Play | Run | None:
        """Answers the task with a tag, whatever lay on top of it.

        The guard does not apply: a tap is never a slip of the thumb, and it names its own answer.
        """
        then = self._task.top.prompt.taps[thing]
        self._menu, self._touched = None, now
        self._notices.clear()
        self._lessons_put_off = True
        if isinstance(then, Point):
            self._task.point_at_next(then.choices)
            self._answer_from = now + GUARD
            return None
        return self._follow(then, now, thing)

    def _follow(
        self, then: Then | None, now: float, tapped: str | None = None, shortcut: str | None = None
    ) -> Play | Run | None:
        if then is None:
            return None
        self._answer_from = now + GUARD
        if isinstance(then, Ask):
            self._open.enter(self.top.below(then), tapped, shortcut)
            return None
        if isinstance(then, Back):
            self._back(then.steps, now)
            return None
        if isinstance(then, Run) and then.back:
            self._back(then.back, now)
        return then

    def _back(self, steps: int, now: float) -> None:
        if self._urgent:
            return
        if self._reading:
            self._next_notice(now)
        elif self._menu and steps >= len(self._menu.stack):
            self._menu, self._notice_since = None, now
        elif self.in_lesson and steps >= len(self._open.stack):
            self._lessons_put_off = True
        else:
            self._open.back(steps)
        self._end_finished_look()

    def _update_lesson(self, lessons: DueLessons, *, new_task: bool) -> None:
        """Keeps the open lesson until it has been read, or is of no use to a new task."""
        current = self._lesson.stack[0].prompt.id if self._lesson else None
        due = [prompt.id for prompt in lessons.prompts]
        if not current or not lessons.wanted(current) or (new_task and current not in due):
            self._lesson = Dialogue(lessons.prompts[0]) if due else None
        if new_task:
            self._lessons_put_off = False

    def _next_notice(self, now: float) -> None:
        self._notices.popleft()
        self._notice_since = now

    def close_secrets(self) -> None:
        """Closes every secret. One that is reopened at once shows the page that it was on."""
        for dialogue in filter(None, (self._task, self._menu)):
            dialogue.close_secrets(keep_place=True)
        self._end_finished_look()

    def _question(self) -> Hashable:
        """Returns a value that changes whenever OK would come to mean something else."""
        return self.question, self.top.choice_id
