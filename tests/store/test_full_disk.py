"""A disk that is really full: a small tmpfs, in a mount namespace of its own."""

import shutil
import subprocess
import sys

import pytest

from tests.store.shelf import RECORD, read_game, stock

PLAY = """
import contextlib, pathlib, shutil, sys
from pi_app.games.entries import Acted
from pi_app.store.journal import Journal
from tests.store.shelf import RECORD

state, disk = map(pathlib.Path, sys.argv[1:])
folder = shutil.copytree(state, disk / "state")
with contextlib.suppress(OSError):
    (disk / "filler").write_bytes(bytes(3_000_000))
journal = Journal(folder)
assert len(journal.memory().current.match.actions) == 3
journal.write([Acted(2, RECORD[4])])
journal.settle()
assert not journal.saving
(disk / "filler").unlink()
journal.settle()
assert journal.saving
journal.close()
shutil.rmtree(state)
shutil.copytree(folder, state)
"""


def test_a_table_starts_on_a_full_disk_and_saves_once_there_is_room(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = 'mount -t tmpfs -o size=2m tmpfs "$0" && exec "$@"'
    on_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, disk]
    if not shutil.which("unshare") or subprocess.run([*on_disk, "true"]).returncode:
        pytest.skip("this user may not mount a tmpfs")
    stock(tmp_path / "state", 1)

    subprocess.run([*on_disk, sys.executable, "-c", PLAY, tmp_path / "state", disk], check=True)

    assert read_game(tmp_path / "state", 2).match.record() == RECORD[:5]
