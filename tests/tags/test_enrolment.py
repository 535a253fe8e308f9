"""A new deck is tagged at pod 2, with the slips that people and readers make."""

from itertools import permutations
from random import Random

import pytest

from pi_app.buttons import Button, Hold, Press
from pi_app.errors import ParlourError
from pi_app.model.taps import Tap
from pi_app.tags.enrolment import IDLE_SECONDS, Enrolment
from pi_app.tags.things import all_things, groups, tags_of
from pi_app.text import Text
from tests.support.screens import assert_fits

A, B, C, D = "3C00CE754C", "0D00319CD0", "CB98A605", "04416D412B0289"
FIRST, SECOND = list(all_things())[:2]
PAWN = "quintet.pawn.scarlett"


class Desk:
    def __init__(self, tags=()):
        self.saved, self.full, self.now, self.seen = dict(tags), False, 0.0, {}
        self.it = Enrolment(dict(tags), self.save, 2, (0, 1, 2), {1: "fr"}, (), self.now)

    def save(self, tags):
        if self.full:
            raise ParlourError("tags.csv: cannot be saved")
        self.saved = dict(tags)

    def send(self, *events):
        for event in events:
            self.now += 0.5
            self.it.handle(event, self.now)
            for page in self.it.pages().values():
                prompt = page.prompt
                choices = tuple((c.label, c.lines) for c in prompt.choices)
                self.seen[prompt.title, prompt.lines, choices] = prompt

    def pick(self, *ids):
        for id in ids:
            assert id in [choice.id for choice in self.it.prompt.choices]
            while self.it.prompt.choices[self.it.cursor].id != id:
                self.send(Press(2, Button.RIGHT))
            self.send(Press(2, Button.OK))
        return self

    def hold(self, *tags):
        for tag in tags:
            self.send(Tap(tag), Tap(tag, again=True))
        return self


def test_every_thing_is_tagged_in_turn_and_each_screen_fits():
    desk, wanted = Desk(), {}
    for number, things in enumerate(groups().values()):
        desk.pick(f"group{number}")
        for thing in things:
            for _ in range(thing.copies):
                tag = f"AB{len(wanted):08}"
                wanted[tag] = thing.id
                assert desk.hold(tag).saved == wanted
        desk.pick("next")
    assert desk.pick("done").it.done
    assert_fits(desk.seen.values())


def test_the_screens_of_a_table_that_has_tags_fit_too():
    tags = {f"AB{n:08}": id for n, id in enumerate(all_things())} | {A: "chess.piece.king"}
    desk = Desk(tags)
    for number, things in enumerate(groups().values()):
        desk.pick("replace", f"group{number}", "back", "back", f"group{number}")
        for _ in things:
            desk.pick("skip")
        desk.pick("next")
    desk.pick("replace", "group2", PAWN).hold(B, B)
    for tag in [tag for tag, id in tags.items() if id != PAWN]:
        desk.hold(tag).pick("no")
    desk.full = True
    desk.hold(C)
    assert {"tags.unsaved", "tags.move"} <= {prompt.id for prompt in desk.seen.values()}
    assert_fits(desk.seen.values())


def test_a_tag_counts_once_read_twice_and_a_phantom_never():
    desk = Desk().pick("group0").hold("0000000000", "00F00000F0")
    desk.send(Tap(A), Tap(B))
    assert desk.saved == {}
    desk.send(Tap(A), Tap(A, again=True), Tap(B, again=True))
    assert desk.saved == {A: FIRST}
    assert desk.it.prompt.id == "tags.tap"
    desk.send(Tap(C))
    desk.now += 60
    desk.send(Tap(C))
    assert desk.saved == {A: FIRST}


def test_skip_and_back_and_taking_up_where_one_stopped():
    desk = Desk().pick("group0", "skip").hold(B).pick("back", "back").hold(A)
    assert desk.saved == {A: FIRST, B: SECOND}
    assert desk.pick("stop", "group0").it.prompt.title == Text("tags.step", number=3, of=21)


