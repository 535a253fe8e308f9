"""The menus about people: names, text size, who is here, and results."""

from collections.abc import Callable
from functools import partial

from pi_app.model.controllers import Input, Shared
from pi_app.model.results import standings
from pi_app.prompts import Ask, Choice, Prompt, Run, Then, back_choice, booklet, confirmation
from pi_app.seats import Seat
from pi_app.table import notices
from pi_app.table.menus.own_settings import large_text_choice
from pi_app.table.names import player_name
from pi_app.table.players import Player
from pi_app.table.spelling import spelling_prompt
from pi_app.table.state import TableState
from pi_app.text import Phrase, Text, seat_name


def players_choice(state: TableState, device: Input) -> Choice:
    """Returns the item that leads to everything in this file."""
    hint = (Text("players.hint"),)
    return Choice("players", Text("players.title"), Ask(partial(_players, state, device)), hint)


def person(state: TableState, seat: Seat) -> Phrase:
    """Returns what to call whoever sits in a seat: their name, or for a guest the seat's."""
    player = state.people.at(seat)
    return (
        player_name(player)
        if player and player.name
        else Text("players.guest", who=seat_name(seat))
    )


def marks_of_people(state: TableState) -> Phrase:
    """Returns the shapes and numbers of the people's seats, as one short line."""
    return Text("lobby.players", who=tuple(map(seat_name, sorted(state.seating.people))))


def people_and_bots(state: TableState, bots: int) -> Phrase:
    """Returns the people by name and the number of bots, as one sentence."""
    if not (names := tuple(map(seat_name, sorted(state.seating.people)))):
        return Text("lobby.bot_count", count=bots)
    return Text("lobby.with_bots", who=names, count=bots) if bots else marks_of_people(state)


def who_is_here(state: TableState) -> Phrase:
    """Returns everyone at the table in one line, with a note on each who is away."""

    def entry(seat: Seat, player: Player) -> Phrase:
        who = (
            Text("players.short", who=player_name(player))
            if player.name
            else Text("players.mark", who=seat_name(seat))
        )
        return Text("players.one_away", who=who) if state.people.is_away(seat) else who

    return Text("players.here", who=tuple(entry(*seated) for seated in state.people.seated.items()))


def tonight_scores(state: TableState) -> list[tuple[Seat, Player, int]]:
    """Returns each person at the table with their wins this evening, best first."""
    if not state.tonight.has_begun:
        return []
    scores = [(seat, p, state.tonight.wins(p)) for seat, p in state.people.seated.items()]
    return sorted(scores, key=lambda score: -score[2])


def tonight_prompt(state: TableState) -> Prompt:
    """Returns this evening's scores, three people to a page."""
    lines = [
        Text("players.score", who=person(state, seat), count=wins)
        for seat, _, wins in tonight_scores(state)
    ]
    pages = tuple(tuple(lines[at : at + 3]) for at in range(0, len(lines), 3))
    return booklet("players.tonight", Text("players.tonight"), pages or ((Text("players.none"),),))


def name_prompt(state: TableState, device: Input, take: Callable[[str], None], back: int) -> Prompt:
    """Offers the known names that are free, and a new one. `take` is given the one picked."""
    me = state.people.using(device)
    choices = [
        Choice(f"player{player.id}", player_name(player), Run(partial(take, player.name), back))
        for player in state.players.named
        if player != me and state.arrivals.is_available(player)
    ]
    new = Ask(partial(_enter_name, state, device, take, back + 1))
    choices += [Choice("new", Text("players.new_name"), new), back_choice()]
    return Prompt("players.name", Text("players.who"), (Text("players.who_hint"),), tuple(choices))


def _enter_name(
    state: TableState,
    device: Input,
    take: Callable[[str], None],
    back: int,
    renaming: Player | None = None,
) -> Prompt:
    def finish(typed: str) -> Then:
        from pi_app.config.naming import player_name_fault, tidy

        name = tidy(typed)
        known, me = state.players.called(name), state.people.using(device)
        fault: str | None = player_name_fault(name)
        if known and known != me and (renaming or not state.arrivals.is_available(known)):
            fault = "known" if state.arrivals.is_available(known) else "taken"
        if fault:
            lines = (Text(f"players.refused.{fault}"),)
            return Ask(
                lambda: Prompt("players.refused", Text("players.who"), lines, (back_choice(),))
            )

        def accept() -> None:
            state.drafts.discard(device)
            take(name)

        return Run(accept, back)

    if isinstance(device, Shared):
        return spelling_prompt(state.drafts, device, state.people.language_on(device), finish)
    title, text = Text("players.type"), renaming.name if renaming else ""
    return Prompt("players.type", title, (), (back_choice(),), on_text=finish, text=text)


