"""`parlour replay`: a record's story for people, or its positions for programs."""

import argparse
import json
from pathlib import Path
from typing import Any

from pi_app.errors import ParlourError
from pi_app.games.match import Match
from pi_app.games.protocol import AnyGame
from pi_app.seats import SEATS, STYLES, Seat
from pi_app.store.record import load_record
from pi_app.text import Names, Renamed, Text, seat_name
from pi_app.words import LANGUAGES, Words, find_language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record (.jsonl)")
    parser.add_argument("--json", action="store_true", help="print the position after each line")
    parser.add_argument(
        "--seat",
        type=int,
        metavar="N",
        help="as this seat saw it: its cards, and with --json its odds",
    )
    parser.add_argument(
        "--lang",
        type=lambda typed: find_language(typed) or typed,
        choices=LANGUAGES,
        default="en",
        help="the story's language",
    )
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="settings whose names the story should use"
    )


def run(args: argparse.Namespace) -> int:
    match = load_record(args.file)
    if args.seat is not None and args.seat not in match.header.seats:
        seats = ", ".join(map(str, match.header.seats))
        raise ParlourError(f"{args.file}: seat {args.seat} is not playing; the seats are {seats}")
    if args.json:
        for state in match.states:
            print(json.dumps(position(match.game, state, args.seat)))
    else:
        typed = match.header.players.items()
        players = tuple(
            Renamed(f"players.{STYLES[seat].id}", name, name) for seat, name in typed if name
        )
        _tell(match, args.seat, Words(args.lang, _names(args.config) + players))
    return 0


def _names(config: Path | None) -> Names:
    if config is None:
        return ()
    from pi_app.app.settings import load_settings

    return load_settings(config).names


def position(game: AnyGame, state: Any, seat: Seat | None = None) -> dict[str, Any]:
    rules = game.rules
    status = rules.status(state)
    pawns = rules.pawns(rules.view(state, None))
    return {
        "to_act": status.to_act,
        "over": status.over,
        "winner": status.winner,
        "pawns": {str(seat): list(pawns[seat]) for seat in SEATS},
        "legal": [dict(action) for action in rules.legal(state)],
        **(game.analysis(rules.view(state, seat)) if seat else {}),
    }


def _tell(match: Match, seat: Seat | None, words: Words) -> None:
    players = tuple(map(seat_name, match.header.seats))
    print(words.say(Text("replay.heading", game=Text(f"{match.game.id}.title"), players=players)))
    if seat is not None:
        print(words.say(Text("replay.seen_by", who=seat_name(seat))))
    print()
    for sentence in match.game.story(match.view(seat)):
        print(words.say(sentence))
    if match.status.over and (findings := match.game.review(match.states)):
        print(f"\n{words.say(Text('table.review'))}")
        for finding in findings:
            print("-", words.say(finding).replace("\n", " "))
    ending = "replay.finished" if match.status.over else "replay.unfinished"
    print()
    print(words.say(Text(ending, count=len(match.actions))))