def test_an_enrolled_tag_moves_only_after_a_yes():
    desk = Desk({A: FIRST}).pick("group0").hold(A)
    desk.send(Press(2, Button.OK))
    assert desk.saved == {A: FIRST}
    assert desk.hold(A).pick("yes").saved == {A: SECOND}


def test_a_lost_tag_is_replaced():
    desk = Desk({A: FIRST, B: SECOND}).pick("replace", "group0", FIRST).hold(C)
    assert desk.saved == {B: SECOND, C: FIRST}


@pytest.mark.parametrize("order", list(permutations((A, C, D))))
def test_of_three_pawns_the_one_not_tapped_is_the_lost_one(order):
    desk = Desk(dict.fromkeys((A, B, C), PAWN)).pick("replace", "group2", PAWN).hold(*order)
    assert desk.saved == dict.fromkeys((A, C, D), PAWN)


def test_a_failed_save_is_said_and_can_be_tried_again(caplog):
    desk = Desk().pick("group0")
    desk.full = True
    assert desk.hold(A).it.prompt.id == "tags.unsaved"
    assert desk.it.tags == {}
    assert "not saved" in caplog.text
    assert A not in caplog.text
    assert "scarlett" not in caplog.text.lower()
    desk.full = False
    assert desk.pick("retry").saved == {A: FIRST}


def test_only_its_own_pod_leaves_it_and_noise_does_not_keep_it_open():
    desk = Desk().pick("group0")
    desk.send(Hold(1, Button.LEFT), Tap(A))
    assert not desk.it.done
    assert desk.it.pages()[1].prompt.id == "tags.elsewhere"
    assert desk.it.deadline() == 0.5 + IDLE_SECONDS
    desk.it.tick(desk.it.deadline())
    assert desk.it.done
    desk = Desk()
    desk.send(Hold(2, Button.LEFT))
    assert desk.it.done


@pytest.mark.parametrize("seed", range(5))
def test_mashing_never_gives_a_thing_too_many_tags(seed):
    random, desk = Random(seed), Desk()
    events = [Press(2, button) for button in Button]
    events += [Tap(tag, again) for tag in (A, B, C, D) for again in (False, True)]
    for _ in range(300):
        desk.full = random.random() < 0.1
        desk.send(random.choice(events))
        assert desk.it.tags == desk.saved
        assert all(len(tags_of(t, desk.saved)) <= t.copies for t in all_things().values())
        if desk.it.done:
            desk = Desk(desk.saved)


@pytest.mark.parametrize("tags", [{}, {A: FIRST}])
def test_a_phone_is_refused_with_the_reason_and_a_tag_is_taken_next(tags):
    desk = Desk(tags).pick("replace", "group0", FIRST).hold("08C47A19", "08C47A19")
    assert desk.saved == tags
    assert desk.it.prompt.lines == (Text("tags.random_why"),)
    assert desk.hold("08C47A19CB").saved == {"08C47A19CB": FIRST}
    assert_fits(desk.seen.values())


def test_a_typed_id_is_enrolled_at_once_unless_it_may_be_a_phones():
    desk = Desk().pick("group0")
    desk.send(Tap(C, typed=True), Tap(C, again=True, typed=True))
    assert (desk.saved, desk.it.prompt.id) == ({C: FIRST}, "tags.tap")
    for phone in ("197AC408", "08C47A19"):
        desk.send(Tap(phone, typed=True), Tap(phone, again=True, typed=True))
    assert (desk.saved, desk.it.prompt.id) == ({C: FIRST}, "tags.random")
    desk.send(Tap("08C47A19", typed=True))
    assert desk.saved == {C: FIRST, "08C47A19": SECOND}
    assert_fits(desk.seen.values())


def test_a_tag_that_was_imported_by_its_printed_number_is_in_use():
    desk = Desk({"0007412583": FIRST}).pick("group0").hold("4B00711B67")
    assert desk.it.prompt.id == "tags.move"
    assert desk.pick("yes").saved == {"0007412583": SECOND}
