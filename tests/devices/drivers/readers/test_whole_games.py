"""Each kind of reader enrols the pieces, and names them in a whole game of Cluedo."""

from random import Random

import pytest

from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.model.faults import Fault
from pi_app.tags.things import all_things
from tests.support.evening import RED, YELLOW, cluedo_record

PIECES = [thing for thing in all_things() if thing.startswith("cluedo.piece.")]


@pytest.mark.long
@pytest.mark.parametrize("kind", KINDS)
def test_a_whole_game_with_the_reader_unplugged_for_a_while(evening, kind):
    settings = f'table.pods = [1, 2]\nlights.chip = "none"\nreader.kind = "{kind}"\n'
    if kind == "rc522":
        settings += 'screens.reset_pin = "none"\n'  # GPIO 8 is its chip select
    table, rng = evening(cluedo_record(bots=[3]), settings), Random(1)
    size = KINDS[kind].id_bytes[0]
    tags = {piece: f"{'3C' * (size - 1)}{n + 16:02X}" for n, piece in enumerate(PIECES)}
    table.menu(RED, "The table", "Tags", "Cluedo pieces")
    for tag in tags.values():
        table.tap(tag)
    assert "12 of 12" in table.says(RED)
    table.hold(RED, "left")
    table.hold(RED, "right")  # which closes the menu
    table.choose(RED, "Continue")

    suggestions = 0
    while not table.status.over:
        match, seat = table.match, table.status.to_act
        action = match.game.bots["novice"](match.view(seat), rng)
        if action["do"] != "suggest":
            table.enact(action)
            continue
        if suggestions == 1:
            table.bench.unplug_reader()
            table.wait(8)
            assert Fault("reader") in table.faults
            table.bench.plug_reader()
            table.wait(3)
        for pod in (RED, YELLOW):
            while table.page(pod).prompt.id in ("notice", "pass"):
                table.press(pod, "ok")
        made = len(table.record())
        table.tap(tags[f"cluedo.piece.{action['suspect']}"])
        table.tap(tags[f"cluedo.piece.{action['weapon']}"])
        table.press(seat, "ok")
        assert table.record()[made] == action
        suggestions += 1
    assert suggestions > 2 and not table.faults
