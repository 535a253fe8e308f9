"""The list of tags goes through a spreadsheet and comes back."""

import csv
import os
import re
import subprocess
import sys
from random import Random

import pytest

from pi_app.cli import main
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.errors import ParlourError
from pi_app.store.tags import TagFile
from pi_app.tags import ids
from pi_app.tags.csv_file import read_csv, write_csv
from pi_app.text import Renamed
from pi_app.words import Words

ROPE, PLUM = "cluedo.card.rope", "cluedo.piece.plum"
TAGS = {"3C00CE754C": ROPE, "0012345678": PLUM}
CLEAN = f"tag,thing\n3C00CE754C,{ROPE}\n0012345678,{PLUM}\n"


@pytest.fixture
def tag_file(tmp_path):
    return TagFile(tmp_path / "state")


@pytest.fixture
def tags(tmp_path, tag_file, capsys):
    (tmp_path / "plain.toml").write_text("")

    def run(*words, sheet=None):
        if sheet is not None:
            (tmp_path / "in.csv").write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
            words = ("import", str(tmp_path / "in.csv"), *words)
        config = ["--config", str(tmp_path / "plain.toml")]
        code = main(["tags", "--state-dir", str(tag_file.path.parent), *words, *config])
        return code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    "sheet",
    [
        CLEAN,
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace(",", ";").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "Our tags, 2026\n\n" + CLEAN.replace("\n", "\n,\n"),
        CLEAN.removeprefix("tag,thing\n"),
        CLEAN.replace("tag,thing", "Badge,Objet"),
        f'Name;Thing;Tag ID\n"a;b";{ROPE};3c 00 ce 75 4c\n;{PLUM.upper()};00-12-34-56-78',
        f"{ROPE}, 3c:00:ce:75:4c\n{PLUM}, '0012345678",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(tags, tag_file, sheet):
    assert tags(sheet=sheet)[0] == 0
    assert tag_file.read() == TAGS


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        *(
            (f'"{number}",cluedo.card.hall', "into a number")
            for number in (
                *("1.23E+09", "1,23E+09", "12345E-05", "123456789", "12345678", "12345.0"),
                *("1,234,567,890", "1 234 567 890", "1234567890.0", "1.23E09"),
            )
        ),
        ("3c00ce754c,cluedo.card.hall", "on row 2 already"),
        (f"CB98A605,{ROPE}", "on row 2 already"),
        ("0013530444,cluedo.card.hall", "on row 2 already, as 3C00CE754C"),
        ("4B00BC614E,cluedo.card.hall", "on row 3 already, as 0012345678"),
        ("CB98A605,cluedo.card.hal", "nearest is cluedo.card.hall"),
        ("CB98A605,dagger", "cluedo.card.dagger or cluedo.piece.dagger"),
        ("CB98A6O5,cluedo.card.hall", "no tag id"),
        ("00F00000F0,cluedo.card.hall", "noise"),
        ("CB98A605", "thing is missing"),
        ('CB98A605,cluedo.card.hall,"x\nCB98A606,cluedo.card.study', "not closed"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(tags, tag_file, row, cause):
    code, said = tags(sheet=CLEAN + row)
    assert code == 2
    assert "in.csv, row 4: " in said
    assert cause in said
    assert not tag_file.path.exists()


def test_a_huge_or_empty_file_is_refused(tags):
    assert "limit" in tags(sheet=CLEAN * 9999)[1]
    assert "no list of tags" in tags(sheet="")[1]


def test_import_merges_and_changes_an_enrolled_tag_only_with_a_yes(tags, tag_file):
    tag_file.write(TAGS)
    assert tags(sheet="CB98A605,cluedo.card.hall")[0] == 0
    before = TAGS | {"CB98A605": "cluedo.card.hall"}
    move = f"CB98A605,{ROPE}"
    code, said = tags(sheet=move)
    assert (code, tag_file.read()) == (2, before)
    assert f"moves from cluedo.card.hall to {ROPE}" in said
    assert "0 added, 1 moved, 1 forgotten" in tags("--yes", sheet=move)[1]
    assert tag_file.read() == {"CB98A605": ROPE, "0012345678": PLUM}
    tags("--replace", "--yes", sheet=move)
    assert tag_file.read() == {"CB98A605": ROPE}


def test_list_export_and_forget(tags, tag_file):
    tag_file.write(TAGS)
    assert re.search(rf"{ROPE} +Rope +3C00CE754C", tags()[1])
    exported = tags("export")[1]
    assert tags("forget", ROPE, "AB:12")[0] == tags("forget", "--all")[0] == 2
    assert tag_file.read() == TAGS
    assert tags("forget", "cluedo.card", "00:12:34:56:78")[0] == 0
    assert tag_file.read() == {}
    tags(sheet=exported)
    assert tag_file.read() == TAGS


def test_an_export_holds_no_formula_number_or_time(tmp_path):
    random = Random(1)
    for name in ("=1+1", " @x", "-2", "a;=1", 'a;"+1'):
        tag = "1" + "".join(random.choices("0123456789AE", k=random.choice(ids.LENGTHS) - 1))
        text = write_csv({tag: ROPE}, Words("en", (Renamed("cluedo.rope", name, name),)))
        for delimiter in ",;":
            for row in csv.reader(text.splitlines(), delimiter=delimiter):
                assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in row)
        (tmp_path / "out.csv").write_text(text)
        assert read_csv(tmp_path / "out.csv") == {tag: ROPE}
    assert [ids.spell(tag)[:3] for tag in ("01020304", "0102037A")] == ["id ", "id "]


def test_a_running_table_follows_the_file_and_an_enrolment_keeps_an_import(tag_file):
    other = TagFile(tag_file.path.parent)
    mine, save = tag_file.edit()
    other.write(TAGS)
    assert tag_file.read() == TAGS
    assert tag_file.read() is tag_file.read()
    save({**mine, "CB98A605": "chess.piece.king"})
    assert other.read() == TAGS | {"CB98A605": "chess.piece.king"}
    assert [path.name for path in tag_file.path.parent.iterdir()] == ["tags.csv"]
    assert sys.platform == "win32" or tag_file.path.stat().st_mode & 0o777 == 0o644


def test_a_damaged_file_is_never_written_over(tag_file):
    tag_file.write(TAGS)
    damaged = tag_file.path.read_bytes().replace(b"CE", b"C?")
    tag_file.path.write_bytes(damaged)
    with pytest.raises(ParlourError, match="line 2: the file is damaged"):
        tag_file.write({})
    assert tag_file.path.read_bytes() == damaged


def test_enrol_needs_a_reader_in_the_settings(tags):
    code, said = tags("enrol")
    assert (code, "No card reader is set" in said) == (2, True)
    assert [kind for kind in KINDS if kind not in said] == []


@pytest.mark.parametrize("reader", ["pn532", "bridge", "rc522", "pod"])
def test_eight_decimal_digits_are_an_id_where_the_reader_gives_no_125_khz_tag(reader):
    assert ids.parse("12345678", reader) == "12345678"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pty")
def test_enrolling_in_a_terminal(tmp_path, tag_file):
    def start(device):
        (tmp_path / "p.toml").write_text(f'[reader]\nkind = "rdm6300"\ndevice = "{device}"\n')
        places = ["--config", tmp_path / "p.toml", "--state-dir", tag_file.path.parent]
        return subprocess.Popen(
            [sys.executable, "-m", "pi_app", "tags", "enrol", *places],
            env=os.environ | {"PARLOUR_LOCK": str(tmp_path / "lock")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    with start(tmp_path / "unplugged") as absent:
        assert "No card reader: " in absent.communicate(timeout=60)[0]
    assert absent.returncode == 2
    ours, theirs = os.openpty()
    with start(os.ttyname(theirs)) as command:
        print("1", file=command.stdin, flush=True)
        assert any("Step 1 of 21" in line for line in command.stdout)
        os.write(ours, b"\x023C00CE754CCB\x03" * 3)
        assert any("Step 2 of 21" in line for line in command.stdout)
        command.communicate("q\n", timeout=60)
    os.close(ours)
    os.close(theirs)
    assert command.returncode == 0
    assert tag_file.read() == {"3C00CE754C": "cluedo.card.scarlett"}


def test_the_tags_of_a_game_that_is_gone_are_listed_exported_and_kept(tags, tag_file):
    tag_file.write({"CB98A605": "nim.piece.match"})

    assert tags(sheet=CLEAN)[0] == 0
    assert "Of no game here: nim.piece.match  CB98A605" in tags("list")[1]
    assert "CB:98:A6:05,nim.piece.match," in tags("export")[1]


def test_a_printed_number_moves_and_forgets_the_tag_that_it_is_on(tags, tag_file):
    tag_file.write({"4B00711B67": PLUM, "0013530444": "cluedo.card.hall"})
    said = tags("--yes", sheet=f"0007412583,{ROPE}\n3C00CE754C,{PLUM}")[1]
    assert "0 added, 2 moved, 0 forgotten" in said
    assert tag_file.read() == {"4B00711B67": ROPE, "0013530444": PLUM}
    assert tags("forget", "0007412583", "3C00CE754C")[0] == 0
    assert tag_file.read() == {}


@pytest.mark.parametrize(
    ("kind", "tag", "warning"),
    [
        ("pn532", "3C00CE754C", "cannot read 3C00CE754C. It reads 13.56 MHz"),
        ("bridge", "0007412583", "cannot read 0007412583"),
        ("rdm6300", "CB98A605", "cannot read CB98A605. It reads 125 kHz"),
        ("pn532", "08C47A19", "a phone's"),
        ("pn532", "CB98A605", None),
        ("rdm6300", "0007412583", None),
        ("keyboard", "3C00CE754C", "ten decimal digits"),
        ("keyboard", "0007412583", None),
        ("keyboard", "08C47A19", None),
        ("none", "3C00CE754C", None),
    ],
)
def test_ids_that_the_reader_never_gives_are_imported_with_a_warning(
    tags, tag_file, tmp_path, kind, tag, warning
):
    (tmp_path / "plain.toml").write_text(f'reader.kind = "{kind}"')
    code, said = tags(sheet=f"{tag},{ROPE}")
    assert (code, tag_file.read()) == (0, {tag: ROPE})
    assert warning in said if warning else "warning" not in said
