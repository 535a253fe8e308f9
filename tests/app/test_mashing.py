"""Six children, eighteen bad buttons."""

from random import Random

import pytest

from pi_app.display import render
from pi_app.seats import SEATS
from tests.support.evening import replayed

BUTTONS = ("left", "ok", "ok", "right")


def edges(rng, seconds):
    """Presses, holds, double presses, bounce and spikes, on all pods at once, in time order."""
    timeline = []
    for seat in SEATS:
        now = 0.0
        while now < seconds:
            button = rng.choice(BUTTONS)
            shape = rng.choices(("press", "hold", "double", "bounce", "spike"), (9, 1, 2, 3, 2))[0]
            gaps = {
                "press": [0.05],
                "hold": [0.8],
                "double": [0.03, 0.05, 0.03],
                "bounce": [0.0004, 0.0007, 0.001, 0.0003, 0.06, 0.0005, 0.0008],
                "spike": [0.001],
            }[shape]
            at = now
            for index, gap in enumerate([*gaps, 0]):
                timeline.append((at, seat, button, index % 2 == 0))
                at += gap
            # Now and then the next button goes down before this one is up.
            now = rng.choice((at, at, at, now)) + rng.uniform(0.01, 0.7)
    return sorted(timeline)


@pytest.mark.long
@pytest.mark.parametrize("game", ["Cluedo", "Quintet", None])
@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_presses_crashes_wedges_or_cheats(evening, game, seed):
    table = evening(seed=seed)
    if game:
        table.start(game, *SEATS[: 6 - 2 * seed])
    now, longest = 0.0, 0
    for index, (at, seat, button, down) in enumerate(edges(Random(seed), seconds=80)):
        table.wait(at - now)
        table.edge(seat, button, down)
        now = at
        if index % 400 == 0 and table.record():
            longest = max(longest, len(replayed(table.record()).actions))
        if index % 10 == 0:
            assert render(table.page(seat)).fits, table.page(seat)
    for seat in SEATS:
        for button in set(BUTTONS):
            table.edge(seat, button, down=False)
    table.wait(1)
    table.settle()

    assert longest > 1
    assert_play_can_go_on(table)


def assert_play_can_go_on(table):
    table.wait(200)  # long enough for a claim to lapse and a self-test to end
    for seat in SEATS:
        for _ in range(14):
            table.hold(seat, "left")
    before = table.record()
    if table.scene.paused:
        table.point_at(1, "Continue|Verder")
        table.press(1, "ok")
    elif table.status is None or table.status.over:
        pod = next((seat_view.pod for seat_view in table.scene.seats if seat_view.pod), 1)
        while table.record() == before:
            prompt = table.page(pod).prompt
            for _ in range(table.page(pod).cursor if prompt.choices else 0):
                table.press(pod, "left")
            table.press(pod, "ok")
            assert table.now < 5000
    if table.record() == before:
        table.play_like_novices(Random(0), actions=1)
    assert table.record() != before
    replayed(table.record())


def test_spikes_alone_do_nothing(evening):
    table = evening()
    table.start("Quintet", *SEATS)
    before, rng = (table.record(), [table.screen(seat) for seat in SEATS]), Random(1)
    for _ in range(500):
        seat, button = rng.choice(SEATS), rng.choice(BUTTONS)
        table.edge(seat, button, down=True)
        table.wait(0.001)
        table.edge(seat, button, down=False)
        table.wait(0.004)

    assert (table.record(), [table.screen(seat) for seat in SEATS]) == before
