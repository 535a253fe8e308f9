"""Phones and pods join, sleep, leave, take over, put aside and resume at random, with restarts.

The test keeps its own account of who is present and who has agreed to what, and holds every hand
that is shown against it.
"""

from contextlib import suppress
from random import Random

import pytest

from pi_app.table.events import ShowNotebooks
from pi_app.testing import Refused
from tests.support.people import act, next_action, read_notices

PODS = (1, 2)
SETTINGS = f"""
web.lan = true
lights.chip = "none"
screens.public = false
table = {{ pods = {list(PODS)}, pace = "fast", dim_minutes = 0, sleep_minutes = 0 }}
"""
NAMES = ("Ada", "Bo", "Cy", "", "")


class Party:
    def __init__(self, table, seed):
        self.table, self.rng = table, Random(seed)
        self.names = {table.phone(): name for name in NAMES}
        self.dropped_at = {}
        self.holders = {}
        """The last controller to have each game's seat."""
        self.owners = {}
        """The same, but a phone stays the owner while its player is at a pod."""
        self.handovers = 0
        table.send(ShowNotebooks())

    def present(self, who):
        """Only for certain: time passes while the table settles."""
        if who in PODS:
            return True
        return who.connected or self.table.now - self.dropped_at.get(who, -100) < 29

    def hands_shown(self):
        views = self.table.emulation.service.table.phone_views()
        shown = {phone: views.get(phone.key) for phone in self.names}
        shown |= {pod: self.table.emulation.notebook(pod) for pod in PODS}
        return {
            who: view.seat for who, view in shown.items() if view and (view.sheet or view.marks)
        }

    def controllers(self):
        """Each person's seat and its controller. A shared pod shows only one of its hands."""
        on_pods = {view.seat: view.pod for view in self.table.scene.seats if view.pod}
        return on_pods | {seat: who for who, seat in self.hands_shown().items()}

    def step(self):
        table, playing = self.table, bool(self.table.status and not self.table.status.over)
        # Hours pass here, and resending unchanged pictures would take a third of the test's time.
        table.emulation.service.devices.screens.refreshing = False
        before, agreed = self.controllers() if playing else {}, None
        if table.scene.request and self.rng.random() < 0.5:
            agreed = self.answer()
        else:
            with suppress(Refused):
                self.rng.choice(self.moves())()
        for seat, who in (
            self.controllers().items() if table.status and not table.status.over else ()
        ):
            last = self.holders.setdefault((table.scene.number, seat), None)
            self.holders[table.scene.number, seat] = who
            own_phone = who not in PODS and self.owners.get((table.scene.number, seat)) == who
            if who not in PODS or not table.scene.seats[seat - 1].name:  # "I am Ada" stays Ada's
                self.owners[table.scene.number, seat] = who
            if who == last or own_phone or (last is None and not playing):
                continue
            self.handovers += 1
            others = [c for c in before.values() if c != who and self.present(c)]
            if before.get(seat) in others:
                assert agreed == before[seat], "a present player's hand was shown without consent"
            elif others:
                assert agreed in before.values(), "a hand was shown with nobody's consent"
            elif not playing:
                assert who in PODS and last in PODS, "a resumed hand went to someone else"

    def answer(self):
        asked = [who for who in (*PODS, *self.names) if self.prompt_of(who) == "claim.judge"]
        if asked and self.pick(
            who := self.rng.choice(asked), choice := self.rng.choice(["yes", "yes", "no"])
        ):
            return who if choice == "yes" else None
        return None

    def page_of(self, who):
        return (
            self.table.page(who)
            if who in PODS
            else who.page
            if who.connected and who.seat
            else None
        )

    def prompt_of(self, who):
        return page.prompt.id if (page := self.page_of(who)) else None

    def pick(self, who, *ids):
        """Picks each id in turn for as long as it is on offer. None is any choice."""
        for id in ids:
            page = self.page_of(who)
            offered = [choice.id for choice in page.prompt.choices if choice.then] if page else []
            id = id or self.rng.choice(offered or [""])
            if id not in offered:
                return False
            if who in PODS:
                target = [choice.id for choice in page.prompt.choices].index(id)
                way = (
                    "right"
                    if 2 * (target - page.cursor) % (2 * len(page.prompt.choices))
                    <= len(page.prompt.choices)
                    else "left"
                )
                while (
                    self.table.page(who).cursor != target and self.prompt_of(who) == page.prompt.id
                ):
                    self.table.press(who, way)
                if self.prompt_of(who) != page.prompt.id:
                    return False
                self.table.press(who, "ok")
            else:
                who.pick(id)
        return True

    def ask(self, *ids, menu=False):
        who = self.rng.choice([*PODS, *self.names])
        if self.prompt_of(who) in (None, "claim.judge"):
            return
        if who in PODS:
            for _ in range(8):
                top = self.table.page(who).prompt
                self.table.hold(who, "left")
                if self.table.page(who).prompt is top:
                    break
        else:
            read_notices(who)
        if menu:
            self.table.hold(who, "right") if who in PODS else who.menu()
        if self.prompt_of(who) != "claim.judge":
            self.pick(who, *ids)

    def moves(self):
        table, rng = self.table, self.rng
        phone, seat = rng.choice(list(self.names)), rng.choice([None, 1, 2, 3])

        def join():
            if not phone.connected:
                phone.reconnect()
            phone.join(seat, self.names[phone])

        def drop():
            if phone.connected:
                self.dropped_at[phone] = table.now
                phone.drop()

        def restart():
            table.restart()
            table.send(ShowNotebooks())
            self.dropped_at.clear()

        common = [
            join,
            join,
            drop,
            phone.reconnect,
            lambda: table.wait(rng.choice([5, 31, 31, 1900])),
        ]
        common += [restart] if rng.random() < 0.3 else []
        if not table.status or table.status.over:
            between = [
                ("join",),
                ("stand",),
                ("cluedo", "start"),
                ("rematch",),
                *[("resume", None)] * 3,
            ]
            return common + [lambda ids=ids: self.ask(*ids) for ids in between]
        other = str(rng.choice(table.record()[0]["seats"]))
        in_menu = [("leave", "aside"), ("leave", "bot"), *[("seats", other, None, "yes")] * 2]
        in_game = [lambda ids=ids: self.ask(*ids, menu=True) for ids in in_menu if self.stays(ids)]
        return [*common, *in_game, lambda: self.ask("go_on"), lambda: self.ask("roll")]

    def stays(self, ids):
        """With nobody left, the bots would play the game out."""
        return ids == ("leave", "aside") or sum(view.person for view in self.table.scene.seats) > 1

    def finish_alone(self):
        """One phone plays to the end while everyone else says nothing. Gives its longest wait."""
        table, longest = self.table, 0.0
        table.wait(31)
        me = next((p for p in self.names if p.connected and p.seat), None) or self.take_a_seat()
        while not table.status.over:
            read_notices(me)
            since, seat = table.now, table.status.to_act
            if table.scene.paused:
                me.pick("go_on")
            elif seat == me.seat:
                act(me, next_action(table, winning=True))
            else:
                me.menu()
                me.pick("seats", str(seat), "to_bot", "yes")
                while table.scene.seats[seat - 1].person and table.now < since + 100:
                    table.wait(1)
                    longest = max(longest, table.now - since)
                assert table.scene.seats[seat - 1].bot
                table.settle()
        return longest

    def take_a_seat(self):
        me = self.table.phone()
        me.join(self.table.record()[0]["seats"][0], "Di")
        for who in (*PODS, *self.names):
            if self.prompt_of(who) == "claim.judge":
                self.pick(who, "yes")
        return me


def run(evening, seed, steps):
    party = Party(evening(settings=SETTINGS, seed=seed), seed)
    for _ in range(steps):
        party.step()
    while not party.table.status or party.table.status.over:
        party.step()
    assert party.finish_alone() <= 60
    return party


def test_no_hand_is_shown_without_consent_and_nobody_can_hold_the_game_up(evening):
    assert run(evening, seed=0, steps=100).handovers


@pytest.mark.long
def test_the_same_over_many_evenings(evening):
    assert sum(run(evening, seed, steps=200).handovers for seed in range(1, 5)) > 13
