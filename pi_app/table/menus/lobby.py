"""The prompts before a game: take a seat, pick a game, fill up with bots, start."""

from collections import defaultdict
from functools import partial

from pi_app.games import game_ids, load_game
from pi_app.games.entries import GameSummary
from pi_app.games.match import REAL_DICE, Header
from pi_app.games.protocol import (
    AnyGame,
    bot_level_hint,
    bot_level_name,
    game_blurb,
    game_title,
    option_clash,
)
from pi_app.games.registry import find_game
from pi_app.model.controllers import Input, Phone, Pod, Shared
from pi_app.prompts import Ask, Back, Choice, Prompt, Run, Then, back_choice, booklet, confirmation
from pi_app.seats import SEATS, Seat
from pi_app.table.dialogue import OpenPrompt
from pi_app.table.effects import LoadGame
from pi_app.table.menus import line_up
from pi_app.table.menus.players import (
    marks_of_people,
    name_prompt,
    people_and_bots,
    players_choice,
    who_is_here,
)
from pi_app.table.menus.table_menu import language_choice, language_choices
from pi_app.table.names import player_name
from pi_app.table.notices import invitation
from pi_app.table.state import TableState
from pi_app.table.stored_seating import read_part
from pi_app.text import Name, Phrase, Text, seat_name

_GAMES_PROMPT = "lobby.games"
_PAIR = 2


def game_under_cursor(shown: OpenPrompt) -> AnyGame | None:
    """Returns the game that someone is looking at in the lobby's list, if any."""
    return find_game(shown.choice_id or "") if shown.prompt.id == _GAMES_PROMPT else None


