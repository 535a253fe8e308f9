"""Takes phones' requests to the table, and works out what each phone is shown."""

from collections.abc import Hashable

from pi_app.model.controllers import Phone
from pi_app.prompts import Play, Run
from pi_app.table import notebooks
from pi_app.table.consoles import Consoles
from pi_app.table.effects import Refused
from pi_app.table.events import Answer, Sit
from pi_app.table.page_input import PageInput
from pi_app.table.phone_view import PhoneView
from pi_app.table.state import TableState


class PhoneSessions:
    """Owns each phone's view."""

    def __init__(self, state: TableState, consoles: Consoles) -> None:
        self._state, self._consoles = state, consoles
        self._inputs: dict[Phone, PageInput] = {}
        self._unseated: tuple[Hashable, dict[str, PhoneView]] = None, {}
        self.views: dict[str, PhoneView] = {}
        """What each phone that the table knows may be sent, by its key."""

    def sit(self, sit: Sit) -> None:
        """Seats a phone or, in a game, asks for the seat. Raises `Refused`."""
        state, phone = self._state, Phone(sit.key)
        known = state.arrivals.claimed_player(phone, sit.name)
        language = (
            known.language if sit.keep_language and known and known.language else sit.language
        )
        if state.matches.abandoned and not (sit.seat or state.takeovers.place_of(known)):
            state.matches.close()  # a newcomer need not take someone's hand to start a game
            state.arrivals.free_the_gone()
        if state.matches.in_play:
            state.takeovers.ask_by_phone(phone, sit.seat, sit.name, language, state.now)
        else:
            state.arrivals.join_by_phone(phone, sit.seat, sit.name, language)
        state.presence.see(phone, state.now)

    def connect(self, phone: Phone) -> None:
        """Counts a phone as present, and puts its player back where the rules allow."""
        state = self._state
        state.presence.connect(phone)
        if state.matches.in_play:
            state.takeovers.come_back(phone, state.now)
        else:
            state.arrivals.come_back(phone)

    def answer(self, answer: Answer) -> Play | Run | None:
        """Returns what the answer asks the table to do, if anything. Raises `Refused`."""
        state, phone, now = self._state, Phone(answer.key), self._state.now
        if answer.do == "cancel":
            if not (request := state.takeovers.open) or request.asker != phone:
                raise Refused("stale")
            return Run(lambda: state.takeovers.answer("cancelled", now))
        if not state.seating.holder(phone):
            raise Refused("stranger")
        console, page = self._consoles[phone], self._inputs.setdefault(phone, PageInput())
        if answer.do == "mark":
            seat = state.viewer(phone)
            if not (state.live and seat and state.live.marks.step(seat, answer.value)):
                raise Refused("choice")
        elif answer.do == "menu":
            console.toggle_menu(now)
        else:
            return page.answer(console, answer.serial, answer.do, answer.value, now)
        return None

    def update_views(self) -> None:
        """Brings `views` up to date with the consoles."""
        state, phones = self._state, self._state.seating.phones
        views = dict(self._unseated_views())
        if (request := state.takeovers.open) and isinstance(request.asker, Phone):
            language = request.language or state.people.language(None)
            views[request.asker.key] = PhoneView(request.seat, name=request.name, language=language)
        self._inputs = {phone: self._inputs.get(phone) or PageInput() for phone in phones.values()}
        for seat, phone in phones.items():
            console, page = self._consoles[phone], self._consoles.page(phone)
            live, viewer, player = state.live, state.viewer(phone), state.people.at(seat)
            views[phone.key] = PhoneView(
                seat,
                page,
                self._inputs[phone].serial(console),
                console.in_menu,
                console.can_go_back,
                tuple(console.board_paths),
                live.marks.of(viewer) if live and viewer else {},
                notebooks.sheet(state, live, viewer) if live and viewer else None,
                console.must_answer,
                player.name if player else "",
                page.language,
            )
        self.views = views

    def _unseated_views(self) -> dict[str, PhoneView]:
        """Returns, for each phone that the table knows, who it is and why it might have no seat."""
        state, live = self._state, self._state.matches.in_play
        exits, places = state.presence.exits, live.places.by_seat if live else {}
        key = state.players.revision, tuple(exits.items()), tuple(places.items())
        if key != self._unseated[0]:
            own = {
                p.id: s for s, place in places.items() if (p := state.players.find(place.player))
            }
            views = {phone.key: PhoneView(None, exit=why) for phone, why in exits.items()}
            for player in state.players.with_phones:
                views[player.phone] = PhoneView(
                    own.get(player.id) if live else player.seat,
                    name=player.name,
                    language=state.people.language(player),
                    exit=exits.get(Phone(player.phone), "stranger"),
                )
            self._unseated = key, views
        return self._unseated[1]
