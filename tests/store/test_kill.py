"""kill -9 in mid-game, again and again on one folder. PARLOUR_KILLS says how many times."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from random import Random

import pytest

from pi_app.store.reading import health, read_history
from tests.store.shelf import read_game

KILLS = int(os.environ.get("PARLOUR_KILLS", "4"))
SEED = int(os.environ.get("PARLOUR_KILL_SEED", "1"))
TABLE = Path(__file__).with_name("doomed_table.py")


def play_until_killed(arguments, stored, delay):
    """What the table showed. The delay runs from the first action that it adds."""
    shown = []
    with subprocess.Popen([sys.executable, TABLE, *arguments], stdout=subprocess.PIPE) as table:
        stuck, killer = threading.Timer(120, table.kill), threading.Timer(delay, table.kill)
        stuck.start()
        for line in table.stdout:
            if line.endswith(b"\n"):
                shown.append(json.loads(line))
                if len(shown[-1].get("actions", ())) > stored and killer.ident is None:
                    killer.start()
        stuck.cancel()
    assert killer.ident, "the table never played on"
    assert sys.platform == "win32" or table.returncode == -9
    return shown


@pytest.mark.long
def test_nothing_shown_is_lost_or_rolled_again(tmp_path):
    rng, state, number, kept = Random(SEED), tmp_path / "state", 0, None
    for _ in range(KILLS):
        arguments = [state]
        if kept is None:
            number, kept = number + 1, []
            seats = [1, 2, 3, 4, 5, 6]
            header = {"format": 1, "game": rng.choice(["cluedo", "quintet"]), "seats": seats}
            header["bots"] = dict.fromkeys(seats, "novice")
            arguments.append(tmp_path / "new.jsonl")
            arguments[1].write_text(json.dumps(header))
        shown = play_until_killed(arguments, len(kept), rng.uniform(0, 0.25))

        match = read_game(state, number).match
        actions = match.record()[1:]
        assert actions[: len(kept)] == kept
        for sight in shown:
            assert sight["number"] == number
            if "actions" in sight:
                assert sight["actions"] == actions[: len(sight["actions"])]
                assert len(sight["actions"]) >= len(kept)
            else:
                story = list(map(repr, match.game.story(match.view(None))))
                assert sight["story"] == story[: len(sight["story"])]
        kept = None if match.status.over else actions
    assert read_history(state).total == number
    assert (health(state).problems, health(state).kept) == ((), ())
