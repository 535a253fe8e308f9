"""`parlour simulate --bots FILE.py:FUNCTION`, and the guide to it."""

import json
import re
import sys
from pathlib import Path

import pytest

from pi_app.cli import main
from pi_app.cli.replay import position
from pi_app.store.record import load_record
from tests.games.elsewhere import ROOT, files_of, write_files

GUIDE = (ROOT / "docs/develop/writing-a-bot.md").read_text(encoding="utf-8")
LUCKY = files_of(GUIDE)["lucky.py"]
SEATS = {"cluedo": 3, "quintet": 6}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])


@pytest.fixture
def simulate(capsys):
    def simulate(source, game="cluedo", bot="bot.py:choose", games=1):
        Path("bot.py").write_text(source, encoding="utf-8")
        bots = ",".join([bot] + ["novice"] * (SEATS[game] - 1))
        options = ["--seed", "1", "--games", str(games), "--records", "games", "--json"]
        return main(["simulate", game, "--bots", bots, *options]), *capsys.readouterr()

    return simulate


def records():
    return [load_record(path) for path in sorted(Path("games").iterdir())]


@pytest.mark.parametrize("command", re.findall(r"^parlour (simulate .*)", GUIDE, re.M))
def test_the_guides_bots_finish_games_that_replay(command, tmp_path, capsys):
    write_files(tmp_path, files_of(GUIDE))

    assert main([*command.split(), "--games", "3", "--records", "games"]) == 0

    assert re.search(r"1 red +\w+\.py:choose +\d", capsys.readouterr().out)
    assert [match.status.over for match in records()] == [True] * 3
    assert not any(1 in match.status.out for match in records() if "sleuth" in command)


@pytest.mark.parametrize("game", SEATS)
def test_any_legal_action_may_be_returned_and_a_seed_repeats_the_games(simulate, game):
    source = "import random\ndef choose(turn): return random.choice(turn.legal)"

    first = simulate(source, game, games=4)

    assert first[0] == 0
    assert simulate(source, game, games=4) == first
    assert len(records()) == 4  # a different game would have been given another file


@pytest.mark.parametrize("game", SEATS)
def test_a_turn_holds_what_replay_says_and_only_that_seats_view(simulate, game):
    source = (
        "turns = []\ndef choose(turn):\n  turns.append(turn)\n  print('hm')\n  return turn.legal[0]"
    )

    code, out, err = simulate(source, game)

    assert (code, json.loads(out)["bots"]["1"], err[:3]) == (0, "bot.py:choose", "hm\n")
    (match,) = records()
    states = [state for state in match.states if match.game.rules.status(state).to_act == 1]
    assert states
    for turn, state in zip(sys.modules["parlour_bot_0"].turns, states, strict=True):
        assert turn.legal == json.loads(json.dumps(position(match.game, state)["legal"]))
        assert (turn.seat, turn.view) == (1, match.game.rules.view(state, 1))


def test_a_file_may_have_spaces_a_dataclass_and_a_neighbour(simulate, tmp_path):
    source = (
        "from __future__ import annotations\nimport dataclasses\nfrom next_door import choose\n"
        "@dataclasses.dataclass\nclass Plan:\n    room: str\n"
    )
    write_files(tmp_path, {"My bots/next_door.py": LUCKY})
    (tmp_path / "My bots/Bot.py").write_text(source, encoding="utf-16", newline="\r\n")

    assert simulate("", bot=" My bots/Bot.py:choose ")[::2] == (0, "")
    assert len(records()) == 1


def returning(answer):
    return f"def choose(turn):\n    return {answer}"


@pytest.mark.parametrize(
    ("source", "bot", "said"),
    [
        (LUCKY, "nobody.py:choose", "--bots: nobody.py: "),
        (LUCKY, "bot.py", "must name a file and a function"),
        (LUCKY, "bot.py:", "must name a file and a function"),
        (LUCKY, "bot.py:pick", "bot.py has no function pick; it has choose"),
        ("choose = 3", "", "has no function choose"),
        ("\ndef choose(:", "", "SyntaxError: invalid syntax (bot.py, line 2)"),
        ("import sys\nsys.exit(0)", "", "could not be loaded: SystemExit: 0 (bot.py, line 2)"),
        (returning("1 / 0"), "", "game 1 of --seed 1: bot.py:choose, in seat 1 on turn 1, raised"),
        (returning("{}['x']"), "", "KeyError: 'x' (bot.py, line 2)"),
        (returning("None"), "", "illegal action, None: an action is a dict"),
        (returning("{'do': object()}"), "", "an action is a dict"),
        (returning("{}"), "", '"do" must now be "roll"'),
        (returning("{'do': 'deal'}"), "", '"do" must now be "roll"'),
        (returning("{'do': 'roll', 'seat': 2}"), "", '"seat" must now be 1'),
        (returning("{'do': 'roll', 'seat': True}"), "", "true is not a seat"),
        (returning("{'do': 'roll', 'seat': 1, 'why': 1}"), "", 'has no field "why"'),
        (returning("{'do': 'ROLL', 'seat': 1, 'dice': (6, 6)}"), "", 'leave out "dice"'),
        (returning("{'do': 'accuse', 'seat': 1, 'room': 'attic'}"), "", '"attic" is not a room'),
        (
            returning("{**turn.legal[0], **({'to': 'kitchen'} if 'to' in turn.legal[0] else {})}"),
            "",
            "illegal action, {'do': 'move', 'seat': 1, 'to': 'kitchen'}: ",
        ),
    ],
)
def test_a_faulty_bot_is_named_with_the_cause(simulate, source, bot, said):
    code, out, err = simulate(source, bot=bot or "bot.py:choose")

    assert (code, out) == (2, "")
    assert said in err
