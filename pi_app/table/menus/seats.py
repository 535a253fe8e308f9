"""The prompts about who plays a seat in a game: asking for one, agreeing, and who is away."""

from dataclasses import replace
from functools import partial

from pi_app.model.controllers import Device, Input, Pod, Shared
from pi_app.prompts import CLOSE_MENU, Ask, Back, Choice, Prompt, Run, back_choice, confirmation
from pi_app.seats import Seat
from pi_app.table.live_match import LiveMatch
from pi_app.table.names import ASKER, OWNER, player_name
from pi_app.table.notices import played_on
from pi_app.table.state import TableState
from pi_app.table.takeovers import Takeover
from pi_app.text import Phrase, Text, seat_name


def seats_prompt(state: TableState, live: LiveMatch, device: Input) -> Prompt:
    """Lists the seats that this device does not play, each with what can be asked of it."""
    others: list[Choice] = []
    start = 0
    for seat in live.match.header.seats:
        if (controller := state.seating.controller(seat)) == device:
            continue
        if state.people.is_away(seat):
            line = Text("players.is_away", who=seat_name(seat))
        else:
            line = played_on(controller)
        if device == Pod(seat):
            start = len(others)
        ask = Ask(partial(_one_seat, state, live, device, seat))
        others.append(Choice(str(seat), Text("table.seat", who=seat_name(seat)), ask, (line,)))
    lines = (Text("table.seats_hint"),)
    return Prompt("seats", Text("table.seats"), lines, (*others, back_choice()), start)


def away_prompt(
    state: TableState, live: LiveMatch, device: Input, seat: Seat, wait: Back | None = None
) -> Prompt:
    """Offers to wait for a player who is away, to let a bot play, or to take their seat."""
    lines = (Text("players.is_away", who=seat_name(seat)),)
    to_bot = Run(lambda: state.takeovers.give_to_bot(seat, state.now), CLOSE_MENU)
    choices = (
        Choice("wait", Text("players.wait"), wait),
        Choice("bot", Text("table.let_bot"), to_bot, (Text("players.until_back"),)),
        *_take_choices(state, live, device, seat),
    )
    at_their_pod = device == Pod(seat) and not state.seating.holder(device)
    return Prompt("away", Text("table.seats"), lines, choices, start=2 if at_their_pod else 0)


def missing_choices(state: TableState, live: LiveMatch, device: Input) -> list[Choice]:
    """Returns a choice for each player who is away from a paused game."""
    return [
        Choice(
            f"away{seat}",
            Text("players.missing", who=seat_name(seat)),
            Ask(partial(away_prompt, state, live, device, seat, Back())),
            (Text("players.missing_hint"),),
        )
        for seat in sorted(state.seating.people)
        if state.people.is_away(seat) and state.seating.device(seat) != device
    ]


def request_prompt(state: TableState, request: Takeover, device: Device) -> Prompt:
    """Returns what a device shows while a request waits. The asker may cancel it."""
    cancel = Run(lambda: state.takeovers.answer("cancelled", state.now))
    choices = (Choice("cancel", Text("table.cancel"), cancel),) if device == request.asker else ()
    title = Text("players.asking", seconds=state.takeovers.seconds_left)
    return Prompt("claim", title, (_wish(request),), choices, announcement=True)


def consent_prompt(state: TableState, device: Device) -> Prompt | None:
    """Returns the question for a device that may answer the open request."""
    takeovers = state.takeovers
    if not (request := takeovers.open) or device not in takeovers.judges():
        return None
    choices = (
        Choice("no", Text("common.no"), Run(lambda: takeovers.answer("declined", state.now))),
        Choice("yes", Text("common.yes"), Run(lambda: takeovers.answer("yes", state.now))),
    )
    title = Text("players.agree", seconds=takeovers.seconds_left)
    return Prompt("claim.judge", title, (_wish(request),), choices, announcement=True)


def _wish(request: Takeover) -> Phrase:
    asker: Phrase = ASKER
    if request.new_pod:
        asker = Text("usb.a_new_pod")
    elif not request.name:
        pod = request.asker.number if isinstance(request.asker, Pod) else 0
        asker = Text("players.a_pod" if pod else "players.a_guest", pod=pod)
    wish = "players.wants_bot" if request.for_bot else "players.wants_seat"
    # While a bot stands in, the hand is still its player's.
    return Text(wish, asker=asker, who=replace(seat_name(request.seat), player=OWNER))


def _one_seat(state: TableState, live: LiveMatch, device: Input, seat: Seat) -> Prompt:
    choices = _take_choices(state, live, device, seat)
    if seat in state.seating.people:
        me = state.people.using(device)
        wish = Takeover(device, seat, True, me.name if me else "")
        choices.append(_request(state, "to_bot", Text("table.to_bot"), wish))
    title = Text("table.seat", who=seat_name(seat))
    return Prompt("seat", title, (Text("table.announced"),), (*choices, back_choice()))


def _take_choices(state: TableState, live: LiveMatch, device: Input, seat: Seat) -> list[Choice]:
    if not isinstance(device, Shared):  # a phone plays one seat
        return []
    id = "share" if isinstance(device, Pod) and state.seating.seats_on(device) else "take"
    choices = [_request(state, id, Text(f"table.{id}"), Takeover(device, seat))]
    place = live.places.by_seat.get(seat)
    if place and (player := state.players.find(place.player)) and player.name:
        label = Text("table.i_am", who=player_name(player))
        choices.insert(0, _request(state, "mine", label, Takeover(device, seat, name=player.name)))
    return choices


def _request(state: TableState, id: str, label: Phrase, wish: Takeover) -> Choice:
    who = seat_name(wish.seat)
    lines = (Text(f"table.{'take' if id == 'mine' else id}_sure", who=who),)
    yes = Run(lambda: state.takeovers.ask(wish, state.now), CLOSE_MENU)
    return Choice(
        id, label, Ask(partial(confirmation, id, Text("table.seat", who=who), lines, yes))
    )