def _players(state: TableState, device: Input) -> Prompt:
    seat, me = state.seating.holder(device), state.people.using(device)
    between_games = not state.matches.in_play
    choices = _own_choices(state, device, seat, me) if seat and me else []
    choices += (_seated(state, other) for other in state.people.seated)
    choices.append(Choice("tonight", Text("players.tonight"), Ask(partial(tonight_prompt, state))))
    choices.append(Choice("results", Text("players.results"), Ask(partial(_results, state))))
    if between_games and len(state.players.named) > 1:
        hint = (Text("players.merge_hint"),)
        choices.append(Choice("merge", Text("players.merge"), Ask(partial(_merge, state)), hint))
    if between_games and state.players.named:
        choices.append(
            Choice("forget", Text("players.forget"), Ask(partial(_forget, state, device)))
        )
    return Prompt("players", Text("players.title"), choices=(*choices, back_choice()))


def _own_choices(state: TableState, device: Input, seat: Seat, me: Player) -> list[Choice]:
    become, choices = partial(state.arrivals.become, device), []
    now = (Text("settings.now", value=person(state, seat)),)
    # In a game, a change of player is a takeover.
    if not (me.name and state.matches.in_play):
        pick = Ask(partial(name_prompt, state, device, become, 1))
        choices.append(
            Choice("name", Text("players.other_name" if me.name else "players.my_name"), pick, now)
        )
    if me.name:
        rename = Ask(
            partial(_enter_name, state, device, partial(state.arrivals.rename, seat), 1, me)
        )
        choices.append(
            Choice("rename", Text("players.rename"), rename, (Text("players.rename_hint"),))
        )
    return [*choices, large_text_choice(state, me)]


def _seated(state: TableState, seat: Seat) -> Choice:
    """Returns one person's line. Between games, anyone may free the seat of one who is away."""
    device, who = state.seating.device(seat), person(state, seat)
    where = notices.played_on(device)
    if not state.people.is_away(seat):
        return Choice(f"seat{seat}", who, None, (where,))
    away = Text("players.is_away", who=who)
    if state.matches.in_play:
        return Choice(f"seat{seat}", who, None, (away,))
    label = Text("players.free", who=seat_name(seat))
    return Choice(f"seat{seat}", label, Run(partial(state.arrivals.free, seat)), (away,))


def _results(state: TableState) -> Prompt:
    by_name = {player.name: player for player in state.players.named}
    pages = tuple(
        (
            player_name(by_name[line.name]),
            Text("players.won_of", count=line.games, wins=line.wins),
            Text("players.streak", streak=line.streak, best=line.best),
        )
        for line in standings((name, player.results) for name, player in by_name.items())
    )
    return booklet(
        "players.results", Text("players.results"), pages or ((Text("players.no_results"),),)
    )


def _pick_player(id: str, players: list[Player], then: Callable[[Player], Prompt]) -> Prompt:
    choices = (Choice(f"player{p.id}", player_name(p), Ask(partial(then, p))) for p in players)
    lines = (Text(f"players.{id}_which"),)
    return Prompt(f"players.{id}", Text("players.title"), lines, (*choices, back_choice()))


def _merge(state: TableState) -> Prompt:
    def into(double: Player) -> Prompt:
        others = [player for player in state.players.named if player.id != double.id]
        return _pick_player("into", others, partial(sure, double))

    def sure(double: Player, kept: Player) -> Prompt:
        # Otherwise one of them would get the other's hand.
        if any({double.id, kept.id} <= state.players_of(game) for game in state.matches.put_aside):
            return booklet("players.two", Text("players.merge"), ((Text("players.two_people"),),))
        lines = (Text("players.merge_sure", who=player_name(double), new=player_name(kept)),)
        return confirmation(
            "players.sure", Text("players.merge"), lines, Run(partial(merge, double, kept), 3)
        )

    def merge(double: Player, kept: Player) -> None:
        state.players.merge(double, kept)

    unseated = [player for player in state.players.named if not state.people.seat_of(player)]
    return _pick_player("merge", unseated, into)


def _forget(state: TableState, device: Input) -> Prompt:
    me = state.people.using(device)

    def forget(player: Player) -> None:
        if player == me:
            state.arrivals.become(device, "")
        state.players.forget(player.id)

    def sure(player: Player) -> Prompt:
        lines = (Text("players.forget_sure", who=player_name(player)),)
        return confirmation(
            "players.sure", Text("players.forget"), lines, Run(partial(forget, player), 2)
        )

    players = [p for p in state.players.named if p == me or not state.people.seat_of(p)]
    return _pick_player("forget", players, sure)
