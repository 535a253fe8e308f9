"""`backup` and `restore`: to a new card, over a used one, and from files that are no backup."""

import json
import os
import zipfile
from contextlib import closing
from random import Random

import pytest

from pi_app.games.entries import Acted, Noted
from pi_app.store.journal import Journal
from pi_app.store.reading import health, read_history, read_notes, read_record
from pi_app.store.rows import Row
from pi_app.system import paths
from tests.store.shelf import FIRST, RECORD, SECOND, spoil_page, sql, stock

FILES = {
    "state/tags.csv": b"tag,thing\nAB:CD:EF:01,cluedo.card.rope\n",
    "state/invite-code": b"0123456789\n",
    "etc/parlour.toml": b'# Ours\r\n[table]\r\nnames = "house.toml"\r\n',
    "etc/house.toml": b'[rooms]\nstudy = "Den"\n',
    "etc/hotspot.toml": b'name = "Attic"\npassword = "rope-in-the-hall"\n',
}


def at(card):
    return "--state-dir", card / "state", "--config", card / "etc/parlour.toml"


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def old(tmp_path):
    stock(tmp_path / "old/state", 6)
    (tmp_path / "old/etc").mkdir()
    for name, data in FILES.items():
        (tmp_path / "old" / name).write_bytes(data)
    return tmp_path / "old"


@pytest.fixture
def backup(parlour, old, tmp_path):
    assert parlour("backup", tmp_path / "b.zip", *at(old)).code == 0
    return tmp_path / "b.zip"


