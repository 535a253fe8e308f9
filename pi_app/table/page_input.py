"""Applies a web page's answer to a console. It names its choice, and the question it answers."""

from collections.abc import Hashable

from pi_app.prompts import Ask, Choice, Play, Prompt, Run, route_to
from pi_app.table.console import Console
from pi_app.table.effects import Refused


class PageInput:
    """Numbers one page's questions, so that a late answer can be told from a fresh one."""

    def __init__(self) -> None:
        self._serial = 0
        self._question: Hashable = None

    def serial(self, console: Console) -> int:
        """Returns the number of the question that this console shows."""
        if (question := (id(console), console.question)) != self._question:
            self._question, self._serial = question, self._serial + 1
        return self._serial

    def answer(
        self, console: Console, serial: int, do: str, value: str, now: float
    ) -> Play | Run | None:
        """Returns what the answer asks the table to do, if anything. Raises `Refused`."""
        if serial != self.serial(console):
            raise Refused("stale")
        for_lesson = do == "back" or any(c.id == value for c in console.top.prompt.choices)
        if console.in_lesson and not for_lesson:
            with console.past_the_lesson():
                return self._apply(console, do, value, now)
        return self._apply(console, do, value, now)

    def _apply(self, console: Console, do: str, value: str, now: float) -> Play | Run | None:
        route = _route(console, value) if do in ("point", "pick") else ()
        prompt = console.top.prompt
        if do == "back":
            console.go_back(now)
        elif do == "type" and prompt.on_text:
            self._question = None
            return console.enter_text(value, now)
        elif do == "tap" and console.on_task and _leads_on(console.first_prompt, value.split()):
            self._question = None
            while console.can_go_back:
                console.go_back(now)
            for thing in value.split():
                console.tap(thing, now)
        elif do == "point" and route:
            console.point_at(route[0].id, now)
        elif do == "pick" and route and route[-1].then:
            console.point_at(route[0].id, now)
            # Even a choice that leaves the question as it was must not be taken twice.
            self._question = None
            return console.pick_in_submenu(route[-1], now) if route[1:] else console.pick(now)
        elif not (do == "go" and console.point_towards(value, now)):
            raise Refused("choice")
        return None


def things_to_tap(console: Console) -> tuple[str, ...]:
    """Returns the things that a page may tap first, while the task is in sight."""
    if not console.on_task or console.top.prompt.secret:
        return ()
    first = console.first_prompt
    return tuple(thing for thing in first.taps if _leads_on(first, [thing]))


def _route(console: Console, choice_id: str) -> tuple[Choice, ...]:
    """Finds a choice for a client that knows nothing of submenus, or of a secret's kept place."""

    def find() -> tuple[Choice, ...]:
        return route_to(console.top.prompt, lambda choice: choice.id == choice_id)

    if not (route := find()):
        console.leave_resumed_page()
    return route or find()


def _leads_on(prompt: Prompt, things: list[str]) -> bool:
    """Returns whether each tap leads to a public question. So a page's taps play nothing, and a
    refusal does not tell a card that is held from one that is not."""
    for thing in things:
        then = prompt.taps.get(thing)
        if not isinstance(then, Ask) or (prompt := then.prompt()).secret:
            return False
    return bool(things)
