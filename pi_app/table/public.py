"""The lights, the sounds and the scene: all that the table shows to everyone."""

from dataclasses import replace

from pi_app.model.controllers import Bot, Pod, PublicScreen, Shared, Touchscreen
from pi_app.model.glow import Glows
from pi_app.model.results import standings
from pi_app.seats import SEATS, Seat
from pi_app.table import lights, notebooks
from pi_app.table.consoles import Consoles
from pi_app.table.cues import Cues
from pi_app.table.dialogue import OpenPrompt
from pi_app.table.effects import PlaySounds
from pi_app.table.menus.players import tonight_scores
from pi_app.table.scene import OpenRequest, Scene, Score, SeatView
from pi_app.table.state import TableState

RESULTS_SHOWN = 20


class PublicOutput:
    """Builds the lights and the scene from the public view, once for each change of the state."""

    _scene: Scene
    _board: Glows

    def __init__(self, state: TableState, consoles: Consoles) -> None:
        self._state, self._consoles = state, consoles
        self._cues = Cues()

    def rebuild(self) -> None:
        """Works out the board and the scene again, and asks for any sound that is due."""
        state, live = self._state, self._state.live
        if (cue := self._cues.listen(live)) and state.settings.sound.on:
            state.outbox.add(PlaySounds(cue.sounds))
        self._scene = Scene(
            tuple(map(self._seat_view, SEATS)),
            state.people.public_language,
            state.matches.picked,
            state.matches.last_number,
            names=state.public_names(),
            request=self._request(),
            tonight=tuple(Score(seat, p.name, wins) for seat, p, wins in tonight_scores(state)),
            results=tuple(
                standings((p.name, p.results) for p in state.players.named)[:RESULTS_SHOWN]
            ),
            cue=self._cues.latest,
            muted=not state.settings.sound.on,
        )
        if live is None:
            self._board = lights.lobby_glows(state.matches.picked, state.seating.people)
            return
        view, dice = live.view(None), live.dice
        self._board = {**live.game.lights(view), **lights.dice_glows(dice)}
        if state.settings.lights.chip == "gpio":
            self._board = {**self._board, **lights.turn_glows(live.status)}
        self._scene = replace(
            self._scene,
            number=live.number,
            view=view,
            roller=dice.seat if dice else None,
            roll_turn=dice.turn if dice else 0,
            abandoned=state.matches.abandoned,
            handovers=live.places.handovers,
            turn_starts=state.turn_starts.of(live.match, live.shown),
            status=live.status,
            rolling=live.rolling,
            paused=live.paused is not None,
            awaits_ok=live.ok.waiting,
            chores=() if live.status.over or live.skipping else live.chores,
            skipped=live.skipped,
            dice=dice.faces if dice else (),
        )
        if live.status.over and state.settings.web.on:
            self._scene = replace(self._scene, review=tuple(notebooks.review(live) or ()))

    def glows(self) -> Glows:
        """Returns the board's lights, with the acting player's current choice laid over them."""
        deciding = self._open_decision()
        return {**self._board, **(deciding.choice.glows if deciding and deciding.choice else {})}

    def scene(self, *, asleep: bool) -> Scene:
        """Returns what any page may show."""
        deciding = self._open_decision()
        choices = deciding.prompt.choices if deciding else ()
        return replace(
            self._scene,
            prompt=self._consoles[PublicScreen()].top.prompt,
            places=deciding.choice.places if deciding and deciding.choice else (),
            reach=tuple(dict.fromkeys(place for choice in choices for place in choice.places)),
            asleep=asleep,
        )

    def _open_decision(self) -> OpenPrompt | None:
        """Returns the decision that the whole table may watch being made, if there is one."""
        if (device := self._state.answering_device()) is None:
            return None
        console = self._consoles[device]
        return console.top if console.on_task and not console.top.prompt.secret else None

    def _request(self) -> OpenRequest | None:
        takeovers = self._state.takeovers
        if not (request := takeovers.open):
            return None
        return OpenRequest(request.seat, request.name, request.for_bot, takeovers.seconds_left)

    def _seat_view(self, seat: Seat) -> SeatView:
        state, controller = self._state, self._state.seating.controller(seat)
        player, live = state.people.at(seat), state.matches.in_play
        place = live.places.by_seat.get(seat) if live else None
        replaced = state.players.find(place.player) if place and place.stand_in else None
        return SeatView(
            seat,
            state.people.language(player) if player else state.people.language_on(Pod(seat)),
            player is not None,
            bot=controller.level if isinstance(controller, Bot) else None,
            pod=controller.number if isinstance(controller, Pod) else None,
            notebook=state.people.level(seat, state.matches.picked),
            phone=player is not None and not isinstance(controller, Shared),
            touch=isinstance(controller, Touchscreen),
            name=player.name if player else "",
            away=state.people.is_away(seat),
            stand_in=replaced.name if replaced else None,
        )