def repack(backup, **changes):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(backup, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in members | changes:
            archive.writestr(name, changes.get(name, bytes)(members.get(name, b"")))


def test_a_backup_of_a_running_table_makes_a_new_card_the_same(parlour, old, tmp_path):
    with closing(Journal(old / "state")) as journal:
        journal.write([Acted(7, RECORD[4]), Noted("player.1", {"name": "Zoé"})])
        said = parlour("backup", tmp_path / "b.zip", *at(old)).out
        assert "7 games, the players, settings, names, tags, the hotspot and the join code" in said
        refusal = parlour("restore", tmp_path / "b.zip", *at(old))
        assert (refusal.code, "Stop it first" in refusal.err) == (2, True)
    new = tmp_path / "new"
    assert "kept" not in parlour("restore", tmp_path / "b.zip", *at(new)).out
    assert {name: (new / name).read_bytes() for name in FILES} == FILES
    assert read_history(new / "state") == read_history(old / "state")
    assert read_notes(new / "state") == {"player.1": {"name": "Zoé"}}
    with closing(Journal(new / "state")) as journal:
        assert journal.memory().current.match.record() == RECORD[:5]
        journal.settle()
        assert not journal.recovered


def test_restoring_keeps_what_it_replaces(parlour, old, backup):
    with closing(Journal(old / "state")) as journal:
        journal.write([Acted(7, RECORD[4])])
    (old / "etc/house.toml").write_text("# newer")
    kept = old / "state/before-restore-1"
    assert f"is kept in {kept}" in parlour("restore", backup, *at(old)).out
    assert (read_record(old / "state", 7), read_record(kept, 7)) == (RECORD[:4], RECORD[:5])
    assert (kept / "house.toml").read_text() == "# newer"
    assert {name: (old / name).read_bytes() for name in FILES} == FILES


@pytest.mark.skipif(getattr(os, "getuid", lambda: 1)() != 0, reason="needs root")
def test_what_root_restores_belongs_to_the_service(parlour, backup, tmp_path):
    (state := tmp_path / "new/state").mkdir(parents=True)
    os.chown(state, 65534, 65534)
    parlour("restore", backup, *at(state.parent))
    assert {path.stat().st_uid for path in state.iterdir()} == {65534}


def test_a_backup_takes_each_row_from_whichever_file_has_it(parlour, old, tmp_path):
    spoil_page(old / "state" / FIRST, 0.3)
    sql(old / "state" / SECOND, "UPDATE entries SET time = 0 WHERE id = 3")
    assert parlour("backup", tmp_path / "b.zip", *at(old)).code == 0
    parlour("restore", tmp_path / "b.zip", *at(tmp_path / "new"))
    assert all(read_record(tmp_path / "new/state", n) == RECORD for n in range(1, 7))
    assert health(tmp_path / "new/state").problems == ()


def test_a_backup_replaces_only_another_backup(parlour, old, backup):
    before = tree(old)
    assert "is not a backup" in parlour("backup", old / "state" / FIRST, *at(old)).err
    assert "cannot be written" in parlour("backup", old / "no/b.zip", *at(old)).err
    assert "nothing is stored" in parlour("backup", backup, "--state-dir", old / "typo").err
    assert parlour("backup", backup, *at(old)).code == 0
    assert tree(old) == before


def test_backup_typed_for_restore_on_a_new_card_spares_the_backup(parlour, old, backup, tmp_path):
    stock(tmp_path / "new", 0)
    before, config = backup.read_bytes(), at(old)[2:]
    for folder in (tmp_path / "new", tmp_path / "typo"):
        refusal = parlour("backup", backup, "--state-dir", folder, *config)
        assert (refusal.code, "holds more than" in refusal.err) == (2, True)
    assert backup.read_bytes() == before
    backup.write_bytes(before[:-100])
    assert parlour("backup", backup, *at(old)).code == 0


def test_what_a_restore_kept_is_packed_with_its_own_settings(
    parlour, old, backup, tmp_path, monkeypatch
):
    monkeypatch.setattr(paths, "CONFIG", old / "etc/parlour.toml")
    (old / "etc/house.toml").write_text("# newer")
    parlour("restore", backup, *at(old))
    parlour("backup", tmp_path / "kept.zip", "--state-dir", old / "state/before-restore-1")
    parlour("restore", tmp_path / "kept.zip", *at(old))
    assert (old / "etc/house.toml").read_text() == "# newer"


def test_a_place_that_cannot_be_written_is_named(parlour, old, backup, monkeypatch):
    def refuse(prefix, dir):
        raise PermissionError(13, "Permission denied", f"{dir}/{prefix}x7")

    monkeypatch.setattr("tempfile.mkstemp", refuse)
    said = parlour("restore", backup, *at(old)).err
    assert f"{old / 'state' / FIRST}: cannot be written: Permission denied; try" in said


def manifest(**changes):
    return {"parlour-backup.json": lambda data: json.dumps(json.loads(data) | changes)}


def last_entry(kind, body):
    def change(data):
        *lines, last = data.splitlines()
        row = Row(*json.loads(last))._replace(kind=kind, body=body)
        return b"\n".join([*lines, json.dumps(row.placed(row.id, row.number)).encode()])

    return {"entries.jsonl": change}


BAD = [
    (lambda path: path.write_bytes(path.read_bytes()[:-30]), "is cut short"),
    (lambda path: path.write_bytes(b""), "is cut short"),
    (lambda path: path.write_text("a shopping list"), "not a Parlour backup"),
    (lambda path: zipfile.ZipFile(path, "w").close(), "not a Parlour backup"),
    (lambda path: path.unlink(), "no such file"),
    (manifest(format=2), "from a newer release"),
    (manifest(store=4), "from a newer release"),
    (manifest(format="1"), "is damaged"),
    (manifest(entries=9), "entries of 9"),
    ({"../evil": bytes}, "no part of a backup"),
    ({"tags.csv": lambda _: bytes(2_000_000)}, "larger than the limit"),
    ({"parlour-backup.json": lambda _: "[" * 100_000}, "is damaged"),
    ({"entries.jsonl": lambda data: data.replace(b"rope", b"pope", 1)}, "entry 2 is not as"),
    (last_entry("acted", "{}"), "is not as it was written"),
    (last_entry("began", '{"header": {}}'), "is damaged"),
]


@pytest.mark.parametrize(("harm", "cause"), BAD)
def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(
    parlour, old, backup, tmp_path, harm, cause
):
    harm(backup) if callable(harm) else repack(backup, **harm)
    before = tree(tmp_path)
    for card in (old, tmp_path / "new"):
        said = parlour("restore", backup, *at(card))
        assert said.code == 2
        assert said.err.startswith(f"parlour: {backup}: ")
        assert cause in said.err
    assert tree(tmp_path) == before


def test_a_flipped_bit_is_refused_or_makes_no_difference(parlour, old, backup, tmp_path):
    rng, data = Random(1), backup.read_bytes()
    for trial in range(25):
        spoilt, new = bytearray(data), tmp_path / str(trial)
        spoilt[rng.choice([rng.randrange(len(data)), -rng.randint(1, 400)])] ^= 1 << trial % 8
        backup.write_bytes(spoilt)
        if parlour("restore", backup, *at(new)).code:
            assert not new.exists()
        else:
            assert {name: (new / name).read_bytes() for name in FILES} == FILES
            assert read_history(new / "state") == read_history(old / "state")


@pytest.mark.parametrize(
    "name", ["../out.toml", "{tmp}/out.toml", "parlour.toml", "hotspot.toml", "theirs.toml"]
)
def test_names_are_only_written_beside_the_settings_and_over_no_other_file(
    parlour, backup, tmp_path, name
):
    setting = f"table.names = {json.dumps(name.format(tmp=tmp_path))}  # ours\n"
    repack(backup, **{"parlour.toml": lambda _: setting})
    (etc := tmp_path / "new/etc").mkdir(parents=True)
    (etc / "theirs.toml").write_text("not ours")
    assert parlour("restore", backup, *at(etc.parent)).code == 0
    assert {path.name: path.read_text() for path in etc.iterdir()} == {
        "theirs.toml": "not ours",
        "hotspot.toml": FILES["etc/hotspot.toml"].decode(),
        "parlour.toml": 'table.names = "names.toml"  # ours\n',
        "names.toml": FILES["etc/house.toml"].decode(),
    }
    assert not list(tmp_path.rglob("out.toml"))


def test_settings_that_this_table_refuses_do_not_cost_the_games(parlour, old, backup):
    repack(backup, **{"parlour.toml": lambda _: "table.pace = 'warp'"})
    said = parlour("restore", backup, *at(old)).out
    assert "refused-parlour.toml: parlour.toml, line 1: " in said
    assert (old / "etc/parlour.toml").read_bytes() == FILES["etc/parlour.toml"]
    assert (old / "state/refused-parlour.toml").read_text() == "table.pace = 'warp'"


def test_a_faulty_hotspot_leaves_the_tables_own_in_place(parlour, old, backup):
    assert "sudo systemd/install.sh --hotspot" in parlour("restore", backup, *at(old)).out
    repack(backup, **{"hotspot.toml": lambda _: 'name = "Attic"'})
    said = parlour("restore", backup, *at(old)).out
    assert "refused-hotspot.toml: hotspot.toml: password must be 8 to 63" in said
    assert (old / "etc/hotspot.toml").read_bytes() == FILES["etc/hotspot.toml"]
