"""Plays, kills the table, breaks the disk and spoils one file at a time, in a seeded order.

PARLOUR_STORE_SEEDS says how many such runs there are.
"""

import os
import shutil
from random import Random

import pytest

from pi_app.devices.virtual.disk import Disk
from pi_app.games.entries import Acted, Began, Ended, Marked, Noted, PutAside, Resumed, Undone
from pi_app.store.journal import Journal
from pi_app.store.reading import health, read_record
from tests.store.shelf import FIRST, RECORD, SECOND, contents, flip

SEEDS = int(os.environ.get("PARLOUR_STORE_SEEDS", "12"))
NOTHING = {"games": {}, "marks": {}, "current": None, "notes": {}}


class Household:
    """Keeps what the store should hold after each write, to compare it with at each start."""

    def __init__(self, root, rng):
        self.root, self.rng, self.runs = root, rng, 0
        self.folder = root / "0"
        self.disk = Disk(self.folder)
        self.states = [NOTHING]
        self.saved = self.in_both = 0
        """The latest state that was shown as saved, and the latest that both files had."""
        self.harmed = None
        self.older = []
        self.journal = Journal(self.folder, self.disk.connect)

    def play(self):
        for _ in range(self.rng.choice([1, 2, 30])):
            entries, state = self.next_write(self.states[-1])
            self.states.append(state)
            self.write(entries)

    def next_write(self, state):
        games, number, luck = state["games"], state["current"], self.rng.random()
        if number is None:
            unfinished = [n for n, count in games.items() if count < len(RECORD) - 1]
            if unfinished and luck < 0.5:
                number = self.rng.choice(unfinished)
                return [Resumed(number)], state | {"current": number}
            number = len(games) + 1
            entries = [Began(number, RECORD[0]), Acted(number, RECORD[1])]
            return entries, state | {"games": games | {number: 1}, "current": number}
        if luck < 0.03:
            return [PutAside(number, 1)], state | {"current": None}
        if luck < 0.1:
            mark = str(len(self.states))
            marks = state["marks"] | {number: {1: {"rope": mark}}}
            return [Marked(number, 1, "rope", mark)], state | {"marks": marks}
        count = games[number] + 1
        if luck < 0.15 and count > 2:
            return [Undone(number, count - 2)], state | {"games": games | {number: count - 2}}
        entries, state = [Acted(number, RECORD[count])], state | {"games": games | {number: count}}
        if count == len(RECORD) - 1:
            entries += [Ended(number, 1), Noted("player.1", number)]
            state |= {"current": None, "notes": {"player.1": number}}
        return entries, state

    def write(self, entries=()):
        self.journal.write(entries)
        if self.journal.saving:
            self.saved = len(self.states) - 1

    def rest(self):
        """A few quiet seconds on a working disk, which must mend everything."""
        self.disk.mend()
        self.write()
        assert self.journal.saving
        self.journal.settle()
        self.in_both = self.saved
        if self.harmed:
            # Harm that nothing has tripped over is for the check that follows a start.
            self.restart(kill=False)
            self.journal.settle()
        assert health(self.folder).problems == ()
        self.harmed = None
        self.older.append(contents(self.folder))

    def break_disk(self):
        self.rng.choice([self.disk.fill, self.disk.make_read_only, self.disk.mend])()

    def harm(self):
        if self.harmed:
            return
        names = [p.name for p in self.folder.iterdir() if ".damaged" not in p.name and p.is_file()]
        path = self.folder / self.rng.choice(sorted([*names, FIRST, SECOND]))
        size, how = path.stat().st_size, self.rng.choice(["flip", "cut", "stale", "gone", "shut"])
        if how == "flip" and size:
            flip(path, self.rng.randrange(self.rng.choice([min(100, size), size])), size % 7)
        elif how == "cut" and size:
            os.truncate(path, self.rng.choice([self.rng.randrange(size), max(0, size - 4096)]))
        elif how == "stale" and self.older:
            path.write_bytes(self.rng.choice(self.older).get(path.name, b""))
        else:
            path.unlink()
            if how == "shut":
                path.mkdir()
        self.harmed = path.name
        print("harm:", how, path.name)

    def restart(self, kill=True, harm=False):
        old, self.runs = self.folder, self.runs + 1
        if kill:
            self.folder = shutil.copytree(old, self.root / str(self.runs))
        self.journal.close()
        if not kill and self.journal.saving:
            self.saved = len(self.states) - 1
        if harm:
            self.harm()
        self.journal = Journal(self.folder, self.disk.connect)
        found = self.found()
        main_is_harmed = self.harmed and self.harmed.startswith(FIRST)
        allowed = self.states[self.in_both if main_is_harmed else self.saved :]
        if found not in allowed:
            # A write that was read back from a damaged file may stop after its action.
            last = found["current"]
            assert main_is_harmed
            assert found["games"].get(last) == len(RECORD) - 1, (found, allowed[-1])
            self.journal.write([Ended(last, 1), Noted("player.1", last)])
            found |= {"current": None, "notes": {"player.1": last}}
            assert found in allowed
        at = len(self.states) - 1 - self.states[::-1].index(found)
        del self.states[at + 1 :]
        self.saved, self.in_both = min(self.saved, at), min(self.in_both, at)

    def found(self):
        memory, games, marks = self.journal.memory(), {}, {}
        assert memory.unreadable is None
        for number in range(1, memory.last_number + 1):
            saved = self.journal.load(number)
            games[number] = len(saved.match.actions)
            assert saved.match.record() == RECORD[: games[number] + 1]
            marks |= {number: saved.marks} if saved.marks else {}
        won = sum(count == len(RECORD) - 1 for count in games.values())
        current = memory.current and memory.current.number
        won -= games.get(current) == len(RECORD) - 1
        assert memory.wins == ({"cluedo": {1: won}} if won else {})
        return {"games": games, "marks": marks, "current": current, "notes": memory.notes}


@pytest.mark.long
@pytest.mark.parametrize("seed", range(SEEDS))
def test_whatever_was_shown_as_saved_survives(tmp_path, seed):
    rng = Random(seed)
    home = Household(tmp_path, rng)
    steps = {
        "play": home.play,
        "rest": home.rest,
        "disk": home.break_disk,
        "retry": home.write,
        "harm": home.harm,
        "kill": home.restart,
        "kill and harm": lambda: home.restart(harm=True),
        "stop and harm": lambda: home.restart(kill=False, harm=True),
    }
    try:
        for name in [*rng.choices(list(steps), [8, 4, 2, 1, 1, 1, 2, 1], k=40), "rest", "kill"]:
            print(name)
            steps[name]()
    finally:
        home.journal.close()
    for number, count in home.states[-1]["games"].items():
        assert read_record(home.folder, number) == RECORD[: count + 1]
