"""The table's own screens, in every language. The games check theirs."""

from itertools import product
from typing import get_args

import pytest

from pi_app.buttons import Button
from pi_app.display import render
from pi_app.model.faults import Fault, Kind
from pi_app.prompts import Choice, Prompt
from pi_app.seats import SEATS
from pi_app.table.notices import about, changes, notice
from pi_app.testing import PUBLIC
from pi_app.text import Text, seat_name
from tests.support.evening import RED, RED_IN_THE_LOUNGE, cluedo_record
from tests.support.screens import assert_fits, pages, walk


def everything_on(table):
    """Each prompt that any pod can reach from where it stands, menus included."""
    yield table.page(PUBLIC).prompt
    for seat in SEATS:
        yield from walk(table.page(seat).prompt, limit=40)
        table.hold(seat, "right")
        yield from walk(table.page(seat).prompt)
        table.hold(seat, "right")


def test_the_lobby_fits_however_many_have_joined(evening):
    table = evening()
    for seat in SEATS:
        assert_fits(everything_on(table))
        table.choose(seat, "Join")
    assert_fits(everything_on(table))


def test_pauses_claims_notices_and_shared_pods_fit(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE))
    for pod, labels in [
        (RED, ("Take it back",)),
        (6, ("Seats", "Mustard", "Take this seat", "Yes")),
        (6, ("Pause",)),
    ]:
        table.menu(pod, *labels)
        assert_fits(everything_on(table))
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), folder="again")
    table.close()
    table = evening(folder="again")
    for _ in range(5):
        assert_fits(walk(table.page(RED).prompt))
        table.wait(3)
    table.choose(RED, "Put game aside")
    assert_fits(everything_on(table))


def test_every_fault_is_named_in_words_that_fit():
    for kind in get_args(Kind):
        for pod, button in product((0, 6), Button):
            fault, none = frozenset({Fault(kind, pod, button)}), frozenset()
            assert_fits([*changes(none, fault), *changes(fault, none)])
            footnote = Choice("wait", about(*fault, "name"), None)
            for page in pages(Prompt("wait", "", choices=(footnote,), footnote=True)):
                assert len(render(page).text) == 2, page


@pytest.mark.parametrize("seat", SEATS)
def test_every_announcement_fits_with_every_name(seat):
    blanks = {"who": seat_name(seat), "pod": 6}
    claims = [f"{key}{by}" for key in ("taken", "wants_seat", "wants_bot") for by in ("", "_phone")]
    for key in (*claims, "bot_plays", "refused", "pass_pod"):
        assert_fits(notice(Text("table.took_back", **blanks), Text(f"table.{key}", **blanks)))
    for key in (
        "faults.recovered",
        "faults.unreadable",
        "settings.going_off",
        "settings.off_failed",
    ):
        assert_fits(notice(Text("faults.title"), Text(key)))


def test_waiting_rolling_and_the_finale_fit(evening):
    table = evening(cluedo_record(bots=[3]))
    assert_fits(everything_on(table))
    table.choose(RED, "Roll", settle=False)
    assert_fits([table.page(seat).prompt for seat in (*SEATS, PUBLIC)])

    solved = {"do": "accuse", "seat": 1, "suspect": "plum", "weapon": "dagger", "room": "study"}
    assert_fits(everything_on(evening(cluedo_record(*RED_IN_THE_LOUNGE, solved, bots=[2, 3]))))