class Lobby:
    """Owns the options and the bots that have been picked for the next game."""

    def __init__(self, state: TableState) -> None:
        self._state, self._seating = state, state.seating
        self._options: defaultdict[str, set[str]] = defaultdict(set)
        self._levels: dict[Seat, str] = {}
        self._bots_wanted: dict[str, int] = {}

    def prompt(self, device: Input) -> Prompt:
        """Returns the list of games, or on a pod with nobody at it, the offer to join."""
        if isinstance(device, Shared) and not self._seating.holder(device):
            return self._welcome(device)
        return self._games(device)

    def public(self) -> Prompt:
        """Returns the public screen's prompt, which says how to join and who has."""
        lines, news = self._who_is_here()
        if to := self._state.hardware.invitation:
            lines = (Text("lobby.invite_phones"), *invitation(to), *lines)
            return Prompt("lobby.public", "Parlour", lines, news=news)
        lines, headline = (Text("lobby.invite"), *lines), None if news else "Parlour"
        return Prompt("lobby.public", Text("lobby.welcome"), lines, headline=headline, news=news)

    def _who_is_here(self) -> tuple[tuple[Phrase, ...], tuple[Phrase, ...]]:
        """Returns a prompt's lines and news. Six names may not fit, so they go in the news."""
        people = self._state.people
        if any(player.name or people.is_away(seat) for seat, player in people.seated.items()):
            return (), (who_is_here(self._state),)
        return ((marks_of_people(self._state),) if people.seated else ()), ()

    def _welcome(self, pod: Shared) -> Prompt:
        state, language = self._state, self._state.people.language_on(pod)
        others = [c for c in language_choices(state.people, pod) if c.id != language]
        if (seat := state.arrivals.seat_for_pod(pod)) is None:
            return Prompt("lobby.no_seat", "Parlour", (Text("players.full"),))
        join = partial(state.arrivals.join_at_pod, seat, pod)
        by_name = Ask(partial(name_prompt, state, pod, join, 1))
        return Prompt(
            f"lobby.welcome.{language}",
            "Parlour",
            (
                Text("lobby.this_seat", who=Name(seat_name(seat).key, "players.nobody")),
                Text("lobby.buttons"),
            ),
            (
                Choice("join", Text("lobby.join"), Run(join)),
                *others,
                Choice("name", Text("players.my_name"), by_name),
            ),
        )

    def _games(self, device: Input) -> Prompt:
        state, people = self._state, self._seating.people
        choices = [
            Choice(id, game_title(id), Ask(partial(self._line_up, id)), _line(game_blurb(id)))
            for id in game_ids()
        ]
        if state.matches.put_aside:
            choices.append(
                Choice("resume", Text("lobby.resume"), Ask(partial(self._put_aside, device)))
            )
        choices += [language_choice(state, device), players_choice(state, device)]
        if len(people) < len(SEATS) and isinstance(device, Shared):
            share = Ask(partial(self._share, device))
            choices.append(Choice("share", Text("lobby.share"), share, (Text("lobby.share_hint"),)))
        leave = Run(partial(state.arrivals.leave, device))
        choices.append(Choice("stand", Text("lobby.stand"), leave))
        start = game_ids().index(state.matches.picked.id)
        lines, news = self._who_is_here()
        return Prompt(_GAMES_PROMPT, Text("lobby.pick"), lines, tuple(choices), start, news=news)

    def _share(self, pod: Shared) -> Prompt:
        choices = tuple(
            Choice(
                str(seat),
                Text("table.seat", who=seat_name(seat)),
                Run(partial(self._state.arrivals.join_at_pod, seat, pod), back=1),
            )
            for seat in self._free_seats()
        )
        lines = (Text("lobby.which_seat"),)
        return Prompt("lobby.share", Text("lobby.share"), lines, (*choices, back_choice()))

    def _put_aside(self, device: Input) -> Prompt:
        choices = (self._saved_game(game, device) for game in self._state.matches.put_aside)
        return Prompt("lobby.resume", Text("lobby.resume"), choices=(*choices, back_choice()))

    def _saved_game(self, game: GameSummary, device: Input) -> Choice:
        label = Text("lobby.saved", game=game_title(game.game), number=game.number)
        if not find_game(game.game):
            return Choice(str(game.number), label, None, (Text("lobby.not_installed"),))
        load: Then = Run(partial(self._state.outbox.add, LoadGame(game.number)))
        me, known = self._state.people.using(device), "players" in game.seating
        if isinstance(device, Phone) and known and me and me.id not in self._state.players_of(game):
            load = Ask(partial(confirmation, "resume", label, (Text("players.not_yours"),), load))
        when = Text("players.saved", turn=max(1, game.turn), day=game.day or Text("lobby.just_now"))
        return Choice(str(game.number), label, load, (self._players_of(game), when))

    def _players_of(self, game: GameSummary) -> Phrase:
        ids, old_names = read_part(game.seating, "players"), read_part(game.seating, "names")

        def one(seat: Seat) -> Phrase:
            if (player := self._state.players.find(ids.get(seat))) and player.name:
                return Text("players.short", who=player_name(player))
            if not ids and seat in old_names:
                return Text("players.short", who=Name(f"players.game{game.number}_{seat}"))
            return Text("players.mark", who=seat_name(seat))

        seats = sorted(ids or set(game.seats) - set(read_part(game.seating, "bots")))
        return Text("players.list", who=tuple(map(one, seats or game.seats)))

    def _free_seats(self) -> list[Seat]:
        """Returns first the seats with no pod, which leaves the pods to people who come late."""
        free = set(SEATS) - self._seating.people
        pods = set(self._seating.pods) - self._state.hardware.usb.unplugged
        return sorted(free, key=lambda seat: (Pod(seat) in pods, seat))

    def _line_up(self, game_id: str) -> Prompt:
        game = load_game(game_id)
        people, bots = self._seating.people, self._bots(game)
        if len(people) not in range(game.rules.seat_counts.stop):
            too_many = Text("lobby.too_many", count=game.rules.seat_counts[-1])
            return Prompt("lobby.full", game_title(game_id), (too_many,), (back_choice(),))
        title, choices = game_title(game_id), [self._start(game, bots)]
        if game.rules.seat_counts.start == _PAIR < game.rules.usual_seats and len(people) <= _PAIR:
            for_two = Text("lobby.for_two", game=title)
            if len(people) + len(bots) == _PAIR:
                title = for_two
            else:
                # Once picked it leaves the list, which puts the cursor back on Start.
                fewest = Run(partial(self._bots_wanted.__setitem__, game.id, 0))
                hint = Text("lobby.no_bots" if len(people) == _PAIR else "lobby.one_bot")
                choices.append(Choice("two", for_two, fewest, (hint,)))
        if len(self._bot_counts(game)) > 1:
            label = Text("lobby.bot_count", count=len(bots))
            choices.append(Choice("bots", label, Ask(partial(self._how_many, game))))
        if bots and len(game.bots) > 1:
            levels = set(bots.values())
            now = bot_level_name(game, levels.pop()) if len(levels) == 1 else Text("lobby.mixed")
            label = Text("lobby.level", level=now)
            choices.append(Choice("level", label, Ask(partial(self._how_good, game))))
        options = Choice("options", Text("lobby.options"), Ask(partial(self._switches, game)))
        choices.append(options)
        if game.rule_book:
            rules = Ask(partial(booklet, "rules", Text("lobby.rules"), game.rule_book))
            choices.append(Choice("rules", Text("lobby.rules"), rules))
        lines = (people_and_bots(self._state, len(bots)),)
        return Prompt(f"lobby.{game_id}", title, lines, (*choices, back_choice()))

    def _start(self, game: AnyGame, bots: dict[Seat, str]) -> Choice:
        state, label, on = self._state, Text("lobby.start"), sorted(self._options[game.id])
        seats = tuple(sorted(self._seating.people | bots.keys()))
        header = Header(game, seats, bots, dict.fromkeys(on, True))
        if reason := line_up.why_not(state, header):
            return Choice("start", label, None, (reason,))
        names = tuple(_option(game, id, "name") for id in on)
        line = Text("lobby.with", options=names) if on else Text("lobby.holds")
        return Choice("start", label, Run(lambda: state.matches.start(header, state.now)), (line,))

    def _switches(self, game: AnyGame) -> Prompt:
        on = self._options[game.id]

        def switch(id: str) -> Choice:
            label = Text("lobby.on" if id in on else "lobby.off", option=_option(game, id, "name"))
            if clash := _clash(game, id, on):
                return Choice(id, label, None, clash)
            flip = Run(partial(on.symmetric_difference_update, {id}))
            return Choice(id, label, flip, (_option(game, id, "hint"),))

        choices = map(switch, (*(option.id for option in game.options), REAL_DICE))
        done = Choice("done", Text("lobby.done"), Back(), (Text("lobby.switches"),))
        return Prompt("lobby.options", Text("lobby.options"), choices=(*choices, done))

    def _how_many(self, game: AnyGame) -> Prompt:
        counts = self._bot_counts(game)
        choices = tuple(
            Choice(
                str(count),
                Text("lobby.bot_count", count=count),
                Run(partial(self._bots_wanted.__setitem__, game.id, count), back=1),
            )
            for count in counts
        )
        return Prompt(
            "lobby.how_many",
            Text("lobby.how_many"),
            (Text("lobby.bots_fill"),),
            choices,
            start=counts.index(len(self._bots(game))),
        )

    def _how_good(self, game: AnyGame) -> Prompt:
        """Offers one level for all the bots, and each bot's own, which OK steps through."""
        levels, bots = list(game.bots), self._bots(game)
        choices = [
            Choice(
                level,
                Text("lobby.all", level=bot_level_name(game, level)),
                Run(partial(self._levels.update, dict.fromkeys(SEATS, level)), back=1),
                _line(bot_level_hint(game, level)),
            )
            for level in levels
        ]
        for seat, level in bots.items():
            stronger = {seat: levels[(levels.index(level) + 1) % len(levels)]}
            label = Text("lobby.one", who=seat_name(seat), level=bot_level_name(game, level))
            change = Run(partial(self._levels.update, stronger))
            choices.append(Choice(str(seat), label, change, (Text("lobby.one_hint"),)))
        choices.append(Choice("done", Text("lobby.done"), Back()))
        return Prompt("lobby.how_good", Text("lobby.how_good"), choices=tuple(choices))

    def _bot_counts(self, game: AnyGame) -> range:
        people, seats = len(self._seating.people), game.rules.seat_counts
        return range(max(0, seats.start - people), max(1, seats.stop - people))

    def _bots(self, game: AnyGame) -> dict[Seat, str]:
        counts = self._bot_counts(game)
        usual = game.rules.usual_seats - len(self._seating.people)
        if not line_up.bots_can_play(self._state, game, self._options[game.id]):
            usual = 0
        count = min(max(self._bots_wanted.get(game.id, usual), counts[0]), counts[-1])
        wishes = {seat: level for seat, level in self._levels.items() if level in game.bots}
        weakest = next(iter(game.bots))
        return {seat: wishes.get(seat, weakest) for seat in sorted(self._free_seats()[:count])}


def _line(phrase: Phrase | None) -> tuple[Phrase, ...]:
    return (phrase,) if phrase else ()


def _clash(game: AnyGame, id: str, on: set[str]) -> tuple[Phrase, ...]:
    """Returns the lines that say why this option cannot join those that are on, if it cannot."""
    for option in game.options:
        for ruled_out in option.rules_out:
            other = {option.id: ruled_out, ruled_out: option.id}.get(id)
            if other and other in on:
                not_with = Text("lobby.not_with", option=_option(game, other, "name"))
                return not_with, *_line(option_clash(game, option))
    return ()


def _option(game: AnyGame, id: str, what: str) -> Phrase:
    return Text(f"lobby.real_dice_{what}" if id == REAL_DICE else f"{game.id}.options.{id}.{what}")
