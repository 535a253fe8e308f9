"""A phone for `VirtualTable`. It talks to the table as the web server would, with no socket."""

import re
from collections.abc import Callable
from typing import Any

from pi_app.config.naming import player_name_fault, tidy
from pi_app.prompts import Choice, Page, route_to
from pi_app.seats import SEATS, Seat
from pi_app.table.effects import Refusal, Refused
from pi_app.table.events import Answer, Connection, Event, Sit
from pi_app.table.phone_view import PhoneView
from pi_app.words import LANGUAGES, Words


class VirtualPhone:
    """Joins, answers, drops off the network and returns. Get one from `VirtualTable.phone`."""

    def __init__(
        self,
        key: str,
        send: Callable[[Event], Refusal | None],
        view_of: Callable[[str], PhoneView | None],
    ) -> None:
        self.key = key
        self.connected = True
        self._send, self._view_of = send, view_of
        self._has_socket = False
        self._last_view: PhoneView | None = None

    def join(self, seat: Seat | None = None, name: str = "", language: str = "") -> None:
        """Asks for a seat, or for any. In a game, the phone may then wait until someone agrees."""
        if seat not in (None, *SEATS) or language not in ("", *LANGUAGES):
            raise ValueError(f"there is no seat {seat!r} or no language {language!r}")
        if (name := tidy(name)) and player_name_fault(name):
            raise Refused("name")
        self._ask(Sit(self.key, seat, name, language))
        self._open_socket()

    def drop(self) -> None:
        """Loses the connection, as a phone does when it locks. It keeps what it last showed."""
        self._last_view, self.connected = self.view, False
        self._close_socket()

    def reconnect(self) -> None:
        """Comes back with the same token, even after the table has restarted."""
        self.connected = True
        self._open_socket()

    def lose_the_table(self) -> None:
        """Drops a connection whose other end is about to stop, without a word to it."""
        self._last_view, self.connected, self._has_socket = self.view, False, False

    @property
    def view(self) -> PhoneView | None:
        """Returns all that the table has sent this phone, or None if it has no seat."""
        view = self._view_of(self.key) if self.connected else self._last_view
        return None if not view or view.exit else view

    @property
    def exit(self) -> str | None:
        """Returns why this phone has no seat, in the word that a real phone would be sent."""
        view = self._view_of(self.key)
        return view.exit if view else "stranger"

    @property
    def seat(self) -> Seat | None:
        """Returns the seat that this phone plays, or None."""
        return view.seat if (view := self.view) and view.page else None

    @property
    def page(self) -> Page:
        """Returns the prompt that this phone shows."""
        if not (view := self.view) or not view.page:
            raise AssertionError("this phone has no seat")
        return view.page

    def says(self) -> str:
        """Returns the words of the prompt and of every choice, as one line."""
        page = self.page
        prompt, words = page.prompt, Words(page.language, page.names)
        phrases = [prompt.title, prompt.headline, *prompt.lines, *prompt.news]
        phrases += [phrase for choice in prompt.choices for phrase in (choice.label, *choice.lines)]
        return " ".join(words.say(phrase) for phrase in phrases if phrase).replace("\xa0", " ")

    def choices(self) -> dict[str, str]:
        """Returns the label of each choice, by its id."""
        page = self.page
        words = Words(page.language, page.names)
        return {c.id: words.say(c.label).replace("\xa0", " ") for c in page.prompt.choices}

    def choose(self, *labels: str) -> None:
        """Taps, in turn, the first choice whose label matches each regular expression.

        It reads through any lesson that is in the way, and looks inside submenus.
        """
        for label in labels:
            while not self._route(label) and self.page.prompt.id.startswith("lesson."):
                self.pick(self.page.prompt.choices[0].id)
            if not (route := self._route(label)):
                raise AssertionError(f"no {label!r} on {self.says()!r}")
            self.pick(route[-1].id)

    def pick(self, *ids: str) -> None:
        """Taps, in turn, the choice with each id."""
        for id in ids:
            self.send("pick", id)

    def menu(self, *labels: str) -> None:
        """Opens or closes the menu, and then chooses."""
        self.send("menu")
        self.choose(*labels)

    def send(self, do: str, value: str = "", serial: int | None = None) -> None:
        """Sends one of the `/seat` socket's commands, by default with the current serial."""
        command: Any = do
        current = view.serial if (view := self.view) else 0
        self._ask(Answer(self.key, current if serial is None else serial, command, value))

    def _route(self, label: str) -> tuple[Choice, ...]:
        words = Words(self.page.language, self.page.names)
        return route_to(
            self.page.prompt,
            lambda choice: bool(re.search(label, words.say(choice.label).replace("\xa0", " "))),
        )

    def _open_socket(self) -> None:
        self._close_socket()
        self._has_socket = True
        self._send(Connection(self.key, opened=True))

    def _close_socket(self) -> None:
        if self._has_socket:
            self._has_socket = False
            self._send(Connection(self.key, opened=False))

    def _ask(self, event: Event) -> None:
        if not self.connected:
            raise AssertionError("this phone has dropped off the network; reconnect it first")
        if reason := self._send(event):
            raise Refused(reason)
