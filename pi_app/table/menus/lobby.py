"""Before a game: take a seat, pick a game, fill up with bots, start."""

from collections import defaultdict
from functools import partial

from pi_app.games import game_ids, load_game
from pi_app.games.match import REAL_DICE, Header
from pi_app.games.protocol import AnyGame
from pi_app.prompts import Ask, Back, Choice, Prompt, Run, back_choice
from pi_app.seats import SEATS, Seat
from pi_app.table.menus.table_menu import language_choice, language_choices
from pi_app.table.notices import invitation
from pi_app.table.phone_messages import PHONE
from pi_app.table.state import Fetch, TableState
from pi_app.text import Phrase, Text, seat_name


class Lobby:
    def __init__(self, host: TableState) -> None:
        self._host = host
        self._options: defaultdict[str, set[str]] = defaultdict(set)
        self._levels: dict[Seat, str] = {}
        self._bots_wanted: dict[str, int] = {}

    def prompt(self, pod: int) -> Prompt:
        return self._games(pod) if self._host.seating.holder(pod) else self._welcome(pod)

    def public(self) -> Prompt:
        people = self._host.seating.people
        lines = (Text("lobby.invite"), *([_players(people)] if people else []))
        if to := self._host.invitation:
            lines = (Text("lobby.invite_phones"), *invitation(to), *lines[1:])
            return Prompt("lobby.public", "Parlour", lines)
        return Prompt("lobby.public", Text("lobby.welcome"), lines, headline="Parlour")

    def _welcome(self, seat: Seat) -> Prompt:
        seating = self._host.seating
        join = Choice("join", Text("lobby.join"), Run(partial(seating.seat_person, seat, seat)))
        others = [c for c in language_choices(seating, seat) if c.id != seating.language_of(seat)]
        return Prompt(
            f"lobby.welcome.{seating.language_of(seat)}",
            "Parlour",
            (Text("lobby.this_seat", who=seat_name(seat)), Text("lobby.buttons")),
            (join, *others),
        )

    def _games(self, pod: int) -> Prompt:
        seating = self._host.seating
        games = [
            Choice(
                game.id,
                Text(f"{game.id}.title"),
                Ask(partial(self._line_up, game)),
                (Text(f"{game.id}.blurb"),),
            )
            for game in map(load_game, game_ids())
        ]
        if self._host.aside:
            games.append(Choice("resume", Text("lobby.resume"), Ask(self._put_aside)))
        others = [language_choice(seating, seating.face_of(pod))]
        if len(seating.people) < len(SEATS) and pod < PHONE:
            share = Ask(partial(self._share, pod))
            others.append(Choice("share", Text("lobby.share"), share, (Text("lobby.share_hint"),)))
        others.append(Choice("stand", Text("lobby.stand"), Run(partial(seating.clear, pod))))
        return Prompt(
            "lobby.games",
            Text("lobby.pick"),
            (_players(seating.people),),
            (*games, *others),
            start=game_ids().index(self._host.picked.id),
        )

    def _share(self, pod: int) -> Prompt:
        seating = self._host.seating
        choices = tuple(
            Choice(
                str(seat),
                Text("table.seat", who=seat_name(seat)),
                Run(partial(seating.seat_person, seat, pod), back=1),
            )
            for seat in self._free_seats()
        )
        lines = (Text("lobby.which_seat"),)
        return Prompt("lobby.share", Text("lobby.share"), lines, (*choices, back_choice()))

    def _put_aside(self) -> Prompt:
        choices = tuple(
            Choice(
                str(game.number),
                Text("lobby.saved", game=Text(f"{game.game}.title"), number=game.number),
                Run(partial(self._host.request, Fetch(game.number))),
                (game.day or Text("lobby.just_now"), _players(set(game.seats))),
            )
            for game in self._host.aside
        )
        return Prompt("lobby.resume", Text("lobby.resume"), choices=(*choices, back_choice()))

    def _free_seats(self) -> list[Seat]:
        """Seats with no pod come first, which leaves the pods to people who come late."""
        seating = self._host.seating
        return sorted(set(SEATS) - seating.people, key=lambda seat: (seat in seating.pods, seat))

    def _line_up(self, game: AnyGame) -> Prompt:
        people, bots = self._host.seating.people, self._bots(game)
        lines = [_players(people)]
        if bots:
            lines.append(Text("lobby.bots", who=tuple(map(seat_name, bots))))
        if len(people) not in range(game.rules.seat_counts.stop):
            too_many = Text("lobby.too_many", count=game.rules.seat_counts[-1])
            return Prompt("lobby.full", Text(f"{game.id}.title"), (too_many,), (back_choice(),))
        choices = [self._start(game, bots)]
        if len(self._bot_counts(game)) > 1:
            label = Text("lobby.bot_count", count=len(bots))
            choices.append(Choice("bots", label, Ask(partial(self._how_many, game))))
        if bots and len(game.bots) > 1:
            levels = set(bots.values())
            now = _level(levels.pop()) if len(levels) == 1 else Text("lobby.mixed")
            label = Text("lobby.level", level=now)
            choices.append(Choice("level", label, Ask(partial(self._how_good, game))))
        options = Choice("options", Text("lobby.options"), Ask(partial(self._switches, game)))
        choices += [options, back_choice()]
        return Prompt(f"lobby.{game.id}", Text(f"{game.id}.title"), tuple(lines), tuple(choices))

    def _start(self, game: AnyGame, bots: dict[Seat, str]) -> Choice:
        host, label, on = self._host, Text("lobby.start"), sorted(self._options[game.id])
        by_tag = any(option.bots_need_reader and option.id in on for option in game.options)
        if bots and by_tag and not host.has_reader:
            return Choice("start", label, None, (Text("lobby.people_only"),))
        seats = tuple(sorted(host.seating.people | bots.keys()))
        start = Run(partial(host.begin, Header(game, seats, bots, dict.fromkeys(on, True))))
        names = tuple(_option(game, id, "name") for id in on)
        line = Text("lobby.with", options=names) if on else Text("lobby.holds")
        return Choice("start", label, start, (line,))

    def _switches(self, game: AnyGame) -> Prompt:
        on = self._options[game.id]
        choices = tuple(
            Choice(
                id,
                Text("lobby.on" if id in on else "lobby.off", option=_option(game, id, "name")),
                Run(partial(on.symmetric_difference_update, {id})),
                (_option(game, id, "hint"),),
            )
            for id in (*(option.id for option in game.options), REAL_DICE)
        )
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
        """One level for all, or each bot's own, which OK steps through."""
        levels, bots = list(game.bots), self._bots(game)
        choices = [
            Choice(
                level,
                Text("lobby.all", level=_level(level)),
                Run(partial(self._levels.update, dict.fromkeys(SEATS, level)), back=1),
                (Text(f"lobby.{level}_hint"),),
            )
            for level in levels
        ]
        for seat, level in bots.items():
            stronger = {seat: levels[(levels.index(level) + 1) % len(levels)]}
            label = Text("lobby.one", who=seat_name(seat), level=_level(level))
            change = Run(partial(self._levels.update, stronger))
            choices.append(Choice(str(seat), label, change, (Text("lobby.one_hint"),)))
        choices.append(Choice("done", Text("lobby.done"), Back()))
        return Prompt("lobby.how_good", Text("lobby.how_good"), choices=tuple(choices))

    def _bot_counts(self, game: AnyGame) -> range:
        people, seats = len(self._host.seating.people), game.rules.seat_counts
        return range(max(0, seats.start - people), max(1, seats.stop - people))

    def _bots(self, game: AnyGame) -> dict[Seat, str]:
        counts = self._bot_counts(game)
        count = min(max(self._bots_wanted.get(game.id, 0), counts[0]), counts[-1])
        wishes = {seat: level for seat, level in self._levels.items() if level in game.bots}
        weakest = next(iter(game.bots))
        return {seat: wishes.get(seat, weakest) for seat in sorted(self._free_seats()[:count])}


def _level(level: str) -> Phrase:
    return Text(f"lobby.{level}")


def _option(game: AnyGame, id: str, what: str) -> Phrase:
    return Text(f"lobby.real_dice_{what}" if id == REAL_DICE else f"{game.id}.options.{id}.{what}")


def _players(people: set[Seat]) -> Phrase:
    return Text("lobby.players", who=tuple(map(seat_name, sorted(people))))
