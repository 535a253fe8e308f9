"""The table by itself: events go in, effects come out, and there is no app."""

import pytest

from pi_app.buttons import Button, Press
from pi_app.config.settings import Settings, TableSettings
from pi_app.games.entries import Acted, Began, StoredState
from pi_app.games.randomness import RandomStreams
from pi_app.table.effects import PlaySounds, Refuse, ShowFirst, StartJob, Store
from pi_app.table.events import Answer, OpenMatch, Tick
from pi_app.table.table import Table
from tests.support.evening import RED, YELLOW, cluedo_record, replayed


@pytest.fixture
def table():
    settings = Settings(table=TableSettings(lessons=False))
    return Table(settings, RandomStreams(1), StoredState(), 0.0)


def test_a_press_is_stored_then_shown_on_its_pod_and_the_rest_follows_at_once(table):
    table.handle(OpenMatch(replayed(cluedo_record())), 0)
    ids = [choice.id for choice in table.page(RED).prompt.choices]
    for _ in range((ids.index("roll") - table.page(RED).cursor) % len(ids)):
        table.handle(Press(RED, Button.RIGHT), 0.5)
    waiting = table.page(YELLOW)
    store, show = table.handle(Press(RED, Button.OK), 1)

    assert store == Store((Acted(1, table.record()[-1]),))
    assert show == ShowFirst(RED)
    assert table.page(RED).prompt.id == "rolling"
    assert (table.page(YELLOW), table.deadline()) == (waiting, 1)

    assert table.handle(Tick(), 1) == [PlaySounds(("dice",))]
    assert table.page(YELLOW).prompt.id == "rolling"


def test_a_bots_decision_goes_out_as_a_job_and_comes_back_as_an_event(table):
    store, start = table.handle(OpenMatch(replayed(cluedo_record(bots=[RED]))), 0)
    assert isinstance(store.entries[0], Began)
    assert isinstance(start, StartJob)

    assert table.handle(start.job.run(), 0) == []
    store, *_ = table.handle(Tick(), table.deadline() + 10)
    assert store.entries[0].action["seat"] == RED


def test_a_refusal_is_an_effect(table):
    assert table.handle(Answer("nobody", 0, "menu", ""), 0) == [Refuse("stranger")]
