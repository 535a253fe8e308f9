"""The service's folder, read by someone who cannot write to it."""

import json
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from pi_app.games.entries import Acted, Undone
from pi_app.store.journal import Journal
from tests.store.shelf import FIRST, RECORD, SECOND, contents, stock

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs users and file modes")

# A first run as ourselves does the imports: the other user may have no way into this Python.
EXPORT = """
import contextlib, io, os, resource, sys
import pi_app.cli
with contextlib.redirect_stdout(io.StringIO()):
    pi_app.cli.main(["export", "1", "--state-dir", sys.argv[1]])
    pi_app.cli.main(["history", "--state-dir", sys.argv[1]])
if os.getuid() == 0:
    os.setgroups([]), os.setgid(65534), os.setuid(65534)
if "full" in sys.argv:
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))  # not a byte can be written, anywhere
    with contextlib.redirect_stdout(io.StringIO()):
        assert pi_app.cli.main(["history", "--state-dir", sys.argv[1]]) == 0
sys.exit(pi_app.cli.main(["export", "1", "--state-dir", sys.argv[1]]))
"""
POWER_CUT = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute(f"PRAGMA journal_mode = {sys.argv[2]}")
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE entries SET body = zeroblob(5000)")
os._exit(0)
"""


@pytest.fixture
def folder():
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        stock(Path(name), 1)
        yield Path(name)


def exported(folder, disk="roomy"):
    before = contents(folder)
    command = [sys.executable, "-c", EXPORT, folder, disk]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stderr == ""
    assert contents(folder) == before
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_while_the_table_runs_and_once_it_has_stopped(folder):
    with closing(Journal(folder)) as journal:
        journal.write([Undone(1, 5)])
        assert exported(folder) == RECORD[:6]
        journal.write([Acted(1, action) for action in RECORD[6:]])
        assert exported(folder) == RECORD
    assert exported(folder) == RECORD


@pytest.mark.parametrize("index", ["missing", "empty"])
def test_on_a_full_disk_where_the_logs_have_no_index(folder, index):
    with closing(Journal(folder)) as journal:
        journal.write([Undone(1, 5)])
        left = contents(folder)
    for name, data in left.items():
        if not name.endswith("-shm"):
            (folder / name).write_bytes(data)
        elif index == "empty":
            (folder / name).touch()
    assert exported(folder, "full") == RECORD[:6]


@pytest.mark.parametrize(("mode", "log"), [("WAL", "wal"), ("TRUNCATE", "journal")])
def test_after_a_power_cut_in_the_middle_of_a_write(folder, mode, log):
    for name in (FIRST, SECOND):
        subprocess.run([sys.executable, "-c", POWER_CUT, folder / name, mode], check=True)
        assert (folder / f"{name}-{log}").stat().st_size
    assert exported(folder) == RECORD
    with closing(Journal(folder)) as journal:
        assert journal.load(1).match.record() == RECORD
        assert not journal.recovered
