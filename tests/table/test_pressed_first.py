"""Whoever pressed is answered before the rest of the table is drawn, but never before the store."""

from tests.support.evening import RED, cluedo_record


def test_a_roll_is_stored_and_on_its_pod_before_another_screen_is_drawn(evening):
    table = evening(cluedo_record())
    table.point_at(RED, "Roll")
    service, order = table.emulation.service, []
    write = service.journal.write

    def noting_write(entries):
        write(entries)
        order.append("stored")

    def noting_frame(screen, frame):
        order.append((screen, table.screen(RED).pixels))

    service.journal.write = noting_write
    service.outputs.add_frame_listener(noting_frame)
    before = table.screen(RED).pixels
    table.press(RED, "ok", settle=False)
    after = table.screen(RED).pixels

    assert after != before
    assert order[:2] == ["stored", (RED, before)]
    assert sorted(order[2:]) == [(screen, after) for screen in range(7) if screen != RED]
