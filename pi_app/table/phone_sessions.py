"""Phones as pods. A phone names its choice, and the question that it thinks it is answering."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial

from pi_app.games.notebook import MARKS, NotebookSheet, Result
from pi_app.prompts import Ask, Back, Page, Play, Prompt, Run, Then
from pi_app.seats import Seat
from pi_app.table.console import Console
from pi_app.table.phone_book import Phone, typed_names
from pi_app.table.phone_messages import PHONE, Answer, PhoneView, Refusal, Sit
from pi_app.table.state import Claim, TableState

MOST_MARKS = 200
_MARK_KEY = re.compile(r"[\w:.]{1,40}", re.ASCII)
_PLACE_DEPTH = 2
"""How far below a prompt to look for places: an exact square is a column and then a row."""


@dataclass(frozen=True)
class _QuietDesk:
    """For work that is already off the loop."""

    level: str
    marks: Mapping[str, str]

    def mark(self, key: str, value: str, back: int = 0) -> Then:
        return Back(0)

    def later(self, key: Hashable, work: Callable[[], Result], slot: Hashable = None) -> Result:
        return work()


class PhoneSessions:
    def __init__(
        self,
        host: TableState,
        consoles: Mapping[int, Console],
        act: Callable[[int, Play | Run | None], None],
    ) -> None:
        self._host, self._consoles, self._act = host, consoles, act
        self._serials: dict[Seat, tuple[Hashable, int]] = {}
        self._sheets: dict[Seat, tuple[Hashable, Callable[[], NotebookSheet | None]]] = {}
        self._ways: dict[Seat, tuple[Prompt, dict[str, list[tuple[str, ...]]]]] = {}

    def sit(self, sit: Sit) -> Refusal | None:
        from pi_app.config.naming import clash

        host = self._host
        names = {seat: other.name for seat, other in host.phones.items()}
        # Someone who replaces their lost phone in a game need not type their name again.
        names[sit.seat] = sit.name or (names.get(sit.seat, "") if host.sitting else "")
        phone = Phone(sit.key, names[sit.seat], sit.language)
        if sit.name and clash(host.settings.names + typed_names(names, "seats")):
            return "name"
        if host.sitting is None:
            if host.seating.pod_of.get(sit.seat, PHONE) < PHONE:
                return "taken"
            host.seat_phone(sit.seat, phone)
        elif sit.seat not in host.sitting.match.header.seats:
            return "not_playing"
        elif host.claim:
            return "busy"
        else:
            host.ask_for(Claim(PHONE + sit.seat, sit.seat, phone=phone))
        return None

    def answer(self, answer: Answer) -> Refusal | None:
        host = self._host
        seat = next((s for s, phone in host.phones.items() if phone.key == answer.key), None)
        if seat is None:
            return "stranger"
        host.phone_heard_at = host.now
        pod, console = PHONE + seat, self._consoles[PHONE + seat]
        if answer.do == "mark":
            return self._mark(seat, answer.value)
        if answer.do == "menu":
            console.toggle_menu(host.now)
            if host.sitting and host.sitting.can_undo(seat):
                host.sitting.give_time_to_undo(host.now)
            return None
        if answer.serial != self._serial(seat):
            return "stale"
        if answer.do == "back":
            console.go_back(host.now)
        elif answer.do == "go":
            if not (ways := self._ways_of(seat).get(answer.value)):
                return "choice"
            console.go_by(ways, host.now)
            self._act(pod, None)
        else:
            choice = next((c for c in console.step.prompt.choices if c.id == answer.value), None)
            if choice is None or (answer.do == "pick" and choice.then is None):
                return "choice"
            console.point_at(choice.id, host.now)
            if answer.do == "pick":
                # Even a choice that leaves the question as it was must not be taken twice.
                self._serials[seat] = None, answer.serial
            self._act(pod, console.pick(host.now) if answer.do == "pick" else None)
        return None

    def phone_views(self, pages: Mapping[int, Page]) -> dict[str, PhoneView]:
        host, phone_views = self._host, {}
        for seat, phone in host.phones.items():
            console = self._consoles[PHONE + seat]
            phone_views[phone.key] = PhoneView(
                seat,
                pages[PHONE + seat],
                self._serial(seat),
                console.in_menu,
                console.can_go_back,
                tuple(self._ways_of(seat)),
                host.seating.marks.get(seat, {}),
                self._sheet(seat),
            )
        if host.claim and host.claim.phone:
            phone_views[host.claim.phone.key] = PhoneView(host.claim.seat)
        return phone_views

    def _serial(self, seat: Seat) -> int:
        question = self._consoles[PHONE + seat].question
        asked, serial = self._serials.get(seat, (None, 0))
        self._serials[seat] = question, serial + (question != asked)
        return self._serials[seat][1]

    def _mark(self, seat: Seat, key: str) -> Refusal | None:
        seating = self._host.seating
        marks = seating.marks.get(seat, {})
        room = key in marks or len(marks) < MOST_MARKS
        if not (self._host.sitting and room and _MARK_KEY.fullmatch(key)):
            return "choice"
        now = MARKS.index(marks[key]) if marks.get(key) in MARKS else 0
        self._act(
            PHONE + seat, Run(partial(seating.mark, seat, key, MARKS[(now + 1) % len(MARKS)]))
        )
        return None

    def _sheet(self, seat: Seat) -> Callable[[], NotebookSheet | None]:
        seating, sitting = self._host.seating, self._host.sitting
        if sitting is None:
            return _no_sheet
        desk = _QuietDesk(seating.level_of(seat, sitting.game) or "", seating.marks.get(seat, {}))
        key = sitting.number, sitting.shown, desk
        if seat not in self._sheets or self._sheets[seat][0] != key:
            self._sheets[seat] = key, cache(partial(sitting.game.sheet, sitting.view(seat), desk))
        return self._sheets[seat][1]

    def _ways_of(self, seat: Seat) -> dict[str, list[tuple[str, ...]]]:
        """For each place that this seat's decision can lead to, the choices that get there."""
        console = self._consoles[PHONE + seat]
        root = console.placing
        if root is None:
            return {}
        if seat not in self._ways or self._ways[seat][0] is not root:
            ways: dict[str, list[tuple[str, ...]]] = {}
            for place, way in sorted(_places(root, ()), key=lambda found: len(found[1])):
                # The nearest will do, so that a square is not also offered by column and row.
                if place not in ways or len(ways[place][0]) == len(way):
                    ways.setdefault(place, []).append(way)
            self._ways[seat] = root, ways
        return self._ways[seat][1]


def _no_sheet() -> None:
    return None


def _places(prompt: Prompt, way: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for choice in () if prompt.secret else prompt.choices:
        if isinstance(choice.then, Play):
            yield from ((place, (*way, choice.id)) for place in choice.places)
        elif isinstance(choice.then, Ask) and len(way) < _PLACE_DEPTH:
            yield from _places(choice.then.prompt(), (*way, choice.id))
