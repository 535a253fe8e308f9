"""From a pod's menu to the file, through the real service and the reader's bytes."""

import pytest

from pi_app.devices.virtual.reader import frame
from pi_app.store.tags import TagFile
from pi_app.testing import VirtualTable
from tests.support.evening import RED, RED_IN_THE_LOUNGE, cluedo_record


def test_a_card_is_enrolled_from_a_pod(tmp_path):
    config = tmp_path / "parlour.toml"
    config.write_text('[reader]\nkind = "rdm6300"\n')
    with VirtualTable(tmp_path / "state", config=config) as table:

        def pick(label):
            for _ in range(12):
                if label in table.screen(1).text[-1]:
                    return table.press(1, "ok")
                table.press(1, "right")
            raise AssertionError(f"no {label!r} on {table.screen(1).text}")

        table.hold(1, "right")
        for label in ("The table", "Tags", "Cluedo cards"):
            pick(label)
        table.serial(b"\x023C00CE754CCB\x03" * 2)
        assert "Mustard" in " ".join(table.screen(1).text)
        assert "Pod 1 is enrolling" in " ".join(table.screen(2).text)
        table.hold(1, "left")
        assert "enrolling" not in " ".join(table.screen(2).text)
    assert TagFile(tmp_path / "state").read() == {"3C00CE754C": "cluedo.card.scarlett"}


def test_the_read_nuid_sketch_enrols_at_its_second_tap(evening):
    table = evening(None, "reader.kind = 'lines'")
    table.menu(RED, "The table", "Tags", "Cluedo cards")
    table.serial(b"A new card has been detected.\r\nIn hex:  6D 3A F0 92\r\n")
    assert "once more" in table.says(RED)
    table.wait(3)
    table.serial(b"PICC type: MIFARE 1KB\r\nCard read previously.\r\n")
    assert TagFile(table.emulation.state_dir).read() == {"6D3AF092": "cluedo.card.scarlett"}


@pytest.mark.long
@pytest.mark.parametrize("phantom", ["0000000E3F", "F0000C0003"])
def test_a_lone_unknown_frame_changes_nothing_and_a_repeated_one_is_named(evening, phantom):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), "reader.kind = 'rdm6300'")
    for seconds in (1, 30 * 60):
        table.wait(seconds)
        before = table.screen(RED)
        table.serial(frame("rdm6300", phantom))
        assert table.screen(RED) == before
    assert not any(before.pixels), "the table was asleep"
    assert table.tags_read == [phantom] * 2
    table.press(RED, "ok")
    table.wait(1)
    table.serial(frame("rdm6300", phantom) * 2)
    assert "Unknown tag" in table.says(RED)


@pytest.mark.parametrize(
    ("kind", "data"),
    [("rdm6300", b"\x023C00CE754CCB\r\n\x03"), ("lines", b"UID: 6D 3A F0 92\n")],
    ids=["an ID-12", "a sketch"],
)
def test_a_reader_that_says_a_tag_once_still_has_it_named_unknown(evening, kind, data):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), f"reader.kind = '{kind}'")
    table.serial(data)
    assert "Unknown tag" in table.says(RED)


@pytest.mark.parametrize("tag", ["4B00711B67", "0D00711B67", "0007412583"])
def test_a_printed_number_matches_its_tag_at_the_first_frame(evening, tag):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), "reader.kind = 'rdm6300'")
    TagFile(table.emulation.state_dir).write({"0007412583": "cluedo.piece.plum"})
    table.serial(frame("rdm6300", tag))
    table.choose(RED, "Rope")
    table.press(RED, "ok")
    assert table.record()[-1] == {"do": "suggest", "seat": 1, "suspect": "plum", "weapon": "rope"}
