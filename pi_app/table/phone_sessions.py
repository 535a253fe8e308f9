"""Takes phones' requests to their consoles, and works out what each phone is shown."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from pi_app.model.controllers import Phone, Pod
from pi_app.prompts import Ask, Play, Prompt, Run
from pi_app.table import notebooks
from pi_app.table.console import Console
from pi_app.table.consoles import Consoles
from pi_app.table.effects import Refusal
from pi_app.table.events import Answer, Sit
from pi_app.table.notices import notice
from pi_app.table.phone_view import PhoneView
from pi_app.table.players import as_names
from pi_app.table.state import TableState
from pi_app.table.takeovers import Takeover
from pi_app.text import Text, seat_name

_PLACE_DEPTH = 2
"""How far below a prompt to look for places: an exact square is a column and then a row."""

Path = tuple[str, ...]
"""The ids of the choices that lead down from a prompt."""


class PhoneRefused(Exception):
    """A phone's request changes nothing, for this reason."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass
class _Session:
    """One seated phone's serial number, and the places that its prompt leads to."""

    serial: int = 0
    _question: Hashable = None
    _prompt: Prompt | None = None
    paths: dict[str, list[Path]] = field(default_factory=dict)

    def follow(self, console: Console) -> None:
        if console.question != self._question:
            self._question, self.serial = console.question, self.serial + 1
        if (prompt := console.board_prompt) is not self._prompt:
            self._prompt, self.paths = prompt, _shortest_paths(prompt) if prompt else {}

    def use_up_serial(self) -> None:
        self._question = None


class PhoneSessions:
    """Owns each seated phone's session. A phone names its choice and the question it answers."""

    def __init__(self, state: TableState, consoles: Consoles) -> None:
        self._state, self._consoles = state, consoles
        self._sessions: dict[Phone, _Session] = {}
        self.views: dict[str, PhoneView] = {}
        """What each phone may be sent, by its key."""

    def sit(self, sit: Sit) -> None:
        """Seats a new phone or, in a game, opens a takeover. Raises `PhoneRefused`."""
        from pi_app.games.naming import clash

        state, live, phone = self._state, self._state.live, Phone(sit.key)
        names = state.players.typed_names
        # Someone who replaces their lost phone in a game need not type their name again.
        names[sit.seat] = name = sit.name or (names.get(sit.seat, "") if live else "")
        if sit.name and clash(state.settings.names + as_names(tuple(names.items()), "seats")):
            raise PhoneRefused("name")
        if live is None:
            if isinstance(before := state.seating.controller(sit.seat), Pod):
                raise PhoneRefused("taken")
            state.players.sit_at_phone(sit.seat, phone, name, sit.language)
            if before:
                said = Text("table.taken_phone", who=seat_name(sit.seat))
                state.outbox.announce(notice(Text("table.seats"), said))
        elif sit.seat not in live.match.header.seats:
            raise PhoneRefused("not_playing")
        elif state.takeovers.open:
            raise PhoneRefused("busy")
        else:
            state.takeovers.ask(Takeover(phone, sit.seat, False, name, sit.language), state.now)

    def answer(self, answer: Answer) -> Play | Run | None:
        """Returns what the answer asks the table to do, if anything. Raises `PhoneRefused`."""
        state, phone, now = self._state, Phone(answer.key), self._state.now
        if (seat := state.seating.holder(phone)) is None:
            raise PhoneRefused("stranger")
        state.takeovers.phone_heard(now)
        console, session = self._consoles[phone], self._session(phone)
        if answer.do == "mark":
            if not (state.live and state.matches.marks.step(seat, answer.value)):
                raise PhoneRefused("choice")
        elif answer.do == "menu":
            console.toggle_menu(now)
        elif answer.serial != session.serial:
            raise PhoneRefused("stale")
        elif answer.do == "back":
            console.go_back(now)
        elif answer.do == "go":
            if answer.value not in session.paths:
                raise PhoneRefused("choice")
            console.point_along_next(session.paths[answer.value], now)
        else:
            choice = next((c for c in console.top.prompt.choices if c.id == answer.value), None)
            if choice is None or (answer.do == "pick" and choice.then is None):
                raise PhoneRefused("choice")
            console.point_at(choice.id, now)
            if answer.do == "pick":
                # Even a choice that leaves the question as it was must not be taken twice.
                session.use_up_serial()
                return console.pick(now)
        return None

    def update_views(self) -> None:
        """Brings `views` up to date with the consoles."""
        state, phones = self._state, self._state.seating.phones
        self._sessions = {phone: self._session(phone) for phone in phones.values()}
        views = {}
        for seat, phone in phones.items():
            console, session = self._consoles[phone], self._sessions[phone]
            views[phone.key] = PhoneView(
                seat,
                self._consoles.page(phone),
                session.serial,
                console.in_menu,
                console.can_go_back,
                tuple(session.paths),
                state.matches.marks.of(seat),
                notebooks.sheet(state, state.live, seat) if state.live else None,
            )
        if (request := state.takeovers.open) and isinstance(request.asker, Phone):
            views.setdefault(request.asker.key, PhoneView(request.seat))
        self.views = views

    def _session(self, phone: Phone) -> _Session:
        session = self._sessions.setdefault(phone, _Session())
        session.follow(self._consoles[phone])
        return session


def _shortest_paths(prompt: Prompt) -> dict[str, list[Path]]:
    """Returns, for each place that a decision can lead to, the shortest paths that get there."""
    paths: dict[str, list[Path]] = {}
    for place, path in sorted(_places(prompt, ()), key=lambda found: len(found[1])):
        # Only the shortest, so that a square is not also offered by column and row.
        if place not in paths or len(paths[place][0]) == len(path):
            paths.setdefault(place, []).append(path)
    return paths


def _places(prompt: Prompt, path: Path) -> Iterator[tuple[str, Path]]:
    for choice in () if prompt.secret else prompt.choices:
        if isinstance(choice.then, Play):
            yield from ((place, (*path, choice.id)) for place in choice.places)
        elif isinstance(choice.then, Ask) and len(path) < _PLACE_DEPTH:
            yield from _places(choice.then.prompt(), (*path, choice.id))
