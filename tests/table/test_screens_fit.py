"""The table's own screens, in every language. The games check theirs."""

from dataclasses import replace
from itertools import product
from typing import get_args, get_type_hints

import pytest

from pi_app.buttons import Button
from pi_app.display import render
from pi_app.model.faults import Fault, Kind
from pi_app.prompts import Choice, Prompt
from pi_app.seats import SEATS
from pi_app.table.notices import about, changes, notice
from pi_app.table.places import Handover
from pi_app.table.story import handover_text
from pi_app.testing import PUBLIC
from pi_app.text import Text, seat_name
from tests.support.evening import RED, RED_IN_THE_LOUNGE, cluedo_record
from tests.support.people import read_notices, seated, win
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


@pytest.mark.long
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
    assert_fits(notice(Text("table.took_back", **blanks), Text("table.refused", **blanks)))
    for kind in get_args(get_type_hints(Handover)["kind"]):
        said = handover_text(0, Handover(0, seat, kind, "", ""))
        assert_fits(notice(Text("table.seats"), said, Text("table.on_pod", pod=6)))
    for key in (
        "faults.recovered",
        "faults.unreadable",
        "settings.going_off",
        "settings.off_failed",
    ):
        assert_fits(notice(Text("faults.title"), Text(key, number=10_000)))


@pytest.mark.long
def test_waiting_rolling_and_the_finale_fit(evening):
    table = evening(cluedo_record(bots=[3]))
    assert_fits(everything_on(table))
    table.choose(RED, "Roll", settle=False)
    assert_fits([table.page(seat).prompt for seat in (*SEATS, PUBLIC)])

    solved = {"do": "accuse", "seat": 1, "suspect": "plum", "weapon": "dagger", "room": "study"}
    assert_fits(everything_on(evening(cluedo_record(*RED_IN_THE_LOUNGE, solved, bots=[2, 3]))))


@pytest.mark.long
def test_the_screens_about_people_fit_with_wide_names(evening):
    def check():
        names = table.page(PUBLIC).names
        prompts = [phone.page.prompt for phone in table.phones if phone.seat]
        prompts += [table.page(screen).prompt for screen in (PUBLIC, RED, 6)]
        if not table.scene.request:
            table.hold(RED, "right")
            prompts.append(table.page(RED).prompt)
            table.hold(RED, "right")
        reached = (prompt for root in prompts for prompt in walk(root, limit=60))
        shown = [page for prompt in reached for page in pages(prompt)]
        assert_fits(replace(page, names=names) for page in shown)
        assert_fits(replace(page, names=names, large=True) for page in shown)

    table = evening(settings="web.lan = true")
    table.choose(RED, "Join")
    ada, bo, cy, di = seated(table, *(f"Wilhelmina-Maximiliana{n}" for n in range(4)))
    di.drop()
    table.wait(31)
    check()
    ada.choose("Cluedo", "Start")
    table.menu(RED, "Leave the game", "Put game aside")
    check()
    ada.choose("Resume a game", "Cluedo")
    check()
    for seat in (3, 5):
        table.phone().join(seat, f"Wolfgang-Maximilian{seat}")
        check()
        bo.choose("Yes" if seat == 5 else "No")
        check()
    cy.menu("Seats", "●1", "Give it to a bot", "Yes")
    check()
    table.wait(45)
    check()
    read_notices(ada)
    ada.choose("Continue")
    win(table, ada)
    check()
