"""From a pod's menu to the file, through the real service and the reader's bytes."""

from pi_app.store.tags import TagFile
from pi_app.testing import VirtualTable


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
